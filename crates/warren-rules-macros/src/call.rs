//! What every call of a macro does: compile its root, and report the problems.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, PoisonError};

use proc_macro2::TokenStream;
use quote::quote;
use syn::LitStr;
use warren_rules_compiler::{Bundle, Diagnostic, Place, Request, Selection, lints};

use crate::arguments::{Arguments, Item, Macro};
use crate::cache::{self, Compiled};
use crate::problems::Problems;
use crate::tracking;

/// The one block that a call is for, if it is for one.
type Scope<'b> = Option<(&'b Bundle, &'b Selection)>;

pub(crate) struct Call<'a> {
    pub(crate) which: Macro,
    /// The path of `warren-rules`, which users may have renamed.
    pub(crate) facade: TokenStream,
    pub(crate) arguments: &'a Arguments,
    pub(crate) problems: Problems,
}

impl<'a> Call<'a> {
    pub(crate) fn new(which: Macro, facade: TokenStream, arguments: &'a Arguments) -> Self {
        Self {
            which,
            facade,
            arguments,
            problems: Problems::default(),
        }
    }

    /// `None` after a mistake in the arguments. The root's own problems are reported here only if
    /// they leave no bundle.
    pub(crate) fn compile(&mut self) -> Option<Arc<Compiled>> {
        for mistake in &self.arguments.mistakes {
            let message = format!("{mistake}\n{}", self.which.usage());
            self.problems.add_error(mistake.span(), message);
        }
        if self.problems.has_errors() {
            return None;
        }
        let request = Request {
            base: PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()),
            root: self.arguments.root(self.which),
            strict: false,
        };
        let is_for_one_block = self.which == Macro::Derive || self.arguments.mode.is_some();
        let compiled = cache::compile(&request, is_for_one_block);
        self.check_tracking(&request.base, &compiled);
        if compiled.compilation.bundle.is_none() {
            self.report(&compiled, None, Vec::new());
        }
        Some(compiled)
    }

    /// Reports what Cargo would not see change.
    fn check_tracking(&mut self, base: &Path, compiled: &Compiled) {
        let path = self.arguments.root_path();
        let is_one_of_many = self.which == Macro::Derive;
        // These problems are numbered after the root's own.
        let first_key = compiled.compilation.diagnostics.len();
        let needs_tracking = self.is_left_to_build_script() && base.join(&path).is_dir();
        if needs_tracking && !tracking::is_tracked(base, &path) {
            let problem = lints::untracked_root(&path);
            self.tell(compiled, first_key, &problem, is_one_of_many);
        } else if !self.arguments.untracked {
            let problems = tracking::untracked_links(base, compiled);
            for (index, problem) in problems.iter().enumerate() {
                self.tell(compiled, first_key + 1 + index, problem, is_one_of_many);
            }
        }
    }

    fn is_left_to_build_script(&self) -> bool {
        self.which != Macro::Directives && !self.arguments.untracked
    }

    /// Reports `problem` at the root's path in the call.
    pub(crate) fn add(&mut self, problem: &Diagnostic) {
        self.problems.add(self.arguments.root_span(), problem);
    }

    /// Reports the root's problems or, for one file's mode, those of its own files. Then come
    /// `own`, which only this call can know of. Where both have a lint at one place, the more
    /// serious is given.
    pub(crate) fn report(&mut self, compiled: &Compiled, scope: Scope, mut own: Vec<Diagnostic>) {
        let is_one_of_many = self.which == Macro::Derive || one_file(scope).is_some();
        let concerns = scope.map(|(bundle, selection)| bundle.concerns(selection));
        for (index, problem) in compiled.compilation.diagnostics.iter().enumerate() {
            if let Some(concerns) = &concerns
                && !concerns(problem)
            {
                continue;
            }
            let twin = own.iter().position(|other| {
                other.lint == problem.lint && other.place.order() == problem.place.order()
            });
            if let Some(twin) = twin {
                if own[twin].is_error() && !problem.is_error() {
                    continue;
                }
                own.remove(twin);
            }
            self.tell(compiled, index, problem, is_one_of_many);
        }
        for problem in &own {
            self.add(problem);
        }
    }

    /// A root may have a call for each of its files, so what one of those shares with another call
    /// is told once in a compilation.
    fn tell(
        &mut self,
        compiled: &Compiled,
        key: usize,
        problem: &Diagnostic,
        is_one_of_many: bool,
    ) {
        let mut told = compiled.told.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&was_one_of_many) = told.get(&key)
            && (is_one_of_many || was_one_of_many)
            && is_one_compilation()
        {
            self.problems.add_told(problem);
        } else {
            told.insert(key, is_one_of_many);
            self.add(problem);
        }
    }

    /// The position of the mode that an option names. If there is no such mode, that is reported.
    pub(crate) fn position(&mut self, bundle: &Bundle, name: &LitStr) -> Option<usize> {
        match bundle.mode(&name.value(), Place::Path(self.arguments.root_path())) {
            Ok(found) => Some(
                bundle
                    .modes
                    .partition_point(|other| other.mode < found.mode),
            ),
            Err(problem) => {
                self.problems.add(name.span(), &problem);
                None
            }
        }
    }

    /// The items of every call that succeeds: its warnings, and what has it rebuilt in time.
    pub(crate) fn preamble(&self, compiled: &Compiled, digest: u64, scope: Scope) -> TokenStream {
        let mut dependencies = TokenStream::new();
        if !self.is_left_to_build_script() {
            dependencies = tracking::depend_on(&files_read(compiled, scope));
        }
        let warnings = self.problems.warnings();
        // A cache replays warnings too.
        let cache_key = tracking::cache_key(digest, &warnings);
        quote!(#warnings #dependencies #cache_key)
    }

    /// Without the modes there is no item, but rustc keeps quiet about a name whose import failed.
    pub(crate) fn failed_item(&self, item: &Item) -> TokenStream {
        let mut items = self.problems.items();
        if let Some(name) = &item.name {
            let visibility = &item.visibility;
            items.extend(quote!(#visibility use self::__warren_rules_failed::#name;));
        }
        items
    }
}

/// `scope`, if its block is one file's, and so depends on no other mode's.
fn one_file(scope: Scope) -> Scope {
    scope.filter(|(bundle, _)| bundle.separate_prompts)
}

/// The paths of the files that a call's result depends on.
fn files_read<'a>(compiled: &'a Compiled, scope: Scope<'a>) -> Vec<&'a str> {
    let Some((bundle, selection)) = one_file(scope) else {
        return compiled.plan.files().collect();
    };
    let mut paths = Vec::new();
    for rule in bundle.rules_of(selection) {
        paths.push(&*bundle.rules[rule].document.path);
    }
    if let Some((path, _)) = compiled.plan.saved_settings() {
        paths.push(path);
    }
    paths
}

/// Whether this process ends with one compilation. An editor's lives on, expands any call again at
/// any time, and shows only the latest expansion, so each must have all of its messages.
fn is_one_compilation() -> bool {
    static IS_COMPILER: LazyLock<bool> = LazyLock::new(|| {
        let program = env::current_exe().unwrap_or_default();
        let name = program.file_stem().and_then(|name| name.to_str());
        matches!(name, Some("rustc" | "rustdoc" | "clippy-driver" | "miri"))
    });
    *IS_COMPILER
}
