//! 100,000 owners against 10,000, with a cache that is too small for either.

use test_postgres::Server;
use warren_rules_live::Owners;

use crate::Result;
use crate::peak;
use crate::postgres::fill;
use crate::timing::{medians, nanoseconds, print_row, report};

const COUNTS: [usize; 2] = [100_000, 10_000];
const CACHE: usize = 1000;
const ROUNDS: usize = 31;
pub(crate) const VISIT_ALL: &str = "--visit-all";

pub(crate) fn measure() -> Result {
    let server = Server::start();
    let url = |count| format!("{}?dbname=owners_{count}", server.url());
    let mut replicas = Vec::new();
    for count in COUNTS {
        server.sql(&format!("CREATE DATABASE owners_{count}"));
        fill(&url(count), count)?;
        replicas.push(connect(&url(count))?);
    }

    let mut random = fastrand::Rng::with_seed(7);
    let (mut loads, mut reads, mut writes) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let [many, few] = [0, 1].map(|side| {
            let store = |name: Option<&String>| {
                replicas[side]
                    .store(name.expect("a name"))
                    .expect("a store")
            };
            let drawn = std::iter::repeat_with(|| format!("user-{}", random.usize(..COUNTS[side])));
            let names = Vec::from_iter(
                drawn
                    .filter(|name| replicas[side].cached(name).is_none())
                    .take(200),
            );
            let mut names = names.iter().cycle();
            let text = || format!("Keep order {} in mind.", fastrand::u64(..));
            [
                nanoseconds(200, || store(names.next())),
                nanoseconds(100_000, || store(names.next()).snapshot().block().len()),
                nanoseconds(20, || {
                    store(names.next()).add(&text()).expect("a directive")
                }),
            ]
        });
        for (call, rounds) in [&mut loads, &mut reads, &mut writes]
            .into_iter()
            .enumerate()
        {
            rounds.push([many[call], few[call]]);
        }
    }
    let measure = |what| format!("100,000 owners against 10,000: {what}");
    report(&measure("loading an owner"), "1.5 ×", medians(loads));
    report(&measure("a cached block"), "1.5 ×", medians(reads));
    report(&measure("a write"), "1.5 ×", medians(writes));

    let [many, few] = COUNTS.map(|count| peak::mebibytes(VISIT_ALL, &url(count), count));
    let (many, few) = (many?, few?);
    let figures = format!("{many:.1} MiB / {few:.1} MiB");
    print_row(&measure("peak memory"), many / few, "1.2 ×", &figures);
    Ok(())
}

fn connect(url: &str) -> Result<Owners> {
    Ok(Owners::connect(url, None)?.with_cache(CACHE, usize::MAX))
}

pub(crate) fn visit_all(url: &str, count: usize) -> Result {
    let owners = connect(url)?;
    for number in 0..count {
        let store = owners.store(&format!("user-{number}"))?;
        assert!(!store.snapshot().is_empty());
    }
    Ok(())
}
