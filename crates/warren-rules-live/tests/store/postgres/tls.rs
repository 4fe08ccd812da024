//! Which certificates are taken.

use test_postgres::{PASSWORD, Server, psql};
use warren_rules_live::{ErrorKind, Owners};

use super::replica;
use crate::behaviour::{assert_refused, eventually};

#[test]
#[ignore = "needs PostgreSQL"]
fn tls_encrypts_and_checks_what_the_url_asks_for() {
    let server = Server::start_with_tls();
    server.sql(&format!(
        "CREATE ROLE scram SUPERUSER LOGIN PASSWORD '{PASSWORD}'"
    ));
    let url = |login: &str, query: &str| {
        let query = query.replace("FILES/", server.file("").to_str().unwrap());
        let login = login.replace('@', &format!(":{PASSWORD}@"));
        format!("postgres://{login}:{}/postgres?{query}", server.port())
    };
    let cases = [
        ("ada@127.0.0.1", "sslmode=disable", "f"),
        ("ada@127.0.0.1", "", "t"),
        ("ada@127.0.0.1", "sslmode=require", "t"),
        (
            "scram@127.0.0.1",
            "sslmode=require&channel_binding=require",
            "t",
        ),
        (
            "ada@127.0.0.1",
            "sslmode=verify-ca&sslrootcert=FILES/root.crt",
            "t",
        ),
        (
            "ada@localhost",
            "sslmode=verify-full&sslrootcert=FILES/root.crt",
            "t",
        ),
    ];
    for (number, (login, query, is_encrypted)) in cases.into_iter().enumerate() {
        let store = replica(&url(
            login,
            &format!("{query}&application_name=case{number}"),
        ));
        store.add(&format!("Case {number}.")).unwrap();
        let seen = server.sql(&format!(
            "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
             WHERE application_name = 'case{number}'"
        ));
        assert_eq!(seen, is_encrypted, "{query}");
    }
    for (login, query, cause) in [
        (
            "ada@127.0.0.1",
            "sslmode=verify-full&sslrootcert=FILES/root.crt",
            "not valid for name",
        ),
        (
            "ada@127.0.0.1",
            "sslrootcert=FILES/root.crt",
            "not valid for name",
        ),
        (
            "ada@localhost",
            "sslmode=verify-full&sslrootcert=FILES/other.crt",
            "UnknownIssuer",
        ),
        (
            "ada@localhost",
            "sslmode=verify-ca&sslrootcert=FILES/other.crt",
            "UnknownIssuer",
        ),
        (
            "ada@localhost",
            "sslmode=require&sslrootcert=FILES/other.crt",
            "UnknownIssuer",
        ),
        ("ada@localhost", "sslmode=verify-full", "certificate"),
        ("ada@localhost", "sslrootcert=system", "certificate"),
        (
            "ada@localhost",
            "sslrootcert=FILES/missing.crt",
            "missing.crt",
        ),
        ("ada@localhost", "sslrootcert=FILES/password", "PEM"),
        ("ada@localhost", "sslmode=verify-ca", "needs an sslrootcert"),
        (
            "ada@localhost",
            "sslmode=prefer&sslrootcert=FILES/root.crt",
            "verify-full",
        ),
    ] {
        assert_refused(
            Owners::connect(&url(login, query), None),
            ErrorKind::Storage,
            cause,
        );
    }
}

/// Has the server show the certificate that `recipe` makes, and gives its URL for a query.
fn show<'a>(
    server: &'a Server,
    recipe: &str,
    protocol: &str,
) -> impl Fn(&str, &str) -> String + use<'a> {
    let loaded = || server.sql("SELECT pg_conf_load_time()");
    let before = loaded();
    server.shell(recipe);
    server.sql(&format!(
        "ALTER SYSTEM SET ssl_max_protocol_version = '{protocol}'"
    ));
    server.sql("SELECT pg_reload_conf()");
    eventually(|| loaded() != before);
    |host, query| {
        let query = query.replace("FILES/", server.file("").to_str().unwrap());
        format!("{}?{query}", server.url().replace("127.0.0.1", host))
    }
}

const REQUEST: &str = "openssl req -nodes -subj /CN=localhost -keyout server.key";
const CURVE: &str = "-newkey ec -pkeyopt ec_paramgen_curve:P-256";

/// OpenSSL 3.2 and later make a certificate of version 1 only when asked to.
const VERSION_1: &str = "$(openssl req -help 2>&1 | grep -o -e -x509v1 || true)";

