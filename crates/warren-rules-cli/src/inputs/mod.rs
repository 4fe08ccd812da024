//! From a mode's name, `--set` and `--values` to one block.

mod fit;
mod given;
mod open;

use serde_json::{Map, Value as Json};
use warren_rules_compiler::{Bundle, Rendering, Root, Selection, Table};

use crate::arguments::OneBlock;
use crate::report::{Failure, Report, Status};
use crate::root;
use fit::Fitter;

/// The block that `arguments` ask for, or `None` once `report` has every reason why there is none.
pub(crate) fn render<'a>(
    arguments: &OneBlock,
    root: &Root,
    bundle: &'a Bundle,
    report: &mut Report,
) -> Result<Option<(&'a Selection, Rendering<'a>)>, Failure> {
    let templates = &bundle.templates;
    // With a mistake in the settings, what they declare is not known.
    if !templates.is_declared_well && (arguments.values.is_some() || !arguments.set.is_empty()) {
        return Ok(None);
    }
    let mut given = arguments
        .values
        .as_deref()
        .map_or(Ok(Map::new()), given::file)?;
    let mut settings = Vec::from_iter(&arguments.set);
    let mut mode = arguments.mode.clone();
    if templates.mode.is_some() && !templates.has_open_inputs {
        for (_, text) in settings.extract_if(.., |(path, _)| path == "mode") {
            if arguments.mode.as_ref().is_some_and(|it| it != text) {
                return Err(Failure::Usage(
                    "the mode's name and `--set mode` differ".into(),
                ));
            }
            mode = Some(text.clone());
        }
        mode = mode.or(given.remove("mode").map(|named| match named {
            Json::String(name) => name,
            other => other.to_string(),
        }));
        given.remove("mode");
    }
    let selection = root::selection(root, bundle, mode.as_deref());
    let selection = selection
        .inspect_err(|unknown| report.add_problem(unknown))
        .ok();
    let lacks_mode = selection.is_some_and(|it| it.mode.is_none())
        && bundle.sendable().all(|it| it.mode.is_some());
    let tree = bundle.tree(selection.unwrap_or(&bundle.global));

    let mut fitter = Fitter::new(&tree);
    let inputs = if templates.has_open_inputs {
        for (path, text) in settings {
            given::set(&mut given, path, text, &open::shape(&tree, path));
        }
        open::value(&Json::Object(given))
    } else {
        for (path, text) in settings {
            if let Some(slot) = fitter.slot(path) {
                given::set(&mut given, path, text, &templates.schema.slots[slot].shape);
            }
        }
        fitter.inputs(&given)
    };
    let mut table = Table::new(&tree, &inputs);
    let block = selection.map(|it| (it, bundle.trace(it, &mut table)));

    let mut mistakes = Vec::new();
    for (input, (usage, value)) in &table.gaps {
        match (templates.inputs[*input].slot, value) {
            (Some(slot), None)
                if arguments.exact || fit::decides(&templates.schema.slots[slot].shape, *usage) =>
            {
                fitter.miss(slot)
            }
            (Some(_), _) => {}
            (None, None) if !arguments.exact => {}
            (None, value) => mistakes.push(open::mistake(
                &templates.inputs.path(*input),
                *usage,
                value.as_ref(),
            )),
        }
    }
    match templates.mode.filter(|_| lacks_mode) {
        _ if lacks_mode && bundle.is_files_layout => {
            let modes = Vec::from_iter(bundle.modes.iter().map(Selection::name));
            mistakes = vec![format!(
                "each file is a mode here, so name one of {}",
                crate::phrases::mode_list(&modes)
            )];
        }
        mode => mode.into_iter().for_each(|it| fitter.miss(it)),
    }
    mistakes.append(&mut fitter.finish());
    mistakes.dedup();
    for mistake in &mistakes {
        report.add_error(mistake);
        report.status = Status::WrongUsage;
    }
    Ok(block.filter(|_| mistakes.is_empty()))
}
