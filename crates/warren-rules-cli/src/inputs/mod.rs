//! From a mode's name, `--set` and `--values` to one block.

mod fit;
mod given;
mod open;

use serde_json::{Map, Value as Json};
use warren_rules_compiler::{
    Bundle, Compilation, Disk, Gap, Rendering, Root, Schema, Selection, Table,
};

use crate::arguments::OneBlock;
use crate::report::{Failure, Report, Status};
use crate::{overrides, phrases, root};
use fit::Fitter;

/// What `print` makes of the block that `arguments` ask for, or every reason why there is none.
pub(crate) fn with_block(
    arguments: &OneBlock,
    print: fn(&Root, &Bundle, &Selection, Rendering) -> String,
) -> Result<Report, Failure> {
    let requests = [arguments.request()?];
    let request = &requests[0];
    let mut report = Report::default();
    let (compilation, refused) = match &arguments.overrides {
        Some(folder) => {
            let overlaid = overrides::lay(folder, &requests)?;
            overrides::warn_of_unused(&overlaid, &mut report);
            let compilation = Compilation {
                bundle: overlaid.merged.and_then(|it| it.compile().bundle),
                ..overlaid.compilation
            };
            (compilation, Some(overlaid.refused))
        }
        None => (root::compile(&Disk, request), None),
    };
    // With a mistake in the settings, what they declare is not known.
    let has_values = arguments.values.is_some() || !arguments.set.is_empty();
    let bundle = compilation.bundle.as_ref();
    let Some(bundle) = bundle.filter(|it| it.templates.is_declared_well || !has_values) else {
        report.add_errors(&compilation.diagnostics);
        return Ok(report);
    };
    let values = arguments.values.as_deref();
    let mut given = values.map_or(Ok(Map::new()), given::file)?;
    let mode = take_mode(arguments, bundle, &mut given)?;
    let selection = root::selection(&request.root, bundle, mode.as_deref());
    let block = *selection.as_ref().unwrap_or(&&bundle.global);
    let concerns = bundle.concerns(block);
    let is_refused = refused.map(|it| it.contains(&block.mode.as_deref().map(str::to_owned)));
    let problems = compilation.diagnostics.iter();
    report.add_errors(problems.filter(|it| is_refused.unwrap_or_else(|| concerns(it))));
    if is_refused == Some(true) {
        // What it reads is not what the program would, so the values cannot be held to it.
        return Ok(report);
    }
    report.add_errors(selection.as_ref().err().map(|it| &**it));

    let (rendering, mistakes) = render(arguments, bundle, selection.as_ref().ok().copied(), given);
    for mistake in &mistakes {
        report.add_error(mistake);
        report.status = Status::WrongUsage;
    }
    if let Some(rendering) = rendering.filter(|_| mistakes.is_empty()) {
        report.output = print(&request.root, bundle, block, rendering);
    }
    Ok(report)
}

/// Whether an input called `mode` is another way to name the block.
fn is_mode_built_in(bundle: &Bundle) -> bool {
    bundle.templates.mode.is_some() && !bundle.templates.has_open_inputs
}

fn take_mode(
    arguments: &OneBlock,
    bundle: &Bundle,
    given: &mut Map<String, Json>,
) -> Result<Option<String>, Failure> {
    let mut mode = arguments.mode.clone();
    if !is_mode_built_in(bundle) {
        return Ok(mode);
    }
    for (_, text) in arguments.set.iter().filter(|it| it.0 == "mode") {
        if arguments.mode.as_ref().is_some_and(|it| it != text) {
            let message = "the mode's name and `--set mode` differ";
            return Err(Failure::Usage(message.into()));
        }
        mode = Some(text.clone());
    }
    let named = given.shift_remove("mode");
    Ok(mode.or(named.map(|it| it.as_str().map_or(it.to_string(), str::to_owned))))
}

/// Without a block, the values are still checked.
fn render<'a>(
    arguments: &OneBlock,
    bundle: &'a Bundle,
    block: Option<&'a Selection>,
    mut given: Map<String, Json>,
) -> (Option<Rendering<'a>>, Vec<String>) {
    let lacks_mode =
        block.is_some_and(|it| it.mode.is_none()) && bundle.sendable().all(|it| it.mode.is_some());
    if lacks_mode && bundle.separate_prompts {
        let modes = phrases::mode_list(&Vec::from_iter(bundle.modes.iter().map(Selection::name)));
        return (
            None,
            vec![format!(
                "each file is a mode here, so name one: it has {modes}"
            )],
        );
    }
    let (templates, tree) = (
        &bundle.templates,
        bundle.tree(block.unwrap_or(&bundle.global)),
    );
    let mut fitter = Fitter::new(&tree);
    for (path, text) in &arguments.set {
        if templates.has_open_inputs {
            given::set(&mut given, path, text, &open::shape(&tree, path));
        } else if (path != "mode" || !is_mode_built_in(bundle))
            && let Some(slot) = fitter.slot(path)
        {
            given::set(&mut given, path, text, &templates.schema.slots[slot].shape);
        }
    }
    if !templates.has_open_inputs {
        fitter.record(Schema::INPUTS, &given);
    }
    let inputs = given::value(&Json::Object(given));
    let table = Table::new(&tree, &inputs);
    let rendering = block.map(|it| bundle.trace(it, &table));

    let mut mistakes = Vec::new();
    for (input, Gap { usage, value }) in &table.gaps() {
        let slot = templates.inputs[*input].slot;
        let decides = templates
            .shape(*input)
            .is_some_and(|it| fit::decides(it, *usage));
        match (slot, value) {
            (_, None) if !arguments.exact && !decides => {}
            (Some(slot), None) => fitter.miss(slot),
            (Some(_), _) => {}
            (None, _) => mistakes.push(open::mistake(
                &templates.inputs.path(*input),
                *usage,
                value.as_ref(),
            )),
        }
    }
    if let Some(mode) = templates.mode.filter(|_| lacks_mode) {
        fitter.miss(mode);
    }
    mistakes.append(&mut fitter.finish());
    mistakes.dedup();
    (rendering, mistakes)
}
