//! `rules.toml`, and the settings file of `directives!`.

use std::sync::Arc;

use toml::de::DeTable;
use warren_rules_text::characters::find_hidden;
use warren_rules_text::{Document, find_tags};

use super::declarations::Declarations;
use super::levels::Levels;
use super::pattern::Pattern;
use super::schema::Schema;
use super::toml_file::{Key, TomlFile, Value};
use super::{Name, RootKind};
use crate::diagnostic::{Diagnostic, Level};
use crate::fatal::config::BAD_CONFIG;
use crate::suggest::Suggester;

#[derive(Debug, PartialEq)]
pub(crate) struct Settings {
    /// The wrapper's tag; empty for none.
    pub(crate) tag: String,
    pub(crate) keep_titles: bool,
    /// `None` unless `comments` is set. Then they are kept.
    pub(crate) strip_comments: Option<bool>,
    pub(crate) keep_whitespace: bool,
    /// What stands between files.
    pub(crate) separator: String,
    pub(crate) file_modes: bool,
    pub(crate) templates: bool,
    /// Whether a folder's files make one mode. If not, each of them is a mode, at any depth.
    pub(crate) folder_modes: bool,
    /// Whether `.txt`, `.xml` and `.prompt` files count.
    pub(crate) plain_endings: bool,
    /// Whether broken Markdown is only a warning, as the files are sent as they are written.
    pub(crate) lenient_markdown: bool,
    /// Whether each mode is a prompt of its own, which a mistake in another does not concern.
    pub(crate) separate_prompts: bool,
    pub(crate) tag_lines: TagLines,
    /// Whether templates may read names that nothing declares.
    pub(crate) has_open_inputs: bool,
    /// Whether an include that is not in `__shared__/` is sought in the root.
    pub(crate) includes_from_root: bool,
    pub(crate) schema: Schema,
    /// The inputs that differ from one request to the next.
    pub(crate) volatile: Vec<Name>,
    /// False if their file could not be read, or has a mistake.
    pub(crate) is_valid: bool,
    pub(crate) max_bytes: Option<usize>,
    pub(crate) levels: Levels,
    pub(crate) modes: Vec<ModeSettings>,
    pub(crate) exclude: Arc<[Pattern]>,
    /// The files that no override may replace.
    pub(crate) locked: Vec<Pattern>,
}

/// What becomes of the whitespace around `{% %}` tags and comments.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TagLines {
    /// A line that holds nothing else leaves nothing.
    Dropped,
    Kept,
    Jinja(Jinja),
}

/// The `[jinja]` table.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Jinja {
    pub(crate) trim_blocks: bool,
    pub(crate) lstrip_blocks: bool,
    pub(crate) keep_trailing_newline: bool,
}

#[derive(Debug, PartialEq)]
pub(crate) struct ModeSettings {
    pub(crate) name: Name,
    pub(crate) include: Vec<Name>,
    pub(crate) exclude: Vec<Pattern>,
    pub(crate) max_bytes: Option<usize>,
}

impl Settings {
    pub(crate) fn default_for(kind: RootKind) -> Self {
        let (tag, separator) = match kind {
            RootKind::Folder => ("rules", "\n\n"),
            RootKind::NamedDirectives => ("", "\n\n---\n\n"),
            RootKind::DirectiveList => ("directives", ""),
        };
        Self {
            tag: tag.to_owned(),
            keep_titles: kind != RootKind::Folder,
            strip_comments: None,
            keep_whitespace: false,
            separator: separator.to_owned(),
            file_modes: false,
            templates: false,
            folder_modes: true,
            plain_endings: false,
            lenient_markdown: false,
            separate_prompts: false,
            tag_lines: TagLines::Dropped,
            has_open_inputs: false,
            includes_from_root: false,
            schema: Schema::default(),
            volatile: Vec::new(),
            is_valid: true,
            max_bytes: None,
            levels: Levels::default(),
            modes: Vec::new(),
            exclude: Arc::default(),
            locked: vec![Pattern::of_global_folder()],
        }
    }

