//! Which databases are used, and the way into one from a file.

use std::error::Error;

use serde_json::Value;
use test_postgres::Server;
use warren_rules_live::{ErrorKind, Owners};

use super::migration::DUMP_OF_44FC854;
use super::{replica, url_of};
use crate::behaviour::{CONFIG, assert_refused, eventually, list, texts};
use crate::file::{VERSION_1, VERSION_2, VERSION_2_EXPORT, file_with};

#[test]
#[ignore = "needs PostgreSQL"]
fn the_tables_stand_beside_the_hosts_and_a_newer_or_foreign_schema_is_refused() {
    let server = Server::start();
    let connect = || Owners::connect(&server.url(), None);
    server.sql("CREATE TABLE directives (); CREATE TABLE owners ()");
    server.sql("CREATE TABLE warren_rules_owners (name text)");
    assert_refused(connect(), ErrorKind::ForeignFile, "already exists");
    server.sql("DROP TABLE warren_rules_owners");

    let store = replica(&server.url());
    store.add("Be brief.").unwrap();
    let unprefixed = "SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace
                      AND relname NOT LIKE 'warren_rules_%' ORDER BY 1";
    assert_eq!(server.sql(unprefixed), "directives\nowners");

    server.sql("UPDATE warren_rules_schema SET version = 3");
    assert_refused(connect(), ErrorKind::NewerFile, "version 3");
    assert_refused(store.add("Other."), ErrorKind::NewerFile, "version 3");
    assert_refused(store.refresh(), ErrorKind::NewerFile, "version 3");
    assert_eq!(
        server.sql("SELECT content FROM warren_rules_directives"),
        "Be brief."
    );

    server.sql("UPDATE warren_rules_schema SET version = 2; DROP TABLE warren_rules_directives");
    assert_refused(connect(), ErrorKind::DamagedFile, "restore a backup");
    let error = store.refresh().unwrap_err();
    assert!(error.source().unwrap().is::<tokio_postgres::Error>());
    assert_eq!(texts(&store), ["Be brief."]);

    server.sql("CREATE DATABASE latin TEMPLATE template0 ENCODING 'LATIN1'");
    let latin = Owners::connect(&format!("{}?dbname=latin", server.url()), None);
    assert_refused(latin, ErrorKind::Storage, "use a UTF8 database");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_role_that_may_only_change_rows_works_once_the_tables_exist() {
    let server = Server::start();
    server.sql(
        "CREATE ROLE app LOGIN PASSWORD 'hunter2'; REVOKE CREATE ON SCHEMA public FROM PUBLIC",
    );
    let url = url_of(&server, "app");
    assert_refused(
        Owners::connect(&url, None),
        ErrorKind::Storage,
        "permission denied",
    );
    replica(&server.url());
    server.sql("GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO app");
    let store = replica(&url);
    store.disable(&store.add("Be brief.").unwrap().id).unwrap();
    store.erase().unwrap();
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_version_2_dump_opens_whole_and_plain_sql_is_picked_up() {
    let server = Server::start();
    server.sql(DUMP_OF_44FC854);
    let owners = Owners::connect(&server.url(), None).unwrap();
    let (ada, default) = (
        owners.store("ada").unwrap(),
        owners.default_store().unwrap(),
    );
    let json = |text: &str| text.parse::<Value>().unwrap();
    assert_eq!(json(&ada.export()), json(VERSION_2_EXPORT));
    ada.add("Be brief.").unwrap();
    assert_eq!(texts(&replica(&server.url()))[3], "Be brief.");

    server.sql("UPDATE warren_rules_directives SET owner = '' WHERE content = 'Be brief.'");
    eventually(|| (list(&ada).len(), list(&default).len()) == (3, 4));
    server.sql("UPDATE warren_rules_directives SET created_at = 'today' WHERE owner = 'ada'");
    assert_refused(ada.refresh(), ErrorKind::DamagedFile, "RFC 3339");
    default.refresh().unwrap();
    server.sql("TRUNCATE warren_rules_directives");
    eventually(|| list(&ada).is_empty() && list(&default).is_empty());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_file_of_each_version_moves_in_whole() {
    let server = Server::start();
    let database = Owners::connect(&server.url(), CONFIG).unwrap();
    for (bytes, added) in [(VERSION_1, 3), (VERSION_2, 3), (VERSION_2, 0)] {
        let (_folder, path) = file_with(bytes);
        let file = Owners::open(&path, CONFIG).unwrap();
        assert_eq!(database.copy_from(&file).unwrap().added, added);
        let exports = |owners: Owners| {
            let names = owners.names().unwrap();
            let named = names.iter().map(|name| owners.store(name));
            let stores = named.chain([owners.default_store()]);
            Vec::from_iter(stores.map(|store| store.unwrap().export()))
        };
        assert_eq!(
            exports(Owners::connect(&server.url(), CONFIG).unwrap()),
            exports(file)
        );
        if bytes == VERSION_2 {
            assert!(std::fs::read(path).unwrap() == bytes);
        }
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_host_may_tie_owners_to_its_own_users() {
    let server = Server::start();
    replica(&server.url());
    server.sql(
        "CREATE TABLE users (name text PRIMARY KEY); INSERT INTO users VALUES ('ada');
         ALTER TABLE warren_rules_directives ADD FOREIGN KEY (owner) REFERENCES users ON DELETE CASCADE",
    );
    let ada = replica(&server.url());
    ada.add("Be brief.").unwrap();
    server.sql("DELETE FROM users");
    eventually(|| list(&ada).is_empty());
}
