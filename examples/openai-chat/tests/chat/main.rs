//! Runs the chat, and so async-openai, against a server on loopback.

mod placement;
mod session;

use std::io::Write;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::NamedTempFile;
use test_provider::{Provider, isolated};

/// Spelt out, so that these tests check every step from the Markdown to the wire.
const RULES: &str = "<rules>
- Say \"I don't know\" rather than guess.
- Never invent a quotation, a figure or a link.

- Write plain text: the reader sees `**bold**` as asterisks.
- Give the answer first — then the reasons, in five sentences at most.
</rules>";

fn offline() -> Command {
    isolated(env!("CARGO_BIN_EXE_openai-chat"))
}

fn chat(provider: &Provider) -> Command {
    let mut command = offline();
    command.env("OPENAI_BASE_URL", format!("{}/v1", provider.url()));
    command
}

fn message(role: &str, content: impl Into<Value>) -> Value {
    json!({ "role": role, "content": content.into() })
}

fn file(text: &str) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    file
}
