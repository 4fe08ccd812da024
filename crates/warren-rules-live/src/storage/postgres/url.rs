//! Reads a connection URL. The parameters that the driver does not know are taken out first.

use std::time::Duration;

use percent_encoding::percent_decode_str;
use tokio_postgres::Config;
use tokio_postgres::config::SslMode;

use super::endpoint::{self, Endpoint};
use super::hosts::Hosts;
use super::{Fault, tls};

const DEFAULT_POOL_SIZE: u16 = 8;
const DEFAULT_POLL_INTERVAL: Duration = Duration::from_secs(5);

pub(super) struct Target {
    pub(super) hosts: Hosts,
    /// Whether a host gets `verify-full` though the URL says nothing of TLS.
    pub(super) verifies_unasked: bool,
    pub(super) search_path: Option<String>,
    pub(super) pool_size: usize,
    /// Bounds the delay where no notifications come through.
    pub(super) poll_interval: Duration,
    /// `None` is to listen unless a pooler stands in between.
    pub(super) listens: Option<bool>,
}

pub(super) fn parse(url: &str) -> Result<Target, Fault> {
    // A URL that was read from a file ends in a line break.
    let url = url.trim();
    if !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
        return Err(Fault::invalid_url(
            "it must start with postgres:// or postgresql://",
        ));
    }
    // The driver ends the login at the first `@`, wherever it stands. Part of a password would then
    // pass for a user, a host or a database, and show in errors.
    let host_start = url.find('@').unwrap_or(0);
    let is_in_query =
        ["?password=", "&password=", "?user=", "&user="].map(|it| url[..host_start].contains(it));
    if url.matches('@').count() > 1 || is_in_query.contains(&true) {
        return Err(Fault::invalid_url(
            "write an @ in the user or the password as %40",
        ));
    }
    let (address, query) = match url[host_start..].find('?') {
        Some(offset) => (&url[..host_start + offset], &url[host_start + offset + 1..]),
        None => (url, ""),
    };
    let (mut mode, mut roots, mut options, mut others) = (None, None, None, Vec::new());
    let (mut pool_size, mut poll_interval, mut listen) = (None, None, None);
    let mut port_parameters = 0;
    for parameter in query.split('&').filter(|it| !it.is_empty()) {
        let decode = |value| Some(percent_decode_str(value).decode_utf8_lossy());
        match parameter.split_once('=') {
            Some(("sslmode", value)) => mode = decode(value),
            Some(("sslrootcert", value)) => roots = decode(value),
            Some(("options", value)) => options = decode(value),
            Some(("pool_size", value)) => pool_size = Some(value),
            Some(("poll_interval", value)) => poll_interval = Some(value),
            Some(("listen", value)) => listen = Some(value),
            Some(("port", value)) => {
                port_parameters += decode(value).unwrap_or_default().split(',').count();
                others.push(parameter);
            }
            _ => others.push(parameter),
        }
    }

    let config = format!("{address}?{}", others.join("&")).parse();
    let mut config: Config = config.map_err(|error| match query.contains("password=") {
        // The driver quotes an unknown parameter, which may be the end of a password with an `&`.
        true => Fault::invalid_url("check its parameters, and percent-encode the password"),
        false => Fault::from(error),
    })?;
    if config.get_application_name().is_none_or(str::is_empty) {
        config.application_name("warren-rules-live");
    }
    let (search_path, options) = take_search_path(options.as_deref().unwrap_or_default());
    if !options.is_empty() {
        config.options(options);
    }
    let each = endpoint::split(&config, port_parameters)?;
    let verifies_unasked =
        mode.is_none() && roots.is_none() && !each.iter().all(endpoint::is_local);
    let mut endpoints = Vec::new();
    for mut config in each {
        let default = if roots.is_none() && endpoint::is_local(&config) {
            "prefer"
        } else {
            "verify-full"
        };
        let (mode, trust) = tls_settings(mode.as_deref().unwrap_or(default), roots.as_deref())?;
        config.ssl_mode(mode);
        let mut tls = tls::connector(trust);
        if verifies_unasked {
            tls = tls.map_err(Fault::blaming_the_default_mode);
        }
        endpoints.push(Endpoint { config, tls: tls? });
    }

    let count = |text: &str| text.parse().ok().filter(|&count: &u16| count > 0);
    let pool_size = setting(pool_size, count, "pool_size must be from 1 to 65535")?;
    let seconds = |text: &str| text.parse().ok().filter(|it| (0.1..=86_400.0).contains(it));
    let poll_interval = setting(
        poll_interval,
        seconds,
        "poll_interval must be from 0.1 to 86400 seconds",
    )?;
    Ok(Target {
        hosts: Hosts::new(endpoints),
        verifies_unasked,
        search_path,
        pool_size: pool_size.unwrap_or(DEFAULT_POOL_SIZE).into(),
        poll_interval: poll_interval.map_or(DEFAULT_POLL_INTERVAL, Duration::from_secs_f64),
        listens: setting(listen, |it| it.parse().ok(), "listen must be true or false")?,
    })
}

