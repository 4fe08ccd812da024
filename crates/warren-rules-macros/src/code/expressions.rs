//! The code that prints and tests whole expressions over the values that [`Probed`] reaches.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use warren_rules_compiler::Value;
use warren_rules_compiler::template::{Expr, Operator, Read, Step, Usage, filter_call};
use warren_rules_runtime::filters::Argument;

use super::ordered;
use super::probed::{Probed, index_name, last_name};
use super::uses::write_str;

impl Probed<'_> {
    pub(super) fn print(&mut self, value: &Expr) -> TokenStream {
        let write = self.write(value, &quote!(out));
        quote!(#write out.end_value();)
    }

    /// Statements that write the text of `value` to `sink`, a `&mut impl fmt::Write`.
    fn write(&mut self, value: &Expr, sink: &TokenStream) -> TokenStream {
        match value {
            Expr::Known(known) => write_str(&known.text().to_token_stream(), sink),
            Expr::Read(read) if matches!(read.usage, Usage::Text | Usage::String) => {
                self.write_value(&self.value_use(read), sink)
            }
            Expr::Apply(Operator::Join, operands) => {
                let Expr::Read(list) = &operands[0] else {
                    unreachable!("only an input is joined");
                };
                let separator = self.string(&operands[1]);
                self.join(&self.value_use(list), &separator, sink)
            }
            Expr::Apply(Operator::Filter(index), operands) => {
                let (filter, arguments) = filter_call(*index, operands);
                let name = format_ident!("{}", filter.names[0]);
                let arguments = arguments.iter().map(argument);
                let text = self.string(&operands[0]);
                quote!(let _ = (__w::filters::#name::FILTER.apply)(#text, &[#(#arguments),*], #sink);)
            }
            _ => {
                let count = self.count(value);
                write_str(&quote!(__w::Digits::of((#count) as i64).text()), sink)
            }
        }
    }

    /// The text of `value`, as a `&str`.
    fn string(&mut self, value: &Expr) -> TokenStream {
        if let Expr::Known(known) = value {
            return known.text().to_token_stream();
        }
        self.needs_string = true;
        let text = self.variable();
        let write = self.write(value, &quote!(&mut #text));
        quote!(({ let mut #text = __w::String::new(); #write #text }).as_str())
    }

    /// A length or a loop's counter, as a `usize`.
    fn count(&mut self, value: &Expr) -> TokenStream {
        match value {
            Expr::Read(read) if read.usage == Usage::Length => self.length(&self.value_use(read)),
            Expr::Read(index) => index_name(self.inputs[index.input].depth).to_token_stream(),
            Expr::Apply(Operator::Predecessor, operands) => {
                let index = self.count(&operands[0]);
                quote!(#index - 1)
            }
            Expr::Apply(_length, operands) => {
                let text = self.string(&operands[0]);
                quote!(#text.chars().count())
            }
            Expr::Known(_) => unreachable!("a known integer is written as it is"),
        }
    }

    /// A `warren_rules::__private::Integer`.
    fn integer(&mut self, value: &Expr) -> TokenStream {
        let number = match value {
            Expr::Known(known) => known.number().to_token_stream(),
            Expr::Read(read) if read.usage == Usage::Integer && !self.is_counter(read) => {
                return self.integer_value(&self.value_use(read));
            }
            _ => self.count(value),
        };
        quote!(__w::Integer::from(#number))
    }

    fn is_counter(&self, read: &Read) -> bool {
        matches!(self.inputs[read.input].step, Step::Index | Step::IsLast)
    }

    /// A `bool`.
    pub(super) fn test(&mut self, test: &Expr) -> TokenStream {
        match test {
            Expr::Known(value) => value.is_true().to_token_stream(),
            Expr::Read(read) if self.is_counter(read) => {
                last_name(self.inputs[read.input].depth).to_token_stream()
            }
            Expr::Read(read) => self.flag(&self.value_use(read)),
            Expr::Apply(Operator::Order(ordering), operands) => {
                let left = self.integer(&operands[0]);
                let right = self.integer(&operands[1]);
                ordered(&left, *ordering, &right)
            }
            Expr::Apply(Operator::In, operands) => self.is_in(&operands[0], &operands[1]),
            Expr::Apply(_equal, operands) => self.are_equal(&operands[0], &operands[1]),
        }
    }

    fn is_in(&mut self, wanted: &Expr, members: &Expr) -> TokenStream {
        let wanted = self.string(wanted);
        if let Expr::Read(members) = members {
            return self.contains(&self.value_use(members), &wanted);
        }
        let text = self.string(members);
        quote!(#text.contains(#wanted))
    }

    fn are_equal(&mut self, left: &Expr, right: &Expr) -> TokenStream {
        let (whole, streamed) = match (left, right) {
            (Expr::Read(left), Expr::Read(right)) if left.usage == Usage::Comparable => {
                return self.are_inputs_equal(left, right);
            }
            // A known text needs no `String`.
            (_, Expr::Known(Value::Text(_))) => (right, left),
            _ => (left, right),
        };
        let whole = self.string(whole);
        let write = self.write(streamed, &quote!(&mut text));
        quote!(match __w::Comparison::with(#whole) { mut text => { #write text.is_equal() } })
    }

    fn are_inputs_equal(&mut self, left: &Read, right: &Read) -> TokenStream {
        let left = self.value_use(left);
        let right = self.value_use(right);
        let absent = quote!(false);
        self.with_comparable(&left, &absent, &mut |probed, first| {
            probed.with_comparable(&right, &absent, &mut |probed, second| {
                probed.ask_for(&left, &quote!(&(#first, #second)), "is_equal")
            })
        })
    }
}

fn argument(argument: &Argument) -> TokenStream {
    match argument {
        Argument::Text(text) => quote!(__w::filters::Argument::Text(#text)),
        Argument::Width(width) => quote!(__w::filters::Argument::Width(#width)),
        Argument::Flag(flag) => quote!(__w::filters::Argument::Flag(#flag)),
    }
}
