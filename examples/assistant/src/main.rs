//! A personal assistant whose user adds directives in a panel, over HTTP or by chat.
//!
//! ```sh
//! cargo run -p assistant -- --db assistant.db
//! ```

mod chat;
mod model;
mod terminal;

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result};
use axum::http::Uri;
use axum::response::Redirect;
use axum::routing::get;
use clap::Parser;
use tokio::net::TcpListener;
use warren_rules::{Rules, directives};
use warren_rules_live::Owners;
use warren_rules_live::axum08::{Access, owners_router, panel, router};
use warren_rules_live::tools::Approval;

use chat::Chat;
use model::Model;

static CONFIG: Rules = directives!("config.yaml");

/// Serves the directives' panel and routes, and prints their URL. With a base URL, it also chats on
/// standard input.
#[derive(Parser)]
struct Args {
    /// Where the directives are kept: a SQLite file, created if it is missing, or a postgres:// URL
    #[arg(long, value_name = "PATH|URL", default_value = "assistant.db")]
    #[arg(env = "ASSISTANT_DB", hide_env_values = true)]
    db: PathBuf,
    /// Where to listen; port 0 picks a free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:3000", value_parser = resolve)]
    listen: SocketAddr,
    /// The bearer token that requests need; required on any address but loopback
    #[arg(long, env = "ASSISTANT_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// An OpenAI-compatible API to chat through; its key, if any, goes in OPENAI_API_KEY
    #[arg(
        long,
        value_name = "URL",
        env = "OPENAI_BASE_URL",
        hide_env_values = true
    )]
    base_url: Option<String>,
    /// The model to ask; gpt-5.6, and any that refuses tools otherwise, gets reasoning_effort "none"
    #[arg(long, default_value = "gpt-5.4-mini")]
    model: String,
    /// Ask before each change that the model makes to the directives
    #[arg(long)]
    require_approval: bool,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let args = Args::parse();
    let access = Access::new(args.listen, args.token.as_deref())
        .context("set ASSISTANT_TOKEN or --token to a long random secret")?;
    let base_url = args.base_url.filter(|url| !url.trim().is_empty());
    let model = base_url
        .map(|url| Model::new(&url, args.model))
        .transpose()?;
    let listener = TcpListener::bind(args.listen).await;
    let listener = listener.with_context(|| format!("cannot listen on {}", args.listen))?;
    let owners = match args.db.to_str() {
        Some(url) if url.contains("://") => Owners::connect(url, CONFIG)?,
        _ => Owners::open(&args.db, CONFIG)?,
    };
    let store = owners.default_store()?;
    println!("http://{}", listener.local_addr()?);

    if let Some(model) = model {
        let approval = if args.require_approval {
            Approval::Required
        } else {
            Approval::NotRequired
        };
        let chat = Chat::new(model, store.clone(), approval);
        // The terminal and the store's writes both block. The server outlasts the end of input.
        thread::spawn(|| chat.run());
    }

    let each_owner = owners_router(owners, &access).merge(panel(&access));
    let app = router(store, &access)
        .merge(panel(&access))
        .nest("/users/{owner}", each_owner)
        .route("/users/{owner}/", get(drop_slash));
    axum::serve(
        listener,
        app.into_make_service_with_connect_info::<SocketAddr>(),
    )
    .await?;
    Ok(())
}

async fn drop_slash(uri: Uri) -> Redirect {
    Redirect::temporary(uri.path().trim_end_matches('/'))
}

fn resolve(address: &str) -> Result<SocketAddr> {
    let mut found = address
        .to_socket_addrs()
        .context("expected HOST:PORT, such as 127.0.0.1:3000")?;
    found.next().context("the host has no address")
}
