//! Builds tokens. A user's text enters them only as a literal, never as source to be parsed.

use proc_macro::{Delimiter, Group, Literal, Span, TokenStream, TokenTree};

/// Joins anything that is tokens into one stream.
macro_rules! join {
    ($($part:expr),* $(,)?) => {
        ::proc_macro::TokenStream::from_iter(vec![$(::proc_macro::TokenStream::from($part)),*])
    };
}
pub(crate) use join;

/// Source of our own.
pub(crate) fn code(source: &str) -> TokenStream {
    source
        .parse()
        .expect("our own source is made of whole tokens")
}

pub(crate) fn string(text: &str) -> TokenTree {
    Literal::string(text).into()
}

pub(crate) fn parens(inside: impl Into<TokenStream>) -> TokenTree {
    Group::new(Delimiter::Parenthesis, inside.into()).into()
}

pub(crate) fn brackets(inside: impl Into<TokenStream>) -> TokenTree {
    Group::new(Delimiter::Bracket, inside.into()).into()
}

pub(crate) fn braces(inside: impl Into<TokenStream>) -> TokenTree {
    Group::new(Delimiter::Brace, inside.into()).into()
}

/// `items`, each followed by a comma.
pub(crate) fn list(items: impl IntoIterator<Item = TokenTree>) -> TokenStream {
    let comma = TokenTree::from(proc_macro::Punct::new(',', proc_macro::Spacing::Alone));
    let mut tokens = Vec::new();
    for item in items {
        tokens.extend([item, comma.clone()]);
    }
    TokenStream::from_iter(tokens)
}

/// `tokens`, with rustc's messages about them shown at `span`.
pub(crate) fn located(tokens: TokenStream, span: Span) -> TokenStream {
    let locate = |mut token: TokenTree| {
        token.set_span(span);
        token
    };
    tokens.into_iter().map(locate).collect()
}
