//! The tables of every release open whole.

use serde_json::Value;
use test_postgres::Server;
use warren_rules_live::{ErrorKind, Owners};

use super::{add_app, replica, url_of};
use crate::behaviour::secrets::{assert_stored_key_is_usable, text_with_key};
use crate::behaviour::{assert_refused, race, texts};
use crate::file::{VERSION_2_EXPORT, has_version_1_export};

/// The directives of `version-2.db` as these commits store them, through `pg_dump --inserts`. The
/// tables are the same, and the functions differ. Never regenerate them.
pub(super) const DUMP_OF_44FC854: &str = include_str!("../../fixtures/version-2.sql");
pub(super) const DUMP_OF_952D678: &str = include_str!("../../fixtures/version-2-952d678.sql");

fn restored(dump: &str) -> Server {
    let server = Server::start();
    server.sql(dump);
    add_app(&server);
    server
}

fn functions(server: &Server) -> String {
    server.sql("SELECT prosrc FROM pg_proc WHERE proname LIKE 'warren_rules_%' ORDER BY proname")
}

#[track_caller]
fn assert_whole(url: &str) {
    let owners = Owners::connect(url, None).unwrap();
    assert_eq!(owners.names().unwrap(), ["ada"]);
    assert!(has_version_1_export(&owners.default_store().unwrap()));
    let export: Value = owners.store("ada").unwrap().export().parse().unwrap();
    assert_eq!(export, VERSION_2_EXPORT.parse::<Value>().unwrap());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn replicas_that_start_together_bring_each_release_to_the_functions_of_a_new_database() {
    let new = Server::start();
    replica(&new.url());
    for dump in [DUMP_OF_44FC854, DUMP_OF_952D678] {
        let server = restored(dump);
        let url = server.url();
        race(|_| assert_whole(&url));
        assert_eq!(functions(&server), functions(&new));
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_role_that_cannot_migrate_is_told_why_until_the_tables_owner_has_connected() {
    let server = restored(DUMP_OF_44FC854);
    let app = url_of(&server, "app");
    let before = functions(&server);
    let assert_told = |cause| {
        for words in [
            "another release",
            cause,
            "connect once as the tables' owner",
        ] {
            assert_refused(Owners::connect(&app, None), ErrorKind::Storage, words);
        }
    };
    assert_told("permission denied for schema public");
    server.sql("GRANT CREATE ON SCHEMA public TO app");
    assert_told("must be owner of function");
    assert_eq!(functions(&server), before);

    replica(&server.url());
    assert_whole(&app);
    replica(&app).add("Be brief.").unwrap();
    assert_eq!(texts(&replica(&app))[3], "Be brief.");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_role_that_may_only_change_rows_opens_the_tables_of_the_last_release() {
    let server = restored(DUMP_OF_952D678);
    assert_whole(&url_of(&server, "app"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn tables_that_hold_a_key_open_whole() {
    let server = restored(DUMP_OF_44FC854);
    server.sql(&format!(
        "UPDATE warren_rules_directives SET content = '{}' WHERE content = 'Answer in Frisian.'",
        text_with_key()
    ));
    let store = replica(&server.url());
    assert_eq!(texts(&store).len(), 3);
    assert_stored_key_is_usable(&store);
}
