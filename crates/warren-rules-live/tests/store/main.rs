//! The store, through its public API.

mod behaviour;
mod database;
mod dependencies;
mod file;
mod memory;
mod migration;
mod open_file;
#[cfg(unix)]
mod permissions;
#[cfg(all(unix, feature = "postgres"))]
mod postgres;
mod reads;

use database::Database;
