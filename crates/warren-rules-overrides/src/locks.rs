//! Holds an override to sending each locked text whenever the compiled prompt would.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use warren_rules_compiler::lints::{self, Class};
use warren_rules_compiler::template::{Expr, Node, Operator};
use warren_rules_compiler::{BlockTree, Bundle, Plan, Rule};

/// The files that `locked` covers, and those that they include.
pub(crate) fn files(plan: &Plan, bundle: &Bundle) -> BTreeSet<String> {
    let covered = bundle.files.iter().filter(|it| plan.locks(&it.path));
    let mut rules = BTreeSet::from_iter(covered.map(|it| it.rule));
    // Only a file that a block holds has a tree, so an include's own includes are found in those.
    let includes = (0..bundle.rules.len()).flat_map(|it| &bundle.templates.of(it).includes);
    let includes = BTreeSet::from_iter(includes.map(|(tag, included)| (tag.rule, *included)));
    let mut pending = Vec::from_iter(rules.iter().copied());
    while let Some(rule) = pending.pop() {
        let included = includes.range((rule, 0)..(rule + 1, 0)).map(|it| it.1);
        pending.extend(included.filter(|it| rules.insert(*it)));
    }
    let locked = bundle.files.iter().filter(|it| rules.contains(&it.rule));
    locked.map(|it| it.path.to_string()).collect()
}

/// The first lint, of those that are errors, that `rule` allows and the compiled one does not.
/// With such, a file could leave a comment open over the next, or end the wrapper before it.
pub(crate) fn newly_allowed(rule: &Rule, compiled: Option<&Rule>) -> Option<&'static str> {
    let mut errors = lints::all()
        .into_iter()
        .filter(|it| it.class == Class::Error);
    let allowed =
        errors.find(|it| rule.allows(it) && !compiled.is_some_and(|rule| rule.allows(it)));
    allowed.map(|it| it.name)
}

/// Each piece of locked text in a block and, for each time it stands there, the conditions on that.
#[derive(Default)]
pub(crate) struct LockedText<'a>(BTreeMap<Piece<'a>, Vec<BTreeSet<String>>>);

/// A file, the start of a node in that, and what it prints.
type Piece<'a> = (&'a str, usize, String);

impl<'a> LockedText<'a> {
    /// `locked` gives the path of each rule that is.
    pub(crate) fn of(tree: &BlockTree, locked: &dyn Fn(usize) -> Option<&'a str>) -> Self {
        let mut walk = Walk {
            bundle: tree.bundle,
            locked,
            conditions: Vec::new(),
            found: Self::default(),
        };
        tree.files.iter().for_each(|(_, nodes)| walk.nodes(nodes));
        walk.found
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A file that `other` may leave out where this has it.
    pub(crate) fn hidden_in(&self, other: &Self) -> Option<&'a str> {
        let hidden = self.0.iter().find(|(piece, places)| {
            let others = other.0.get(piece).map_or(&[][..], Vec::as_slice);
            let is_kept = |own| others.iter().any(|it| it.is_subset(own));
            !places.iter().all(is_kept)
        });
        hidden.map(|(piece, _)| piece.0)
    }
}

struct Walk<'w, 'a> {
    bundle: &'w Bundle,
    locked: &'w dyn Fn(usize) -> Option<&'a str>,
    conditions: Vec<String>,
    found: LockedText<'a>,
}

impl Walk<'_, '_> {
    fn nodes(&mut self, nodes: &[Node]) {
        for node in nodes {
            match node {
                Node::Text(origin) | Node::Constant(origin, _) | Node::Print(origin, _) => {
                    let Some(path) = (self.locked)(origin.rule) else {
                        continue;
                    };
                    let printed = match node {
                        Node::Print(_, value) => self.meaning(value),
                        _ => String::new(),
                    };
                    let places = self.found.0.entry((path, origin.span.start, printed));
                    let conditions = self.conditions.iter().cloned().collect();
                    places.or_default().push(conditions);
                }
                Node::Loop(each) => self.nodes(&each.body),
                Node::Branch(arms) => {
                    let outside = self.conditions.len();
                    for arm in arms {
                        let (before, own) = (self.conditions.len(), self.meaning(&arm.condition));
                        let is_open = arm.condition != Expr::TRUE;
                        self.conditions.extend(is_open.then(|| own.clone()));
                        self.nodes(&arm.body);
                        self.conditions.truncate(before);
                        self.conditions.push(format!("not {own}"));
                    }
                    self.conditions.truncate(outside);
                }
            }
        }
    }

    /// The same for two expressions, of any roots, only if they have the same value.
    fn meaning(&self, expr: &Expr) -> String {
        let (inputs, mut text) = (&self.bundle.templates.inputs, String::new());
        expr.visit(&mut |part| {
            _ = match part {
                Expr::Known(value) => write!(text, "{value:?} "),
                Expr::Read(it) => {
                    write!(text, "{}@{} ", inputs.reading(it), inputs[it.input].depth)
                }
                Expr::Apply(Operator::HasItem(_), operands) => {
                    write!(text, "for/{} ", operands.len())
                }
                Expr::Apply(operator, operands) => write!(text, "{operator:?}/{} ", operands.len()),
            }
        });
        text
    }
}
