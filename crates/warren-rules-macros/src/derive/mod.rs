//! `#[derive(Render)]`: one block, filled from a struct's fields.

mod structure;

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{ParseStream, Parser};
use warren_rules_compiler::template::Step;
use warren_rules_compiler::{BlockTree, Bundle, Selection, lints};

use structure::Structure;

use crate::arguments::{Arguments, Macro};
use crate::cache::Compiled;
use crate::code::functions::Join;
use crate::code::methods::{self, Framing};
use crate::code::{Dialect, Generator, Probed};
use crate::expand::Call;

pub(crate) fn expand(item: TokenStream) -> TokenStream {
    let structure = match Structure::parse(item) {
        Ok(structure) => structure,
        Err(error) => return error.into_compile_error(),
    };
    let mut options = TokenStream::new();
    for group in &structure.options {
        let is_open = !options.is_empty() && !options.to_string().ends_with(',');
        options.extend(
            is_open
                .then(|| quote!(,))
                .into_iter()
                .chain([group.stream()]),
        );
    }
    let read = |input: ParseStream| Arguments::parse(Macro::Derive, input);
    let mut arguments = match read.parse2(options) {
        Ok(arguments) => arguments,
        Err(error) => return error.into_compile_error(),
    };
    let facade = arguments.facade.take().unwrap_or(quote!(::warren_rules));
    let mut call = Call::new(Macro::Derive, facade, &arguments);
    let compiled = match &structure.refusal {
        Some(refusal) => {
            call.problems.add_error(refusal.span(), refusal.to_string());
            None
        }
        None => call.compile(),
    };
    let root = compiled
        .as_deref()
        .and_then(|it| Some((it, it.compilation.bundle.as_ref()?)));
    let items = root.and_then(|(compiled, bundle)| {
        let selection = call.derived_selection(bundle);
        let fields = structure.field_names();
        let own = selection
            .map(|selection| lints::check_derive(&compiled.plan, bundle, selection, &fields));
        let scope = selection.map(|selection| (bundle, selection));
        call.report_with(compiled, scope, own.unwrap_or_default());
        let tree = bundle.tree(selection?);
        call.check_fields(&structure, &tree);
        (!call.problems.has_errors()).then(|| call.implement(&structure, compiled, &tree))
    });
    let items = items.unwrap_or_else(|| call.stand_in(&structure));
    quote!(const _: () = { #items };)
}

impl Structure {
    /// The start of an `impl`, of a trait or of the struct's own.
    fn head(&self, name_of_trait: Option<TokenStream>) -> TokenStream {
        let Self {
            name,
            parameters,
            arguments,
            where_clause,
            ..
        } = self;
        let (attribute, name_of_trait) = name_of_trait
            .map(|it| (quote!(#[automatically_derived]), quote!(#it for)))
            .unzip();
        quote!(#attribute impl<#parameters> #name_of_trait #name<#arguments> #where_clause)
    }
}

impl Call<'_> {
    fn derived_selection<'b>(&mut self, bundle: &'b Bundle) -> Option<&'b Selection> {
        match (&self.arguments.mode, bundle.modes.first()) {
            (Some(name), _) => Some(&bundle.modes[self.position(bundle, name)?]),
            (None, None) => Some(&bundle.global),
            (None, Some(first)) => {
                let message = format!(
                    "this root has modes, so name one, as in `mode = {:?}`",
                    first.name()
                );
                self.problems.add_error(self.arguments.root_span(), message);
                None
            }
        }
    }

    /// Reports each name that `tree` reads and the struct lacks, where it first does.
    fn check_fields(&mut self, structure: &Structure, tree: &BlockTree) {
        if structure.fields.is_none() || self.problems.has_errors() {
            return;
        }
        let (inputs, mut told) = (&tree.bundle.templates.inputs, HashSet::new());
        let names = structure.field_names();
        tree.each_read(&mut |read| {
            if let Step::Field(name) = &inputs[inputs.way_to(read.input)[0]].step
                && structure.named(name).is_none()
                && told.insert(name)
            {
                let problem = lints::unknown_field(
                    read.place.clone(),
                    &structure.name.to_string(),
                    name,
                    &names,
                );
                self.problems.add(structure.name.span(), &problem);
            }
        });
    }

    fn implement(
        &self,
        structure: &Structure,
        compiled: &Compiled,
        tree: &BlockTree,
    ) -> TokenStream {
        let bundle = tree.bundle;
        let fingerprint = tree.fingerprint();
        let identity = compiled.identity(tree.selection.name(), fingerprint);
        let probed = Probed::new(&bundle.templates.inputs, structure);
        let mut generator = Generator::new(bundle, Dialect::Probed(probed), None);
        let files = Vec::from_iter(tree.files.iter().map(|(_, nodes)| &nodes[..]));
        let code = files.iter().map(|nodes| generator.file(nodes)).collect();
        let body = generator.functions.join(code, Join::Statements).tokens;
        let lending = match &mut generator.dialect {
            Dialect::Probed(probed) => probed.lending(&quote!(#identity), &files),
            Dialect::Declared(_) => TokenStream::new(),
        };

        let preamble = self.preamble(compiled, identity, Some((bundle, tree.selection)));
        let prelude = methods::prelude(&self.facade, bundle);
        let needed = generator.items();
        let write = quote!(Self::__warren_rules_write(self, &mut out, &_context););
        let framing = Framing::of(tree);
        let bytes = generator.bytes + bundle.frame.open.len() + bundle.frame.close.len();
        let render = methods::render(&write, &methods::size_hint(bytes), framing);
        let trait_methods = methods::of_trait(&write, framing);
        let own_impl = structure.head(None);
        let trait_impl = structure.head(Some(quote!(__facade::Render)));
        let display = self.display(structure, &methods::fmt());
        quote! {
            #preamble #prelude #needed
            #own_impl {
                #render
                #[inline]
                fn __warren_rules_write(
                    &self,
                    out: &mut (impl __w::Output + ::core::fmt::Write),
                    _context: &__w::Context,
                ) {
                    use __w::NotImported as _;
                    let inputs = self;
                    inputs.__imported();
                    #body
                }
            }
            #trait_impl {
                #trait_methods
                #[inline]
                fn fingerprint(&self) -> u64 { #fingerprint }
                #lending
            }
            #display
        }
    }

    fn display(&self, structure: &Structure, fmt: &TokenStream) -> Option<TokenStream> {
        let head = structure.head(Some(quote!(::core::fmt::Display)));
        (self.arguments.display != Some(false)).then(|| quote!(#head { #fmt }))
    }

    /// The errors, and all that the struct would have got, so that its uses raise no more.
    fn stand_in(&self, structure: &Structure) -> TokenStream {
        let (facade, problems, own) = (&self.facade, self.problems.items(), structure.head(None));
        let (of_trait, never) = (
            structure.head(Some(quote!(#facade::Render))),
            quote!(::core::unreachable!()),
        );
        let display = self.display(structure, &quote!(fn fmt(&self, _: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { #never }));
        quote! {
            #problems
            #facade::__if_alloc!({
                #own { pub fn render(&self) -> #facade::__private::String { #never } }
            });
            #of_trait {
                fn write_to(&self, _: &mut dyn ::core::fmt::Write) -> ::core::fmt::Result { #never }
                fn fingerprint(&self) -> u64 { #never }
            }
            #display
        }
    }
}
