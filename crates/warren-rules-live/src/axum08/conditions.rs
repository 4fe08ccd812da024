//! `ETag`, `If-Match` and `If-None-Match`, as RFC 9110 has them.

use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use warren_rules_text::fingerprint;

use super::failure::Failure;
use crate::draft::stale;
use crate::{Directive, Error, ErrorKind};

/// A body, and the tag that stands for it.
pub(super) struct Representation {
    pub(super) tag: String,
    media_type: &'static str,
    body: String,
}

impl Representation {
    pub(super) fn directive(directive: &Directive) -> Self {
        Self {
            tag: directive.revision.clone(),
            ..Self::json(directive)
        }
    }

    pub(super) fn json(value: &(impl Serialize + ?Sized)) -> Self {
        let body = serde_json::to_string(value).expect("strings and booleans always serialize");
        Self::new("application/json", body)
    }

    pub(super) fn text(text: &str) -> Self {
        Self::new("text/plain; charset=utf-8", text.to_owned())
    }

    /// The tag comes from the body, so that all replicas give the same.
    fn new(media_type: &'static str, body: String) -> Self {
        Self {
            tag: format!("{:016x}", fingerprint(&body)),
            media_type,
            body,
        }
    }

    fn etag(&self) -> [(HeaderName, String); 1] {
        [(header::ETAG, format!("\"{}\"", self.tag))]
    }
}

impl IntoResponse for Representation {
    fn into_response(self) -> Response {
        let media_type = [(header::CONTENT_TYPE, self.media_type)];
        (self.etag(), media_type, self.body).into_response()
    }
}

/// The lists of tags in a request's headers.
#[derive(Clone)]
pub(super) struct Conditions {
    if_match: Option<String>,
    if_none_match: Option<String>,
}

impl Conditions {
    pub(super) fn of(headers: &HeaderMap) -> Self {
        let list = |name| {
            let lines = headers.get_all(name).into_iter();
            let lines = Vec::from_iter(lines.map(|it| String::from_utf8_lossy(it.as_bytes())));
            (!lines.is_empty()).then(|| lines.join(","))
        };
        Self {
            if_match: list(header::IF_MATCH),
            if_none_match: list(header::IF_NONE_MATCH),
        }
    }

    /// The answer to a `GET` or a `HEAD`.
    pub(super) fn show(&self, current: Representation) -> Result<Response, Failure> {
        self.check_if_match(Some(&current.tag), "resource")?;
        if !self.excludes(Some(&current.tag)) {
            return Ok(current.into_response());
        }
        // Or axum would give a `HEAD` the length 0.
        let length = [(header::CONTENT_LENGTH, current.body.len())];
        Ok((StatusCode::NOT_MODIFIED, current.etag(), length).into_response())
    }

    /// Refuses a write unless the conditions hold for the tag that a `GET` of its path would give.
    pub(super) fn check(&self, current: impl FnOnce() -> Option<String>) -> Result<(), Error> {
        if self.if_match.is_none() && self.if_none_match.is_none() {
            return Ok(());
        }
        self.check_write(current().as_deref(), "resource")
    }

    pub(super) fn check_directive(&self, current: &Directive) -> Result<(), Error> {
        let verdict = self.check_write(Some(&current.revision), "directive");
        verdict.map_err(|error| error.about(current))
    }

    fn check_write(&self, current: Option<&str>, what: &str) -> Result<(), Error> {
        self.check_if_match(current, what)?;
        if self.excludes(current) {
            let cause = format!("If-None-Match names the {what} as it is, so nothing was done");
            return Err(Error::new(ErrorKind::Stale, cause));
        }
        Ok(())
    }

    /// A weak tag never matches here.
    fn check_if_match(&self, current: Option<&str>, what: &str) -> Result<(), Error> {
        match (&self.if_match, current) {
            (None, _) => Ok(()),
            (Some(list), Some(current)) if tags(list).any(|tag| names(tag, current)) => Ok(()),
            (Some(_), Some(_)) => Err(stale(what)),
            (Some(_), None) => {
                let cause = "this route has no ETag that If-Match could name, so nothing was done";
                Err(Error::new(ErrorKind::Stale, cause))
            }
        }
    }

    fn excludes(&self, current: Option<&str>) -> bool {
        let both = self.if_none_match.as_deref().zip(current);
        both.is_some_and(|(list, current)| {
            tags(list).any(|tag| names(tag.strip_prefix("W/").unwrap_or(tag), current))
        })
    }
}

/// A comma between quotes is part of its tag.
fn tags(list: &str) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let ends_a_tag = move |c| {
        is_quoted ^= c == '"';
        c == ',' && !is_quoted
    };
    list.split(ends_a_tag).map(str::trim)
}

/// The quotes may be left out.
fn names(tag: &str, current: &str) -> bool {
    tag == "*" || tag.trim_matches('"') == current
}
