//! The lints with which a stage refuses what it cannot go on with. They have no check of their
//! own, and are always errors.

pub(crate) mod config;
pub(crate) mod disk;
pub(crate) mod template;

use crate::diagnostic::Lint;

pub(crate) static ALL: &[&Lint] = &[
    &disk::MISSING_ROOT,
    &disk::UNREADABLE,
    &disk::NOT_UTF8,
    &config::MODE_CLASH,
    &config::UNKNOWN_MODE,
    &config::BAD_CONFIG,
    &config::UNKNOWN_DIRECTIVE,
    &config::UNKNOWN_PROFILE,
    &template::BAD_TEMPLATE,
    &template::UNKNOWN_INPUT,
    &template::UNKNOWN_VOLATILE,
    &template::NEEDS_INPUTS,
    &disk::UNTRACKED_ROOT,
    &disk::OVER_LIMIT,
];

/// A problem after which nothing more can be said about the root.
pub(crate) type Fatal = Box<crate::diagnostic::Diagnostic>;
