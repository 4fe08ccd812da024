use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::{Directive, Error, ErrorKind};

/// An error response: a status, and the cause as JSON.
pub(super) struct Failure {
    status: StatusCode,
    cause: String,
    directive: Option<Box<Directive>>,
}

impl Failure {
    pub(super) fn new(status: StatusCode, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self {
            status,
            cause,
            directive: None,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Empty
            | ErrorKind::HiddenText
            | ErrorKind::WrapperTag
            | ErrorKind::Secret
            | ErrorKind::TooMany
            | ErrorKind::Duplicate
            | ErrorKind::Owner
            | ErrorKind::Malformed => StatusCode::BAD_REQUEST,
            ErrorKind::ConfigDirective => StatusCode::FORBIDDEN,
            ErrorKind::NotFound => StatusCode::NOT_FOUND,
            ErrorKind::Stale => StatusCode::PRECONDITION_FAILED,
            ErrorKind::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            ErrorKind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorKind::UnsupportedRules
            | ErrorKind::ForeignFile
            | ErrorKind::NewerFile
            | ErrorKind::DamagedFile
            | ErrorKind::Storage
            | ErrorKind::Token => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self {
            directive: error.directive().cloned().map(Box::new),
            ..Self::new(status, error.plain_cause())
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let advice = match self.status {
            StatusCode::UNAUTHORIZED => Some([(header::WWW_AUTHENTICATE, "Bearer")]),
            StatusCode::SERVICE_UNAVAILABLE => Some([(header::RETRY_AFTER, "1")]),
            _ => None,
        };
        let mut body = json!({ "error": self.cause });
        if let Some(directive) = self.directive {
            body["directive"] = json!(directive);
        }
        (self.status, advice, Json(body)).into_response()
    }
}
