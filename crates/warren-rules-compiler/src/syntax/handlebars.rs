//! Gives the Jinja spelling of a tag that is written as in Handlebars.

use std::ops::Range;

use super::fault::Fault;

/// `inner` is what stands between `{{` and `}}`.
pub(super) fn fault(span: Range<usize>, inner: &str) -> Option<Fault> {
    let inner = inner.trim_matches('~').trim();
    let word_end = inner.find(char::is_whitespace).unwrap_or(inner.len());
    let (word, rest) = (&inner[..word_end], inner[word_end..].trim_start());
    let jinja = match word {
        "#if" => format!("{{% if {rest} %}}"),
        "#unless" => format!("{{% if not {rest} %}}"),
        "#each" => format!("{{% for item in {rest} %}}"),
        "else" => match rest.strip_prefix("if ") {
            Some(condition) => format!("{{% elif {condition} %}}"),
            None => "{% else %}".to_owned(),
        },
        "/if" | "/unless" => "{% endif %}".to_owned(),
        "/each" => "{% endfor %}".to_owned(),
        "@index" => "{{ loop.index }}".to_owned(),
        _ => match inner.split_at_checked(1)? {
            (">", name) => format!("{{% include \"{}\" %}}", name.trim()),
            ("!", _) => "{# … #}".to_owned(),
            ("{", name) => format!("{{{{ {} }}}}", name.trim()),
            ("#" | "/" | "^", _) => "{% if … %}` or `{% for … in … %}".to_owned(),
            _ => return None,
        },
    };
    let message = "this is Handlebars, and rules are written as in Jinja".to_owned();
    Some(Fault::new(span, message).help(format!("write `{jinja}`")))
}
