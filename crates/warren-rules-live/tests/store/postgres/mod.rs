//! The store on a real PostgreSQL. `.ci/postgres` runs these tests.

mod backups;
mod connecting;
mod crowds;
mod hosts;
mod migration;
mod outages;
mod poolers;
mod replicas;
mod restores;
mod tables;
mod tls;

use std::env;
use std::process::Command;

use test_postgres::{Server, psql};
use tokio::runtime::{Builder, Runtime};
use tokio_postgres::{Client, NoTls, SimpleQueryMessage};
use warren_rules_live::{Owners, Store};

const SUITE_SERVER: &str = "WARREN_RULES_SUITE_SERVER";

#[test]
#[ignore = "needs PostgreSQL"]
fn the_behaviour_suite_passes() {
    let server = Server::start();
    // The store must not lean on defaults that an administrator may change.
    server.sql("ALTER ROLE ada SET default_transaction_isolation = 'repeatable read'");
    let mut suite = Command::new(env::current_exe().unwrap());
    suite.args(["behaviour::", "--test-threads=2"]);
    let output = suite.env(SUITE_SERVER, server.url()).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{report}");
    let stores = server.sql("SELECT count(*) FROM pg_class WHERE relname = 'warren_rules_schema'");
    assert!(stores.parse::<u32>().unwrap() > 50, "{stores}: {report}");
}

/// A test's own part of the suite's server.
pub(crate) struct Schema {
    pub(crate) url: String,
}

impl Schema {
    pub(crate) fn for_suite() -> Option<Self> {
        let server = env::var(SUITE_SERVER).ok()?;
        let name = format!("test_{}", fastrand::u64(..));
        psql(&server, &format!("CREATE SCHEMA {name}"));
        let url = format!("{server}?options=-csearch_path%3D{name}");
        Some(Self { url })
    }

    pub(crate) fn dump(&self) -> String {
        let rows = "SELECT concat(xmin, directives) FROM warren_rules_directives AS directives
                    UNION SELECT concat(xmin, owners) FROM warren_rules_owners AS owners ORDER BY 1";
        psql(&self.url, rows)
    }
}

/// Ada's store, as a replica of its own has it.
fn replica(url: &str) -> Store {
    Owners::connect(url, None).unwrap().store("ada").unwrap()
}

/// The superuser's URL, for another role with the same password.
fn url_of(server: &Server, role: &str) -> String {
    server.url().replace("ada:", &format!("{role}:"))
}

/// `app` may change rows, and nothing else.
fn add_app(server: &Server) {
    server.sql(
        "CREATE ROLE app LOGIN PASSWORD 'hunter2'; REVOKE CREATE ON SCHEMA public FROM PUBLIC;
         GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO app",
    );
}

/// Another program's connection, whose transaction stays open from one call to the next.
struct Neighbour {
    client: Client,
    runtime: Runtime,
}

impl Neighbour {
    fn connect(url: &str) -> Self {
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        let (client, connection) = runtime
            .block_on(tokio_postgres::connect(url, NoTls))
            .unwrap();
        runtime.spawn(connection);
        Self { client, runtime }
    }

    /// The first column of each row.
    fn sql(&self, sql: &str) -> Vec<String> {
        let messages = self
            .runtime
            .block_on(self.client.simple_query(sql))
            .unwrap();
        let first = |message: &SimpleQueryMessage| match message {
            SimpleQueryMessage::Row(row) => row.get(0).map(str::to_owned),
            _ => None,
        };
        messages.iter().filter_map(first).collect()
    }
}
