//! From a call to its tokens: read the arguments, compile the root, deliver the result.

use std::env;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, PoisonError};

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::LitStr;
use syn::parse::{ParseStream, Parser};
use warren_rules_compiler::{
    Bundle, Diagnostic, Place, Request, RootKind, Selection, fingerprint, lints, lookalikes,
    variants,
};

use crate::arguments::{Arguments, Form, Item, Macro};
use crate::cache::{self, Compiled};
use crate::problems::Problems;
use crate::{mode_enum, module, table, tracking};

pub(crate) fn expand(which: Macro, input: TokenStream) -> TokenStream {
    let read =
        |input: ParseStream| Ok((input.parse::<TokenTree>()?, Arguments::parse(which, input)?));
    match read.parse2(input) {
        Ok((facade, arguments)) => Call::new(which, facade.to_token_stream(), &arguments).expand(),
        Err(error) => error.into_compile_error(),
    }
}

/// `name`, which is an identifier, as rustc compares it.
pub(crate) fn normalize(name: &str) -> String {
    Ident::new(name, Span::call_site()).to_string()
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

/// The one block that a call is for, if it is for one.
type Scope<'b> = Option<(&'b Bundle, &'b Selection)>;

pub(crate) struct Call<'a> {
    which: Macro,
    /// The path of `warren-rules`, which users may have renamed.
    pub(crate) facade: TokenStream,
    pub(crate) arguments: &'a Arguments,
    pub(crate) problems: Problems,
}

impl<'a> Call<'a> {
    pub(crate) fn new(which: Macro, facade: TokenStream, arguments: &'a Arguments) -> Self {
        let problems = Problems::default();
        Self {
            which,
            facade,
            arguments,
            problems,
        }
    }

    fn expand(mut self) -> TokenStream {
        let compiled = self.compile();
        let compiled = compiled.as_deref();
        let root = compiled.and_then(|it| Some((it, it.compilation.bundle.as_ref()?)));
        match (&self.arguments.form, root) {
            (Form::Expression, Some((compiled, bundle))) => self.expression(compiled, bundle),
            (Form::Expression, None) => self.problems.failed_expression(),
            (Form::Enum(item), Some((compiled, bundle))) => self.mode_enum(item, compiled, bundle),
            (Form::Module(item), Some((compiled, bundle))) => self.module(item, compiled, bundle),
            (Form::Enum(item) | Form::Module(item), None) => self.failed_item(item),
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
        let path = self.arguments.root_path();
        let request = Request {
            base: PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()),
            root: self.arguments.root(self.which),
            strict: false,
        };
        let compiled = cache::compile(
            &request,
            self.which == Macro::Derive || self.arguments.mode.is_some(),
        );
        let needs_tracking = self.is_left_to_build_script() && request.base.join(&path).is_dir();
        let count = compiled.compilation.diagnostics.len();
        if needs_tracking && !tracking::is_tracked(&request.base, &path) {
            self.tell(
                &compiled,
                count,
                &lints::untracked_root(&path),
                self.which == Macro::Derive,
            );
        } else if !self.arguments.untracked {
            for (index, link) in tracking::untracked_links(&request.base, &compiled)
                .iter()
                .enumerate()
            {
                self.tell(
                    &compiled,
                    count + 1 + index,
                    link,
                    self.which == Macro::Derive,
                );
            }
        }
        if compiled.compilation.bundle.is_none() {
            self.report(&compiled, None);
        }
        Some(compiled)
    }

    /// Gives the root's problems or, for one file's mode, those of its own files.
    pub(crate) fn report(&mut self, compiled: &Compiled, scope: Scope) {
        self.report_with(compiled, scope, Vec::new());
    }

