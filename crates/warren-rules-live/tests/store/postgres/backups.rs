//! The manual's recipe for backups, run as it is written.

use std::fs;

use test_postgres::{PASSWORD, Server};

use super::migration::DUMP_OF_44FC854;
use super::replica;
use super::replicas::assert_notified;
use super::restores::{assert_works, create, released};
use crate::behaviour::{eventually, texts};

const MANUAL: &str = include_str!("../../../../../docs/live-databases.md");

/// Puts scripts before the programs that note their arguments, which are what `ps` shows.
const NOTE_ARGUMENTS: &str = r#"
    mkdir -p noting
    for program in bash pg_dump pg_restore; do
        printf '#!/bin/sh\necho %s "$@" >>arguments\nexec %s "$@"\n' \
            $program "$(command -v $program)" >noting/$program
        chmod +x noting/$program
    done
    PATH=$PWD/noting:$PATH"#;

/// The block of code that has these words.
fn block(words: &str) -> &'static str {
    let mut blocks = MANUAL.split("```").skip(1).step_by(2);
    let block = blocks.find(|block| block.contains(words)).unwrap();
    block.split_once('\n').unwrap().1
}

/// Tells whether the block with these words succeeded.
fn run(server: &Server, url: &str, words: &str) -> bool {
    fs::write(server.file("with-db.sh"), block("PGPASSWORD")).unwrap();
    // A user's shell goes on after a command that fails.
    let script = format!(
        "{NOTE_ARGUMENTS}\nexport ASSISTANT_DB='{url}'\nset +e\n{}echo $?",
        block(words)
    );
    server.shell(&script) == "0"
}

fn back_up(server: &Server, url: &str) -> bool {
    run(server, url, "with-db.sh pg_dump")
}

fn restore(server: &Server, url: &str) -> bool {
    run(server, url, "with-db.sh pg_restore")
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_backup_restores_under_a_running_replica_and_into_an_empty_database() {
    let (server, hers) = released(DUMP_OF_44FC854);
    let url = format!("{}?pool_size=4&poll_interval=1", server.url());
    let running = replica(&url);
    assert!(back_up(&server, &url));
    assert_eq!(
        server.shell("ls -l assistant.dump | cut -c1-10"),
        "-rw-------"
    );
    running.erase().unwrap();
    running.add("After the backup.").unwrap();
    assert!(restore(&server, &url));
    eventually(|| texts(&running) == hers);
    assert_notified(&running, &replica(&server.url()));

    let empty = format!("{}&pool_size=4", create(&server, "empty"));
    assert!(restore(&server, &empty));
    assert_works(&empty, &hers);
    assert!(!server.shell("cat arguments").contains(PASSWORD));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn each_form_of_url_is_backed_up_with_no_password_among_the_arguments() {
    let (server, _) = released(DUMP_OF_44FC854);
    server.sql(r"CREATE ROLE odd SUPERUSER LOGIN PASSWORD 'sesame é@/:?&%41\n$*'");
    let encoded = "sesame%20%C3%A9%40%2F%3A%3F%26%2541%5Cn%24%2A";
    let barely_encoded = r"sesame%20é%40%2F:?&%2541\n$*";
    let port = server.port();
    let sockets = server.file("");
    let sockets = sockets.display();
    let urls = [
        server.url(),
        format!("postgresql://odd:{encoded}@127.0.0.1:{port}/postgres?pool_size=2"),
        format!("postgres://odd:{barely_encoded}@127.0.0.1/postgres?listen=false&port={port}"),
        format!("postgres://127.0.0.1:{port}/postgres?pool_size=2&password={encoded}&user=odd"),
        format!("postgres://odd@127.0.0.1:{port}/postgres?password={encoded}&keepalives_retries=3"),
        format!("postgres://odd:{encoded}@/postgres?host={sockets}&pool_size=2&port={port}"),
    ];
    for url in &urls {
        replica(url);
        server.shell("rm -f assistant.dump");
        assert!(back_up(&server, url), "{url}");
        let script = server.shell("pg_restore --file=- assistant.dump");
        assert!(script.contains("Answer in Frisian."), "{url}");
    }
    let arguments = server.shell("cat arguments");
    assert_eq!(arguments.matches("pg_dump --dbname").count(), urls.len());
    assert!(!arguments.contains("sesame"), "{arguments}");
    assert!(!arguments.contains(PASSWORD), "{arguments}");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_backup_that_fails_leaves_the_last_one() {
    let (mut server, _) = released(DUMP_OF_44FC854);
    let url = format!("{}?pool_size=4", server.url());
    assert!(back_up(&server, &url));
    let last = fs::read(server.file("assistant.dump")).unwrap();

    assert!(!back_up(&server, &url.replace(PASSWORD, "wrong")));
    assert!(!back_up(&server, &format!("{url}&colour=red")));
    server.crash();
    assert!(!back_up(&server, &url));
    assert!(fs::read(server.file("assistant.dump")).unwrap() == last);
}
