//! Gives the Jinja spelling of a tag that is written as in Handlebars, where one gives the same bytes.

mod scope;
mod term;

use std::ops::Range;

use super::Surroundings;
use super::fault::Fault;
use super::tags::Tag;
use crate::config::settings::TagLines;
use scope::{Helper, Scope};
use term::Term;

/// Follows one file's blocks, as a name means something else in each.
pub(super) struct Handlebars<'s> {
    source: &'s str,
    surroundings: &'s Surroundings<'s>,
    scope: Scope<'s>,
    has_named_setting: bool,
}

/// A tag's spelling, without its delimiters.
enum Jinja {
    Value(String),
    Statement(String),
    Comment(String),
    Include(String),
    /// With what to do instead.
    None(&'static str),
}

const NO_REWRITE: Jinja = Jinja::None(
    "the tags here are `{{ … }}`, `{% if … %}`, `{% for … in … %}` and `{% include \"…\" %}`; what a helper does moves to Rust",
);

impl<'s> Handlebars<'s> {
    pub(super) fn new(source: &'s str, surroundings: &'s Surroundings) -> Self {
        let scope = Scope::new(source);
        Self {
            source,
            surroundings,
            scope,
            has_named_setting: false,
        }
    }

    /// `tag` is between `{{` and `}}`.
    pub(super) fn fault(&mut self, tag: &Tag) -> Option<Fault> {
        let (source, span) = (self.source, self.whole_span(tag));
        let has_signs = tag.signs(source) != ["", ""] && !source[tag.inner.clone()].contains('!');
        let written = &source[if has_signs {
            tag.inner.clone()
        } else {
            span.start + 2..span.end - 2
        }];
        let dashes = [written.starts_with('~'), written.ends_with('~')];
        let inner = written.trim_matches('~').trim();
        let (mut notes, is_alone) = (Vec::new(), self.is_alone(&span));
        let jinja = self.spelling(inner, dashes.contains(&true), &mut notes)?;

        let [left, mut right] = dashes.map(|it| if it { "-" } else { "" });
        if matches!(jinja, Jinja::Include(_)) {
            // Handlebars sends a partial's last line end, and drops that of a line with only the tag.
            match (self.surroundings.keeps_last_line_end, is_alone) {
                (true, true)
                    if !source[span.end..]
                        .strip_prefix('\n')
                        .unwrap_or(" ")
                        .starts_with(char::is_whitespace) =>
                {
                    right = "-"
                }
                (true, true) if !dashes[1] => notes
                    .push("remove the line end after it, as the file brings its own".to_owned()),
                (false, _) if dashes[1] || !is_alone => notes.push(
                    "the file's last line end is not sent, unless the settings keep it".to_owned(),
                ),
                _ => {}
            }
        } else if matches!(jinja, Jinja::Statement(_) | Jinja::Comment(_))
            && is_alone
            && !self.has_named_setting
        {
            self.has_named_setting = true;
            notes.extend(self.setting_for_tag_lines().map(str::to_owned));
        }
        let help = match jinja {
            Jinja::Value(it) => format!("write `{{{{{left} {it} {right}}}}}`"),
            Jinja::Statement(it) => format!("write `{{%{left} {it} {right}%}}`"),
            Jinja::Include(it) => format!("write `{{%{left} include \"{it}\" {right}%}}`"),
            Jinja::Comment(it) => format!("write `{{#{left} {it} {right}#}}`"),
            Jinja::None(help) => help.to_owned(),
        };
        let message = "this is Handlebars, and rules are written as in Jinja".to_owned();
        Some(
            notes
                .iter()
                .fold(Fault::new(span, message).help(help), |it, note| {
                    it.and_help(note)
                }),
        )
    }

    /// Jinja ends `{{{…}}}` too early, and a `{{!-- … --}}` that holds `}}`.
    fn whole_span(&self, tag: &Tag) -> Range<usize> {
        const LONGEST_COMMENT: usize = 1024;
        let (Range { start, end }, bytes) = (tag.span.clone(), self.source.as_bytes());
        let written = self.source[start + 2..end - 2].trim_matches('~');
        let more = if written.starts_with("!--") && !written.ends_with("--") {
            let mut ends = bytes[end..].windows(4).take(LONGEST_COMMENT);
            ends.position(|it| it == b"--}}").map_or(0, |it| it + 4)
        } else {
            usize::from(bytes[start + 2] == b'{' && bytes.get(end) == Some(&b'}'))
        };
        start..end + more
    }

    /// Whether its line holds nothing else.
    fn is_alone(&self, span: &Range<usize>) -> bool {
        let before = self.source[..span.start].trim_end_matches([' ', '\t']);
        let after = self.source[span.end..].trim_start_matches([' ', '\t']);
        (before.is_empty() || before.ends_with('\n'))
            && (after.is_empty() || after.starts_with('\n'))
    }

