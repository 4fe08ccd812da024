//! Values of a user's own types. The code probes each for how it can be read, as
//! `warren_rules::__private::probe` explains.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use warren_rules_compiler::Value;
use warren_rules_compiler::template::{
    Expr, Inputs, Loop, Operator, Read, Step, Usage, each_read, filter_call,
};
use warren_rules_runtime::filters::Argument;

use super::checks::{Checks, Demand};
use super::ordered;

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
    needs_string: bool,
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

    fn variable(&mut self) -> Ident {
        self.variables += 1;
        format_ident!("_value_{}", self.variables)
    }

    /// The span of the field that `read` starts from, and the spelling of its type.
    fn source(&self, read: &Read) -> (Span, Spelling) {
        let (span, spelling) = match &self.inputs[self.inputs.way_to(read.input)[0]].step {
            Step::Field(name) => self.owner.field(name),
            _ => self.owner.field(""),
        };
        // With the macro's own hygiene, lints leave the code alone.
        (Span::call_site().located_at(span), spelling)
    }

    /// The field that `read` names, if its type is spelt as `wanted`.
    fn field_of(&self, read: &Read, wanted: Spelling) -> Option<TokenStream> {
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
        let plain_item = way.get(1).filter(|_| spelling == Spelling::List).copied();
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
                Some(_)
                    if plain_item == Some(*input)
                        && matches!(inputs[*input].step, Step::Item(_)) => {}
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

    /// `method` of the input's probe, which gives what outlives the input.
    fn scalar(
        &mut self,
        read: &Read,
        demand: Demand,
        method: &TokenStream,
        absent: &TokenStream,
    ) -> TokenStream {
        self.access(read, absent, &mut |this, it| {
            this.ask(read, demand, &it, method)
        })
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

    pub(super) fn print(&mut self, value: &Expr) -> TokenStream {
        let write = self.write(value, &quote!(out));
        quote!(#write out.end_value();)
    }

    /// Statements that write the text of what `reference` leads to.
    pub(super) fn write_reference(
        &mut self,
        read: &Read,
        reference: &TokenStream,
        sink: &TokenStream,
    ) -> TokenStream {
        let printable = self.ask(read, Demand::PRINT, reference, &quote!(printable()));
        quote!(__w::Print::print(#printable.display(), #sink);)
    }

    /// Statements that write the text of `value` to `sink`, a `&mut impl fmt::Write`.
    pub(super) fn write(&mut self, value: &Expr, sink: &TokenStream) -> TokenStream {
        let (operator, operands) = match value {
            Expr::Known(value) => {
                let text = value.text();
                return quote!(let _ = ::core::fmt::Write::write_str(#sink, #text););
            }
            Expr::Read(read) if read.usage == Usage::String => {
                return self.access(read, &quote!(), &mut |this, it| {
                    let text = this.ask(read, Demand::STRING, &it, &quote!(string()));
                    quote!(__w::Print::print(#text, #sink);)
                });
            }
            Expr::Read(read) if read.usage == Usage::Text => {
                if let Some(text) = self.field_of(read, Spelling::Text) {
                    return quote!(let _ = ::core::fmt::Write::write_str(#sink, &#text););
                }
                return self.access(read, &quote!(), &mut |this, it| {
                    this.write_reference(read, &it, sink)
                });
            }
            Expr::Read(_) => (&Operator::Length, &[][..]),
            Expr::Apply(operator, operands) => (operator, &operands[..]),
        };
        match (operator, operands) {
            (Operator::Join, [Expr::Read(list), separator]) => {
                let (separator, item) = (
                    self.write(separator, sink),
                    self.write_reference(list, &quote!(&item), sink),
                );
                self.access(list, &quote!(), &mut |this, it| {
                    let items = this.ask(list, Demand::ITEMS, &it, &quote!(items()));
                    quote!(for (position, item) in #items.enumerate() { if position > 0 { #separator } #item })
                })
            }
            (Operator::Filter(index), [text, ..]) => {
                let ((filter, arguments), text) =
                    (filter_call(*index, operands), self.string(text));
                let (name, arguments) = (
                    format_ident!("{}", filter.names[0]),
                    arguments.iter().map(argument),
                );
                quote!(let _ = (__w::filters::#name::FILTER.apply)(&#text, &[#(#arguments),*], #sink);)
            }
            _ => {
                let integer = self.integer(value);
                quote!(let _ = ::core::fmt::Write::write_str(#sink, __w::Digits::of((#integer) as i64).text());)
            }
        }
    }

    /// What dereferences to the text of `value`.
    fn string(&mut self, value: &Expr) -> TokenStream {
        if let Expr::Known(value) = value {
            return value.text().to_token_stream();
        }
        self.needs_string = true;
        let text = self.variable();
        let write = self.write(value, &quote!(&mut #text));
        quote!(({ let mut #text = __Text::new(); #write #text }))
    }

    /// An `i128`.
    pub(super) fn integer(&mut self, value: &Expr) -> TokenStream {
        match value {
            Expr::Known(value) => value.number().to_token_stream(),
            Expr::Read(read) if self.inputs[read.input].step == Step::Index => {
                format_ident!("_index_{}", self.inputs[read.input].depth).to_token_stream()
            }
            Expr::Read(read) if read.usage == Usage::Length => {
                self.scalar(read, Demand::LENGTH, &quote!(length()), &quote!(0))
            }
            Expr::Read(read) => self.scalar(read, Demand::INTEGER, &quote!(integer()), &quote!(0)),
            Expr::Apply(Operator::Predecessor, operands) => {
                let index = self.integer(&operands[0]);
                quote!(#index - 1)
            }
            Expr::Apply(_length, operands) => {
                let text = self.string(&operands[0]);
                quote!(#text.chars().count() as i128)
            }
        }
    }

    pub(super) fn test(&mut self, test: &Expr) -> TokenStream {
        let (operator, a, b) = match test {
            Expr::Apply(operator, operands) => (operator, &operands[0], &operands[1]),
            Expr::Read(read) => return self.flag(read),
            Expr::Known(value) => return value.is_true().to_token_stream(),
        };
        match (operator, a, b) {
            (Operator::Order(ordering), ..) => {
                ordered(&self.integer(a), *ordering, &self.integer(b))
            }
            (Operator::In, _, Expr::Read(list)) => {
                let (wanted, no) = (self.string(a), quote!(false));
                let item = self.write_reference(list, &quote!(&item), &quote!(&mut text));
                self.access(list, &no, &mut |this, it| {
                    let members = this.ask(list, Demand::MEMBERS, &it, &quote!(members()));
                    quote!(match (&*#wanted, #members) {
                        (wanted, (::core::option::Option::Some(text), _)) => text.contains(wanted),
                        (wanted, (_, mut items)) => items.any(|item| { let mut text = __w::Comparison::with(wanted); #item text.is_equal() }),
                    })
                })
            }
            (Operator::In, ..) => {
                let (wanted, text) = (self.string(a), self.string(b));
                quote!(#text.contains(&*#wanted))
            }
            (_, Expr::Read(a), Expr::Read(b)) if a.usage == Usage::Comparable => {
                self.access(a, &quote!(false), &mut |this, first| {
                    let first = this.ask(a, Demand::COMPARE, &first, &quote!(comparable()));
                    this.access(b, &quote!(false), &mut |this, second| {
                        let second = this.ask(b, Demand::COMPARE, &second, &quote!(comparable()));
                        this.ask(
                            a,
                            Demand::COMPARE,
                            &quote!(&(#first, #second)),
                            &quote!(is_equal()),
                        )
                    })
                })
            }
            _ => {
                let (known, other) = if matches!(a, Expr::Known(Value::Text(_))) {
                    (a, b)
                } else {
                    (b, a)
                };
                let (known, write) = (self.string(known), self.write(other, &quote!(&mut text)));
                quote!(match __w::Comparison::with(&#known) { mut text => { #write text.is_equal() } })
            }
        }
    }

    fn flag(&mut self, read: &Read) -> TokenStream {
        let (is_generic, no) = (self.source(read).1 == Spelling::Generic, quote!(false));
        if read.usage == Usage::Truth {
            let text = self
                .field_of(read, Spelling::Text)
                .map(|it| quote!(!#it.is_empty()));
            if let Some(truth) = text.or_else(|| self.field_of(read, Spelling::Bool)) {
                return truth;
            }
        }
        match read.usage {
            _ if self.inputs[read.input].step == Step::IsLast => {
                format_ident!("_last_{}", self.inputs[read.input].depth).to_token_stream()
            }
            Usage::Bool => self.scalar(read, Demand::BOOL, &quote!(flag()), &no),
            Usage::Presence if is_generic => {
                self.scalar(read, Demand::PRESENCE, &quote!(is_some()), &no)
            }
            Usage::Presence => self.access(
                read,
                &no,
                &mut |_, it| quote!(__probe(#it).opened().0.is_some()),
            ),
            _ => self.access(read, &no, &mut |this, reference| {
                // What a generic type holds may be an empty string, and no record.
                let answer = if is_generic {
                    quote!(__w::No)
                } else {
                    quote!(_is_option)
                };
                let truth = this.ask(read, Demand::TEST, &quote!(value), &quote!(truth(#answer)));
                quote!(match __probe(#reference).opened() {
                    (::core::option::Option::Some(value), _is_option) => #truth,
                    _ => false,
                })
            }),
        }
    }
}

pub(super) fn item_name(depth: usize) -> Ident {
    format_ident!("_item_{depth}")
}

fn argument(argument: &Argument) -> TokenStream {
    match argument {
        Argument::Text(text) => quote!(__w::filters::Argument::Text(#text)),
        Argument::Width(width) => quote!(__w::filters::Argument::Width(#width)),
        Argument::Flag(flag) => quote!(__w::filters::Argument::Flag(#flag)),
    }
}
