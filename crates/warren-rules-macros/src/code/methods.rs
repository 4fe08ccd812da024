//! What the module form and the derive both declare around their code.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use warren_rules_compiler::{Bundle, Frame, Plan, Selection};

/// The names that generated code uses. `facade` is the path of `warren-rules`.
pub(crate) fn prelude(facade: &TokenStream, bundle: &Bundle) -> TokenStream {
    let Frame {
        tag,
        other_cases,
        open,
        separator,
        close,
        trims_line_ends,
    } = &bundle.frame;
    let cases = other_cases
        .iter()
        .map(|(other, own)| quote!((#other, #own)));
    quote! {
        use #facade::{self as __facade, __private as __w};
        const __FRAME: __w::Frame<'static> = __w::Frame {
            wrapper: __w::Wrapper { name: #tag, other_cases: &[#(#cases),*] },
            open: #open,
            separator: #separator,
            close: #close,
            trims_line_ends: #trims_line_ends,
        };
    }
}

/// What stands between the code and its sink.
#[derive(Clone, Copy)]
pub(crate) enum Framing {
    /// A `Writer`, which joins files and guards the wrapper.
    Full,
    /// For one file with no wrapper, whose line ends are trimmed. A `String` needs no `Writer` for
    /// that, as it can be trimmed afterwards.
    Trimmed,
    /// Nothing, for one file in a frame that adds, drops and guards nothing.
    Bare,
}

impl Framing {
    /// For blocks that have at most so many `files`.
    pub(crate) fn of(frame: &Frame, files: usize) -> Self {
        if files > 1 || !frame.open.is_empty() {
            Self::Full
        } else if frame.trims_line_ends {
            Self::Trimmed
        } else {
            Self::Bare
        }
    }

    /// The output for a `sink` that cannot be trimmed afterwards.
    fn streaming_writer(self, sink: &TokenStream) -> TokenStream {
        match self {
            Self::Full | Self::Trimmed => quote!(__w::Writer::new(__FRAME, #sink)),
            Self::Bare => quote!(__w::Bare(#sink)),
        }
    }
}

/// A statement that writes the prompt of `self` to `&mut out`, with the help of `_context`.
type Write = TokenStream;

/// The struct's own method `render`. `hint` gives a `&SizeHint`.
pub(crate) fn render(write: &Write, hint: &TokenStream, framing: Framing) -> TokenStream {
    let string = quote!(__w::String::with_capacity(hint.bytes()));
    let writer = match framing {
        Framing::Full => quote!(__w::Writer::new(__FRAME, #string)),
        Framing::Trimmed | Framing::Bare => quote!(__w::Bare(#string)),
    };
    let finish = match framing {
        Framing::Trimmed => quote!(finish_trimmed),
        Framing::Full | Framing::Bare => quote!(finish),
    };
    quote! {
        __facade::__if_alloc!({
            /// The prompt for these values.
            #[must_use]
            pub fn render(&self) -> __w::String {
                let hint = #hint;
                let _context = &__w::Context::new();
                let mut out = #writer;
                #write
                _context.assert_whole();
                let text = out.#finish();
                hint.learn(text.len());
                text
            }
        });
    }
}

/// The methods of the trait `Render` that write the prompt.
pub(crate) fn of_trait(write: &Write, framing: Framing) -> TokenStream {
    let writer = framing.streaming_writer(&quote!(__w::Stream::new(out)));
    quote! {
        #[inline]
        fn write_to(&self, out: &mut dyn ::core::fmt::Write) -> ::core::fmt::Result {
            __facade::Render::__write_in(self, out, &__w::Context::new())
        }
        fn __write_in(&self, out: &mut dyn ::core::fmt::Write, _context: &__w::Context<'_>) -> ::core::fmt::Result {
            let mut out = #writer;
            #write
            out.finish().finish().and(_context.result())
        }
        __facade::__if_alloc!({
            #[inline]
            fn render(&self) -> __w::String { Self::render(self) }
        });
    }
}

/// The further ones of a prompt that has a cache boundary.
pub(crate) fn of_trait_with_boundary(
    write: &Write,
    hint: &TokenStream,
    framing: Framing,
) -> TokenStream {
    let string = quote!(__w::String::with_capacity(hint.bytes()));
    let writer = framing
        .streaming_writer(&quote!(<__w::MarkedText as ::core::convert::From<_>>::from(#string)));
    quote! {
        __facade::__if_alloc!({
            #[inline]
            fn render_parts(&self) -> __w::Vec<__facade::Part> {
                __w::parts(__facade::Render::__marked(self, &__w::Context::new()))
            }
            #[inline]
            fn __marked(&self, _context: &__w::Context<'_>) -> __w::MarkedText {
                let hint = #hint;
                let mut out = #writer;
                #write
                _context.assert_whole();
                let marked = out.finish();
                hint.learn(marked.text.len());
                marked
            }
        });
    }
}

/// What is known of one block's prompt.
pub(crate) struct Facts<'a> {
    pub(crate) selection: &'a Selection,
    pub(crate) wording: u64,
    pub(crate) identity: u64,
    pub(crate) has_own_display: bool,
    pub(crate) reads_volatile: bool,
    /// A constant expression.
    pub(crate) nests: TokenStream,
}

impl ToTokens for Facts<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self {
            selection,
            wording,
            identity,
            has_own_display,
            reads_volatile,
            nests,
        } = self;
        let name = selection.mode.as_deref().unwrap_or(Plan::GLOBAL);
        tokens.extend(quote!(__w::Facts {
            name: #name,
            wording: #wording,
            identity: #identity,
            has_own_display: #has_own_display,
            reads_volatile: #reads_volatile,
            nests: #nests,
        }));
    }
}

/// The method `fmt` of the trait `Display`.
pub(crate) fn fmt() -> TokenStream {
    quote! {
        fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            __facade::Render::write_to(self, formatter)
        }
    }
}
