//! The items that a struct gets once its template and its fields are found right.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::quote;
use warren_rules_compiler::template::ValueUse;
use warren_rules_compiler::{BlockTree, Style, lints, visible};

use super::structure::Structure;
use crate::cache::Compiled;
use crate::call::Call;
use crate::code::functions::Join;
use crate::code::methods::{self, Facts, Framing};
use crate::code::nesting::Printed;
use crate::code::{Dialect, Generator, Probed};

/// So many values have a full message ready, as the way to each takes a search.
const MOST_EXPLAINED: usize = 64;

/// The code that a block's template comes to.
struct BlockCode {
    /// The statements that write it.
    body: TokenStream,
    printed: Printed,
    /// The method that overrides call.
    lending: TokenStream,
    /// The items that these need.
    needed: TokenStream,
    /// The length of its own text.
    bytes: usize,
}

impl BlockCode {
    fn of(structure: &Structure, tree: &BlockTree) -> Self {
        let bundle = tree.bundle;
        let mut probed = Probed::new(&bundle.templates.inputs, structure);
        probed.printed = Some(Printed::default());
        let mut generator = Generator::new(bundle, Dialect::Probed(probed), None);
        let mut files = Vec::new();
        let mut code = Vec::new();
        for (_, nodes) in &tree.files {
            files.push(nodes.as_slice());
            code.push(generator.file(nodes));
        }
        let body = generator.functions.join(code, Join::Statements).tokens;
        let Dialect::Probed(probed) = &mut generator.dialect else {
            unreachable!("the dialect does not change");
        };
        Self {
            body,
            printed: probed.printed.take().unwrap_or_default(),
            lending: probed.lending(&files),
            needed: generator.items(),
            bytes: generator.bytes + bundle.frame.open.len() + bundle.frame.close.len(),
        }
    }
}

