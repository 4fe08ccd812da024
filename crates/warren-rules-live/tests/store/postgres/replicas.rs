//! How one replica's writes reach another. `examples/assistant` tests real processes.

use std::time::{Duration, Instant};

use test_postgres::Server;
use warren_rules_live::{Owners, Store};

use super::{replica, url_of};
use crate::behaviour::{eventually, list, race};

#[track_caller]
pub(super) fn assert_seen(writer: &Store, reader: &Store, meanwhile: impl FnOnce()) {
    let added = writer
        .add(&format!("Rule {}.", list(writer).len()))
        .unwrap();
    meanwhile();
    eventually(|| list(reader).contains(&added));
}

/// Polls alone would take 5 seconds for each of these.
#[track_caller]
pub(super) fn assert_notified(writer: &Store, reader: &Store) {
    let start = Instant::now();
    (0..10).for_each(|_| assert_seen(writer, reader, || ()));
    assert!(start.elapsed() < Duration::from_secs(10));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_dropped_listener_returns_and_catches_up_before_any_poll() {
    let server = Server::start();
    server.sql("CREATE ROLE reader SUPERUSER LOGIN PASSWORD 'hunter2'");
    let writer = replica(&server.url());
    let reader = replica(&url_of(&server, "reader"));
    assert_notified(&writer, &reader);

    let mut waited = Duration::ZERO;
    for _ in 0..5 {
        server.sql("ALTER ROLE reader NOLOGIN");
        let drop =
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'reader'";
        assert!(server.sql(drop).contains('t'));
        eventually(|| server.sql(drop).is_empty());
        let mut allowed = Instant::now();
        assert_seen(&writer, &reader, || {
            assert_ne!(list(&reader), list(&writer));
            server.sql("ALTER ROLE reader LOGIN");
            allowed = Instant::now();
        });
        waited += allowed.elapsed();
    }
    assert!(waited < Duration::from_secs(12), "{waited:?}");
    assert_notified(&writer, &reader);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn many_owners_share_a_few_connections_which_close_with_the_last_handle() {
    let server = Server::start();
    let owners = Owners::connect(&server.url(), None).unwrap();
    let stores = race(|racer| {
        let load = |number| owners.store(&format!("{racer}.{number}")).unwrap();
        Vec::from_iter((0..100).map(load))
    });
    let connections = || {
        let ours =
            "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'warren-rules-live'";
        server.sql(ours).parse::<u32>().unwrap()
    };
    assert!((1..=9).contains(&connections()));

    server.sql(
        "INSERT INTO warren_rules_directives (owner, id, content, enabled, created_at)
         SELECT racer || '.' || number, 'dir_1', 'Be brief.', true, '2025-01-01T00:00:00Z'
         FROM generate_series(0, 5) AS racer, generate_series(0, 99) AS number",
    );
    eventually(|| {
        stores
            .iter()
            .flatten()
            .all(|it| it.snapshot().contains("Be brief."))
    });
    drop((owners, stores));
    eventually(|| connections() == 0);
}
