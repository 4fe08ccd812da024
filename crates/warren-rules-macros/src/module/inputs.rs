//! The methods and traits of a module's `Inputs`.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use warren_rules_compiler::{Place, Schema, visible};

use super::Types;
use super::block::{self, Trees};
use super::modes::Modes;
use crate::cache::Compiled;
use crate::call::Call;
use crate::code::methods::{self, Facts, Framing};
use crate::code::{Dialect, Generator, Owner, Probed, Spelling, first_filter};

struct ModuleInputs;

impl Owner for ModuleInputs {
    fn base(&self) -> TokenStream {
        quote!(inputs)
    }

    fn field(&self, _: &str) -> (Span, Spelling) {
        (Span::call_site(), Spelling::Other)
    }

    fn has_field(&self, _: &str) -> bool {
        true
    }

    fn is_generated(&self) -> bool {
        true
    }
}

pub(super) struct Implementation {
    pub(super) items: TokenStream,
    pub(super) needs_alloc: bool,
}

/// After an error, each block is empty.
pub(super) fn implement(
    call: &Call,
    compiled: &Compiled,
    modes: &Modes,
    types: &Types,
) -> Implementation {
    let bundle = modes.bundle;
    let count = modes.selections.len();
    let has_errors = call.problems.has_errors();
    let mut trees = Trees::default();
    let mut fingerprints = vec![0; count];
    if !has_errors {
        trees = Trees::of(modes);
        fingerprints = modes.fingerprints();
    }
    let files = trees.all();
    let filter = files.iter().find_map(|nodes| first_filter(bundle, nodes));

    let inputs = types.name(Schema::INPUTS, &quote!('_));
    let dialect = match filter {
        None => Dialect::Declared(types),
        Some(_) => Dialect::Probed(Probed::new(&bundle.templates.inputs, &ModuleInputs)),
    };
    let mut generator = Generator::new(bundle, dialect, Some(inputs.clone()));
    let mut block = TokenStream::new();
    if !has_errors {
        block = block::write(&mut generator, modes, &trees).tokens;
    }
    let writers = match &filter {
        None => constant_writers(&generator, &block, &inputs),
        Some(place) => filtering_writers(&generator, &block, &inputs, place),
    };

    let position = match bundle.templates.mode {
        Some(_) => quote!(self.mode as usize),
        None => quote!(0),
    };
    let bytes = generator.bytes / count + bundle.frame.open.len() + bundle.frame.close.len();
    let hint = quote!({
        static HINTS: [__w::SizeHint; #count] = [const { __w::SizeHint::new(#bytes) }; #count];
        &HINTS[#position]
    });
    let mut most_files = 0;
    let mut facts = Vec::new();
    for (selection, &wording) in modes.selections.iter().zip(&fingerprints) {
        most_files = most_files.max(selection.global.len() + selection.own.len());
        facts.push(Facts {
            selection,
            wording,
            identity: compiled.identity(selection.name(), wording),
            has_own_display: false,
            reads_volatile: bundle.templates.has_volatile()
                && bundle.tree(selection).reads_volatile(),
            nests: quote!(false),
        });
    }
    let framing = Framing::of(&bundle.frame, most_files);
    let write = quote!(streamed::block(self, &mut out););
    let render = methods::render(&write, &hint, framing);
    let mut trait_methods = methods::of_trait(&write, framing);
    if bundle
        .templates
        .with_tags()
        .any(|(_, template)| template.has_boundary)
    {
        trait_methods.extend(methods::of_trait_with_boundary(&write, &hint, framing));
    }
    // Which mode is printed is known only at run time, unless it makes no difference.
    let nesting = if facts.iter().all(|facts| facts.reads_volatile) {
        quote!(__w::VolatilePrompt)
    } else {
        quote!(__w::SomePrompt)
    };
    let fmt = methods::fmt();
    let prelude = methods::prelude(&call.facade, bundle);
    let needed = generator.items();
    let mut lender = Probed::new(&bundle.templates.inputs, &ModuleInputs);
    let lending = lender.lending(&files);
    let needed_for_lending = lender.items();
    let items = quote! {
        #prelude
        #needed
        #writers

        impl #inputs { #render }

        const _: () = {
            #needed_for_lending
            impl __facade::Render for #inputs {
                #trait_methods
                fn fingerprint(&self) -> u64 {
                    [#(#fingerprints),*][#position]
                }
                #[inline]
                fn __facts(&self) -> ::core::option::Option<&'static __w::Facts> {
                    static FACTS: [__w::Facts; #count] = [#(#facts),*];
                    ::core::option::Option::Some(&FACTS[#position])
                }
                #lending
            }
            impl __w::Generated for #inputs {
                type Nesting = #nesting;
            }
        };

        /// The block for these inputs, with no allocation unless a filter needs one.
        impl ::core::fmt::Display for #inputs {
            #fmt
        }
    };
    Implementation {
        items,
        needs_alloc: filter.is_some(),
    }
}

/// `block` once for run time, and once for constants.
fn constant_writers(
    generator: &Generator,
    block: &TokenStream,
    inputs: &TokenStream,
) -> TokenStream {
    let functions = &generator.functions;
    let streamed = functions.declare(block, &quote!(), &quote!(impl __w::Output));
    let constant = functions.declare(
        block,
        &quote!(const),
        &quote!(__w::Writer<'_, __w::Bytes<'_>>),
    );
    let lengths = lengths(&quote!(const), &quote!(self.__write(&mut [])));
    quote! {
        mod streamed { #streamed }
        mod constant { #constant }

        impl #inputs {
            #lengths

            #[doc(hidden)]
            pub const fn __write(&self, buffer: &mut [u8]) -> usize {
                let mut out = __w::Writer::new(__FRAME, __w::Bytes::new(buffer));
                constant::block(self, &mut out);
                out.close();
                out.sink().length()
            }
        }
    }
}

/// `block` for run time only, as no constant can run the `filter`.
fn filtering_writers(
    generator: &Generator,
    block: &TokenStream,
    inputs: &TokenStream,
    filter: &Place,
) -> TokenStream {
    let sink = quote!((impl __w::Output + ::core::fmt::Write));
    let streamed = generator.functions.declare(block, &quote!(), &sink);
    let lengths = lengths(&quote!(), &quote!(self.render().len()));
    let refusal = format!(
        "{}: a constant cannot run this filter, so these rules have no `render!`; call `render()`",
        visible(&filter.location())
    );
    quote! {
        mod streamed { #streamed }

        impl #inputs {
            #lengths

            #[doc(hidden)]
            pub const fn __write(&self, _: &mut [u8]) -> usize {
                ::core::panic!("{}", #refusal)
            }
        }
    }
}

fn lengths(qualifier: &TokenStream, length: &TokenStream) -> TokenStream {
    quote! {
        /// The exact length of the block for these inputs, in bytes.
        #[must_use]
        pub #qualifier fn len(&self) -> usize {
            #length
        }

        /// Whether no rule gives any text for these inputs. Then there is no wrapper either.
        #[must_use]
        pub #qualifier fn is_empty(&self) -> bool {
            self.len() == 0
        }
    }
}
