//! The `warren-rules` command: a thin front on the compiler behind `rules!` and `directives!`.

mod arguments;
mod check;
mod escape;
mod report;
mod root;
mod show;

use std::process::ExitCode;

use clap::Parser;

use arguments::Command;
use report::{Failure, Report};

fn main() -> ExitCode {
    run(Command::parse()).unwrap_or_else(Report::from).print()
}

fn run(command: Command) -> Result<Report, Failure> {
    match command {
        Command::Check(arguments) => check::run(&arguments),
        Command::Show(arguments) => show::run(&arguments),
    }
}