impl Call<'_> {
    pub(super) fn implement(
        &self,
        structure: &Structure,
        compiled: &Compiled,
        tree: &BlockTree,
    ) -> TokenStream {
        let bundle = tree.bundle;
        let BlockCode {
            body,
            printed,
            lending,
            needed,
            bytes,
        } = BlockCode::of(structure, tree);
        let wording = tree.fingerprint();
        let mut facts = Facts {
            selection: tree.selection,
            wording,
            identity: compiled.identity(tree.selection.name(), wording),
            has_own_display: self.arguments.display == Some(false),
            reads_volatile: tree.reads_volatile(),
            nests: quote!(false),
        };
        let mut fingerprint = quote!(#wording);
        if !printed.is_empty() {
            let markers = markers_of(&quote!(Self));
            facts.nests = quote!(#markers.has_prompt());
            fingerprint = quote! {
                if const { #markers.has_prompt() } {
                    __w::fingerprint_with_nested(&self, &__w::AsCompiled)
                } else {
                    #wording
                }
            };
        }

        let boundaries = tree.boundaries().len() as u8;
        let mut write = quote!(Self::__warren_rules_write(self, &mut out, _context););
        let mut proof = TokenStream::new();
        if !printed.stable().is_empty() {
            proof = proof_of_stability(structure, tree, printed.stable());
            write.extend(quote!(let () = Self::__WARREN_RULES_IS_STABLE;));
        }
        let framing = Framing::of(&bundle.frame, tree.files.len());
        let hint = quote!({
            static HINT: __w::SizeHint = __w::SizeHint::new(#bytes);
            &HINT
        });
        let render = methods::render(&write, &hint, framing);
        let mut trait_methods = methods::of_trait(&write, framing);
        let mut start = TokenStream::new();
        if boundaries > 0 {
            trait_methods.extend(methods::of_trait_with_boundary(&write, &hint, framing));
            start = quote!(_context.expect_boundaries(#boundaries););
        }
        let result_and_body = printed.returning_markers(&quote! {
            use __w::NotImported as _;
            let inputs = self;
            inputs.__imported();
            #start
            #body
        });

        let preamble = self.preamble(compiled, facts.identity, Some((bundle, tree.selection)));
        let prelude = methods::prelude(&self.facade, bundle);
        let own_impl = structure.own_impl();
        let trait_impl = structure.trait_impl(&quote!(__facade::Render));
        let display = self.display(structure, &methods::fmt());
        let may_hold_volatile = bundle.templates.has_volatile() && !printed.is_empty();
        let marker = own_marker(structure, &facts, may_hold_volatile);
        quote! {
            #preamble #prelude #needed
            #own_impl {
                #render
                #[inline]
                fn __warren_rules_write(
                    &self,
                    out: &mut (impl __w::Output + ::core::fmt::Write),
                    _context: &__w::Context<'_>,
                ) #result_and_body
            }
            #trait_impl {
                #trait_methods
                #[inline]
                fn fingerprint(&self) -> u64 { #fingerprint }
                #[inline]
                fn __facts(&self) -> ::core::option::Option<&'static __w::Facts> {
                    ::core::option::Option::Some(&const { #facts })
                }
                #lending
            }
            #display #marker #proof
        }
    }
}

/// A constant expression for the markers of the values that the type `prompt` prints.
fn markers_of(prompt: &TokenStream) -> TokenStream {
    quote!(__w::Marker::returned_by(&#prompt::__warren_rules_write))
}

/// Tells a prompt that prints this one whether it is volatile.
fn own_marker(structure: &Structure, facts: &Facts, may_hold_volatile: bool) -> TokenStream {
    if facts.has_own_display {
        return TokenStream::new();
    }
    let generated = structure.trait_impl(&quote!(__w::Generated));
    if facts.reads_volatile {
        return quote!(#generated { type Nesting = __w::VolatilePrompt; });
    }
    if !may_hold_volatile || structure.is_generic() {
        return quote!(#generated { type Nesting = __w::SomePrompt; });
    }
    let name = &structure.name;
    let markers = markers_of(&quote!(#name));
    quote! {
        #generated { type Nesting = __Nesting; }
        pub struct __Nesting;
        impl __w::Nesting for __Nesting {
            const IS_VOLATILE_ONE_DOWN: bool = #markers.is_volatile();
            const IS_VOLATILE_TWO_DOWN: bool = #markers.is_volatile_one_down();
        }
    }
}

/// A constant that fails the compile if one of the `stable` values is a volatile prompt.
fn proof_of_stability(structure: &Structure, tree: &BlockTree, stable: &[ValueUse]) -> TokenStream {
    let inputs = &tree.bundle.templates.inputs;
    let mut reads = HashMap::new();
    tree.each_read(&mut |read| {
        let key = (
            read.place.location(),
            read.place.position(),
            inputs.path(read.input),
        );
        reads.entry(key).or_insert(read);
    });
    let mut arms = Vec::new();
    for (position, value) in stable.iter().enumerate() {
        let location = value.place.location();
        let message = match reads.get(&(location.clone(), value.place.position(), value.path())) {
            Some(read) if position < MOST_EXPLAINED => {
                lints::volatile_prompt(tree, read).render(Style::Embedded)
            }
            _ => format!(
                "[volatile-before-boundary] {}: this prompt reads a volatile input",
                visible(&location)
            ),
        };
        arms.push(quote!(#position => ::core::panic!("{}", #message),));
    }
    let markers = markers_of(&quote!(Self));
    let own_impl = structure.own_impl();
    let mut items = quote! {
        #own_impl {
            const __WARREN_RULES_IS_STABLE: () = match #markers.first_volatile() { #(#arms)* _ => {} };
        }
    };
    // That of a generic struct is worked out only for the types that it is rendered with.
    if !structure.is_generic() {
        let name = &structure.name;
        items.extend(quote!(const _: () = #name::__WARREN_RULES_IS_STABLE;));
    }
    items
}
