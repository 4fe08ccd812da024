//! Lends a prompt's values to its override: one answer for each reading that the prompt has.

use std::collections::{HashMap, HashSet};

use proc_macro2::TokenStream;
use quote::quote;
use warren_rules_compiler::template::{Expr, Node, Read, Step, Usage, each_read, visit};

use super::checks::Demand;
use super::probed::{Probed, item_name};

impl Probed<'_> {
    /// The method `__read` of the trait `Render`, for a prompt made of `files`.
    pub(crate) fn replies(&mut self, files: &[&[Node]]) -> TokenStream {
        let (inputs, mut readings, mut lists) = (self.inputs, Vec::new(), HashMap::new());
        for nodes in files {
            each_read(nodes, &mut |read| {
                if !matches!(
                    inputs[read.input].step,
                    Step::Index | Step::IsLast | Step::Mode
                ) {
                    readings.push(read.clone());
                    readings.extend(read.presence());
                }
            });
            visit(nodes, &mut |node| {
                if let Node::Loop(each) = node {
                    lists.entry(each.item).or_insert(&each.list);
                }
            });
        }
        let (mut arms, mut answered) = (Vec::new(), HashSet::new());
        for read in readings {
            let reading = inputs.reading(&read);
            if !answered.insert(reading) {
                continue;
            }
            let mut code = self.reply(&read);
            let items = inputs
                .way_to(read.input)
                .into_iter()
                .filter_map(|it| Some((inputs[it].depth, *lists.get(&it)?)));
            for (index, (depth, list)) in Vec::from_iter(items).into_iter().enumerate().rev() {
                let item = item_name(depth);
                code = self.with_items(list, &quote!(), &mut |_, items| {
                    quote!(if let ::core::option::Option::Some(#item) = #items.nth(_positions[#index]) { #code })
                });
            }
            arms.push(quote!(#reading => { #code }));
        }
        quote! {
            fn __read(&self, reading: u64, _positions: &[usize], mut _reply: &mut dyn __w::Reply) {
                let inputs = self;
                match reading { #(#arms)* _ => {} }
            }
        }
    }

    fn reply(&mut self, read: &Read) -> TokenStream {
        let (expr, sink) = (Expr::Read(read.clone()), quote!(&mut _reply));
        let list = |this: &mut Self, items: TokenStream| {
            let item = this.write_reference(read, &quote!(&item), &sink);
            quote!(_reply.list(); for item in #items { _reply.item(); #item })
        };
        match read.usage {
            Usage::Text | Usage::String => self.write(&expr, &sink),
            Usage::Presence => self.access(
                read,
                &quote!(),
                &mut |_, it| quote!(_reply.flag(__probe(#it).opened().0.is_some());),
            ),
            Usage::Truth | Usage::Bool => {
                let flag = self.test(&expr);
                quote!(_reply.flag(#flag);)
            }
            Usage::Integer | Usage::Length => {
                let integer = self.integer(&expr);
                quote!(_reply.integer(#integer);)
            }
            Usage::Items => self.with_items(
                read,
                &quote!(_reply.integer(0);),
                &mut |_, items| quote!(_reply.integer(#items.count() as i128);),
            ),
            Usage::Comparable => self.access(read, &quote!(), &mut |this, it| {
                let value = this.ask(read, Demand::COMPARE, &it, &quote!(comparable()));
                quote!(__w::Comparable::reply(&#value, _reply);)
            }),
            Usage::Texts => self.access(read, &quote!(), &mut |this, it| {
                let items = this.ask(read, Demand::ITEMS, &it, &quote!(items()));
                list(this, items)
            }),
            Usage::Members => self.access(read, &quote!(), &mut |this, it| {
                let members = this.ask(read, Demand::MEMBERS, &it, &quote!(members()));
                let list = list(this, quote!(items));
                quote!(match #members {
                    (::core::option::Option::Some(text), _) => __w::Print::print(text, #sink),
                    (_, items) => { #list }
                })
            }),
        }
    }
}
