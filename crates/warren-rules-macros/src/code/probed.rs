//! Reaches the values of a user's own types. The code probes each for how it can be read, as
//! `warren_rules::__private::probe` explains.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use warren_rules_compiler::template::{Inputs, Loop, Read, Step, Usage, each_read};

use super::checks::{Checks, Demand};

/// What holds the inputs.
pub(crate) trait Owner {
    /// The expression whose fields they are.
    fn base(&self) -> TokenStream;

    /// Where the field `name` is declared, and what that says of its type.
    fn field(&self, name: &str) -> (Span, Spelling);
}

/// What the spelling of a field's type tells. The commonest types are read with no probe, as each
/// probe is work for rustc.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spelling {
    Bool,
    /// `String` or `&str`.
    Text,
    /// A `Vec` or a slice, with no `Option` in it.
    List,
    /// It may hold a type parameter.
    Generic,
    Other,
}

pub(crate) struct Probed<'a> {
    pub(super) inputs: &'a Inputs,
    owner: &'a dyn Owner,
    checks: Checks,
    /// How many variables have been named.
    variables: usize,
    pub(super) needs_string: bool,
}

/// Makes code of an expression.
type Then<'t, 'a> = &'t mut dyn FnMut(&mut Probed<'a>, TokenStream) -> TokenStream;

impl<'a> Probed<'a> {
    pub(crate) fn new(inputs: &'a Inputs, owner: &'a dyn Owner) -> Self {
        Self {
            inputs,
            owner,
            checks: Checks::default(),
            variables: 0,
            needs_string: false,
        }
    }

