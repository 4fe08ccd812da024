//! Finds the answer in what the judge printed.

use serde::{Deserialize, Serialize};
use serde_json::{Deserializer, Value};
use unicode_width::UnicodeWidthChar;

use super::shortened;

const KEY: &str = "conflicts";
/// How clients mark the reasoning that a model does first, which may hold drafts of its answer.
const REASONING: [(&str, &str); 2] = [
    ("<think>", "</think>"),
    ("Thinking...", "...done thinking."),
];

/// A conflict as the judge states it, not yet checked.
#[derive(Deserialize, Serialize)]
pub(super) struct Finding {
    pub(super) first: Option<Value>,
    pub(super) first_quote: String,
    pub(super) second: Option<Value>,
    pub(super) second_quote: String,
    pub(super) reason: Option<String>,
}

/// The findings of every answer in `output`. A broken one is an error even beside a whole one,
/// since the whole one may be an empty example.
pub(super) fn read(output: &str, prompt: &str) -> Result<Vec<Finding>, String> {
    let output = unwrapped(output).replacen(prompt.trim(), "", 1);
    let mut text = after_reasoning(output.trim());
    let (mut rest, mut answers, mut is_broken) = (text, Vec::new(), false);
    loop {
        let (prose, json) = rest.split_at(rest.find('{').unwrap_or(rest.len()));
        // A chat template may open the reasoning itself. In an object, the mark is a quoted rule's.
        if let Some((_, after)) = REASONING.iter().find_map(|it| prose.rsplit_once(it.1)) {
            text = rest[prose.len() - after.len()..].trim();
            (rest, answers, is_broken) = (text, Vec::new(), false);
            continue;
        }
        is_broken |= holds_the_key(prose);
        let mut values = Deserializer::from_str(json).into_iter::<Value>();
        rest = match values.next() {
            Some(Ok(mut object)) => {
                answers.extend(object.get_mut(KEY).map(Value::take));
                &json[values.byte_offset()..]
            }
            Some(Err(_)) => &json[1..],
            None => break,
        };
    }
    let nonsense = |what: &str| format!("{what}: {}", shortened(text));
    if is_broken {
        return Err(nonsense("its answer is not valid JSON"));
    }
    match (answers.is_empty(), text.is_empty()) {
        (true, true) => return Err("it printed no answer".to_owned()),
        (true, false) => return Err(nonsense("it printed no JSON object with `conflicts`")),
        (false, _) => {}
    }
    let findings = Vec::<Vec<Finding>>::deserialize(Value::Array(answers));
    let findings = findings.map_err(|error| {
        format!(
            "its answer has the wrong form: {}",
            shortened(&error.to_string())
        )
    })?;
    Ok(findings.into_iter().flatten().collect())
}

fn holds_the_key(text: &str) -> bool {
    let key = format!("\"{KEY}\"");
    text.split(&key)
        .skip(1)
        .any(|after| after.trim_start().starts_with(':'))
}

/// Reasoning that never ends was cut off before the answer.
fn after_reasoning(output: &str) -> &str {
    match REASONING
        .iter()
        .find(|(start, _)| output.starts_with(start))
    {
        Some((_, end)) => output.split_once(end).map_or("", |it| it.1.trim()),
        None => output,
    }
}

/// Undoes the wrapping that `ollama run` does even into a file: in the middle of a JSON string, it
/// moves the cursor back over the word, clears the line, and writes the word again on the next.
fn unwrapped(output: &str) -> String {
    let mut text = String::new();
    for line in output.split_inclusive("\x1B[K\n") {
        let Some(line) = line.strip_suffix("\x1B[K\n") else {
            return text + line;
        };
        let step_back = line
            .strip_suffix('D')
            .and_then(|it| it.rsplit_once("\x1B["));
        let step_back = step_back.and_then(|(line, columns)| Some((line, columns.parse().ok()?)));
        let (line, mut columns): (&str, usize) = step_back.unwrap_or((line, 0));
        text += line;
        while columns > 0
            && let Some(erased) = text.pop()
        {
            columns = columns.saturating_sub(erased.width().unwrap_or(0));
        }
    }
    text
}
