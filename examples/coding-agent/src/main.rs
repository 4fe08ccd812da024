//! A coding agent whose prompts are files, which its user may override. For each task it prints the
//! tool calls that the model asks for, and runs none.
//!
//! ```sh
//! cargo run -p coding-agent -- --edit patch --unattended --project billing "Fix the rounding."
//! cargo run -p coding-agent -- --overrides my-prompts -
//! cargo run -p coding-agent -- --overrides my-prompts --explain
//! ```

// The client is the one that `openai-chat` builds from the environment.
#[path = "../../openai-chat/src/client.rs"]
mod client;
mod sources;
mod tools;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use async_openai::types::chat::{
    ChatCompletionRequestMessage as Message, CreateChatCompletionRequest,
};
use clap::Parser;
use warren_rules::Render;
use warren_rules_overrides::Overrides;

use tools::{Edit, Tool};

warren_rules::rules!(mod prompts = "prompts");

#[derive(Render)]
#[render("prompts", mode = "system")]
struct System<'a> {
    edit: Edit,
    unattended: bool,
    project: &'a str,
    tools: &'a [Tool],
}

impl<'a> System<'a> {
    fn new(args: &'a Args, tools: &'a [Tool]) -> Self {
        Self {
            edit: args.edit,
            unattended: args.unattended,
            project: &args.project,
            tools,
        }
    }
}

/// Talks to the server that OPENAI_BASE_URL and OPENAI_API_KEY name. With neither, prints the request.
#[derive(Parser)]
struct Args {
    /// The model to ask
    #[arg(long, default_value = "gpt-5.4-mini")]
    model: String,
    /// How the agent changes files
    #[arg(long, value_enum, default_value_t = Edit::Patch)]
    edit: Edit,
    /// Nobody is there to answer questions
    #[arg(long)]
    unattended: bool,
    /// The name of the project
    #[arg(long, default_value = "warren-rules")]
    project: String,
    /// A folder whose files replace or add to the built-in prompts; it is read before each turn
    #[arg(long, value_name = "FOLDER")]
    overrides: Option<PathBuf>,
    /// Print the system prompt with the source of each piece, and send nothing
    #[arg(long)]
    explain: bool,
    /// What to do, or - to take a turn for each line of standard input
    #[arg(default_value = "Find where the limits are checked.")]
    task: String,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let args = Args::parse();
    // An empty path names no folder, so it overrides nothing.
    let overrides = Overrides::new(prompts::FILES, args.overrides.clone().unwrap_or_default());
    if args.explain {
        return explain(&args, &overrides);
    }
    if args.task != "-" {
        return turn(&args, &overrides, &args.task).await;
    }
    for task in io::stdin().lines() {
        turn(&args, &overrides, &task?).await?;
    }
    Ok(())
}

fn refresh(overrides: &Overrides) {
    if let Err(error) = overrides.refresh() {
        eprintln!("{error}\nGoing on with the last good text.");
    }
    for warning in overrides.warnings() {
        eprintln!("{warning}");
    }
}

fn explain(args: &Args, overrides: &Overrides) -> Result<()> {
    refresh(overrides);
    let tools = tools::for_edits(args.edit, overrides);
    let sent = overrides.explain(&System::new(args, &tools));
    Ok(sources::write(&sent, &mut io::stdout())?)
}

async fn turn(args: &Args, overrides: &Overrides, task: &str) -> Result<()> {
    refresh(overrides);
    let request = request(args, overrides, task);
    let mut out = io::stdout();
    let Some(client) = client::from_env()? else {
        let request = serde_json::to_string_pretty(&request)?;
        return Ok(writeln!(out, "{request}")?);
    };
    let choices = client.chat().create(request).await?.choices;
    let reply = choices.into_iter().next();
    let reply = reply.context("the server's reply is empty")?.message;
    if let Some(text) = reply.content.or(reply.refusal) {
        writeln!(out, "{text}")?;
    }
    for call in reply.tool_calls.unwrap_or_default() {
        writeln!(out, "{}", serde_json::to_string(&call)?)?;
    }
    Ok(())
}

fn request(args: &Args, overrides: &Overrides, task: &str) -> CreateChatCompletionRequest {
    let tools = tools::for_edits(args.edit, overrides);
    let system = overrides.render(&System::new(args, &tools));
    CreateChatCompletionRequest {
        model: args.model.clone(),
        messages: vec![Message::System(system.into()), Message::User(task.into())],
        tools: Some(tools.iter().map(Tool::definition).collect()),
        ..Default::default()
    }
}
