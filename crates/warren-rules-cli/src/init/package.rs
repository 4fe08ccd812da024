//! The crate that a new rules folder is for.

use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use pathdiff::diff_paths;
use toml::{Table, Value};

use crate::report::Failure;

#[derive(Clone, Copy)]
pub(super) struct Dependency {
    table: &'static str,
    name: &'static str,
    add: &'static str,
}

pub(super) const RUNTIME: Dependency = Dependency {
    table: "dependencies",
    name: "warren-rules",
    add: "cargo add",
};
pub(super) const BUILD: Dependency = Dependency {
    table: "build-dependencies",
    name: "warren-rules-build",
    add: "cargo add --build",
};

pub(super) struct Package {
    /// The folder of its `Cargo.toml`, from here.
    folder: PathBuf,
    manifest: Table,
    /// The rules folder, from that folder.
    pub(super) root: String,
}

pub(super) enum BuildScript {
    /// Where Cargo looks for it.
    At(PathBuf),
    /// By `build = false`.
    Disabled,
}

impl Package {
    /// The innermost crate that holds either `root`, which exists, or the working directory.
    pub(super) fn around(root: &Path) -> Result<Option<Self>, Failure> {
        let here = fs::canonicalize(".")?;
        let root = if root.is_absolute() {
            fs::canonicalize(root)?
        } else {
            // Links stay as typed: only through one can a published crate reach rules above it.
            path_clean::clean(here.join(root))
        };
        let has_manifest = |folder: &&Path| folder.join("Cargo.toml").is_file();
        let nearest = [&root, &here].map(|start| start.ancestors().find(has_manifest));
        let Some(folder) = nearest
            .into_iter()
            .flatten()
            .max_by_key(|it| it.components().count())
        else {
            return Ok(None);
        };

        let relative = |path: &Path, base: &Path| diff_paths(path, base).unwrap_or(path.into());
        let root = relative(&root, folder)
            .to_string_lossy()
            .replace(MAIN_SEPARATOR, "/");
        let folder = relative(folder, &here);
        let path = folder.join("Cargo.toml");
        let unreadable = |cause: &str| {
            Failure::Problem(format!(
                "the rules folder is ready, but `{}` cannot be read: {cause}",
                path.display()
            ))
        };
        let text = fs::read_to_string(&path).map_err(|error| unreadable(&error.to_string()))?;
        let manifest: Table = toml::from_str(&text).map_err(|error| unreadable(error.message()))?;
        Ok(manifest.contains_key("package").then_some(Self {
            folder,
            manifest,
            root,
        }))
    }

    pub(super) fn build_script(&self) -> BuildScript {
        match self.manifest["package"].get("build") {
            Some(Value::Boolean(false)) => BuildScript::Disabled,
            Some(Value::String(path)) => BuildScript::At(self.folder.join(path)),
            _ => BuildScript::At(self.folder.join("build.rs")),
        }
    }

    /// The `cargo add` commands that are still to be run, one on each line.
    pub(super) fn missing_dependencies(&self) -> String {
        let needed = match self.build_script() {
            BuildScript::At(_) => &[RUNTIME, BUILD][..],
            BuildScript::Disabled => &[RUNTIME],
        };
        let missing = needed.iter().filter(|it| self.dependency(**it).is_none());
        // By path, since the crates are not published, and a bare name could fetch a stranger's.
        missing
            .map(|Dependency { add, name, .. }| format!("{add} --path CLONE/crates/{name}\n"))
            .collect()
    }

    /// The name by which the crate's code calls one of our crates.
    pub(super) fn name_of(&self, ours: Dependency) -> String {
        self.dependency(ours).unwrap_or(ours.name).replace('-', "_")
    }

    fn dependency(&self, ours: Dependency) -> Option<&str> {
        let mut entries = self.manifest.get(ours.table)?.as_table()?.iter();
        let found = entries.find(|(key, entry)| {
            entry.get("package").and_then(Value::as_str).unwrap_or(key) == ours.name
        });
        found.map(|(key, _)| key.as_str())
    }
}
