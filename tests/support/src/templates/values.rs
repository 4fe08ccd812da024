//! Random inputs, as JSON and as a user's Rust.

use fastrand::Rng;
use serde_json::{Value, json};

/// Many are empty, many equal, and many close to the wrapper's tag.
fn text(random: &mut Rng) -> String {
    let pieces = [
        "<", "<", "</", "/", " ", "\n", "rules", "RULES", "rü-1", ">", "é", "—", "-", "{{ a }}",
        "&", "\u{A0}", "RÜ-1", "\"'\\",
    ];
    match random.u8(..6) {
        0 => String::new(),
        1 => ["x", "patch", "Acme"][random.usize(..3)].to_owned(),
        _ => String::from_iter((0..random.u8(1..6)).map(|_| pieces[random.usize(..pieces.len())])),
    }
}

/// Every input but `mode`. With `are_small`, they are what a budget is promised for: each text is
/// empty, and each list has at most one item.
pub fn random_values(random: &mut Rng, are_small: bool) -> Value {
    let text = |random: &mut Rng| {
        if are_small {
            String::new()
        } else {
            text(random)
        }
    };
    let count = |random: &mut Rng| 0..random.u8(..if are_small { 2 } else { 4 });
    let list = |random: &mut Rng| Vec::from_iter(count(random).map(|_| text(random)));
    let tool = |random: &mut Rng| json!({ "name": text(random), "safe": random.bool(), "args": list(random) });
    json!({
        "a": random.bool(),
        "b": random.bool(),
        "edit": random.choice(["whole", "by-line", "patch"]),
        "name": text(random),
        "note": text(random),
        "turns": random.choice([0, 1, 2, 3, -1, 1_000, i64::MIN, i64::MAX]),
        "dirs": list(random),
        "issue": { "title": text(random), "type": random.choice(["bug", "task"]) },
        "tools": Vec::from_iter(count(random).map(|_| tool(random))),
        "kinds": Vec::from_iter(count(random).map(|_| random.choice(["bug", "task"]))),
    })
}

pub(super) fn add_undeclared(random: &mut Rng, values: &mut Value) {
    let maybe = |random: &mut Rng| random.bool().then(|| text(random));
    let count = |random: &mut Rng| 0..random.u8(..4);
    values["maybe"] = json!(maybe(random));
    values["count"] = json!(random.bool().then(|| random.u8(..3)));
    values["owner"] = json!(
        random
            .bool()
            .then(|| json!({ "name": text(random), "nick": maybe(random) }))
    );
    values["env"] = count(random)
        .map(|_| (text(random), random.u8(..2)))
        .collect();
    // As a `BTreeMap` has them, whether or not `serde_json` keeps the order.
    values["env"].sort_all_objects();
    values["steps"] = count(random)
        .map(|_| json!([random.u8(..3), text(random)]))
        .collect();
    values["extras"] = json!(
        random
            .bool()
            .then(|| Vec::from_iter(count(random).map(|_| text(random))))
    );
    values["folder"] = text(random).into();
}

/// The types of [`as_owned_rust`], as varied as an agent's own. `Context` has every input.
pub const OWNED_TYPES: &str = "
use std::{borrow::Cow, collections::{BTreeMap, VecDeque}, path::PathBuf, rc::Rc, sync::Arc};
pub struct Issue { title: Box<str>, r#type: Cow<'static, str> }
pub struct Tool { name: Arc<str>, safe: bool, args: VecDeque<String> }
pub struct Owner { own_name: String, nick: Option<Rc<str>> }
impl Owner { fn name(&self) -> String { self.own_name.clone() } }
pub struct Context {
    a: bool, b: bool, edit: &'static str, name: String, note: Arc<String>, turns: i64, dirs: Vec<String>,
    issue: Arc<Issue>, tools: Vec<Box<Tool>>, kinds: Box<[&'static str]>,
    maybe: Option<String>, count: Option<u8>, owner: Option<Box<Owner>>, env: BTreeMap<String, usize>,
    steps: Vec<(u8, String)>, extras: Option<Vec<&'static str>>, folder: PathBuf,
}";

/// `values` as an expression of the type `Context` of [`OWNED_TYPES`].
pub fn as_owned_rust(values: &Value) -> String {
    let mut all = json!({ "maybe": null, "count": null, "owner": null, "env": {}, "steps": [], "extras": null, "folder": "" });
    for (name, value) in values.as_object().expect("they are a table") {
        all[name] = value.clone();
    }
    owned("", &all)
}

fn owned(field: &str, value: &Value) -> String {
    let list =
        |items: &mut dyn Iterator<Item = String>| format!("[{}]", Vec::from_iter(items).join(", "));
    let plain = match (field, value) {
        (_, Value::Null) => return "None".to_owned(),
        ("note", Value::String(text)) => format!("String::from({text:?}).into()"),
        (_, Value::String(text)) => format!("{text:?}.into()"),
        ("env", Value::Object(entries)) => {
            list(
                &mut entries
                    .iter()
                    .map(|(key, it)| format!("({key:?}.into(), {it})")),
            ) + ".into()"
        }
        ("steps", Value::Array(steps)) => {
            list(
                &mut steps
                    .iter()
                    .map(|it| format!("({}, {})", it[0], owned("", &it[1]))),
            ) + ".into()"
        }
        (_, Value::Array(items)) => {
            let item = |it| owned(if field == "tools" { field } else { "item" }, it);
            list(&mut items.iter().map(item)) + ".into()"
        }
        (_, Value::Object(fields)) => {
            let name = |name: &str| {
                if field == "owner" {
                    name.replace("name", "own_name")
                } else {
                    name.to_owned()
                }
            };
            let fields = String::from_iter(
                fields
                    .iter()
                    .map(|(key, it)| format!("r#{}: {}, ", name(key), owned(key, it))),
            );
            match field {
                "" => format!("Context {{ {fields} }}"),
                "issue" => format!("Issue {{ {fields} }}.into()"),
                "owner" => format!("Owner {{ {fields} }}.into()"),
                _ => format!("Tool {{ {fields} }}.into()"),
            }
        }
        (_, other) => other.to_string(),
    };
    match field {
        "maybe" | "count" | "owner" | "extras" | "nick" => format!("Some({plain})"),
        _ => plain,
    }
}

/// `values` as a constant expression of the type `Inputs` in `module`.
pub fn as_rust(module: &str, mode: &str, values: &Value) -> String {
    let mut values = values.clone();
    values["mode"] = mode.into();
    expression(module, "", &values)
}

fn expression(module: &str, field: &str, value: &Value) -> String {
    let type_name = match field {
        "" => "Inputs",
        "edit" => "Edit",
        "mode" => "Mode",
        "issue" => "Issue",
        "type" => "IssueType",
        "tools" => "ToolsItem",
        "kinds" => "KindsItem",
        _ => "",
    };
    match value {
        Value::String(text) if type_name.is_empty() => format!("{text:?}"),
        Value::String(choice) => {
            let words = choice
                .split('-')
                .map(|word| word[..1].to_uppercase() + &word[1..]);
            format!("{module}::{type_name}::{}", String::from_iter(words))
        }
        Value::Array(items) => {
            let items = items.iter().map(|item| expression(module, field, item));
            format!("&[{}]", Vec::from_iter(items).join(", "))
        }
        Value::Object(fields) => {
            let field = |(name, value): (&String, _)| {
                format!("r#{name}: {}, ", expression(module, name, value))
            };
            format!(
                "{module}::{type_name} {{ {} }}",
                String::from_iter(fields.iter().map(field))
            )
        }
        other => other.to_string(),
    }
}
