//! The command line. Doc comments here are its help.

use clap::builder::NonEmptyStringValueParser as NonEmpty;
use clap::{Args, Parser, ValueEnum, ValueHint, value_parser};
use clap_complete::Shell;

const AFTER_HELP: &str = "\
A root is a rules folder or a directives config (TOML or YAML). By default the command
takes every root of the repository: each .warren/rules and .toolpack/rules, and each folder
whose rules.toml has layout = \"files\".

Exit status: 0 fine, 1 problems, 2 wrong usage.";

/// Check, read and review an LLM agent's rules without compiling
#[derive(Parser)]
#[command(name = "warren-rules", version, after_help = AFTER_HELP)]
pub(crate) enum Command {
    /// Write a starter folder of rules and, in a crate, its build.rs
    Init {
        /// The folder to write [default: .warren/rules]
        #[arg(long, value_name = "PATH", value_hint = ValueHint::DirPath, value_parser = NonEmpty::new())]
        root: Option<String>,
        /// How files become blocks
        #[arg(long, value_enum, default_value_t)]
        layout: Layout,
    },
    /// Report every problem, as the compile would, and rules that conflict
    Check(Check),
    /// Print a block, exactly as the model gets it
    Show(OneBlock),
    /// Print a block with the source of each line, and why other files are left out
    Explain(OneBlock),
    /// Measure each block in files, bytes and tokens
    Stats(Stats),
    /// Show what changes for the model between a git revision and the working tree
    Diff(Diff),
    /// List the lints, or explain one
    Lints {
        /// A lint's name
        name: Option<String>,
    },
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: Shell,
    },
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(crate) enum Layout {
    /// Rules: the files of each folder are joined into a mode
    #[default]
    Folders,
    /// Prompts: each file is a mode, filled from a struct of yours
    Files,
}

#[derive(Args)]
pub(crate) struct Check {
    #[command(flatten)]
    pub(crate) plain: PlainRoots,
    /// Check what git would commit now; under `pre-commit run --all-files`, the working tree
    #[arg(long)]
    pub(crate) staged: bool,
    /// Check a folder of overrides for the root, as a program would when it loads them
    #[arg(long, value_name = "FOLDER", conflicts_with = "staged", value_hint = ValueHint::DirPath, value_parser = NonEmpty::new())]
    pub(crate) overrides: Option<String>,
    /// Make the compile's warnings errors, as `strict = true` does
    #[arg(long)]
    pub(crate) strict: bool,
    /// Add hints on writing rules that models follow; they never fail the check
    #[arg(long)]
    pub(crate) advice: bool,
    /// Also require that each mode gives a variant, as the macros' enum form does
    #[arg(long = "enum")]
    pub(crate) as_enum: bool,
    /// Also ask a model for conflicts: a shell command that takes a prompt on standard input
    #[arg(long, value_name = "COMMAND", value_hint = ValueHint::CommandString, value_parser = NonEmpty::new())]
    pub(crate) judge: Option<String>,
    /// How long the judge may take for one block
    #[arg(long, value_name = "SECONDS", default_value_t = 120, requires = "judge", value_parser = value_parser!(u64).range(1..))]
    pub(crate) judge_timeout: u64,
    /// Print every problem, where text would stop at 100 of a level
    #[arg(long)]
    pub(crate) all: bool,
    /// How to print the problems
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: CheckFormat,
    #[command(flatten)]
    pub(crate) roots: Roots,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub(crate) enum CheckFormat {
    /// For people
    #[default]
    Text,
    /// One JSON object
    Json,
    /// Annotations for GitHub Actions
    Github,
}

#[derive(Args)]
pub(crate) struct Stats {
    #[command(flatten)]
    pub(crate) plain: PlainRoots,
    /// Fail if a block has more than N tokens (o200k_base)
    #[arg(long, value_name = "N")]
    pub(crate) max_tokens: Option<usize>,
    /// How to print the sizes
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: StatsFormat,
    #[command(flatten)]
    pub(crate) roots: Roots,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub(crate) enum StatsFormat {
    /// For people
    #[default]
    Text,
    /// One JSON object
    Json,
}

#[derive(Args)]
pub(crate) struct Diff {
    /// The revision to compare the working tree with [default: HEAD]
    #[arg(value_name = "REV", value_parser = NonEmpty::new())]
    pub(crate) revision: Option<String>,
    /// Lay a folder of overrides over the root; without REV, show only what that changes
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath, value_parser = NonEmpty::new())]
    pub(crate) overrides: Option<String>,
    /// Name every mode, where a table or a list would stop at 20
    #[arg(long)]
    pub(crate) all: bool,
    /// How to print the changes
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: DiffFormat,
    #[command(flatten)]
    pub(crate) roots: Roots,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub(crate) enum DiffFormat {
    /// For a terminal
    #[default]
    Text,
    /// For a pull request
    Markdown,
}

#[derive(Args)]
pub(crate) struct OneBlock {
    /// A mode's name [default: the global block]
    pub(crate) mode: Option<String>,
    /// The value of a template's input, such as edit=patch; it overrides --values
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    pub(crate) set: Vec<(String, String)>,
    /// A TOML or JSON file with the values of inputs, or - for standard input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, value_parser = NonEmpty::new())]
    pub(crate) values: Option<String>,
    /// Fail if a value is read and not given, so that no placeholder is printed
    #[arg(long)]
    pub(crate) exact: bool,
    /// Lay a folder of overrides over the root
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath, value_parser = NonEmpty::new())]
    pub(crate) overrides: Option<String>,
    /// A rules folder or a directives config [default: the root that has the mode]
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath, value_parser = NonEmpty::new())]
    pub(crate) root: Option<String>,
    #[command(flatten)]
    pub(crate) config: ConfigOptions,
}

fn assignment(argument: &str) -> Result<(String, String), &'static str> {
    let (name, value) = argument.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

#[derive(Args)]
pub(crate) struct PlainRoots {
    /// Roots, as for --root
    #[arg(value_name = "ROOT", value_hint = ValueHint::AnyPath, value_parser = NonEmpty::new())]
    pub(crate) roots: Vec<String>,
}

#[derive(Args)]
pub(crate) struct Roots {
    /// A rules folder or a directives config; repeat it for more [default: every root of the repository]
    #[arg(long = "root", value_name = "PATH", value_hint = ValueHint::AnyPath, value_parser = NonEmpty::new())]
    pub(crate) paths: Vec<String>,
    #[command(flatten)]
    pub(crate) config: ConfigOptions,
}

#[derive(Args)]
#[command(next_help_heading = "For a directives config")]
pub(crate) struct ConfigOptions {
    /// The folder of a TOML config's directives [default: directives/ beside it]
    #[arg(long, value_name = "PATH", value_hint = ValueHint::DirPath, value_parser = NonEmpty::new())]
    pub(crate) dir: Option<String>,
    /// A file with the settings of a rules.toml
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath, value_parser = NonEmpty::new())]
    pub(crate) settings: Option<String>,
}
