//! Anthropic requests, through rig, with `cache_control` on the stable part of the prompt. The
//! prompt is one template, `prompts/on-call.md`, whose `{% cache_boundary %}` ends that part.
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
use warren_rules::{Part, Render};

use backend::Backend;

#[derive(Render)]
#[render("prompts", mode = "on-call")]
struct OnCall<'a> {
    project: Option<&'a str>,
    memories: Vec<&'static str>,
    notice: Option<&'a str>,
}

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
    #[arg(long, value_name = "TEXT")]
    notice: Option<String>,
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
    let project = args.project.as_deref().map(read_project).transpose()?;
    let backend = Backend::from_env(&args.model);

    let mut history = Vec::new();
    for message in &args.messages {
        let prompt = OnCall {
            project: project.as_deref(),
            memories: recall(message),
            notice: args.notice.as_deref().map(str::trim),
        };
        let system: Vec<Value> = prompt.render_parts().into_iter().map(text_block).collect();

        // rig's own `with_prompt_caching` marks the last system block, which is the volatile one.
        let request = CompletionRequest::new(message.as_str())
            .messages(history.clone())
            .max_tokens(1024)
            .additional_params(json!({ "system": system }));
        let reply = backend.send(request).await?;
        history.extend([Message::user(message), Message::assistant(reply)]);
    }
    Ok(())
}

fn text_block(part: Part) -> Value {
    let mut block = json!({ "type": "text", "text": part.text });
    if part.is_stable {
        block["cache_control"] = json!({ "type": "ephemeral" });
    }
    block
}

fn recall(message: &str) -> Vec<&'static str> {
    let message = message.to_lowercase();
    MEMORIES
        .iter()
        .filter(|(keyword, _)| message.contains(keyword))
        .map(|(_, memory)| *memory)
        .collect()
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
