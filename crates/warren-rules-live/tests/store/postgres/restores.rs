//! Tables that were restored, moved or copied, and roles that cannot use them.

use test_postgres::{Server, psql};
use warren_rules_live::{ErrorKind, Owners};

use super::migration::{DUMP_OF_44FC854, DUMP_OF_952D678};
use super::{add_app, replica, url_of};
use crate::behaviour::{assert_refused, eventually, list, texts};

/// The URL of a new database.
pub(super) fn create(server: &Server, name: &str) -> String {
    server.sql(&format!("CREATE DATABASE {name}"));
    format!("{}?dbname={name}", server.url())
}

/// Ada has `before`, and every kind of write works and reaches another replica.
#[track_caller]
pub(super) fn assert_works(url: &str, before: &[String]) {
    let (store, other) = (replica(url), replica(url));
    assert_eq!(texts(&store), before);
    let added = store.add("Newest.").unwrap();
    let disabled = store.disable(&added.id).unwrap();
    eventually(|| list(&other).last() == Some(&disabled));
    assert_eq!(list(&other), list(&store));
    store.delete(&added.id).unwrap();
    eventually(|| texts(&other) == before);
}

pub(super) fn released(dump: &str) -> (Server, Vec<String>) {
    let server = Server::start();
    server.sql(dump);
    let hers = [
        "Answer in Frisian.",
        "Sign with:\n\n  Zoë 🐇",
        "Use metric units.",
    ];
    (server, hers.map(str::to_owned).to_vec())
}

#[test]
#[ignore = "needs PostgreSQL"]
fn any_dump_restores_before_or_after_a_replica_has_connected() {
    let (server, hers) = released(DUMP_OF_44FC854);
    let tables = "-t 'warren_rules_*'";
    for (number, (flags, has_connected)) in [
        (tables, false),
        (tables, true),
        ("", true),
        ("--inserts", true),
        ("--data-only", true),
        ("--clean -t 'warren_rules_*'", true),
    ]
    .into_iter()
    .enumerate()
    {
        let url = create(&server, &format!("restored{number}"));
        let early = has_connected.then(|| replica(&format!("{url}&poll_interval=0.2")));
        server.shell(&format!("pg_dump {flags} $ASSISTANT_DB | psql -X '{url}'"));
        if let Some(early) = early {
            eventually(|| texts(&early) == hers);
            early.delete(&early.add("Be brief.").unwrap().id).unwrap();
        }
        assert_works(&url, &hers);
        assert_eq!(
            Owners::connect(&url, None).unwrap().names().unwrap(),
            ["ada"]
        );
        let versions = psql(&url, "SELECT DISTINCT version FROM warren_rules_schema");
        assert_eq!(versions, "2");
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn moved_tables_are_mended_and_never_replaced_by_empty_ones() {
    let (server, hers) = released(DUMP_OF_44FC854);
    let url = |path: &str| format!("{}?options=-csearch_path%3D{path}", server.url());
    server.sql("CREATE SCHEMA moved");
    for table in ["directives", "owners", "schema"] {
        server.sql(&format!(
            "ALTER TABLE warren_rules_{table} SET SCHEMA moved"
        ));
    }
    assert_works(&url("public,moved"), &hers);
    assert_works(&url("moved"), &hers);
    assert_refused(
        Owners::connect(&server.url(), None),
        ErrorKind::DamagedFile,
        "search_path",
    );
    server.sql("ALTER SCHEMA moved RENAME TO renamed");
    assert_works(&url("renamed"), &hers);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn what_a_role_cannot_mend_is_refused_until_the_tables_owner_has_connected() {
    let (server, hers) = released(DUMP_OF_952D678);
    add_app(&server);
    let app = url_of(&server, "app");
    server.sql("ALTER SEQUENCE warren_rules_directives_position_seq RESTART");
    assert_works(&app, &hers);
    for (damage, cause) in [
        (
            "DROP FUNCTION warren_rules_save, warren_rules_stamp CASCADE",
            "functions",
        ),
        (
            "ALTER TABLE warren_rules_directives DISABLE TRIGGER deleted",
            "triggers",
        ),
    ] {
        server.sql(damage);
        for words in [cause, "connect once as the tables' owner"] {
            assert_refused(Owners::connect(&app, None), ErrorKind::DamagedFile, words);
        }
        replica(&server.url());
        assert_works(&app, &hers);
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_role_whose_writes_would_fail_is_refused_at_the_start() {
    let (server, hers) = released(DUMP_OF_952D678);
    add_app(&server);
    let app = url_of(&server, "app");
    let assert_refused_between = |damage: &str, repair: &str, cause: &str| {
        server.sql(damage);
        assert_refused(Owners::connect(&app, None), ErrorKind::Storage, cause);
        server.sql(repair);
    };
    for table in ["warren_rules_directives", "warren_rules_owners"] {
        for right in ["SELECT", "INSERT", "UPDATE", "DELETE"] {
            assert_refused_between(
                &format!("REVOKE {right} ON {table} FROM app"),
                &format!("GRANT {right} ON {table} TO app"),
                &format!("permission denied for table {table}"),
            );
        }
    }
    assert_refused_between(
        "ALTER TABLE warren_rules_directives ENABLE ROW LEVEL SECURITY",
        "ALTER TABLE warren_rules_directives DISABLE ROW LEVEL SECURITY",
        "row-level security",
    );
    for (setting, cause) in [
        ("default_transaction_read_only = on", "read-only"),
        ("session_replication_role = replica", "no trigger fires"),
    ] {
        let set = format!("ALTER ROLE app SET {setting}");
        assert_refused_between(&set, "ALTER ROLE app RESET ALL", cause);
    }
    assert_works(&app, &hers);
    assert_eq!(server.sql("SELECT count(*) FROM warren_rules_owners"), "2");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn after_logical_replication_all_replicas_show_one_order() {
    let (source, target) = (Server::start_with("--wal_level=logical"), Server::start());
    let original = replica(&source.url());
    for number in 0..5 {
        original.add(&format!("Old {number}.")).unwrap();
    }
    let running = replica(&target.url());
    source.sql("CREATE PUBLICATION everything FOR ALL TABLES");
    target.sql(&format!(
        "CREATE SUBSCRIPTION move CONNECTION '{}' PUBLICATION everything",
        source.url()
    ));
    eventually(|| {
        target.sql("SELECT bool_and(srsubstate IN ('s', 'r')) FROM pg_subscription_rel") == "t"
    });
    target.sql("DROP SUBSCRIPTION move");

    let mut expected = texts(&original);
    for writer in [&running, &replica(&target.url()), &running] {
        expected.push(format!("New {}.", expected.len()));
        writer.add(expected.last().unwrap()).unwrap();
        assert_eq!(texts(writer), expected);
        assert_eq!(texts(&replica(&target.url())), expected);
    }

    // An earlier release may have left rows with one position, which an update moves on the disk.
    target.sql("UPDATE warren_rules_directives SET position = 1");
    running.refresh().unwrap();
    running.disable(&list(&running)[0].id).unwrap();
    assert_eq!(list(&replica(&target.url())), list(&running));
}
