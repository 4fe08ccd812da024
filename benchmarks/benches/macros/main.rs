//! Prints what `rules!` costs at build time and at run time, as ratios to its peers.
//!
//! `cargo bench -p benchmarks -- rebuild` runs only the sections whose names start with that word.

mod builds;
mod cost;
mod extremes;
mod lookups;
mod prompts;
mod rule_files;
mod templates;

use std::fmt::Display;

const SCRATCH: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/benchmark");

const SECTIONS: [(&str, fn()); 17] = [
    ("prompts-cold", prompts::cold),
    ("prompts-rebuild", prompts::rebuild),
    ("prompts-render", prompts::render),
    ("prompts-parts", prompts::parts),
    ("prompts-growth", prompts::growth),
    ("cold", builds::cold),
    ("rebuild", builds::rebuild),
    ("growth", builds::growth),
    ("calls", builds::repeated_calls),
    ("lookup", lookups::at_run_time),
    ("constant", lookups::in_constants),
    ("size", lookups::binary_size),
    ("template-render", templates::render),
    ("template-size", templates::binary_size),
    ("template-growth", templates::growth),
    ("refusals", extremes::refusals),
    ("hard-files", extremes::growth),
];

fn main() {
    let wanted: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    println!("| Measure | Result | Bound | Figures |\n|---|---|---|---|");
    for (name, section) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|word| name.starts_with(word)) {
            section();
        }
    }
}

/// Prints the row for `ours` over `theirs`, both in `unit`.
fn ratio_row(measure: impl Display, (ours, theirs): (f64, f64), unit: &str, bound: Option<f64>) {
    let ratio = ours / theirs;
    let bound = match bound {
        Some(bound) if ratio <= bound => format!("≤ {bound}"),
        Some(bound) => format!("≤ {bound}, **missed**"),
        None => String::new(),
    };
    let decimals = if ratio < 0.01 { 5 } else { 2 };
    println!("| {measure} | {ratio:.decimals$} × | {bound} | {ours:.2} / {theirs:.2} {unit} |");
}
