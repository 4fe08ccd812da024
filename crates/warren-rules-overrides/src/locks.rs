//! Holds an override to sending each locked text whenever the compiled prompt would.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use warren_rules_compiler::lints::{self, Class, Lint};
use warren_rules_compiler::template::{Arm, Expr, Node, Origin};
use warren_rules_compiler::{BlockTree, Diagnostic, Place, Rule};

use crate::layer::Layer;
use crate::lints::LOCKED_FILE;
use crate::root::CompiledRoot;
use crate::version::Version;

/// These lints are often only warnings, and what they find cannot reach another file's text.
const HARMLESS: [&str; 5] = [
    "conditional-rule",
    "empty-rule",
    "leftover-copy",
    "templates-off",
    "unfilled-placeholder",
];

/// The checks on one block.
pub(crate) struct Locks<'a> {
    pub(crate) layer: &'a Layer<'a>,
    pub(crate) compiled: &'a Version<'a>,
    pub(crate) overridden: &'a Version<'a>,
    /// The paths of the block's files that are the folder's. There is at least one.
    pub(crate) changed: &'a [String],
}

impl Locks<'_> {
    /// The first way in which the `overridden` block could lose a locked text of the `compiled` one.
    pub(crate) fn breach(
        &self,
        compiled: &BlockTree,
        overridden: &BlockTree,
        problems: &[Diagnostic],
    ) -> Option<Diagnostic> {
        self.dropped_include(compiled, overridden)
            .or_else(|| self.harmful_neighbour(compiled, problems))
    }

    /// An `include` of a locked file that is dropped, or put under another condition.
    fn dropped_include(&self, compiled: &BlockTree, overridden: &BlockTree) -> Option<Diagnostic> {
        let before = LockedText::of(self.layer.root, self.compiled, compiled);
        let after = LockedText::of(self.layer.root, self.overridden, overridden);
        let hidden = before.file_hidden_in(&after)?;

        let mut includers: HashSet<&str> = HashSet::new();
        for part in compiled.selection.parts() {
            for (tag, _) in &compiled.bundle.templates.of(part.rule).includes {
                includers.extend(&self.compiled.paths[tag.rule]);
            }
        }
        let is_includer = |path: &&String| includers.contains(path.as_str());
        let culprit = self.changed.iter().find(is_includer);
        let place = self.place(culprit.unwrap_or(&self.changed[0]));
        let message =
            format!("this leaves out `{hidden}`, which is locked, for some or all values");
        let help = "include it as the compiled file does, under no other condition";
        Some(LOCKED_FILE.at(place, message).with_help(help))
    }

    /// A file beside a locked one that newly gets past a lint which is an error by default. It could
    /// leave a comment open over the locked text, or end the wrapper before it.
    fn harmful_neighbour(&self, block: &BlockTree, problems: &[Diagnostic]) -> Option<Diagnostic> {
        let root = self.layer.root;
        let mut rules = block.bundle.rules_of(block.selection).into_iter();
        if rules.all(|rule| locked_path(root, self.compiled, rule).is_none()) {
            return None;
        }
        for lint in lints::all() {
            if lint.class != Class::Error || HARMLESS.contains(&lint.name) {
                continue;
            }
            for path in self.changed {
                let does_now = gets_past(self.overridden.rule_at(path), lint, problems);
                if does_now && !gets_past(self.compiled.rule_at(path), lint, &root.diagnostics) {
                    let name = lint.name;
                    let message = format!("`{name}` is an error in a block that has a locked file");
                    let help = "mend what it finds, and do not name it in `warren-allow`";
                    return Some(LOCKED_FILE.at(self.place(path), message).with_help(help));
                }
            }
        }
        None
    }

    fn place(&self, path: &str) -> Place {
        Place::Path(self.layer.shown(path).unwrap_or_default())
    }
}

/// Whether there is a `rule` that allows `lint`, or that has it among `problems`.
fn gets_past(rule: Option<&Rule>, lint: &Lint, problems: &[Diagnostic]) -> bool {
    let Some(rule) = rule else {
        return false;
    };
    let is_in_rule =
        |problem: &Diagnostic| problem.lint == lint && problem.place.path() == rule.document.path;
    rule.allows(lint) || problems.iter().any(is_in_rule)
}

/// A path of `rule` that is locked, if it has one.
fn locked_path<'a>(root: &CompiledRoot, version: &Version<'a>, rule: usize) -> Option<&'a str> {
    let mut paths = version.paths[rule].iter().copied();
    paths.find(|path| root.locked.contains(*path))
}

/// A node of a locked file that gives text.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Piece<'a> {
    file: &'a str,
    start: usize,
    /// The expression that it prints, if it prints one.
    printed: Option<String>,
}

/// The conditions that must all hold for a node to be sent.
type Conditions = BTreeSet<String>;

/// The locked text of one block.
struct LockedText<'a> {
    root: &'a CompiledRoot,
    version: &'a Version<'a>,
    /// The conditions on each piece, for each time that it stands in the block.
    pieces: BTreeMap<Piece<'a>, Vec<Conditions>>,
    /// The conditions on the node that is being added.
    conditions: Vec<String>,
}

impl<'a> LockedText<'a> {
    fn of(root: &'a CompiledRoot, version: &'a Version<'a>, block: &BlockTree) -> Self {
        let mut text = Self {
            root,
            version,
            pieces: BTreeMap::new(),
            conditions: Vec::new(),
        };
        for (_, nodes) in &block.files {
            text.add_nodes(nodes);
        }
        text
    }

    /// A file that `other` may leave out where this has it.
    fn file_hidden_in(&self, other: &Self) -> Option<&'a str> {
        for (piece, occurrences) in &self.pieces {
            for conditions in occurrences {
                if !other.sends(piece, conditions) {
                    return Some(piece.file);
                }
            }
        }
        None
    }

    /// Whether `piece` is sent whenever `conditions` hold.
    fn sends(&self, piece: &Piece<'a>, conditions: &Conditions) -> bool {
        let mut occurrences = self.pieces.get(piece).into_iter().flatten();
        occurrences.any(|needed| needed.is_subset(conditions))
    }

    fn add_nodes(&mut self, nodes: &[Node]) {
        for node in nodes {
            match node {
                Node::Text(origin) | Node::Constant(origin, _) => self.add_piece(origin, None),
                Node::Print(origin, value) => self.add_piece(origin, Some(value)),
                Node::Loop(each) => self.add_nodes(&each.body),
                Node::Boundary(_) => {}
                Node::Include(include) => self.add_nodes(&include.body),
                Node::Branch(arms) => self.add_arms(arms),
            }
        }
    }

    fn add_piece(&mut self, origin: &Origin, value: Option<&Expr>) {
        let Some(file) = locked_path(self.root, self.version, origin.rule) else {
            return;
        };
        let piece = Piece {
            file,
            start: origin.span.start,
            printed: value.map(|value| self.version.bundle.canonical_condition(value)),
        };
        let conditions = self.conditions.iter().cloned().collect();
        self.pieces.entry(piece).or_default().push(conditions);
    }

    fn add_arms(&mut self, arms: &[Arm]) {
        let outside_branch = self.conditions.len();
        for arm in arms {
            let outside_arm = self.conditions.len();
            let condition = self.version.bundle.canonical_condition(&arm.condition);
            if arm.condition != Expr::TRUE {
                self.conditions.push(condition.clone());
            }
            self.add_nodes(&arm.body);
            self.conditions.truncate(outside_arm);
            self.conditions.push(format!("not {condition}"));
        }
        self.conditions.truncate(outside_branch);
    }
}
