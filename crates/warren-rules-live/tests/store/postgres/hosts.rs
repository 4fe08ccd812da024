//! URLs with several hosts.

use test_postgres::{PASSWORD, Relay, Server};
use warren_rules_live::{ErrorKind, Owners};

use super::replica;
use super::replicas::assert_notified;
use crate::behaviour::{assert_refused, eventually, texts};

fn url(ports: &[u16]) -> String {
    let hosts = Vec::from_iter(ports.iter().map(|port| format!("127.0.0.1:{port}")));
    format!("postgres://ada:{PASSWORD}@{}/postgres", hosts.join(","))
}

#[test]
#[ignore = "needs PostgreSQL"]
fn silent_hosts_and_standbys_are_passed_over_and_a_failover_needs_no_restart() {
    let mut primary = Server::start();
    let (standby, silent) = (primary.start_standby(), Relay::start(&primary));
    silent.fail();
    let ports = [silent.port(), standby.port(), silent.port(), primary.port()];
    let [writer, reader] = [&ports[..], &ports[1..]].map(|ports| replica(&url(ports)));
    assert_notified(&writer, &reader);
    for (ports, cause) in [
        (&ports[1..2], "standby"),
        (&[ports[1]; 2], "does not allow writes"),
    ] {
        assert_refused(
            Owners::connect(&url(ports), None),
            ErrorKind::Unavailable,
            cause,
        );
    }

    eventually(|| {
        standby.sql("SELECT pg_last_wal_replay_lsn()") == primary.sql("SELECT pg_current_wal_lsn()")
    });
    let before = texts(&writer);
    primary.crash();
    standby.sql("SELECT pg_promote()");
    eventually(|| writer.refresh().is_ok());
    assert_eq!(texts(&writer), before);
    assert_notified(&writer, &reader);
}
