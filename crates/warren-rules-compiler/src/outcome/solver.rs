//! Finds values of the inputs for which some conditions all hold, within an allowance of work.
//!
//! The values are real ones, and the evaluator is that of rendering. A list stands as its length.
//! A test that no value of one input decides, such as `in`, is a bool of its own.

use std::collections::HashMap;

use super::candidates::Mentions;
use crate::render::{Evaluated, Facts, Unknown, holds};
use crate::template::{Arm, Expr, Operator, Read, Step, Templates};
use crate::value::Value;

/// A condition, and whether it must hold.
#[derive(Clone, Copy)]
pub(super) struct Need<'e> {
    pub(super) condition: &'e Expr,
    pub(super) truth: bool,
    /// Whether it speaks of other items of its loops than the needs without this do.
    pub(super) is_of_other_items: bool,
}

/// No search takes more steps than this. Real conditions need a few dozen.
const MOST_STEPS: usize = 20_000;
/// What each search adds to the root's allowance, so that time is linear in the tags.
const STEPS_EARNED: usize = 200;

impl<'e> Need<'e> {
    pub(super) fn new(condition: &'e Expr, truth: bool) -> Self {
        Self {
            condition,
            truth,
            is_of_other_items: false,
        }
    }

    /// What must hold for `arms[taken]` to be taken.
    pub(super) fn of_arm(arms: &'e [Arm], taken: usize) -> impl Iterator<Item = Self> {
        let arms = arms[..=taken].iter().enumerate();
        arms.map(move |(index, arm)| Self::new(&arm.condition, index == taken))
    }
}

/// What a variable stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Input(usize),
    Test(Expr),
}

pub(super) struct Solver<'a> {
    pub(super) templates: &'a Templates,
    /// What `mode` can be, in order.
    pub(super) modes: Vec<&'a str>,
    /// Whether a constant could have any value.
    pub(super) frees_switches: bool,
    /// Whether each item is its loop's first and last.
    pub(super) runs_loops_once: bool,
    pub(super) is_of_other_items: bool,
    pub(super) steps: usize,
    /// Each input is the variable of its own number. These follow.
    further: Vec<Subject>,
    by_subject: HashMap<(Subject, bool), usize>,
    values: Vec<Option<Value>>,
    /// The variables that have a value, in the order that they got it.
    assigned: Vec<usize>,
    allowance: usize,
}

impl<'a> Solver<'a> {
    pub(super) fn new(templates: &'a Templates) -> Self {
        Self {
            templates,
            modes: Vec::new(),
            frees_switches: false,
            runs_loops_once: false,
            is_of_other_items: false,
            steps: 0,
            further: Vec::new(),
            by_subject: HashMap::new(),
            values: vec![None; templates.inputs.count()],
            assigned: Vec::new(),
            allowance: 50 * MOST_STEPS,
        }
    }

    pub(super) fn subject(&self, variable: usize) -> Subject {
        match variable.checked_sub(self.templates.inputs.count()) {
            Some(position) => self.further[position].clone(),
            None => Subject::Input(variable),
        }
    }

    fn further_variable(&mut self, subject: Subject, is_of_other_items: bool) -> usize {
        let key = (subject, is_of_other_items);
        if let Some(variable) = self.by_subject.get(&key) {
            return *variable;
        }
        let variable = self.values.len();
        self.values.push(None);
        self.further.push(key.0.clone());
        self.by_subject.insert(key, variable);
        variable
    }

    pub(super) fn variable(&mut self, input: usize) -> usize {
        if self.is_of_other_items && self.templates.inputs[input].depth > 0 {
            return self.further_variable(Subject::Input(input), true);
        }
        input
    }

    /// The variable of `expr`, if that is a test which counts as a bool of its own.
    pub(super) fn test_variable(&mut self, expr: &Expr) -> Option<usize> {
        use Operator::{Equal, Filter, In, Join, Length, Order, Predecessor, Switch};
        let is_derived = |operand: &Expr| {
            matches!(
                operand,
                Expr::Apply(Length | Predecessor | Join | Filter(_), _)
            )
        };
        let is_own = match expr {
            Expr::Apply(In, operands) => !operands
                .iter()
                .all(|operand| matches!(operand, Expr::Known(_))),
            Expr::Apply(Equal | Order(_), operands) => operands.iter().any(is_derived),
            Expr::Apply(Switch(_), _) => self.frees_switches,
            _ => false,
        };
        if !is_own {
            return None;
        }
        let is_other = self.is_of_other_items && self.templates.is_of_item(expr);
        Some(self.further_variable(Subject::Test(expr.clone()), is_other))
    }

