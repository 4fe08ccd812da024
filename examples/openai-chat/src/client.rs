//! The client that the environment asks for.

use std::env;

use anyhow::{Context, Result, ensure};
use async_openai::config::{OPENAI_API_BASE, OpenAIConfig};
use reqwest::Url;

pub(crate) type Client = async_openai::Client<OpenAIConfig>;

/// `None` where there is neither a key nor a URL. A local server needs no key.
pub(crate) fn from_env() -> Result<Option<Client>> {
    let [key, url, organization, project] = [
        "OPENAI_API_KEY",
        "OPENAI_BASE_URL",
        "OPENAI_ORG_ID",
        "OPENAI_PROJECT_ID",
    ]
    .map(setting);
    let (key, url) = (key?, url?);
    if key.is_empty() && url.is_empty() {
        eprintln!("Neither OPENAI_API_KEY nor OPENAI_BASE_URL is set: printing each request.");
        return Ok(None);
    }
    let url = if url.is_empty() {
        OPENAI_API_BASE
    } else {
        url.trim_end_matches('/')
    };
    Url::parse(url).context("OPENAI_BASE_URL is not a URL")?;
    let config = OpenAIConfig::new()
        .with_api_base(url)
        .with_api_key(key)
        .with_org_id(organization?)
        .with_project_id(project?);

    Ok(Some(Client::build(
        reqwest::Client::builder().build()?,
        config,
    )))
}

/// An environment variable, or the empty string. async-openai panics on one that no header can hold.
fn setting(name: &str) -> Result<String> {
    let value = env::var_os(name)
        .unwrap_or_default()
        .to_string_lossy()
        .trim()
        .to_owned();
    ensure!(
        !value.contains(char::is_control),
        "{name} has a control character in it"
    );
    Ok(value)
}
