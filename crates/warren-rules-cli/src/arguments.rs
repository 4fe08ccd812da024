//! The command line. Doc comments here are its help.

use clap::builder::NonEmptyStringValueParser as NonEmpty;
use clap::{Args, Parser, ValueEnum, ValueHint};

const AFTER_HELP: &str = "\
A root is a rules folder or a directives config (TOML or YAML). By default it is the
nearest .warren/rules or .toolpack/rules, from here upward.

Exit status: 0 fine, 1 problems, 2 wrong usage.";

/// Check, read and review an LLM agent's rules without compiling
#[derive(Parser)]
#[command(name = "warren-rules", version, after_help = AFTER_HELP)]
pub(crate) enum Command {
    /// Report every problem, as the compile would, and rules that conflict
    Check(Check),
    /// Print a block, exactly as the model gets it
    Show(OneBlock),
}

#[derive(Args)]
pub(crate) struct Check {
    /// Rules folders or directives configs [default: the nearest rules folder]
    #[arg(value_name = "ROOT", value_hint = ValueHint::AnyPath, value_parser = NonEmpty::new())]
    pub(crate) roots: Vec<String>,
    /// Make the compile's warnings errors, as `strict = true` does
    #[arg(long)]
    pub(crate) strict: bool,
    /// Also require that each mode gives a variant, as the macros' enum form does
    #[arg(long = "enum")]
    pub(crate) as_enum: bool,
    /// How to print the problems
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: CheckFormat,
    #[command(flatten)]
    pub(crate) config: ConfigOptions,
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
pub(crate) struct OneBlock {
    /// A mode's name [default: the global block]
    pub(crate) mode: Option<String>,
    #[command(flatten)]
    pub(crate) root: OneRoot,
}

#[derive(Args)]
pub(crate) struct OneRoot {
    /// A rules folder or a directives config [default: the nearest rules folder]
    #[arg(long = "root", value_hint = ValueHint::AnyPath, value_parser = NonEmpty::new())]
    pub(crate) path: Option<String>,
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
