//! A read of the block against a bare `Arc` clone, while another thread writes without a break.

use std::hint::black_box;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

use warren_rules_live::{Error, Store};

const ROUNDS: usize = 31;
const READS_PER_ROUND: u32 = 5_000_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let store = Store::open(folder.path().join("bench.db"), None)?;
    for number in 0..100 {
        store.add(&format!("Keep standing instruction {number} in mind."))?;
    }
    let bare: Arc<str> = store.snapshot().block().into();
    let (writes, done) = (AtomicU32::new(0), AtomicBool::new(false));

    let (mut reads, mut clones) = (Vec::new(), Vec::new());
    let start = Instant::now();
    thread::scope(|scope| {
        let writer = scope.spawn(|| {
            while !done.load(Relaxed) {
                store.delete(&store.add("Answer in Dutch.")?.id)?;
                writes.fetch_add(2, Relaxed);
            }
            Ok::<_, Error>(())
        });
        while reads.len() < ROUNDS && !writer.is_finished() {
            let clone = nanoseconds(|| Arc::clone(black_box(&bare)).len());
            let before = writes.load(Relaxed);
            let read = nanoseconds(|| black_box(&store).snapshot().block().len());
            // A round in which the writer stalled would flatter the read.
            if writes.load(Relaxed) > before {
                reads.push(read);
                clones.push(clone);
            }
        }
        done.store(true, Relaxed);
        writer.join().expect("the writer panicked")
    })?;

    let rate = f64::from(writes.into_inner()) / start.elapsed().as_secs_f64();
    let (read, clone) = (median(reads), median(clones));
    println!(
        "| Live read while a writer is busy, against a bare `Arc` clone | {:.2} × | 3 × \
         | {read:.2} / {clone:.2} ns, at {rate:.0} writes a second |",
        read / clone
    );
    Ok(())
}

fn nanoseconds(read: impl Fn() -> usize) -> f64 {
    let start = Instant::now();
    for _ in 0..READS_PER_ROUND {
        black_box(read());
    }
    start.elapsed().as_secs_f64() * 1e9 / f64::from(READS_PER_ROUND)
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
