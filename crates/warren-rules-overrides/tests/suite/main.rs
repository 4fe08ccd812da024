//! Overrides of the roots in `tests/roots`, as a host and its user meet them.

mod dropped;
mod explained;
mod extending;
mod files;
mod follow;
mod locks;
mod nested;
mod rules_folder;
mod sequences;
mod strings;
mod threads;
mod uses;
mod values;

use std::ops::Deref;
use std::path::PathBuf;

use tempfile::TempDir;
use warren_rules::{Files, Render};
use warren_rules_overrides::{Error, Overrides, Problem};

warren_rules::rules!(mod prompts = "tests/roots/prompts", untracked);
warren_rules::rules!(mod plain = "tests/roots/plain", untracked);
warren_rules::rules!(mod stock = "tests/roots/stock", untracked);
warren_rules::rules!(mod system = "tests/roots/rules", untracked);

#[derive(Render)]
#[render("tests/roots/prompts", mode = "worker", untracked)]
struct Worker {
    workspace: PathBuf,
    user: Person,
    owner: Option<Box<Person>>,
    notes: Option<String>,
    tools: Vec<Tool>,
    retries: u8,
    languages: Vec<&'static str>,
}

struct Person {
    name: &'static str,
}

struct Tool {
    name: &'static str,
    limit: Option<u32>,
    flags: Vec<&'static str>,
}

#[derive(Render)]
#[render("tests/roots/prompts", mode = "deployer", untracked)]
struct Deployer {
    target: &'static str,
    is_live: bool,
}

#[derive(Render)]
#[render("tests/roots/plain", mode = "chat", untracked)]
struct Chat;

const DEPLOYER: Deployer = Deployer {
    target: "eu",
    is_live: true,
};

fn full() -> Worker {
    Worker {
        workspace: "/srv".into(),
        user: Person { name: "Ada" },
        owner: Some(Box::new(Person { name: "Bo" })),
        notes: Some("none yet".to_owned()),
        tools: vec![
            Tool {
                name: "grep",
                limit: Some(5),
                flags: vec!["-i", "-n"],
            },
            Tool {
                name: "ls",
                limit: None,
                flags: vec!["-l"],
            },
        ],
        retries: 3,
        languages: vec!["Rust", "Go"],
    }
}

fn bare() -> Worker {
    Worker {
        owner: None,
        notes: None,
        tools: Vec::new(),
        retries: 0,
        languages: Vec::new(),
        ..full()
    }
}

/// A host, and its user's folder.
struct Host {
    overrides: Overrides,
    folder: PathBuf,
    scratch: TempDir,
}

impl Host {
    fn new() -> Self {
        Self::of(prompts::FILES, Overrides::new)
    }

    fn of(files: Files, start: fn(Files, PathBuf) -> Overrides) -> Self {
        let scratch = TempDir::new().unwrap();
        let folder = scratch.path().join("mine");
        Self {
            overrides: start(files, folder.clone()),
            folder,
            scratch,
        }
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        test_support::write(&self.folder, path, content);
        self
    }

    fn copy(&self, files: Files) -> &Self {
        files
            .iter()
            .for_each(|it| _ = self.write(it.path(), it.source()));
        self
    }

    fn remove(&self, path: &str) -> &Self {
        std::fs::remove_file(self.folder.join(path)).unwrap();
        self
    }

    #[cfg(unix)]
    fn link(&self, path: &str, target: &str) -> &Self {
        let link = self.folder.join(path);
        std::fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, link).unwrap();
        self
    }

    /// Expects no problem, except that values are dropped, as most of these short overrides do.
    #[track_caller]
    fn accept(&self) -> &Self {
        self.refresh().unwrap();
        let is_dropped = |lint: &&str| *lint == "dropped-value";
        assert!(
            self.warned().iter().all(is_dropped),
            "{:?}",
            self.warnings()
        );
        self
    }

    /// Expects one error, of `lint` at `path` in the folder.
    #[track_caller]
    fn refuse(&self, lint: &str, path: &str) -> Error {
        let error = self.refresh().unwrap_err();
        let found = Vec::from_iter(
            error
                .problems()
                .iter()
                .map(|it| (it.lint(), PathBuf::from(it.path()))),
        );
        assert_eq!(found, [(lint, self.folder.join(path))], "{error}");
        error
    }

    /// Expects `set` to fail for `lint` alone, and to change nothing.
    #[track_caller]
    fn refuse_string(&self, lint: &str, path: &str, text: &str) -> Error {
        let seen = || {
            let outcome = self.refresh().map_err(|error| error.to_string());
            let modes = ["worker", "tools/shell", "tools/search", "chat", "cached"];
            let wordings = modes.map(|mode| self.fingerprint_of(mode));
            (outcome, wordings, self.overridden(), self.warned())
        };
        let before = seen();
        let error = self.set(path, text).unwrap_err();
        let is_of_lint = |problem: &Problem| problem.lint() == lint;
        assert!(error.problems().iter().all(is_of_lint), "{path}: {error}");
        assert_eq!(seen(), before);
        error
    }

    /// The lint of each warning.
    fn warned(&self) -> Vec<&'static str> {
        self.warnings().iter().map(|it| it.lint()).collect()
    }

    #[track_caller]
    fn text(&self, mode: &str) -> String {
        self.get(mode).unwrap().to_string()
    }
}

impl Deref for Host {
    type Target = Overrides;

    fn deref(&self) -> &Overrides {
        &self.overrides
    }
}
