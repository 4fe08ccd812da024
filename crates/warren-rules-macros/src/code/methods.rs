//! What the module form and the derive both declare around their code.

use proc_macro2::TokenStream;
use quote::quote;
use warren_rules_compiler::{BlockTree, Bundle, Frame};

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
        #facade::__alloc!(text);
        const __FRAME: __w::Frame<'static> = __w::Frame {
            wrapper: __w::Wrapper { name: #tag, other_cases: &[#(#cases),*] },
            open: #open,
            separator: #separator,
            close: #close,
            trims_line_ends: #trims_line_ends,
        };
    }
}

/// How `render()` knows how much room to take.
pub(crate) enum Room {
    /// By a pass that only counts, so that it allocates once.
    Counted,
    /// By the last prompt's length, and at first by this many bytes. A user's `Display` or method
    /// may cost too much to call twice.
    Remembered(usize),
}

/// What stands between the code and its sink.
#[derive(Clone, Copy)]
pub(crate) enum Framing {
    Full,
    /// Nothing, for one file in a frame that adds, drops and guards nothing.
    Bare,
}

impl Framing {
    pub(crate) fn of(tree: &BlockTree) -> Self {
        let frame = &tree.bundle.frame;
        match tree.files.len() == 1 && frame.open.is_empty() && !frame.trims_line_ends {
            true => Self::Bare,
            false => Self::Full,
        }
    }

    fn around(self, sink: &TokenStream) -> TokenStream {
        match self {
            Self::Full => quote!(__w::Writer::new(__FRAME, #sink)),
            Self::Bare => quote!(__w::Bare(#sink)),
        }
    }
}

/// The method `render`, where `write` takes the inputs and a writer.
pub(crate) fn render(
    facade: &TokenStream,
    write: &TokenStream,
    room: &Room,
    framing: Framing,
) -> TokenStream {
    let writer = framing.around(&quote!(buffer));
    let (doc, before, after) = match room {
        Room::Counted => (
            "The block for these inputs. It takes one allocation, unless a value must be escaped.",
            quote! {
                let mut room = __w::Capacity::new(&__FRAME);
                #write(self, &mut room);
                let bytes = room.bytes;
            },
            None,
        ),
        Room::Remembered(bytes) => (
            "The prompt for these values.",
            quote! {
                static ROOM: __w::Room = __w::Room::new(#bytes);
                let bytes = ROOM.bytes();
            },
            Some(quote!(ROOM.learn(text.len());)),
        ),
    };
    quote! {
        #facade::__alloc! { items
            #[doc = #doc]
            #[must_use]
            pub fn render(&self) -> __Text {
                #before
                let buffer = __w::Buffer { text: __Text::with_capacity(bytes), truncate: __Text::truncate };
                let mut out = #writer;
                #write(self, &mut out);
                let text = out.finish().text;
                #after
                text
            }
        }
    }
}

/// The method `write_to` of the trait `Render`.
pub(crate) fn write_to(write: &TokenStream, framing: Framing) -> TokenStream {
    let writer = framing.around(&quote!(__w::Stream::new(out)));
    quote! {
        fn write_to(&self, out: &mut dyn ::core::fmt::Write) -> ::core::fmt::Result {
            let mut out = #writer;
            #write(self, &mut out);
            out.finish().finish()
        }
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

/// The methods `__origin` and `__render` of the trait `Render`. `mode` gives the mode's position.
pub(crate) fn origin(root: u64, mode: &TokenStream) -> TokenStream {
    quote! {
        #[inline]
        fn __origin(&self) -> ::core::option::Option<__w::Origin> {
            ::core::option::Option::Some(__w::Origin { root: #root, mode: #mode })
        }
        __facade::__alloc! { items
            #[inline]
            fn __render(&self, text: &mut dyn ::core::any::Any) -> bool {
                text.downcast_mut::<__Text>().map(|text| *text = Self::render(self)).is_some()
            }
        }
    }
}
