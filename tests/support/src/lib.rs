//! Scratch crates that use `warren-rules` as a user's crate does, built by real cargo runs.

mod assembly;
mod build;
mod consumer;

use std::path::Path;

pub use assembly::instructions;
pub use build::Build;
pub use consumer::Consumer;

/// The root of this checkout.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .expect("this package is two levels down")
}

/// Whether `text` occurs in `bytes`.
pub fn holds(bytes: &[u8], text: &str) -> bool {
    String::from_utf8_lossy(bytes).contains(text)
}
