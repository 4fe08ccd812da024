//! Finds the way in a struct's tokens.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// Without the invisible brackets around the fragments of a `macro_rules!`.
pub(super) fn flattened(tokens: TokenStream) -> Vec<TokenTree> {
    let mut flat = Vec::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                flat.append(&mut flattened(group.stream()));
            }
            other => flat.push(other),
        }
    }
    flat
}

pub(super) fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

pub(super) fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

/// What stands before and after the first `mark` outside angle brackets.
pub(super) fn split_at(tokens: &[TokenTree], mark: char) -> (&[TokenTree], &[TokenTree]) {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        if index > 0 && starts_arrow(&tokens[index - 1]) {
            continue;
        }
        if depth == 0 && is_mark(token, mark) {
            return (&tokens[..index], &tokens[index + 1..]);
        }
        if is_mark(token, '<') {
            depth += 1;
        } else if is_mark(token, '>') {
            depth -= 1;
        }
    }
    (tokens, &[])
}

/// The `>` of `->` closes no bracket.
fn starts_arrow(token: &TokenTree) -> bool {
    let TokenTree::Punct(punct) = token else {
        return false;
    };
    punct.as_char() == '-' && punct.spacing() == Spacing::Joint
}

/// The entries of a list with commas, each without its attributes.
pub(super) fn entries(mut tokens: &[TokenTree]) -> Vec<&[TokenTree]> {
    let mut entries = Vec::new();
    while !tokens.is_empty() {
        while let [pound, _, rest @ ..] = tokens
            && is_mark(pound, '#')
        {
            tokens = rest;
        }
        let (entry, rest) = split_at(tokens, ',');
        if !entry.is_empty() {
            entries.push(entry);
        }
        tokens = rest;
    }
    entries
}

/// Whether `tokens` may name one of `types`. A macro or `Self` may stand for any.
pub(super) fn mentions(tokens: &[TokenTree], types: &[String]) -> bool {
    if types.is_empty() {
        return false;
    }
    tokens.iter().any(|token| match token {
        TokenTree::Group(group) => mentions(&flattened(group.stream()), types),
        _ if is_word(token, "Self") || is_mark(token, '!') => true,
        _ => types.iter().any(|name| is_word(token, name)),
    })
}
