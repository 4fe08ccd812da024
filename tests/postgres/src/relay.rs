use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::thread;

use crate::{Server, url_at};

/// A network before a server, which can fail with no word to either side.
pub struct Relay {
    port: u16,
    /// Counts failures and repairs, so it is odd during a failure.
    era: Arc<AtomicU32>,
}

impl Relay {
    /// Starts one that works.
    pub fn start(server: &Server) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (port, server_port) = (listener.local_addr().unwrap().port(), server.port());
        let era = Arc::new(AtomicU32::new(0));
        let present = Arc::clone(&era);
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let server = TcpStream::connect(("127.0.0.1", server_port)).unwrap();
                let born = present.load(SeqCst);
                for (from, to) in [(&client, &server), (&server, &client)] {
                    let (from, to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
                    let present = Arc::clone(&present);
                    let works = move || born.is_multiple_of(2) && present.load(SeqCst) == born;
                    thread::spawn(move || pass(from, to, works));
                }
            }
        });
        Self { port, era }
    }

    /// Its port on 127.0.0.1.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// The server's URL, through this.
    pub fn url(&self) -> String {
        url_at(self.port)
    }

    /// Every connection, and each new one until the repair, stays open and silent for good.
    pub fn fail(&self) {
        assert!(self.era.fetch_add(1, SeqCst).is_multiple_of(2));
    }

    /// New connections work again.
    pub fn repair(&self) {
        assert!(!self.era.fetch_add(1, SeqCst).is_multiple_of(2));
    }
}

fn pass(mut from: TcpStream, mut to: TcpStream, works: impl Fn() -> bool) {
    let mut buffer = [0; 8192];
    let _ = to.set_nodelay(true);
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        if works() {
            let _ = to.write_all(&buffer[..length]);
        }
    }
    if works() {
        let _ = to.shutdown(Shutdown::Both);
    }
}
