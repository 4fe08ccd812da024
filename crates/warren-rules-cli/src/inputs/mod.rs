//! From a mode's name, `--set` and `--values` to one block.

mod fit;
mod given;
mod open;
mod parse;

use warren_rules_compiler::{
    Bundle, Compilation, Disk, Gap, Rendering, Root, Schema, Selection, Table, Value,
};

use crate::arguments::OneBlock;
use crate::report::{Failure, Report, Status};
use crate::{overrides, phrases, root};
use fit::Fitter;
use given::Entries;
use open::Uses;

const OVER_LIMIT: &str =
    "with these values, the block reads and writes more than the limit of 256 MiB";

/// What `print` makes of the block that `arguments` ask for, or every reason why there is none.
pub(crate) fn with_block(
    arguments: &OneBlock,
    print: fn(&Root, &Bundle, &Selection, Rendering) -> String,
) -> Result<Report, Failure> {
    given::check_assignments(&arguments.set)?;
    let requests = [arguments.request()?];
    let request = &requests[0];
    let mut report = Report::default();
    let (compilation, refused) = match &arguments.overrides {
        Some(folder) => {
            let overlaid = overrides::lay(folder, &requests)?;
            overrides::warn_of_unused(&overlaid, &mut report);
            let compilation = Compilation {
                bundle: overlaid.merged.and_then(|merged| merged.compile().bundle),
                ..overlaid.compilation
            };
            (compilation, Some(overlaid.refused))
        }
        None => (root::compile(&Disk, request), None),
    };
    // With a mistake in the settings, what they declare is not known.
    let has_values = arguments.values.is_some() || !arguments.set.is_empty();
    let bundle = compilation.bundle.as_ref();
    let Some(bundle) = bundle.filter(|bundle| bundle.templates.is_declared_well || !has_values)
    else {
        report.add_errors(&compilation.diagnostics);
        return Ok(report);
    };
    let values = arguments.values.as_deref();
    let mut given = values.map_or(Ok(Entries::new()), given::file)?;
    let mode = take_mode(arguments, bundle, &mut given)?;
    let selection = root::selection(&request.root, bundle, mode.as_deref());
    let block = *selection.as_ref().unwrap_or(&&bundle.global);
    let concerns = bundle.concerns(block);
    let is_refused = refused.map(|modes| modes.contains(&block.mode.as_deref().map(str::to_owned)));
    let problems = compilation.diagnostics.iter();
    report.add_errors(problems.filter(|problem| is_refused.unwrap_or_else(|| concerns(problem))));
    if is_refused == Some(true) {
        // What it reads is not what the program would, so the values cannot be held to it.
        return Ok(report);
    }
    report.add_errors(selection.as_ref().err().map(|problem| &**problem));

    let (rendering, mistakes) = render(arguments, bundle, selection.as_ref().ok().copied(), given)?;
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
    given: &mut Entries,
) -> Result<Option<String>, Failure> {
    let mut mode = arguments.mode.clone();
    if !is_mode_built_in(bundle) {
        return Ok(mode);
    }
    for (_, text) in arguments.set.iter().filter(|(path, _)| path == "mode") {
        if arguments.mode.as_ref().is_some_and(|name| name != text) {
            let message = "the mode's name and `--set mode` differ";
            return Err(Failure::Usage(message.into()));
        }
        mode = Some(text.clone());
    }
    if let Some(position) = given.iter().position(|(name, _)| &**name == "mode") {
        let named = match given.remove(position).1 {
            Value::Text(name) => name.to_string(),
            other => given::describe(&other),
        };
        mode = mode.or(Some(named));
    }
    Ok(mode)
}

/// Without a block, the values are still checked.
fn render<'a>(
    arguments: &OneBlock,
    bundle: &'a Bundle,
    block: Option<&'a Selection>,
    mut given: Entries,
) -> Result<(Option<Rendering<'a>>, Vec<String>), Failure> {
    let lacks_mode = block.is_some_and(|block| block.mode.is_none())
        && bundle.sendable().all(|block| block.mode.is_some());
    if lacks_mode && bundle.separate_prompts {
        let modes = phrases::mode_list(&Vec::from_iter(bundle.modes.iter().map(Selection::name)));
        let mistake = format!("each file is a mode here, so name one: it has {modes}");
        return Ok((None, vec![mistake]));
    }
    let templates = &bundle.templates;
    let tree = bundle.tree(block.unwrap_or(&bundle.global));
    let uses = block.map(|block| Uses::of(bundle, block));
    let mut fitter = Fitter::new(&tree);
    let mut mistakes = Vec::new();
    for (path, text) in &arguments.set {
        if path == "mode" && is_mode_built_in(bundle) {
            continue;
        }
        if !fitter.is_open(path) {
            if let Some(value) = fitter.assigned(path, text) {
                given::set(&mut given, path, value);
            }
        } else if let Some(uses) = &uses {
            match uses.assigned(path, text) {
                Ok(value) => given::set(&mut given, path, value),
                Err(mistake) => mistakes.push(mistake),
            }
        }
    }
    fitter.record(Schema::INPUTS, &given);
    let inputs = Value::Record(given.into());
    let table = Table::new(&tree, &inputs);
    let rendering = block.map(|block| bundle.trace(block, &table));
    if table.is_over_limit() {
        return Err(Failure::Problem(OVER_LIMIT.to_owned()));
    }

    for (input, Gap { usage, value }) in &table.gaps() {
        let slot = templates.inputs[*input].slot;
        let decides = templates
            .shape(*input)
            .is_some_and(|shape| fit::decides(shape, *usage));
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
    Ok((rendering, mistakes))
}
