//! Spares several calls on one root from parsing it several times.

use std::sync::{Arc, Mutex, PoisonError};

use warren_rules_compiler::{Compilation, Plan};

/// An editor keeps the macro loaded for hours, so only a few roots are remembered.
const REMEMBERED: usize = 4;

pub(crate) struct Compiled {
    pub(crate) plan: Plan,
    pub(crate) compilation: Compilation,
}

/// Every call reads the disk anew, and a result is reused only for a plan that is equal byte for
/// byte, so it cannot be stale.
pub(crate) fn compile(plan: Plan) -> Arc<Compiled> {
    static RECENT: Mutex<Vec<Arc<Compiled>>> = Mutex::new(Vec::new());
    let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    let compiled = match recent.iter().position(|known| known.plan == plan) {
        Some(index) => recent.remove(index),
        None => Arc::new(Compiled {
            compilation: plan.compile(),
            plan,
        }),
    };
    recent.insert(0, compiled.clone());
    recent.truncate(REMEMBERED);
    compiled
}
