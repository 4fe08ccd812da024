//! Marks each answer of the API, so that a client can tell it from a proxy's own.

use axum::Router;
use axum::extract::Request;
use axum::middleware::{Next, from_fn};
use axum::response::IntoResponse;

/// Its value is the method that was answered, since a redirect can turn a write into a `GET`.
const ANSWER_HEADER: &str = "directives-answer";

pub(super) fn mark_answers<S: Clone + Send + Sync + 'static>(routes: Router<S>) -> Router<S> {
    routes.route_layer(from_fn(mark))
}

async fn mark(request: Request, next: Next) -> impl IntoResponse {
    let method = request.method().to_string();
    ([(ANSWER_HEADER, method)], next.run(request).await)
}