    pub(super) fn value(&self, variable: usize) -> Evaluated<&Value> {
        self.values[variable].as_ref().ok_or(Unknown(variable))
    }

    /// Whether anything waits for `variable` to get a value.
    pub(super) fn is_open(&self, variable: usize) -> bool {
        let inputs = &self.templates.inputs;
        let is_fixed = self.runs_loops_once
            && variable < inputs.count()
            && matches!(inputs[variable].step, Step::Index | Step::IsLast);
        self.values[variable].is_none() && !is_fixed
    }

    pub(super) fn assign(&mut self, variable: usize, value: Value) {
        self.values[variable] = Some(value);
        self.assigned.push(variable);
    }

    /// How many variables have a value.
    pub(super) fn mark(&self) -> usize {
        self.assigned.len()
    }

    pub(super) fn assigned(&self) -> impl Iterator<Item = (usize, &Value)> {
        self.assigned
            .iter()
            .filter_map(|&variable| Some((variable, self.values[variable].as_ref()?)))
    }

    pub(super) fn forget_since(&mut self, mark: usize) {
        for variable in self.assigned.drain(mark..) {
            self.values[variable] = None;
        }
    }

    /// Whether `goal` can be met, and `None` if that is too hard to tell. If it can, the
    /// variables keep the values that meet it. Its innermost need stands last.
    pub(super) fn solve(&mut self, goal: &[Need]) -> Option<bool> {
        self.allowance += STEPS_EARNED;
        let before = self.steps;
        let last_step = before + self.allowance.min(MOST_STEPS);
        let answer = self.search(goal, &mut None, last_step);
        self.allowance = self.allowance.saturating_sub(self.steps - before);
        self.is_of_other_items = false;
        answer
    }

    fn search(
        &mut self,
        goal: &[Need],
        mentions: &mut Option<Mentions>,
        last_step: usize,
    ) -> Option<bool> {
        let mut open = None;
        for need in goal.iter().rev() {
            self.is_of_other_items = need.is_of_other_items;
            self.steps += 1;
            match holds(need.condition, self) {
                Ok(truth) if truth != need.truth => return Some(false),
                _ if self.steps > last_step => return None,
                Ok(_) => {}
                Err(Unknown(variable)) => open = open.or(Some(variable)),
            }
        }
        let Some(variable) = open else {
            return Some(true);
        };
        let known = mentions.get_or_insert_with(|| Mentions::of_goal(goal, self));
        for value in known.candidates(variable, self) {
            let mark = self.mark();
            self.assign(variable, value);
            let answer = self.search(goal, mentions, last_step);
            if answer == Some(true) {
                return answer;
            }
            self.forget_since(mark);
            if answer != Some(false) {
                return answer;
            }
        }
        Some(false)
    }

    /// Whether `list` has an item, and `passes` holds. Either can settle it while the other is open.
    fn some_item_passes(&mut self, list: &Expr, passes: Evaluated<bool>) -> Evaluated {
        let has_items = holds(list, self);
        if has_items == Ok(false) || passes == Ok(false) {
            return Ok(Value::Bool(false));
        }
        Ok(Value::Bool(has_items? && passes?))
    }
}

impl Facts for Solver<'_> {
    fn read(&mut self, read: &Read) -> Evaluated {
        self.steps += 1;
        match self.templates.inputs[read.input].step {
            Step::Index if self.runs_loops_once => Ok(Value::Integer(1)),
            Step::IsLast if self.runs_loops_once => Ok(Value::Bool(true)),
            _ => {
                let variable = self.variable(read.input);
                Ok(read.usage.of(self.value(variable)?))
            }
        }
    }

    fn assume(&mut self, expr: &Expr) -> Option<Evaluated> {
        self.steps += 1;
        let variable = self.test_variable(expr);
        let Expr::Apply(operator, operands) = expr else {
            return None;
        };
        match (variable, operator, &operands[..]) {
            (Some(variable), Operator::In, [_, list @ Expr::Read(_)]) => {
                let is_found = self.value(variable).map(Value::is_true);
                Some(self.some_item_passes(list, is_found))
            }
            (Some(variable), ..) => Some(self.value(variable).cloned()),
            (None, Operator::HasItem(_), [list]) => Some(self.some_item_passes(list, Ok(true))),
            // One item stands for all.
            (None, Operator::HasItem(_), [list, filter]) => {
                let passes = holds(filter, self);
                Some(self.some_item_passes(list, passes))
            }
            (None, ..) => None,
        }
    }
}
