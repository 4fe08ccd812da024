//! Trees and files, from a running `git cat-file`.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Stdio};

use bstr::ByteSlice;

use super::git;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ObjectKind {
    Folder,
    File,
    Link,
    Submodule,
}

#[derive(Clone)]
pub(super) struct Object {
    pub(super) kind: ObjectKind,
    pub(super) id: String,
}

/// Gives any object of one repository.
pub(super) struct Objects {
    sizes: Batch,
    contents: Batch,
}

impl Objects {
    pub(super) fn open(top: &Path) -> io::Result<Self> {
        let (sizes, contents) = (
            Batch::start(top, "--batch-check")?,
            Batch::start(top, "--batch")?,
        );
        Ok(Self { sizes, contents })
    }

    pub(super) fn size(&mut self, name: &str) -> io::Result<u64> {
        Ok(self.sizes.ask(name)?.0)
    }

    pub(super) fn read(&mut self, name: &str, bytes: &mut Vec<u8>) -> io::Result<()> {
        let (size, mut reply) = self.contents.ask(name)?;
        (&mut reply).take(size).read_to_end(bytes)?;
        reply.read_exact(&mut [0])
    }

    /// The entries of a tree, or of a commit's tree.
    pub(super) fn list(&mut self, id: &str) -> io::Result<BTreeMap<OsString, Object>> {
        let mut bytes = Vec::new();
        self.read(&format!("{id}^{{tree}}"), &mut bytes)?;
        let (mut rest, mut entries) = (bytes.as_slice(), BTreeMap::new());
        while !rest.is_empty() {
            let damaged = || io::Error::other(format!("git's tree {id} is damaged"));
            let (name, object) = next_entry(&mut rest, id.len() / 2).ok_or_else(damaged)?;
            entries.insert(name, object);
        }
        Ok(entries)
    }
}

/// Takes `<mode> <name>\0<id>` off the front of a tree.
fn next_entry(tree: &mut &[u8], id_bytes: usize) -> Option<(OsString, Object)> {
    let (mode, rest) = tree.split_once_str(" ")?;
    let (name, rest) = rest.split_once_str("\0")?;
    let (id, rest) = rest.split_at_checked(id_bytes)?;
    *tree = rest;
    let kind = match mode {
        b"40000" | b"040000" => ObjectKind::Folder,
        b"120000" => ObjectKind::Link,
        b"160000" => ObjectKind::Submodule,
        _ => ObjectKind::File,
    };
    let id = id.iter().map(|byte| format!("{byte:02x}")).collect();
    // Git stores any name, and one such as `..` would lead out of its folder.
    let name = name.to_os_str_lossy().into_owned();
    (Path::new(&name).file_name() == Some(&name)).then_some((name, Object { kind, id }))
}

/// A running `git cat-file`.
struct Batch {
    process: Child,
}

impl Batch {
    fn start(top: &Path, flag: &str) -> io::Result<Self> {
        let mut command = git(top);
        command.args(["cat-file", flag]).stderr(Stdio::null());
        let process = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        Ok(Self { process })
    }

    /// The object's size, and the rest of the reply.
    fn ask(&mut self, name: &str) -> io::Result<(u64, impl Read)> {
        let missing = || io::Error::other(format!("git does not have the object {name}"));
        let pipes = self
            .process
            .stdin
            .as_mut()
            .zip(self.process.stdout.as_mut());
        let (requests, replies) = pipes.ok_or_else(missing)?;
        writeln!(requests, "{name}").map_err(|_| missing())?;
        // Git sends nothing past this reply, so the buffer can go with it.
        let (mut reply, mut header) = (BufReader::new(replies), String::new());
        reply.read_line(&mut header)?;
        let size = header
            .split_whitespace()
            .nth(2)
            .and_then(|it| it.parse().ok());
        Ok((size.ok_or_else(missing)?, reply))
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        // With both pipes closed it ends, even in the middle of a reply.
        drop(self.process.stdout.take());
        let _ = self.process.wait();
    }
}
