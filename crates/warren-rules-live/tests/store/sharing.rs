//! Several stores on one file. `examples/assistant` tests the same across real processes.

use std::collections::HashSet;
use std::sync::Barrier;
use std::thread;

use warren_rules_live::{ErrorKind, Store};

use crate::{Scratch, assert_refused, list, numbered_export, texts};

const RACERS: usize = 6;

fn race<T: Send>(run: impl Fn(usize) -> T + Sync) -> Vec<T> {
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

#[test]
fn racers_create_one_file_and_one_directive_for_one_text() {
    for _ in 0..20 {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("store.db");
        let ids = race(|_| {
            Store::open(&path, None)
                .unwrap()
                .add("Be brief.")
                .unwrap()
                .id
        });
        assert_eq!(HashSet::<_>::from_iter(ids).len(), 1);
    }
}

#[test]
fn one_racer_gets_the_last_place() {
    let store = Scratch::new(None);
    store.import(numbered_export(999)).unwrap();
    let stores: Vec<_> = (0..RACERS).map(|_| store.reopen(None)).collect();
    let results = race(|racer| stores[racer].add(&format!("Racer {racer}.")));
    let refusals: Vec<_> = results
        .into_iter()
        .filter_map(|it| Some(it.err()?.kind()))
        .collect();
    assert_eq!(refusals, [ErrorKind::TooMany; RACERS - 1]);
    assert_eq!(list(&store.reopen(None)).len(), 1000);
}

#[test]
fn a_write_starts_from_the_file_and_not_from_a_stale_snapshot() {
    let first = Scratch::new(None);
    let second = first.reopen(None);
    let id = first.add("One.").unwrap().id;
    second.edit(&id, "Two.").unwrap();
    assert_eq!(first.disable(&id).unwrap().content, "Two.");
    assert!(!second.delete(&id).unwrap().enabled);
    assert_refused(first.enable(&id), ErrorKind::NotFound, &id);
    assert_eq!(list(&first), []);
}

#[test]
fn a_file_that_a_later_release_migrates_is_no_longer_written() {
    let store = Scratch::new(None);
    store.add("Be brief.").unwrap();
    let later_release = rusqlite::Connection::open(&store.path).unwrap();
    later_release
        .execute_batch("PRAGMA user_version = 2")
        .unwrap();
    assert_refused(store.add("Other."), ErrorKind::NewerFile, "version 2");
    assert_refused(store.refresh(), ErrorKind::NewerFile, "version 2");
    assert_eq!(texts(&store), ["Be brief."]);
}

#[cfg(unix)]
#[test]
fn a_write_to_a_deleted_file_is_not_acknowledged() {
    let store = Scratch::new(None);
    store.add("Be brief.").unwrap();
    std::fs::remove_file(&store.path).unwrap();
    assert_refused(store.add("Other."), ErrorKind::Storage, "moved or deleted");
    assert_eq!(texts(&store), ["Be brief."]);
}
