use std::fs;
use std::process::Child;

use crate::programs::{Folder, free_port};
use crate::{PASSWORD, Server, url_at};

/// PgBouncer, with its default settings.
pub struct Pooler {
    process: Child,
    port: u16,
    _folder: Folder,
}

impl Pooler {
    /// Starts one before the databases `postgres` and `dropped` of `server`, which lacks the second.
    /// `mode` is `transaction` or `session`.
    pub fn start(server: &Server, mode: &str) -> Self {
        let (folder, port, server_port) = (Folder::new(), free_port(), server.port());
        let settings = format!(
            "[databases]\n\
             postgres = host=127.0.0.1 port={server_port}\n\
             dropped = host=127.0.0.1 port={server_port}\n\
             [pgbouncer]\n\
             listen_addr = 127.0.0.1\n\
             listen_port = {port}\n\
             unix_socket_dir =\n\
             auth_file = users\n\
             pool_mode = {mode}\n"
        );
        fs::write(
            folder.path().join("users"),
            format!(r#""ada" "{PASSWORD}""#) + "\n",
        )
        .unwrap();
        fs::write(folder.path().join("pooler.ini"), settings).unwrap();
        Self {
            process: folder.serve("pgbouncer", ["pooler.ini"], "process up"),
            port,
            _folder: folder,
        }
    }

    /// The server's URL, through this.
    pub fn url(&self) -> String {
        url_at(self.port)
    }
}

impl Drop for Pooler {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}
