//! The way in for `warren-rules --overrides`, whose root is on the disk too.

use std::path::Path;

use warren_rules_compiler::{Compilation, Level, Plan, Request, SavedFile};

use crate::lints::UNUSED_OVERRIDE;
use crate::root::{Root, Saved};
use crate::snapshot::Folder;
use crate::trial::Trial;

/// What `plan` compiles to with `folder` over it, and all that a program built with it would report.
/// Not a stable API.
pub fn compile_with_overrides(plan: &Plan, request: &Request, folder: &Path) -> Compilation {
    let mut compiled = plan.compile();
    let warren_rules_compiler::Root::Folder(name) = &request.root else {
        return compiled;
    };
    let files = plan.saved_files();
    let saved = Saved {
        name,
        settings: plan.saved_settings().map(|it| it.1),
        files: files.iter().map(|it| (it.path, &*it.text)).collect(),
        links: &SavedFile::links(&files),
        folders: &plan.folders(),
    };
    // No program is built with a root that has an error.
    let root = (!compiled.has_errors()).then(|| Root::new(&saved, request.strict));
    let Some(root) = root.flatten() else {
        return compiled;
    };
    let folder = Folder {
        path: folder.to_owned(),
        is_root: false,
    };
    match folder.read(&root.plan) {
        Ok(snapshot) => {
            let mut tried = Trial::new(&root, &folder, &snapshot).compilation;
            for problem in &mut tried.diagnostics {
                if request.strict && *problem.lint == UNUSED_OVERRIDE {
                    problem.level = Level::Error;
                }
            }
            tried.diagnostics.append(&mut compiled.diagnostics);
            tried
        }
        Err(problem) => {
            compiled.diagnostics.push(*problem);
            compiled
        }
    }
}
