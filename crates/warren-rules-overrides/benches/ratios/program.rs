//! The program that `main.rs` builds and runs.

use std::cell::Cell;
use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use warren_rules::Render;
use warren_rules_overrides::Overrides;

warren_rules::rules!(mod prompts = "prompts");

struct Context {
    project: String,
    user: String,
    is_careful: bool,
    notes: Option<String>,
    tools: Vec<Tool>,
}

struct Tool {
    name: String,
    about: String,
}

#[derive(Render)]
#[render("prompts", mode = "kept/long")]
struct KeptLong<'a>(&'a Context);

#[derive(Render)]
#[render("prompts", mode = "kept/short")]
struct KeptShort<'a>(&'a Context);

#[derive(Render)]
#[render("prompts", mode = "long")]
struct Long<'a>(&'a Context);

#[derive(Render)]
#[render("prompts", mode = "short")]
struct Short<'a>(&'a Context);

/// How many rounds of how many runs a measure gets.
#[derive(Clone, Copy)]
struct Effort {
    rounds: u32,
    runs: u32,
}

const RENDERING: Effort = Effort {
    rounds: 500,
    runs: 200,
};
const READING: Effort = Effort {
    rounds: 500,
    runs: 1,
};
const COMPILING: Effort = Effort {
    rounds: 100,
    runs: 1,
};

/// The last result is freed after the clock stops, so a single run does not count that.
fn nanoseconds<T>(runs: u32, work: impl Fn() -> T) -> f64 {
    let start = Instant::now();
    for _ in 1..runs {
        black_box(work());
    }
    let last = black_box(work());
    let elapsed = start.elapsed();
    drop(last);
    elapsed.as_secs_f64() * 1e9 / f64::from(runs)
}

/// Prints the best of many rounds, in which the two take turns.
fn row<A, B>(
    measure: &str,
    bound: f64,
    effort: Effort,
    ours: impl Fn() -> A,
    theirs: impl Fn() -> B,
) {
    let mut our_best = f64::MAX;
    let mut their_best = f64::MAX;
    for _ in 0..effort.rounds {
        our_best = our_best.min(nanoseconds(effort.runs, &ours));
        their_best = their_best.min(nanoseconds(effort.runs, &theirs));
    }
    let ratio = our_best / their_best;
    let missed = if ratio <= bound { "" } else { ", **missed**" };
    println!(
        "| {measure} | {ratio:.3} × | ≤ {bound}{missed} | {our_best:.0} / {their_best:.0} ns |"
    );
}

/// To tell the fingerprint of a mode, a new handle has to compile the root.
fn compile_root() -> Overrides {
    let fresh = Overrides::without_folder(prompts::FILES);
    assert!(fresh.fingerprint_of("short").is_some());
    fresh
}

fn set_row(measure: &str, overrides: &Overrides, prompt: &Long) {
    // Each string differs from the last, so that none can be skipped.
    let number = Cell::new(0);
    let set = || {
        number.set(number.get() + 1);
        let text = format!(
            "Version {}. {}",
            number.get(),
            include_str!("../prompts/long.md")
        );
        overrides.set("long", text).unwrap();
    };
    set();
    row(measure, 0.2, COMPILING, set, compile_root);
    let start = format!("Version {}. ", number.get());
    assert!(overrides.render(prompt).starts_with(&start));
}

fn main() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("mine");
    let overrides = Overrides::new(prompts::FILES, &folder);
    overrides.refresh().unwrap();
    assert_eq!(
        (prompts::FILES.len(), overrides.overridden().len()),
        (120, 118)
    );

    let tool = |number| Tool {
        name: format!("search_{number}"),
        about: "Searches the code for a pattern, and lists the lines that match.".to_owned(),
    };
    let context = Context {
        project: "the billing service".to_owned(),
        user: "Ada Lovelace".to_owned(),
        is_careful: true,
        notes: Some("Some.".to_owned()),
        tools: (0..8).map(tool).collect(),
    };
    let tools = context
        .tools
        .iter()
        .map(|tool| minijinja::context! { name => tool.name, about => tool.about });
    let values = minijinja::context! {
        project => context.project,
        user => context.user,
        is_careful => context.is_careful,
        notes => context.notes,
        tools => Vec::from_iter(tools),
    };
    let environment = minijinja::Environment::new();

    println!("| Measure | Result | Bound | Figures |\n|---|---|---|---|");
    macro_rules! renders {
        ($file:literal, $kept:ident, $overridden:ident) => {
            let (kept, overridden) = ($kept(&context), $overridden(&context));
            let measure = format!(
                "Not overridden, {} bytes, against `render()`",
                kept.render().len()
            );
            row(
                &measure,
                1.2,
                RENDERING,
                || overrides.render(black_box(&kept)),
                || black_box(&kept).render(),
            );

            // The peer has parsed its template and converted its values beforehand.
            let source = fs::read_to_string(folder.join($file)).unwrap();
            let template = environment.template_from_str(&source).unwrap();
            let (ours, theirs) = (
                || overrides.render(black_box(&overridden)),
                || template.render(&values).unwrap(),
            );
            assert_eq!(ours(), theirs());
            row(
                &format!("Overridden, {} bytes, against minijinja", ours().len()),
                1.0,
                RENDERING,
                ours,
                theirs,
            );

            let explain = || overrides.explain(black_box(&overridden));
            assert_eq!(explain().text(), theirs());
            row(
                &format!("`explain`, {} bytes, against minijinja", ours().len()),
                1.5,
                RENDERING,
                explain,
                theirs,
            );
        };
    }
    renders!("long.md", KeptLong, Long);
    renders!("short.md", KeptShort, Short);

    let paths = Vec::from_iter(prompts::FILES.iter().map(|file| folder.join(file.path())));
    let read = || {
        paths
            .iter()
            .map(|path| fs::read(path).unwrap().len())
            .sum::<usize>()
    };
    row(
        "`refresh()` with nothing changed, against reading the files",
        2.0,
        READING,
        || overrides.refresh().unwrap(),
        read,
    );

    set_row(
        "`set` of one prompt, against compiling the root",
        &Overrides::without_folder(prompts::FILES),
        &Long(&context),
    );
    set_row(
        "`set` over a folder of 120 files, against compiling the root",
        &overrides,
        &Long(&context),
    );

    let first_get = || {
        let fresh = Overrides::new(prompts::FILES, folder.join("missing"));
        fresh.refresh().unwrap();
        assert!(fresh.get("plain").is_some());
        fresh
    };
    row(
        "The first `get` with nothing overridden, against compiling the root",
        0.05,
        COMPILING,
        first_get,
        compile_root,
    );
}
