//! The cache's limit in bytes, against what the allocator counts.

use serde_json::Value;

use crate::Database;
use crate::behaviour::{entry, eventually};

/// From prose with no demand in it to the shortest demands that the finder reads.
const SENTENCES: [&str; 12] = [
    "The customer lives by the sea. ",
    "Never send mail to customer # without asking first. ",
    "Answer in French. ",
    "Be brief. ",
    "Go. ",
    "A. ",
    "Use x#. ",
    "No x#. ",
    "Use a#, b#, c# and d#. ",
    "Avoid a, b, c, d, e, f, g, h, i, j, k or l. ",
    "If a# b c d e f g h, use tabs, be brief, never run x, y or z. ",
    "Run #\n",
];

fn export(sentence: &str, directives: usize, bytes: usize) -> String {
    let directive = |number: usize| {
        let mut text = format!("Rule {number}. ");
        while text.len() < bytes {
            text += &sentence.replace('#', &text.len().to_string());
        }
        entry(&format!("dir_{number}"), &text, "2025-01-01T00:00:00Z")
    };
    Value::from_iter((0..directives).map(directive)).to_string()
}

#[test]
fn an_owner_counts_for_no_less_than_they_take_with_what_the_conflict_finder_keeps() {
    for sentence in SENTENCES {
        for (directives, bytes) in [(40, 12), (20, 300), (4, 4000)] {
            let database = Database::new();
            let export = export(sentence, directives, bytes);
            let writer = database.open(None);
            writer.store("ada").unwrap().import(export).unwrap();
            // What the finder makes once for the whole process.
            writer.store("ada").unwrap().snapshot().conflicts();

            let owners = database.open(None);
            let taken = allocation_counter::measure(|| {
                owners.store("ada").unwrap().snapshot().conflicts();
            });
            let owners = owners.with_cache(usize::MAX, taken.bytes_current as usize);
            let case = format!("{directives} of {bytes} bytes of {sentence:?}");
            // The background thread may be holding her for a moment.
            println!("{case}");
            eventually(|| owners.cached("ada").is_none());
        }
    }
}

#[test]
fn what_the_finder_keeps_counts_only_once_it_has_been_asked() {
    let database = Database::new();
    let owners = database.open(None).with_cache(usize::MAX, 200_000);
    let export = export(SENTENCES[1], 2, 4000);
    let names = ["a", "b", "c", "d", "e", "f"];
    for name in names {
        owners.store(name).unwrap().import(&export).unwrap();
    }
    let owners = owners.with_cache(usize::MAX, 200_000);
    let in_memory = || names.iter().filter_map(|it| owners.cached(it)).count();
    assert_eq!(in_memory(), names.len());
    for name in names {
        owners.store(name).unwrap().snapshot().conflicts();
    }
    eventually(|| in_memory() < 3);
}

/// The peak of the process's resident memory, in bytes.
#[cfg(target_os = "linux")]
fn peak() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kibibytes = peak.unwrap().trim_end_matches("kB").trim();
    1024 * kibibytes.parse::<usize>().unwrap()
}

/// The background thread's allocations show only in a process that runs nothing else.
#[cfg(target_os = "linux")]
#[test]
fn catching_up_on_many_full_owners_takes_far_less_than_all_their_text() {
    use std::{env, process::Command};
    const ALONE: &str = "WARREN_RULES_TEST_RUNS_ALONE";
    const OWNERS: usize = 40;
    if env::var_os(ALONE).is_none() {
        let mut alone = Command::new(env::current_exe().unwrap());
        let output = alone.arg("memory::catching_up").env(ALONE, "1").output();
        let report = String::from_utf8(output.unwrap().stdout).unwrap();
        return assert!(report.contains("ok. 1 passed"), "{report}");
    }

    let database = Database::new();
    let owners = database.open(None).with_cache(usize::MAX, 4 << 20);
    let names = Vec::from_iter((0..OWNERS).map(|number| number.to_string()));
    names.iter().for_each(|it| drop(owners.store(it).unwrap()));
    let fill = format!(
        "WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers LIMIT {OWNERS}000)
         INSERT INTO directives (owner, id, content, enabled, created_at)
         SELECT n / 1000, 'dir_' || n, n || hex(zeroblob(500)), 1, '2025-01-01T00:00:00Z' FROM numbers"
    );
    let other_program = rusqlite::Connection::open(&database.path).unwrap();
    let before = peak();
    other_program.execute_batch(&fill).unwrap();
    let is_behind = |name: &String| {
        owners
            .cached(name)
            .is_some_and(|it| it.snapshot().is_empty())
    };
    eventually(|| !names.iter().any(is_behind));
    let (grown, text) = (peak() - before, OWNERS * 1000 * 1000);
    assert!(grown < text * 2 / 3, "{grown}");
}
