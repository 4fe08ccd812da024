//! The overrides that a host gives as strings.

use std::collections::BTreeMap;

use warren_rules_compiler::{Diagnostic, FileCopy, Place, Scan};

use crate::lints::UNUSED_OVERRIDE;
use crate::root::CompiledRoot;

/// By the path of the file that each stands for.
pub(crate) type Strings = BTreeMap<String, FileCopy>;

pub(crate) fn as_file(path: &str, text: &str) -> FileCopy {
    FileCopy {
        // No path on the disk has this character, so a string is never taken for a link.
        identity: format!("\0{path}").into(),
        content: Ok(text.into()),
    }
}

/// The path of the file that a host means by `name`, which may lack its endings. That is a compiled
/// file if one fits, or else one of the `strings`, a file of the folder, or a new one.
pub(crate) fn path_of(
    root: &CompiledRoot,
    strings: &Strings,
    scan: Option<&Scan>,
    name: &str,
) -> Result<String, Box<Diagnostic>> {
    let is_odd = |piece: &str| matches!(piece, "" | "." | "..") || piece.contains('\\');
    if name.split('/').any(is_odd) {
        let message = "this is no path within the root".to_owned();
        return Err(refusal(name, message, "write it as in `tools/shell.md`"));
    }
    let compiled = root.bundle.files.iter().map(|file| &*file.path);
    let in_folder = scan.into_iter().flat_map(|scan| scan.files.keys());
    let groups: [Vec<&str>; 3] = [
        compiled.collect(),
        strings.keys().map(String::as_str).collect(),
        in_folder.map(String::as_str).collect(),
    ];
    for mut paths in groups {
        if paths.contains(&name) {
            return Ok(name.to_owned());
        }
        paths.retain(|path| is_named(root, path, name));
        match paths[..] {
            [] => {}
            [only] => return Ok(only.to_owned()),
            [first, second, ..] => {
                let message = format!("this may mean `{first}` or `{second}`");
                return Err(refusal(name, message, "write the file's ending too"));
            }
        }
    }
    if root.plan.stem(name).is_some() {
        return Ok(name.to_owned());
    }
    Ok(format!("{name}.md"))
}

fn refusal(name: &str, message: String, help: &'static str) -> Box<Diagnostic> {
    let problem = UNUSED_OVERRIDE.at(Place::Path(name.to_owned()), message);
    Box::new(problem.with_help(help))
}

/// Whether `name` is `path` without some of its known endings, in any letter case of those.
fn is_named(root: &CompiledRoot, path: &str, name: &str) -> bool {
    let stem = root.plan.stem(path).unwrap_or(path);
    let Some(given) = name.strip_prefix(stem) else {
        return false;
    };
    let endings = path[stem.len()..].to_ascii_lowercase();
    let rest = endings.strip_prefix(&given.to_ascii_lowercase());
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}
