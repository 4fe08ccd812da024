//! Sends a request, or prints it where the environment names no server.

use std::env;
use std::io::{self, Write};

use anyhow::{Context, Result, bail, ensure};
use rig_core::Model;
use rig_core::completion::CompletionRequest;
use rig_core::providers::anthropic::{AnthropicConfig, Messages};
use rig_core::wire::{Body, Mode, Wire};
use serde_json::Value;

pub(crate) struct Backend {
    model: Model<Messages>,
    offline: bool,
}

impl Backend {
    pub(crate) fn from_env(model: &str) -> Self {
        let [key, url] = ["ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"].map(|name| {
            env::var_os(name)
                .unwrap_or_default()
                .to_string_lossy()
                .trim()
                .to_owned()
        });
        let offline = key.is_empty() && url.is_empty();
        if offline {
            eprintln!(
                "Neither ANTHROPIC_API_KEY nor ANTHROPIC_BASE_URL is set: printing each request."
            );
        }
        let mut config = AnthropicConfig::new(key);
        if !url.is_empty() {
            config = config.with_base_url(url);
        }
        Self {
            model: config.client().completion(model),
            offline,
        }
    }

    /// Prints the reply and returns its text.
    pub(crate) async fn send(&self, request: CompletionRequest) -> Result<String> {
        if self.offline {
            self.print(request)?;
            return Ok("(the model's reply)".to_owned());
        }
        let server = &self.model.wire.provider.base_url;
        let response = self.model.call(request).await;
        let response = response.with_context(|| format!("the request to `{server}` failed"))?;
        let reply = response.text();
        ensure!(!reply.trim().is_empty(), "the server's reply has no text");
        writeln!(io::stdout(), "{reply}")?;
        let written = response.usage.cache_creation_input_tokens.unwrap_or(0);
        let read = response.usage.cached_input_tokens.unwrap_or(0);
        eprintln!("cache: {written} tokens written, {read} read");
        Ok(reply)
    }

    fn print(&self, request: CompletionRequest) -> Result<()> {
        let encoded = self.model.wire.encode(request, Mode::Unary)?;
        let Body::Bytes(bytes) = encoded.request.body() else {
            bail!("a Messages request should be JSON");
        };
        Ok(writeln!(
            io::stdout(),
            "{:#}",
            serde_json::from_slice::<Value>(bytes)?
        )?)
    }
}
