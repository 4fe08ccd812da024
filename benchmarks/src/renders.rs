//! Times template engines on the same inputs.

use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 200;
const RENDERS: usize = 512;

/// Prints the mean size of the results, and then the nanoseconds that each engine takes for one.
/// An engine gets the number of a set of inputs, below `sets`.
pub fn compare_renders(sets: usize, engines: &[&dyn Fn(usize) -> String]) {
    let mut bytes = 0;
    for set in 0..sets {
        let expected = engines[0](set);
        assert!(engines.iter().all(|engine| engine(set) == expected));
        bytes += expected.len();
    }
    print!("{}", bytes / sets);
    print_times(sets, engines);
}

/// Prints the nanoseconds that each of `engines` takes for one result.
pub fn print_times<T>(sets: usize, engines: &[&dyn Fn(usize) -> T]) {
    let mut best = vec![f64::MAX; engines.len()];
    for _ in 0..ROUNDS {
        for (engine, best) in engines.iter().zip(&mut best) {
            let start = Instant::now();
            for render in 0..RENDERS {
                black_box(engine(black_box(render % sets)));
            }
            *best = best.min(start.elapsed().as_secs_f64() * 1e9 / RENDERS as f64);
        }
    }
    best.iter().for_each(|time| print!(" {time}"));
}
