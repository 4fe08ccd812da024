//! Scratch crates that use `warren-rules` as a user's crate does, built by real cargo runs.

mod assembly;
mod build;
mod consumer;
pub mod extremes;

use std::fs;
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

/// Writes the file at `path` within `base`, and the folders that lead to it.
pub fn write(base: &Path, path: &str, content: impl AsRef<[u8]>) {
    let file = base.join(path);
    fs::create_dir_all(file.parent().expect("a file has a folder"))
        .expect("the folder can be made");
    fs::write(file, content).expect("the file can be written");
}
