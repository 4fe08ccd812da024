//! Holds an override to sending each locked text whenever the compiled prompt would.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use warren_rules_compiler::lints::{self, Class, Lint};
use warren_rules_compiler::template::{Expr, Node};
use warren_rules_compiler::{BlockTree, Bundle, Diagnostic, Place, Rule};

use crate::layer::Layer;
use crate::lints::LOCKED_FILE;
use crate::side::Side;

/// These lints are often only warnings, and what they find cannot reach another file's text.
const HARMLESS: [&str; 5] = [
    "conditional-rule",
    "empty-rule",
    "leftover-copy",
    "templates-off",
    "unfilled-placeholder",
];

/// The checks on one block, in which the files at the `changed` paths are the folder's.
pub(crate) struct Locks<'a> {
    pub(crate) layer: &'a Layer<'a>,
    pub(crate) old: &'a Side<'a>,
    pub(crate) new: &'a Side<'a>,
}

impl<'a> Locks<'a> {
    /// That no `include` of a locked file is dropped, or put under another condition.
    pub(crate) fn check_includes(
        &self,
        [old, new]: [&BlockTree; 2],
        changed: &[String],
    ) -> Result<(), Box<Diagnostic>> {
        let text = |side, tree| LockedText::of(tree, &|rule| self.locked_path(side, rule));
        let Some(hidden) = text(self.old, old).hidden_in(&text(self.new, new)) else {
            return Ok(());
        };
        let templates = old
            .selection
            .parts()
            .map(|it| old.bundle.templates.of(it.rule));
        let tags = templates.flat_map(|it| &it.includes);
        let includers = HashSet::<&&str>::from_iter(tags.flat_map(|it| &self.old.paths[it.0.rule]));
        let culprit = changed.iter().find(|it| includers.contains(&it.as_str()));
        Err(self.locked_file(
            culprit.unwrap_or(&changed[0]),
            format!("this leaves out `{hidden}`, which is locked, for some or all values"),
            "include it as the compiled file does, under no other condition",
        ))
    }

    /// That no file beside a locked one newly gets past a lint that is an error by default. It could
    /// leave a comment open over the locked text, or end the wrapper before it.
    pub(crate) fn check_neighbours(
        &self,
        old: &BlockTree,
        changed: &[String],
        problems: &[Diagnostic],
    ) -> Result<(), Box<Diagnostic>> {
        let mut rules = old.bundle.rules_of(old.selection).into_iter();
        if rules.all(|it| self.locked_path(self.old, it).is_none()) {
            return Ok(());
        }
        let gets_past = |rule: Option<&Rule>, lint: &Lint, problems: &[Diagnostic]| {
            rule.is_some_and(|rule| {
                let is_its =
                    |it: &Diagnostic| it.lint == lint && it.place.path() == rule.document.path;
                rule.allows(lint) || problems.iter().any(is_its)
            })
        };
        for lint in lints::all()
            .into_iter()
            .filter(|lint| lint.class == Class::Error && !HARMLESS.contains(&lint.name))
        {
            let is_culprit = |path: &&String| {
                gets_past(self.new.rule_at(path), lint, problems)
                    && !gets_past(self.old.rule_at(path), lint, &self.layer.root.diagnostics)
            };
            if let Some(path) = changed.iter().find(is_culprit) {
                let message = format!(
                    "`{}` is an error in a block that has a locked file",
                    lint.name
                );
                return Err(self.locked_file(
                    path,
                    message,
                    "mend what it finds, and do not name it in `warren-allow`",
                ));
            }
        }
        Ok(())
    }

    fn locked_path(&self, side: &Side<'a>, rule: usize) -> Option<&'a str> {
        let mut paths = side.paths[rule].iter().copied();
        paths.find(|it| self.layer.root.locked.contains(*it))
    }

    fn locked_file(&self, path: &str, message: String, help: &'static str) -> Box<Diagnostic> {
        let place = Place::Path(self.layer.shown(path).unwrap_or_default());
        Box::new(LOCKED_FILE.at(place, message).with_help(help))
    }
}

/// Each piece of locked text in a block and, for each time it stands there, the conditions on that.
#[derive(Default)]
struct LockedText<'a>(BTreeMap<Piece<'a>, Vec<BTreeSet<String>>>);

/// A file, the start of a node in that, and what it prints.
type Piece<'a> = (&'a str, usize, String);

impl<'a> LockedText<'a> {
    /// `locked` gives the path of each rule that is.
    fn of(tree: &BlockTree, locked: &dyn Fn(usize) -> Option<&'a str>) -> Self {
        let mut walk = Walk {
            bundle: tree.bundle,
            locked,
            conditions: Vec::new(),
            found: Self::default(),
        };
        tree.files.iter().for_each(|(_, nodes)| walk.nodes(nodes));
        walk.found
    }

    /// A file that `other` may leave out where this has it.
    fn hidden_in(&self, other: &Self) -> Option<&'a str> {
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
                        Node::Print(_, value) => self.bundle.canonical_condition(value),
                        _ => String::new(),
                    };
                    let places = self.found.0.entry((path, origin.span.start, printed));
                    let conditions = self.conditions.iter().cloned().collect();
                    places.or_default().push(conditions);
                }
                Node::Loop(each) => self.nodes(&each.body),
                Node::Include(include) => self.nodes(&include.body),
                Node::Branch(arms) => {
                    let outside = self.conditions.len();
                    for arm in arms {
                        let (before, own) = (
                            self.conditions.len(),
                            self.bundle.canonical_condition(&arm.condition),
                        );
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
}
