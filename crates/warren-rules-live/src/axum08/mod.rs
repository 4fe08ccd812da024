//! HTTP routes and a web panel for axum 0.8.
//!
//! | Route | Result |
//! |---|---|
//! | `POST /api/directives` `{"content": "…"}` | 201, the directive |
//! | `GET /api/directives` | an array of all, which is also the export |
//! | `GET /api/directives/{id}` | the directive |
//! | `PATCH /api/directives/{id}` `{"enabled": false}` or `{"content": "…"}` | 200, the directive |
//! | `DELETE /api/directives/{id}` | 204 |
//! | `POST /api/directives/restore` `{"directive": …, "order": [ids]}` | 200, the directive, undeleted |
//! | `POST /api/directives/import`, the export as the body | 200, the counts |
//! | `GET /api/directives/block` | the block, as plain text |
//! | `GET /api/directives/conflicts` | pairs of ids, each with its reason |
//! | `GET /api/directives/{id}/conflicts` | all pairs of one directive, its losses first |
//! | `GET /api/directives/health` | 204, or why the database cannot be read |
//!
//! A directive's `ETag` is its revision, so `PATCH` and `DELETE` with `If-Match: "REVISION"` give
//! 412 if it has changed. A `GET` with the present `ETag` in `If-None-Match` gives 304.
//!
//! Every answer has the header `Directives-Answer`, with the request's method as its value. An
//! answer without it comes from something else, such as a proxy.
//!
//! An error is `{"error": "the cause"}`. Whoever can write here steers the agent: see [`Access`].
//!
//! ```
//! # let file = tempfile::NamedTempFile::new()?;
//! # let store = warren_rules_live::Store::open(&file, None)?;
//! # tokio::runtime::Runtime::new()?.block_on(async {
//! use std::net::SocketAddr;
//! use warren_rules_live::axum08::{Access, panel, router};
//!
//! let address = SocketAddr::from(([127, 0, 0, 1], 0));
//! let access = Access::new(address, None)?;
//! let app = router(store, &access).merge(panel(&access));
//!
//! let listener = tokio::net::TcpListener::bind(address).await?;
//! axum::serve(listener, app.into_make_service_with_connect_info::<SocketAddr>())
//! #   .with_graceful_shutdown(async {})
//!     .await?;
//! # Ok::<_, Box<dyn std::error::Error>>(()) })?;
//! # Ok::<_, Box<dyn std::error::Error>>(())
//! ```

mod access;
#[expect(unreachable_pub, reason = "its routers are wrapped below")]
mod api;
mod body;
mod call;
mod conditions;
mod export;
mod failure;
mod local;
mod mark;
mod owner;
mod panel;
mod queue;

use axum::Router;

use crate::{Owners, Store};
use mark::mark_answers;

pub use access::{Access, Caller};
pub use panel::{panel, panel_at};

/// The [routes](self) under `/api/directives`, to merge or nest into the host's router. They
/// serve this one store, and refuse a [`Caller`] who is another owner.
///
/// ```
/// # let file = tempfile::NamedTempFile::new()?;
/// # let store = warren_rules_live::Store::open(&file, None)?;
/// use warren_rules_live::axum08::{Access, router};
///
/// let access = Access::new("127.0.0.1:3000".parse()?, None)?;
/// let app: axum::Router = axum::Router::new().merge(router(store, &access));
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
pub fn router<S: Clone + Send + Sync + 'static>(store: Store, access: &Access) -> Router<S> {
    mark_answers(api::router(store, access))
}

/// The routes of [`router`], for every owner.
///
/// Nested under a path with the parameter `{owner}`, they serve that owner, to that owner or to an
/// operator. Anywhere else they serve the [`Caller`]'s own directives. An operator
/// gets the default owner's there, or an error if the path has parameters and none is `{owner}`.
///
/// ```
/// # let file = tempfile::NamedTempFile::new()?;
/// # let owners = warren_rules_live::Owners::open(&file, None)?;
/// use warren_rules_live::axum08::{Access, owners_router, panel};
///
/// let access = Access::new("127.0.0.1:3000".parse()?, None)?;
/// let each = owners_router(owners, &access).merge(panel(&access));
/// let app: axum::Router = axum::Router::new().nest("/users/{owner}", each);
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
pub fn owners_router<S: Clone + Send + Sync + 'static>(
    owners: Owners,
    access: &Access,
) -> Router<S> {
    mark_answers(api::owners_router(owners, access))
}
