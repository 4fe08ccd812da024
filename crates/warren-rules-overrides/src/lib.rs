//! Lays a folder on the disk, or strings, over the prompts that `warren-rules` compiled into a program.
//!
//! An override passes the same compiler when it loads, so rendering returns no error. The
//! compiled prompts stay the default and the fallback.
//!
//! ```
//! use warren_rules::Render;
//! use warren_rules_overrides::Overrides;
//!
//! warren_rules::rules!(mod prompts = "tests/roots/greeting", untracked);
//!
//! #[derive(Render)]
//! #[render("tests/roots/greeting", mode = "hello", untracked)]
//! struct Hello {
//!     name: &'static str,
//! }
//!
//! # let folder = tempfile::tempdir()?;
//! # let folder = folder.path();
//! let overrides = Overrides::new(prompts::FILES, folder);
//! assert_eq!(overrides.render(&Hello { name: "Ada" }), "Greet Ada.\n");
//!
//! std::fs::write(folder.join("hello.md"), "Greet {{ name }} in French.\n")?;
//! overrides.refresh()?;
//! assert_eq!(overrides.render(&Hello { name: "Ada" }), "Greet Ada in French.\n");
//!
//! std::fs::write(folder.join("hello.md"), "Greet {{ nmae }} in Dutch.\n")?;
//! assert!(overrides.refresh().unwrap_err().to_string().contains("did you mean `name`?"));
//! assert_eq!(overrides.render(&Hello { name: "Ada" }), "Greet Ada in French.\n");
//!
//! overrides.set("hello", "{{ super() }}Be warm.")?;
//! assert_eq!(overrides.render(&Hello { name: "Ada" }), "Greet Ada.\nBe warm.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Without `render`, only the command's way in is left, which has no use for some of the rest.
#![cfg_attr(not(feature = "render"), allow(dead_code))]

mod command;
mod dropped;
mod folder;
mod judge;
mod layer;
mod lints;
mod locks;
mod memory;
mod names;
mod problem;
mod root;
mod strings;
mod texts;
mod trial;
mod uses;
mod version;

#[cfg(feature = "render")]
mod accepted;
#[cfg(feature = "render")]
mod explainer;
#[cfg(feature = "render")]
mod explanation;
#[cfg(feature = "render")]
mod host;
#[cfg(feature = "render")]
mod legend;
#[cfg(feature = "render")]
mod overrides;
#[cfg(feature = "render")]
mod recording;
#[cfg(feature = "render")]
mod scope;
#[cfg(feature = "render")]
mod sources;
#[cfg(feature = "render")]
mod state;
#[cfg(feature = "render")]
mod values;

#[doc(hidden)]
pub use command::Overlaid;
#[cfg(feature = "render")]
pub use explanation::{Explanation, Span};
#[cfg(feature = "render")]
pub use overrides::Overrides;
pub use problem::{Error, Problem};
