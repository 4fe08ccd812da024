//! The `warren-rules` command: a thin front on the compiler behind `rules!` and `directives!`.

mod arguments;
mod check;
mod diff;
mod escape;
mod explain;
mod git;
mod init;
mod inputs;
mod judge;
mod keys;
mod lints;
mod overrides;
mod phrases;
mod report;
mod review;
mod root;
mod search;
mod show;
mod stats;
mod table;
mod tokens;

use std::process::ExitCode;
use std::thread;

use clap::{CommandFactory, Parser};
use clap_complete::Shell;

use arguments::Command;
use report::{Failure, Report};

/// Each thread reserves memory, which a machine with many cores may have capped.
const MOST_THREADS: usize = 4;

fn main() -> ExitCode {
    run(Command::parse()).unwrap_or_else(Report::from).print()
}

fn run(command: Command) -> Result<Report, Failure> {
    let reads_no_rules = matches!(
        command,
        Command::Init { .. } | Command::Lints { .. } | Command::Completions { .. }
    );
    if !reads_no_rules {
        start_threads()?;
    }
    match command {
        Command::Init { root, layout } => init::run(root.as_deref(), layout),
        Command::Check(arguments) => check::run(&arguments),
        Command::Show(arguments) => show::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Stats(arguments) => stats::run(&arguments),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Lints { name } => lints::run(name.as_deref()),
        Command::Completions { shell } => Ok(completions(shell)),
    }
}

fn start_threads() -> Result<(), Failure> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(cores.min(MOST_THREADS));
    pool.use_current_thread()
        .build_global()
        .map_err(|error| Failure::Problem(format!("cannot start a thread: {error}")))
}

fn completions(shell: Shell) -> Report {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "warren-rules", &mut script);
    // For bash, clap_complete spells a hyphenated name in two ways, and then completes no flag.
    Report::of(String::from_utf8_lossy(&script).replace("warren__subcmd__rules", "warren__rules"))
}
