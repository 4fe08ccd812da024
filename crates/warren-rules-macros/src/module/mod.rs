//! A root as a module: a type for each input, and the code that writes the block for them. Where
//! each file is a mode, there is also a constant for each file that reads no input.

mod block;
mod constants;
mod files;
mod inputs;
mod modes;
mod types;

use proc_macro2::TokenStream;
use quote::quote;
use warren_rules_compiler::{Bundle, RootKind, Schema, fingerprint, lookalikes};

use modes::Modes;
pub(crate) use types::Types;

use crate::arguments::Item;
use crate::cache::Compiled;
use crate::call::Call;
use crate::names::normalize;

impl Call<'_> {
    /// After an error in a rule the items are still there, so that the code that uses them is checked.
    pub(crate) fn module(
        &mut self,
        item: &Item,
        compiled: &Compiled,
        bundle: &Bundle,
    ) -> TokenStream {
        self.report(compiled, None, Vec::new());
        let doc;
        let items;
        if bundle.separate_prompts {
            doc = "Prompts that were checked at compile time. Each that reads no input is a constant.";
            items = self.items_of_prompts(compiled, bundle);
        } else {
            doc = "Rules that were checked at compile time. `Inputs` gives their block.";
            items = self.items_of_rules(compiled, bundle);
        }
        let Some(mut items) = items else {
            return self.failed_item(item);
        };
        if bundle.kind == RootKind::Folder {
            let root = self.arguments.root_path();
            items.extend(files::declare(&self.facade, &root, compiled, bundle));
        }
        let preamble = if self.problems.has_errors() {
            self.problems.items()
        } else {
            self.preamble(compiled, fingerprint(&items.to_string()), None)
        };
        let Item {
            attributes,
            visibility,
            name,
            ..
        } = item;
        quote! {
            #attributes
            ///
            #[doc = #doc]
            #visibility mod #name {
                #preamble
                #items
            }
        }
    }

    /// `None` if the modes or the inputs give no valid Rust.
    fn items_of_rules(&mut self, compiled: &Compiled, bundle: &Bundle) -> Option<TokenStream> {
        let variants = self.variants(bundle);
        let default = self.default_position(bundle);
        let lookalikes = lookalikes(bundle, normalize);
        for problem in &lookalikes {
            self.add(problem);
        }
        if variants.len() < bundle.modes.len()
            || !bundle.templates.is_declared_well
            || !lookalikes.is_empty()
        {
            return None;
        }
        let modes = Modes::all(bundle);
        let types = Types::new(&self.facade, &bundle.templates, &modes);
        let mut items = types.declare(default);
        items.extend(inputs::implement(self, compiled, &modes, &types).items);
        Some(items)
    }

    /// `None` after a mistake in the declarations.
    fn items_of_prompts(&mut self, compiled: &Compiled, bundle: &Bundle) -> Option<TokenStream> {
        let templates = &bundle.templates;
        let fields = templates.schema.fields(Schema::INPUTS);
        let is_declared = fields.iter().any(|&slot| Some(slot) != templates.mode);
        if is_declared && !templates.is_declared_well && self.problems.has_errors() {
            return None;
        }
        let has_types =
            is_declared && templates.is_declared_well && lookalikes(bundle, normalize).is_empty();
        let modes = if has_types {
            Modes::of_declared_prompts(bundle)
        } else {
            Modes::none(bundle)
        };
        let default = self.default_prompt(&modes);
        let mut items = constants::items(bundle, !self.problems.has_errors());
        if !has_types {
            return Some(items);
        }

        let facade = &self.facade;
        let types = Types::new(facade, templates, &modes);
        let mut typed = types.declare(default);
        if !modes.selections.is_empty() {
            let implementation = inputs::implement(self, compiled, &modes, &types);
            let methods = implementation.items;
            // A program with no allocator may still use the other prompts.
            if implementation.needs_alloc {
                typed.extend(quote!(#facade::__if_alloc!({ #methods });));
            } else {
                typed.extend(methods);
            }
        }
        // The names of folders are in lower case, and they win over what a glob imports. So no
        // folder can clash with these items.
        items.extend(quote! {
            mod __Inputs { #typed }
            pub use self::__Inputs::*;
        });
        Some(items)
    }

    /// The position among `modes` of the prompt that `default` names.
    fn default_prompt(&mut self, modes: &Modes) -> Option<usize> {
        let name = self.arguments.default.as_ref()?;
        let message = if modes.selections.is_empty() {
            "this module has no `Mode`, so there is no `default`\n\
             help: `Mode` has the prompts whose inputs are all declared in `[inputs]`"
        } else if let Some(position) = modes.position(&name.value()) {
            return Some(position);
        } else if self.position(modes.bundle, name).is_some() {
            "this prompt is not in `Mode`, so it cannot be the `default`\n\
             help: declare each input that it reads, and give it a name that makes a variant of its own"
        } else {
            return Some(0);
        };
        self.problems.add_error(name.span(), message.to_owned());
        Some(0)
    }
}
