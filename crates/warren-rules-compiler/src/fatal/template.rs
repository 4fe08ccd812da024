//! Templates that have no meaning, and roots that a form of the macro cannot give.

use crate::diagnostic::Sample::File;
use crate::diagnostic::{Class, Diagnostic, Lint, Place, Sample, rule};

const ONE_INPUT: Sample = File(
    "rules/rules.toml",
    "templates = true\n\n[inputs]\nproject = \"text\"\n",
);
const READS_IT: Sample = rule("1. Change only files of {{ project }}.\n");

pub(crate) const OPTIONAL_VALUES: &str = "an optional value is a `\"text\"` input that may be empty or, under the derive, an `Option` \
    field, for which `is defined` also holds if it is there but empty";

pub(crate) const CALL_HELP: &str = "call a macro alone in a tag, as in `{{ people.row(guest) }}`; to put a passage between \
    two fixed texts, make a macro of each";

pub(crate) static BAD_TEMPLATE: Lint = Lint {
    name: "bad-template",
    class: Class::Fatal,
    finds: "With `templates = true`, a tag has bad syntax, is never closed, uses a construct outside the \
            subset or a value of the wrong type, or includes or imports a file that is missing or \
            outside `__shared__/` (with `layout = \"files\"`, outside the root). It also finds a file that \
            includes itself, a macro that calls itself or gets the wrong arguments, and a cache boundary \
            under `if`, `for` or `when`.",
    why: "a tag is either followed exactly or refused, so that none reaches the model as text",
    help: "correct the tag; to send braces as they are, put them between `{% raw %}` and `{% endraw %}`",
    wrong: &[
        ONE_INPUT,
        rule("1. Change only files of {{ project | title }}.\n"),
    ],
    right: &[ONE_INPUT, READS_IT],
};

pub(crate) static UNKNOWN_INPUT: Lint = Lint {
    name: "unknown-input",
    class: Class::Fatal,
    finds: "A template uses a name, a field, or a value of a choice or of `mode`, that is not declared, or that the \
            struct which derives `Render` lacks.",
    why: "the model would get a gap, or a rule would never apply",
    help: "correct the name, or declare it under `[inputs]` or `[constants]`",
    wrong: &[ONE_INPUT, rule("1. Change only files of {{ projcet }}.\n")],
    right: &[ONE_INPUT, READS_IT],
};

pub(crate) static UNKNOWN_VOLATILE: Lint = Lint {
    name: "unknown-volatile",
    class: Class::Fatal,
    finds: "`volatile` names an input that no file reads. In a folder of prompts, the module form and \
            `warren-rules check` report it, and a derive does not.",
    why: "a slip here would let the real input into the cached part unnoticed",
    help: "correct the name, or remove it",
    wrong: &[
        File(
            "rules/rules.toml",
            "templates = true\nvolatile = [\"projcet\"]\n\n[inputs]\nproject = \"text\"\n",
        ),
        READS_IT,
    ],
    right: &[
        File(
            "rules/rules.toml",
            "templates = true\nvolatile = [\"project\"]\n\n[inputs]\nproject = \"text\"\n",
        ),
        READS_IT,
    ],
};

pub(super) static NEEDS_INPUTS: Lint = Lint {
    name: "needs-inputs",
    class: Class::Fatal,
    finds: "A form of the macro that gives finished text is asked for a block that has inputs.",
    why: "this form gives finished text, but the text depends on what the program passes in",
    help: "use `#[derive(Render)]` or the module form, or move the inputs to `[constants]` with their values",
    wrong: &[ONE_INPUT, READS_IT],
    right: &[
        File(
            "rules/rules.toml",
            "templates = true\n\n[constants]\nproject = \"Acme\"\n",
        ),
        READS_IT,
    ],
};

/// `call` is the call of the module form that would work, unless each file is a mode.
pub fn needs_inputs(input: Place, call: Option<&str>) -> Diagnostic {
    let problem = NEEDS_INPUTS.at(input, "these rules have inputs");
    let derive = "put `#[derive(warren_rules::Render)]` on a struct that has them as fields";
    match call {
        Some(call) => problem
            .with_help(format!("use the module form, `{call}`"))
            .and_help("and then `system::Inputs { … }.render()`")
            .and_help(&format!("or {derive}")),
        None => problem.with_help(derive),
    }
}

/// The error for an input, named at `place`, that is none of the `fields` of the struct `owner`.
pub fn unknown_field(place: Place, owner: &str, name: &str, fields: &[&str]) -> Diagnostic {
    let problem = UNKNOWN_INPUT.at(place, format!("`{owner}` has no field `{name}`"));
    with_hint_at_raw(problem.with_help(crate::suggest::help(
        name,
        "fields",
        fields.iter().copied(),
    )))
}

/// Adds how to send a tag as it is, if the problem is in a `${{ … }}`, as in a GitHub workflow.
pub(crate) fn with_hint_at_raw(problem: Diagnostic) -> Diagnostic {
    const LONGEST_TAG: usize = 256;
    let Place::Span { document, span } = &problem.place else {
        return problem;
    };
    let text = document.text.as_bytes();
    let near = &text[span.start.saturating_sub(LONGEST_TAG)..(span.start + 2).min(text.len())];
    let opener = near.windows(2).rposition(|it| matches!(it, b"{{" | b"{%"));
    let is_foreign = opener.is_some_and(|it| near[..it + 2].ends_with(b"${{"));
    match is_foreign && !problem.help.contains("{% raw %}") {
        true => problem
            .and_help("to send `${{ … }}` as it is, put it between `{% raw %}` and `{% endraw %}`"),
        false => problem,
    }
}
