//! Inputs that nothing declares, taken as a program would dump them.

use std::collections::{BTreeMap, BTreeSet};

use warren_rules_compiler::template::{Step, Type, Usage, each_read};
use warren_rules_compiler::{Bundle, Selection, Value, nearest};

use super::given;

/// The name under which the items of a list stand among its parts. No field has it.
const ITEM: &str = "[]";

/// What a prompt does with one value, and with its parts.
#[derive(Default)]
pub(super) struct Uses {
    usages: BTreeSet<Usage>,
    /// By the name of a field or a method, or by a position as in `[0]`.
    parts: BTreeMap<String, Uses>,
}

/// Those of a value that the prompt never reads.
static UNUSED: Uses = Uses {
    usages: BTreeSet::new(),
    parts: BTreeMap::new(),
};

impl Uses {
    /// Those of all inputs together, in any arm of the files of `block`.
    pub(super) fn of(bundle: &Bundle, block: &Selection) -> Self {
        let templates = &bundle.templates;
        let mut whole = Self::default();
        for part in block.parts() {
            each_read(&templates.of(part.rule).nodes, &mut |read| {
                let mut uses = &mut whole;
                for input in templates.inputs.way_to(read.input) {
                    let name = match &templates.inputs[input].step {
                        Step::Field(name) | Step::Method(name) => name.to_string(),
                        Step::Position(position) => format!("[{position}]"),
                        Step::Item(_) => ITEM.to_owned(),
                        Step::Index | Step::IsLast | Step::Mode => return,
                    };
                    uses = uses.parts.entry(name).or_default();
                }
                uses.usages.insert(read.usage);
            });
        }
        whole
    }

    /// The value of `--set path=text`, or why that is wrong usage.
    pub(super) fn assigned(&self, path: &str, text: &str) -> Result<Value, String> {
        let mut uses = self;
        let mut owner = String::new();
        for name in path.split('.') {
            uses = uses.field(name).ok_or_else(|| uses.unknown(&owner, name))?;
            if !owner.is_empty() {
                owner.push('.');
            }
            owner += name;
        }
        let value = given::assigned(text, uses.expected_type());
        uses.check_spelling(path, &value)?;
        Ok(value)
    }

    fn allows(&self, kind: Type) -> bool {
        self.usages.iter().all(|usage| usage.allows(kind))
    }

    /// `None` if the uses leave it to the way in which the value is written.
    fn expected_type(&self) -> Option<Type> {
        if self.allows(Type::Bool) {
            return None;
        }
        match (self.allows(Type::Text), self.allows(Type::Texts)) {
            (true, false) => Some(Type::Text),
            (false, true) => Some(Type::Texts),
            _ => None,
        }
    }

    /// Whether it is walked, counted or searched, so that any key makes a difference.
    fn takes_any_key(&self) -> bool {
        let is_of_maps = |usage: &Usage| usage.allows(Type::Map) && !usage.allows(Type::Bool);
        self.usages.iter().any(is_of_maps)
    }

    fn part(&self, name: &str) -> &Self {
        self.parts.get(name).unwrap_or(&UNUSED)
    }

    fn field(&self, name: &str) -> Option<&Self> {
        match self.parts.get(name) {
            Some(field) if !name.starts_with('[') => Some(field),
            // A loop takes each entry of a map as a pair.
            _ if self.takes_any_key() => Some(self.part(ITEM).part("[1]")),
            _ => None,
        }
    }

    fn field_names(&self) -> impl Iterator<Item = &str> + Clone {
        let names = self.parts.keys().map(String::as_str);
        names.filter(|name| !name.starts_with('['))
    }

    fn unknown(&self, owner: &str, name: &str) -> String {
        let mut message = if owner.is_empty() {
            format!("this prompt reads no input `{name}`")
        } else {
            format!("this prompt reads no field `{name}` of `{owner}`")
        };
        let names = Vec::from_iter(self.field_names().take(11));
        if let Some(nearest) = nearest(name, self.field_names()) {
            message += &format!("; did you mean `{nearest}`?");
        } else if (1..=10).contains(&names.len()) {
            message += &format!("; it reads `{}`", names.join("`, `"));
        }
        message
    }

    /// A table may have keys that are not read, but not one that is nearly the name of a missing field.
    fn check_spelling(&self, path: &str, value: &Value) -> Result<(), String> {
        match value {
            Value::List(items) if !self.parts.is_empty() => {
                let path = format!("{path}{ITEM}");
                for (position, item) in items.iter().enumerate() {
                    self.part(ITEM).check_spelling(&path, item)?;
                    let by_position = self.part(&format!("[{position}]"));
                    by_position.check_spelling(&path, item)?;
                }
            }
            Value::Record(entries) => {
                let keys = BTreeSet::from_iter(entries.iter().map(|(key, _)| &**key));
                let missing = self.field_names().filter(|name| !keys.contains(name));
                for (key, value) in &**entries {
                    if let Some(field) = self.field(key) {
                        field.check_spelling(&format!("{path}.{key}"), value)?;
                    } else if nearest(key, missing.clone()).is_some() {
                        return Err(self.unknown(path, key));
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// Why `value` will not do for the input at `path`.
pub(super) fn mistake(path: &str, usage: Usage, value: Option<&Value>) -> String {
    let mut takes = usage.list_types(|kind| Some(given::noun(kind)));
    if usage.allows(Type::Texts) && !usage.allows(Type::List) {
        takes = takes.replace("a list", "a list of strings or numbers");
    }
    match value {
        None => format!("`{path}` is missing: give it {takes}"),
        Some(Value::Absent) => {
            format!("`{path}` is null where the template reads it without a test")
        }
        Some(value) => format!("`{path}` takes {takes}, not {}", given::describe(value)),
    }
}
