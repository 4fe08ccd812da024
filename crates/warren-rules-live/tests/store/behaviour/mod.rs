//! What holds on every database. It runs on SQLite, and `postgres` runs it again.

mod block;
mod changes;
mod content;
mod import;
mod owners;
mod revisions;
pub(crate) mod secrets;
mod sharing;
mod tools;

use std::ops::Deref;
use std::sync::Barrier;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use warren_rules::{Rules, directives};
use warren_rules_live::{Directive, Error, ErrorKind, Owners, Store};

use crate::Database;

pub(crate) const CONFIG: Rules = directives!("tests/fixtures/config.yaml");
const RACERS: usize = 6;

/// The default owner's store, in a database of its own.
pub(crate) struct Scratch {
    pub(crate) store: Store,
    pub(crate) owners: Owners,
    pub(crate) database: Database,
}

impl Scratch {
    pub(crate) fn new(config: impl Into<Option<Rules>>) -> Self {
        let database = Database::new();
        let owners = database.open(config);
        let store = owners.default_store().unwrap();
        Self {
            store,
            owners,
            database,
        }
    }

    /// As another process has it, which knows only what is in the database.
    pub(crate) fn reopen(&self, config: impl Into<Option<Rules>>) -> Store {
        self.database.open(config).default_store().unwrap()
    }
}

impl Deref for Scratch {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
}

pub(crate) fn list(store: &Store) -> Vec<Directive> {
    store.snapshot().directives().to_vec()
}

pub(crate) fn texts(store: &Store) -> Vec<String> {
    list(store).into_iter().map(|it| it.content).collect()
}

/// One entry of an export.
pub(crate) fn entry(id: &str, content: &str, created_at: &str) -> Value {
    json!({ "id": id, "content": content, "source": "user", "enabled": true, "created_at": created_at })
}

pub(crate) fn numbered_export(count: usize) -> String {
    let numbered = |n| {
        entry(
            &format!("dir_{n}"),
            &format!("Rule {n}."),
            "2025-01-01T00:00:00Z",
        )
    };
    (0..count).map(numbered).collect::<Value>().to_string()
}

#[track_caller]
pub(crate) fn assert_refused<T: std::fmt::Debug>(
    result: Result<T, Error>,
    kind: ErrorKind,
    cause: &str,
) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(cause), "{error}");
}

pub(crate) fn race<T: Send>(run: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let (start, run) = (&Barrier::new(RACERS), &run);
    thread::scope(|scope| {
        let spawn = |racer| {
            scope.spawn(move || {
                start.wait();
                run(racer)
            })
        };
        let racers: Vec<_> = (0..RACERS).map(spawn).collect();
        racers.into_iter().map(|it| it.join().unwrap()).collect()
    })
}

#[track_caller]
pub(crate) fn eventually(holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(15), "it never held");
        thread::sleep(Duration::from_millis(10));
    }
}
