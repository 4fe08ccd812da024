//! A scratch folder to run the command in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_warren-rules");

pub(crate) struct Project {
    _scratch: TempDir,
    top: PathBuf,
}

impl Project {
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        let scratch = TempDir::new().unwrap();
        let top = scratch.path().join("project");
        fs::create_dir(&top).unwrap();
        let project = Self {
            _scratch: scratch,
            top,
        };
        for (path, text) in files {
            project.write(path, text);
        }
        project
    }

    /// With `files` in the default root.
    pub(crate) fn with_rules(files: &[(&str, &str)]) -> Self {
        let project = Self::new(&[]);
        for (path, text) in files {
            project.rule(path, text);
        }
        project
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        self.top.join(path)
    }

    pub(crate) fn write(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::write(self.made_way_for(path), content).unwrap();
        self
    }

    pub(crate) fn rule(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        self.write(&format!(".warren/rules/{path}"), content)
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    #[cfg(unix)]
    pub(crate) fn link(&self, path: &str, target: impl AsRef<Path>) -> &Self {
        std::os::unix::fs::symlink(target, self.made_way_for(path)).unwrap();
        self
    }

    fn made_way_for(&self, path: &str) -> PathBuf {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub(crate) fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = command(&self.top, program, arguments);
        command.env("XDG_CACHE_HOME", self.path("../cache"));
        command
    }

    /// With `warren-rules` on its search path.
    #[cfg(unix)]
    pub(crate) fn with_tools(&self, program: &str, arguments: &[&str]) -> Command {
        let tools = Path::new(BINARY).parent().unwrap().display();
        let mut command = self.command(program, arguments);
        command.env(
            "PATH",
            format!("{tools}:{}", std::env::var("PATH").unwrap()),
        );
        command
    }

    pub(crate) fn run(&self, arguments: &[&str]) -> Run {
        self.run_in("", arguments)
    }

    /// With the words of `line` as the arguments.
    pub(crate) fn line(&self, line: &str) -> Run {
        self.run(&Vec::from_iter(line.split(' ')))
    }

    pub(crate) fn run_in(&self, folder: &str, arguments: &[&str]) -> Run {
        fs::create_dir_all(self.path(folder)).unwrap();
        Run::of(
            self.command(BINARY, arguments)
                .current_dir(self.path(folder)),
        )
    }

    pub(crate) fn git(&self, arguments: &[&str]) -> String {
        Run::of(&mut self.command("git", arguments)).exits(0).stdout
    }

    /// Commits everything, in a new repository if there is none.
    pub(crate) fn commit(&self) -> &Self {
        self.git(&["init", "--quiet"]);
        self.git(&["add", "--all"]);
        self.git(&[
            "commit",
            "--quiet",
            "--allow-empty",
            "--message",
            "Edit the rules",
        ]);
        self
    }

    /// Each problem that `check` finds, as `level lint path:line`, without the default root.
    pub(crate) fn problems(&self, arguments: &[&str]) -> Vec<String> {
        let json = self
            .run(&[&["check", "--format", "json"], arguments].concat())
            .json();
        let describe = |problem: &Value| {
            let [level, lint, path] =
                ["level", "lint", "path"].map(|key| problem[key].as_str().unwrap());
            let path = path.trim_start_matches(".warren/rules/");
            format!("{level} {lint} {path}:{}", problem["line"])
        };
        json["problems"]
            .as_array()
            .unwrap()
            .iter()
            .map(describe)
            .collect()
    }
}

/// A command that the settings of this machine's user do not reach.
pub(crate) fn command(folder: &Path, program: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder);
    for (name, _) in std::env::vars_os() {
        if ["GIT", "NO_COLOR", "CLICOLOR"]
            .iter()
            .any(|it| name.to_string_lossy().starts_with(it))
        {
            command.env_remove(name);
        }
    }
    command
        .env("GIT_CONFIG_GLOBAL", "/dev/null")
        .env("GIT_CONFIG_NOSYSTEM", "1");
    for role in ["AUTHOR", "COMMITTER"] {
        command.env(format!("GIT_{role}_NAME"), "test");
        command.env(format!("GIT_{role}_EMAIL"), "test@example.invalid");
    }
    command
}

#[derive(Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub(crate) fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub(crate) fn prints(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text),
            "no {text:?} in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub(crate) fn complains(self, text: &str) -> Self {
        assert!(
            self.stderr.contains(text),
            "no {text:?} in:\n{}",
            self.stderr
        );
        self
    }

    #[track_caller]
    pub(crate) fn never_says(self, text: &str) -> Self {
        let all = [self.stdout.as_str(), &self.stderr].concat();
        assert!(!all.contains(text), "{text:?} in:\n{all}");
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}
