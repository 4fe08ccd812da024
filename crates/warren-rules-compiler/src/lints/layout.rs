//! Lints on where files and folders stand in a root.

use std::collections::HashMap;
use std::path::is_separator;

use super::Sample::{File, Folder};
use super::{ANY_RULE, Check, Class, Family, Lint, rule};
use crate::config::RootKind;
use crate::diagnostic::{Diagnostic, Place};
use crate::discover::{Layout, Plan, Reason, SETTINGS, endings_for};
use crate::fatal::config::MODE_CLASH;
use crate::parse::Rule;
use crate::sort;

pub(super) static FAMILY: Family = Family {
    lints: &[
        &STRAY_RULE,
        &MISNAMED_GLOBAL,
        &IGNORED_FILE,
        &EMPTY_MODE,
        &UNUSED_SHARED,
    ],
    checks: &[
        Check::Plan(check_modes),
        Check::Plan(check_entries),
        Check::Rule(check_rule),
    ],
};

static STRAY_RULE: Lint = Lint {
    name: "stray-rule",
    class: Class::Error,
    finds: "A rule file lies directly in the root.",
    why: "only the files in folders reach the model",
    help: "move it into `__global__/` for every mode, or into one mode's folder; if each file is a prompt \
           of its own, put `layout = \"files\"` in `rules.toml`",
    wrong: &[File("rules/example.md", ANY_RULE)],
    right: &[rule(ANY_RULE)],
};

static MISNAMED_GLOBAL: Lint = Lint {
    name: "misnamed-global",
    class: Class::Error,
    finds: "A mode's folder reads `global` or `globals`, once case, `_` and `-` are ignored.",
    why: "under any other name it is one more mode, and the other modes go without its rules",
    help: "rename it to `__global__`, with two underscores on each side",
    wrong: &[File("rules/_global_/example.md", ANY_RULE)],
    right: &[rule(ANY_RULE)],
};

static EMPTY_MODE: Lint = Lint {
    name: "empty-mode",
    class: Class::Error,
    finds: "A mode's folder is empty, but for what git or a file manager puts there.",
    why: "it may be a submodule that was not fetched; if not, git does not keep it, and other checkouts will lack this mode",
    help: "run `git submodule update --init`, or add a rule or an empty `.gitkeep` file to it, or remove it",
    wrong: &[rule(ANY_RULE), Folder("rules/chat")],
    right: &[rule(ANY_RULE), File("rules/chat/.gitkeep", "")],
};

