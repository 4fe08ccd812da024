//! The crate's modules import each other in one direction.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Imports = BTreeMap<String, BTreeSet<String>>;

/// The code of a module's file or folder, without comments.
fn code(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|it| code(&it.unwrap().path())).collect(),
        Err(_) => (fs::read_to_string(path).unwrap().lines())
            .flat_map(|line| [line.split("//").next().unwrap(), "\n"])
            .collect(),
    }
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    let pieces = code.split(|c: char| !c.is_alphanumeric() && c != '_');
    pieces.filter(|word| !word.is_empty())
}

/// The names that `code` takes from the crate's root.
fn taken_from_root(code: &str) -> impl Iterator<Item = &str> {
    let paths = code.split("crate::").skip(1);
    let paths = paths.flat_map(|path| match path.starts_with('{') {
        true => Vec::from_iter(path.split(';').next().unwrap().split(',')),
        false => vec![path],
    });
    paths.filter_map(|path| words(path).next())
}

fn imports() -> Imports {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = code(&source.join("lib.rs"));
    let home = |name: &str| {
        let mut exports = root.lines().filter_map(|it| it.strip_prefix("pub use "));
        let export = exports.find(|export| words(export).any(|word| word == name));
        let module = export.and_then(|export| words(export).next());
        module.unwrap_or(name).to_owned()
    };
    let modules = fs::read_dir(source).unwrap().map(|entry| {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let mut imported = BTreeSet::from_iter(taken_from_root(&code(&path)).map(home));
        imported.remove(&name);
        (name, imported)
    });
    modules.collect()
}

/// What is left once the modules that import none of the rest have been taken away, over and over.
fn tangled(mut imports: Imports) -> Imports {
    loop {
        let before = imports.clone();
        imports.retain(|_, imported| imported.iter().any(|it| before.contains_key(it)));
        if imports == before {
            return imports;
        }
    }
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let mut imports = imports();
    assert!(imports["tools"].contains("store") && imports["store"].contains("watcher"));
    assert_eq!(tangled(imports.clone()), Imports::new());

    let watcher = imports.get_mut("watcher").unwrap();
    watcher.insert("owners".to_owned());
    assert!(tangled(imports).contains_key("store"));
}
