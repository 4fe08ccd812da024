//! Directives that an agent's users add at run time, on top of the compiled ones.
//!
//! A [`Store`] keeps them in a SQLite file and holds the finished block in memory, so building a
//! prompt does no I/O.
//!
//! ```
//! use warren_rules::{Prompt, Rules, directives};
//! use warren_rules_live::Store;
//!
//! static CONFIG: Rules = directives!("config.yaml");
//!
//! # let path = tempfile::NamedTempFile::new()?;
//! let store = Store::open(&path, CONFIG)?;
//! store.add("Answer in Dutch.")?;
//!
//! let directives = store.snapshot();
//! let prompt = Prompt::new().directives(&directives).persona("You are a travel agent.");
//! assert!(prompt.to_string().contains("Answer in Dutch."));
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Owners`] keeps a store for each of many users, in that file or in PostgreSQL. [`tools`] lets a
//! model change the directives in conversation.
//!
//! | Cargo feature | Effect |
//! |---|---|
//! | `bundled` (default) | Compiles SQLite in, instead of linking the system's |
//! | `axum08` | Adds the module `axum08`: HTTP routes and a web panel for axum 0.8 |
//! | `postgres` | Adds `Owners::connect`, for replicas that share a PostgreSQL database |

#[cfg(feature = "axum08")]
pub mod axum08;
mod base;
mod cache;
mod conflict;
mod content;
mod database;
mod directive;
mod draft;
mod error;
mod footprint;
mod import;
mod json;
mod limits;
mod owners;
mod revision;
mod snapshot;
mod state;
mod storage;
mod store;
pub mod tools;
mod watcher;

pub use conflict::Conflict;
pub use directive::{Directive, Source};
pub use error::{Error, ErrorKind};
pub use import::ImportCounts;
pub use owners::Owners;
pub use snapshot::Snapshot;
pub use store::Store;

#[cfg(all(doctest, feature = "axum08", feature = "postgres"))]
#[doc = include_str!("../../../docs/live.md")]
#[doc = include_str!("../../../docs/live-databases.md")]
#[doc = include_str!("../../../docs/live-http.md")]
#[doc = include_str!("../../../docs/live-tools.md")]
struct Manual;
