//! The modules of our larger crates import each other in one direction.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use test_support::checkout;

/// For each module, the others that it imports.
type Imports = BTreeMap<String, BTreeSet<String>>;

#[test]
fn a_stage_of_the_compiler_imports_only_from_earlier_ones() {
    let parent = Parent::read("crates/warren-rules-compiler/src/lib.rs", "crate::");
    let imports = parent.imports();
    assert!(imports["lints"].contains("select"));
    assert_eq!(against_the_order(&imports, &parent.groups()), [""; 0]);
}

#[test]
fn a_module_of_diff_imports_only_from_those_above_it() {
    let parent = Parent::read("crates/warren-rules-cli/src/diff/mod.rs", "crate::diff::");
    let imports = parent.imports();
    assert!(imports.values().any(|imported| !imported.is_empty()));
    assert_eq!(against_the_order(&imports, &parent.groups()), [""; 0]);
}

#[test]
fn the_modules_of_the_live_store_form_no_circle() {
    let mut imports = Parent::read("crates/warren-rules-live/src/lib.rs", "crate::").imports();
    assert!(imports["tools"].contains("store"));
    assert_eq!(tangled(imports.clone()), Imports::new());

    let watcher = imports.get_mut("watcher").unwrap();
    watcher.insert("owners".to_owned());
    assert!(tangled(imports).contains_key("store"));
}

#[test]
fn an_import_from_the_same_group_or_a_later_one_is_a_fault() {
    let imports = [("a", "b"), ("b", "c"), ("c", "a")]
        .map(|(module, imported)| (module.to_owned(), BTreeSet::from([imported.to_owned()])));
    let faults = against_the_order(&imports.into(), &[vec!["a", "b"], vec!["c"]]);
    assert_eq!(faults, ["a imports b", "b imports c"]);
}

#[test]
fn every_name_after_a_prefix_is_seen() {
    let code = "use crate::a::B; use other::c; use crate::{d::{E, F}, G}; crate::h(i, j);";
    assert_eq!(names_after(code, "crate::"), ["a", "d", "G", "h"]);
}

/// The file that declares some modules.
struct Parent {
    file: &'static str,
    code: String,
    /// Its path in Rust.
    prefix: &'static str,
}

impl Parent {
    fn read(file: &'static str, prefix: &'static str) -> Self {
        let code = code_of(&checkout().join(file));
        Self { file, code, prefix }
    }

    /// Its modules, which blank lines set apart in groups.
    fn groups(&self) -> Vec<Vec<&str>> {
        let paragraphs = self.code.split("\n\n");
        paragraphs
            .map(|paragraph| paragraph.lines().filter_map(declared_module).collect())
            .collect()
    }

    fn imports(&self) -> Imports {
        let folder = checkout().join(self.file).with_file_name("");
        let mut imports = Imports::new();
        for module in self.groups().concat() {
            let mut imported = BTreeSet::new();
            let file = folder.join(format!("{module}.rs"));
            for path in [file, folder.join(module)] {
                if path.exists() {
                    self.add_imports(&path, 1, &mut imported);
                }
            }
            imported.remove(module);
            imports.insert(module.to_owned(), imported);
        }
        imports
    }

    /// `path` is the file or the folder of a module that is `depth` levels below this one.
    fn add_imports(&self, path: &Path, depth: usize, imported: &mut BTreeSet<String>) {
        if path.is_dir() {
            for entry in fs::read_dir(path).unwrap() {
                let inner = entry.unwrap().path();
                let inner_depth = if inner.ends_with("mod.rs") {
                    depth
                } else {
                    depth + 1
                };
                self.add_imports(&inner, inner_depth, imported);
            }
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let code = code_of(path);
            for prefix in [self.prefix, &"super::".repeat(depth)] {
                for name in names_after(&code, prefix) {
                    imported.insert(self.home_of(name).to_owned());
                }
            }
        }
    }

    /// The module from which this one re-exports `name`, or else `name` itself.
    fn home_of<'a>(&'a self, name: &'a str) -> &'a str {
        if self.groups().concat().contains(&name) {
            return name;
        }
        for rest in self.code.split("pub use ").skip(1) {
            let (export, _) = rest.split_once(';').unwrap();
            if export.split(is_no_part_of_a_name).any(|word| word == name) {
                return first_name(export);
            }
        }
        name
    }
}

/// The code in `file`, without its comments and its tests.
fn code_of(file: &Path) -> String {
    let source = fs::read_to_string(file).unwrap();
    let mut code = String::new();
    for line in source.lines().take_while(|line| *line != "#[cfg(test)]") {
        if !line.trim_start().starts_with("//") {
            code += line;
            code += "\n";
        }
    }
    code
}

fn declared_module(line: &str) -> Option<&str> {
    let (_visibility, rest) = line.split_once("mod ")?;
    rest.strip_suffix(';')
}

fn is_no_part_of_a_name(c: char) -> bool {
    !c.is_alphanumeric() && c != '_'
}

fn first_name(code: &str) -> &str {
    code.trim_start()
        .split(is_no_part_of_a_name)
        .next()
        .unwrap()
}

/// The first name of each path in `code` that starts with `prefix`.
fn names_after<'c>(code: &'c str, prefix: &str) -> Vec<&'c str> {
    let mut names = Vec::new();
    for path in code.split(prefix).skip(1) {
        names.push(first_name(path));
        let mut open_braces = 0;
        for (offset, mark) in path.char_indices() {
            match mark {
                '{' => open_braces += 1,
                '}' => open_braces -= 1,
                _ => {}
            }
            if open_braces <= 0 {
                break;
            }
            if open_braces == 1 && matches!(mark, '{' | ',') {
                names.push(first_name(&path[offset + 1..]));
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

/// Each import that is not from a group above the module's own.
fn against_the_order(imports: &Imports, groups: &[Vec<&str>]) -> Vec<String> {
    let mut earlier = Vec::new();
    let mut faults = Vec::new();
    for group in groups {
        for &module in group {
            for name in &imports[module] {
                if !earlier.contains(&name.as_str()) {
                    faults.push(format!("{module} imports {name}"));
                }
            }
        }
        earlier.extend(group);
    }
    faults
}

/// What is left once the modules that import none of the rest have been taken away, over and over.
fn tangled(mut imports: Imports) -> Imports {
    loop {
        let before = imports.clone();
        imports.retain(|_, imported| imported.iter().any(|name| before.contains_key(name)));
        if imports == before {
            return imports;
        }
    }
}
