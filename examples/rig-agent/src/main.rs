//! A rig agent that switches mode between turns and keeps its conversation.
//!
//! ```sh
//! cargo run -p rig-agent-example -- research "What is a B-tree?" support "I can't log in."
//! ```

mod dry_run;

use std::env;
use std::io::{self, Write};

use anyhow::{Context, Result, bail};
use clap::Parser;
use rig_agent::AgentBuilder;
use rig_core::Model;
use rig_core::providers::openai::{GPT_5_4_MINI, OpenAIConfig};
use warren_rules::{prompt, rules};

use dry_run::DryRun;

rules!(enum Mode = "../../rules");

const REVIEWER: &str = "You review pull requests for a small Rust team.";
const HELP_DESK: &str = "You answer customers at a software company's help desk.";

/// Each arm is a finished string in the binary.
const fn preamble(mode: Mode) -> &'static str {
    match mode {
        Mode::CodeReview => prompt!(REVIEWER, Mode::CodeReview.rules()),
        Mode::Support => prompt!(HELP_DESK, Mode::Support.rules()),
        other => other.rules(),
    }
}

const SAMPLE: [(Mode, &str); 2] = [
    (
        Mode::CodeReview,
        "Review this: `let port = args[1].parse::<u16>().unwrap();`",
    ),
    (
        Mode::Support,
        "A customer hit that crash. What do I tell them?",
    ),
];

/// Talks to the server that OPENAI_BASE_URL and OPENAI_API_KEY name. With neither, prints each request.
#[derive(Parser)]
struct Args {
    /// The model to ask
    #[arg(long, default_value = GPT_5_4_MINI)]
    model: String,
    /// A mode and then a message, for each turn [default: a sample conversation]
    #[arg(value_name = "MODE MESSAGE")]
    turns: Vec<String>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let args = Args::parse();
    let turns = parse_turns(&args.turns)?;
    let (key, url) = (setting("OPENAI_API_KEY"), setting("OPENAI_BASE_URL"));
    let offline = key.is_none() && url.is_none();

    let mut config = OpenAIConfig::new(key.unwrap_or_default());
    if let Some(url) = url {
        config = config.with_base_url(url);
    }
    let server = config.base_url.clone();
    let agent = if offline {
        eprintln!("Neither OPENAI_API_KEY nor OPENAI_BASE_URL is set: printing each request.");
        AgentBuilder::new(Model::new(config.chat(args.model), DryRun)).build()
    } else {
        AgentBuilder::new(config.client().chat(args.model)).build()
    };

    let mut history = Vec::new();
    for (mode, message) in turns {
        // The preamble belongs to one run, so no earlier mode's rules linger in the history.
        let run = agent.prompt(message).preamble(preamble(mode));
        let response = run.history(history.clone()).await;
        let response = response.with_context(|| format!("the request to `{server}` failed"))?;
        if !offline {
            writeln!(io::stdout(), "[{mode}] {response}")?;
        }
        history.extend(response.messages);
    }
    Ok(())
}

/// Reads every turn before the first is sent, so that a misspelt mode costs no request.
fn parse_turns(words: &[String]) -> Result<Vec<(Mode, &str)>> {
    if words.is_empty() {
        return Ok(SAMPLE.to_vec());
    }
    let turns = words.chunks(2).map(|turn| {
        let mode: Mode = turn[0].parse()?;
        match turn.get(1) {
            Some(message) if !message.trim().is_empty() => Ok((mode, message.as_str())),
            _ => bail!("the mode `{mode}` needs a message after it"),
        }
    });
    turns.collect()
}

/// An environment variable, unless it is blank.
fn setting(name: &str) -> Option<String> {
    let value = env::var_os(name)?.to_string_lossy().trim().to_owned();
    (!value.is_empty()).then_some(value)
}
