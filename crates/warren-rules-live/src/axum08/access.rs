//! Who may call.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::{RequestPartsExt, Router};
use subtle::ConstantTimeEq;

use super::body::discard;
use super::failure::Failure;
use crate::{Error, ErrorKind};

const PROXY_HEADERS: [&str; 4] = [
    "forwarded",
    "x-forwarded-for",
    "x-forwarded-host",
    "x-real-ip",
];

const RESPONSE_HEADERS: [(&str, &str); 3] = [
    ("cache-control", "no-store"),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];

/// Who may use the routes.
///
/// With a token, every request to the API needs `Authorization: Bearer …`, wherever it comes from.
///
/// Without one, a request must come straight from this machine and from no other site's page: the
/// peer and `Host` are loopback, any `Origin` is that host, and no proxy has forwarded it. The
/// router learns the peer only through axum's
/// [`into_make_service_with_connect_info::<SocketAddr>`](Router::into_make_service_with_connect_info),
/// and refuses every request if it is served without that.
///
/// ```
/// use warren_rules_live::axum08::Access;
///
/// assert!(Access::new("127.0.0.1:3000".parse()?, None).is_ok());
/// assert!(Access::new("0.0.0.0:3000".parse()?, None).is_err());
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Access {
    token: Option<Arc<str>>,
}

impl Access {
    /// The access rule for a server that is about to listen on `address`.
    ///
    /// # Errors
    ///
    /// The address is not loopback and there is no token, or the token cannot go in a header.
    ///
    /// ```
    /// use warren_rules_live::axum08::Access;
    ///
    /// let access = Access::new("0.0.0.0:3000".parse()?, Some("a-long-random-secret"))?;
    /// # Ok::<_, Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(address: SocketAddr, token: Option<&str>) -> Result<Self, Error> {
        // A token that was read from a file ends in a line break.
        let token = token.map(str::trim);
        let cause = match token {
            None if !is_loopback(address.ip()) => format!(
                "{address} is not a loopback address, so it needs a bearer token: \
                 whoever can write directives steers the agent"
            ),
            Some("") => "the bearer token is empty".to_owned(),
            Some(token) if !token.bytes().all(|byte| byte.is_ascii_graphic()) => {
                "the bearer token must be printable ASCII, without spaces".to_owned()
            }
            _ => {
                return Ok(Self {
                    token: token.map(Arc::from),
                });
            }
        };
        Err(Error::new(ErrorKind::Token, cause))
    }

    pub(super) fn guard_data<S: Clone + Send + Sync + 'static>(
        &self,
        routes: Router<S>,
    ) -> Router<S> {
        guard(
            routes,
            self.token.clone().map_or(Check::Local, Check::Bearer),
        )
    }

    /// A browser cannot send a token for the page that asks for one.
    pub(super) fn guard_page<S: Clone + Send + Sync + 'static>(
        &self,
        routes: Router<S>,
    ) -> Router<S> {
        guard(
            routes,
            if self.token.is_some() {
                Check::Nothing
            } else {
                Check::Local
            },
        )
    }
}

impl fmt::Debug for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let token = self.token.as_ref().map(|_| "(secret)");
        f.debug_struct("Access").field("token", &token).finish()
    }
}

#[derive(Clone)]
enum Check {
    Local,
    Bearer(Arc<str>),
    Nothing,
}

fn guard<S: Clone + Send + Sync + 'static>(routes: Router<S>, check: Check) -> Router<S> {
    let wrong_method = || async {
        Failure::new(
            StatusCode::METHOD_NOT_ALLOWED,
            "this route does not take that method",
        )
    };
    // `layer` would also wrap the fallback, which the host's router takes over in a merge.
    routes
        .method_not_allowed_fallback(wrong_method)
        .route_layer(from_fn_with_state(check, admit))
}

async fn admit(State(check): State<Check>, request: Request, next: Next) -> Response {
    let (mut parts, body) = request.into_parts();
    let verdict = match check {
        Check::Local => check_local(&mut parts).await,
        Check::Bearer(token) => check_bearer(&parts, &token),
        Check::Nothing => Ok(()),
    };
    let response = match verdict {
        Ok(()) => next.run(Request::from_parts(parts, body)).await,
        Err(failure) => {
            tokio::spawn(discard(body));
            failure.into_response()
        }
    };
    (RESPONSE_HEADERS, response).into_response()
}

fn check_bearer(request: &Parts, token: &str) -> Result<(), Failure> {
    let authorization = request.headers.get(header::AUTHORIZATION).map(text);
    let cause = match authorization.and_then(|value| value.split_once(' ')) {
        Some((scheme, sent)) if scheme.eq_ignore_ascii_case("bearer") => {
            if sent.trim().as_bytes().ct_eq(token.as_bytes()).into() {
                return Ok(());
            }
            "the bearer token is wrong"
        }
        _ => "this server needs a token, in the header Authorization: Bearer …",
    };
    Err(Failure::new(StatusCode::UNAUTHORIZED, cause))
}

async fn check_local(request: &mut Parts) -> Result<(), Failure> {
    let peer = request.extract::<ConnectInfo<SocketAddr>>().await;
    let values = |name| request.headers.get_all(name).iter().map(text);
    // HTTP/2 has the host in the URI.
    let authority = request.uri.authority().map(|authority| authority.as_str());
    let hosts: Vec<_> = authority.into_iter().chain(values("host")).collect();
    let is_own = |origin: &str| {
        let host = (origin.strip_prefix("http://")).or_else(|| origin.strip_prefix("https://"));
        host.is_some_and(|host| hosts.iter().all(|own| own.eq_ignore_ascii_case(host)))
    };
    let cause = match peer {
        Err(_) => {
            "the router cannot tell who is calling: give it a token, or serve it through \
             into_make_service_with_connect_info::<SocketAddr>()"
        }
        Ok(peer) if !is_loopback(peer.ip()) => {
            "the request is not from loopback, and this server has no bearer token"
        }
        _ if PROXY_HEADERS
            .iter()
            .any(|&name| request.headers.contains_key(name)) =>
        {
            "the request came through a proxy, and this server has no bearer token"
        }
        // A foreign site can point its own name at 127.0.0.1, but the browser then sends that name.
        _ if hosts.is_empty() || !hosts.iter().all(|host| names_loopback(host)) => {
            "the Host header is foreign: use localhost, 127.0.0.1 or [::1]"
        }
        _ if !values("origin").all(is_own) => {
            "the Origin header is foreign: another site's page may not call"
        }
        _ => return Ok(()),
    };
    Err(Failure::new(StatusCode::FORBIDDEN, cause))
}

/// A value that is not text reads as the empty one, which passes no check.
fn text(value: &HeaderValue) -> &str {
    value.to_str().unwrap_or_default()
}

fn names_loopback(host: &str) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    let address = format!("{name}:0").parse::<SocketAddr>();
    name.eq_ignore_ascii_case("localhost") || address.is_ok_and(|address| is_loopback(address.ip()))
}

/// A dual-stack socket shows 127.0.0.1 as `::ffff:127.0.0.1`.
fn is_loopback(address: IpAddr) -> bool {
    address.to_canonical().is_loopback()
}
