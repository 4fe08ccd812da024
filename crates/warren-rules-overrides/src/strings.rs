//! The overrides that a host gives as strings.

use std::collections::BTreeMap;

use warren_rules_compiler::{Diagnostic, FileCopy, Place};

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

/// The path of the file that a host means by `name`, which may lack its endings.
pub(crate) fn path_of(root: &CompiledRoot, name: &str) -> Result<String, Box<Diagnostic>> {
    let refused = |message: String, help: &'static str| {
        let problem = UNUSED_OVERRIDE.at(Place::Path(name.to_owned()), message);
        Box::new(problem.with_help(help))
    };
    if name
        .split('/')
        .any(|piece| matches!(piece, "" | "." | ".."))
        || name.contains('\\')
    {
        let message = "this is no path within the root".to_owned();
        return Err(refused(message, "write it as in `tools/shell.md`"));
    }
    let mut meant = Vec::new();
    for file in &root.bundle.files {
        if *file.path == *name {
            return Ok(name.to_owned());
        }
        if is_named(root, &file.path, name) {
            meant.push(&*file.path);
        }
    }
    match meant[..] {
        [only] => Ok(only.to_owned()),
        [] if root.plan.stem(name).is_some() => Ok(name.to_owned()),
        [] => Ok(format!("{name}.md")),
        [first, second, ..] => {
            let message = format!("this may mean `{first}` or `{second}`");
            Err(refused(message, "write the file's ending too"))
        }
    }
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
