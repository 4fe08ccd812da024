//! What one cargo build gave.

use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

/// The outcome of building a consumer.
#[derive(Debug, Default)]
pub struct Build {
    /// The text of each error.
    pub errors: Vec<String>,
    /// The text of each warning.
    pub warnings: Vec<String>,
    /// Both, as a terminal shows them.
    pub rendered: String,
    /// Whether cargo compiled nothing.
    pub fresh: bool,
    /// The last binary, if it was built.
    pub executable: Option<PathBuf>,
    /// What cargo itself said.
    pub log: String,
}

impl Build {
    pub(crate) fn read(output: &Output) -> Self {
        let log = String::from_utf8_lossy(&output.stderr).into_owned();
        let mut build = Self {
            fresh: true,
            log,
            ..Self::default()
        };
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        for line in String::from_utf8_lossy(&output.stdout).split('\n') {
            let event: Value = serde_json::from_str(line).unwrap_or_default();
            let message = &event["message"];
            match message["level"].as_str() {
                Some("error") => build.errors.push(text(&message["message"])),
                Some("warning") => build.warnings.push(text(&message["message"])),
                _ => {}
            }
            build.rendered += &text(&message["rendered"]);
            build.fresh &= event["fresh"] != false;
            build.executable = event["executable"]
                .as_str()
                .map(PathBuf::from)
                .or(build.executable);
        }
        assert!(
            output.status.success() || !build.errors.is_empty(),
            "cargo failed:\n{}",
            build.log
        );
        build
    }

    /// The path of the binary, which must have been built.
    pub fn binary(&self) -> &PathBuf {
        self.executable
            .as_ref()
            .unwrap_or_else(|| panic!("no binary:\n{}", self.rendered))
    }

    /// Runs the binary away from its crate, and returns what it printed.
    pub fn output(&self) -> String {
        let output = Command::new(self.binary())
            .current_dir(std::env::temp_dir())
            .output()
            .expect("the binary starts");
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).expect("the binary prints UTF-8")
    }

    /// The first line of each error.
    pub fn headlines(&self) -> Vec<&str> {
        self.errors
            .iter()
            .filter_map(|error| error.lines().next())
            .collect()
    }
}
