//! The routes, on a real server on loopback, through a real client.

mod access;
mod conditions;
mod crowds;
mod owners;
mod panel;
mod revisions;
mod routes;
mod slow_body;

use std::net::SocketAddr;

use axum::Router;
use axum::http::{HeaderMap, Request};
use serde_json::Value;
use tempfile::TempDir;
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};
use warren_rules::{Rules, directives};
use warren_rules_live::axum08::{Access, owners_router, panel, router};
use warren_rules_live::{Owners, Store};

const CONFIG: Rules = directives!("tests/fixtures/config.yaml");
const JSON: (&str, &str) = ("content-type", "application/json");

struct Server {
    address: SocketAddr,
    store: Store,
    owners: Owners,
    _runtime: Runtime,
    folder: TempDir,
}

impl Server {
    fn start(token: Option<&str>) -> Self {
        Self::hosted(token, |routes| routes)
    }

    /// `host` puts the routes and the panel into an application.
    fn hosted(token: Option<&str>, host: impl FnOnce(Router) -> Router) -> Self {
        let access = Access::new("127.0.0.1:0".parse().unwrap(), token).unwrap();
        Self::guarded(&access, host)
    }

    fn guarded(access: &Access, host: impl FnOnce(Router) -> Router) -> Self {
        let mut runtime = Builder::new_multi_thread();
        // So few that a crowd which held one each would leave none.
        let runtime = runtime
            .max_blocking_threads(8)
            .enable_all()
            .build()
            .unwrap();
        let folder = tempfile::tempdir().unwrap();
        let owners = Owners::open(folder.path().join("store.db"), CONFIG).unwrap();
        let store = owners.default_store().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = listener.local_addr().unwrap();
        let each = owners_router(owners.clone(), access).merge(panel(access));
        let app = host(router(store.clone(), access).merge(panel(access)))
            .nest("/me", each.clone())
            .nest("/teams/{id}", each.clone())
            .nest("/users/{owner}", each);
        let service = app.into_make_service_with_connect_info::<SocketAddr>();
        runtime.spawn(axum::serve(listener, service).into_future());
        Self {
            address,
            store,
            owners,
            _runtime: runtime,
            folder,
        }
    }

    /// `line` is a method and a path.
    fn send(&self, line: &str, headers: &[(&str, &str)], body: impl ureq::AsSendBody) -> Answer {
        let (method, path) = line.split_once(' ').unwrap();
        let mut request = Request::builder()
            .method(method)
            .uri(format!("http://{}{path}", self.address));
        for &(name, value) in headers {
            request = request.header(name, value);
        }
        let agent = ureq::config::Config::builder()
            .http_status_as_error(false)
            .proxy(None)
            .build()
            .new_agent();
        let (head, mut body) = agent.run(request.body(body).unwrap()).unwrap().into_parts();
        Answer {
            status: head.status.as_u16(),
            headers: head.headers,
            text: body.read_to_string().unwrap(),
        }
    }

    fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path}"), &[], ())
    }

    fn send_json(&self, line: &str, body: Value) -> Answer {
        self.send(line, &[JSON], body.to_string())
    }
}

#[derive(Debug)]
struct Answer {
    status: u16,
    headers: HeaderMap,
    text: String,
}

impl Answer {
    #[track_caller]
    fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        assert_eq!(self.headers["content-type"], "application/json");
        self.text.parse().unwrap()
    }

    #[track_caller]
    fn assert_error(&self, status: u16, cause: &str) {
        let body = self.json(status);
        assert!(body["error"].as_str().unwrap().contains(cause), "{body}");
    }
}
