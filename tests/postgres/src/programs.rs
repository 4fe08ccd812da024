//! Finds the programs, and runs them in a folder of their own.

use std::ffi::{OsStr, OsString};
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use tempfile::TempDir;

const NOBODY: u32 = 65534;

/// PostgreSQL and PgBouncer refuse to run as root, so root runs them as `nobody`.
pub(crate) struct Folder {
    folder: TempDir,
    user: Option<u32>,
}

impl Folder {
    pub(crate) fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let user = (folder.path().metadata().unwrap().uid() == 0).then_some(NOBODY);
        chown(&folder, user, user).unwrap();
        Self { folder, user }
    }

    pub(crate) fn path(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) fn command(&self, program: &str) -> Command {
        let mut command = command(program);
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command.current_dir(self.path());
        command
    }

    /// Starts a server, and waits until its log has `ready`.
    pub(crate) fn serve<'a>(
        &self,
        program: &str,
        arguments: impl IntoIterator<Item = &'a str>,
        ready: &str,
    ) -> Child {
        let log = self.path().join("log");
        let mut command = self.command(program);
        command.stderr(fs::File::create(&log).unwrap());
        let (mut process, start) = (command.args(arguments).spawn().unwrap(), Instant::now());
        loop {
            let log = fs::read_to_string(&log).unwrap();
            if log.contains(ready) {
                return process;
            }
            if process.try_wait().unwrap().is_some() || start.elapsed() > Duration::from_secs(60) {
                let _ = (process.kill(), process.wait());
                panic!("{program} did not start:\n{log}");
            }
            thread::sleep(Duration::from_millis(10));
        }
    }
}

/// Debian keeps the servers off a user's `PATH`.
pub(crate) fn path() -> OsString {
    let on_path = env::var_os("PATH").unwrap_or_default();
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten();
    let newest = versions.map(|it| it.unwrap().path().join("bin")).max();
    let folders = newest.into_iter().chain(env::split_paths(&on_path));
    env::join_paths(folders.chain([PathBuf::from("/usr/sbin")])).unwrap()
}

/// With no environment, so that no `PGHOST` or the like leads to another server.
pub(crate) fn command(program: &str) -> Command {
    let folders = path();
    let mut paths = env::split_paths(&folders).map(|it| it.join(program));
    let path = paths.find(|path| path.is_file());
    let mut command = Command::new(path.unwrap_or_else(|| panic!("install {program}")));
    command.env_clear();
    command
}

#[track_caller]
pub(crate) fn run(
    mut command: Command,
    arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
) -> String {
    let output = command.args(arguments).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {errors}");
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

/// Below those that the system hands out, so that it stays free while its server is down.
pub(crate) fn free_port() -> u16 {
    let mut ports = std::iter::repeat_with(|| fastrand::u16(10_000..32_000));
    let is_free = |port: &u16| TcpListener::bind(("127.0.0.1", *port)).is_ok();
    ports.find(is_free).unwrap()
}