    /// The same, and `own`, which only this call can know of. Where both have a lint at one place,
    /// the more serious is given.
    pub(crate) fn report_with(
        &mut self,
        compiled: &Compiled,
        scope: Scope,
        mut own: Vec<Diagnostic>,
    ) {
        let is_one_of_many =
            self.which == Macro::Derive || scope.is_some_and(|it| it.0.separate_prompts);
        let concerns = scope.map(|(bundle, selection)| bundle.concerns(selection));
        for (index, problem) in compiled.compilation.diagnostics.iter().enumerate() {
            if concerns.as_ref().is_some_and(|concerns| !concerns(problem)) {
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
            self.problems.add(self.arguments.root_span(), problem);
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
        match told.get(&key) {
            Some(was_one_of_many)
                if (is_one_of_many || *was_one_of_many) && is_one_compilation() =>
            {
                self.problems.add_told(problem)
            }
            _ => {
                told.insert(key, is_one_of_many);
                self.problems.add(self.arguments.root_span(), problem);
            }
        }
    }

    fn is_left_to_build_script(&self) -> bool {
        self.which != Macro::Directives && !self.arguments.untracked
    }

    /// The position of the mode that an option names. If there is no such mode, that is reported.
    pub(crate) fn position(&mut self, bundle: &Bundle, name: &LitStr) -> Option<usize> {
        let found = bundle.mode(&name.value(), Place::Path(self.arguments.root_path()));
        let found = found
            .map_err(|problem| self.problems.add(name.span(), &problem))
            .ok()?;
        Some(bundle.modes.partition_point(|it| it.mode < found.mode))
    }

    /// The `Rules`, or the text of the one mode that the call names.
    fn expression(&mut self, compiled: &Compiled, bundle: &Bundle) -> TokenStream {
        let name = self.arguments.mode.as_ref();
        let mode = name.and_then(|it| bundle.mode(&it.value(), Place::Path(String::new())).ok());
        let scope = mode.map(|it| (bundle, it));
        self.report(compiled, scope);
        let input = match (name, mode) {
            (None, _) => bundle.templates.first_input.clone(),
            (Some(name), None) => self.position(bundle, name).and(None),
            (_, Some(_))
                if self.problems.has_errors() || bundle.templates.first_input.is_none() =>
            {
                None
            }
            (_, Some(mode)) => bundle.tree(mode).first_read().map(|it| it.place.clone()),
        };
        if let Some(input) = input {
            let call = (!bundle.separate_prompts).then(|| self.arguments.as_module(self.which));
            self.problems.add(
                self.arguments.root_span(),
                &lints::needs_inputs(input, call.as_deref()),
            );
        }
        if self.problems.has_errors() {
            return self.problems.failed_expression();
        }
        let (value, digest) = if let Some(mode) = mode {
            let block = bundle.block(mode);
            (block.text.to_token_stream(), block.fingerprint())
        } else {
            let blocks = Vec::from_iter(bundle.blocks());
            (
                table::rules(&self.facade, bundle, &blocks),
                tracking::digest(bundle, &blocks),
            )
        };
        let preamble = self.preamble(compiled, digest, scope);
        quote!({ #preamble #value })
    }

    /// The items of every call that succeeds: its warnings, and what has it rebuilt in time.
    pub(crate) fn preamble(&self, compiled: &Compiled, digest: u64, scope: Scope) -> TokenStream {
        let files = (!self.is_left_to_build_script()).then(|| {
            match scope.filter(|it| it.0.separate_prompts) {
                None => Vec::from_iter(compiled.plan.files()),
                Some((bundle, selection)) => {
                    let own = bundle
                        .rules_of(selection)
                        .into_iter()
                        .map(|it| &*bundle.rules[it].document.path);
                    own.chain(compiled.plan.saved_settings().map(|(path, _)| path))
                        .collect()
                }
            }
        });
        let dependencies = files.map(|it| tracking::depend_on(it.into_iter()));
        let warnings = self.problems.warnings();
        // A cache replays warnings too.
        let cache_key = tracking::cache_key(digest, &warnings);
        quote!(#warnings #dependencies #cache_key)
    }

    /// The enum is whole even after an error, so that the code that uses it raises no second one.
    fn mode_enum(&mut self, item: &Item, compiled: &Compiled, bundle: &Bundle) -> TokenStream {
        let (variants, default) = self.variants(bundle);
        let rules = self.expression(compiled, bundle);
        mode_enum::declare(&self.facade, item, &variants, default, &rules)
    }

    /// The variant of each mode that gets one, and the position of the default.
    fn variants(&mut self, bundle: &Bundle) -> (Vec<String>, Option<usize>) {
        let (variants, clashes) = variants(bundle, normalize);
        for clash in &clashes {
            self.problems.add(self.arguments.root_span(), clash);
        }
        let default = self.arguments.default.as_ref();
        (
            variants,
            default.map(|name| self.position(bundle, name).unwrap_or_default()),
        )
    }

    /// After an error in a rule the items are still there, so that the code that uses them is checked.
    fn module(&mut self, item: &Item, compiled: &Compiled, bundle: &Bundle) -> TokenStream {
        self.report(compiled, None);
        let (doc, mut items) = if bundle.separate_prompts {
            if let Some(default) = &self.arguments.default {
                let message =
                    "where each file is a mode there is no `Mode`, so there is no `default`";
                self.problems.add_error(default.span(), message.to_owned());
            }
            let doc = "Prompts that were checked at compile time. Each that reads no input is a constant.";
            (
                doc,
                module::constants::items(bundle, !self.problems.has_errors()),
            )
        } else {
            let ((variants, default), lookalikes) =
                (self.variants(bundle), lookalikes(bundle, normalize));
            lookalikes
                .iter()
                .for_each(|it| self.problems.add(self.arguments.root_span(), it));
            if variants.len() < bundle.modes.len()
                || !bundle.templates.is_declared_well
                || !lookalikes.is_empty()
            {
                return self.failed_item(item);
            }
            let doc = "Rules that were checked at compile time. `Inputs` gives their block.";
            (
                doc,
                module::items(
                    &self.facade,
                    (compiled, bundle),
                    default,
                    !self.problems.has_errors(),
                ),
            )
        };
        if bundle.kind == RootKind::Folder {
            items.extend(module::files::declare(
                &self.facade,
                &self.arguments.root_path(),
                compiled,
                bundle,
            ));
        }
        let preamble = match self.problems.has_errors() {
            true => self.problems.items(),
            false => self.preamble(compiled, fingerprint(&items.to_string()), None),
        };
        let Item {
            attributes,
            visibility,
            name,
            ..
        } = item;
        quote! {
            #attributes
            ///
            #[doc = #doc]
            #visibility mod #name {
                #preamble
                #items
            }
        }
    }

    /// Without the modes there is no item, but rustc keeps quiet about a name whose import failed.
    fn failed_item(&self, item: &Item) -> TokenStream {
        let (problems, visibility, name) =
            (self.problems.items(), &item.visibility, item.name.iter());
        quote!(#problems #(#visibility use self::__warren_rules_failed::#name;)*)
    }
}
