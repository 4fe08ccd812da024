//! Replicas on a real PostgreSQL. `.ci/postgres` runs these tests.

use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use test_postgres::{PASSWORD, Server};
use test_provider::error_of;

use crate::durability::{Contents, contents, write_until_killed};
use crate::replicas::{pair, race_to_add, race_to_the_limit, serve_owners, watch_each_other};
use crate::{Api, Assistant, command};

fn flag(server: &Server) -> PathBuf {
    server.url().into()
}

/// Calls `disrupt` at some moment of a write, and returns what the store may hold after that.
fn write_until(api: &Api, round: u64, disrupt: impl FnOnce()) -> [Contents; 2] {
    let (sender, acknowledged) = mpsc::channel();
    thread::scope(|scope| {
        let writer = scope.spawn(move || write_until_killed(api, round, &sender));
        acknowledged.recv().unwrap();
        let start = Instant::now();
        acknowledged.recv().unwrap();
        thread::sleep(
            start
                .elapsed()
                .mul_f64(2.0 * fastrand::Rng::with_seed(round).f64()),
        );
        disrupt();
        writer.join().unwrap()
    })
}

/// Waits until the replica can write, which also brings it up to date.
fn await_recovery(api: &Api) {
    let start = Instant::now();
    while api
        .write("POST", "/import", Some(crate::export([])))
        .is_err()
    {
        assert!(start.elapsed() < Duration::from_secs(15));
        thread::sleep(Duration::from_millis(50));
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn two_replicas_start_together_race_and_see_each_others_writes() {
    let server = Server::start();
    let scenes = [
        race_to_add,
        race_to_the_limit,
        watch_each_other,
        serve_owners,
    ];
    for (number, scene) in scenes.into_iter().enumerate() {
        server.sql(&format!("CREATE SCHEMA scene_{number}"));
        scene(format!("{}?options=-csearch_path=scene_{number}", server.url()).as_ref());
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_replica_that_is_killed_during_writes_loses_nothing_and_blocks_no_other() {
    let server = Server::start();
    let survivor = Assistant::start(&flag(&server), &[]);
    let ada = survivor.api.of("ada");
    for round in 0..40 {
        let victim = Assistant::start(&flag(&server), &[]);
        let possible = write_until(&victim.api.of("ada"), round, || drop(victim));
        await_recovery(&ada);
        assert!(possible.contains(&contents(&ada)), "round {round}");
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn crashes_of_the_database_lose_nothing_and_need_no_restart() {
    let mut server = Server::start();
    let replicas = pair(&flag(&server));
    for round in 0..6 {
        let [writer, other] = [round, round + 1].map(|it| &replicas[it as usize % 2].api);
        let possible = write_until(&writer.of("ada"), round, || server.crash());

        assert_eq!(contents(&writer.of("ada")), possible[0]);
        let stranger = other.of(&format!("stranger{round}"));
        for result in [
            stranger.get("/api/directives/block"),
            other.get("/api/directives/health"),
            other.add("Be brief.").map(|it| it.to_string()),
        ] {
            assert!(
                matches!(result, Err(ureq::Error::StatusCode(503))),
                "{result:?}"
            );
        }

        server.restart();
        for api in [writer.of("ada"), other.of("ada")] {
            await_recovery(&api);
            assert!(possible.contains(&contents(&api)), "round {round}");
        }
        assert!(stranger.user_directives().is_empty());
    }

    server.crash();
    let error = error_of(&mut command(&flag(&server), "127.0.0.1:0"));
    assert!(
        error.contains("unavailable") && !error.contains(PASSWORD),
        "{error}"
    );
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_remote_server_that_the_system_trusts_needs_no_sslmode() {
    let server = Server::start_with_tls();
    // 0.0.0.0 is no loopback address, but a connection to it arrives at 127.0.0.1.
    let url = server.url().replace("127.0.0.1", "localhost") + "?hostaddr=0.0.0.0";
    let trusting = |roots: &str| {
        let mut command = command(url.as_ref(), "127.0.0.1:0");
        command.env("SSL_CERT_FILE", server.file(roots));
        command.env_remove("SSL_CERT_DIR");
        command
    };
    // The last file has no certificate, as the store of a bare container has none.
    for roots in ["other.crt", "password"] {
        let error = error_of(&mut trusting(roots));
        assert!(error.contains("sslrootcert=FILE"), "{error}");
    }
    let _running = Assistant::spawn(&mut trusting("root.crt"));
    let encrypted = "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
                     WHERE application_name = 'warren-rules-live'";
    assert_eq!(server.sql(encrypted), "t");
}
