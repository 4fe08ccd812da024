//! A root as a module: a type for each input and the code that writes the block for them or, where
//! each file is a mode, a constant for each file.

mod block;
pub(crate) mod constants;
pub(crate) mod files;
mod types;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use warren_rules_compiler::{Bundle, Schema, Selection, visible};

pub(crate) use types::Types;

use crate::cache::Compiled;
use crate::code::methods::{self, Framing};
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

/// The items of the module. After an error, `is_whole` is false, and its block is empty.
pub(crate) fn items(
    facade: &TokenStream,
    (compiled, bundle): (&Compiled, &Bundle),
    default_mode: Option<usize>,
    is_whole: bool,
) -> TokenStream {
    let (templates, types) = (&bundle.templates, Types::new(facade, &bundle.templates));
    let (declarations, inputs) = (
        types.declare(templates.mode.zip(default_mode)),
        types.name(Schema::INPUTS, &quote!('_)),
    );
    let files = Vec::from_iter(
        templates
            .with_tags()
            .filter(|_| is_whole)
            .map(|it| bundle.specialize(it.0, None)),
    );
    let filter = files
        .iter()
        .find_map(|nodes| first_filter(nodes, &|it| bundle.place(it)));

    let dialect = match filter {
        None => Dialect::Declared(&types),
        Some(_) => Dialect::Probed(Probed::new(&templates.inputs, &ModuleInputs)),
    };
    let mut body = Generator::new(bundle, dialect, Some(inputs.clone()));
    let block = is_whole.then(|| block::write(&mut body).tokens);
    let write = quote!(streamed::block(self, &mut out););
    let needed = body.items();
    let (bound, qualifier, constant, length, in_constant) = match filter {
        None => (
            quote!(),
            quote!(const),
            body.functions.declare(
                &block,
                &quote!(const),
                &quote!(__w::Writer<'_, __w::Bytes<'_>>),
            ),
            quote!(self.__write(&mut [])),
            quote! {
                let mut out = __w::Writer::new(__FRAME, __w::Bytes::new(_buffer));
                constant::block(self, &mut out);
                out.close();
                out.sink().length()
            },
        ),
        Some(place) => {
            let place = visible(&place.location()).into_owned();
            let why = format!(
                "{place}: a constant cannot run this filter, so these rules have no `render!`; call `render()`"
            );
            let length = quote!(self.render().len());
            (
                quote!(+ ::core::fmt::Write),
                quote!(),
                quote!(),
                length,
                quote!(::core::panic!("{}", #why)),
            )
        }
    };
    let streamed = body
        .functions
        .declare(&block, &quote!(), &quote!((impl __w::Output #bound)));
    let (prelude, render) = (
        methods::prelude(facade, bundle),
        methods::render(
            &write,
            &methods::size_hint(body.bytes / bundle.modes.len().max(1)),
            Framing::Full,
        ),
    );
    let (write_to, fmt) = (methods::of_trait(&write, Framing::Full), methods::fmt());

    let position = match templates.mode {
        Some(_) => quote!(self.mode as usize),
        None => quote!(0),
    };
    let fingerprints = fingerprints(bundle, is_whole);
    let mut probed = Probed::new(&templates.inputs, &ModuleInputs);
    let blocks = blocks(compiled, bundle, &fingerprints);
    let identities = blocks.iter().map(|(identity, _)| identity);
    let files = Vec::from_iter(files.iter().map(Vec::as_slice));
    let lending = probed.lending(&quote!([#(#identities),*][#position]), &files);
    let probes = probed.items();
    quote! {
        #declarations
        #prelude
        #needed

        mod constant { #constant }
        mod streamed { #streamed }

        impl #inputs {
            #render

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

            #[doc(hidden)]
            pub const fn __write(&self, _buffer: &mut [u8]) -> usize {
                #in_constant
            }
        }

        const _: () = {
            #probes
            impl __facade::Render for #inputs {
                #write_to
                fn fingerprint(&self) -> u64 {
                    [#(#fingerprints),*][#position]
                }
                #lending
            }
        };

        /// The block for these inputs, with no allocation unless a filter needs one.
        impl ::core::fmt::Display for #inputs {
            #fmt
        }
    }
}

/// Each mode, or the global block if there is none.
fn rendered(bundle: &Bundle) -> &[Selection] {
    match &bundle.modes[..] {
        [] => std::slice::from_ref(&bundle.global),
        modes => modes,
    }
}

/// The identity and the mode of each of those, given their `fingerprints`.
fn blocks<'a>(
    compiled: &Compiled,
    bundle: &'a Bundle,
    fingerprints: &[u64],
) -> Vec<(u64, Option<&'a str>)> {
    let mut blocks = Vec::new();
    for (selection, fingerprint) in rendered(bundle).iter().zip(fingerprints) {
        let identity = compiled.identity(selection.name(), *fingerprint);
        blocks.push((identity, selection.mode.as_deref()));
    }
    blocks
}

/// The fingerprint of each of those.
fn fingerprints(bundle: &Bundle, is_whole: bool) -> Vec<u64> {
    let selections = rendered(bundle).iter();
    if !is_whole {
        return vec![0; selections.len()];
    }
    if bundle.templates.first_input.is_some() {
        return selections
            .map(|selection| bundle.tree(selection).fingerprint())
            .collect();
    }
    // This joins and hashes the global rules only once.
    let blocks = bundle.blocks().skip(usize::from(!bundle.modes.is_empty()));
    blocks.map(|block| block.fingerprint()).collect()
}
