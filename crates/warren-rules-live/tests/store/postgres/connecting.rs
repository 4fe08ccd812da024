//! URLs and passwords.

use std::error::Error;

use test_postgres::{PASSWORD, Server, psql};
use warren_rules_live::tools::{Approval, Tools};
use warren_rules_live::{ErrorKind, Owners};

use super::replica;
use crate::behaviour::{assert_refused, texts};

#[track_caller]
fn assert_refused_in_secret(url: &str, kind: ErrorKind, cause: &str) {
    let error = Owners::connect(url, None).unwrap_err();
    let chain = std::iter::successors(Some(&error as &dyn Error), |&it| it.source());
    let all: String = chain.map(|it| format!("{it} {it:?}")).collect();
    assert!(!all.contains("sesame"), "{all}");
    assert_refused(Err::<(), _>(error), kind, cause);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_bad_url_gives_its_cause_and_never_its_password() {
    let mut server = Server::start();
    let host = format!("127.0.0.1:{}", server.port());
    for (url, cause) in [
        ("postgres://ada:sesame@HOST/postgres", "authentication"),
        (
            "postgres://ada@HOST/postgres?password=sesame",
            "authentication",
        ),
        (
            "postgres://ada:a/b?c#sesame@HOST/postgres",
            "authentication",
        ),
        ("postgres://ada:hunter2@HOST/missing", "does not exist"),
        ("postgres://ada@HOST/postgres", "password missing"),
        ("postgres://ada:open@sesame@HOST/postgres", "%40"),
        (
            "postgres://HOST/postgres?user=ada&password=sesame@HOST",
            "%40",
        ),
        (
            "postgres://ada@HOST/postgres?password=a&sesame=b",
            "percent-encode",
        ),
        ("postgres://ada:sesame", "port"),
        ("postgres://ada:sesame@HOST/postgres?colour=red", "colour"),
        (
            "postgres://ada:sesame@HOST/postgres?sslmode=yes",
            "verify-full",
        ),
        (
            "postgres://ada:sesame@HOST/postgres?sslmode=require",
            "does not support TLS",
        ),
        (
            "postgres://ada:sesame@HOST/postgres?pool_size=0",
            "pool_size",
        ),
        (
            "postgres://ada:sesame@HOST/postgres?poll_interval=NaN",
            "poll_interval",
        ),
        (
            "postgres://ada:sesame@HOST/postgres?listen=maybe",
            "true or false",
        ),
        ("postgres://ada:sesame@HOST,HOST/postgres", "authentication"),
        (
            "postgres://ada:sesame@HOST,HOST/postgres?port=1,2,3",
            "one port for all hosts, or one for each",
        ),
        ("postgres://ada:sesame@HOST/postgres?port=many", "port"),
        (
            "postgres://ada:sesame@HOST,HOST/postgres?hostaddr=127.0.0.1",
            "one hostaddr for each host",
        ),
        ("postgres://ada:sesame@/postgres", "name a host"),
        (
            "postgres://ada:hunter2@HOST/postgres?options=-csearch_path%3Dnone",
            "no schema",
        ),
        ("mysql://ada:sesame@HOST/postgres", "must start with"),
        ("user=ada password=sesame", "must start with"),
    ] {
        assert_refused_in_secret(&url.replace("HOST", &host), ErrorKind::Storage, cause);
    }

    let owners = Owners::connect(&server.url(), None).unwrap();
    let store = owners.store("ada").unwrap();
    let tools = Tools::new(store.clone(), Approval::Required);
    server.crash();
    let shown = format!("{owners:?} {store:?} {tools:?} {:?}", store.refresh());
    assert!(!shown.contains(PASSWORD), "{shown}");
    let url = format!("postgres://ada:sesame@{host}/postgres");
    assert_refused_in_secret(&url, ErrorKind::Unavailable, "unavailable");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn each_form_of_url_connects() {
    let server = Server::start();
    server.sql("CREATE ROLE scram SUPERUSER LOGIN PASSWORD 'é@/:?&'");
    replica(&server.url()).add("Be brief.").unwrap();
    let (port, folder) = (server.port(), server.file(""));
    for url in [
        format!("{}\r\n", server.url()),
        format!("postgres://ada:{PASSWORD}@127.0.0.1/postgres?port={port}"),
        format!("postgres://ada:{PASSWORD}@localhost?port={port}&dbname=postgres"),
        format!("postgres://ada:{PASSWORD}@127.0.0.1:{port}/postgres?port={port}"),
        format!("postgres://ada:{PASSWORD}@127.0.0.1,localhost/postgres?port={port}"),
        format!("postgres://ada:{PASSWORD}@127.0.0.1,localhost/postgres?port={port}%2C{port}"),
        format!("postgres://ada:{PASSWORD}@127.0.0.1:{port}/postgres?host=localhost&port={port}"),
        format!("postgres://ada:{PASSWORD}@/postgres?hostaddr=127.0.0.1&port={port}"),
        format!("postgresql://scram:%C3%A9%40%2F%3A%3F%26@127.0.0.1:{port}/postgres"),
        format!("postgres://127.0.0.1:{port}/postgres?user=ada&password={PASSWORD}"),
        format!(
            "postgres://ada:{PASSWORD}@/postgres?port={port}&host={}",
            folder.display()
        ),
        format!(
            "{}?sslmode=disable&connect_timeout=5&target_session_attrs=read-write",
            server.url()
        ),
    ] {
        assert_eq!(texts(&replica(&url)), ["Be brief."], "{url}");
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn options_choose_the_schema_that_they_choose_for_psql_and_the_rest_reach_the_server() {
    let server = Server::start();
    server.sql(r#"CREATE SCHEMA one; CREATE SCHEMA two; CREATE SCHEMA "It's a \ B""#);
    for options in [
        "-csearch_path=one",
        "-c search_path=missing,two -c work_mem=5MB",
        "--SEARCH-PATH=one  -c search_path=two",
        r#"-cwork_mem=5MB --search_path="It's\ a\ \\\ B""#,
    ] {
        let escaped: String = options.bytes().map(|it| format!("%{it:02X}")).collect();
        let url = format!("{}?options={escaped}", server.url());
        let added = replica(&url).add(options).unwrap();
        let find = format!(
            "SELECT content FROM warren_rules_directives WHERE id = '{}'",
            added.id
        );
        assert_eq!(psql(&url, &find), options);
    }
    let unknown = format!(
        "{}?options=-csearch_path%3Done%20-c%20colour%3Dred",
        server.url()
    );
    assert_refused(
        Owners::connect(&unknown, None),
        ErrorKind::Storage,
        "colour",
    );
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_port_parameter_leads_to_the_server_that_it_leads_psql_to() {
    let first = Server::start();
    let second = Server::start();
    let url = format!("{}?port={}", first.url(), second.port());
    replica(&url).add("Be brief.").unwrap();
    let select = "SELECT content FROM warren_rules_directives";
    assert_eq!(psql(&url, select), "Be brief.");
    assert_eq!(second.sql(select), "Be brief.");
}
