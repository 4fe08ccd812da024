//! What an override may read: what its compiled prompt does, and what surely follows from that.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use warren_rules_compiler::template::{Inputs, Node, Read, Step, Usage, each_read, visit};
use warren_rules_compiler::{BlockTree, Diagnostic, Shape};

use crate::lints::{self, UNKNOWN_INPUT};

/// How a reading is answered. The numbers are those of the compiled prompt's readings.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    /// By the same one.
    Same(u64),
    /// By another one of the same input, whose value tells.
    Other(u64),
    /// The input is no `Option`.
    AlwaysThere,
    /// It is an item of this list of texts.
    ItemOf(u64),
    /// It is the list of so many such texts.
    Gathered { count: u64, text: u64 },
}

/// One reading of an override.
pub(crate) struct Reading {
    pub(crate) source: Source,
    /// The depths of the loops whose items are on the way to its input.
    pub(crate) loops: Vec<usize>,
}

/// All those of one block, by input and usage.
pub(crate) type Readings = BTreeMap<(usize, Usage), Reading>;

/// What a compiled prompt can answer, by path and usage.
pub(crate) struct Offers {
    /// What to call the prompt in a message.
    subject: String,
    by_path: BTreeMap<String, BTreeMap<Usage, BTreeSet<Offer>>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Offer {
    source: Source,
    /// The paths that a test must have shown to be there.
    needs: Vec<String>,
}

fn is_given(inputs: &Inputs, read: &Read) -> bool {
    !matches!(
        inputs[read.input].step,
        Step::Index | Step::IsLast | Step::Mode
    )
}

impl Offers {
    pub(crate) fn of(tree: &BlockTree) -> Self {
        let (templates, inputs) = (&tree.bundle.templates, &tree.bundle.templates.inputs);
        let mut offers = Self {
            subject: match &tree.selection.mode {
                Some(mode) => format!("the compiled prompt `{mode}`"),
                None => "the compiled prompt".to_owned(),
            },
            by_path: BTreeMap::new(),
        };
        tree.each_read(&mut |read| {
            if is_given(inputs, read) {
                offers.add_values(inputs, read, templates.shape(read.input));
                offers.add_presences(inputs, read);
            }
        });
        for (_, nodes) in &tree.files {
            visit(nodes, &mut |node| offers.add_lists(inputs, node));
        }
        offers
    }

    fn add(&mut self, path: &str, usage: Usage, source: Source, shown: &[String]) {
        // These take an `Option` as it is.
        let opens_itself = matches!(usage, Usage::Truth | Usage::Presence | Usage::Items);
        let needs = shown.iter().filter(|it| !(opens_itself && *it == path));
        let needs = needs.cloned().collect();
        let usages = self.by_path.entry(path.to_owned()).or_default();
        usages
            .entry(usage)
            .or_default()
            .insert(Offer { source, needs });
    }

    fn add_values(&mut self, inputs: &Inputs, read: &Read, shape: Option<&Shape>) {
        use Usage::{
            Bool, Comparable, Integer, Items, Length, Members, Presence, Text, Texts, Truth,
        };
        let (path, key, shown) = (
            inputs.path(read.input),
            inputs.reading(read),
            shown(inputs, read),
        );
        self.add(&path, read.usage, Source::Same(key), &shown);
        let others: &[Usage] = match read.usage {
            // What prints as `0` may be a true string or a false number.
            Text if shape == Some(&Shape::Text) => &[Truth, Length, Members],
            Text | Truth | Presence => &[],
            Usage::String => &[Truth, Text, Length, Members],
            Integer => &[Truth, Text],
            Bool | Comparable | Length | Members => &[Truth],
            Items => &[Truth, Length],
            Texts => &[Truth, Length, Items, Members],
        };
        for usage in others {
            self.add(&path, *usage, Source::Other(key), &shown);
        }
        if read.usage == Texts {
            self.add(&format!("{path}[]"), Text, Source::ItemOf(key), &[]);
        }
    }

    fn add_presences(&mut self, inputs: &Inputs, read: &Read) {
        let (way, mut shown) = (inputs.way_to(read.input), Vec::new());
        for (index, input) in way.iter().enumerate() {
            let may_be_option = match way.get(index + 1).map(|it| &inputs[*it].step) {
                Some(Step::Method(name)) => matches!(&**name, "is_some" | "is_none"),
                Some(step) => matches!(step, Step::Item(_)),
                None => matches!(read.usage, Usage::Truth | Usage::Presence | Usage::Items),
            };
            let path = inputs.path(*input);
            if read.shown.contains(input) {
                shown.push(path);
            } else if !may_be_option {
                self.add(&path, Usage::Presence, Source::AlwaysThere, &shown);
            }
        }
        if let Some(presence) = read.presence() {
            let source = Source::Same(inputs.reading(&presence));
            self.add(&inputs.path(read.input), Usage::Presence, source, &shown);
        }
    }

    /// A list whose items a loop prints can be joined and searched.
    fn add_lists(&mut self, inputs: &Inputs, node: &Node) {
        let Node::Loop(each) = node else { return };
        each_read(&each.body, &mut |read| {
            if read.input == each.item && read.usage == Usage::Text && read.shown.is_empty() {
                let (count, text) = (inputs.reading(&each.list), inputs.reading(read));
                let (path, shown) = (inputs.path(each.list.input), shown(inputs, &each.list));
                for usage in [Usage::Texts, Usage::Members] {
                    self.add(&path, usage, Source::Gathered { count, text }, &shown);
                }
            }
        });
    }

