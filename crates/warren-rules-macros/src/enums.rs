//! Enums whose variants have names: a root's modes, and the values of a choice.

use proc_macro2::TokenStream;
use quote::quote;

use crate::arguments::Item;
use crate::names::ident;

/// An enum with `ALL`, `name()`, `Display` and `FromStr`. A discriminant is a position in `ALL`.
pub(crate) struct Enum<'a> {
    pub(crate) item: &'a Item,
    pub(crate) variants: &'a [String],
    /// The position of the default.
    pub(crate) default: Option<usize>,
    /// An expression for the slice of the variants' names.
    pub(crate) names: TokenStream,
    /// An expression for the position of `name`, as a `Result` with an `UnknownMode`.
    pub(crate) lookup: TokenStream,
}

impl Enum<'_> {
    pub(crate) fn declare(&self, facade: &TokenStream) -> TokenStream {
        let Item {
            attributes,
            conditions,
            visibility,
            name,
        } = self.item;
        let Self { names, lookup, .. } = self;
        let mut variants = Vec::new();
        for variant in self.variants {
            variants.push(ident(variant));
        }
        // A name stays out of the docs, where it would be read as Markdown.
        let variant_docs = quote!(#[doc = "The mode or value of this name."]);
        let mut items = quote! {
            #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
            #attributes
            #visibility enum #name {
                #(#variant_docs #variants,)*
            }

            #conditions
            impl #name {
                /// Every variant: modes in the byte order of their names, and values as declared.
                pub const ALL: &'static [Self] = &[#(Self::#variants),*];

                /// The name of this mode or value, as the rules write it.
                #[inline]
                #[must_use]
                pub const fn name(self) -> &'static ::core::primitive::str {
                    #names[self as ::core::primitive::usize]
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
                    #lookup.map(|position| Self::ALL[position])
                }
            }
        };
        if let Some(position) = self.default {
            items.extend(quote! {
                #conditions
                impl ::core::default::Default for #name {
                    fn default() -> Self {
                        Self::ALL[#position]
                    }
                }
            });
        }
        items
    }
}

/// The enum form. `rules` is an expression of the type `Rules`, with a mode for each variant.
pub(crate) fn of_modes(
    facade: &TokenStream,
    item: &Item,
    variants: &[String],
    default: Option<usize>,
    rules: &TokenStream,
) -> TokenStream {
    let modes = Enum {
        item,
        variants,
        default,
        names: quote!(Self::RULES.modes()),
        lookup: quote!(#facade::__private::mode_index(Self::RULES, name)),
    };
    let declaration = modes.declare(facade);
    let conditions = &item.conditions;
    let name = &item.name;
    quote! {
        #declaration

        #conditions
        impl #name {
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
    }
}
