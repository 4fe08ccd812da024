//! Prints the table of `docs/live-performance.md`, or the parts of it that the arguments name.

mod large;
#[cfg(all(target_os = "linux", feature = "postgres"))]
mod memory;
#[cfg(all(target_os = "linux", feature = "postgres"))]
mod peak;
#[cfg(all(unix, feature = "postgres"))]
mod postgres;
mod read;
#[cfg(all(target_os = "linux", feature = "postgres"))]
mod scale;
mod timing;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
type Part = fn() -> Result;

fn main() -> Result {
    #[cfg(all(target_os = "linux", feature = "postgres"))]
    if peak::run_as_child(&[
        (scale::VISIT_ALL, scale::visit_all),
        (memory::CATCH_UP, memory::catch_up),
    ])? {
        return Ok(());
    }
    println!("| Measure | Result | Bound | Figures |\n|---|---|---|---|");
    let parts: &[(&str, Part)] = &[
        ("read", read::measure),
        ("large", large::measure),
        #[cfg(all(unix, feature = "postgres"))]
        ("postgres", postgres::measure),
        #[cfg(all(target_os = "linux", feature = "postgres"))]
        ("scale", scale::measure),
        #[cfg(all(target_os = "linux", feature = "postgres"))]
        ("memory", memory::measure),
    ];
    let chosen = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    for (name, measure) in parts {
        if chosen.is_empty() || chosen.iter().any(|it| it == name) {
            measure()?;
        }
    }
    Ok(())
}
