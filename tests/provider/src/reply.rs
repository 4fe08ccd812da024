//! Replies, and their shape in each provider's protocol.

use serde_json::{Value, json};

use crate::Request;

/// One answer in a [`Provider`](crate::Provider)'s script.
#[derive(Clone, Debug)]
pub struct Reply(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Text(String),
    ToolCalls(Vec<(String, Value)>),
    Raw { status: u16, body: Value },
}

impl Reply {
    /// The model says this and ends its turn.
    pub fn text(text: impl Into<String>) -> Self {
        Self(Kind::Text(text.into()))
    }

    /// The model calls one tool.
    pub fn tool_call(name: &str, arguments: Value) -> Self {
        Self::tool_calls([(name, arguments)])
    }

    /// The model calls several tools at once. Their ids are `call_TURN_INDEX`, both counted from 0.
    pub fn tool_calls<'a>(calls: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        let calls = calls
            .into_iter()
            .map(|(name, arguments)| (name.to_owned(), arguments));
        Self(Kind::ToolCalls(calls.collect()))
    }

    /// The provider refuses the request, in a body that clients of both protocols can read.
    pub fn error(status: u16, message: &str) -> Self {
        let error = json!({ "type": "invalid_request_error", "message": message });
        Self::raw(status, json!({ "type": "error", "error": error }))
    }

    /// Exactly this status and body.
    pub fn raw(status: u16, body: Value) -> Self {
        Self(Kind::Raw { status, body })
    }

    pub(crate) fn render(self, request: &Request, turn: usize) -> (u16, Value) {
        let (text, calls) = match self.0 {
            Kind::Text(text) => (Some(text), Vec::new()),
            Kind::ToolCalls(calls) => (None, calls),
            Kind::Raw { status, body } => return (status, body),
        };
        let answer = Answer {
            turn,
            model: &request.body["model"],
            text,
            calls,
        };
        match request.path.as_str() {
            path if path.ends_with("/chat/completions") => (200, answer.openai()),
            path if path.ends_with("/messages") => (200, answer.anthropic()),
            path => Self::error(404, &format!("no route {path}")).render(request, turn),
        }
    }
}

struct Answer<'a> {
    turn: usize,
    model: &'a Value,
    text: Option<String>,
    calls: Vec<(String, Value)>,
}

impl Answer<'_> {
    fn calls(&self) -> impl Iterator<Item = (String, &String, &Value)> {
        let calls = self.calls.iter().enumerate();
        calls.map(|(index, (name, arguments))| {
            (format!("call_{}_{index}", self.turn), name, arguments)
        })
    }

    fn openai(&self) -> Value {
        let mut message = json!({ "role": "assistant", "content": self.text });
        if !self.calls.is_empty() {
            let calls = self.calls().map(|(id, name, arguments)| {
                let function = json!({ "name": name, "arguments": arguments.to_string() });
                json!({ "id": id, "type": "function", "function": function })
            });
            message["tool_calls"] = calls.collect();
        }
        let finish_reason = if self.calls.is_empty() {
            "stop"
        } else {
            "tool_calls"
        };
        json!({
            "id": format!("chatcmpl-{}", self.turn),
            "object": "chat.completion",
            "created": 0,
            "model": self.model,
            "choices": [{ "index": 0, "message": message, "finish_reason": finish_reason }],
            "usage": { "prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2 },
        })
    }

    fn anthropic(&self) -> Value {
        let text = self
            .text
            .iter()
            .map(|text| json!({ "type": "text", "text": text }));
        let calls = self
            .calls()
            .map(|(id, name, input)| json!({ "type": "tool_use", "id": id, "name": name, "input": input }));
        json!({
            "id": format!("msg_{}", self.turn),
            "type": "message",
            "role": "assistant",
            "model": self.model,
            "content": text.chain(calls).collect::<Value>(),
            "stop_reason": if self.calls.is_empty() { "end_turn" } else { "tool_use" },
            "stop_sequence": null,
            "usage": { "input_tokens": 1, "output_tokens": 1 },
        })
    }
}
