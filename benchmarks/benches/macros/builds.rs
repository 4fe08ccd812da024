//! Debug builds, in the CPU seconds of cargo and all that it starts.

use std::fs;

use test_support::Consumer;

use crate::cost::{self, Cost};
use crate::{SCRATCH, ratio_row, rule_files};

const MODES: usize = 50;
const NAME: &str = "&std::env::args().nth(1).unwrap_or_default()";

/// serde's derive builds syn, quote and proc-macro2, which most agents therefore have already.
pub(crate) fn cold() {
    let empty = Consumer::bare(SCRATCH, "cold-serde");
    empty.manifest("[dependencies]").print("0");
    let [
        by_path,
        fetched,
        peer,
        serde,
        serde_and_ours,
        serde_and_peer,
    ] = best_cold([
        ours("cold-path", 10, 3),
        as_if_fetched(ours("cold", 10, 3)),
        rust_embed("cold", 10, 3),
        with_serde(empty),
        with_serde(as_if_fetched(ours("cold-serde", 10, 3))),
        with_serde(rust_embed("cold-serde", 10, 3)),
    ]);
    for (measure, ours) in [("Cold build", fetched), ("Cold build by path", by_path)] {
        let measure = format!("{measure}, against rust-embed");
        ratio_row(measure, (ours, peer), "s", Some(2.0));
    }
    ratio_row(
        "Added to the cold build of a crate that derives serde, against rust-embed",
        (serde_and_ours - serde, serde_and_peer - serde),
        "s",
        None,
    );
}

/// Has our crates built as the peers are. Cargo builds a dependency incrementally, which is slower
/// the first time, only if it comes by path, and not from a registry or git.
pub(crate) fn as_if_fetched(consumer: Consumer) -> Consumer {
    consumer.write(
        ".cargo/config.toml",
        "profile.dev.package.'*'.incremental = false",
    );
    consumer
}

/// The seconds that each takes with an empty target folder.
pub(crate) fn best_cold<const N: usize>(mut consumers: [Consumer; N]) -> [f64; N] {
    for consumer in &mut consumers {
        consumer.target = consumer.path("target");
    }
    let clean =
        |consumer: &Consumer, _| fs::remove_dir_all(&consumer.target).expect("it was built");
    best(3, &consumers, clean).map(|cost| cost.seconds)
}

/// Adds a derive to `consumer`, whose manifest must end in its `[dependencies]`.
fn with_serde(consumer: Consumer) -> Consumer {
    for (path, addition) in [
        (
            "Cargo.toml",
            r#"serde = { version = "1", features = ["derive"] }"#,
        ),
        (
            "src/main.rs",
            "#[derive(serde::Serialize, serde::Deserialize)] pub struct Turn { pub text: String }",
        ),
    ] {
        let text = fs::read_to_string(consumer.path(path)).expect("it was written");
        consumer.write(path, format!("{text}\n{addition}\n"));
    }
    consumer
}

pub(crate) fn rebuild() {
    for (files, rounds, bounds) in [(100, 15, (1.5, 1.0)), (5_000, 5, (2.5, 0.6))] {
        let consumers = [ours, include_dir, rust_embed].map(|make| make("rebuild", files, MODES));
        let [ours, include_dir, rust_embed] =
            best(rounds, &consumers, edit).map(|cost| cost.seconds);
        let measure = format!("Rebuild after one edit, {files} files, against");
        ratio_row(
            format!("{measure} include_dir"),
            (ours, include_dir),
            "s",
            Some(bounds.0),
        );
        ratio_row(
            format!("{measure} rust-embed"),
            (ours, rust_embed),
            "s",
            Some(bounds.1),
        );
    }
}

pub(crate) fn growth() {
    for (measure, sizes) in [
        ("From 500 to 5000 files", [(500, MODES), (5_000, MODES)]),
        ("From 100 to 1000 modes", [(200, 100), (2_000, 1_000)]),
    ] {
        let [small, large] = best(
            5,
            &sizes.map(|(files, modes)| ours("growth", files, modes)),
            edit,
        );
        ratio_row(
            format!("{measure}, rebuild time"),
            (large.seconds, small.seconds),
            "s",
            Some(11.0),
        );
        ratio_row(
            format!("{measure}, peak memory"),
            (large.mebibytes, small.mebibytes),
            "MiB",
            Some(11.0),
        );
    }
}

