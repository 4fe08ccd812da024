//! A replica whose owners all become full at once, against the limit of its cache.

use std::thread;
use std::time::Duration;

use test_postgres::{Server, psql};
use warren_rules_live::Owners;

use crate::timing::print_row;
use crate::{Result, large, peak};

pub(crate) const CATCH_UP: &str = "--catch-up";
const CACHE_MEBIBYTES: f64 = 256.0;

pub(crate) fn measure() -> Result {
    let server = Server::start();
    let peak = peak::mebibytes(CATCH_UP, &server.url(), 100)?;
    let measure = "Peak memory with 100 full owners, against the cache's limit";
    let figures = format!("{peak:.0} MiB / {CACHE_MEBIBYTES} MiB");
    print_row(measure, peak / CACHE_MEBIBYTES, "1.5 ×", &figures);
    Ok(())
}

/// Then it asks for the conflicts of every tenth.
pub(crate) fn catch_up(url: &str, count: usize) -> Result {
    let owners = Owners::connect(url, None)?;
    let names = Vec::from_iter((0..count).map(|number| number.to_string()));
    for name in &names {
        owners.store(name)?;
    }
    let insert = format!(
        "INSERT INTO warren_rules_directives (owner, id, content, enabled, created_at)
         SELECT owner, 'dir_' || number, replace('{}', '999', number::text), true, '2025-01-01T00:00:00Z'
         FROM generate_series(0, {count} - 1) AS owner, generate_series(0, 999) AS number",
        large::text(999)
    );
    psql(url, &insert);
    let is_behind = |name: &String| {
        owners
            .cached(name)
            .is_some_and(|it| it.snapshot().is_empty())
    };
    while names.iter().any(is_behind) {
        thread::sleep(Duration::from_millis(100));
    }
    for name in names.iter().step_by(10) {
        owners.store(name)?.snapshot().conflicts();
    }
    Ok(())
}
