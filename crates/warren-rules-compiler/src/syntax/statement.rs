//! Reads a file's tags in order, and nests them.

use std::ops::Range;

use super::expression::Reader;
use super::fault::Fault;
use super::foreign::statement_help;
use super::tags::{self, Tag, TagKind};
use super::tokens::Tokens;
use super::{Clause, Head, LoopHead, Macro, Parsed, Statement, definitions, handlebars, when};
use crate::config::settings::TagLines;
use crate::fatal::template::OPTIONAL_VALUES;
use crate::limits;
use crate::parse::Rule;
use crate::suggest::nearest;

const STATEMENTS: [&str; 13] = [
    "if",
    "elif",
    "else",
    "endif",
    "for",
    "endfor",
    "include",
    "raw",
    "macro",
    "endmacro",
    "import",
    "from",
    "cache_boundary",
];

pub(crate) fn parse(rule: &Rule, tag_lines: TagLines) -> Parsed {
    let source = rule.text();
    let split = tags::split(source, tag_lines);
    let mut parser = Parser {
        source,
        is_handlebars: false,
        open: Vec::new(),
        parsed: Parsed::default(),
    };
    for (index, text) in split.texts.iter().enumerate() {
        if !text.is_empty() {
            parser.push(Statement::Text(text.clone()));
        }
        let Some(tag) = split.tags.get(index) else {
            break;
        };
        if let Err(fault) = parser.tag(tag) {
            parser.lose_shape(fault);
        }
        if parser.is_handlebars {
            parser.open.clear();
            parser.parsed.statements.clear();
            break;
        }
        if parser.open.len() > limits::LEVELS {
            parser.parsed.too_deep = Some(tag.span.clone());
            break;
        }
    }
    if parser.parsed.too_deep.is_none() {
        parser.close_unclosed(0);
    }
    Parsed {
        split,
        whens: when::find(rule),
        ..parser.parsed
    }
}

struct Parser<'s> {
    source: &'s str,
    /// Whether a tag has shown the file to be Handlebars, so that no later one says more.
    is_handlebars: bool,
    /// The clauses so far of each `if` and `for` that is open.
    open: Vec<Vec<Clause>>,
    parsed: Parsed,
}

/// The word that opened `clauses`.
fn keyword_of(clauses: &[Clause]) -> &'static str {
    match clauses[0].head {
        Head::If(_) | Head::Else => "if",
        Head::For(_) => "for",
        Head::Macro(_) => "macro",
    }
}

