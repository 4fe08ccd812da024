//! Cuts generated code into functions of a bounded size. The time that rustc takes for a function
//! grows faster than the function, and a long chain of operators overflows its stack.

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

    pub(crate) fn total_weight(pieces: &[Self]) -> usize {
        pieces.iter().map(|piece| piece.weight).sum()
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
    functions: Vec<Function>,
}

struct Function {
    name: Ident,
    /// A parameter for each open loop, each after a comma.
    loop_parameters: TokenStream,
    result_and_body: TokenStream,
}

impl Functions {
    pub(crate) fn new(inputs: Option<TokenStream>) -> Self {
        Self {
            inputs,
            is_whole: false,
            loops: Vec::new(),
            functions: Vec::new(),
        }
    }

    /// Makes one piece of `pieces`. If they are too heavy for a function, it calls several.
    pub(crate) fn join(&mut self, mut pieces: Vec<Code>, join: Join) -> Code {
        while !self.is_whole && Code::total_weight(&pieces) > MOST_WEIGHT {
            pieces = self.call_in_groups(&pieces, join);
        }
        joined(&pieces, join)
    }

    fn call_in_groups(&mut self, pieces: &[Code], join: Join) -> Vec<Code> {
        let mut calls = Vec::new();
        let mut start = 0;
        let mut weight = 0;
        for (index, piece) in pieces.iter().enumerate() {
            if index > start && weight + piece.weight > MOST_WEIGHT {
                calls.push(self.call(&joined(&pieces[start..index], join), join));
                start = index;
                weight = 0;
            }
            weight += piece.weight;
        }
        calls.push(self.call(&joined(&pieces[start..], join), join));
        calls
    }

    /// Makes `code` a function, or a closure where types have no names, and gives the call of it.
    pub(crate) fn call(&mut self, code: &Code, join: Join) -> Code {
        let body = &code.tokens;
        let result_and_body;
        let semicolon;
        if join == Join::Statements {
            result_and_body = quote!({ #body });
            semicolon = quote!(;);
        } else {
            result_and_body = quote!(-> bool { #body });
            semicolon = quote!();
        }
        if self.inputs.is_none() || self.loops.iter().any(Option::is_none) {
            return Code::new(quote!((|| #result_and_body)() #semicolon));
        }
        let mut loop_parameters = TokenStream::new();
        let mut loop_arguments = TokenStream::new();
        for (variable, kind) in self.loops.iter().flatten() {
            loop_parameters.extend(quote!(, #variable: #kind));
            loop_arguments.extend(quote!(, #variable));
        }
        let name = format_ident!("part_{}", self.functions.len());
        let call = Code::new(quote!(#name(inputs, out #loop_arguments) #semicolon));
        self.functions.push(Function {
            name,
            loop_parameters,
            result_and_body,
        });
        call
    }

    /// The items of a module whose function `block` runs `block`, with `out` of the type `sink`.
    pub(crate) fn declare(
        &self,
        block: &TokenStream,
        qualifier: &TokenStream,
        sink: &TokenStream,
    ) -> TokenStream {
        let inputs = &self.inputs;
        let parameters = quote!(inputs: &#inputs, out: &mut #sink);
        let mut items = quote! {
            use super::*;
            pub(super) #qualifier fn block(#parameters) { #block }
        };
        for function in &self.functions {
            let Function {
                name,
                loop_parameters,
                result_and_body,
            } = function;
            items
                .extend(quote!(#qualifier fn #name(#parameters #loop_parameters) #result_and_body));
        }
        items
    }
}

fn joined(pieces: &[Code], join: Join) -> Code {
    let each = pieces.iter().map(|piece| &piece.tokens);
    let tokens = match join {
        Join::Statements => quote!(#(#each)*),
        Join::And if pieces.is_empty() => quote!(true),
        Join::Or if pieces.is_empty() => quote!(false),
        Join::And => quote!((#(#each)&&*)),
        Join::Or => quote!((#(#each)||*)),
    };
    let weight = Code::total_weight(pieces);
    Code { tokens, weight }
}
