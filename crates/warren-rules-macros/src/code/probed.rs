//! Reaches the values of a user's own types. The code probes each for how it can be read, as
//! `warren_rules::__private::probe` explains.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use warren_rules_compiler::template::{Inputs, Loop, Read, Step, Usage, ValueUse, each_read};

use super::checks::{Checks, Demand};
use super::nesting::Printed;

/// What holds the inputs.
pub(crate) trait Owner {
    /// The expression whose fields they are.
    fn base(&self) -> TokenStream;

    /// Where the field `name` is declared, and what that says of its type.
    fn field(&self, name: &str) -> (Span, Spelling);

    /// Whether the macro has seen that there is a field `name`.
    fn has_field(&self, name: &str) -> bool;

    /// Whether we generate the types, so that every member is there and no `Display` fails.
    fn is_generated(&self) -> bool;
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
    /// The values written so far that may be prompts, while they are being collected.
    pub(crate) printed: Option<Printed>,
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
            printed: None,
        }
    }

    /// The items that the code so far needs.
    pub(crate) fn items(&self) -> TokenStream {
        let mut items = self.checks.items();
        if self.needs_string {
            let message = "these rules use a filter, or compare two texts, which needs the cargo feature `alloc` of `warren-rules`";
            items.extend(quote! {
                __facade::__if_alloc!({} else { ::core::compile_error!(#message); });
            });
        }
        items
    }

    /// Without overrides in the build, a prompt lends nothing.
    #[cfg(not(feature = "overrides"))]
    pub(crate) fn lending(
        &mut self,
        _files: &[&[warren_rules_compiler::template::Node]],
    ) -> TokenStream {
        TokenStream::new()
    }

    pub(super) fn variable(&mut self) -> Ident {
        self.variables += 1;
        format_ident!("_value_{}", self.variables)
    }

    pub(super) fn value_use(&self, read: &Read) -> ValueUse {
        ValueUse::of(self.inputs, read)
    }

    /// The span of the field that `value` starts from, and the spelling of its type.
    pub(super) fn source(&self, value: &ValueUse) -> (Span, Spelling) {
        let (span, spelling) = match &value.way[0].step {
            Step::Field(name) => self.owner.field(name),
            _ => self.owner.field(""),
        };
        // With the macro's own hygiene, lints leave the code alone.
        (Span::call_site().located_at(span), spelling)
    }

    /// The field that `value` is, if its type is spelt as `wanted`.
    pub(super) fn field_spelt(&self, value: &ValueUse, wanted: Spelling) -> Option<TokenStream> {
        let (span, spelling) = self.source(value);
        if spelling != wanted || value.way.len() > 1 {
            return None;
        }
        Some(member(&self.owner.base(), value.step(), span))
    }

    /// A `&Context`. Generated types hold no prompts, so their code keeps none.
    pub(super) fn context(&self) -> TokenStream {
        if self.owner.is_generated() {
            quote!(&__w::Context::new())
        } else {
            quote!(_context)
        }
    }

    /// A `Marker`, from which rustc tells whether `value` is a prompt.
    pub(super) fn marker(&mut self, value: &ValueUse) -> TokenStream {
        match &mut self.printed {
            Some(printed) if value.usage != Usage::String => printed.add(value),
            _ => quote!(__w::Marker::NEW),
        }
    }

    /// The statements for a cache boundary.
    pub(super) fn boundary(&mut self) -> TokenStream {
        let Some(printed) = &mut self.printed else {
            return quote!(out.boundary(););
        };
        printed.note_boundary();
        quote!(out.boundary(); _context.pass_boundary();)
    }

    /// What the `Result` of a value's `Display` holds.
    pub(super) fn checked(&self, result: &TokenStream) -> TokenStream {
        if self.owner.is_generated() {
            quote!(#result.unwrap_or_default())
        } else {
            quote!(_context.check(#result))
        }
    }

    /// What `method` of the probe of `reference` gives, if its type meets the `demand`.
    pub(super) fn ask(
        &mut self,
        value: &ValueUse,
        demand: Demand,
        reference: &TokenStream,
        method: &str,
        argument: Option<TokenStream>,
    ) -> TokenStream {
        let (span, _) = self.source(value);
        let method = Ident::new(method, span);
        let verdict = quote_spanned!(span=> __w::probe(#reference).followed().#method(#argument));
        self.checks.demand(demand, &value.place, span, &verdict)
    }

    /// The same for the use that `value` makes, and a method with no argument.
    pub(super) fn ask_for(
        &mut self,
        value: &ValueUse,
        reference: &TokenStream,
        method: &str,
    ) -> TokenStream {
        self.ask(value, Demand::Use(value.usage), reference, method, None)
    }

    /// What `then` makes of a reference to the value, or `absent` where an `Option` that was shown
    /// to be there is not. Only a method that changes its answer leads to that.
    pub(super) fn access(
        &mut self,
        value: &ValueUse,
        absent: &TokenStream,
        then: Then<'_, 'a>,
    ) -> TokenStream {
        let (span, _) = self.source(value);
        let mut place = self.owner.base();
        let mut options = Vec::new();
        for index in value.last_item().unwrap_or(0)..value.way.len() {
            let stop = &value.way[index];
            place = match &stop.step {
                Step::Item(depth) => {
                    let item = item_name(*depth);
                    quote!((*#item))
                }
                step => member(&self.owner_of(value, index, place), step, span),
            };
            if stop.is_opened {
                let variable = self.variable();
                options.push((variable.clone(), place));
                place = quote!((*#variable));
            }
        }
        let mut code = then(self, quote!(&#place));
        for (variable, option) in options.into_iter().rev() {
            code = if_present(&quote!(&#option), &variable, &code, absent);
        }
        code
    }

    /// `place`, ready for the member at `index` of the way to be read from it.
    fn owner_of(&mut self, value: &ValueUse, index: usize, place: TokenStream) -> TokenStream {
        let (span, spelling) = self.source(value);
        let step = &value.way[index].step;
        let is_own_field =
            index == 0 && matches!(step, Step::Field(name) if self.owner.has_field(name));
        if is_own_field || self.owner.is_generated() {
            return place;
        }
        let mut reference = quote!(&#place);
        let is_no_option = index == 0
            || value.way[index - 1].is_opened
            || (spelling == Spelling::List && index == 2 && value.last_item() == Some(1));
        if !is_no_option && step.answer_if_present().is_none() {
            reference = self.ask(value, Demand::Member, &reference, "owner", None);
        }
        self.checks.at(&value.place, span, &reference)
    }

    /// What `then` makes of an iterator over the items of `list`, unless that is absent.
    pub(super) fn with_items(&mut self, list: &ValueUse, then: Then<'_, 'a>) -> TokenStream {
        if let Some(field) = self.field_spelt(list, Spelling::List) {
            return then(self, quote!(#field.iter()));
        }
        let nothing = TokenStream::new();
        self.access(list, &nothing, &mut |probed, reference| {
            if !list.usage.takes_option() {
                let items = probed.ask_for(list, &reference, "items");
                return then(probed, items);
            }
            let variable = probed.variable();
            let items = probed.ask_for(list, &quote!(#variable), "items");
            if_present(&reference, &variable, &then(probed, items), &nothing)
        })
    }

    pub(super) fn each(
        &mut self,
        each: &Loop,
        filter: Option<TokenStream>,
        body: &TokenStream,
    ) -> TokenStream {
        let depth = self.inputs[each.item].depth;
        let item = item_name(depth);
        let filter = filter.map(|filter| quote!(.filter(|#item| #filter)));
        let mut start = TokenStream::new();
        let mut count = TokenStream::new();
        if self.reads_counter(each, &Step::Index) {
            let index = index_name(depth);
            start = quote!(let mut #index = 0_usize;);
            count = quote!(#index += 1;);
        }
        let last = self
            .reads_counter(each, &Step::IsLast)
            .then(|| last_name(depth));
        let list = self.value_use(&each.list);
        self.with_items(&list, &mut |_, items| match &last {
            None => quote!(#start for ref #item in #items #filter { #count #body }),
            Some(last) => quote! {
                #start
                match &mut #items #filter .peekable() {
                    items => while let ::core::option::Option::Some(ref #item) = items.next() {
                        let #last = items.peek().is_none();
                        #count #body
                    }
                }
            },
        })
    }

    /// Whether the body of `each` reads this one of the loop's counters.
    fn reads_counter(&self, each: &Loop, counter: &Step) -> bool {
        let mut reads = false;
        each_read(&each.body, &mut |read| {
            let input = &self.inputs[read.input];
            reads |= input.parent == each.item && input.step == *counter;
        });
        reads
    }
}

/// The field, method or position that `step` names.
fn member(owner: &TokenStream, step: &Step, span: Span) -> TokenStream {
    match step {
        Step::Field(name) => {
            let name = Ident::new_raw(name, span);
            quote_spanned!(span=> #owner.#name)
        }
        Step::Method(name) => {
            let name = Ident::new_raw(name, span);
            quote_spanned!(span=> #owner.#name())
        }
        Step::Position(position) => {
            let mut position = Literal::usize_unsuffixed(*position);
            position.set_span(span);
            quote_spanned!(span=> #owner.#position)
        }
        Step::Mode => quote!(#owner.mode),
        Step::Item(_) | Step::Index | Step::IsLast => unreachable!("these are variables"),
    }
}

/// `code`, with `variable` for what `reference` holds if that is an `Option`, and else for itself.
fn if_present(
    reference: &TokenStream,
    variable: &Ident,
    code: &TokenStream,
    absent: &TokenStream,
) -> TokenStream {
    quote! {
        match __w::probe(#reference).followed().opened().0 {
            ::core::option::Option::Some(#variable) => { #code }
            ::core::option::Option::None => { #absent }
        }
    }
}

/// The variable that holds a reference to the item of the loop at `depth`.
pub(super) fn item_name(depth: usize) -> Ident {
    format_ident!("_item_{depth}")
}

pub(super) fn index_name(depth: usize) -> Ident {
    format_ident!("_index_{depth}")
}

pub(super) fn last_name(depth: usize) -> Ident {
    format_ident!("_last_{depth}")
}
