//! Writes a prompt, and each prompt within it, with the overrides of one state.

use std::cell::Cell;
use std::fmt;

use warren_rules::__private::{AsCompiled, Context, Host, MarkedText, fingerprint_with_nested};
use warren_rules::Render;

use crate::accepted::AcceptedBlock;
use crate::state::State;

pub(crate) struct InForce<'a> {
    state: &'a State,
    /// How many boundaries follow the first nested prompt that reads a volatile input.
    spoilt_boundaries: Cell<u8>,
}

impl<'a> InForce<'a> {
    pub(crate) fn new(state: &'a State) -> Self {
        Self {
            state,
            spoilt_boundaries: Cell::new(0),
        }
    }

    pub(crate) fn marked(&self, prompt: &dyn Render) -> MarkedText {
        let context = Context::with_host(self);
        let mut marked = match self.override_of(prompt) {
            Some(block) => block.render(prompt, &context),
            None => prompt.__marked(&context),
        };
        context.assert_whole();
        // When an override is checked, the types of its values are not known.
        marked.drop_boundaries(self.spoilt_boundaries.get().into());
        marked
    }

    pub(crate) fn fingerprint(&self, prompt: &dyn Render) -> u64 {
        if prompt.__facts().is_some_and(|facts| facts.nests) {
            fingerprint_with_nested(prompt, self)
        } else {
            self.wording(prompt)
        }
    }

    fn override_of(&self, prompt: &dyn Render) -> Option<&'a AcceptedBlock> {
        let identity = prompt.__facts()?.identity;
        Some(self.state.by_identity.get(&identity)?)
    }
}

impl Host for InForce<'_> {
    fn write(
        &self,
        prompt: &dyn Render,
        out: &mut dyn fmt::Write,
        context: &Context<'_>,
    ) -> fmt::Result {
        let block = self.override_of(prompt);
        let reads_volatile = match block {
            Some(block) => block.reads_volatile,
            None => prompt.__facts().is_some_and(|facts| facts.reads_volatile),
        };
        if reads_volatile && self.spoilt_boundaries.get() == 0 {
            self.spoilt_boundaries.set(context.boundaries_ahead());
        }
        let Some(block) = block else {
            return prompt.__write_in(out, context);
        };
        out.write_str(&block.render(prompt, context).text)?;
        context.result()
    }

    fn wording(&self, prompt: &dyn Render) -> u64 {
        match self.override_of(prompt) {
            Some(block) => block.fingerprint,
            None => AsCompiled.wording(prompt),
        }
    }
}
