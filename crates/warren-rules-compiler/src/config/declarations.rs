//! Reads `[inputs]` and `[constants]` into a [`Schema`].

use std::collections::HashMap;

use toml::de::DeValue;
use warren_rules_text::characters::find_hidden;

use super::schema::{Schema, Shape};
use super::toml_file::{Key, TomlFile, Value};
use crate::fatal::config::BAD_CONFIG;
use crate::identifier::{capitalized, is_field, is_identifier, is_usable};
use crate::limits;
use crate::sort;
use crate::value;

const TYPES: [&str; 4] = ["bool", "text", "integer", "list"];
const TYPE_HELP: &str = "make it `\"bool\"`, `\"text\"`, `\"integer\"`, `\"list\"`, a choice such as \
    `[\"a\", \"b\"]`, a record such as `{ name = \"text\" }`, or a list of one choice or record";
/// A template reads these as words of its own, except after a dot.
const NO_VARIABLE: [&str; 7] = ["true", "True", "false", "False", "none", "None", "not"];
/// A type is named by its whole path, so without a bound the names would grow quadratically.
const TYPE_NAME_BYTES: usize = 255;

fn is_choice(items: &[Value]) -> bool {
    !items.is_empty() && items.iter().all(|it| it.get_ref().is_str())
}

pub(super) struct Declarations<'f, 'a> {
    file: &'f mut TomlFile<'a>,
    schema: &'f mut Schema,
    /// The slot that has each type's name.
    types: HashMap<String, usize>,
    /// Slots and choices' values so far.
    count: usize,
}

impl<'f, 'a> Declarations<'f, 'a> {
    pub(super) fn new(file: &'f mut TomlFile<'a>, schema: &'f mut Schema) -> Self {
        Self {
            file,
            schema,
            types: HashMap::from([("Inputs".to_owned(), Schema::INPUTS)]),
            count: 0,
        }
    }

    pub(super) fn read_inputs(&mut self, table: &Value<'a>) {
        for (slot, value) in self.add_fields(Schema::INPUTS, "inputs", table) {
            self.read_type(slot, "", value);
        }
    }

    pub(super) fn read_constants(&mut self, record: usize, table: &Value<'a>) {
        for (slot, value) in self.add_fields(record, "constants", table) {
            let constant = match value.get_ref() {
                DeValue::Table(_) => {
                    self.read_constants(slot, value);
                    continue;
                }
                DeValue::String(text) => Some(value::Value::Text(text.as_ref().into())),
                DeValue::Boolean(flag) => Some(value::Value::Bool(*flag)),
                DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                    .map(|it| value::Value::Integer(it.into()))
                    .ok(),
                _ => None,
            };
            let wanted = "text in quotes, an integer of 64 bits, a bool, or a table of those";
            let slot = &mut self.schema.slots[slot];
            if let Some(constant) = self.file.expect(&slot.name, value, constant, wanted) {
                slot.shape = Shape::Constant(constant);
            }
        }
    }

