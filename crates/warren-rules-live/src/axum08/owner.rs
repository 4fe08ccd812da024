//! Whose directives a request is about.

use std::fmt::Write;
use std::time::Instant;

use axum::RequestPartsExt;
use axum::extract::{RawPathParams, Request, State};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::Caller;
use super::body::discard;
use super::call::Call;
use super::conditions::Conditions;
use super::failure::Failure;
use super::queue::{Lane, Queues};
use crate::owners::check_name;
use crate::storage::DEFAULT_OWNER;
use crate::{Owners, Store, limits};

/// A response names its owner in this header. A page sends the value back, so that what one user
/// typed is not saved for another who has since logged in at the same address.
const OWNER_HEADER: &str = "directives-owner";

/// The stores that a router serves.
#[derive(Clone)]
pub(super) enum Reach {
    One(Store),
    All(Owners),
}

/// Leaves a [`Call`] on the request, for the handlers.
pub(super) async fn choose_store(
    State((reach, queues)): State<(Reach, Queues)>,
    request: Request,
    next: Next,
) -> Response {
    let (mut parts, body) = request.into_parts();
    let deadline = limits::deadline();
    match store_for(reach, &mut parts, &queues, deadline).await {
        Ok(store) => {
            let label = label(&store);
            let header = (!label.is_empty()).then_some([(OWNER_HEADER, label)]);
            parts.extensions.insert(Call {
                store,
                queues,
                conditions: Conditions::of(&parts.headers),
                patience: deadline.saturating_duration_since(Instant::now()),
            });
            (header, next.run(Request::from_parts(parts, body)).await).into_response()
        }
        Err(failure) => {
            tokio::spawn(discard(body));
            failure.into_response()
        }
    }
}

async fn store_for(
    reach: Reach,
    request: &mut Parts,
    queues: &Queues,
    deadline: Instant,
) -> Result<Store, Failure> {
    let caller = request.extensions.remove::<Caller>();
    let store = match reach {
        Reach::One(store) => match caller {
            Some(Caller::Operator) => store,
            Some(Caller::Owner(own)) if *own == **store.owner() && own != DEFAULT_OWNER => store,
            _ => return Err(not_yours()),
        },
        Reach::All(owners) => {
            let params = request.extract::<RawPathParams>().await;
            let params =
                params.map_err(|_| Failure::new(StatusCode::NOT_FOUND, "the path is not UTF-8"))?;
            let owner = choose_owner(caller, &params)?;
            owner.as_deref().map(check_name).transpose()?;
            let owner = owner.as_deref().unwrap_or(DEFAULT_OWNER);
            match owners.in_memory(owner) {
                Some(store) => store,
                None => {
                    let (name, owner) = (owner.into(), owner.to_owned());
                    let load = move || owners.load(&owner, deadline);
                    queues.run(name, Lane::Database, 0, load).await?
                }
            }
        }
    };
    if (request.headers.get(OWNER_HEADER)).is_some_and(|expected| *expected != label(&store)) {
        let cause = "another user has logged in since this page was loaded: reload it";
        return Err(Failure::new(StatusCode::CONFLICT, cause));
    }
    Ok(store)
}

/// `None` is the default owner.
fn choose_owner(caller: Option<Caller>, params: &RawPathParams) -> Result<Option<String>, Failure> {
    let named = params.iter().filter(|&(name, _)| name == "owner").last();
    match (caller, named.map(|(_, owner)| owner)) {
        (Some(Caller::Owner(own)), named) if named.is_none_or(|it| it == own) => Ok(Some(own)),
        (Some(Caller::Operator), Some(named)) => Ok(Some(named.to_owned())),
        // Under `/users/{id}`, all users would share the default owner's directives.
        (Some(Caller::Operator), None) if params.iter().any(|(name, _)| name != "directive") => {
            let cause = "the path names no owner: nest `owners_router` under `{owner}`";
            Err(Failure::new(StatusCode::INTERNAL_SERVER_ERROR, cause))
        }
        (Some(Caller::Operator), None) => Ok(None),
        _ => Err(not_yours()),
    }
}

/// In hexadecimal, since a name may have any character and a header may not.
fn label(store: &Store) -> String {
    store
        .owner()
        .bytes()
        .fold(String::new(), |mut label, byte| {
            let _ = write!(label, "{byte:02x}");
            label
        })
}

fn not_yours() -> Failure {
    Failure::new(StatusCode::FORBIDDEN, "these directives are someone else's")
}
