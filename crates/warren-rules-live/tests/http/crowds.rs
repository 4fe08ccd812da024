//! One owner's requests hold up no other's.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};
use std::{iter, thread};

use crate::Server;

/// Sends a write for `owner`, and leaves its answer unread.
fn post(server: &Server, owner: &str, body: &str) -> TcpStream {
    let mut stream = TcpStream::connect(server.address).unwrap();
    let request = format!(
        "POST /users/{owner}/api/directives HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\
         Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    stream.write_all(request.as_bytes()).unwrap();
    stream
}

fn await_answers(streams: &[TcpStream], count: usize) {
    let is_answered = |stream: &&TcpStream| {
        stream.set_nonblocking(true).unwrap();
        stream.peek(&mut [0]).is_ok()
    };
    let start = Instant::now();
    while streams.iter().filter(is_answered).count() < count {
        assert!(start.elapsed() < Duration::from_secs(30));
        thread::sleep(Duration::from_millis(10));
    }
}

fn answers(streams: Vec<TcpStream>) -> Vec<String> {
    let read = |mut stream: TcpStream| {
        let mut answer = String::new();
        stream.set_nonblocking(false).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer
    };
    streams.into_iter().map(read).collect()
}

fn count(answers: &[String], part: &str) -> usize {
    answers.iter().filter(|it| it.contains(part)).count()
}

/// Writes wait until it is dropped, and reads go on.
fn lock(server: &Server) -> rusqlite::Connection {
    let other_program = rusqlite::Connection::open(server.folder.path().join("store.db")).unwrap();
    other_program.execute_batch("BEGIN IMMEDIATE").unwrap();
    other_program
}

/// Had a refusal or a read waited for the writes, they would have met their deadline and failed.
#[test]
fn beyond_a_full_queue_writes_are_refused_at_once_and_all_reads_go_on() {
    let server = Server::start(None);
    let ada = server.owners.store("ada").unwrap();
    for number in 0..10 {
        ada.add(&format!("{number}{}", "x".repeat(4000))).unwrap();
    }
    let locked = lock(&server);
    let write = || post(&server, "ada", r#"{"content": "Be brief."}"#);
    let crowd = Vec::from_iter(iter::repeat_with(write).take(200));
    await_answers(&crowd, 200 - 128);
    for owner in ["ada", "newcomer"] {
        for path in ["", "/block", "/conflicts"] {
            let answer = server.get(&format!("/users/{owner}/api/directives{path}"));
            assert_eq!(answer.status, 200);
        }
    }
    let bob = post(&server, "bob", r#"{"content": "Be kind."}"#);
    drop(locked);

    let crowd = answers(crowd);
    assert_eq!(count(&crowd, "201 Created"), 128);
    for part in ["503 Service", "retry-after: 1", "too many calls wait"] {
        assert_eq!(count(&crowd, part), 200 - 128);
    }
    assert_eq!(count(&answers(vec![bob, write()]), "201 Created"), 2);
}

#[test]
fn large_bodies_fill_a_queue_sooner() {
    let server = Server::start(None);
    let _ada = server.owners.store("ada").unwrap();
    let locked = lock(&server);
    let body = format!(r#"{{"content": "Be brief."}}{}"#, " ".repeat(4 << 20));
    let crowd = Vec::from_iter(iter::repeat_with(|| post(&server, "ada", &body)).take(17));
    await_answers(&crowd, 2);
    drop(locked);
    assert_eq!(count(&answers(crowd), "201 Created"), 15);
}
