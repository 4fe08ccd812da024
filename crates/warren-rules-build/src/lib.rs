//! The build-script half of `warren-rules`.
//!
//! A macro cannot watch a folder, so alone it would miss a new rule. [`track`] has Cargo watch
//! the folder instead, and `rules!` refuses a folder that nothing tracks.

use std::env;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

/// Rebuilds the crate whenever anything in `folder` is added, edited, renamed or deleted.
///
/// Call it from `build.rs`, once for each rules folder, or once for a folder that holds several.
/// The path is relative to the crate's `Cargo.toml`.
///
/// Once a build script names something to watch, Cargo no longer reruns it for every other change
/// in the package. If yours reads other files, print `cargo::rerun-if-changed` for them too.
///
/// ```
/// // in `fn main` of build.rs
/// warren_rules_build::track(".warren/rules");
/// ```
pub fn track(folder: impl AsRef<Path>) {
    let package = env::var("CARGO_PKG_NAME").unwrap_or_default();
    print!("{}", instructions(&package, folder.as_ref()));
}

fn instructions(package: &str, folder: &Path) -> String {
    // Cargo reads lines of UTF-8 and trims them, so it would watch some other path.
    let survives = |path: &&str| !path.is_empty() && path.trim() == *path && !path.contains('\n');
    let Some(path) = folder.to_str().filter(survives) else {
        return format!(
            "cargo::error=cannot track {folder:?}: Cargo needs a path of one line of UTF-8, \
             not empty and with no space at either end\n"
        );
    };
    // One variable for each call. Its value names the package, since `cargo run` and `cargo test`
    // pass it on to any build that they start.
    let mut hasher = DefaultHasher::new();
    path.hash(&mut hasher);
    format!(
        "cargo::rerun-if-changed={path}\n\
         cargo::rustc-env=WARREN_RULES_TRACKED_{:016X}={package}:{path}\n",
        hasher.finish()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_that_cargo_would_misread_is_one_error_line() {
        for path in ["", "rules ", "a\ncargo::rustc-cfg=x"] {
            let printed = instructions("agent", Path::new(path));
            assert!(printed.starts_with("cargo::error=cannot track"));
            assert_eq!(printed.lines().count(), 1);
        }
    }
}
