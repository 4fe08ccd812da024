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

pub use access::{Access, Caller};
pub use api::{owners_router, router};
pub use panel::{panel, panel_at};
