//! A scripted LLM provider on loopback that records what clients send.
//!
//! It answers `…/chat/completions` as OpenAI does and `…/messages` as Anthropic does, without streaming.
//!
//! ```
//! use serde_json::json;
//! use test_provider::{Provider, Reply};
//!
//! let provider = Provider::start([
//!     Reply::tool_call("add_directive", json!({ "text": "Answer in French." })),
//!     Reply::text("D'accord."),
//! ]);
//! let base_url = format!("{}/v1", provider.url()); // for the client under test
//! assert!(provider.requests().is_empty());
//! ```

mod process;
mod reply;

use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use serde_json::Value;
use tiny_http::{Header, Response, Server};

pub use process::{error_of, isolated, output_of, printed_requests};
pub use reply::Reply;

/// A running server, which stops when dropped.
pub struct Provider {
    server: Arc<Server>,
    requests: Arc<Mutex<Vec<Request>>>,
    thread: Option<JoinHandle<()>>,
}

impl Provider {
    /// Listens on a free port and gives one reply to each request, in order.
    ///
    /// A request past the script's end gets status 400, which no client retries.
    pub fn start(script: impl IntoIterator<Item = Reply>) -> Self {
        let server = Arc::new(Server::http("127.0.0.1:0").expect("a free port on loopback"));
        let requests = Arc::default();
        let script = script.into_iter().collect();
        let thread = thread::spawn({
            let (server, requests) = (Arc::clone(&server), Arc::clone(&requests));
            move || serve(&server, script, &requests)
        });
        Self {
            server,
            requests,
            thread: Some(thread),
        }
    }

    /// `http://127.0.0.1:PORT`, with no slash at the end.
    pub fn url(&self) -> String {
        format!("http://{}", self.server.server_addr())
    }

    /// The requests so far. Each is recorded before it is answered.
    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }

    /// The bodies of the requests so far.
    pub fn bodies(&self) -> Vec<Value> {
        self.requests()
            .into_iter()
            .map(|request| request.body)
            .collect()
    }
}

impl Drop for Provider {
    fn drop(&mut self) {
        self.server.unblock();
        // A panic in the thread has printed itself, and a second one here could abort the test binary.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn serve(server: &Server, script: Vec<Reply>, requests: &Mutex<Vec<Request>>) {
    let mut script = script.into_iter();
    for (turn, mut incoming) in server.incoming_requests().enumerate() {
        let request = Request {
            path: incoming.url().to_owned(),
            headers: incoming.headers().to_vec(),
            body: serde_json::from_reader(incoming.as_reader()).unwrap_or(Value::Null),
        };
        let reply = script
            .next()
            .unwrap_or_else(|| Reply::error(400, "the script has no reply left"));
        let (status, body) = reply.render(&request, turn);
        requests.lock().unwrap().push(request);

        let json: Header = "Content-Type: application/json".parse().unwrap();
        let response = Response::from_string(body.to_string())
            .with_status_code(status)
            .with_header(json);
        // A client that hung up shows in its own test.
        let _ = incoming.respond(response);
    }
}

/// What a client sent.
#[derive(Clone, Debug)]
pub struct Request {
    /// The path and query, such as `/v1/chat/completions`.
    pub path: String,
    /// The body, or `null` if it was not JSON.
    pub body: Value,
    headers: Vec<Header>,
}

impl Request {
    /// The value of a header, named in any letter case.
    pub fn header(&self, name: &'static str) -> Option<&str> {
        let header = self
            .headers
            .iter()
            .find(|header| header.field.equiv(name))?;
        Some(header.value.as_str())
    }
}