pub(crate) fn repeated_calls() {
    let consumers = [1, 10].map(|calls| {
        let consumer = ours(&format!("calls{calls}"), 5_000, MODES);
        let call = |mode| {
            format!(
                "warren_rules::rules!(\"rules\", mode = {:?})",
                rule_files::mode_name(mode)
            )
        };
        consumer.print(&format!(
            "[{}].concat()",
            (0..calls).map(call).collect::<Vec<_>>().join(", ")
        ));
        consumer
    });
    let [one, ten] = best(5, &consumers, edit);
    ratio_row(
        "Ten `mode = \"…\"` calls against one, 5000 files",
        (ten.seconds, one.seconds),
        "s",
        None,
    );
}

pub(crate) fn ours(label: &str, files: usize, modes: usize) -> Consumer {
    let consumer = Consumer::new(SCRATCH, &format!("{label}-ours-{files}"));
    consumer.track(&["rules"]).print(&format!(
        "warren_rules::rules!(\"rules\").get_or_global({NAME})"
    ));
    rule_files::write(&consumer, "rules", files, modes);
    consumer
}

fn include_dir(label: &str, files: usize, modes: usize) -> Consumer {
    let consumer = Consumer::bare(SCRATCH, &format!("{label}-include-dir-{files}"));
    consumer.manifest("[dependencies]\ninclude_dir = \"*\"").print(&format!(
        "{{ static RULES: include_dir::Dir = include_dir::include_dir!(\"$CARGO_MANIFEST_DIR/rules\"); \
         RULES.get_file({NAME}).map_or(0, |file| file.contents().len()) }}"
    ));
    rule_files::write(&consumer, "rules", files, modes);
    consumer
}

fn rust_embed(label: &str, files: usize, modes: usize) -> Consumer {
    let consumer = Consumer::bare(SCRATCH, &format!("{label}-rust-embed-{files}"));
    consumer
        .manifest("[dependencies]\nrust-embed = { version = \"*\", features = [\"debug-embed\"] }")
        .print(&format!(
            "{{ #[derive(rust_embed::Embed)] #[folder = \"rules\"] struct Rules; \
         Rules::get({NAME}).map_or(0, |file| file.data.len()) }}"
        ));
    rule_files::write(&consumer, "rules", files, modes);
    consumer
}

/// Edits a global file, which for us changes every block.
fn edit(consumer: &Consumer, round: u64) {
    consumer.write(
        "rules/__global__/rule-0000.md",
        rule_files::text(u64::MAX - round),
    );
}

/// The lowest cost of each consumer's debug build, over rounds in which they take turns.
pub(crate) fn best<const N: usize>(
    rounds: u64,
    consumers: &[Consumer; N],
    prepare: impl Fn(&Consumer, u64),
) -> [Cost; N] {
    best_of(&[], rounds, consumers, prepare)
}

/// The same for a build with more `arguments`.
pub(crate) fn best_of<const N: usize>(
    arguments: &[&str],
    rounds: u64,
    consumers: &[Consumer; N],
    prepare: impl Fn(&Consumer, u64),
) -> [Cost; N] {
    for consumer in consumers {
        let build = consumer.build_with(arguments);
        assert!(
            build.executable.is_some() && build.warnings.is_empty(),
            "{}",
            build.rendered
        );
    }
    let mut best = [Cost {
        seconds: f64::MAX,
        mebibytes: f64::MAX,
    }; N];
    for round in 0..rounds {
        for (consumer, best) in consumers.iter().zip(&mut best) {
            prepare(consumer, round);
            let (cost, succeeded) = cost::of_build(consumer, arguments);
            assert!(succeeded);
            *best = Cost {
                seconds: best.seconds.min(cost.seconds),
                mebibytes: best.mebibytes.min(cost.mebibytes),
            };
        }
    }
    best
}
