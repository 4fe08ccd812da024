//! Tells a tag that is written as in Handlebars, so that one message can say so.

use super::fault::Fault;
use super::tags::Tag;

/// The fault of `tag`, which is between `{{` and `}}`, if only Handlebars has such a tag.
pub(super) fn fault(source: &str, tag: &Tag) -> Option<Fault> {
    let inner = source[tag.inner.clone()].trim();
    // Jinja's dict starts with a brace too, and has a colon.
    let is_unescaped = inner.starts_with('{') && !inner.contains(':') && inner != "{}";
    let is_helper = is_unescaped || inner.starts_with(['#', '/', '>', '^', '@', '~']);
    let is_comment = source[tag.span.clone()].starts_with("{{!");
    let is_else = inner == "else" || inner.starts_with("else ");
    if !(is_helper || is_comment || is_else || inner.ends_with('~') || inner.starts_with("../")) {
        return None;
    }
    let message = "this is Handlebars, and rules are written as in Jinja".to_owned();
    let fault = Fault::new(tag.span.clone(), message).help(
        "the tags here are `{{ … }}`, `{% if … %}`, `{% for … in … %}`, `{% include \"…\" %}` and `{# … #}`",
    );
    Some(
        fault
            .and_help("`docs/moving.md` has a table of what to write for each of Handlebars' tags"),
    )
}