    /// Takes over each valid setting of `document`, and reports the others.
    pub(crate) fn read(
        &mut self,
        document: &Arc<Document>,
        kind: RootKind,
        problems: &mut Vec<Diagnostic>,
    ) {
        let keys = keys(kind);
        let file = &mut TomlFile {
            document,
            quotable: true,
            problems,
            suggester: Suggester::default(),
        };
        let mut separator = None;
        let table = file.parse();
        if let Some(table) = table.as_ref().filter(|_| keys.contains(&"layout")) {
            self.read_layout(file, table);
        }
        for (key, value) in table.iter().flatten() {
            match key.get_ref().as_ref() {
                name if !keys.contains(&name) => unknown_key(file, key, &keys),
                "strict" => self.levels.strict = file.flag("strict", value).unwrap_or(false),
                "tag" => self.read_tag(file, value),
                "titles" => {
                    let keep = choice(file, "titles", value, &[("strip", false), ("keep", true)]);
                    self.keep_titles = keep.unwrap_or(self.keep_titles);
                }
                "comments" => {
                    let options = [("keep", false), ("strip", true)];
                    self.strip_comments = choice(file, "comments", value, &options);
                }
                "max-bytes" => self.max_bytes = budget(file, value),
                "exclude" => self.exclude = Pattern::read_list(file, "exclude", value).into(),
                "locked" => self.locked = Pattern::read_list(file, "locked", value),
                "lints" => self.read_levels(file, value),
                "whitespace" => {
                    let keep = choice(
                        file,
                        "whitespace",
                        value,
                        &[("trim", false), ("keep", true)],
                    );
                    self.keep_whitespace = keep.unwrap_or(self.keep_whitespace);
                }
                "separator" => separator = file.string("separator", value),
                "file-modes" => self.file_modes |= file.flag("file-modes", value) == Some(true),
                "modes" => self.read_modes(file, value),
                "layout" | "templates" | "trim-blocks" | "jinja" | "inputs" | "constants"
                | "volatile" => {}
                _ => unknown_key(file, key, &keys),
            }
        }
        if let Some(table) = table.as_ref().filter(|_| keys.contains(&"templates")) {
            self.read_templates(file, table);
        }
        if let Some(separator) = separator {
            self.take_separator(separator, problems);
        }
    }

    /// A layout is a set of other settings, so it comes first, and no later stage asks for it.
    fn read_layout(&mut self, file: &mut TomlFile, table: &DeTable) {
        let layouts = [("folders", false), ("files", true)];
        let layout = table
            .get("layout")
            .map(|it| choice(file, "layout", it, &layouts));
        if layout != Some(Some(true)) {
            return;
        }
        self.tag.clear();
        self.keep_titles = true;
        self.keep_whitespace = true;
        self.file_modes = true;
        self.folder_modes = false;
        self.plain_endings = true;
        self.lenient_markdown = true;
        self.separate_prompts = true;
        self.tag_lines = TagLines::Kept;
        self.has_open_inputs = true;
        self.includes_from_root = true;
        if let Some((key, _)) = table.get_key_value("file-modes") {
            let message = "`file-modes` has no use where each file is a mode".to_owned();
            file.refuse(key.span(), message, "remove it");
        }
    }

