//! Users' names as the items of generated code, and those that clash there.

use std::collections::HashMap;

use crate::config::schema::Shape;
use crate::diagnostic::Diagnostic;
use crate::fatal::config::{BAD_CONFIG, MODE_CLASH};
use crate::identifier::{capitalized, is_usable};
use crate::select::Bundle;

/// An identifier as rustc compares it, which is in Unicode's form C. The macro has rustc for that,
/// so the tables stay out of users' builds.
pub type Normalize = fn(&str) -> String;

/// The variant for each mode, in order, and an error for each mode that gets none.
pub fn variants(bundle: &Bundle, normalize: Normalize) -> (Vec<String>, Vec<Diagnostic>) {
    let (mut variants, mut problems) = (Vec::new(), Vec::new());
    let mut taken: HashMap<String, &str> = HashMap::new();
    for mode in &bundle.modes {
        let (name, variant) = (mode.name(), capitalized(mode.name()));
        let place = mode.place.clone();
        if !is_usable(&variant) {
            let message = format!("the mode `{name}` gives no usable name for an enum variant");
            problems.push(MODE_CLASH.at(place, message).with_help(
                "rename it so that it starts with a letter, and is not `self`, `ALL` or `RULES`",
            ));
        } else if let Some(earlier) = taken.get(&normalize(&variant)) {
            // A difference in case alone is reported whatever the macro's form.
            if earlier.to_lowercase() != name.to_lowercase() {
                let message =
                    format!("the modes `{earlier}` and `{name}` both give the variant `{variant}`");
                problems.push(MODE_CLASH.at(place, message));
            }
        } else {
            taken.insert(normalize(&variant), name);
            variants.push(variant);
        }
    }
    (variants, problems)
}

/// An error for each field, type or value of a choice that is another's but for its encoding.
pub fn lookalikes(bundle: &Bundle, normalize: Normalize) -> Vec<Diagnostic> {
    let (templates, mut problems, mut taken) = (&bundle.templates, Vec::new(), HashMap::new());
    let slots = templates.schema.slots.iter().enumerate();
    for (index, slot) in
        slots.filter(|it| templates.is_declared_well && templates.mode != Some(it.0))
    {
        let mut names = vec![
            (slot.parent, slot.name.clone()),
            (usize::MAX, slot.type_name.clone()),
        ];
        if let Shape::Choice(values) = &slot.shape {
            names.extend(values.iter().map(|it| (index, capitalized(it))));
        }
        let is_taken = |(scope, name): &(usize, String)| {
            !name.is_empty() && taken.insert((*scope, normalize(name)), index).is_some()
        };
        problems.extend(names.into_iter().find(is_taken).map(|(_, name)| {
            let message = format!("to Rust, `{name}` is the same name as an earlier one, though it is encoded otherwise");
            BAD_CONFIG.at(slot.place.clone(), message).with_help("rename or remove one")
        }));
    }
    problems
}
