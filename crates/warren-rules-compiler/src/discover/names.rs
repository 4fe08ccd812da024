//! What a name alone says about an entry.

use super::Reason;
use crate::config::settings::Settings;

pub(crate) const GLOBAL: &str = "__global__";
pub(crate) const SHARED: &str = "__shared__";
pub(crate) const SETTINGS: &str = "rules.toml";
pub(super) const PACKAGES: &str = "node_modules";

const MARKDOWN: [&str; 3] = ["md", "markdown", "mdc"];
const PLAIN: [&str; 3] = ["txt", "xml", "prompt"];
/// What a template may give that is neither Markdown nor prose, as `config.toml.j2` does.
const CODE: [&str; 14] = [
    "toml", "yaml", "yml", "json", "ini", "csv", "html", "sql", "sh", "py", "js", "ts", "rs", "tex",
];
const JINJA: [&str; 5] = ["j2", "jinja", "jinja2", "minijinja", "tera"];

/// Which endings make a file a rule, beside Markdown's.
#[derive(Clone, Copy, Default)]
pub(crate) struct Endings {
    pub(crate) plain: bool,
    pub(crate) jinja: bool,
}

fn without<'a>(name: &'a str, endings: &[&str]) -> Option<&'a str> {
    let (stem, ending) = name.rsplit_once('.')?;
    let is_among = endings.iter().any(|it| it.eq_ignore_ascii_case(ending));
    is_among.then_some(stem)
}

impl Endings {
    pub(super) fn of(settings: &Settings) -> Self {
        Self {
            plain: settings.plain_endings,
            jinja: settings.templates,
        }
    }

    /// The name without its endings, if those make it a rule's.
    pub(super) fn stem(self, name: &str) -> Option<&str> {
        let template = without(name, &JINJA).filter(|_| self.jinja);
        let name = template.unwrap_or(name);
        let plain = without(name, &PLAIN).filter(|_| self.plain);
        without(name, &MARKDOWN).or(plain).or(template)
    }
}

/// The fewest further endings with which `name` would be a rule's, if any would do.
pub(crate) fn endings_for(name: &str) -> Option<Endings> {
    let all = [(false, true), (true, false)].map(|(plain, jinja)| Endings { plain, jinja });
    all.into_iter().find(|it| it.stem(name).is_some())
}

/// Whether the rule file at `path` is read as Markdown.
pub(crate) fn is_markdown(path: &str, settings: &Settings) -> bool {
    let given = without(path, &JINJA).unwrap_or(path);
    !settings.plain_endings || without(given, &PLAIN).or(without(given, &CODE)).is_none()
}

/// Why an entry is passed over in silence, if it is.
pub(super) fn passed_over(name: &str, in_root: bool) -> Option<Reason> {
    let ending = name
        .rsplit_once('.')
        .map_or(String::new(), |(_, ending)| ending.to_ascii_lowercase());
    match name.as_bytes() {
        [b'.', ..] => Some(Reason::Hidden),
        [.., b'~'] | [b'#', .., b'#'] | b"Thumbs.db" | b"desktop.ini" => Some(Reason::Clutter),
        _ if matches!(ending.as_str(), "bak" | "orig" | "swp" | "example") => Some(Reason::Clutter),
        // Windows' streams become files on other systems, with `:` or another character before them.
        _ if name.ends_with("Zone.Identifier") || name.ends_with("com.dropbox.attrs") => {
            Some(Reason::Clutter)
        }
        b"LICENSE" | b"README.md" => Some(Reason::ForPeople),
        _ => (in_root && name.eq_ignore_ascii_case("README.md")).then_some(Reason::ForPeople),
    }
}

/// The name of the entry that a sync tool's stub called `name` stands in for.
pub(super) fn evicted(name: &str) -> Option<&str> {
    match name.rsplit_once('.')? {
        (rest, "icloud") => rest.strip_prefix('.'),
        // Those of odrive, Nextcloud, ownCloud and Resilio.
        (rest, "cloud" | "cloudf" | "nextcloud" | "owncloud" | "rsls") => Some(rest),
        _ => None,
    }
}

/// Whether an entry gets into a folder without anyone putting it there.
pub(super) fn is_incidental(name: &str) -> bool {
    matches!(name, ".git" | ".DS_Store" | "Thumbs.db" | "desktop.ini")
}
