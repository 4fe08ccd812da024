//! Spares several calls on one root from reading and compiling it several times.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Instant;

use warren_rules_compiler::{Compilation, Disk, Plan, Request, discover};

/// An editor keeps the macro loaded for hours, so only a few roots are remembered.
const REMEMBERED: usize = 4;
/// How many times as long as a root took to read it is taken to stay the same.
const PATIENCE: u32 = 30;

pub(crate) struct Compiled {
    pub(crate) plan: Plan,
    pub(crate) compilation: Compilation,
    /// The diagnostics that a call has given, by position, and whether that was one for one file.
    pub(crate) told: Mutex<HashMap<usize, bool>>,
    digest: OnceLock<u64>,
}

struct Entry {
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
    static RECENT: Mutex<Vec<Entry>> = Mutex::new(Vec::new());
    let (mut recent, start) = (
        RECENT.lock().unwrap_or_else(PoisonError::into_inner),
        Instant::now(),
    );
    let known = recent
        .iter()
        .position(|it| it.request == *request)
        .map(|it| recent.remove(it));
    let entry = match known {
        Some(entry) if for_one_block && start < entry.fresh_until => entry,
        _ => {
            let plan = discover(&Disk, request);
            let patience = start.elapsed() * PATIENCE;
            let compiled = known
                .map(|it| it.compiled)
                .filter(|it| it.plan == plan)
                .unwrap_or_else(|| {
                    let (compilation, told, digest) =
                        (plan.compile(), Mutex::default(), OnceLock::new());
                    Arc::new(Compiled {
                        plan,
                        compilation,
                        told,
                        digest,
                    })
                });
            Entry {
                request: request.clone(),
                compiled,
                fresh_until: Instant::now() + patience,
            }
        }
    };
    recent.insert(0, entry);
    recent.truncate(REMEMBERED);
    recent[0].compiled.clone()
}

impl Compiled {
    /// What tells this root from others, if overrides are in the build.
    pub(crate) fn digest(&self) -> Option<u64> {
        let hash = || {
            let mut hasher = DefaultHasher::new();
            self.plan
                .saved_settings()
                .map(|(_, text)| text)
                .hash(&mut hasher);
            self.plan
                .saved_files()
                .iter()
                .for_each(|it| (it.path, &it.text).hash(&mut hasher));
            hasher.finish()
        };
        cfg!(feature = "overrides").then(|| *self.digest.get_or_init(hash))
    }
}