    pub(crate) fn items(&self) -> TokenStream {
        let message = "these rules use a filter, or compare two texts, which needs the cargo feature `alloc` of `warren-rules`";
        let (checks, alloc) = (
            self.checks.items(),
            self.needs_string
                .then(|| quote!(__facade::__alloc!(needed #message);)),
        );
        quote! {
            #[inline(always)]
            fn __probe<T: ?Sized>(value: &T) -> __w::Probe<'_, T, __Text> { __w::probe(value) }
            #checks
            #alloc
        }
    }

    pub(super) fn variable(&mut self) -> Ident {
        self.variables += 1;
        format_ident!("_value_{}", self.variables)
    }

    /// The span of the field that `read` starts from, and the spelling of its type.
    pub(super) fn source(&self, read: &Read) -> (Span, Spelling) {
        let (span, spelling) = match &self.inputs[self.inputs.way_to(read.input)[0]].step {
            Step::Field(name) => self.owner.field(name),
            _ => self.owner.field(""),
        };
        // With the macro's own hygiene, lints leave the code alone.
        (Span::call_site().located_at(span), spelling)
    }

    /// The field that `read` names, if its type is spelt as `wanted`.
    pub(super) fn field_of(&self, read: &Read, wanted: Spelling) -> Option<TokenStream> {
        let (span, spelling) = self.source(read);
        match &self.inputs[read.input].step {
            Step::Field(name)
                if spelling == wanted && self.inputs.way_to(read.input).len() == 1 =>
            {
                let (base, name) = (self.owner.base(), Ident::new_raw(name, span));
                Some(quote_spanned!(span=> #base.#name))
            }
            _ => None,
        }
    }

    /// `method` of the probe of what `reference` leads to.
    pub(super) fn ask(
        &mut self,
        read: &Read,
        demand: Demand,
        reference: &TokenStream,
        method: &TokenStream,
    ) -> TokenStream {
        let span = self.source(read).0;
        let method = TokenStream::from_iter(method.clone().into_iter().map(|mut it| {
            it.set_span(span);
            it
        }));
        let verdict = match demand {
            Demand::PRINT | Demand::OWNER => quote_spanned!(span=> __probe(#reference).#method),
            _ => quote_spanned!(span=> __probe(__probe(#reference).pointee()).#method),
        };
        self.checks.demand(demand, &read.place, span, &verdict)
    }

    /// What `then` makes of a reference to the input, or `absent` where an `Option` that was shown
    /// to be there is not. No inputs lead to that, but so nothing can panic.
    pub(super) fn access(
        &mut self,
        read: &Read,
        absent: &TokenStream,
        then: Then<'_, 'a>,
    ) -> TokenStream {
        let (inputs, (span, spelling)) = (self.inputs, self.source(read));
        let way = inputs.way_to(read.input);
        let plain_item = way
            .get(1)
            .copied()
            .filter(|it| spelling == Spelling::List && matches!(inputs[*it].step, Step::Item(_)));
        let way = &way[way
            .iter()
            .rposition(|it| matches!(inputs[*it].step, Step::Item(_)))
            .unwrap_or(0)..];
        let (mut place, mut opened) = (self.owner.base(), Vec::new());
        for (index, input) in way.iter().enumerate() {
            let name = |name: &str| Ident::new_raw(name, span);
            let (member, call) = match &inputs[*input].step {
                Step::Field(word) => (name(word).to_token_stream(), None),
                Step::Method(word) => (name(word).to_token_stream(), Some(quote!(()))),
                Step::Position(position) => {
                    (Literal::usize_unsuffixed(*position).to_token_stream(), None)
                }
                _ => (quote!(mode), None),
            };
            place = match inputs[*input].step {
                Step::Item(depth) => item_name(depth).to_token_stream(),
                _ => quote_spanned!(span=> #place.#member #call),
            };
            let next = way.get(index + 1).map(|it| &inputs[*it].step);
            let opens_itself = matches!(read.usage, Usage::Truth | Usage::Presence | Usage::Items);
            match next {
                None if opens_itself => {}
                Some(Step::Method(word)) if matches!(&**word, "is_some" | "is_none") => {}
                _ if read.shown.contains(input) => {
                    let variable = self.variable();
                    opened.push((
                        variable.clone(),
                        std::mem::replace(&mut place, quote!((*#variable))),
                    ));
                }
                Some(_) if plain_item == Some(*input) => {}
                Some(_) => {
                    place = self.ask(read, Demand::OWNER, &quote!(&#place), &quote!(owner()))
                }
                None => {}
            }
        }
        let open = |code, (variable, option): (Ident, TokenStream)| {
            quote!(match __probe(&#option).opened().0 {
                ::core::option::Option::Some(#variable) => { #code }
                ::core::option::Option::None => { #absent }
            })
        };
        opened.into_iter().rfold(then(self, quote!(&#place)), open)
    }

    /// What `then` makes of an iterator over the items of `list`, unless that is `None`.
    pub(super) fn with_items(
        &mut self,
        list: &Read,
        absent: &TokenStream,
        then: Then<'_, 'a>,
    ) -> TokenStream {
        if let Some(field) = self.field_of(list, Spelling::List) {
            return then(self, quote!(#field.iter()));
        }
        self.access(list, absent, &mut |this, reference| {
            let variable = this.variable();
            let items = this.ask(list, Demand::ITEMS, &quote!(#variable), &quote!(items()));
            let code = then(this, items);
            quote!(match __probe(#reference).opened().0 {
                ::core::option::Option::Some(#variable) => { #code }
                ::core::option::Option::None => { #absent }
            })
        })
    }

    pub(super) fn has_item(
        &mut self,
        list: &Read,
        item: usize,
        filter: &TokenStream,
    ) -> TokenStream {
        let item = item_name(self.inputs[item].depth);
        let found = self.with_items(
            list,
            &quote!(false),
            &mut |_, items| quote!(#items.any(|#item| #filter)),
        );
        quote!((#found))
    }

    pub(super) fn each(
        &mut self,
        each: &Loop,
        filter: Option<TokenStream>,
        body: &TokenStream,
    ) -> TokenStream {
        let (inputs, depth) = (self.inputs, self.inputs[each.item].depth);
        let (item, index, last) = (
            item_name(depth),
            format_ident!("_index_{depth}"),
            format_ident!("_last_{depth}"),
        );
        let (mut counts, mut peeks) = (false, false);
        each_read(&each.body, &mut |read| {
            let input = &inputs[read.input];
            counts |= input.parent == each.item && input.step == Step::Index;
            peeks |= input.parent == each.item && input.step == Step::IsLast;
        });
        let filter = filter.map(|it| quote!(.filter(|#item| #it)));
        let (start, count) = (
            counts.then(|| quote!(let mut #index = 0_i128;)),
            counts.then(|| quote!(#index += 1;)),
        );
        self.with_items(&each.list, &quote!(), &mut |_, items| match peeks {
            false => quote!(#start for #item in #items #filter { #count #body }),
            true => quote! {
                #start
                match &mut #items #filter .peekable() {
                    items => while let ::core::option::Option::Some(#item) = items.next() {
                        let #last = items.peek().is_none();
                        #count #body
                    }
                }
            },
        })
    }
}

pub(super) fn item_name(depth: usize) -> Ident {
    format_ident!("_item_{depth}")
}
