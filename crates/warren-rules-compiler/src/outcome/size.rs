//! The largest and the smallest outcome of a block.

mod stable;

use super::candidates::Mentions;
use super::chooser::{ArmChooser, Preference};
use super::solver::Solver;
use super::weight::{ANY_VALUE, Cache, Scale, Search};
use super::widen::widen;
use super::{Example, Explorer};
use crate::discover::Selection;
use crate::render::Draft;
use crate::template::{Inputs, Node, Step};

/// What a search may take, and how much more for each step that it takes to read the block once.
const STEPS: usize = 200_000;
const STEPS_PER_STEP: usize = 20;

/// One outcome, with each loop run once and each text input empty.
#[derive(Debug, Default)]
pub struct Size {
    /// With the wrapper.
    pub bytes: usize,
    /// The block.
    pub text: String,
    /// What each of the block's rules gives to it, in order.
    pub parts: Vec<String>,
    /// The inputs that give it. `None` if too many depend on each other to find the best of them:
    /// then [`bytes`](Self::bytes) is a bound, which no inputs may reach.
    pub inputs: Option<Example>,
}

impl<'a> Explorer<'a> {
    /// The largest outcome of one of the bundle's selections, if that has more than `floor` bytes.
    pub fn largest(&mut self, selection: &'a Selection, floor: Option<usize>) -> Option<Size> {
        self.extreme(selection, 1, false, floor)
    }

    /// The same, where all text that can be sent counts: every arm that a loop can take, what
    /// stands between items, and the frame around a file that holds only values.
    pub fn widest(&mut self, selection: &'a Selection, floor: Option<usize>) -> Option<Size> {
        self.extreme(selection, 1, true, floor)
    }

    /// The smallest outcome of one of the bundle's selections.
    pub fn smallest(&mut self, selection: &'a Selection) -> Size {
        self.extreme(selection, -1, false, None).unwrap_or_default()
    }

    fn extreme(
        &mut self,
        selection: &'a Selection,
        sign: i64,
        is_wide: bool,
        floor: Option<usize>,
    ) -> Option<Size> {
        let bundle = self.bundle;
        let templates = &bundle.templates;
        if is_wide {
            for part in selection.parts() {
                let widened = || widen(templates, &templates.of(part.rule).nodes, false).into();
                self.widened.entry(part.rule).or_insert_with(widened);
            }
        }
        let mut files = Vec::<&[Node]>::new();
        for part in selection.parts() {
            if is_wide {
                files.push(&self.widened[&part.rule]);
            } else {
                files.push(&templates.of(part.rule).nodes);
            }
        }

        let solver = &mut self.solver;
        solver.modes = vec![selection.name()];
        if let Some(mode) = templates.inputs.find(Inputs::WHOLE, Step::Mode) {
            solver.assign(mode, selection.name().into());
        }
        let scale = Scale {
            bundle,
            sign,
            is_wide,
        };
        let mut finder = Finder::new(solver, scale, files, floor);
        // What depends on `mode` is of no use to another block.
        let size = if bundle.reads_mode(&selection.global) || bundle.reads_mode(&selection.own) {
            finder.find(None)
        } else {
            finder.find(Some(&mut self.weighed))
        };
        self.solver.forget_since(0);
        self.solver.runs_loops_once = false;
        size
    }
}

/// Looks for the heaviest outcome of one block, and measures its real text.
struct Finder<'f, 'a> {
    search: Search<'f, 'a>,
    files: Vec<&'f [Node]>,
    /// The most that the frame adds to a weight.
    around: i64,
    /// What an outcome must exceed to be of interest.
    floor: i64,
    best: Option<Size>,
}

