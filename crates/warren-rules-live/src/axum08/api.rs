//! The routes under `/api/directives`.

use axum::extract::RawPathParams;
use axum::extract::rejection::RawPathParamsRejection;
use axum::http::{StatusCode, header};
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get, post};
use axum::{Extension, Json, Router};
use serde::Deserialize;

use super::Access;
use super::body::JsonBody;
use super::call::Call;
use super::conditions::Representation;
use super::export;
use super::failure::Failure;
use super::mark::mark_answers;
use super::owner::{Reach, choose_store};
use super::queue::{Lane, Queues};
use crate::draft::not_found;
use crate::import::{ExportedDirective, Import};
use crate::{Directive, Error, Owners, Snapshot, Store, json};

/// The [routes](super) under `/api/directives`, to merge or nest into the host's router. They
/// serve this one store, and refuse a [`Caller`](super::Caller) who is another owner.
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
    routes(Reach::One(store), access)
}

/// The routes of [`router`], for every owner.
///
/// Nested under a path with the parameter `{owner}`, they serve that owner, to that owner or to an
/// operator. Anywhere else they serve the [`Caller`](super::Caller)'s own directives. An operator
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
    routes(Reach::All(owners), access)
}

fn routes<S: Clone + Send + Sync + 'static>(reach: Reach, access: &Access) -> Router<S> {
    let routes = Router::new()
        .route("/api/directives", get(list).post(add))
        .route(
            "/api/directives/{directive}",
            get(one).patch(update).delete(delete),
        )
        .route("/api/directives/{directive}/conflicts", get(conflicts_of))
        .route("/api/directives/restore", post(restore))
        .route("/api/directives/import", post(import))
        .route("/api/directives/block", get(block))
        .route("/api/directives/conflicts", get(conflicts))
        .route("/api/directives/health", get(health))
        .route_layer(from_fn_with_state((reach, Queues::default()), choose_store))
        .route("/api/directives/", any(no_route))
        .route("/api/directives/{directive}/", any(no_route))
        .route("/api/directives/{directive}/{*rest}", any(no_route));
    mark_answers(access.guard_data(routes))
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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Restore {
    directive: ExportedDirective,
    #[serde(default)]
    order: Vec<String>,
}

type Params = Result<RawPathParams, RawPathParamsRejection>;

type Answer = Result<Response, Failure>;

async fn list(Extension(call): Extension<Call>) -> Answer {
    let disposition = export::disposition(call.store.owner());
    let list = call
        .show(Lane::List, |all| Ok(Representation::json(all.directives())))
        .await?;
    Ok(([(header::CONTENT_DISPOSITION, disposition)], list).into_response())
}

async fn one(Extension(call): Extension<Call>, params: Params) -> Answer {
    let snapshot = call.store.snapshot();
    let directive = find(&snapshot, &id(params)?)?;
    call.conditions.show(Representation::directive(directive))
}

async fn block(Extension(call): Extension<Call>) -> Answer {
    call.show(Lane::List, |all| Ok(Representation::text(all.block())))
        .await
}

async fn conflicts(Extension(call): Extension<Call>) -> Answer {
    call.show(Lane::Conflicts, |all| {
        Ok(Representation::json(all.conflicts()))
    })
    .await
}

async fn conflicts_of(Extension(call): Extension<Call>, params: Params) -> Answer {
    let id = id(params)?;
    call.show(Lane::Conflicts, move |all| {
        Ok(Representation::json(&all.conflicts_of(&find(all, &id)?.id)))
    })
    .await
}

async fn add(Extension(call): Extension<Call>, JsonBody(body): JsonBody) -> Answer {
    call.in_turn(body.len(), move |store, conditions, deadline| {
        let New { content } = json::object(&body)?;
        let addition = store.write_by(deadline, |draft| {
            conditions.check(|| Some(Representation::json(&Vec::from_iter(draft.all())).tag))?;
            draft.add(&content)
        })?;
        let added = addition.into_directive();
        // Relative, since the host chooses the prefix.
        let place = [(header::LOCATION, format!("directives/{}", added.id))];
        Ok((
            StatusCode::CREATED,
            place,
            Representation::directive(&added),
        ))
    })
    .await
}

async fn update(
    Extension(call): Extension<Call>,
    params: Params,
    JsonBody(body): JsonBody,
) -> Answer {
    let id = id(params)?;
    call.in_turn(body.len(), move |store, conditions, deadline| {
        let Update { content, enabled } = json::object(&body)?;
        if content.is_none() && enabled.is_none() {
            let cause = "nothing to change: send `content`, `enabled` or both";
            return Err(Error::malformed(cause));
        }
        let updated = store.write_by(deadline, |draft| {
            conditions.check_directive(draft.target(&id)?)?;
            draft.update(&id, content.as_deref(), enabled)
        })?;
        Ok(Representation::directive(&updated))
    })
    .await
}

async fn delete(Extension(call): Extension<Call>, params: Params) -> Answer {
    let id = id(params)?;
    call.in_turn(0, move |store, conditions, deadline| {
        store.write_by(deadline, |draft| {
            conditions.check_directive(draft.target(&id)?)?;
            draft.delete(&id).map(|_| StatusCode::NO_CONTENT)
        })
    })
    .await
}

async fn restore(Extension(call): Extension<Call>, JsonBody(body): JsonBody) -> Answer {
    call.in_turn(body.len(), move |store, conditions, deadline| {
        conditions.check(|| None)?;
        let Restore { directive, order } = json::object(&body)?;
        let deleted = directive.into_directive()?;
        let order: Vec<_> = order.iter().map(String::as_str).collect();
        let restored = store.write_by(deadline, |draft| draft.restore(&deleted, &order))?;
        let place = [(header::CONTENT_LOCATION, deleted.id)];
        Ok((place, Representation::directive(&restored)))
    })
    .await
}

async fn import(Extension(call): Extension<Call>, JsonBody(body): JsonBody) -> Answer {
    call.in_turn(body.len(), move |store, conditions, deadline| {
        conditions.check(|| None)?;
        let import = Import::parse(&body)?;
        store
            .write_by(deadline, |draft| import.apply(draft))
            .map(Json)
    })
    .await
}

async fn health(Extension(call): Extension<Call>) -> Answer {
    call.in_turn(0, |store, conditions, deadline| {
        store.refresh_by(deadline)?;
        conditions.check(|| None).map(|()| StatusCode::NO_CONTENT)
    })
    .await
}

async fn no_route() -> Failure {
    let cause = "no such route: check the path, and leave out any slash at its end";
    Failure::new(StatusCode::NOT_FOUND, cause)
}

/// Ours is the last parameter, whatever the host calls those that it nests the routes under.
fn id(params: Params) -> Result<String, Error> {
    let last = params
        .ok()
        .and_then(|all| Some(all.iter().last()?.1.to_owned()));
    last.ok_or_else(not_found)
}

fn find<'a>(snapshot: &'a Snapshot, id: &str) -> Result<&'a Directive, Error> {
    let found = snapshot.directives().iter().find(|it| it.id == id);
    found.ok_or_else(not_found)
}
