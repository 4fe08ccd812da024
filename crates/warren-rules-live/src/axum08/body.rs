//! Reads a request's body, which must be declared as JSON and be within the limits.

use std::future::poll_fn;
use std::pin::Pin;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::{StatusCode, header};
use tokio::time::timeout;

use super::failure::Failure;
use crate::json;

const MAX_DISCARDED_BYTES: usize = 8 * json::MAX_BYTES;
const BODY_TIMEOUT: Duration = Duration::from_secs(30);

pub(super) struct JsonBody(pub(super) Vec<u8>);

impl<S: Sync> FromRequest<S> for JsonBody {
    type Rejection = Failure;

    async fn from_request(request: Request, _: &S) -> Result<Self, Failure> {
        let is_json = is_json(&request);
        let mut body = request.into_body();
        let result = if is_json {
            timeout(BODY_TIMEOUT, read(&mut body)).await.map_err(|_| {
                let cause = format!(
                    "the body did not arrive within {} seconds",
                    BODY_TIMEOUT.as_secs()
                );
                Failure::new(StatusCode::REQUEST_TIMEOUT, cause)
            })?
        } else {
            // A foreign page can send a form or plain text without the browser asking first.
            let cause = "send the body as JSON, with the header Content-Type: application/json";
            Err(Failure::new(StatusCode::BAD_REQUEST, cause))
        };
        if result.is_err() {
            tokio::spawn(discard(body));
        }
        result.map(Self)
    }
}

fn is_json(request: &Request) -> bool {
    let declared = request.headers().get(header::CONTENT_TYPE);
    let media_type = declared.and_then(|value| value.to_str().ok()?.split(';').next());
    media_type.is_some_and(|name| name.trim().eq_ignore_ascii_case("application/json"))
}

async fn read(body: &mut Body) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    // The hint has what is left of a `Content-Length`, so such a body is refused unread.
    while (bytes.len() as u64).saturating_add(body.size_hint().lower()) <= json::MAX_BYTES as u64 {
        let Some(chunk) = next_chunk(body).await else {
            return Ok(bytes);
        };
        bytes.extend_from_slice(&chunk.map_err(|cause| {
            Failure::new(
                StatusCode::BAD_REQUEST,
                format!("cannot read the body: {cause}"),
            )
        })?);
    }
    Err(json::too_large().into())
}

/// Many clients read only once they have sent everything, and would see a reset, not the refusal.
pub(super) async fn discard(mut body: Body) {
    let _ = timeout(BODY_TIMEOUT, async {
        let mut discarded = 0;
        while discarded < MAX_DISCARDED_BYTES
            && let Some(Ok(chunk)) = next_chunk(&mut body).await
        {
            discarded += chunk.len();
        }
    })
    .await;
}

async fn next_chunk(body: &mut Body) -> Option<Result<Bytes, axum::Error>> {
    let frame = poll_fn(|context| Pin::new(&mut *body).poll_frame(context)).await?;
    Some(frame.map(|frame| frame.into_data().unwrap_or_default()))
}
