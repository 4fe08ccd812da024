//! The `directives:` list of a YAML config.

use warren_rules_text::{Document, normalize};
use yaml_rust2::scanner::{Marker, TScalarStyle};

use super::near_miss::{NearMiss, is_near};
use super::yaml_tree::{Node, Tree, Value};
use super::{Item, Name};
use crate::diagnostic::{Diagnostic, Place};
use crate::fatal::config::{BAD_CONFIG, syntax_error};
use crate::limits;

const KEY: &str = "directives";
const QUOTE_IT: &str = "put the whole directive in quotes, as in `- \"Tone: formal\"`";

/// The items that are text and the keys that are nearly ours, or `None` if there is no list to read.
pub(crate) fn read(
    config: &Document,
    problems: &mut Vec<Diagnostic>,
) -> Option<(Vec<Item>, Vec<NearMiss>)> {
    let mut report = |problem: Diagnostic| problems.push(problem);
    // The parser takes U+0000 for the end of the text, and would drop the rest.
    if let Some(offset) = config.text.find('\0') {
        let (line, column) = config.position(offset);
        let place = position(config, line, column);
        report(syntax_error(place, "YAML", "it holds U+0000", "\0"));
        return None;
    }
    // In a folded string, YAML would keep the spaces that an editor left at a line's end.
    let text = normalize(&config.text);
    let lines: Vec<&str> = text.lines().collect();
    let tree = Tree::parse(&text).map_err(|error| {
        if let Some(cause) = broken_key(config, &lines, error.marker().line()) {
            return report(cause);
        }
        let line = lines
            .get(error.marker().line().saturating_sub(1))
            .unwrap_or(&"");
        // One of the parser's messages goes on to quote the text.
        let cause = error.info().split(": `").next().unwrap_or("");
        report(syntax_error(
            place(config, error.marker()),
            "YAML",
            cause,
            line,
        ));
    });
    let tree = tree.ok()?;
    let (key, value) = find_list(&tree, config, &lines)
        .map_err(|problem| report(*problem))
        .ok()?;
    let nodes: Vec<&Node> = match &value.value {
        Value::List(items) => items.iter().map(|&item| &tree.nodes[item]).collect(),
        Value::String(..) => vec![value],
        Value::Absent | Value::Null | Value::OtherScalar | Value::Map(_) => {
            let problem = BAD_CONFIG.at(
                place(config, &key.start),
                "`directives` is not a list of strings",
            );
            report(problem.with_help(
                "start each directive's line with `- `, or write `directives: []` for none",
            ));
            return None;
        }
    };

    // Aliases can repeat one long string any number of times.
    let length = |node: &&Node| {
        if let Value::String(text, _) = &node.value {
            text.len() as u64
        } else {
            0
        }
    };
    let within_limits = limits::check_entries(nodes.len(), &config.path)
        .and_then(|()| limits::check_total(nodes.iter().map(length).sum(), &config.path));
    within_limits.map_err(|problem| report(*problem)).ok()?;

    let items = nodes.into_iter().enumerate().filter_map(|(index, node)| {
        let refuse = |(fault, help): (&str, &'static str)| {
            let message = format!("directive {} {fault}", index + 1);
            report(
                BAD_CONFIG
                    .at(item_place(config, &lines, node), message)
                    .with_help(help),
            );
        };
        item(node).map_err(refuse).ok()
    });
    Some((items.collect(), near_misses(&tree, config).collect()))
}

fn top_level(tree: &Tree) -> impl Iterator<Item = (&Node, &Node)> {
    let entries = tree
        .documents
        .iter()
        .flat_map(|&document| match &tree.nodes[document].value {
            Value::Map(entries) => entries.as_chunks::<2>().0,
            _ => &[],
        });
    entries.map(|&[key, value]| (&tree.nodes[key], &tree.nodes[value]))
}

fn near_misses(tree: &Tree, config: &Document) -> impl Iterator<Item = NearMiss> {
    top_level(tree).filter_map(|(key, value)| match (&key.value, &value.value) {
        (Value::String(text, _), Value::List(_) | Value::String(..))
            if text != KEY && is_near(text, KEY) =>
        {
            let (text, place) = (text.clone(), place(config, &key.start));
            let (name, meant) = (Name { text, place }, KEY.to_owned());
            Some(NearMiss { name, meant })
        }
        _ => None,
    })
}

