//! Reads the struct that derives. syn's syntax tree would do it, at a cost to every user's build.

use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};
use quote::quote;
use syn::{Error, Result};

use crate::code::{Owner, Spelling};
use crate::expand::normalize;

pub(super) struct Structure {
    /// What stands in each `#[render(…)]`.
    pub(super) options: Vec<Group>,
    pub(super) name: Ident,
    /// Its generics as an `impl` declares them, and as the type takes them.
    pub(super) parameters: TokenStream,
    pub(super) arguments: TokenStream,
    pub(super) where_clause: TokenStream,
    /// `None` for a struct with one unnamed field, whose own fields only rustc knows.
    pub(super) fields: Option<Vec<Field>>,
    /// That one field, or else the struct as a whole.
    whole: Field,
    /// Why it cannot derive, if it cannot.
    pub(super) refusal: Option<Error>,
}

pub(super) struct Field {
    name: String,
    span: Span,
    spelling: Spelling,
}

impl Structure {
    pub(super) fn parse(item: TokenStream) -> Result<Self> {
        let tokens = flattened(item);
        let keyword = tokens.iter().position(|it| {
            ["struct", "enum", "union"]
                .iter()
                .any(|word| is_word(it, word))
        });
        let Some((head, [keyword, TokenTree::Ident(name), rest @ ..])) =
            keyword.map(|it| tokens.split_at(it))
        else {
            return Err(Error::new(Span::call_site(), "expected a struct"));
        };
        let (generics, rest) = match rest {
            [open, rest @ ..] if is_mark(open, '<') => split_at(rest, '>'),
            _ => (&[][..], rest),
        };
        let (mut parameters, mut arguments, mut types) =
            (TokenStream::new(), TokenStream::new(), Vec::new());
        for parameter in list(generics) {
            let declared = split_at(parameter, '=').0;
            let argument = match split_at(declared, ':').0 {
                [keyword, name] if is_word(keyword, "const") => std::slice::from_ref(name),
                name @ [_] => {
                    types.push(name[0].to_string());
                    name
                }
                lifetime => lifetime,
            };
            parameters.extend(quote!(#(#declared)*,));
            arguments.extend(quote!(#(#argument)*,));
        }
        let (body, clause) = match rest {
            [TokenTree::Group(body), clause @ .., _]
                if body.delimiter() == Delimiter::Parenthesis =>
            {
                (Some(body), clause)
            }
            [clause @ .., TokenTree::Group(body)] => (Some(body), clause),
            _ => (None, rest.split_last().map_or(rest, |it| it.1)),
        };

        let declarations = flattened(body.map(Group::stream).unwrap_or_default());
        let field = |declaration: &[TokenTree]| {
            let (head, kind) = split_at(declaration, ':');
            let name = head.last().unwrap_or(&declaration[0]);
            let spelling = match kind {
                _ if mentions(declaration, &types) => Spelling::Generic,
                [word] if is_word(word, "bool") => Spelling::Bool,
                [word] if is_word(word, "String") => Spelling::Text,
                [and, _, _, word] if is_mark(and, '&') && is_word(word, "str") => Spelling::Text,
                _ if mentions(kind, &["Option".to_owned()]) => Spelling::Other,
                [word, _, ..] if is_word(word, "Vec") => Spelling::List,
                [and, _, _, TokenTree::Group(items)]
                    if is_mark(and, '&') && items.delimiter() == Delimiter::Bracket =>
                {
                    Spelling::List
                }
                _ => Spelling::Other,
            };
            Field {
                name: name.to_string().trim_start_matches("r#").to_owned(),
                span: name.span(),
                spelling,
            }
        };
        let mut fields = Vec::from_iter(list(&declarations).into_iter().map(field));
        let is_tuple =
            body.is_some_and(|it| it.delimiter() == Delimiter::Parenthesis) && !fields.is_empty();
        let refusal = match fields.len() {
            _ if !is_word(keyword, "struct") => {
                Some("only a struct can derive `Render`: a template reads its fields")
            }
            2.. if is_tuple => {
                Some("a template reads fields by their names, so name these, or keep just one")
            }
            _ => None,
        };
        let whole = Field {
            name: String::new(),
            span: name.span(),
            spelling: if types.is_empty() {
                Spelling::Other
            } else {
                Spelling::Generic
            },
        };
        Ok(Self {
            options: head.iter().filter_map(options_in).collect(),
            name: name.clone(),
            parameters,
            arguments,
            where_clause: quote!(#(#clause)*),
            whole: fields.pop_if(|_| is_tuple).unwrap_or(whole),
            fields: (!is_tuple).then_some(fields),
            refusal: refusal.map(|message| Error::new(name.span(), message)),
        })
    }

    pub(super) fn field_names(&self) -> Vec<&str> {
        let fields = self.fields.iter().flatten();
        fields.map(|field| field.name.as_str()).collect()
    }

    pub(super) fn named(&self, name: &str) -> Option<&Field> {
        let name = if name.is_ascii() {
            name.to_owned()
        } else {
            normalize(name)
        };
        self.fields.as_ref()?.iter().find(|it| it.name == name)
    }
}

impl Owner for Structure {
    fn base(&self) -> TokenStream {
        if self.fields.is_some() {
            quote!(inputs)
        } else {
            quote!(inputs.0)
        }
    }

    fn field(&self, name: &str) -> (Span, Spelling) {
        let field = self.named(name).unwrap_or(&self.whole);
        (field.span, field.spelling)
    }

    fn has_field(&self, name: &str) -> bool {
        self.named(name).is_some()
    }

    fn is_generated(&self) -> bool {
        false
    }
}

/// Without the invisible brackets around the fragments of a `macro_rules!`.
fn flattened(tokens: TokenStream) -> Vec<TokenTree> {
    let flatten = |token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            flattened(group.stream())
        }
        other => vec![other],
    };
    tokens.into_iter().flat_map(flatten).collect()
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(it) if it == word)
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(it) if it.as_char() == mark)
}

/// What stands before and after the first `mark` outside angle brackets.
fn split_at(tokens: &[TokenTree], mark: char) -> (&[TokenTree], &[TokenTree]) {
    let (mut depth, mut follows_dash) = (0, false);
    for (index, token) in tokens.iter().enumerate() {
        match token {
            _ if follows_dash => {}
            _ if depth == 0 && is_mark(token, mark) => {
                return (&tokens[..index], &tokens[index + 1..]);
            }
            _ => depth += i32::from(is_mark(token, '<')) - i32::from(is_mark(token, '>')),
        }
        follows_dash = matches!(token, TokenTree::Punct(it) if it.as_char() == '-' && it.spacing() == Spacing::Joint);
    }
    (tokens, &[])
}

/// The entries of a list with commas, each without its attributes.
fn list(mut tokens: &[TokenTree]) -> Vec<&[TokenTree]> {
    let mut entries = Vec::new();
    while !tokens.is_empty() {
        while let [pound, _, rest @ ..] = tokens
            && is_mark(pound, '#')
        {
            tokens = rest;
        }
        let (entry, rest) = split_at(tokens, ',');
        entries.extend((!entry.is_empty()).then_some(entry));
        tokens = rest;
    }
    entries
}

/// A macro or `Self` may stand for any of `types`.
fn mentions(tokens: &[TokenTree], types: &[String]) -> bool {
    tokens.iter().any(|token| match token {
        TokenTree::Group(group) => mentions(&flattened(group.stream()), types),
        _ => types
            .iter()
            .any(|name| is_word(token, name) || is_word(token, "Self") || is_mark(token, '!')),
    })
}

fn options_in(token: &TokenTree) -> Option<Group> {
    let TokenTree::Group(brackets) = token else {
        return None;
    };
    match &flattened(brackets.stream())[..] {
        [word, TokenTree::Group(options)] if is_word(word, "render") => Some(options.clone()),
        _ => None,
    }
}
