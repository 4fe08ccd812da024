//! Puts the Markdown's place in the headline of rustc's error for a value that does not fit.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use warren_rules_compiler::template::{Type, Usage};
use warren_rules_compiler::{Place, visible};

const OPTIONS: &str = "an `Option` can be read only where a test shows it to be there, as under `{{% if x is defined %}}`, or through `default`";
const DYNAMIC: &str = "a dynamic value, such as `serde_json::Value`, has no one type: give the field a type of its own, or call a method such as `as_str()`";
const NO_DISPLAY: &str = "for a type of your own, implement `Display`, derive `Render`, or print one of its fields or methods";
const ORDER: &str = "a `HashMap` or a `HashSet` has another order in each process, which spoils the provider's cache: use a `BTreeMap` or a `Vec`";

/// What a template does with a value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Demand {
    Use(Usage),
    /// It reads a field or a method of it.
    Member,
}

impl Demand {
    /// Completes "`Type` cannot …".
    fn failure(self) -> String {
        match self {
            Self::Use(usage) => format!("be {}", usage.participle()),
            Self::Member => "have its fields read without a test".to_owned(),
        }
    }

    fn notes(self) -> Vec<String> {
        let Self::Use(usage) = self else {
            return vec![OPTIONS.to_owned()];
        };
        let mut notes = vec![match usage {
            Usage::Presence => "where the type is generic, it must be an `Option`".to_owned(),
            Usage::Comparable => format!("both must be {}", usage.list_types(in_rust)),
            _ => format!("it may be {}", usage.list_types(in_rust)),
        }];
        if usage == Usage::Text {
            notes.push(NO_DISPLAY.to_owned());
        }
        if matches!(usage, Usage::Items | Usage::Texts) {
            notes.push(ORDER.to_owned());
        }
        if !usage.takes_option() {
            notes.push(OPTIONS.to_owned());
        }
        notes.push(DYNAMIC.to_owned());
        notes
    }
}

fn in_rust(kind: Type) -> Option<&'static str> {
    match kind {
        Type::Bool => Some("a `bool`"),
        Type::Integer => Some("an integer"),
        Type::Float => Some("a float"),
        Type::Text => Some("a string"),
        Type::Choice => Some("any other type with `Display` but a `bool`"),
        Type::Texts | Type::List | Type::Map => Some("a collection"),
        Type::Absent => Some("an `Option` that is not generic"),
        Type::Record => None,
    }
}

/// The items that name places.
#[derive(Default)]
pub(super) struct Checks {
    /// Each has a trait, by its position here. The line and the column are its parameters, as a
    /// trait for each place would slow the build.
    demands: Vec<(String, Demand)>,
    /// The names of the types that stand for the lines where a member is read.
    lines: BTreeSet<String>,
}

impl Checks {
    /// The value of `verdict`, which compiles only if that is a yes.
    pub(super) fn demand(
        &mut self,
        demand: Demand,
        place: &Place,
        span: Span,
        verdict: &TokenStream,
    ) -> TokenStream {
        let is_same = |(path, other): &(String, Demand)| *other == demand && path == place.path();
        let index = self.demands.iter().position(is_same).unwrap_or_else(|| {
            self.demands.push((place.path().to_owned(), demand));
            self.demands.len() - 1
        });
        let name = Ident::new(&format!("__Check{index}"), span);
        let (line, column) = place.position().unwrap_or_default();
        // Unlike a call, this leaves nothing for rustc to instantiate.
        quote_spanned!(span=> (#name::<#line, #column, _, _, _> { verdict: #verdict }).verdict.value)
    }

    /// `reference`, in a type that is named after `place`. If a member of it is missing, rustc's
    /// headline names that type.
    pub(super) fn at(&mut self, place: &Place, span: Span, reference: &TokenStream) -> TokenStream {
        let name = type_for_line(place);
        let wrapper = Ident::new(&name, span);
        self.lines.insert(name);
        quote_spanned!(span=> (#wrapper { __reference: #reference }))
    }

    pub(super) fn items(&self) -> TokenStream {
        let mut items = TokenStream::new();
        for (index, (path, demand)) in self.demands.iter().enumerate() {
            let check = format_ident!("__Check{index}");
            let fits = format_ident!("__Fits{index}");
            let path = visible(path).replace('{', "{{").replace('}', "}}");
            let message = format!(
                "{path}:{{LINE}}:{{COLUMN}}: `{{T}}` cannot {}",
                demand.failure()
            );
            let notes = demand.notes();
            items.extend(quote! {
                #[diagnostic::on_unimplemented(message = #message, label = "the template reads this", #(note = #notes),*)]
                trait #fits<T: ?Sized, const LINE: usize, const COLUMN: usize> {}
                #[diagnostic::do_not_recommend]
                impl<T: ?Sized, const LINE: usize, const COLUMN: usize> #fits<T, LINE, COLUMN> for __w::Yes {}
                struct #check<const LINE: usize, const COLUMN: usize, T: ?Sized, A: #fits<T, LINE, COLUMN>, V> {
                    verdict: __w::Verdict<T, A, V>,
                }
            });
        }
        for name in &self.lines {
            let wrapper = Ident::new(name, Span::call_site());
            items.extend(quote! {
                struct #wrapper<R> { __reference: R }
                impl<R> ::core::ops::Deref for #wrapper<R> {
                    type Target = R;
                    #[inline]
                    fn deref(&self) -> &R { &self.__reference }
                }
            });
        }
        items
    }
}

/// Such as `worker_md_line_3`. Beyond ASCII, rustc may warn of an identifier.
fn type_for_line(place: &Place) -> String {
    let (line, _) = place.position().unwrap_or_default();
    let file = place.path().rsplit(['/', '\\']).next().unwrap_or_default();
    let file = file.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if file.starts_with(|c: char| c.is_ascii_digit()) {
        format!("_{file}_line_{line}")
    } else {
        format!("{file}_line_{line}")
    }
}
