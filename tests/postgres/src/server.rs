use std::fs;
use std::path::PathBuf;
use std::process::Child;

use crate::programs::{self, Folder, free_port, run};

/// That of the superuser, `ada`.
pub const PASSWORD: &str = "hunter2";

/// SCRAM is slow in a debug build, so only the role of that name uses it.
const LOGINS: &str = "host all scram 127.0.0.1/32 scram-sha-256
                      host all all 127.0.0.1/32 password
                      host replication all 127.0.0.1/32 password
                      local all all password";

/// It is stopped, and its files are deleted, when it is dropped.
pub struct Server {
    process: Option<Child>,
    port: u16,
    settings: String,
    folder: Folder,
}

impl Server {
    /// Starts one that is empty.
    pub fn start() -> Self {
        Self::start_with("")
    }

    /// `settings` are flags of `postgres`, such as `--wal_level=logical`.
    pub fn start_with(settings: &str) -> Self {
        Self::start_in(Folder::new(), settings)
    }

    /// Starts a standby that follows this one.
    pub fn start_standby(&self) -> Self {
        let folder = Folder::new();
        let copy = format!("-D data -R -c fast --no-sync -d {}", self.url());
        run(folder.command("pg_basebackup"), copy.split(' '));
        Self::serve(folder, "")
    }

    /// Its certificate is for `localhost`, and is signed by the [file](Self::file) `root.crt`.
    /// `other.crt` is a root that has signed nothing.
    pub fn start_with_tls() -> Self {
        let folder = Folder::new();
        let server = "-CA root.crt -CAkey root.key -addext subjectAltName=DNS:localhost \
                      -addext basicConstraints=critical,CA:FALSE";
        for (name, options) in [("root", ""), ("other", ""), ("server", server)] {
            let request = format!(
                "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 \
                 -subj /CN={name} -keyout {name}.key -out {name}.crt {options}"
            );
            run(folder.command("openssl"), request.split_whitespace());
        }
        let settings = "--ssl=on --ssl_cert_file=../server.crt --ssl_key_file=../server.key";
        Self::start_in(folder, settings)
    }

    fn start_in(folder: Folder, settings: &str) -> Self {
        fs::write(folder.path().join("password"), PASSWORD).unwrap();
        let options = "-D data -U ada --pwfile password -E UTF8 --no-locale --no-sync";
        run(folder.command("initdb"), options.split(' '));
        fs::write(folder.path().join("data/pg_hba.conf"), LOGINS).unwrap();
        Self::serve(folder, settings)
    }

    fn serve(folder: Folder, settings: &str) -> Self {
        let port = free_port();
        let mut server = Self {
            process: None,
            port,
            settings: format!("-D data -h 127.0.0.1 -p {port} -N 200 -B 64MB {settings}"),
            folder,
        };
        server.restart();
        server
    }

    /// Stops it with no checkpoint and no farewell to its clients.
    pub fn crash(&mut self) {
        if let Some(mut process) = self.process.take() {
            let stop = "stop -D data -m immediate --no-wait";
            run(self.folder.command("pg_ctl"), stop.split(' '));
            process.wait().unwrap();
        }
    }

    /// Starts it after a [crash](Self::crash), on the same files and port.
    pub fn restart(&mut self) {
        assert!(self.process.is_none());
        let sockets = ["-k", self.folder.path().to_str().unwrap()];
        let arguments = self.settings.split_whitespace().chain(sockets);
        let ready = "ready to accept";
        self.process = Some(self.folder.serve("postgres", arguments, ready));
    }

    /// Runs a script of `sh` in the folder of its [files](Self::file), with its programs on the
    /// `PATH` and its [`url`](Self::url) in `ASSISTANT_DB`.
    #[track_caller]
    pub fn shell(&self, script: &str) -> String {
        let mut shell = self.folder.command("sh");
        shell
            .env("PATH", programs::path())
            .env("ASSISTANT_DB", self.url());
        run(shell, ["-ec", script])
    }

    /// Its port on 127.0.0.1.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// The superuser's URL of the database `postgres`.
    pub fn url(&self) -> String {
        url_at(self.port)
    }

    /// A file in the folder that has its certificates and its Unix socket.
    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs [`psql`] on its [`url`](Self::url).
    #[track_caller]
    pub fn sql(&self, sql: &str) -> String {
        psql(&self.url(), sql)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.crash();
    }
}

/// A server's [`url`](Server::url), through whatever stands before it on `port`.
pub fn url_at(port: u16) -> String {
    format!("postgres://ada:{PASSWORD}@127.0.0.1:{port}/postgres")
}

/// Runs `sql` as one transaction, and gives the rows, a line each.
#[track_caller]
pub fn psql(url: &str, sql: &str) -> String {
    run(programs::command("psql"), ["-XqAt", "-d", url, "-c", sql])
}