fn setting<T>(
    text: Option<&str>,
    read: impl Fn(&str) -> Option<T>,
    rule: &str,
) -> Result<Option<T>, Fault> {
    let value = text.map(|text| read(text).ok_or_else(|| Fault::invalid_url(rule)));
    value.transpose()
}

/// The search path in the server's `options`, and the rest of them. A pooler refuses any at the
/// start of a connection, or drops them.
fn take_search_path(options: &str) -> (Option<String>, String) {
    let (mut search_path, mut rest) = (None, Vec::new());
    let mut is_escaped = false;
    let ends_a_word = move |c: char| {
        let ends = !is_escaped && c.is_ascii_whitespace();
        is_escaped = !is_escaped && c == '\\';
        ends
    };
    let mut words = options.split(ends_a_word).filter(|it| !it.is_empty());
    while let Some(word) = words.next() {
        let option = match word {
            "-c" => format!("-c{}", words.next().unwrap_or_default()),
            _ => word.to_owned(),
        };
        let assignment = option.strip_prefix("-c").or(option.strip_prefix("--"));
        match assignment.and_then(|it| it.split_once('=')) {
            Some((name, value)) if name.replace('-', "_").eq_ignore_ascii_case("search_path") => {
                let parts = value.split(r"\\").map(|part| part.replace('\\', ""));
                search_path = Some(Vec::from_iter(parts).join("\\"));
            }
            _ => rest.push(option),
        }
    }
    (search_path, rest.join(" "))
}

/// As libpq has them, but no root comes from `~/.postgresql`, and a root that is named is used.
fn tls_settings<'a>(
    mode: &str,
    roots: Option<&'a str>,
) -> Result<(SslMode, tls::Trust<'a>), Fault> {
    let file = roots.filter(|&roots| roots != "system");
    Ok(match (mode, roots, file) {
        ("disable", ..) => (SslMode::Disable, tls::Trust::Anyone),
        ("prefer" | "allow", None, _) => (SslMode::Prefer, tls::Trust::Anyone),
        ("require", None, _) => (SslMode::Require, tls::Trust::Anyone),
        ("require" | "verify-ca", _, Some(file)) => (SslMode::Require, tls::Trust::SignedBy(file)),
        ("verify-full", ..) => (SslMode::Require, tls::Trust::Named(file)),
        ("verify-ca", None, _) => {
            return Err(Fault::invalid_url("sslmode=verify-ca needs an sslrootcert"));
        }
        ("prefer" | "allow" | "require" | "verify-ca", ..) => {
            return Err(Fault::invalid_url(
                "with this sslrootcert, use sslmode=verify-full",
            ));
        }
        _ => {
            let cause = "sslmode must be disable, prefer, require, verify-ca or verify-full";
            return Err(Fault::invalid_url(cause));
        }
    })
}