fn find_list<'a>(
    tree: &'a Tree,
    config: &Document,
    lines: &[&str],
) -> Result<(&'a Node, &'a Node), Box<Diagnostic>> {
    let mut lists = top_level(tree)
        .filter(|(key, _)| matches!(&key.value, Value::String(key, _) if key == KEY));
    let problem = match (lists.next(), lists.next()) {
        (Some(list), None) => return Ok(list),
        (_, Some((again, _))) => BAD_CONFIG
            .at(
                place(config, &again.start),
                "the key `directives` stands twice",
            )
            .with_help("merge the two lists"),
        (None, None) => missing_key(tree, config, lines),
    };
    Err(Box::new(problem))
}

fn missing_key(tree: &Tree, config: &Document, lines: &[&str]) -> Diagnostic {
    let meant = lines.iter().position(|line| line.starts_with(KEY));
    let cause = meant.and_then(|index| broken_key(config, lines, index + 1));
    let misspelt = || {
        let NearMiss { name, .. } = near_misses(tree, config).next()?;
        let message = format!("this config has `{}`, but no key `directives`", name.text);
        let problem = BAD_CONFIG.at(name.place, message);
        Some(problem.with_help("did you mean `directives`?"))
    };
    cause.or_else(misspelt).unwrap_or_else(|| {
        let message = "this config has no top-level key `directives`";
        let help = "add an unindented line `directives:` and a `- ` line for each, \
                    or `directives: []` for none";
        BAD_CONFIG
            .at(Place::Path(config.path.clone()), message)
            .with_help(help)
    })
}

/// A no-break space beside a colon turns a key into text, which the parser reads on into the next
/// lines before it notices. So look back from `last_line` as far as a sound key.
fn broken_key(config: &Document, lines: &[&str], last_line: usize) -> Option<Diagnostic> {
    let is_odd = |c: char| c.is_whitespace() && !c.is_ascii();
    let is_word = |key: &str| key.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
    for (index, line) in lines.iter().enumerate().take(last_line).rev() {
        let Some((key, value)) = line.split_once(':').filter(|it| is_word(it.0.trim())) else {
            continue;
        };
        if key.ends_with(is_odd) || value.starts_with(is_odd) {
            let place = position(config, index + 1, key.chars().count() + 1);
            let cause = "this `:` does not end a key";
            return Some(syntax_error(place, "YAML", cause, line));
        }
        if index + 1 < last_line {
            break;
        }
    }
    None
}

fn item(node: &Node) -> Result<Item, (&'static str, &'static str)> {
    const EMPTY: (&str, &str) = ("is empty", "write its text, or remove it");
    let is_odd_dash = |text: &str| {
        let mut after_dashes = text
            .trim_start()
            .split(" -")
            .skip(1)
            .chain(text.trim_start().strip_prefix('-'));
        after_dashes.any(|rest| rest.starts_with(|c: char| c.is_whitespace() && !c.is_ascii()))
            || (text.starts_with(char::is_whitespace) && text.trim_start().starts_with("- "))
    };
    match &node.value {
        Value::Absent | Value::Null => Err(EMPTY),
        Value::String(text, _) if text.trim().trim_matches('\u{FEFF}').is_empty() => Err(EMPTY),
        Value::String(text, TScalarStyle::Plain) if is_odd_dash(text) => Err((
            "has a no-break space, such as U+00A0, beside a `-`, so YAML sees no list item there",
            "retype the spaces around the `-`, or put the directive in quotes",
        )),
        Value::String(text, style) => Ok(Item {
            text: text.clone(),
            line: node.start.line(),
            column: node.start.col() + 1,
            keeps_lines: *style == TScalarStyle::Literal,
            is_plain: *style == TScalarStyle::Plain,
        }),
        Value::Map(_) => Err((
            "is a map, not text: YAML reads `: ` as the end of a key; quote it",
            QUOTE_IT,
        )),
        Value::List(_) => Err(("is a list, not text", QUOTE_IT)),
        Value::OtherScalar => Err((
            "is a number, a boolean or a tagged value, not text",
            QUOTE_IT,
        )),
    }
}

/// The parser puts an absent value where the next token starts, so look back for its `-`.
fn item_place(config: &Document, lines: &[&str], node: &Node) -> Place {
    if !matches!(node.value, Value::Absent) {
        return place(config, &node.start);
    }
    let before = lines.iter().take(node.start.line() - 1).enumerate();
    let mut contents =
        before.filter(|(_, line)| !line.is_empty() && !line.trim_start().starts_with('#'));
    match contents.next_back() {
        Some((index, line)) => {
            let indentation = line.len() - line.trim_start_matches(' ').len();
            position(config, index + 1, indentation + 1)
        }
        None => place(config, &node.start),
    }
}

fn place(config: &Document, marker: &Marker) -> Place {
    position(config, marker.line(), marker.col() + 1)
}

fn position(config: &Document, line: usize, column: usize) -> Place {
    let path = config.path.clone();
    Place::Position { path, line, column }
}
