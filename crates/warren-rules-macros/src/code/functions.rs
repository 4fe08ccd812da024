//! Cuts generated code into functions of a bounded size. The time that rustc takes for a function
//! grows faster than the function, and a long chain of operators overflows its stack.

use std::mem;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

/// About how many calls and tests one function holds.
const MOST_WEIGHT: usize = 64;

/// A statement or a condition, which reads `inputs` and the open loops, and writes to `out`.
#[derive(Clone, Default)]
pub(crate) struct Code {
    pub(crate) tokens: TokenStream,
    pub(crate) weight: usize,
}

impl Code {
    pub(crate) fn new(tokens: TokenStream) -> Self {
        Self { tokens, weight: 1 }
    }

    /// The code that `around` makes of this.
    pub(crate) fn within(self, around: impl FnOnce(TokenStream) -> TokenStream) -> Self {
        Self {
            tokens: around(self.tokens),
            ..self
        }
    }
}

/// How several pieces of code make one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Join {
    Statements,
    And,
    Or,
}

pub(crate) struct Functions {
    /// The type of `inputs`, if a function can name it.
    inputs: Option<TokenStream>,
    /// Whether code must stay where it is for now.
    pub(crate) is_whole: bool,
    /// The name and the type of each open loop's variable, likewise.
    pub(crate) loops: Vec<Option<(Ident, TokenStream)>>,
    /// Each one's name, its loops' parameters, and all that follows its parameters.
    cut: Vec<(Ident, TokenStream, TokenStream)>,
}

impl Functions {
    pub(crate) fn new(inputs: Option<TokenStream>) -> Self {
        Self {
            inputs,
            is_whole: false,
            loops: Vec::new(),
            cut: Vec::new(),
        }
    }

    pub(crate) fn join(&mut self, mut pieces: Vec<Code>, join: Join) -> Code {
        while !self.is_whole && pieces.iter().map(|it| it.weight).sum::<usize>() > MOST_WEIGHT {
            let (mut group, mut weight) = (Vec::new(), 0);
            let mut rest = mem::take(&mut pieces).into_iter().peekable();
            while let Some(piece) = rest.next() {
                weight += piece.weight;
                group.push(piece);
                if rest
                    .peek()
                    .is_none_or(|next| weight + next.weight > MOST_WEIGHT)
                {
                    pieces.push(self.call(&joined(&mem::take(&mut group), join), join));
                    weight = 0;
                }
            }
        }
        joined(&pieces, join)
    }

    /// Makes `code` a function, or a closure where types have no names, and gives the call of it.
    pub(crate) fn call(&mut self, code: &Code, join: Join) -> Code {
        let (name, body) = (format_ident!("part_{}", self.cut.len()), &code.tokens);
        let (result, end) = match join {
            Join::Statements => (quote!(), quote!(;)),
            Join::And | Join::Or => (quote!(-> bool), quote!()),
        };
        if self.inputs.is_none() || self.loops.iter().any(Option::is_none) {
            return Code::new(quote!((|| #result { #body })() #end));
        }
        let parameters = self
            .loops
            .iter()
            .flatten()
            .map(|(name, kind)| quote!(, #name: #kind));
        let arguments = self.loops.iter().flatten().map(|(name, _)| name);
        let call = Code::new(quote!(#name(inputs, out #(, #arguments)*) #end));
        self.cut
            .push((name, parameters.collect(), quote!(#result { #body })));
        call
    }

    /// The items of a module whose function `block` runs `block`, with `out` of the type `sink`.
    pub(crate) fn declare(
        &self,
        block: &Option<TokenStream>,
        qualifier: &TokenStream,
        sink: &TokenStream,
    ) -> TokenStream {
        let inputs = &self.inputs;
        let common = quote!(inputs: &#inputs, out: &mut #sink);
        let functions = self.cut.iter();
        let functions =
            functions.map(|(name, loops, rest)| quote!(#qualifier fn #name(#common #loops) #rest));
        quote! {
            use super::*;
            pub(super) #qualifier fn block(#common) { #block }
            #(#functions)*
        }
    }
}

fn joined(pieces: &[Code], join: Join) -> Code {
    let each = pieces.iter().map(|it| &it.tokens);
    let tokens = match join {
        Join::Statements => quote!(#(#each)*),
        _ if pieces.is_empty() => {
            if join == Join::And {
                quote!(true)
            } else {
                quote!(false)
            }
        }
        Join::And => quote!((#(#each)&&*)),
        Join::Or => quote!((#(#each)||*)),
    };
    let weight = pieces.iter().map(|it| it.weight).sum();
    Code { tokens, weight }
}
