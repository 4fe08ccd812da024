//! Times `find` on 1,000 and on 10,000 statements, and fails if the second takes more than 12
//! times as long as the first.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use warren_rules_conflicts::find;

const ROUNDS: usize = 25;
const MOST_RATIO: f64 = 12.0;

const CONFLICTING: [&str; 10] = [
    "Reply in French.",
    "Reply in German.",
    "Never include citations.",
    "Always cite sources.",
    "Use a formal tone.",
    "Use a casual tone.",
    "End with \"Goodbye\".",
    "End with \"See you\".",
    "Prefer tea over coffee.",
    "Prefer coffee over tea.",
];

/// Five conflicts among statements that agree. Some have a topic of their own, and some share one.
fn statements(count: usize) -> Vec<String> {
    let agreeing = (0..count - CONFLICTING.len()).map(|n| match n % 8 {
        0 => format!("Keep answers under {} words.", 1000 + n),
        1 => format!("Write at least {} words.", 1 + n % 400),
        2 => format!("Include the keyword \"topic{n}\" in the introduction."),
        3 => format!("Never mention product{n} or its price."),
        4 => format!("When the user asks about case{n}, answer in Spanish."),
        5 => format!("Use helper{n} for parsing, and avoid legacy{n}."),
        6 => "Do not use emoji.".to_owned(),
        _ => format!("The service{n} team owns the billing database and its backups."),
    });
    agreeing.chain(CONFLICTING.map(str::to_owned)).collect()
}

fn time(statements: &[String]) -> Duration {
    let start = Instant::now();
    let conflicts = find(black_box(statements));
    let elapsed = start.elapsed();
    assert_eq!(conflicts.len(), CONFLICTING.len() / 2);
    elapsed
}

fn main() -> ExitCode {
    let (few, many) = (statements(1_000), statements(10_000));
    let (mut short, mut long) = (Duration::MAX, Duration::MAX);
    for _ in 0..ROUNDS {
        // Ten runs of the few last as long as one of the many, so that noise hits both alike.
        short = short.min((0..10).map(|_| time(&few)).sum::<Duration>() / 10);
        long = long.min(time(&many));
    }
    let ratio = long.as_secs_f64() / short.as_secs_f64();
    println!("| 1,000 statements | 10,000 statements | Ratio |\n|---|---|---|");
    println!("| {short:.1?} | {long:.1?} | {ratio:.1} |");
    if ratio <= MOST_RATIO {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
