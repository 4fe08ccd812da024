//! **Internal to `warren-rules`.** Nothing here is stable: any release may change any item.
//!
//! The compiler behind `rules!`, `directives!` and the `warren-rules` command. [`discover()`] reads
//! a [`Tree`] into a [`Plan`], and [`Plan::compile`] turns that into a [`Bundle`] and diagnostics.

// A module imports only from the groups above its own, and a test holds it to that.
mod diagnostic;
mod identifier;
mod request;
mod sort;
mod tree;
mod value;

mod parallel;
mod suggest;

mod fatal;

mod limits;

mod config;

mod discover;

mod parse;

mod syntax;

pub mod template;

mod select;

mod render;
mod variants;

mod outcome;

pub mod lints;

pub use config::RootKind;
pub use config::levels::Levels;
pub use config::schema::{Schema, Shape, Slot};
pub use diagnostic::{Diagnostic, Level, Place, Style, override_lints};
pub use discover::{Exclusion, LeftOut, Part, Plan, Reason, SavedFile, Selection, discover};
#[cfg(feature = "overlay")]
pub use discover::{FileCopy, Scan};
pub use identifier::{capitalized, is_field, is_identifier};
pub use outcome::{Example, Explorer, Goal, InputSearch, Outcome, Size};
pub use parse::Rule;
pub use render::{
    BlockText, BlockTree, Decision, Draft, Gap, PreparedBlock, Rendering, Source, Table, Values,
    placeholder,
};
pub use request::{Request, Root};
pub use select::{Bundle, Frame};
pub use sort::distinct;
pub use suggest::nearest;
pub use syntax::methods::help as method_help;
pub use syntax::super_tags;
pub use tree::{Disk, Listing, Node, Tree};
pub use value::Value;
pub use variants::{Normalize, lookalikes, variants};
pub use warren_rules_text::visible::visible;
pub use warren_rules_text::{fingerprint, normalize};

/// Discovers and compiles a root on the disk.
pub fn compile(request: &Request) -> Compilation {
    discover(&Disk, request).compile()
}

impl Plan {
    /// Parses, selects and lints what discovery read.
    pub fn compile(&self) -> Compilation {
        let mut problems = self.problems.clone();
        let bundle = self.layout.as_ref().map(|layout| {
            let mut rules = parse::parse(layout, &self.settings, &mut problems);
            let templates = template::compile(layout, &mut rules, &self.settings, &mut problems);
            let bundle = select::select(layout, rules, templates, &self.settings);
            lints::check(self, layout, &bundle, &mut problems);
            bundle
        });
        let mut compilation = Compilation {
            bundle,
            diagnostics: Vec::new(),
            levels: self.settings.levels.clone(),
        };
        compilation.add(problems);
        compilation
    }
}

/// All that one run found.
#[derive(Debug)]
pub struct Compilation {
    /// Fit for use only if there is no error. `None` if an error leaves even the modes unknown.
    pub bundle: Option<Bundle>,
    /// Every problem that is not allowed, in the order of paths and lines.
    pub diagnostics: Vec<Diagnostic>,
    /// The levels in force.
    pub levels: Levels,
}

impl Compilation {
    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Adds those of `problems` that are not allowed, at their levels.
    pub fn add(&mut self, mut problems: Vec<Diagnostic>) {
        self.levels.apply(&mut problems);
        self.diagnostics.append(&mut problems);
        sort::by(&mut self.diagnostics, |a, b| {
            a.place.order().cmp(&b.place.order())
        });
    }
}
