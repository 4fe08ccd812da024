//! The code that prints, compares and tests the values that [`Probed`] reaches.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use warren_rules_compiler::Value;
use warren_rules_compiler::template::{Expr, Operator, Read, Step, Usage, filter_call};
use warren_rules_runtime::filters::Argument;

use super::checks::Demand;
use super::ordered;
use super::probed::{Probed, Spelling};

impl Probed<'_> {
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

fn argument(argument: &Argument) -> TokenStream {
    match argument {
        Argument::Text(text) => quote!(__w::filters::Argument::Text(#text)),
        Argument::Width(width) => quote!(__w::filters::Argument::Width(#width)),
        Argument::Flag(flag) => quote!(__w::filters::Argument::Flag(#flag)),
    }
}
