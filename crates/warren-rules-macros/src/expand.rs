//! From a call of `rules!` or `directives!` to its tokens, in each of their forms.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::LitStr;
use syn::parse::{ParseStream, Parser};
use warren_rules_compiler::{Bundle, Place, lints, variants};

use crate::arguments::{Arguments, Form, Item, Macro};
use crate::cache::Compiled;
use crate::call::Call;
use crate::names::normalize;
use crate::{enums, table, tracking};

pub(crate) fn expand(which: Macro, input: TokenStream) -> TokenStream {
    let read = |input: ParseStream| {
        let facade: TokenTree = input.parse()?;
        let arguments = Arguments::parse(which, input)?;
        Ok(Call::new(which, facade.into(), &arguments).expand())
    };
    match read.parse2(input) {
        Ok(tokens) => tokens,
        Err(error) => error.into_compile_error(),
    }
}

impl Call<'_> {
    fn expand(mut self) -> TokenStream {
        if let Some(compiled) = self.compile()
            && let Some(bundle) = &compiled.compilation.bundle
        {
            return match (&self.arguments.form, &self.arguments.mode) {
                (Form::Expression, None) => self.all_modes(&compiled, bundle),
                (Form::Expression, Some(name)) => self.one_mode(&compiled, bundle, name),
                (Form::Enum(item), _) => self.mode_enum(item, &compiled, bundle),
                (Form::Module(item), _) => self.module(item, &compiled, bundle),
            };
        }
        match &self.arguments.form {
            Form::Expression => self.problems.failed_expression(),
            Form::Enum(item) | Form::Module(item) => self.failed_item(item),
        }
    }

    /// An expression of the type `Rules`.
    fn all_modes(&mut self, compiled: &Compiled, bundle: &Bundle) -> TokenStream {
        self.report(compiled, None, Vec::new());
        if let Some(input) = &bundle.templates.first_input {
            self.refuse_input(bundle, input);
        }
        if self.problems.has_errors() {
            return self.problems.failed_expression();
        }
        let blocks = Vec::from_iter(bundle.blocks());
        let rules = table::rules(&self.facade, bundle, &blocks);
        let preamble = self.preamble(compiled, tracking::digest(bundle, &blocks), None);
        quote!({ #preamble #rules })
    }

    /// The text of the mode `name`.
    fn one_mode(&mut self, compiled: &Compiled, bundle: &Bundle, name: &LitStr) -> TokenStream {
        let root = Place::Path(self.arguments.root_path());
        let mode = match bundle.mode(&name.value(), root) {
            Ok(mode) => mode,
            Err(problem) => {
                self.report(compiled, None, Vec::new());
                self.problems.add(name.span(), &problem);
                return self.problems.failed_expression();
            }
        };
        let scope = Some((bundle, mode));
        self.report(compiled, scope, Vec::new());
        if !self.problems.has_errors()
            && bundle.templates.first_input.is_some()
            && let Some(read) = bundle.tree(mode).first_read()
        {
            self.refuse_input(bundle, &read.place);
        }
        if self.problems.has_errors() {
            return self.problems.failed_expression();
        }
        let block = bundle.block(mode);
        let text = block.text.to_token_stream();
        let preamble = self.preamble(compiled, block.fingerprint(), scope);
        quote!({ #preamble #text })
    }

    /// Reports that a finished text cannot depend on `input`.
    fn refuse_input(&mut self, bundle: &Bundle, input: &Place) {
        let mut better_call = None;
        if !bundle.separate_prompts {
            better_call = Some(self.arguments.as_module(self.which));
        }
        self.add(&lints::needs_inputs(input.clone(), better_call.as_deref()));
    }

    /// The enum is whole even after an error, so that the code that uses it raises no second one.
    fn mode_enum(&mut self, item: &Item, compiled: &Compiled, bundle: &Bundle) -> TokenStream {
        let variants = self.variants(bundle);
        let default = self.default_position(bundle);
        let rules = self.all_modes(compiled, bundle);
        enums::of_modes(&self.facade, item, &variants, default, &rules)
    }

    /// The variant of each mode that gets one. The other modes are reported.
    pub(crate) fn variants(&mut self, bundle: &Bundle) -> Vec<String> {
        let (variants, clashes) = variants(bundle, normalize);
        for clash in &clashes {
            self.add(clash);
        }
        variants
    }

    /// The position of the mode that `default` names. The first stands in for an unknown one.
    pub(crate) fn default_position(&mut self, bundle: &Bundle) -> Option<usize> {
        let name = self.arguments.default.as_ref()?;
        Some(self.position(bundle, name).unwrap_or(0))
    }
}
