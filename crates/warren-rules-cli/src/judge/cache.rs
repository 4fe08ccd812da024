//! Answers, kept in the user's cache folder. In the repository, a commit could forge them.

use std::path::PathBuf;
use std::{env, fs, io};

use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::answer::Finding;

/// Changes when the same output comes to give other findings, since only the findings are kept.
const READING: &str = "2";

/// The name of an answer's file.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Key(String);

pub(super) struct Cache {
    folder: Option<PathBuf>,
    /// The hash so far, of all that tells one judge from another.
    judge: Sha256,
}

impl Cache {
    pub(super) fn of(command: &str) -> Self {
        // `./judge` is another program in another folder.
        let here = env::current_dir().unwrap_or_default();
        let mut judge = Sha256::new_with_prefix(READING);
        for part in [here.as_os_str().as_encoded_bytes(), command.as_bytes()] {
            judge.update(part);
            judge.update([0]);
        }
        let home = etcetera::choose_base_strategy().ok();
        let folder = home.map(|it| it.cache_dir().join("warren-rules").join("judge"));
        Self { folder, judge }
    }

    pub(super) fn key(&self, prompt: &str) -> Key {
        Key(format!(
            "{:x}.json",
            self.judge.clone().chain_update(prompt).finalize()
        ))
    }

    /// A file that cannot be read is as good as none.
    pub(super) fn get(&self, key: &Key) -> Option<Vec<Finding>> {
        serde_json::from_slice(&fs::read(self.folder.as_ref()?.join(&key.0)).ok()?).ok()
    }

    pub(super) fn put(&self, key: &Key, findings: &[Finding]) -> io::Result<()> {
        let folder = self
            .folder
            .as_ref()
            .ok_or(io::Error::other("there is no home folder"))?;
        fs::create_dir_all(folder)?;
        let file = NamedTempFile::new_in(folder)?;
        fs::write(&file, serde_json::to_vec(findings)?)?;
        file.persist(folder.join(&key.0))?;
        Ok(())
    }
}
