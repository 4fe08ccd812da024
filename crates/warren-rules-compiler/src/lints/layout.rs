//! Lints on where files and folders stand in a root.

use std::collections::HashMap;

use super::Sample::{File, Folder};
use super::{ANY_RULE, Class, Lint, rule};
use crate::plan::BlockPlan;
use crate::{Diagnostic, Place};

pub(crate) static MODE_CLASH: Lint = Lint {
    name: "mode-clash",
    class: Class::Fatal,
    finds: "Two modes differ only in letter case or, in the enum form, a mode gives the same variant \
            as another, or no valid one.",
    why: "each mode needs a name of its own, on every file system and as an enum variant",
    help: "merge the two modes, or rename one",
    wrong: &[
        File("rules/Chat/a.md", ANY_RULE),
        File("rules/chat/b.md", "1. Ask before deleting.\n"),
    ],
    right: &[
        File("rules/chat/a.md", ANY_RULE),
        File("rules/chat/b.md", "1. Ask before deleting.\n"),
    ],
};

pub(crate) fn check_case(modes: &[BlockPlan], problems: &mut Vec<Diagnostic>) {
    let mut by_lowercase: HashMap<String, &str> = HashMap::new();
    for BlockPlan { name, place, .. } in modes {
        let earlier = *by_lowercase.entry(name.to_lowercase()).or_insert(name);
        if earlier != name {
            let message = format!("the modes `{earlier}` and `{name}` differ only in letter case");
            problems.push(MODE_CLASH.at(place.clone(), message));
        }
    }
}

pub(super) static STRAY_RULE: Lint = Lint {
    name: "stray-rule",
    class: Class::Error,
    finds: "A rule file lies directly in the root.",
    why: "only the files in folders reach the model",
    help: "move it into `__global__/` for every mode, or into one mode's folder",
    wrong: &[File("rules/example.md", ANY_RULE)],
    right: &[rule(ANY_RULE)],
};

pub(crate) fn stray_rule(path: &str) -> Diagnostic {
    STRAY_RULE.at(Place::Path(path.to_owned()), "no mode gets this file")
}

pub(super) static MISNAMED_GLOBAL: Lint = Lint {
    name: "misnamed-global",
    class: Class::Error,
    finds: "A mode's folder reads `global` or `globals`, once case, `_` and `-` are ignored.",
    why: "under any other name it is one more mode, and the other modes go without its rules",
    help: "rename it to `__global__`, with two underscores on each side",
    wrong: &[File("rules/_global_/example.md", ANY_RULE)],
    right: &[rule(ANY_RULE)],
};

pub(super) static EMPTY_MODE: Lint = Lint {
    name: "empty-mode",
    class: Class::Warning,
    finds: "A mode's folder has no entry at all.",
    why: "git does not keep an empty folder, so other checkouts will lack this mode",
    help: "add a rule or an empty `.gitkeep` file to it, or remove it",
    wrong: &[rule(ANY_RULE), Folder("rules/chat")],
    right: &[rule(ANY_RULE), File("rules/chat/.gitkeep", "")],
};

pub(crate) fn check_mode_folder(
    name: &str,
    path: &str,
    has_entries: bool,
    problems: &mut Vec<Diagnostic>,
) {
    let place = || Place::Path(path.to_owned());
    // A stray space, as in `__global__ `, is as easy to miss as a missing underscore.
    let letters = name.replace(|c: char| c == '_' || c == '-' || c.is_whitespace(), "");
    if matches!(letters.to_lowercase().as_str(), "global" | "globals") {
        problems.push(MISNAMED_GLOBAL.at(
            place(),
            format!("`{name}` looks like the global folder, but is not"),
        ));
    }
    if !has_entries {
        problems.push(EMPTY_MODE.at(place(), format!("the folder of the mode `{name}` is empty")));
    }
}

pub(super) static IGNORED_FILE: Lint = Lint {
    name: "ignored-file",
    class: Class::Warning,
    finds: "A file is neither a rule nor one of those that are passed over in silence.",
    why: "only files that end in `.md`, `.markdown` or `.mdc` reach the model",
    help: "end its name in `.md` if it is a rule; otherwise move it away, or start its name with `.`",
    wrong: &[
        rule(ANY_RULE),
        File(
            "rules/__global__/privacy.txt",
            "1. Keep names out of logs.\n",
        ),
    ],
    right: &[
        rule(ANY_RULE),
        File(
            "rules/__global__/privacy.md",
            "1. Keep names out of logs.\n",
        ),
    ],
};

pub(crate) fn ignored_file(path: String, name: &str) -> Diagnostic {
    let problem = IGNORED_FILE.at(Place::Path(path), "this file is ignored");
    if name.to_ascii_lowercase().contains(".toml") {
        return problem
            .with_help("settings are read only from `rules.toml`, spelt so, directly in the root");
    }
    problem
}

pub(super) static UNUSED_SHARED: Lint = Lint {
    name: "unused-shared",
    class: Class::Warning,
    finds: "No mode includes a file in `__shared__/`.",
    why: "a shared file reaches only the modes that ask for it",
    help: "add it to a mode's `include` list in `rules.toml`, or remove it",
    wrong: &[
        File("rules/__shared__/cite.md", ANY_RULE),
        File("rules/news/tone.md", "1. Report, and do not comment.\n"),
    ],
    right: &[
        File("rules/__shared__/cite.md", ANY_RULE),
        File("rules/news/tone.md", "1. Report, and do not comment.\n"),
        File(
            "rules/rules.toml",
            "[modes.news]\ninclude = [\"cite.md\"]\n",
        ),
    ],
};

pub(crate) fn unused_shared(path: &str) -> Diagnostic {
    UNUSED_SHARED.at(Place::Path(path.to_owned()), "no mode includes this file")
}
