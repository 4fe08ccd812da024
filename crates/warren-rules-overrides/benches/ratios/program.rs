//! The program that `main.rs` builds and runs.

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

fn nanoseconds<T>(runs: u32, work: impl Fn() -> T) -> f64 {
    let start = Instant::now();
    (0..runs).for_each(|_| _ = black_box(work()));
    start.elapsed().as_secs_f64() * 1e9 / f64::from(runs)
}

/// Prints the best of many rounds, in which the two take turns.
fn row<A, B>(measure: &str, bound: f64, runs: u32, ours: impl Fn() -> A, theirs: impl Fn() -> B) {
    let (mut a, mut b) = (f64::MAX, f64::MAX);
    for _ in 0..500 {
        a = a.min(nanoseconds(runs, &ours));
        b = b.min(nanoseconds(runs, &theirs));
    }
    let missed = if a / b <= bound { "" } else { ", **missed**" };
    println!(
        "| {measure} | {:.2} × | ≤ {bound}{missed} | {a:.0} / {b:.0} ns |",
        a / b
    );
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
        .map(|it| minijinja::context! { name => it.name, about => it.about });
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
                200,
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
                200,
                ours,
                theirs,
            );
        };
    }
    renders!("long.md", KeptLong, Long);
    renders!("short.md", KeptShort, Short);

    let paths = Vec::from_iter(prompts::FILES.iter().map(|it| folder.join(it.path())));
    let read = || {
        paths
            .iter()
            .map(|it| fs::read(it).unwrap().len())
            .sum::<usize>()
    };
    row(
        "`refresh()` with nothing changed, against reading the files",
        2.0,
        1,
        || overrides.refresh().unwrap(),
        read,
    );
}
