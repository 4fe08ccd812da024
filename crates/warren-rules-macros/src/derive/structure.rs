//! Reads the struct that derives. syn's syntax tree would do it, at a cost to every user's build.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::quote;
use syn::{Error, Result};

use super::tokens::{entries, flattened, is_mark, is_word, mentions, split_at};
use crate::code::{Owner, Spelling};
use crate::names::normalize;

pub(super) struct Structure {
    /// What stands in all `#[render(…)]`, as one list.
    pub(super) options: TokenStream,
    pub(super) name: Ident,
    generics: Generics,
    where_clause: TokenStream,
    /// `None` for a struct with one unnamed field, whose own fields only rustc knows.
    pub(super) fields: Option<Vec<Field>>,
    /// That one field, or else the struct as a whole.
    whole: Field,
    /// Why it cannot derive, if it cannot.
    pub(super) refusal: Option<&'static str>,
}

#[derive(Default)]
struct Generics {
    /// As an `impl` declares them.
    parameters: TokenStream,
    /// As the type takes them.
    arguments: TokenStream,
    /// The names of those that are types.
    types: Vec<String>,
    has_constant: bool,
}

pub(super) struct Field {
    name: String,
    span: Span,
    spelling: Spelling,
}

impl Structure {
    pub(super) fn parse(item: TokenStream) -> Result<Self> {
        let tokens = flattened(item);
        let start = tokens.iter().position(is_item_keyword);
        let (attributes, item) = tokens.split_at(start.unwrap_or(tokens.len()));
        let [keyword, TokenTree::Ident(name), after_name @ ..] = item else {
            return Err(Error::new(Span::call_site(), "expected a struct"));
        };
        let (generics, after_generics) = Generics::parse(after_name);
        let (body, where_clause) = split_body(after_generics);

        let mut fields = Vec::new();
        let mut is_tuple = false;
        if let Some(body) = body {
            for declaration in entries(&flattened(body.stream())) {
                fields.push(Field::parse(declaration, &generics));
            }
            is_tuple = body.delimiter() == Delimiter::Parenthesis;
        }
        let mut refusal = None;
        if !is_word(keyword, "struct") {
            refusal = Some("only a struct can derive `Render`: a template reads its fields");
        } else if is_tuple && fields.len() > 1 {
            refusal =
                Some("a template reads fields by their names, so name these, or keep just one");
        }
        let mut whole = Field {
            name: String::new(),
            span: name.span(),
            spelling: Spelling::Other,
        };
        if !generics.types.is_empty() {
            whole.spelling = Spelling::Generic;
        }
        let mut named_fields = None;
        if is_tuple && let Some(only) = fields.pop() {
            whole = only;
        } else {
            named_fields = Some(fields);
        }
        Ok(Self {
            options: options(attributes),
            name: name.clone(),
            generics,
            where_clause: quote!(#(#where_clause)*),
            fields: named_fields,
            whole,
            refusal,
        })
    }

    /// The start of an `impl` of the struct's own.
    pub(super) fn own_impl(&self) -> TokenStream {
        self.impl_with(&TokenStream::new())
    }

    /// The start of an `impl` of the trait at `path`.
    pub(super) fn trait_impl(&self, path: &TokenStream) -> TokenStream {
        let start = self.impl_with(&quote!(#path for));
        quote!(#[automatically_derived] #start)
    }

    fn impl_with(&self, before_name: &TokenStream) -> TokenStream {
        let name = &self.name;
        let parameters = &self.generics.parameters;
        let arguments = &self.generics.arguments;
        let where_clause = &self.where_clause;
        quote!(impl<#parameters> #before_name #name<#arguments> #where_clause)
    }

    /// Whether its name alone leaves more than lifetimes open.
    pub(super) fn is_generic(&self) -> bool {
        self.generics.has_constant || !self.generics.types.is_empty()
    }

    pub(super) fn field_names(&self) -> Vec<&str> {
        let fields = self.fields.iter().flatten();
        fields.map(|field| field.name.as_str()).collect()
    }

    pub(super) fn named(&self, name: &str) -> Option<&Field> {
        let name = normalize(name);
        self.fields
            .as_ref()?
            .iter()
            .find(|field| field.name == name)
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

impl Generics {
    /// Those that `tokens` start with, and what follows them.
    fn parse(tokens: &[TokenTree]) -> (Self, &[TokenTree]) {
        let mut generics = Self::default();
        if !tokens.first().is_some_and(|token| is_mark(token, '<')) {
            return (generics, tokens);
        }
        let (list, rest) = split_at(&tokens[1..], '>');
        for parameter in entries(list) {
            let (without_default, _) = split_at(parameter, '=');
            let (mut argument, _) = split_at(without_default, ':');
            match argument {
                [keyword, _] if is_word(keyword, "const") => {
                    argument = &argument[1..];
                    generics.has_constant = true;
                }
                [name] => generics.types.push(name.to_string()),
                _lifetime => {}
            }
            generics.parameters.extend(quote!(#(#without_default)*,));
            generics.arguments.extend(quote!(#(#argument)*,));
        }
        (generics, rest)
    }
}

impl Field {
    fn parse(declaration: &[TokenTree], generics: &Generics) -> Self {
        let (head, kind) = split_at(declaration, ':');
        let name = head.last().unwrap_or(&declaration[0]);
        let spelling = if mentions(declaration, &generics.types) {
            Spelling::Generic
        } else {
            spelling(kind)
        };
        Self {
            name: name.to_string().trim_start_matches("r#").to_owned(),
            span: name.span(),
            spelling,
        }
    }
}

/// That of a type with no type parameter in it. A lifetime is two tokens.
fn spelling(kind: &[TokenTree]) -> Spelling {
    match kind {
        [word] if is_word(word, "bool") => Spelling::Bool,
        [word] if is_word(word, "String") => Spelling::Text,
        [ampersand, _, _, word] if is_mark(ampersand, '&') && is_word(word, "str") => {
            Spelling::Text
        }
        _ if mentions(kind, &["Option".to_owned()]) => Spelling::Other,
        [word, _, ..] if is_word(word, "Vec") => Spelling::List,
        [ampersand, _, _, TokenTree::Group(items)]
            if is_mark(ampersand, '&') && items.delimiter() == Delimiter::Bracket =>
        {
            Spelling::List
        }
        _ => Spelling::Other,
    }
}

fn is_item_keyword(token: &TokenTree) -> bool {
    is_word(token, "struct") || is_word(token, "enum") || is_word(token, "union")
}

/// The brackets with the fields, and the `where` clause, of what follows the generics.
fn split_body(tokens: &[TokenTree]) -> (Option<&Group>, &[TokenTree]) {
    match tokens {
        [TokenTree::Group(body), clause @ .., _semicolon]
            if body.delimiter() == Delimiter::Parenthesis =>
        {
            (Some(body), clause)
        }
        [clause @ .., TokenTree::Group(body)] => (Some(body), clause),
        [clause @ .., _semicolon] => (None, clause),
        [] => (None, tokens),
    }
}

/// What stands in each `#[render(…)]` among `attributes`, with commas between.
fn options(attributes: &[TokenTree]) -> TokenStream {
    let mut options: Vec<TokenTree> = Vec::new();
    for token in attributes {
        if let TokenTree::Group(brackets) = token
            && let [word, TokenTree::Group(list)] = &flattened(brackets.stream())[..]
            && is_word(word, "render")
        {
            if options.last().is_some_and(|last| !is_mark(last, ',')) {
                options.extend(quote!(,));
            }
            options.extend(list.stream());
        }
    }
    TokenStream::from_iter(options)
}
