//! The rule files of a root, each once: chosen for blocks by their sizes, and only then read.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use warren_rules_text::{Document, with_lf};

use super::{Context, Observation, Part, Reason, RuleFile, RuleSource, link_as_text};
use crate::fatal::{Fatal, disk};
use crate::limits;
use crate::tree::{Node, Tree};

pub(super) type FileId = usize;

#[derive(Default)]
pub(super) struct Files {
    by_real_path: HashMap<OsString, FileId>,
    found: Vec<Found>,
    /// How many blocks have been started. The global one is the first.
    blocks: usize,
    global_bytes: u64,
    total_bytes: u64,
}

struct Found {
    real: PathBuf,
    shown: String,
    size: u64,
    unselected: Option<Reason>,
    /// The last block that took it, counted from 1.
    last_block: usize,
    is_global: bool,
}

impl Found {
    /// A file that is too large is refused on its own, and never read.
    fn counted_size(&self) -> u64 {
        if self.size > limits::FILE_BYTES {
            0
        } else {
            self.size
        }
    }

    fn read(self, context: &mut Context) -> RuleFile {
        let (tree, real) = (context.tree, &self.real);
        let bytes = read_bytes(tree, real, &self.shown, self.size)
            .map_err(|problem| context.problems.push(*problem))
            .ok();
        let content = bytes.as_deref().unwrap_or_default();
        if let Some(target) = link_as_text::to_rule(tree, real, content) {
            let path = self.shown.clone();
            context
                .observations
                .push(Observation::LinkAsText { path, target });
        }
        RuleFile {
            replaced: None,
            path: self.shown,
            unselected: self.unselected,
            bytes,
        }
    }
}

impl Files {
    pub(super) fn add(&mut self, real: PathBuf, shown: String, size: u64) -> FileId {
        *self
            .by_real_path
            .entry(real.clone().into())
            .or_insert_with(|| {
                self.found.push(Found {
                    real,
                    shown,
                    size,
                    unselected: None,
                    last_block: 0,
                    is_global: false,
                });
                self.found.len() - 1
            })
    }

    #[cfg(feature = "overlay")]
    pub(super) fn location_and_size(&self, file: FileId) -> (&Path, u64) {
        let found = &self.found[file];
        (&found.real, found.size)
    }

    /// The parts of the next block: each candidate where it first stands, unless it is global.
    /// The global block must be the first.
    pub(super) fn select<'a>(
        &mut self,
        mut candidates: impl Iterator<Item = &'a Part>,
        root: &str,
    ) -> Result<Vec<Part>, Fatal> {
        self.blocks += 1;
        self.total_bytes += self.global_bytes;
        let parts = self.take(&mut candidates, &|file| file.is_global);
        if self.blocks == 1 {
            self.global_bytes = self.total_bytes;
            for file in &mut self.found {
                file.is_global = file.last_block == 1;
            }
        }
        limits::check_total(self.total_bytes, root)?;
        Ok(parts)
    }

    /// The global parts and the own ones of the next block, which has only some of the global files.
    pub(super) fn select_apart(
        &mut self,
        candidates: [Vec<&Part>; 2],
        root: &str,
    ) -> Result<[Vec<Part>; 2], Fatal> {
        self.blocks += 1;
        let parts = candidates.map(|it| self.take(&mut it.into_iter(), &|_| false));
        limits::check_total(self.total_bytes, root)?;
        Ok(parts)
    }

    fn take(
        &mut self,
        candidates: &mut dyn Iterator<Item = &Part>,
        is_taken: &dyn Fn(&Found) -> bool,
    ) -> Vec<Part> {
        let mut parts = Vec::new();
        for part in candidates {
            let file = &mut self.found[part.rule];
            if !is_taken(file) && file.last_block != self.blocks {
                file.last_block = self.blocks;
                self.total_bytes += file.counted_size();
                parts.extend((file.size > 0).then(|| part.clone()));
            }
        }
        parts
    }

    /// Notes `reason` for a file that no block holds, unless it has one, and says whether it is such.
    pub(super) fn explain_if_unselected(&mut self, file: FileId, reason: Reason) -> bool {
        let file = &mut self.found[file];
        let is_unselected = file.last_block == 0;
        if is_unselected {
            file.unselected.get_or_insert(reason);
        }
        is_unselected
    }

    pub(super) fn read(self, context: &mut Context, root: &str) -> Result<Vec<RuleSource>, Fatal> {
        limits::check_total(self.found.iter().map(Found::counted_size).sum(), root)?;
        let read = |file: Found| RuleSource::File(file.read(context));
        Ok(self.found.into_iter().map(read).collect())
    }
}

/// Reads a settings file or a config. Errors quote its lines only if it is `quotable`.
pub(super) fn read_config(
    tree: &dyn Tree,
    base: &Path,
    path: &str,
    quotable: bool,
) -> Result<Arc<Document>, Fatal> {
    let found = tree.follow(&base.join(path));
    let (real, node) = found.map_err(|error| disk::io_failure(path.to_owned(), &error))?;
    let Node::File(size) = node else {
        return Err(Box::new(disk::not_a_file(path)));
    };
    let bytes = read_bytes(tree, &real, path, size)?;
    let text =
        str::from_utf8(&bytes).map_err(|error| disk::not_utf8(path, &bytes, error, quotable))?;
    Ok(Arc::new(Document::new(path, with_lf(text).into_owned())))
}

fn read_bytes(tree: &dyn Tree, real: &Path, shown: &str, size: u64) -> Result<Vec<u8>, Fatal> {
    limits::check_file(size, shown)?;
    let mut bytes = Vec::with_capacity(size as usize + 1);
    // The file may have grown since it was measured.
    let read = tree.read(real, limits::FILE_BYTES + 1, &mut bytes);
    read.map_err(|error| disk::io_failure(shown.to_owned(), &error))?;
    limits::check_file(bytes.len() as u64, shown)?;
    Ok(bytes)
}