    /// Makes `record` one, with a field for each key that can be a name, in the file's order.
    fn add_fields<'t>(
        &mut self,
        record: usize,
        name: &str,
        table: &'t Value<'a>,
    ) -> Vec<(usize, &'t Value<'a>)> {
        self.schema.slots[record].shape = Shape::Record(Vec::new());
        let mut entries = self.file.entries(name, table);
        sort::by(&mut entries, |(a, _), (b, _)| {
            a.span().start.cmp(&b.span().start)
        });
        let mut fields = Vec::new();
        for (key, value) in entries {
            if self.has_room() && self.is_good_name(record, key) {
                let place = self.file.place(key.span());
                fields.push((self.schema.add(record, key.get_ref(), place), value));
            }
        }
        fields
    }

    fn has_room(&mut self) -> bool {
        self.count += 1;
        if self.count == limits::DECLARATIONS + 1 {
            let problem = limits::too_many_declarations(&self.file.document.path);
            self.file.problems.push(problem);
        }
        self.count <= limits::DECLARATIONS
    }

    fn is_good_name(&mut self, record: usize, key: &Key) -> bool {
        let (name, is_top) = (key.get_ref().as_ref(), record <= Schema::CONSTANTS);
        let (fault, help) = if !is_identifier(name) {
            let help = "use letters, digits and `_`, as in `user_name`, and start with no digit";
            ("cannot be a name in a template", help)
        } else if !is_field(name) || (is_top && NO_VARIABLE.contains(&name)) {
            ("is a reserved word", "choose another name")
        } else if is_top && self.schema.member(Schema::INPUTS, name).is_some() {
            ("is both an input and a constant", "rename or remove one")
        } else {
            return true;
        };
        self.file
            .refuse(key.span(), format!("`{name}` {fault}"), help);
        false
    }

    /// `outer` is the name of the type that holds `slot`.
    fn read_type(&mut self, slot: usize, outer: &str, value: &Value<'a>) {
        let type_name = outer.to_owned() + &capitalized(&self.schema.slots[slot].name);
        match value.get_ref() {
            DeValue::String(word) => self.read_word(slot, word, value),
            DeValue::Table(_) => self.read_record(slot, type_name, value),
            DeValue::Array(items) if items.len() == 1 && items[0].get_ref().is_table() => {
                let item = self.add_item(slot);
                self.read_record(item, type_name + "Item", &items[0]);
            }
            DeValue::Array(items) if is_choice(items) => {
                self.name_type(slot, type_name, value);
                self.read_choice(slot, items);
            }
            DeValue::Array(items)
                if items.len() == 1
                    && items[0]
                        .get_ref()
                        .as_array()
                        .is_some_and(|it| is_choice(it)) =>
            {
                let item = self.add_item(slot);
                self.read_type(item, &(type_name + "Item"), &items[0]);
            }
            other => {
                let message = format!("this {} is not the type of an input", other.type_str());
                self.file.refuse(value.span(), message, TYPE_HELP);
            }
        }
    }

    fn read_word(&mut self, slot: usize, word: &str, value: &Value) {
        self.schema.slots[slot].shape = match word {
            "bool" => Shape::Bool,
            "text" => Shape::Text,
            "integer" => Shape::Integer,
            "list" => {
                let item = self.add_item(slot);
                self.schema.slots[item].shape = Shape::Text;
                return;
            }
            _ => {
                let help = self.file.suggester.help(word, "types", TYPES);
                let problem = BAD_CONFIG.at(
                    self.file.place(value.span()),
                    "there is no such type of input",
                );
                let lower = word.to_ascii_lowercase();
                let problem = if ["?", "option", "null", "none", "maybe"]
                    .iter()
                    .any(|it| lower.contains(it))
                {
                    problem
                        .with_help("no type is optional: declare the plain one, pass an empty value, 0 or `false` for none, and test it with `{% if … %}`")
                        .and_help("under the derive, the field may be an `Option`")
                } else {
                    problem
                        .with_help(help)
                        .and_help("a value that is known now belongs under `[constants]`")
                };
                return self.file.problems.push(problem);
            }
        };
    }

    fn add_item(&mut self, list: usize) -> usize {
        let place = self.schema.slots[list].place.clone();
        self.schema.add(list, "", place)
    }

    fn read_record(&mut self, slot: usize, type_name: String, table: &Value<'a>) {
        if self.schema.depth(slot) > limits::RECORD_LEVELS {
            let message = "this record is more than 120 levels deep".to_owned();
            self.file
                .refuse(table.span(), message, "move its fields further up");
        } else if self.name_type(slot, type_name.clone(), table) {
            for (field, value) in self.add_fields(slot, "", table) {
                self.read_type(field, &type_name, value);
            }
        }
    }

    fn read_choice(&mut self, slot: usize, items: &[Value]) {
        let (mut values, mut variants) = (Vec::new(), HashMap::new());
        for (position, item) in items.iter().enumerate() {
            if !self.has_room() {
                break;
            }
            let value = item.get_ref().as_str().unwrap_or_default();
            let variant = capitalized(value);
            values.push(value.to_owned());
            let (message, help) = if find_hidden(value).is_some() {
                let message = "this value holds a hidden character or a line end";
                (message.to_owned(), "retype it")
            } else if !is_usable(&variant) {
                let help = "start it with a letter; it cannot be `self`, `ALL` or `RULES`";
                let message = format!("`{value}` gives no usable name for an enum variant");
                (message, help)
            } else if let Some(earlier) = variants.insert(variant.clone(), position) {
                let earlier = &values[earlier];
                let message =
                    format!("`{earlier}` and `{value}` both give the variant `{variant}`");
                (message, "rename or remove one")
            } else {
                continue;
            };
            self.file.refuse(item.span(), message, help);
        }
        self.schema.make_choice(slot, values);
    }

    /// Says whether the name is free and usable.
    fn name_type(&mut self, slot: usize, name: String, value: &Value) -> bool {
        let message = if name.len() > TYPE_NAME_BYTES {
            format!("the name of this input's type would have more than {TYPE_NAME_BYTES} bytes")
        } else if !is_identifier(&name) || name == "Self" {
            format!("this input's type would be `{name}`, which Rust cannot declare")
        } else if let Some(other) = self.types.insert(name.clone(), slot) {
            let other = match other {
                Schema::INPUTS => "all inputs together".to_owned(),
                other => format!("`{}`", self.schema.path(other)),
            };
            format!("this input's type would be `{name}`, which is that of {other}")
        } else {
            self.schema.slots[slot].type_name = name;
            return true;
        };
        self.file.refuse(value.span(), message, "rename the input");
        false
    }
}
