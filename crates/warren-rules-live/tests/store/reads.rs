//! What a read costs, and what it sees.

use std::fmt::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use warren_rules::Prompt;
use warren_rules_live::{ErrorKind, Store};

use crate::behaviour::{CONFIG, Scratch, eventually};

#[test]
fn reads_allocate_nothing_while_a_writer_is_busy() {
    let store = Scratch::new(CONFIG);
    let mut prompt = String::with_capacity(1 << 16);
    thread::scope(|scope| {
        let writer =
            scope.spawn(|| (0..20).for_each(|n| drop(store.add(&format!("Rule {n}.")).unwrap())));
        let counted = allocation_counter::measure(|| {
            let mut finished = false;
            while !finished {
                finished = writer.is_finished();
                prompt.clear();
                write!(prompt, "{}", Prompt::new().directives(&store.snapshot())).unwrap();
            }
        });
        assert_eq!(counted.count_total, 0);
    });
    assert!(prompt.contains("Rule 19."));
    assert!(allocation_counter::measure(|| drop(store.export())).count_total > 0);
}

#[test]
fn a_read_needs_neither_the_file_nor_the_lock_that_a_writer_holds() {
    let store = Scratch::new(None);
    store.add("Be brief.").unwrap();
    let other_program = rusqlite::Connection::open(&store.database.path).unwrap();
    other_program.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let started = AtomicBool::new(false);
    thread::scope(|scope| {
        let writer = scope.spawn(|| {
            started.store(true, Relaxed);
            store.add("Answer in Dutch.")
        });
        while !started.load(Relaxed) {
            thread::yield_now();
        }
        // Had a read waited for the writer, the writer would have given up on the file by then.
        for _ in 0..100_000 {
            assert!(store.snapshot().ends_with("1. Be brief.\n</directives>"));
        }
        assert!(!writer.is_finished());
        other_program.execute_batch("COMMIT").unwrap();
        writer.join().unwrap().unwrap();
    });
    assert!(store.snapshot().contains("Dutch"));
}

#[test]
fn any_number_of_snapshots_outlive_writes_the_store_and_their_thread() {
    let store = Scratch::new(None);
    let take = |n| {
        store.add(&format!("Rule {n}.")).unwrap();
        store.snapshot()
    };
    let snapshots: Vec<_> =
        thread::scope(|scope| scope.spawn(|| (1..=20).map(take).collect()).join().unwrap());
    drop(store);
    for (n, snapshot) in (1..).zip(snapshots) {
        assert!(
            snapshot
                .clone()
                .ends_with(&format!("{n}. Rule {n}.\n</directives>"))
        );
    }
}

#[test]
fn the_conflicts_after_a_write_reread_only_its_text_in_every_process() {
    let store = Scratch::new(None);
    let text = |n| format!("Rule {n}. {}", "The customer lives by the sea. ".repeat(20));
    let ids: Vec<_> = (0..50).map(|n| store.add(&text(n)).unwrap().id).collect();
    let other = store.reopen(None);
    let cost = |store: &Store| {
        allocation_counter::measure(|| assert_eq!(store.snapshot().conflicts(), [])).count_total
    };
    let first = [cost(&store), cost(&other)];
    store.edit(&ids[7], &text(50)).unwrap();
    other.refresh().unwrap();
    for (first, again) in first.into_iter().zip([cost(&store), cost(&other)]) {
        assert!(0 < again && again < first / 10, "{again} after {first}");
    }
}

#[test]
fn beyond_128_that_wait_for_one_owner_calls_are_refused_at_once() {
    let store = Scratch::new(None);
    let other_program = rusqlite::Connection::open(&store.database.path).unwrap();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    thread::scope(|scope| {
        let writers = Vec::from_iter((0..140).map(|_| scope.spawn(|| store.add("Be brief."))));
        // One has the turn.
        eventually(|| writers.iter().filter(|it| it.is_finished()).count() >= 140 - 129);
        other_program.execute_batch("COMMIT").unwrap();
        let errors = Vec::from_iter(
            writers
                .into_iter()
                .filter_map(|it| it.join().unwrap().err()),
        );
        assert!((11..=12).contains(&errors.len()), "{errors:?}");
        assert!(errors.iter().all(|it| it.kind() == ErrorKind::Unavailable));
    });
    store.add("Be kind.").unwrap();
}
