//! A transport that prints what rig encoded instead of sending it.

use std::io::{self, Write};

use anyhow::{Result, bail};
use futures::stream;
use rig_core::driver::{Exchange, Opened, Opening, Transport};
use rig_core::error::ProviderError;
use rig_core::providers::openai::wire::Chat;
use rig_core::wire::{Body, Encoded, WireFrame};
use serde_json::{Value, json};

#[derive(Clone)]
pub(crate) struct DryRun;

impl Transport<Chat> for DryRun {
    fn send(&self, payload: Encoded, _: Exchange) -> Opening<WireFrame> {
        if let Err(error) = print(payload.request.body()) {
            return Opening::failed(ProviderError::request(error.to_string()));
        }
        // The agent needs a reply to go on to its next turn.
        let message = json!({ "role": "assistant", "content": "(the model's reply)" });
        let reply =
            json!({ "choices": [{ "index": 0, "message": message, "finish_reason": "stop" }] });
        Opening::ready(Opened::new(stream::iter([Ok(WireFrame::Text(
            reply.to_string(),
        ))])))
    }
}

fn print(body: &Body) -> Result<()> {
    let Body::Bytes(bytes) = body else {
        bail!("a chat request should be JSON");
    };
    let request: Value = serde_json::from_slice(bytes)?;
    Ok(writeln!(io::stdout(), "{request:#}")?)
}
