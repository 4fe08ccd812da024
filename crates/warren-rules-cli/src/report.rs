//! What a command has to say, and the one place that prints it.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use anstyle::AnsiColor;
use warren_rules_compiler::{Diagnostic, Style, visible};

use crate::keys;

pub(crate) const BOLD: anstyle::Style = anstyle::Style::new().bold();
pub(crate) const DIM: anstyle::Style = anstyle::Style::new().dimmed();
pub(crate) const RED: anstyle::Style = AnsiColor::Red.on_default();

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Status {
    #[default]
    Fine = 0,
    Problems = 1,
    WrongUsage = 2,
}

/// A finished command. Its status is settled before anything is printed, so a reader that stops
/// early cannot change it.
#[derive(Default)]
pub(crate) struct Report {
    /// For standard output. Its colours are dropped where they are not wanted.
    pub(crate) output: String,
    /// Whether `output` must go out byte for byte, and so with any keys.
    pub(crate) is_exact: bool,
    /// For standard error.
    pub(crate) errors: String,
    pub(crate) status: Status,
}

impl Report {
    pub(crate) fn of(output: String) -> Self {
        Self {
            output,
            ..Self::default()
        }
    }

    /// Adds those of `problems` that would fail the compile.
    pub(crate) fn add_errors<'a>(&mut self, problems: impl IntoIterator<Item = &'a Diagnostic>) {
        for error in problems.into_iter().filter(|it| it.is_error()) {
            self.errors.extend([&error.render(Style::Colored), "\n\n"]);
            self.status = Status::Problems;
        }
    }

    /// Adds what there is to say of one root, which has a title if it is one of several.
    pub(crate) fn add_section(&mut self, title: Option<&str>, text: &str) {
        self.output += if self.output.is_empty() { "" } else { "\n" };
        let title = title.map(|it| format!("{BOLD}==> {}{BOLD:#}\n", visible(it)));
        self.output
            .extend(title.as_deref().into_iter().chain([text]));
    }

    pub(crate) fn add_error(&mut self, message: &str) {
        self.errors += &format!("{BOLD}{RED}error{RED:#}: {}\n", visible(message));
        self.status = Status::Problems;
    }

    pub(crate) fn print(mut self) -> ExitCode {
        let mut stdout = io::stdout().lock();
        let written = if self.is_exact {
            if stdout.is_terminal() && !self.output.is_empty() {
                // Keeps the shell's prompt off the last line.
                self.errors.insert(0, '\n');
            }
            write(&mut stdout, &self.output)
        } else {
            write(
                &mut anstream::AutoStream::auto(stdout),
                &keys::hide(&self.output),
            )
        };
        if let Err(error) = written
            && error.kind() != ErrorKind::BrokenPipe
        {
            self.add_error(&format!("cannot write the output: {error}"));
        }
        // There is nowhere left to report a failure of this.
        let _ = write(&mut anstream::stderr(), &keys::hide(&self.errors));
        ExitCode::from(self.status as u8)
    }
}

/// Tells of slow work at once, on standard error.
pub(crate) fn progress(line: &str) {
    let _ = write(
        &mut anstream::stderr(),
        &format!("{DIM}{}{DIM:#}\n", visible(&keys::hide(line))),
    );
}

fn write(stream: &mut impl Write, text: &str) -> io::Result<()> {
    stream.write_all(text.as_bytes())?;
    stream.flush()
}

/// Why a command could not do its work.
pub(crate) enum Failure {
    Usage(String),
    Problem(String),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Problem(error.to_string())
    }
}

impl From<Failure> for Report {
    fn from(failure: Failure) -> Self {
        let (message, status) = match failure {
            Failure::Usage(message) => (message, Status::WrongUsage),
            Failure::Problem(message) => (message, Status::Problems),
        };
        let mut report = Self::default();
        report.add_error(&message);
        Self { status, ..report }
    }
}