impl<'f, 'a> Finder<'f, 'a> {
    /// From here on, `solver` runs each loop once.
    fn new(
        solver: &'f mut Solver<'a>,
        scale: Scale<'a>,
        files: Vec<&'f [Node]>,
        floor: Option<usize>,
    ) -> Self {
        solver.runs_loops_once = true;
        solver.steps = 0;
        let mut mentions = Mentions::default();
        for nodes in &files {
            mentions.add_nodes(nodes, solver);
        }
        let frame = &scale.bundle.frame;
        let separators = frame.separator.len() * files.len().saturating_sub(1);
        let around = frame.open.len() + separators + frame.close.len();
        Self {
            search: Search {
                scale,
                last_step: STEPS + STEPS_PER_STEP * solver.steps,
                solver,
                mentions,
                has_given_up: false,
            },
            files,
            around: if scale.sign > 0 { around as i64 } else { 0 },
            floor: floor.map_or(i64::MIN, |bytes| bytes.try_into().unwrap_or(i64::MAX)),
            best: None,
        }
    }

    fn find(&mut self, cache: Option<&mut Cache>) -> Option<Size> {
        let asked = self.floor;
        let mut rough_bound = self.around;
        for nodes in &self.files {
            rough_bound += self.search.scale.most(nodes, self.search.solver);
        }
        if rough_bound <= asked {
            return None;
        }
        let (bound, variable) = self.try_heaviest(cache);
        if !self.search.has_given_up {
            self.try_each_value(bound, variable);
        } else if bound > self.floor && (asked == i64::MIN || self.best.is_none()) {
            let bytes = bound.unsigned_abs() as usize;
            return Some(Size {
                bytes,
                inputs: None,
                ..self.measure()
            });
        }
        self.best.take()
    }

    /// Measures the outcome of the most weight. Returns a bound for all, and an open variable.
    fn try_heaviest(&mut self, cache: Option<&mut Cache>) -> (i64, Option<usize>) {
        let scale = self.search.scale;
        let mut open = Vec::new();
        let mut bound = self.around;
        for nodes in &self.files {
            bound += scale.split(nodes, self.search.solver, &mut open);
        }
        let best = self.search.best(&open, 0, cache);
        bound += best.weight;
        if bound > self.floor {
            let mark = self.search.solver.mark();
            for (variable, value) in best.values {
                self.search.solver.assign(variable, value);
            }
            let size = self.measure();
            let weight = scale.sign * size.bytes as i64;
            if weight > self.floor {
                self.floor = weight;
                self.best = Some(size);
            }
            self.search.solver.forget_since(mark);
        }
        (bound, open.first().map(|first| first.variable))
    }

    /// Weights leave out separators and trimmed line ends, so an outcome that weighs a few bytes
    /// less may be larger. Those are tried while the steps last.
    fn try_each_value(&mut self, bound: i64, variable: Option<usize>) {
        let Some(variable) = variable else { return };
        let Search {
            mentions, solver, ..
        } = &self.search;
        for value in mentions.candidates(variable, solver) {
            if bound <= self.floor || self.search.is_out_of_steps() {
                break;
            }
            let mark = self.search.solver.mark();
            self.search.solver.assign(variable, value);
            let (bound, variable) = self.try_heaviest(None);
            self.try_each_value(bound, variable);
            self.search.solver.forget_since(mark);
        }
    }

    /// Renders the block for the values so far, and the heaviest way where they leave it open.
    fn measure(&mut self) -> Size {
        let Search { scale, solver, .. } = &mut self.search;
        let bundle = scale.bundle;
        let mut block = bundle.frame.writer(false);
        let mut parts = Vec::new();
        let counted = |text: &str| {
            if scale.is_wide {
                text.replace(ANY_VALUE, "")
            } else {
                text.to_owned()
            }
        };
        let decider = &mut ArmChooser {
            solver,
            path: &[],
            preference: Preference::Weight(*scale),
        };
        for nodes in &self.files {
            let draft = Draft::of(bundle, nodes, decider);
            block.any_text(draft.text());
            block.end_file();
            parts.push(counted(draft.text()));
        }
        let text = counted(&block.finish().text);
        solver.steps += text.len() / 64;
        Size {
            bytes: text.len(),
            text,
            parts,
            inputs: Some(Example::of(solver, false)),
        }
    }
}
