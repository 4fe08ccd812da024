//! An `@path`, in whose place other tools put that file's text.

use super::Sample::File;
use super::{Check, Class, Family, Lint, Markdown, rule};
use crate::diagnostic::Diagnostic;

pub(super) static FAMILY: Family = Family {
    lints: &[&UNEXPANDED_IMPORT],
    checks: &[Check::Characters(check), Check::Item(check)],
};

static UNEXPANDED_IMPORT: Lint = Lint {
    name: "unexpanded-import",
    class: Class::Warning,
    finds: "Outside code, a word is `@` and the path of a file, as in `@./git.md` or `@docs/api.md`. Packages \
            such as `@types/node`, mail addresses and handles are fine.",
    why: "other tools put the file's text in its place, but here the model gets only the path",
    help: "move that file among the rules, or paste its text here; if the model is to open it itself, \
           write the path in backticks, without the `@`",
    wrong: &[rule("1. Keep to @docs/git.md.\n")],
    right: &[File("rules/__global__/git.md", "1. Never push to main.\n")],
};

const LONGEST: usize = 256;
/// Not `js` and `io`, which end the names of libraries and sites.
const ENDINGS: &str =
    "md mdc markdown mdx txt rst json toml yaml yml ts tsx jsx py rs go sql prisma";
/// These count only after a folder, since `@bun.sh` is a handle.
const ENDINGS_IN_FOLDERS: &str = "html css scss vue svelte sh ps1 java kt swift rb php cs c h cpp hpp \
    xml csv proto graphql ini cfg conf tf pdf";
/// No package's scope is named so.
const FOLDERS: [&str; 6] = ["docs", "doc", "src", "scripts", "test", "tests"];

fn check(file: &Markdown, found: &mut Vec<Diagnostic>) {
    for (start, _) in file.text.match_indices('@') {
        let (before, after) = (&file.text[..start], &file.text[start + 1..]);
        if before.ends_with(|c: char| c.is_ascii_alphanumeric() || "\\/@.-+}".contains(c))
            || !file.is_prose(start)
        {
            continue;
        }
        let is_part = |c: char| c.is_ascii_alphanumeric() || "/\\._-~".contains(c);
        let is_end = |c: char| !is_part(c) && !c.is_alphabetic();
        let mut characters = after.char_indices().take(LONGEST);
        let Some((end, next)) = characters.find(|&(_, c)| is_end(c)) else {
            continue;
        };
        let path = after[..end].trim_end_matches(['.', '_', '-', '\\']);
        // A decorator's call, a handle on another server, or a template's tag.
        if !matches!(next, '(' | '@' | '{') && is_file(path) {
            let span = start..start + 1 + path.len();
            let mut problem = file.report(&UNEXPANDED_IMPORT, span, "nothing expands this import");
            if file.settings.templates {
                problem =
                    problem.and_help("`{% include \"a.md\" %}` puts in a file of `__shared__/`");
            }
            found.push(problem);
        }
    }
}

fn is_file(path: &str) -> bool {
    let ending = path.rsplit_once('.').map_or("", |(_, ending)| ending);
    let is_among = |list: &str| list.split(' ').any(|it| it.eq_ignore_ascii_case(ending));
    match path.split_once(['/', '\\']) {
        Some(("." | "..", rest)) => !rest.is_empty(),
        // `@/lib` and `@~/lib` are also what bundlers call a project's own code.
        Some(("" | "~", rest)) => rest.starts_with('.') || is_among("md mdc markdown txt"),
        _ if path.starts_with('.') => path[1..].starts_with(char::is_alphabetic),
        Some((first, _)) => {
            let is_in_project = FOLDERS.contains(&first) && !ending.is_empty();
            is_in_project || is_among(ENDINGS) || is_among(ENDINGS_IN_FOLDERS)
        }
        None => matches!(path, "README" | "Makefile" | "Dockerfile") || is_among(ENDINGS),
    }
}