    fn read_jinja<'a>(&mut self, file: &mut TomlFile<'a>, table: &DeTable<'a>, jinja: &Value<'a>) {
        const KEYS: [&str; 3] = ["trim_blocks", "lstrip_blocks", "keep_trailing_newline"];
        let mut flags = [false; KEYS.len()];
        for (key, value) in file.entries("jinja", jinja) {
            match KEYS.iter().position(|it| it == key.get_ref()) {
                Some(index) => flags[index] = file.flag(KEYS[index], value) == Some(true),
                None => unknown_key(file, key, &KEYS),
            }
        }
        let [trim_blocks, lstrip_blocks, keep_trailing_newline] = flags;
        self.tag_lines = TagLines::Jinja(Jinja {
            trim_blocks,
            lstrip_blocks,
            keep_trailing_newline,
        });
        self.keep_whitespace = true;
        for name in ["whitespace", "trim-blocks"] {
            if let Some((key, _)) = table.get_key_value(name) {
                let help = "remove it: `[jinja]` alone decides whitespace";
                file.refuse(
                    key.span(),
                    format!("`{name}` cannot stand beside `[jinja]`"),
                    help,
                );
            }
        }
    }

    fn read_templates<'a>(&mut self, file: &mut TomlFile<'a>, table: &DeTable<'a>) {
        let switch = table
            .get("templates")
            .map(|value| file.flag("templates", value));
        self.templates = switch == Some(Some(true));
        for name in ["inputs", "constants", "volatile", "trim-blocks", "jinja"] {
            let Some((key, value)) = table.get_key_value(name) else {
                continue;
            };
            match name {
                _ if switch == Some(None) => {}
                _ if !self.templates => {
                    let help =
                        "add `templates = true` at the top of this file, above every `[…]` line";
                    file.refuse(
                        key.span(),
                        format!("`{name}` has no use without templates"),
                        help,
                    );
                }
                "inputs" => Declarations::new(file, &mut self.schema).read_inputs(value),
                "constants" => Declarations::new(file, &mut self.schema)
                    .read_constants(Schema::CONSTANTS, value),
                "volatile" => self.volatile = file.strings(name, value),
                "jinja" => self.read_jinja(file, table, value),
                _ if file.flag(name, value) == Some(false) => self.tag_lines = TagLines::Kept,
                _ => self.tag_lines = TagLines::Dropped,
            }
        }
    }

    /// The model reads it, and no lint on a file would.
    fn take_separator(&mut self, Name { text, place }: Name, problems: &mut Vec<Diagnostic>) {
        if text.split('\n').any(|line| find_hidden(line).is_some()) {
            problems.push(BAD_CONFIG.at(place, "this separator holds a hidden character"));
        } else if find_tags(&text, &self.tag).next().is_some() {
            problems
                .push(BAD_CONFIG.at(place, "this separator holds the tag that wraps the block"));
        }
        self.separator = text;
    }

    fn read_tag(&mut self, file: &mut TomlFile, value: &Value) {
        let Some(Name { text: tag, .. }) = file.string("tag", value) else {
            return;
        };
        if tag
            .chars()
            .all(|c| c.is_alphanumeric() || "_-.:".contains(c))
        {
            self.tag = tag;
        } else {
            let help = "use letters, digits, `_`, `-`, `.` and `:`, as in `tag = \"rules\"`, or `\"\"` for no wrapper";
            file.refuse(
                value.span(),
                "this is not the name of a tag".to_owned(),
                help,
            );
        }
    }

    fn read_levels<'a>(&mut self, file: &mut TomlFile<'a>, table: &Value<'a>) {
        const LEVELS: [(&str, Option<Level>); 3] = [
            ("allow", None),
            ("warn", Some(Level::Warning)),
            ("deny", Some(Level::Error)),
        ];
        for (key, value) in file.entries("lints", table) {
            let level = choice(file, key.get_ref(), value, &LEVELS);
            self.levels
                .chosen
                .push((file.name(key), level.unwrap_or(Some(Level::Warning))));
        }
    }

    fn read_modes<'a>(&mut self, file: &mut TomlFile<'a>, table: &Value<'a>) {
        for (name, table) in file.entries("modes", table) {
            let mut mode = ModeSettings {
                name: file.name(name),
                include: Vec::new(),
                exclude: Vec::new(),
                max_bytes: None,
            };
            for (key, value) in file.entries(name.get_ref(), table) {
                match key.get_ref().as_ref() {
                    "include" => mode.include = file.strings("include", value),
                    "exclude" => mode.exclude = Pattern::read_list(file, "exclude", value),
                    "max-bytes" => mode.max_bytes = budget(file, value),
                    _ => unknown_key(file, key, &["include", "exclude", "max-bytes"]),
                }
            }
            if table.get_ref().is_table() {
                self.modes.push(mode);
            }
        }
    }
}

/// The settings that a root of this kind has.
fn keys(kind: RootKind) -> Vec<&'static str> {
    let mut keys = vec!["strict", "tag", "titles", "comments", "max-bytes", "lints"];
    if kind != RootKind::DirectiveList {
        keys.extend(["whitespace", "separator"]);
        keys.extend([
            "templates",
            "trim-blocks",
            "jinja",
            "inputs",
            "constants",
            "volatile",
        ]);
    }
    if kind == RootKind::Folder {
        keys.extend(["layout", "file-modes", "modes", "exclude", "locked"]);
    }
    keys
}

fn choice<T: Copy>(
    file: &mut TomlFile,
    key: &str,
    value: &Value,
    options: &[(&str, T)],
) -> Option<T> {
    let chosen = options
        .iter()
        .find(|(word, _)| value.get_ref().as_str() == Some(word));
    let words: Vec<String> = options
        .iter()
        .map(|(word, _)| format!("`\"{word}\"`"))
        .collect();
    file.expect(
        key,
        value,
        chosen.map(|(_, meaning)| *meaning),
        &words.join(" or "),
    )
}

fn budget(file: &mut TomlFile, value: &Value) -> Option<usize> {
    let integer = value.get_ref().as_integer();
    let bytes =
        integer.and_then(|integer| usize::from_str_radix(integer.as_str(), integer.radix()).ok());
    file.expect(
        "max-bytes",
        value,
        bytes.filter(|&bytes| bytes > 0),
        "a whole number above 0, or remove it for no budget",
    )
}

fn unknown_key(file: &mut TomlFile, key: &Key, known: &[&str]) {
    let name = key.get_ref();
    let help = file.suggester.help(name, "settings", known.iter().copied());
    file.refuse(
        key.span(),
        format!("there is no setting `{name}` here"),
        help,
    );
}