#[test]
#[ignore = "needs PostgreSQL"]
fn the_certificates_of_the_usual_recipes_connect_as_they_do_for_psql() {
    let server = Server::start_with_tls();
    let self_signed = format!("{REQUEST} -x509 -out server.crt");
    for (options, version) in [
        (CURVE.to_owned(), 3),
        (format!("{CURVE} -addext subjectAltName=DNS:localhost"), 3),
        (format!("{CURVE} -config /dev/null {VERSION_1}"), 1),
        (format!("-newkey rsa:2048 -config /dev/null {VERSION_1}"), 1),
    ] {
        for protocol in ["TLSv1.2", "TLSv1.3"] {
            let url = show(&server, &format!("{self_signed} {options}"), protocol);
            let described = server.shell("openssl x509 -in server.crt -noout -text");
            assert!(described.contains(&format!("Version: {version}")));
            for (host, query) in [
                ("127.0.0.1", ""),
                ("127.0.0.1", "sslmode=require"),
                (
                    "127.0.0.1",
                    "sslmode=verify-ca&sslrootcert=FILES/server.crt",
                ),
                (
                    "localhost",
                    "sslmode=verify-full&sslrootcert=FILES/server.crt",
                ),
            ] {
                let own = "SELECT version FROM pg_stat_ssl WHERE pid = pg_backend_pid()";
                assert_eq!(psql(&url(host, query), own), protocol);
                replica(&url(host, query)).add("Be brief.").unwrap();
            }
            for (host, roots, advice) in [
                ("127.0.0.1", "server", "sslmode=verify-ca"),
                ("localhost", "other", "certificate itself"),
            ] {
                let url = url(host, &format!("sslrootcert=FILES/{roots}.crt"));
                assert_refused(Owners::connect(&url, None), ErrorKind::Storage, advice);
            }
        }
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_refused_certificate_comes_with_what_to_do() {
    let server = Server::start_with_tls();
    let request = format!("{REQUEST} {CURVE}");
    let signed = format!("{request} -CA root.crt -CAkey root.key -out server.crt");
    let expired = format!(
        "{request} -out server.csr; touch index; printf '%s\\n' [ca] default_ca=ca database=index \
         new_certs_dir=. rand_serial=yes default_md=sha256 policy=names [names] CN=supplied >ca.cnf
         openssl ca -batch -config ca.cnf -selfsign -keyfile server.key -in server.csr \
         -startdate 200101000000Z -enddate 210101000000Z -out server.crt"
    );
    let for_another = format!("{request} -x509 -addext subjectAltName=DNS:other -out server.crt");
    for (recipe, roots, advice) in [
        (expired, "server", "renew"),
        (for_another, "server", "subjectAltName"),
        (
            format!("{signed} -config /dev/null {VERSION_1}"),
            "root",
            "version 3",
        ),
    ] {
        let url = show(&server, &recipe, "TLSv1.3");
        let url = url("localhost", &format!("sslrootcert=FILES/{roots}.crt"));
        assert_refused(Owners::connect(&url, None), ErrorKind::Storage, advice);
    }
    let url = show(&server, "", "TLSv1.3");
    replica(&url("localhost", "sslrootcert=FILES/server.crt"));
}

/// It is no loopback address, but a connection to it arrives at 127.0.0.1.
const REMOTE: &str = "0.0.0.0";

fn url_with_hosts(server: &Server, hosts: &str, query: &str) -> String {
    let port = server.port();
    format!("postgres://ada:{PASSWORD}@{hosts}/postgres?port={port}&{query}")
}

#[track_caller]
fn assert_told_what_to_add(url: &str) {
    let error = Owners::connect(url, None).unwrap_err();
    assert!(!format!("{error:?}").contains(PASSWORD), "{error:?}");
    for words in [
        "verify-full by default",
        "sslrootcert=FILE",
        "sslmode=require",
        "sslmode=disable",
    ] {
        assert_refused(Err::<(), _>(error.clone()), ErrorKind::Storage, words);
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_remote_server_without_tls_gets_no_login_unless_the_url_allows_it() {
    let server = Server::start_with("--log_connections=on");
    let url = |hosts: &str, query| url_with_hosts(&server, hosts, query);
    assert_told_what_to_add(&url(REMOTE, ""));
    assert_told_what_to_add(&url(&format!("{REMOTE},{REMOTE}"), "pool_size=2"));
    let logins = || server.shell("grep -c 'connection authenticated' log || true");
    assert_eq!(logins(), "0");

    let asked = Owners::connect(&url(REMOTE, "sslmode=require"), None).unwrap_err();
    assert!(!asked.to_string().contains("by default"), "{asked}");
    for (hosts, query) in [
        (REMOTE, "sslmode=disable"),
        (REMOTE, "sslmode=prefer"),
        (REMOTE, "hostaddr=127.0.0.1"),
        ("localhost", ""),
        (&format!("127.0.0.1,{REMOTE}"), ""),
    ] {
        replica(&url(hosts, query)).add("Be brief.").unwrap();
    }
    assert_ne!(logins(), "0");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_remote_servers_certificate_is_checked_unless_the_url_says_otherwise() {
    let server = Server::start_with_tls();
    let url = |query: &str| url_with_hosts(&server, REMOTE, query);
    assert_told_what_to_add(&url(""));
    let hidden = format!("hostaddr={REMOTE}");
    assert_told_what_to_add(&url_with_hosts(&server, "localhost", &hidden));
    // The system reads this as 127.0.0.1, but no certificate can be for it.
    assert_told_what_to_add(&url_with_hosts(&server, "127.1", ""));
    replica(&url("sslmode=require"));
    replica(&url_with_hosts(
        &server,
        "",
        "hostaddr=127.0.0.1&sslmode=require",
    ));

    let recipe =
        format!("{REQUEST} {CURVE} -x509 -addext subjectAltName=IP:{REMOTE} -out server.crt");
    let shown = show(&server, &recipe, "TLSv1.3");
    assert_told_what_to_add(&shown(REMOTE, ""));
    replica(&shown(REMOTE, "sslrootcert=FILES/server.crt"));
}
