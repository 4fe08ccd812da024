//! The fingerprint of a prompt that holds others.

use core::cell::RefCell;
use core::fmt;

use crate::Render;
use crate::context::{Context, Host};

/// So many wordings are remembered, with no allocator. A further one counts each time it is sent.
const MOST_REMEMBERED: usize = 128;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

/// Writes each prompt with the wording that it was compiled with.
pub struct AsCompiled;

impl Host for AsCompiled {
    fn write(
        &self,
        prompt: &dyn Render,
        out: &mut dyn fmt::Write,
        context: &Context<'_>,
    ) -> fmt::Result {
        prompt.__write_in(out, context)
    }

    fn wording(&self, prompt: &dyn Render) -> u64 {
        match prompt.__facts() {
            Some(facts) => facts.wording,
            None => prompt.fingerprint(),
        }
    }
}

/// Carries on the hash of the wording of `prompt` over each distinct wording that it sends, in order.
pub fn fingerprint_with_nested(prompt: &dyn Render, host: &dyn Host) -> u64 {
    let wordings = Wordings {
        hash: host.wording(prompt),
        remembered: [0; MOST_REMEMBERED],
        count: 0,
    };
    let recorder = Recorder {
        host,
        wordings: RefCell::new(wordings),
    };
    // A value whose `Display` fails leaves the wordings as they are.
    _ = host.write(prompt, &mut Discard, &Context::with_host(&recorder));
    recorder.wordings.into_inner().hash
}

struct Wordings {
    hash: u64,
    remembered: [u64; MOST_REMEMBERED],
    count: usize,
}

impl Wordings {
    fn add(&mut self, wording: u64) {
        if self.remembered[..self.count].contains(&wording) {
            return;
        }
        if let Some(free) = self.remembered.get_mut(self.count) {
            *free = wording;
            self.count += 1;
        }
        for byte in wording.to_le_bytes() {
            self.hash = (self.hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
        }
    }
}

/// Notes each wording that `host` writes.
struct Recorder<'a> {
    host: &'a dyn Host,
    wordings: RefCell<Wordings>,
}

impl Host for Recorder<'_> {
    fn write(
        &self,
        prompt: &dyn Render,
        out: &mut dyn fmt::Write,
        context: &Context<'_>,
    ) -> fmt::Result {
        let wording = self.wording(prompt);
        self.wordings.borrow_mut().add(wording);
        self.host.write(prompt, out, context)
    }

    fn wording(&self, prompt: &dyn Render) -> u64 {
        self.host.wording(prompt)
    }
}

struct Discard;

impl fmt::Write for Discard {
    fn write_str(&mut self, _: &str) -> fmt::Result {
        Ok(())
    }
}