impl Parser<'_> {
    fn push(&mut self, statement: Statement) {
        match self.open.last_mut().and_then(|it| it.last_mut()) {
            Some(clause) => clause.body.push(statement),
            None => self.parsed.statements.push(statement),
        }
    }

    fn lose_shape(&mut self, fault: Fault) {
        self.parsed.has_lost_shape = true;
        self.parsed.faults.push(fault);
    }

    fn tag(&mut self, tag: &Tag) -> Result<(), Fault> {
        let (span, tokens) = (
            tag.span.clone(),
            Tokens::new(self.source, tag.inner.clone()),
        );
        match tag.kind {
            TagKind::Silent => {}
            TagKind::Statement => self.statement(tokens, span)?,
            TagKind::Value => {
                if let Some(fault) = handlebars::fault(self.source, tag) {
                    self.is_handlebars = true;
                    return Err(fault);
                }
                let value = Reader::new(tokens).rest(&mut self.parsed.faults);
                self.push(Statement::Print(span, value));
            }
            TagKind::Unclosed(closer) => {
                let message = "this tag is never closed".to_owned();
                let fault = Fault::new(span.start..span.start + 2, message);
                return Err(fault.help(format!("end it with `{closer}`")).and_help(
                    "to send braces as they are, put them between `{% raw %}` and `{% endraw %}`",
                ));
            }
        }
        Ok(())
    }

    fn statement(&mut self, mut tokens: Tokens, tag: Range<usize>) -> Result<(), Fault> {
        let at_keyword = tokens.clone();
        let head = match tokens.advance() {
            "if" => self.condition(tokens),
            "for" => self.loop_head(tokens),
            "elif" | "else" => return self.next_clause(at_keyword, tag),
            "macro" => self.macro_head(tokens, &at_keyword),
            "endif" | "endfor" | "endmacro" => return self.close(at_keyword, tag),
            "include" => return self.include(tokens, tag),
            "import" | "from" => return self.import(at_keyword),
            "cache_boundary" => {
                self.push(Statement::Boundary(tag));
                return end_of_bare_tag(&tokens, "cache_boundary");
            }
            _ => return self.refuse(at_keyword),
        };
        let body = Vec::new();
        self.open.push(vec![Clause { tag, head, body }]);
        Ok(())
    }

    /// Macros and imports are the same whatever the inputs, so nothing may stand around them.
    fn check_top_level(&self, at_keyword: &Tokens) -> Result<(), Fault> {
        let Some(clauses) = self.open.last() else {
            return Ok(());
        };
        let message = format!(
            "`{}` cannot stand within `{}`",
            at_keyword.peek(),
            keyword_of(clauses)
        );
        Err(at_keyword
            .fault(&message)
            .help("move it to the top of the file"))
    }

    fn macro_head(&mut self, tokens: Tokens, at_keyword: &Tokens) -> Head {
        let name = tokens.peek();
        let head = self
            .check_top_level(at_keyword)
            .and_then(|()| definitions::macro_head(tokens, &mut self.parsed.faults));
        Head::Macro(match head {
            Ok(head) => Some(head),
            Err(fault) => {
                self.parsed.excused.push(name.to_owned());
                self.lose_shape(fault);
                None
            }
        })
    }

    fn import(&mut self, at_keyword: Tokens) -> Result<(), Fault> {
        let mut tokens = at_keyword.clone();
        let keyword = tokens.advance();
        let result = self
            .check_top_level(&at_keyword)
            .and_then(|()| match keyword {
                "import" => self.parsed.import(tokens.clone()),
                _ => self.parsed.import_from(tokens.clone()),
            });
        if result.is_err() {
            self.excuse(tokens);
        }
        result
    }

    /// Notes the words of a refused tag, so that a use of one is no second mistake.
    fn excuse(&mut self, mut tokens: Tokens) {
        // A handful is enough for a real file.
        while !tokens.peek().is_empty() && self.parsed.excused.len() < 100 {
            self.parsed.excused.push(tokens.advance().to_owned());
        }
    }

    fn condition(&mut self, tokens: Tokens) -> Head {
        let (start, mut reader) = (tokens.next.start, Reader::new(tokens.clone()));
        Head::If(match self.if_let(tokens) {
            Some(fault) => reader.failed(start, fault, &mut self.parsed.faults),
            None => reader.rest(&mut self.parsed.faults),
        })
    }

    /// The fault of askama's `if let Some(name) = value`.
    fn if_let(&mut self, mut tokens: Tokens) -> Option<Fault> {
        let span = tokens.next.clone();
        tokens.take("let").then_some(())?;
        let (mut pattern, mut name) = (Vec::new(), "");
        while !tokens.take("=") {
            pattern.push(Some(tokens.advance()).filter(|it| !it.is_empty())?);
        }
        tokens.take("&");
        let start = tokens.next.start;
        while !tokens.advance().is_empty() {}
        let value = &self.source[start.min(tokens.passed)..tokens.passed].trim_end();
        let value = value
            .trim_start_matches("self.")
            .trim_end_matches(".as_ref()")
            .trim_end_matches(".as_deref()");
        let help = match pattern[..] {
            ["Some", "(", .., bound, ")"] if bound == value || bound == "_" => {
                format!("write `{{% if {value} is defined %}}`")
            }
            ["Some", "(", .., bound, ")"] => {
                name = bound;
                format!(
                    "write `{{% if {value} is defined %}}`, and `{value}` in place of `{bound}`"
                )
            }
            ["None"] => format!("write `{{% if {value} is none %}}`"),
            _ => format!("compare it with text, as in `{{% if {value} == \"…\" %}}`"),
        };
        if self.parsed.excused.len() < 100 {
            self.parsed.excused.push(name.to_owned());
        }
        let fault = Fault::new(span, "templates have no `if let`".to_owned()).help(help);
        Some(fault.and_help(OPTIONAL_VALUES))
    }

    fn loop_head(&mut self, tokens: Tokens) -> Head {
        let (start, mut names) = (tokens.next.start, Vec::new());
        let (mut reader, faults) = (Reader::new(tokens), &mut self.parsed.faults);
        let list = item_names(&mut reader.tokens, &mut names).and_then(|()| reader.or());
        let list = list.and_then(|list| match reader.tokens.peek() {
            "if" => Ok(list),
            _ => reader.tokens.expect("").map(|()| list),
        });
        let has_filter = list.is_ok() && reader.tokens.take("if");
        Head::For(LoopHead {
            names,
            list: list.unwrap_or_else(|fault| reader.failed(start, fault, faults)),
            filter: has_filter.then(|| reader.rest(faults)),
        })
    }

    fn next_clause(&mut self, mut tokens: Tokens, tag: Range<usize>) -> Result<(), Fault> {
        let (span, keyword) = (tokens.next.clone(), tokens.advance());
        let misplaced = |fault: &str| Fault::new(span.clone(), format!("this `{keyword}` {fault}"));
        match self.open.last() {
            Some(clauses) if matches!(clauses[clauses.len() - 1].head, Head::Else) => {
                return Err(misplaced("follows an `else`").help("`else` stands once, and last"));
            }
            Some(clauses) if keyword_of(clauses) == "if" => {}
            Some(clauses) if keyword_of(clauses) == "for" && keyword == "else" => {}
            _ => return Err(misplaced("belongs to no `if`")),
        }
        let head = if keyword == "elif" {
            self.condition(tokens)
        } else if tokens.peek() == "if" {
            return Err(tokens
                .fault("templates have no `else if`")
                .help("write `elif`"));
        } else {
            tokens.expect("").map(|()| Head::Else)?
        };
        let body = Vec::new();
        if let Some(clauses) = self.open.last_mut() {
            clauses.push(Clause { tag, head, body });
        }
        Ok(())
    }

    fn close(&mut self, mut tokens: Tokens, tag: Range<usize>) -> Result<(), Fault> {
        let (span, keyword) = (tokens.next.clone(), tokens.advance());
        let is_it = |clauses: &Vec<Clause>| keyword_of(clauses) == &keyword["end".len()..];
        let Some(index) = self.open.iter().rposition(is_it) else {
            let message = format!("this closes no `{}`", &keyword["end".len()..]);
            return Err(Fault::new(span, message));
        };
        self.close_unclosed(index + 1);
        let clauses = self.open.remove(index);
        self.finish(clauses, tag.end);
        end_of_bare_tag(&tokens, keyword)
    }

    /// Adds a branch or a macro that ends at `end`.
    fn finish(&mut self, mut clauses: Vec<Clause>, end: usize) {
        if keyword_of(&clauses) != "macro" {
            return self.push(Statement::Branch(clauses));
        }
        let Clause { tag, head, body } = clauses.remove(0);
        if let Head::Macro(Some(head)) = head {
            let span = tag.start..end;
            self.parsed
                .add_macro(self.source, Macro { head, body, span });
        }
    }

    /// Reports and closes all that is open but the outermost `kept`.
    fn close_unclosed(&mut self, kept: usize) {
        for clauses in self.open.split_off(kept) {
            let keyword = keyword_of(&clauses);
            let message = format!("this `{keyword}` is never closed");
            let help = format!("end it with `{{% end{keyword} %}}`, in the same file");
            self.lose_shape(Fault::new(clauses[0].tag.clone(), message).help(help));
            self.open.push(clauses);
        }
        while self.open.len() > kept
            && let Some(clauses) = self.open.pop()
        {
            self.finish(clauses, self.source.len());
        }
    }

    fn include(&mut self, mut tokens: Tokens, tag: Range<usize>) -> Result<(), Fault> {
        let file = tokens.file_name("include")?;
        if let word @ ("ignore" | "with" | "without") = tokens.peek() {
            let fault = Fault::unsupported(tokens.next, &format!("`{word}` after an include"));
            return Err(fault.help("remove it: the file must exist, and sees the same inputs"));
        }
        tokens.expect("")?;
        self.push(Statement::Include(tag, file));
        Ok(())
    }

    fn refuse(&mut self, mut tokens: Tokens) -> Result<(), Fault> {
        let (span, keyword) = (tokens.next.clone(), tokens.advance());
        if let Some([help, more @ ..]) = statement_help(keyword) {
            self.excuse(tokens);
            if !self.parsed.excused.iter().any(|word| word == keyword) {
                self.parsed.excused.push(keyword.to_owned());
            }
            let mut fault = Fault::unsupported(span, &format!("`{keyword}`")).help(*help);
            for line in more {
                fault = fault.and_help(line);
            }
            return Err(fault);
        }
        // The closing tag of a refused one is no second mistake.
        let opener = keyword.strip_prefix("end").unwrap_or_default();
        let is_refused = self.parsed.excused.iter().any(|word| word == opener);
        if is_refused && statement_help(opener).is_some() {
            return Ok(());
        }
        Err(match (keyword, nearest(keyword, STATEMENTS)) {
            ("", _) => Fault::new(span, "this tag is empty".to_owned()),
            ("cache", _) => Fault::new(span, "there is no statement `cache`".to_owned())
                .help("to end the part that a provider may cache, write `{% cache_boundary %}`"),
            ("raw", _) => tokens.unexpected("nothing more"),
            ("endraw", _) => Fault::new(span, "this closes no `raw`".to_owned()),
            (_, guess) => {
                let fault = Fault::new(span, format!("there is no statement `{keyword}`"));
                fault.help_if(guess.map(|it| format!("did you mean `{it}`?")))
            }
        })
    }
}

/// That nothing follows `keyword`.
fn end_of_bare_tag(tokens: &Tokens, keyword: &str) -> Result<(), Fault> {
    if tokens.peek().is_empty() {
        return Ok(());
    }
    let fault = tokens.fault(&format!("nothing may follow `{keyword}`"));
    Err(fault.help(format!("write `{{% {keyword} %}}`")))
}

/// Reads up to and with a loop's `in`.
fn item_names(tokens: &mut Tokens, names: &mut Vec<Range<usize>>) -> Result<(), Fault> {
    let has_brackets = tokens.take("(");
    loop {
        names.push(tokens.new_name()?);
        if names.len() == limits::LEVELS || !tokens.take(",") {
            break;
        }
    }
    if has_brackets {
        tokens.expect(")")?;
    }
    tokens.expect("in")
}