static IGNORED_FILE: Lint = Lint {
    name: "ignored-file",
    class: Class::Error,
    finds: "A file is neither a rule nor one of those that are passed over in silence. It is an error if it is \
            named like a rule (`.txt`, `.xml`, `.j2`) or like the settings (`Rules.toml`), and otherwise only a warning.",
    why: "only files that end in `.md`, `.markdown` or `.mdc` reach the model; with `layout = \"files\"` also `.txt`, \
          `.xml` and `.prompt`; and with `templates = true` also `.j2`, `.jinja`, `.jinja2`, \
          `.minijinja` and `.tera`",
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

static UNUSED_SHARED: Lint = Lint {
    name: "unused-shared",
    class: Class::Warning,
    finds: "No mode includes a file in `__shared__/`, and no template includes or imports it.",
    why: "a shared file reaches only the modes that ask for it",
    help: "add it to a mode's `include` list in `rules.toml`, include or import it in a template, or remove it",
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

fn check_modes(plan: &Plan, layout: &Layout, found: &mut Vec<Diagnostic>) {
    let mut modes = Vec::from_iter(&layout.modes);
    sort::by(&mut modes, |a, b| a.place.order().cmp(&b.place.order()));
    let mut by_lowercase: HashMap<String, &str> = HashMap::new();
    for mode in modes {
        let (name, place) = (mode.name(), || mode.place.clone());
        let earlier = *by_lowercase.entry(name.to_lowercase()).or_insert(name);
        if earlier != name {
            let message = format!("the modes `{earlier}` and `{name}` differ only in letter case");
            found.push(MODE_CLASH.at(place(), message));
        }
        // A stray space, as in `__global__ `, is as easy to miss as a missing underscore.
        let letters = name.replace(|c: char| c == '_' || c == '-' || c.is_whitespace(), "");
        let is_folder = layout.kind == RootKind::Folder && plan.settings.folder_modes;
        if is_folder
            && plan.settings.is_valid
            && matches!(&*letters.to_lowercase(), "global" | "globals")
        {
            let message = format!("`{name}` looks like the global folder, but is not");
            found.push(MISNAMED_GLOBAL.at(place(), message));
        }
    }
    for path in &layout.empty_folders {
        let message = format!("the folder of the mode `{}` is empty", last_name(path));
        found.push(EMPTY_MODE.at(Place::Path(path.clone()), message));
    }
}

fn check_entries(plan: &Plan, layout: &Layout, found: &mut Vec<Diagnostic>) {
    found.extend(layout.left_out.iter().filter_map(|it| match it.reason {
        // Settings with a mistake may have been meant to take this file, or to exclude it.
        Reason::NotMarkdown if !plan.settings.is_valid => None,
        Reason::NotMarkdown => Some(ignored(&it.path, plan, layout)),
        reason => left_out(&it.path, reason),
    }));
}

fn check_rule(rule: &Rule, found: &mut Vec<Diagnostic>) {
    found.extend(
        rule.left_out
            .and_then(|reason| left_out(&rule.document.path, reason)),
    );
}

fn left_out(path: &str, reason: Reason) -> Option<Diagnostic> {
    let place = Place::Path(path.to_owned());
    Some(match reason {
        Reason::Stray => STRAY_RULE.at(place, "no mode gets this file"),
        Reason::NotIncluded => UNUSED_SHARED.at(place, "no mode includes this file"),
        _ => return None,
    })
}

const WHERE_SETTINGS_GO: &str =
    "settings are read only from `rules.toml`, spelt so, directly in the root";

fn ignored(path: &str, plan: &Plan, layout: &Layout) -> Diagnostic {
    let (name, settings) = (last_name(path), &plan.settings);
    let problem = IGNORED_FILE.at(Place::Path(path.to_owned()), "this file is ignored");
    let folder = path[..path.len() - name.len()].trim_end_matches(is_separator);
    let is_in_root = folder == layout.root.trim_end_matches(is_separator);
    let is_stray = is_in_root && !settings.file_modes;
    let lowercase = name.to_ascii_lowercase();
    // A config names each directive that it wants, and a missing one is an error of its own.
    let is_folder = layout.kind == RootKind::Folder;
    let lacks_settings = is_in_root && plan.saved_settings().is_none();
    if is_folder && is_like_settings(&lowercase, lacks_settings) {
        return problem.with_help(WHERE_SETTINGS_GO);
    }
    let problem = problem.error_only_if(is_folder && is_like_rule(&lowercase));
    let help = match endings_for(name) {
        Some(endings) if endings.jinja && is_stray && settings.folder_modes => {
            "put `templates = true` in `rules.toml`, and `layout = \"files\"` if each file is a prompt of its own"
        }
        Some(endings) if endings.jinja => "put `templates = true` in `rules.toml`",
        Some(_) => {
            "put `layout = \"files\"` in `rules.toml` if each file is a prompt of its own; if it is one rule of several, end its name in `.md`"
        }
        None if settings.plain_endings && !lowercase.starts_with("rules.") => {
            "if it is a prompt, add `.txt` to its name; otherwise name it in `exclude` in `rules.toml`"
        }
        None if lowercase.contains(".toml") => WHERE_SETTINGS_GO,
        None => return problem,
    };
    problem.with_help(help)
}

/// `name` is in small letters. Where the root `lacks_settings`, more names may be meant as those.
fn is_like_settings(name: &str, lacks_settings: bool) -> bool {
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    let is_ours = stem.starts_with("rules") || stem.starts_with("warren");
    let is_config = matches!(ending, "toml" | "yaml" | "yml");
    let is_near = name.starts_with(SETTINGS) || strsim::osa_distance(name, SETTINGS) == 1;
    name == SETTINGS || (lacks_settings && (is_near || (is_ours && is_config)))
}

/// `name` is in small letters.
fn is_like_rule(name: &str) -> bool {
    const OF_OTHER_USE: [&str; 9] = [
        "readme",
        "license",
        "licence",
        "copying",
        "notice",
        "changelog",
        "requirements",
        "cmakelists",
        "robots",
    ];
    let Some((stem, ending)) = name.trim_end().rsplit_once('.') else {
        return false;
    };
    let is_markdown = matches!(ending, "md" | "mdx" | "mdown" | "mkd" | "mkdn");
    (is_markdown || endings_for(name).is_some()) && !OF_OTHER_USE.contains(&stem)
}

fn last_name(path: &str) -> &str {
    path.rsplit(is_separator).next().unwrap_or(path)
}
