//! A chat on async-openai, for any OpenAI-compatible server. Every request carries the rules once.
//!
//! ```sh
//! cargo run -p openai-chat -- --system "You teach Rust." "What is a slice?" "And a Vec?"
//! ```

mod client;
mod inject;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use async_openai::types::chat::{
    ChatCompletionRequestMessage as Message, CreateChatCompletionRequest,
};
use clap::Parser;
use warren_rules::rules;

use inject::with_rules;

const RULES: &str = rules!(".warren/rules", mode = "chat");

const SAMPLE: &str = "Why does Rust have two string types?";

/// Talks to the server that OPENAI_BASE_URL and OPENAI_API_KEY name. With neither, prints each request.
#[derive(Parser)]
struct Args {
    /// The model to ask
    #[arg(long, default_value = "gpt-5.4-mini")]
    model: String,
    /// A system message to start with
    #[arg(long, value_name = "TEXT")]
    system: Option<String>,
    /// A conversation to continue, as a JSON array of messages; sent as it is if no message follows
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,
    /// Go on with a message from each line of standard input
    #[arg(short, long)]
    interactive: bool,
    /// One message for each turn [default: a sample question]
    messages: Vec<String>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let mut args = Args::parse();
    let mut history = Vec::from_iter(args.system.map(|text| Message::System(text.into())));
    if let Some(path) = &args.history {
        let earlier = read_history(path);
        history.extend(
            earlier.with_context(|| format!("cannot read messages from {}", path.display()))?,
        );
    }
    let mut chat = Chat {
        client: client::from_env()?,
        model: args.model,
        history,
    };

    if args.messages.is_empty() && !args.interactive {
        if args.history.is_some() {
            return chat.send().await;
        }
        args.messages.push(SAMPLE.to_owned());
    }
    let typed = args
        .interactive
        .then(|| io::stdin().lines())
        .into_iter()
        .flatten();
    for message in args.messages.into_iter().map(Ok).chain(typed) {
        let message = message.context("cannot read standard input")?;
        if !message.trim().is_empty() {
            chat.history.push(Message::User(message.into()));
            chat.send().await?;
        }
    }
    Ok(())
}

struct Chat {
    client: Option<client::Client>,
    model: String,
    history: Vec<Message>,
}

impl Chat {
    /// The one place where a request is made, so none goes without the rules.
    async fn send(&mut self) -> Result<()> {
        // The rules go into a copy: a history without them can outlive this build's rules.
        let request = CreateChatCompletionRequest {
            model: self.model.clone(),
            messages: with_rules(self.history.clone(), RULES),
            ..Default::default()
        };
        let reply = if let Some(client) = &self.client {
            let choices = client.chat().create(request).await?.choices;
            let message = choices.into_iter().next().map(|choice| choice.message);
            let text = message.and_then(|message| message.content.or(message.refusal));
            let text = text.context("the server's reply has no text")?;
            writeln!(io::stdout(), "{text}")?;
            text
        } else {
            writeln!(io::stdout(), "{}", serde_json::to_string_pretty(&request)?)?;
            "(the model's reply)".to_owned()
        };
        self.history.push(Message::Assistant(reply.into()));
        Ok(())
    }
}

fn read_history(path: &Path) -> Result<Vec<Message>> {
    let json = fs::read_to_string(path)?;
    Ok(serde_json::from_str(json.trim_start_matches('\u{feff}'))?)
}
