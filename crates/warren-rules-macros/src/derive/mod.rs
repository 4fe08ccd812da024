//! `#[derive(Render)]`: one block, filled from a struct's fields.

mod implement;
mod structure;
mod tokens;

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{ParseStream, Parser};
use warren_rules_compiler::template::{Read, Step};
use warren_rules_compiler::{BlockTree, Bundle, Diagnostic, Selection, lints};

use structure::Structure;

use crate::arguments::{Arguments, Macro};
use crate::call::Call;

pub(crate) fn expand(item: TokenStream) -> TokenStream {
    let structure = match Structure::parse(item) {
        Ok(structure) => structure,
        Err(error) => return error.into_compile_error(),
    };
    let read = |input: ParseStream| Arguments::parse(Macro::Derive, input);
    let mut arguments = match read.parse2(structure.options.clone()) {
        Ok(arguments) => arguments,
        Err(error) => return error.into_compile_error(),
    };
    let facade = arguments.facade.take().unwrap_or(quote!(::warren_rules));
    let mut call = Call::new(Macro::Derive, facade, &arguments);
    let items = match call.derive(&structure) {
        Some(items) => items,
        None => call.stand_in(&structure),
    };
    quote!(const _: () = { #items };)
}

impl Call<'_> {
    /// `None` after an error.
    fn derive(&mut self, structure: &Structure) -> Option<TokenStream> {
        if let Some(refusal) = structure.refusal {
            self.problems
                .add_error(structure.name.span(), refusal.to_owned());
            return None;
        }
        let compiled = self.compile()?;
        let bundle = compiled.compilation.bundle.as_ref()?;
        let Some(selection) = self.derived_selection(bundle) else {
            self.report(&compiled, None, Vec::new());
            return None;
        };
        let fields = structure.field_names();
        let own_problems = lints::check_derive(&compiled.plan, bundle, selection, &fields);
        self.report(&compiled, Some((bundle, selection)), own_problems);
        let tree = bundle.tree(selection);
        self.check_fields(structure, &tree);
        if self.problems.has_errors() {
            return None;
        }
        Some(self.implement(structure, &compiled, &tree))
    }

    fn derived_selection<'b>(&mut self, bundle: &'b Bundle) -> Option<&'b Selection> {
        if let Some(name) = &self.arguments.mode {
            let position = self.position(bundle, name)?;
            return Some(&bundle.modes[position]);
        }
        let Some(first) = bundle.modes.first() else {
            return Some(&bundle.global);
        };
        let example = first.name();
        let message = format!("this root has modes, so name one, as in `mode = {example:?}`");
        self.problems.add_error(self.arguments.root_span(), message);
        None
    }

    /// Reports each name that `tree` reads and the struct lacks, where it first does.
    fn check_fields(&mut self, structure: &Structure, tree: &BlockTree) {
        if structure.fields.is_none() || self.problems.has_errors() {
            return;
        }
        let inputs = &tree.bundle.templates.inputs;
        let mut told = HashSet::new();
        let names = structure.field_names();
        tree.each_read(&mut |read| {
            let outermost = inputs.way_to(read.input)[0];
            if let Step::Field(name) = &inputs[outermost].step
                && structure.named(name).is_none()
                && told.insert(name)
            {
                let place = read.argument.as_deref().unwrap_or(&read.place).clone();
                let mut problem =
                    lints::unknown_field(place, &structure.name.to_string(), name, &names);
                if read.argument.is_none() {
                    problem = with_calls(problem, tree, read);
                }
                self.problems.add(structure.name.span(), &problem);
            }
        });
    }

    /// The `Display` of the struct, with the method `fmt`, unless it has its own.
    fn display(&self, structure: &Structure, fmt: &TokenStream) -> TokenStream {
        if self.arguments.display == Some(false) {
            return TokenStream::new();
        }
        let display_impl = structure.trait_impl(&quote!(::core::fmt::Display));
        quote!(#display_impl { #fmt })
    }

    /// The errors, and all that the struct would have got, so that its uses raise no more.
    fn stand_in(&self, structure: &Structure) -> TokenStream {
        let facade = &self.facade;
        let problems = self.problems.items();
        let own_impl = structure.own_impl();
        let trait_impl = structure.trait_impl(&quote!(#facade::Render));
        let never = quote!(::core::unreachable!());
        let fmt = quote! {
            fn fmt(&self, _: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { #never }
        };
        let display = self.display(structure, &fmt);
        quote! {
            #problems
            #facade::__if_alloc!({
                #own_impl { pub fn render(&self) -> #facade::__private::String { #never } }
            });
            #trait_impl {
                fn write_to(&self, _: &mut dyn ::core::fmt::Write) -> ::core::fmt::Result { #never }
                fn fingerprint(&self) -> u64 { #never }
            }
            #display
        }
    }
}

/// `problem`, which is about `read`, pointing also at each call of a macro that leads there.
fn with_calls(mut problem: Diagnostic, tree: &BlockTree, read: &Read) -> Diagnostic {
    for include in tree.includes_around(read) {
        if include.called.is_some() {
            problem = problem.with_related(tree.bundle.place(&include.tag), "called here");
        }
    }
    problem
}
