//! Through PgBouncer, with its default settings.

use std::collections::HashSet;

use test_postgres::{PASSWORD, Pooler, Server};
use warren_rules_live::{ErrorKind, Owners};

use super::replicas::{assert_notified, assert_seen};
use super::{Neighbour, replica};
use crate::behaviour::{assert_refused, race};

/// All that a session can keep from one transaction to the next.
const LEFT_BEHIND: &str = "SELECT pg_listening_channels()
    UNION SELECT name FROM pg_prepared_statements
    UNION SELECT name FROM pg_settings WHERE source = 'session' AND name <> 'application_name'
    UNION SELECT locktype FROM pg_locks WHERE locktype = 'advisory'";

#[test]
#[ignore = "needs PostgreSQL and PgBouncer"]
fn in_transaction_mode_writes_take_turns_the_poll_brings_them_and_nothing_is_left_behind() {
    let server = Server::start();
    server.sql("CREATE SCHEMA ours");
    let pooler = Pooler::start(&server, "transaction");
    let url = format!("{}?options=-csearch_path%3Dours", pooler.url());
    let stores = race(|_| replica(&url));
    let ids = race(|racer| {
        let add = |number| stores[racer].add(&format!("Shared {number}.")).unwrap().id;
        Vec::from_iter((0..10).map(add))
    });
    assert_eq!(HashSet::<_>::from_iter(ids).len(), 1);
    assert_eq!(
        server.sql("SELECT count(*) FROM ours.warren_rules_directives"),
        "10"
    );
    assert_seen(&stores[0], &stores[1], || ());
    assert_notified(&stores[0], &replica(&format!("{url}&poll_interval=0.2")));

    // Each takes one of the 20 connections that the pooler may have.
    drop(stores);
    let neighbours = Vec::from_iter((0..20).map(|_| Neighbour::connect(&pooler.url())));
    for neighbour in &neighbours {
        assert_eq!(neighbour.sql(&format!("BEGIN; {LEFT_BEHIND}")), [""; 0]);
    }
}

#[test]
#[ignore = "needs PostgreSQL and PgBouncer"]
fn in_session_mode_a_replica_can_be_told_to_listen() {
    let server = Server::start();
    let pooler = Pooler::start(&server, "session");
    let reader = replica(&format!("{}?listen=true&poll_interval=600", pooler.url()));
    assert_notified(&replica(&pooler.url()), &reader);
}

#[test]
#[ignore = "needs PostgreSQL and PgBouncer"]
fn a_login_that_will_never_work_gives_its_cause_and_an_outage_does_not() {
    let mut server = Server::start();
    let pooler = Pooler::start(&server, "transaction");
    let url = pooler.url();
    for (url, cause) in [
        (url.replace(PASSWORD, "sesame"), "authentication failed"),
        (url.replace("ada:", "bob:"), "authentication failed"),
        (format!("{url}?dbname=missing"), "no such database"),
        (format!("{url}?dbname=dropped"), "does not exist"),
        (
            format!("{url}?options=-cwork_mem%3D5MB"),
            "unsupported startup",
        ),
    ] {
        assert_refused(Owners::connect(&url, None), ErrorKind::Storage, cause);
    }
    let store = replica(&url);
    server.crash();
    assert_refused(store.refresh(), ErrorKind::Unavailable, "unavailable");
}