    /// How each reading of `tree` is answered, or why some cannot be.
    pub(crate) fn answer(&self, tree: &BlockTree) -> Result<Readings, Vec<Diagnostic>> {
        let inputs = &tree.bundle.templates.inputs;
        let (mut readings, mut problems, mut told) = (Readings::new(), Vec::new(), HashSet::new());
        tree.each_read(&mut |read| {
            let way = inputs.way_to(read.input);
            // What is wrong with a list or a record is not told again of its parts.
            if !is_given(inputs, read) || way.iter().any(|it| told.contains(it)) {
                return;
            }
            let Some(source) = self.source(inputs, read) else {
                let (input, problem) = self.why_unanswered(inputs, read, told.len());
                told.insert(input);
                return problems.push(problem);
            };
            let loops = way.iter().filter_map(|it| match inputs[*it].step {
                Step::Item(depth) => Some(depth),
                _ => None,
            });
            let loops = loops.collect();
            // One source serves wherever the reading stands, as each takes an `Option` apart itself.
            let reading = Reading { source, loops };
            readings.entry((read.input, read.usage)).or_insert(reading);
        });
        if problems.is_empty() {
            Ok(readings)
        } else {
            Err(problems)
        }
    }

    fn for_reading(&self, inputs: &Inputs, read: &Read) -> impl Iterator<Item = &Offer> {
        let usages = self.by_path.get(&inputs.path(read.input));
        usages
            .and_then(|it| it.get(&read.usage))
            .into_iter()
            .flatten()
    }

    fn source(&self, inputs: &Inputs, read: &Read) -> Option<Source> {
        let shown = shown(inputs, read);
        let mut offers = self.for_reading(inputs, read);
        let offer = offers.find(|it| it.needs.iter().all(|path| shown.contains(path)));
        offer.map(|it| it.source)
    }

    /// The input at fault, and the error. Only the first few get a guess, which is costly.
    fn why_unanswered(&self, inputs: &Inputs, read: &Read, earlier: usize) -> (usize, Diagnostic) {
        let (subject, way) = (&self.subject, inputs.way_to(read.input));
        let problem = |message: String| UNKNOWN_INPUT.at(read.place.clone(), message);
        if let Some(offer) = self
            .for_reading(inputs, read)
            .min_by_key(|it| it.needs.len())
        {
            let is_untested =
                |it: &&usize| !read.shown.contains(it) && offer.needs.contains(&inputs.path(**it));
            let input = *way.iter().find(is_untested).unwrap_or(&read.input);
            let name = &inputs[input].label;
            let message = format!("`{name}` may be absent here: {subject} always tests it first");
            let test = match self.has(&inputs.path(input), Usage::Truth) {
                true => name.clone(),
                false => format!("{name} is defined"),
            };
            return (
                input,
                problem(message).with_help(format!("read it under `{{% if {test} %}}`")),
            );
        }
        let is_unknown = |input: &&usize| self.under(&inputs.path(**input)).next().is_none();
        if let Some(input) = way.iter().find(is_unknown) {
            let problem = problem(format!(
                "{subject} does not read `{}`",
                inputs[*input].label
            ));
            return (
                *input,
                match earlier < 100 {
                    true => problem.with_help(self.known_names(inputs, *input)),
                    false => problem,
                },
            );
        }
        let (name, path) = (&inputs[read.input].label, inputs.path(read.input));
        let problem = problem(format!("{subject} does not {} `{name}`", verb(read.usage)));
        let prints = self.has(&path, Usage::Text);
        (
            read.input,
            match read.usage {
                Usage::Truth if prints => {
                    problem.with_help(format!("it prints it, so you can test `{name} != \"\"`"))
                }
                Usage::Truth if self.has(&path, Usage::Presence) => {
                    problem.with_help(format!("test `{name} is defined`"))
                }
                _ => problem,
            },
        )
    }

    fn has(&self, path: &str, usage: Usage) -> bool {
        self.by_path
            .get(path)
            .is_some_and(|it| it.contains_key(&usage))
    }

    /// What follows `path` in each path that is read at or under it.
    fn under<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a str> {
        let later = self.by_path.range(path.to_owned()..);
        let rests = later.map_while(move |it| it.0.strip_prefix(path));
        rests.filter(move |it| path.is_empty() || it.is_empty() || it.starts_with(['.', '[']))
    }

    fn known_names(&self, inputs: &Inputs, unknown: usize) -> String {
        fn first_name(rest: &str) -> Option<&str> {
            let name = rest.trim_start_matches('.').split(['.', '[']).next();
            name.filter(|it| !it.is_empty())
        }
        let (owner, path) = (inputs.path(inputs[unknown].parent), inputs.path(unknown));
        let known = BTreeSet::from_iter(self.under(&owner).filter_map(first_name));
        let name = first_name(&path[owner.len()..]).unwrap_or_default();
        lints::guess(name, known.iter().copied()).unwrap_or_else(|| match known.is_empty() {
            true => "remove it".to_owned(),
            false => format!("there it reads `{}`", Vec::from_iter(known).join("`, `")),
        })
    }
}

fn shown(inputs: &Inputs, read: &Read) -> Vec<String> {
    read.shown.iter().map(|it| inputs.path(*it)).collect()
}

fn verb(usage: Usage) -> &'static str {
    match usage {
        Usage::Truth => "test",
        Usage::Presence => "test the presence of",
        Usage::Text => "print",
        Usage::String => "take a string from",
        Usage::Integer => "take an integer from",
        Usage::Bool => "take a bool from",
        Usage::Comparable => "compare another input with",
        Usage::Length => "take the length of",
        Usage::Items => "loop over",
        Usage::Texts => "join",
        Usage::Members => "search",
    }
}
