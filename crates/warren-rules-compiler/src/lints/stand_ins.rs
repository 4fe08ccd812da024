//! Lints on what git or a sync tool leaves in the place of a file or a folder.

use super::Sample::{File, Folder, Link};
use super::{ANY_RULE, Check, Class, Family, Lint, Markdown, rule};
use crate::diagnostic::{Diagnostic, Place};
use crate::discover::{Layout, Observation, Plan};

pub(super) static FAMILY: Family = Family {
    lints: &[
        &LINK_AS_TEXT,
        &LFS_POINTER,
        &CLOUD_PLACEHOLDER,
        &EMPTY_FOLDER,
    ],
    checks: &[Check::Plan(check_entries), Check::File(check_pointer)],
};

static LINK_AS_TEXT: Lint = Lint {
    name: "link-as-text",
    class: Class::Error,
    finds: "A file holds nothing but the path of a rule file or of a folder. Git checks a symbolic link out \
            so where links are off, as they are by default on Windows.",
    why: "the model would not get the rules that the link leads to",
    help: "run `git config core.symlinks true` (on Windows, in Developer Mode) and check the file out \
           again; or share the rules through `include` in `rules.toml`, which needs no link",
    wrong: &[
        File("legal/terms.md", ANY_RULE),
        rule("../../legal/terms.md"),
    ],
    right: &[
        File("legal/terms.md", ANY_RULE),
        Link("rules/__global__/example.md", "../../legal/terms.md"),
    ],
};

static LFS_POINTER: Lint = Lint {
    name: "lfs-pointer",
    class: Class::Error,
    finds: "A rule file is a Git LFS pointer.",
    why: "the model would get the pointer, and not the rule that it stands for",
    help: "install Git LFS and run `git lfs pull`; better, keep Markdown out of LFS in `.gitattributes`",
    wrong: &[rule(
        "version https://git-lfs.github.com/spec/v1\noid sha256:9f86d081…\nsize 812\n",
    )],
    right: &[rule(ANY_RULE)],
};

static CLOUD_PLACEHOLDER: Lint = Lint {
    name: "cloud-placeholder",
    class: Class::Error,
    finds: "A sync tool has moved a file or folder to the cloud, and left a stub such as `.name.icloud`.",
    why: "the model goes without the rules that are not on this disk",
    help: "download it, and tell the sync tool to keep this folder on the disk",
    wrong: &[
        rule(ANY_RULE),
        File("rules/__global__/.privacy.md.icloud", ""),
    ],
    right: &[
        rule(ANY_RULE),
        File(
            "rules/__global__/privacy.md",
            "1. Keep names out of logs.\n",
        ),
    ],
};

static EMPTY_FOLDER: Lint = Lint {
    name: "empty-folder",
    class: Class::Error,
    finds: "A folder that is no mode is empty, but for what git or a file manager puts there.",
    why: "git leaves the folder of a submodule empty until it is fetched, and its rules are then missing",
    help: "run `git submodule update --init`; if it is empty on purpose, put a `.gitkeep` file in it",
    wrong: &[rule(ANY_RULE), Folder("rules/__global__/company")],
    right: &[
        rule(ANY_RULE),
        File("rules/__global__/company/.gitkeep", ""),
    ],
};

fn check_entries(plan: &Plan, _: &Layout, found: &mut Vec<Diagnostic>) {
    let place = |path: &str| Place::Path(path.to_owned());
    for observation in &plan.observations {
        match observation {
            Observation::LinkAsText { path, target } => {
                let message = format!("this is a link to `{target}` that was checked out as text");
                found.push(LINK_AS_TEXT.at(place(path), message));
            }
            Observation::EmptyFolder(path) => {
                found.push(EMPTY_FOLDER.at(place(path), "this folder is empty"));
            }
            Observation::Placeholder { path, name } => {
                let message = format!("`{name}` is only in the cloud, and this stands in for it");
                found.push(CLOUD_PLACEHOLDER.at(place(path), message));
            }
            _ => {}
        }
    }
}

fn check_pointer(file: &Markdown, found: &mut Vec<Diagnostic>) {
    let Some(rest) = file.text.trim_ascii_start().strip_prefix("version http") else {
        return;
    };
    // The format's first versions had other addresses, so go by the keys that follow.
    let mut keys = rest.lines().skip(1).filter(|it| !it.starts_with("ext-"));
    if ["oid ", "size "].map(|key| keys.next().is_some_and(|it| it.starts_with(key))) == [true; 2] {
        let place = Place::Path(file.document.path.clone());
        found.push(LFS_POINTER.at(place, "this is a Git LFS pointer, and not the file"));
    }
}
