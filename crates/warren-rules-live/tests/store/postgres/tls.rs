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
