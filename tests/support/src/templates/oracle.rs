//! A sample's block by the steps in `docs/templates.md`, with minijinja for all that is Jinja.

use minijinja::value::Object;
use minijinja::{Environment, ErrorKind, State};
use serde_json::Value;

use super::source::Token;
use super::{File, Sample};

/// What minijinja makes of `template` and the values in `json`.
pub fn minijinja_render(template: &str, json: &str) -> String {
    let values = serde_json::from_str(json).expect("it is valid JSON");
    let rendered = Environment::new().render_str(template, without_nulls(&values));
    rendered.expect("it renders")
}

/// What a macro gave. Its values are escaped already, and the rest is the template's own text.
#[derive(Debug)]
struct Expansion(String);

impl Object for Expansion {}

impl Sample {
    /// The block of `mode` for `values`.
    pub fn expected(&self, mode: &str, values: &Value) -> String {
        let mut context = without_nulls(values);
        (context["company"], context["beta"]) = ("Acme".into(), false.into());
        (context["most"], context["mode"]) = (2.into(), mode.into());

        let (mut environment, tag) = (Environment::new(), self.tag);
        let [trim, lstrip, keep] = self.jinja.unwrap_or([false, false, true]);
        environment.set_trim_blocks(trim);
        environment.set_lstrip_blocks(lstrip);
        environment.set_keep_trailing_newline(keep);
        add_differences(&mut environment);
        environment.add_filter("expansion", |text: String| {
            minijinja::Value::from_object(Expansion(text))
        });
        environment.set_formatter(move |out, _, value| {
            if let Some(Expansion(text)) = value.downcast_object_ref() {
                return Ok(out.write_str(text)?);
            }
            Ok(out.write_str(&escape(&value.to_string(), tag))?)
        });
        for file in &self.files {
            let name = file.path.trim_start_matches("__shared__/");
            let mut source = self.as_jinja(file);
            // In a template of its own, the condition changes no whitespace.
            if let Some(when) = &file.when {
                let added = environment.add_template_owned(format!("{name}!"), source);
                added.expect("it is valid Jinja");
                source = format!("{{% if {when} %}}{{% include '{name}!' %}}{{% endif %}}");
            }
            let added = environment.add_template_owned(name, source);
            added.expect("it is valid Jinja");
        }

        let mut results = Vec::new();
        for file in self.files_of(mode) {
            let template = environment.get_template(file.path).expect("it was added");
            let result = template.render(&context).expect("it renders");
            let result = if self.keeps_whitespace {
                &result
            } else {
                result.trim_matches('\n')
            };
            results.extend((!result.is_empty()).then(|| result.to_owned()));
        }
        match results.join(self.separator) {
            joined if joined.is_empty() || tag.is_empty() => joined,
            joined => format!("<{tag}>\n{}</{tag}>", escape_joined(&(joined + "\n"), tag)),
        }
    }

    fn as_jinja(&self, file: &File) -> String {
        let is_blank = |token: &Token| token.text().trim_matches([' ', '\t', '\n']).is_empty();
        let mut tokens = file.tokens.clone();
        if !self.keeps_whitespace {
            tokens = trimmed(&tokens);
        }
        let mut source = String::new();
        for line in tokens.split_inclusive(|token| *token == Token::LineEnd) {
            let tags = Vec::from_iter(line.iter().filter(|token| !is_blank(token)));
            let is_silent = tags.iter().all(|token| matches!(token, Token::Silent(_)));
            if self.trim_blocks && is_silent && !tags.is_empty() {
                source.extend(tags.into_iter().map(for_minijinja));
            } else {
                source.extend(line.iter().map(for_minijinja));
            }
        }
        source
    }
}

fn for_minijinja(token: &Token) -> String {
    match token {
        // Another tag that prints nothing takes the boundary's place and its whitespace control.
        Token::Silent(tag) => tag.replace("cache_boundary", "set unused = ''"),
        Token::Call(tag) => {
            let (call, end) = tag.rsplit_once(')').expect("a call has brackets");
            format!("{call}) | expansion{end}")
        }
        _ => token.text().to_owned(),
    }
}

/// Without the spaces at each line's end, the blank lines at both ends, and the last line end.
fn trimmed(tokens: &[Token]) -> Vec<Token> {
    let mut all = Vec::new();
    for line in tokens.split(|token| *token == Token::LineEnd) {
        let mut line = line.to_vec();
        while let Some(Token::Text(text)) = line.last_mut() {
            *text = text.trim_end_matches([' ', '\t']);
            if line.pop_if(|it| it.text().is_empty()).is_none() {
                break;
            }
        }
        all.extend(line);
        all.extend((!all.is_empty()).then_some(Token::LineEnd));
    }
    while all.pop_if(|it| *it == Token::LineEnd).is_some() {}
    all
}

/// `None` is both undefined and none.
fn without_nulls(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(without_nulls).collect(),
        Value::Object(fields) => {
            let present = fields.iter().filter(|(_, it)| !it.is_null());
            present
                .map(|(name, it)| (name.clone(), without_nulls(it)))
                .collect()
        }
        other => other.clone(),
    }
}

/// Where the manual says that we differ from minijinja.
fn add_differences(environment: &mut Environment) {
    environment.add_test("none", |value: &minijinja::Value| value.is_undefined());
    environment.add_filter("e", |state: &State, value: &minijinja::Value| {
        let escaped = minijinja::filters::escape(state, value)?.to_string();
        Ok(minijinja::Value::from_safe_string(
            escaped.replace("&#x2f;", "/"),
        ))
    });
    environment.set_unknown_method_callback(|state, value, name, _| match name {
        "items" => state.apply_filter("items", std::slice::from_ref(value)),
        "name" => value.get_attr(name),
        _ => Err(ErrorKind::UnknownMethod.into()),
    });
}

/// `text` with `&lt;` for each `<` that the name `tag` follows, if `ends` accepts the spaces before
/// the name and the text after it.
fn escape_where(text: &str, tag: &str, ends: impl Fn(&str, &str) -> bool) -> String {
    let is_wrapper = |after: &str| {
        let name = after
            .trim_start()
            .strip_prefix('/')
            .unwrap_or(after)
            .trim_start();
        let spaces = &after[..after.len() - name.len()];
        name.split_at_checked(tag.len())
            .is_some_and(|(name, rest)| {
                !tag.is_empty() && name.to_lowercase() == tag.to_lowercase() && ends(spaces, rest)
            })
    };
    let written = text.char_indices().map(|(at, c)| match c {
        '<' if is_wrapper(&text[at + 1..]) => "&lt;",
        _ => &text[at..at + c.len_utf8()],
    });
    written.collect()
}

/// Within one value, wherever the name ends.
fn escape(value: &str, tag: &str) -> String {
    escape_where(value, tag, |_, rest| {
        !rest.starts_with(|c: char| c.is_alphanumeric() || c == '-')
    })
}

/// Across values and text, where it can be a tag. No text of a sample has the name.
fn escape_joined(block: &str, tag: &str) -> String {
    escape_where(block, tag, |spaces, rest| {
        rest.starts_with('>')
            || (!spaces.contains('\n') && rest.starts_with(|c: char| c == '/' || c.is_whitespace()))
    })
}
