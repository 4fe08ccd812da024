//! The store and the tools, through their public API.

mod block;
mod changes;
mod content;
mod file;
mod import;
mod reads;
mod sharing;
mod tools;

use std::ops::Deref;
use std::path::PathBuf;

use serde_json::{Value, json};
use tempfile::TempDir;
use warren_rules::{Rules, directives};
use warren_rules_live::{Directive, Error, ErrorKind, Store};

const CONFIG: Rules = directives!("tests/fixtures/config.yaml");

/// A store in a folder of its own.
struct Scratch {
    store: Store,
    path: PathBuf,
    _folder: TempDir,
}

impl Scratch {
    fn new(config: impl Into<Option<Rules>>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("store.db");
        Self {
            store: Store::open(&path, config).unwrap(),
            path,
            _folder: folder,
        }
    }

    /// A second connection, which knows only what is in the file.
    fn reopen(&self, config: impl Into<Option<Rules>>) -> Store {
        Store::open(&self.path, config).unwrap()
    }
}

impl Deref for Scratch {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
}

fn list(store: &Store) -> Vec<Directive> {
    store.snapshot().directives().to_vec()
}

fn texts(store: &Store) -> Vec<String> {
    list(store).into_iter().map(|it| it.content).collect()
}

/// One entry of an export.
fn entry(id: &str, content: &str, created_at: &str) -> Value {
    json!({ "id": id, "content": content, "source": "user", "enabled": true, "created_at": created_at })
}

fn numbered_export(count: usize) -> String {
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
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, kind: ErrorKind, cause: &str) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(cause), "{error}");
}
