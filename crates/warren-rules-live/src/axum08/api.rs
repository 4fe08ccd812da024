//! The routes under `/api/directives`.

use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get, patch, post};
use axum::{Json, Router};
use serde::Deserialize;

use super::Access;
use super::body::JsonBody;
use super::failure::Failure;
use crate::{Error, ErrorKind, Store, json};

/// The [routes](super) under `/api/directives`, to merge or nest into the host's router.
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
    let routes = Router::new()
        .route("/api/directives", get(list).post(add))
        .route("/api/directives/{id}", patch(update).delete(delete))
        .route("/api/directives/import", post(import))
        .route("/api/directives/block", get(block))
        .route("/api/directives/conflicts", get(conflicts))
        .route("/api/directives/", any(no_route))
        .route("/api/directives/{id}/", any(no_route))
        .route("/api/directives/{id}/{*rest}", any(no_route));
    access.guard_data(routes).with_state(store)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct New {
    content: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Update {
    content: Option<String>,
    enabled: Option<bool>,
}

/// A struct, because the host may nest the routes under parameters of its own.
#[derive(Deserialize)]
struct Target {
    id: String,
}

type TargetPath = Result<Path<Target>, PathRejection>;

async fn list(State(store): State<Store>) -> Response {
    blocking(move || Ok(([(header::CONTENT_TYPE, "application/json")], store.export()))).await
}

async fn add(State(store): State<Store>, JsonBody(body): JsonBody) -> Response {
    blocking(move || {
        let New { content } = json::object(&body)?;
        Ok((StatusCode::CREATED, Json(store.add(&content)?)))
    })
    .await
}

async fn update(
    State(store): State<Store>,
    path: TargetPath,
    JsonBody(body): JsonBody,
) -> Response {
    blocking(move || {
        let id = id(path)?;
        let Update { content, enabled } = json::object(&body)?;
        if content.is_none() && enabled.is_none() {
            let cause = "nothing to change: send `content`, `enabled` or both";
            return Err(Error::new(ErrorKind::Malformed, cause));
        }
        store
            .write(|draft| draft.update(&id, content.as_deref(), enabled))
            .map(Json)
    })
    .await
}

async fn delete(State(store): State<Store>, path: TargetPath) -> Response {
    blocking(move || store.delete(&id(path)?).map(|_| StatusCode::NO_CONTENT)).await
}

async fn import(State(store): State<Store>, JsonBody(body): JsonBody) -> Response {
    blocking(move || store.import(body).map(Json)).await
}

async fn block(State(store): State<Store>) -> String {
    store.snapshot().block().to_owned()
}

async fn conflicts(State(store): State<Store>) -> Response {
    blocking(move || Ok(Json(store.snapshot().conflicts()).into_response())).await
}

async fn no_route() -> Failure {
    let cause = "no such route: check the path, and leave out any slash at its end";
    Failure::new(StatusCode::NOT_FOUND, cause)
}

fn id(path: TargetPath) -> Result<String, Error> {
    let not_found = |_| Error::new(ErrorKind::NotFound, "no directive has this id");
    path.map(|Path(target)| target.id).map_err(not_found)
}

/// Keeps the disk, the file's lock and megabytes of JSON off the async threads.
async fn blocking<T: IntoResponse>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Response {
    let task = tokio::task::spawn_blocking(|| work().map_err(Failure::from).into_response());
    task.await.unwrap_or_else(|cause| {
        Failure::new(StatusCode::INTERNAL_SERVER_ERROR, cause.to_string()).into_response()
    })
}
