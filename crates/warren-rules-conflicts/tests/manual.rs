//! The examples in the manual's tables behave as their sections say.

use std::fs;

use warren_rules_conflicts::find;

#[test]
fn each_example_has_the_verdict_of_its_section() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/conflicts.md");
    let manual = fs::read_to_string(path).unwrap();
    for (heading, flagged) in [
        ("What it finds", true),
        ("What it leaves alone", false),
        ("What it misses", false),
    ] {
        let section = manual
            .split("\n## ")
            .find(|section| section.starts_with(heading))
            .unwrap();
        let rows: Vec<_> = section
            .lines()
            .filter(|line| line.starts_with("| "))
            .skip(1)
            .collect();
        assert!(!rows.is_empty(), "{heading}");
        for row in rows {
            let statements = row.split('|').skip(2);
            assert_eq!(!find(statements).is_empty(), flagged, "{row}");
        }
    }
}
