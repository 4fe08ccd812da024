//! From a call to its tokens: read the arguments, compile the root, deliver the result.

use std::env;
use std::path::PathBuf;

use proc_macro::{Ident, Span, TokenStream, TokenTree};
use warren_rules_compiler::{Bundle, Place, Request, discover, lints, variants};

use crate::arguments::{Arguments, Enumeration, Macro, flattened, is_word};
use crate::cache::{self, Compiled};
use crate::problems::Problems;
use crate::tokens::{braces, brackets, code, join, string};
use crate::{table, tracking};

pub(crate) fn expand(which: Macro, input: TokenStream) -> TokenStream {
    let mut input = input.into_iter();
    let Some(facade) = input.next() else {
        return TokenStream::new();
    };
    let arguments = Arguments::parse(which, input.collect());
    let mut call = Call {
        which,
        facade,
        arguments: &arguments,
        problems: Problems::default(),
    };
    for (span, mistake) in &arguments.mistakes {
        call.problems
            .add_error(*span, format!("{mistake}\n{}", which.usage()));
    }
    let compiled = arguments.mistakes.is_empty().then(|| call.compile());
    let bundle = compiled
        .as_ref()
        .and_then(|compiled| compiled.compilation.bundle.as_ref());
    match (compiled.as_deref().zip(bundle), &arguments.enumeration) {
        (Some((compiled, bundle)), None) => call.expression(compiled, bundle),
        (Some((compiled, bundle)), Some(enumeration)) => {
            call.enumeration(compiled, bundle, enumeration)
        }
        (None, None) => call.failure().into(),
        (None, Some(enumeration)) => call.unknown_enumeration(enumeration),
    }
}

struct Call<'a> {
    which: Macro,
    /// The `$crate` of `warren-rules`, which users may have renamed.
    facade: TokenTree,
    arguments: &'a Arguments,
    problems: Problems,
}

impl Call<'_> {
    fn compile(&mut self) -> std::sync::Arc<Compiled> {
        let (path, span) = (self.arguments.root_path(), self.arguments.root_span());
        let base = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
        let request = Request {
            base,
            root: self.arguments.root(self.which),
            strict: false,
        };
        let compiled = cache::compile(discover(&request));
        let needs_tracking = self.is_left_to_build_script() && request.base.join(path).is_dir();
        if needs_tracking && !tracking::is_tracked(&request.base, path) {
            self.problems.add(span, &lints::untracked_root(path));
        }
        for diagnostic in &compiled.compilation.diagnostics {
            self.problems.add(span, diagnostic);
        }
        compiled
    }

    fn is_left_to_build_script(&self) -> bool {
        self.which == Macro::Rules && !self.arguments.untracked
    }

    fn expression(&mut self, compiled: &Compiled, bundle: &Bundle) -> TokenStream {
        let place = Place::Path(self.arguments.root_path().to_owned());
        let mode = self.arguments.mode.as_ref().and_then(|name| {
            bundle
                .mode(&name.value, place)
                .map_err(|problem| self.problems.add(name.span, &problem))
                .ok()
        });
        if self.problems.has_errors() {
            return self.failure().into();
        }
        let value = match mode {
            Some(mode) => string(&mode.block.text).into(),
            None => table::rules(&self.facade, bundle),
        };
        let cache_key = tracking::cache_key(&compiled.compilation, bundle);
        braces(join![
            self.problems.warnings(),
            self.dependencies(compiled),
            cache_key,
            value
        ])
        .into()
    }

    /// The files to tell rustc of, where no build script has Cargo watch them.
    fn dependencies(&self, compiled: &Compiled) -> TokenStream {
        if self.is_left_to_build_script() {
            TokenStream::new()
        } else {
            tracking::depend_on(compiled.plan.files())
        }
    }

    /// An expression that ends in an error. rustc takes it for any type and evaluates no constant
    /// that uses it, so no second error follows.
    fn failure(&self) -> TokenTree {
        let mut errors = self.problems.errors();
        let last = errors.pop().unwrap_or_default();
        braces(join![self.problems.warnings(), statements(errors), last])
    }

    fn enumeration(
        &mut self,
        compiled: &Compiled,
        bundle: &Bundle,
        Enumeration { head, name }: &Enumeration,
    ) -> TokenStream {
        let (variants, clashes) = variants(bundle);
        for clash in &clashes {
            self.problems.add(self.arguments.root_span(), clash);
        }
        let variants = variants
            .iter()
            .map(|variant| TokenTree::from(Ident::new(variant, Span::call_site())));
        let parts = join![
            brackets(head.iter().cloned().collect::<TokenStream>()),
            brackets(conditions(head)),
            name.iter()
                .cloned()
                .map(TokenTree::from)
                .collect::<TokenStream>(),
            brackets(variants.collect::<TokenStream>()),
            self.expression(compiled, bundle),
        ];
        join![self.facade.clone(), code("::__modes!"), braces(parts)]
    }

    /// Without the modes there is no enum, but rustc keeps quiet about a name whose import failed.
    fn unknown_enumeration(&self, Enumeration { head, name }: &Enumeration) -> TokenStream {
        let visibility = head
            .iter()
            .skip_while(|token| !is_word(token, "pub"))
            .cloned()
            .collect::<TokenStream>();
        let import = |name: Ident| {
            join![
                visibility,
                code("use self::__warren_rules_failed::"),
                TokenTree::from(name),
                code(";")
            ]
        };
        join![
            self.problems.warnings(),
            statements(self.problems.errors()),
            name.clone().map(import).unwrap_or_default()
        ]
    }
}

fn statements(calls: Vec<TokenStream>) -> TokenStream {
    calls
        .into_iter()
        .map(|call| join![call, code(";")])
        .collect()
}

/// The `#[cfg]` attributes among `head`, which must govern the enum's impls too.
fn conditions(head: &[TokenTree]) -> TokenStream {
    let is_cfg = |token: &&TokenTree| match token {
        TokenTree::Group(attribute) => flattened(attribute.stream())
            .first()
            .is_some_and(|name| is_word(name, "cfg")),
        _ => false,
    };
    head.iter()
        .filter(is_cfg)
        .map(|attribute| join![code("#"), attribute.clone()])
        .collect()
}