    fn setting_for_tag_lines(&self) -> Option<&'static str> {
        match self.surroundings.tag_lines {
            TagLines::Dropped => None,
            TagLines::Kept => Some(
                "set `trim-blocks = true`, as Handlebars drops a line that holds only such a tag",
            ),
            TagLines::Jinja(_) => Some(
                "replace `[jinja]` with `trim-blocks = true`, as Handlebars drops a line that holds only such a tag",
            ),
        }
    }

    /// `None` for a tag that is as good in Jinja.
    fn spelling(
        &mut self,
        inner: &'s str,
        has_tilde: bool,
        notes: &mut Vec<String>,
    ) -> Option<Jinja> {
        let (mark, rest) = inner.split_at_checked(1).unwrap_or_default();
        let (word, operand) = first_word(rest.trim_start());
        let statement = |it: &str| Jinja::Statement(it.to_owned());
        Some(match (mark, word) {
            ("#", "if" | "unless") => {
                self.scope.open(Helper::Branch);
                self.condition("if", word, operand)
            }
            ("#", "each") => self.each(operand, notes),
            ("#", "with") => {
                let record = Term::read(operand, &self.scope).filter(|it| it.is_path);
                self.scope
                    .open(record.map_or(Helper::Unknown, |it| Helper::With(it.text)));
                Jinja::None(
                    "remove this tag and its end, and write each name between them with its whole path",
                )
            }
            ("^", "") => self.otherwise(""),
            ("#" | "^", _) => {
                self.scope.open(Helper::Unknown);
                NO_REWRITE
            }
            ("/", _) => {
                self.scope.close();
                match word {
                    "if" | "unless" => statement("endif"),
                    "each" => statement("endfor"),
                    _ => NO_REWRITE,
                }
            }
            (">", _) if operand.is_empty() && !word.starts_with(['(', '@']) => {
                let name = word.trim_matches(['"', '\'', '[', ']']);
                let path = (self.surroundings.partial)(name);
                if path.is_none() {
                    notes.push("that file belongs in `__shared__/`".to_owned());
                }
                notes.extend(
                    self.scope
                        .prefix()
                        .map(|it| format!("in that file, names now need `{it}.`")),
                );
                Jinja::Include(
                    path.unwrap_or_else(|| format!("{}.md", name.trim_end_matches(".md"))),
                )
            }
            (">", _) => Jinja::None(
                "write `{% include \"…\" %}` with a file's name; the file sees the same names as the tag",
            ),
            ("!", _) if rest.contains('\n') || rest.contains("#}") => {
                Jinja::None("put the comment between `{#` and `#}`")
            }
            ("!", _) => Jinja::Comment(rest.trim_matches('-').trim().to_owned()),
            ("{" | "&", _) => self.value(rest.trim_end_matches('}')),
            _ if first_word(inner).0 == "else" => self.otherwise(first_word(inner).1),
            _ if has_tilde
                || mark == "@"
                || inner.starts_with("../")
                || inner.starts_with("./") =>
            {
                self.value(inner)
            }
            _ if self.scope.is_in_block() && !inner.contains('|') => match self.value(inner) {
                Jinja::Value(same) if same == inner => return None,
                other => other,
            },
            _ => return None,
        })
    }

    fn value(&self, written: &str) -> Jinja {
        let term = Term::read_call(written, &self.scope).filter(|it| !it.is_bool);
        term.map_or(NO_REWRITE, |it| Jinja::Value(it.text))
    }

    fn condition(&self, keyword: &str, helper: &str, written: &str) -> Jinja {
        let term = Term::read(written, &self.scope);
        let term = if helper == "unless" {
            term.map(Term::negated)
        } else {
            term
        };
        term.map_or(NO_REWRITE, |it| {
            Jinja::Statement(format!("{keyword} {}", it.text))
        })
    }

    fn otherwise(&mut self, rest: &str) -> Jinja {
        let was_branch = self.scope.enter_else();
        match first_word(rest) {
            ("", _) => Jinja::Statement("else".to_owned()),
            (helper @ ("if" | "unless"), operand) if was_branch => {
                self.condition("elif", helper, operand)
            }
            _ => NO_REWRITE,
        }
    }

    fn each(&mut self, operand: &'s str, notes: &mut Vec<String>) -> Jinja {
        let (list, names) = operand.split_once(" as ").unwrap_or((operand, ""));
        let alias = names.trim().trim_matches('|').trim();
        let list = Term::read(list, &self.scope).filter(|it| it.is_path);
        let Some(list) = list.filter(|_| !alias.contains(' ')) else {
            self.scope.open(Helper::Unknown);
            return NO_REWRITE;
        };
        let item = self.scope.name_for_item(&list.text, alias);
        notes.push(format!("up to its end, the names of an item's fields now need `{item}.`, and `this` is `{item}`"));
        let head = format!("for {item} in {}", list.text);
        self.scope.open(Helper::Each { item, alias });
        Jinja::Statement(head)
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let end = text.find(|c: char| c.is_whitespace() || c == '(');
    let (word, rest) = text.split_at(end.filter(|it| *it > 0).unwrap_or(text.len()));
    (word, rest.trim_start())
}
