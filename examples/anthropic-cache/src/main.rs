//! Anthropic requests, through rig, with `cache_control` on the stable part of the prompt and the
//! volatile part after it.
//!
//! ```sh
//! cargo run -p anthropic-cache -- --project docs/prompts.md "Checkout is slow." "Is the disk full?"
//! ```

mod backend;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use rig_core::completion::{CompletionRequest, Message};
use rig_core::providers::anthropic::CLAUDE_SONNET_4_6;
use serde_json::{Value, json};
use warren_rules::{Prompt, directives, rules};

use backend::Backend;

const DIRECTIVES: &str = directives!("config.toml", mode = "on-call");
const PERSONA: &str = "You help the engineer who is on call for an online shop.";
const RULES: &str = rules!(".warren/rules", mode = "incident");

/// A keyword, and what it calls to mind. A real agent would search a store.
const MEMORIES: [(&str, &str); 2] = [
    (
        "checkout",
        "The last slow checkout came from a full connection pool.",
    ),
    (
        "disk",
        "The database's disk fills up when the nightly backup fails.",
    ),
];

const SAMPLE: [&str; 2] = [
    "Checkout is slow. Where do I look?",
    "Now there is a disk alert too.",
];

/// Talks to the server that ANTHROPIC_API_KEY and ANTHROPIC_BASE_URL name. With neither, prints each request.
#[derive(Parser)]
struct Args {
    /// The model to ask
    #[arg(long, default_value = CLAUDE_SONNET_4_6)]
    model: String,
    /// A file such as AGENTS.md, for the stable part, which alone is too short for Anthropic to cache
    #[arg(long, value_name = "FILE")]
    project: Option<PathBuf>,
    /// Something that holds just now, for the volatile part
    #[arg(
        long,
        value_name = "TEXT",
        default_value = "",
        hide_default_value = true
    )]
    notice: String,
    /// One message for each turn
    #[arg(default_values = SAMPLE)]
    messages: Vec<String>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let args = Args::parse();
    ensure!(
        args.messages
            .iter()
            .all(|message| !message.trim().is_empty()),
        "a message is blank"
    );
    let project = args
        .project
        .as_deref()
        .map(read_project)
        .transpose()?
        .unwrap_or_default();
    let backend = Backend::from_env(&args.model);

    let mut history = Vec::new();
    for message in &args.messages {
        let memories = recall(message);
        let prompt = Prompt::new()
            .directives(DIRECTIVES)
            .persona(PERSONA)
            .project(&project)
            .rules(RULES)
            .memories(&memories)
            .notices(args.notice.trim());

        // rig's own `with_prompt_caching` marks the last system block, which is the volatile one.
        let request = CompletionRequest::new(message.as_str())
            .messages(history.clone())
            .max_tokens(1024)
            .additional_params(json!({ "system": system_blocks(prompt) }));
        let reply = backend.send(request).await?;
        history.extend([Message::user(message), Message::assistant(reply)]);
    }
    Ok(())
}

fn system_blocks(prompt: Prompt<'_>) -> Vec<Value> {
    let mut blocks = vec![json!({
        "type": "text",
        "text": prompt.stable().to_string(),
        "cache_control": { "type": "ephemeral" },
    })];
    // Anthropic refuses a text block that is empty.
    let volatile = prompt.volatile().to_string();
    if !volatile.is_empty() {
        blocks.push(json!({ "type": "text", "text": volatile }));
    }
    blocks
}

fn recall(message: &str) -> String {
    let message = message.to_lowercase();
    let found = MEMORIES
        .iter()
        .filter(|(keyword, _)| message.contains(keyword));
    let lines: Vec<_> = found
        .map(|(_, memory)| format!("You remember: {memory}"))
        .collect();
    lines.join("\n")
}

/// Gives the same bytes for every checkout of the file, so that they share one cache entry.
fn read_project(path: &Path) -> Result<String> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text
        .trim_start_matches('\u{feff}')
        .trim()
        .replace("\r\n", "\n"))
}
