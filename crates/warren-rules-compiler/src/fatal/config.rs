//! Settings and configs that cannot be followed, and the names that they refer to.

use warren_rules_text::visible::code_point;

use crate::diagnostic::Sample::File;
use crate::diagnostic::{ANY_RULE, Class, Diagnostic, Lint, Place, rule};

pub(crate) static BAD_CONFIG: Lint = Lint {
    name: "bad-config",
    class: Class::Fatal,
    finds: "`rules.toml`, a directives config or `warren-allow` does not parse, has an unknown key, lint, \
            value or include, or sets the level of a lint that is always an error.",
    why: "a guess at what was meant could change what the model is told",
    help: "correct the entry, or remove it",
    wrong: &[File("rules/rules.toml", "stirct = true\n"), rule(ANY_RULE)],
    right: &[File("rules/rules.toml", "strict = true\n"), rule(ANY_RULE)],
};

/// `line` is searched for a character that editors slip in, and is never shown.
pub(crate) fn syntax_error(place: Place, format: &str, cause: &str, line: &str) -> Diagnostic {
    let lookalike = line.chars().find_map(|c| match c {
        '\0' => Some((c, "a sign of UTF-16; save the file as UTF-8")),
        '‘' | '’' | '“' | '”' | '„' => {
            Some((c, "a curly quote; a string needs straight ones"))
        }
        '\u{FEFF}' | '\u{200B}' => Some((c, "which has no width; delete it")),
        _ => (c.is_whitespace() && !c.is_ascii())
            .then_some((c, "which only looks like a space; retype it")),
    });
    let problem = BAD_CONFIG.at(place, format!("this is not valid {format}: {cause}"));
    match lookalike {
        Some((c, advice)) => {
            problem.with_help(format!("the line holds {}, {advice}", code_point(c)))
        }
        None => problem.with_help("check the quotes, brackets and indentation there"),
    }
}

pub(super) static UNKNOWN_MODE: Lint = Lint {
    name: "unknown-mode",
    class: Class::Fatal,
    finds: "`mode = \"…\"` in the macro or `[modes.…]` in `rules.toml` names no mode.",
    why: "a mode is named exactly as its folder or workspace or, with `layout = \"files\"`, as its file's \
          path without the endings",
    help: "correct the name, or create the folder or file",
    wrong: &[
        File("rules/rules.toml", "[modes.caht]\nmax-bytes = 8192\n"),
        File("rules/chat/example.md", ANY_RULE),
    ],
    right: &[
        File("rules/rules.toml", "[modes.chat]\nmax-bytes = 8192\n"),
        File("rules/chat/example.md", ANY_RULE),
    ],
};

pub(crate) fn unknown_mode(place: Place, name: &str, help: String) -> Diagnostic {
    UNKNOWN_MODE
        .at(place, format!("there is no mode `{name}`"))
        .with_help(help)
}

pub(crate) static UNKNOWN_DIRECTIVE: Lint = Lint {
    name: "unknown-directive",
    class: Class::Fatal,
    finds: "A TOML config assigns a directive that has no file.",
    why: "the model would go without this directive",
    help: "correct the name, or create the file",
    wrong: &[
        File(
            "config.toml",
            "[sandbox_universal]\ndirectives = [\"bsae\"]\n",
        ),
        File("directives/base.md", ANY_RULE),
    ],
    right: &[
        File(
            "config.toml",
            "[sandbox_universal]\ndirectives = [\"base\"]\n",
        ),
        File("directives/base.md", ANY_RULE),
    ],
};

pub(crate) static UNKNOWN_PROFILE: Lint = Lint {
    name: "unknown-profile",
    class: Class::Fatal,
    finds: "A workspace of a TOML config names a profile that the config does not define.",
    why: "the workspace would go without the profile's directives",
    help: "correct the name, or add the profile under `[sandbox_profiles]`",
    wrong: &[
        File(
            "config.toml",
            "[sandbox_profiles.ops]\ndirectives = [\"base\"]\n\n[workspaces.night]\nprofile = \"osp\"\n",
        ),
        File("directives/base.md", ANY_RULE),
    ],
    right: &[
        File(
            "config.toml",
            "[sandbox_profiles.ops]\ndirectives = [\"base\"]\n\n[workspaces.night]\nprofile = \"ops\"\n",
        ),
        File("directives/base.md", ANY_RULE),
    ],
};

pub(crate) static MODE_CLASH: Lint = Lint {
    name: "mode-clash",
    class: Class::Fatal,
    finds: "Two modes differ only in letter case; with `file-modes`, a file gives the same mode as a folder \
            or another file; or, in the enum and module forms, a mode gives the same variant as another, \
            or no valid one.",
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
