use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::{Error, ErrorKind};

/// An error response: a status, and the cause as JSON.
pub(super) struct Failure {
    status: StatusCode,
    cause: String,
}

impl Failure {
    pub(super) fn new(status: StatusCode, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self { status, cause }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Empty
            | ErrorKind::HiddenText
            | ErrorKind::WrapperTag
            | ErrorKind::TooMany
            | ErrorKind::Duplicate
            | ErrorKind::Malformed => StatusCode::BAD_REQUEST,
            ErrorKind::ConfigDirective => StatusCode::FORBIDDEN,
            ErrorKind::NotFound => StatusCode::NOT_FOUND,
            ErrorKind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorKind::UnsupportedRules
            | ErrorKind::ForeignFile
            | ErrorKind::NewerFile
            | ErrorKind::DamagedFile
            | ErrorKind::Storage
            | ErrorKind::Token => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self::new(status, error.to_string())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let challenge = (self.status == StatusCode::UNAUTHORIZED)
            .then(|| [(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))]);
        (self.status, challenge, Json(json!({ "error": self.cause }))).into_response()
    }
}
