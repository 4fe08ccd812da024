//! The largest and the smallest outcome of a block.

use super::candidates::Mentions;
use super::steer::{Preference, Steered};
use super::weight::{ANY_VALUE, Memory, Scale, Search};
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
        let (bundle, templates, frame) = (self.bundle, &self.bundle.templates, &self.bundle.frame);
        let own = selection.parts().map(|it| &templates.of(it.rule).nodes[..]);
        for part in selection.parts().filter(|_| is_wide) {
            let widened = || widen(templates, &templates.of(part.rule).nodes, false).into();
            self.widened.entry(part.rule).or_insert_with(widened);
        }
        let files = match is_wide {
            true => Vec::from_iter(selection.parts().map(|it| &*self.widened[&it.rule])),
            false => own.collect(),
        };

        let (solver, mut mentions) = (&mut self.solver, Mentions::default());
        (solver.modes, solver.runs_loops_once, solver.steps) = (vec![selection.name()], true, 0);
        if let Some(mode) = templates.inputs.find(Inputs::WHOLE, Step::Mode) {
            solver.assign(mode, selection.name().into());
        }
        files
            .iter()
            .for_each(|nodes| mentions.add_nodes(nodes, solver));
        let around = frame.open.len()
            + frame.close.len()
            + frame.separator.len() * files.len().saturating_sub(1);
        let (scale, last_step) = (
            Scale {
                bundle,
                sign,
                is_wide,
            },
            STEPS + STEPS_PER_STEP * solver.steps,
        );
        let mut finder = Finder {
            search: Search {
                scale,
                solver,
                mentions,
                last_step,
                has_given_up: false,
            },
            files,
            around: if sign > 0 { around as i64 } else { 0 },
            floor: floor.map_or(i64::MIN, |it| it.try_into().unwrap_or(i64::MAX)),
            best: None,
        };
        let is_alike = !bundle.reads_mode(&selection.global) && !bundle.reads_mode(&selection.own);
        let size = finder.find(is_alike.then_some(&mut self.weighed));
        self.solver.forget_since(0);
        self.solver.runs_loops_once = false;
        size
    }
}

struct Finder<'f, 'a> {
    search: Search<'f, 'a>,
    files: Vec<&'f [Node]>,
    /// The most that the frame adds to a weight.
    around: i64,
    /// What an outcome must exceed to be of interest.
    floor: i64,
    best: Option<Size>,
}

impl Finder<'_, '_> {
    fn find(&mut self, memory: Option<&mut Memory>) -> Option<Size> {
        let (Search { scale, solver, .. }, asked) = (&mut self.search, self.floor);
        if self
            .files
            .iter()
            .map(|it| scale.most(it, solver))
            .sum::<i64>()
            + self.around
            <= asked
        {
            return None;
        }
        let (bound, variable) = self.try_heaviest(memory);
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
    fn try_heaviest(&mut self, memory: Option<&mut Memory>) -> (i64, Option<usize>) {
        let (Search { scale, solver, .. }, mut open) = (&mut self.search, Vec::new());
        let fixed: i64 = self
            .files
            .iter()
            .map(|it| scale.split(it, solver, &mut open))
            .sum();
        let (weight, values) = self.search.best(&open, 0, memory);
        let (bound, mark) = (fixed + weight + self.around, self.search.solver.mark());
        if bound > self.floor {
            values
                .into_iter()
                .for_each(|(variable, value)| self.search.solver.assign(variable, value));
            let size = self.measure();
            if self.search.scale.sign * size.bytes as i64 > self.floor {
                (self.floor, self.best) = (self.search.scale.sign * size.bytes as i64, Some(size));
            }
            self.search.solver.forget_since(mark);
        }
        (bound, open.first().map(|it| it.1))
    }

    /// Weights leave out separators and trimmed line ends, so an outcome that weighs a few bytes
    /// less may be larger. Those are tried while the steps last.
    fn try_each_value(&mut self, bound: i64, variable: Option<usize>) {
        let Some(variable) = variable else { return };
        for value in self
            .search
            .mentions
            .candidates(variable, self.search.solver)
        {
            if bound <= self.floor || self.search.solver.steps > self.search.last_step {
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
        let (bundle, mut block, mut parts) =
            (scale.bundle, scale.bundle.frame.writer(false), Vec::new());
        let counted = |text: &str| {
            if scale.is_wide {
                text.replace(ANY_VALUE, "")
            } else {
                text.to_owned()
            }
        };
        let decider = &mut Steered {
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
        let text = counted(&block.finish());
        solver.steps += text.len() / 64;
        Size {
            bytes: text.len(),
            text,
            parts,
            inputs: Some(Example::of(solver, false)),
        }
    }
}
