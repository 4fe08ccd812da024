//! A root's modes as an enum.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use crate::arguments::Item;

/// The enum and its impls. `rules` is an expression of the type `Rules`, and `variants` stand in
/// the order of its modes, so a discriminant is a position there, as `default` is.
pub(crate) fn declare(
    facade: &TokenStream,
    item: &Item,
    variants: &[String],
    default: Option<usize>,
    rules: &TokenStream,
) -> TokenStream {
    let Item {
        attributes,
        conditions,
        visibility,
        name,
    } = item;
    let ident = |variant: &String| Ident::new(variant, Span::call_site());
    let variants: Vec<Ident> = variants.iter().map(ident).collect();
    let default = default.map(|position| {
        quote! {
            #conditions
            impl ::core::default::Default for #name {
                fn default() -> Self {
                    Self::ALL[#position]
                }
            }
        }
    });
    // Built once, as each token that is built costs more than one that is copied.
    let variant_docs = quote!(#[doc = "The mode of this name."]);
    quote! {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #attributes
        #visibility enum #name {
            #(#variant_docs #variants,)*
        }

        #conditions
        impl #name {
            /// Every mode, in the byte order of their names.
            pub const ALL: &'static [Self] = &[#(Self::#variants),*];

            /// The blocks of all modes, and the global one.
            pub const RULES: #facade::Rules = #rules;

            /// The finished block of this mode.
            #[inline]
            #[must_use]
            pub const fn rules(self) -> &'static ::core::primitive::str {
                self.block().text()
            }

            /// The block of this mode, with its fingerprint and sources.
            #[inline]
            #[must_use]
            pub const fn block(self) -> #facade::Block {
                #facade::__private::mode_block(Self::RULES, self as ::core::primitive::usize)
            }

            /// The name of this mode's folder or workspace.
            #[inline]
            #[must_use]
            pub const fn name(self) -> &'static ::core::primitive::str {
                #facade::__private::mode_name(Self::RULES, self as ::core::primitive::usize)
            }
        }

        #conditions
        impl #facade::__private::Sealed for #name {}

        #conditions
        impl #facade::ModeEnum for #name {
            const ALL: &'static [Self] = Self::ALL;
            const RULES: #facade::Rules = Self::RULES;

            #[inline]
            fn name(self) -> &'static ::core::primitive::str {
                Self::name(self)
            }

            #[inline]
            fn block(self) -> #facade::Block {
                Self::block(self)
            }
        }

        #conditions
        impl ::core::fmt::Display for #name {
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                formatter.pad(Self::name(*self))
            }
        }

        #conditions
        impl ::core::str::FromStr for #name {
            type Err = #facade::UnknownMode;

            fn from_str(name: &::core::primitive::str) -> ::core::result::Result<Self, #facade::UnknownMode> {
                #facade::__private::mode_index(Self::RULES, name).map(|index| Self::ALL[index])
            }
        }

        #default
    }
}
