//! More writers than connections, and owners whose rows are locked.

use std::thread;
use std::time::Instant;

use test_postgres::Server;
use warren_rules_live::{ErrorKind, Owners};

use super::outages::assert_one_deadline_has_passed;
use super::{Neighbour, replica, url_of};
use crate::behaviour::{assert_refused, eventually, race, texts};

fn connections(server: &Server) -> usize {
    let ours = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'warren-rules-live'";
    server.sql(ours).parse().unwrap()
}

/// All at once, each for an owner of their own.
fn write_80(replicas: &[Owners]) {
    thread::scope(|scope| {
        for (number, owners) in (0..80).zip(replicas.iter().cycle()) {
            scope.spawn(move || {
                let store = owners.store(&number.to_string()).unwrap();
                store.add("Be brief.").unwrap();
            });
        }
    });
}

#[test]
#[ignore = "needs PostgreSQL"]
fn writes_wait_for_the_few_connections_that_a_role_may_hold() {
    let server = Server::start();
    server.sql("CREATE ROLE few LOGIN PASSWORD 'hunter2' CONNECTION LIMIT 5; GRANT ALL ON SCHEMA public TO few");
    let standby = server.start_standby();
    let hosts = format!(",127.0.0.1:{}/postgres", standby.port());
    let url = url_of(&server, "few").replace("/postgres", &hosts);
    let connect = || Owners::connect(&url, None).unwrap();
    let first = connect();
    write_80(std::slice::from_ref(&first));
    assert_eq!(first.names().unwrap().len(), 80);

    // It waits until the first lets go of those that it no longer needs.
    let second = connect();
    server.sql("TRUNCATE warren_rules_directives");
    write_80(&[first, second.clone()]);
    assert_eq!(second.names().unwrap().len(), 80);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_url_sets_the_number_of_connections() {
    let server = Server::start();
    for (query, expected) in [("pool_size=1&listen=false", 1), ("pool_size=2", 3)] {
        let owners = [Owners::connect(&format!("{}?{query}", server.url()), None).unwrap()];
        write_80(&owners);
        assert_eq!(connections(&server), expected);
        drop(owners);
        eventually(|| connections(&server) == 0);
    }
}

/// Had the others waited for a connection, the locked owners' writes would have met their deadline.
#[test]
#[ignore = "needs PostgreSQL"]
fn more_locked_owners_than_connections_hold_up_no_other() {
    let server = Server::start();
    for pool_size in [1, 8] {
        let url = format!("{}?pool_size={pool_size}", server.url());
        let owners = Owners::connect(&url, None).unwrap();
        let locked =
            Vec::from_iter((0..12).map(|it| owners.store(&format!("{pool_size}.{it}")).unwrap()));
        locked.iter().for_each(|it| drop(it.add("One.").unwrap()));
        let neighbour = Neighbour::connect(&server.url());
        neighbour.sql("BEGIN; SELECT owner FROM warren_rules_owners FOR UPDATE");
        thread::scope(|scope| {
            for store in &locked {
                scope.spawn(|| store.add("Two.").unwrap());
            }
            eventually(|| server.sql("SELECT count(*) FROM pg_locks WHERE NOT granted") != "0");
            for number in 0..5 {
                let other = owners
                    .store(&format!("other {pool_size}.{number}"))
                    .unwrap();
                other.add("Be brief.").unwrap();
            }
            neighbour.sql("COMMIT");
        });
        assert!(locked.iter().all(|it| texts(it) == ["One.", "Two."]));
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_locked_owners_writes_end_at_their_deadline_and_reads_go_on() {
    let server = Server::start();
    let ada = replica(&server.url());
    ada.add("Be brief.").unwrap();
    let neighbour = Neighbour::connect(&server.url());
    neighbour.sql("BEGIN; SELECT owner FROM warren_rules_owners FOR UPDATE");
    let start = Instant::now();
    race(|racer| match racer {
        0 => {
            let elsewhere = replica(&server.url());
            assert_eq!(texts(&elsewhere), ["Be brief."]);
            assert_refused(elsewhere.add("Other."), ErrorKind::Unavailable, "locked");
        }
        _ => assert_refused(ada.add("Other."), ErrorKind::Unavailable, "unavailable"),
    });
    assert_one_deadline_has_passed(start);
    neighbour.sql("COMMIT");
    ada.add("Be quick.").unwrap();
    assert_eq!(texts(&ada), ["Be brief.", "Be quick."]);
}
