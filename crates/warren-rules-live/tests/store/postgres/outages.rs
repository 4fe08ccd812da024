//! A database that is down or silent.

use std::time::{Duration, Instant};

use test_postgres::{Relay, Server};
use warren_rules_live::{ErrorKind, Owners};

use super::replica;
use super::replicas::assert_notified;
use crate::behaviour::{assert_refused, eventually, race, texts};

/// One after the other, two calls would take 20 seconds.
#[track_caller]
pub(super) fn assert_one_deadline_has_passed(start: Instant) {
    assert!((Duration::from_secs(9)..Duration::from_secs(19)).contains(&start.elapsed()));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_crash_loses_no_acknowledged_write_even_where_commits_are_set_not_to_wait() {
    let mut server = Server::start();
    server.sql("ALTER ROLE ada SET synchronous_commit = off");
    // Or the server would flush by itself before the crash.
    server.sql("ALTER SYSTEM SET wal_writer_delay = '10s'");
    server.sql("SELECT pg_reload_conf()");
    let owners = Owners::connect(&server.url(), None).unwrap();
    let (ada, elsewhere) = (owners.store("ada").unwrap(), replica(&server.url()));
    ada.add("Be brief.").unwrap();
    server.crash();

    let down = ErrorKind::Unavailable;
    assert_refused(ada.add("Other."), down, "unavailable");
    assert_refused(ada.refresh(), down, "unavailable");
    assert_refused(owners.names(), down, "unavailable");
    for _ in 0..2 {
        assert_refused(owners.store("bob"), down, "unavailable");
        assert!(owners.cached("bob").is_none());
    }
    assert_eq!(texts(&owners.store("ada").unwrap()), ["Be brief."]);

    server.restart();
    assert_eq!(texts(&replica(&server.url())), ["Be brief."]);
    owners.store("bob").unwrap();
    assert_notified(&ada, &elsewhere);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn on_a_silent_network_calls_end_at_their_deadline_and_loaded_owners_stay() {
    let server = Server::start();
    let (relay, elsewhere) = (Relay::start(&server), replica(&server.url()));
    let owners = Owners::connect(&relay.url(), None).unwrap();
    let owners = owners.with_cache(1, usize::MAX);
    // Fills the pool with connections that are about to die.
    race(|_| (0..20).for_each(|_| drop(owners.names().unwrap())));
    owners.store("ada").unwrap().add("Be brief.").unwrap();
    relay.fail();
    elsewhere.add("Be kind.").unwrap();

    let start = Instant::now();
    race(|racer| {
        let newcomer = owners.store(&(racer % 3).to_string());
        assert_refused(newcomer, ErrorKind::Unavailable, "10 seconds");
    });
    assert_one_deadline_has_passed(start);
    let ada = owners.cached("ada").expect("newcomers pushed her out");
    let start = Instant::now();
    race(|_| assert_refused(ada.add("Other."), ErrorKind::Unavailable, "10 seconds"));
    assert_one_deadline_has_passed(start);
    assert_eq!(texts(&ada), ["Be brief."]);

    relay.repair();
    eventually(|| texts(&ada) == ["Be brief.", "Be kind."]);
    ada.add("Be quick.").unwrap();
    elsewhere.refresh().unwrap();
    assert_notified(&elsewhere, &ada);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn only_a_write_that_was_committing_is_said_to_be_in_doubt() {
    let server = Server::start();
    let store = replica(&server.url());
    server.sql(
        "CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS $$
         BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(5); RETURN NULL; END $$",
    );
    for (moment, is_in_doubt) in [("IMMEDIATE", false), ("DEFERRED", true)] {
        server.sql(&format!(
            "DROP TRIGGER IF EXISTS hang_up ON warren_rules_directives;
             CREATE CONSTRAINT TRIGGER hang_up AFTER INSERT ON warren_rules_directives
             INITIALLY {moment} FOR EACH ROW EXECUTE FUNCTION hang_up()"
        ));
        let error = store.add("Be brief.").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unavailable);
        assert_eq!(
            error.to_string().contains("may or may not"),
            is_in_doubt,
            "{error}"
        );
        assert!(store.snapshot().is_empty());
    }
}
