//! Spares several calls on one root from reading and compiling it several times.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use warren_rules_compiler::{Compilation, Disk, Plan, Request, Root, discover, fingerprint};

/// An editor keeps the macro loaded for hours, so only a few roots are remembered.
const REMEMBERED: usize = 4;
/// A root is taken to stay the same for this many times as long as it took to read.
const FRESH_FOR_READ_TIMES: u32 = 30;

pub(crate) struct Compiled {
    pub(crate) plan: Plan,
    pub(crate) compilation: Compilation,
    /// The diagnostics that a call has given, by position, and whether that was one for one file.
    pub(crate) told: Mutex<HashMap<usize, bool>>,
    /// The root's own name, which is the same from any crate and in any checkout.
    name: String,
}

struct RecentRoot {
    request: Request,
    compiled: Arc<Compiled>,
    fresh_until: Instant,
}

/// A result is reused for a plan that is equal byte for byte.
///
/// A call `for_one_block` may be one of thousands, which must not each read the whole root. It
/// reuses what this process read a moment ago. An edit since then is later than the start of the
/// build, so Cargo builds again.
pub(crate) fn compile(request: &Request, for_one_block: bool) -> Arc<Compiled> {
    static RECENT: Mutex<Vec<RecentRoot>> = Mutex::new(Vec::new());
    let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    let position = recent.iter().position(|root| root.request == *request);
    let root = match position.map(|position| recent.remove(position)) {
        Some(known) if for_one_block && Instant::now() < known.fresh_until => known,
        known => read(request, known),
    };
    let compiled = root.compiled.clone();
    recent.insert(0, root);
    recent.truncate(REMEMBERED);
    compiled
}

fn read(request: &Request, known: Option<RecentRoot>) -> RecentRoot {
    let start = Instant::now();
    let plan = discover(&Disk, request);
    let fresh_for = start.elapsed() * FRESH_FOR_READ_TIMES;
    let compiled = match known {
        Some(known) if known.compiled.plan == plan => known.compiled,
        _ => Arc::new(Compiled {
            compilation: plan.compile(),
            plan,
            told: Mutex::default(),
            name: name_of(request),
        }),
    };
    RecentRoot {
        request: request.clone(),
        compiled,
        fresh_until: Instant::now() + fresh_for,
    }
}

fn name_of(request: &Request) -> String {
    let (Root::Folder(path) | Root::Config { path, .. }) = &request.root;
    let real = request.base.join(path).canonicalize().unwrap_or_default();
    let name = real.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

impl Compiled {
    /// What an override knows the block of `mode` by, given the fingerprint of its `wording`.
    ///
    /// A derive is rebuilt only for its own files, so no other file may have a part in this.
    pub(crate) fn identity(&self, mode: &str, wording: u64) -> u64 {
        fingerprint(&format!("{}/{mode}/{wording}", self.name))
    }
}
