//! Reads a file's tags in order, and nests them.

use std::ops::Range;

use super::expression::Reader;
use super::fault::Fault;
use super::tags::{self, Tag, TagKind};
use super::tokens::Tokens;
use super::{Clause, FileName, Head, LoopHead, Parsed, Statement, handlebars, when};
use crate::config::settings::TagLines;
use crate::fatal::template::OPTIONAL_VALUES;
use crate::limits;
use crate::parse::Rule;
use crate::suggest::nearest;

const STATEMENTS: [&str; 8] = [
    "if", "elif", "else", "endif", "for", "endfor", "include", "raw",
];
/// Jinja's others, and askama's. Some have a closing tag, which is no second mistake.
const UNSUPPORTED: &str = "set set_global macro call filter block extends import from with autoescape do break continue trans let match when";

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

fn is_loop(clauses: &[Clause]) -> bool {
    matches!(clauses[0].head, Head::For(_))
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
            "endif" | "endfor" => return self.close(at_keyword),
            "include" => return self.include(tokens, tag),
            _ => return self.refuse(at_keyword),
        };
        let body = Vec::new();
        self.open.push(vec![Clause { tag, head, body }]);
        Ok(())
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
            Some(clauses) if keyword == "else" || !is_loop(clauses) => {}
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

    fn close(&mut self, mut tokens: Tokens) -> Result<(), Fault> {
        let (span, keyword) = (tokens.next.clone(), tokens.advance());
        let is_it = |clauses: &Vec<Clause>| is_loop(clauses) == (keyword == "endfor");
        let Some(index) = self.open.iter().rposition(is_it) else {
            let message = format!("this closes no `{}`", &keyword["end".len()..]);
            return Err(Fault::new(span, message));
        };
        self.close_unclosed(index + 1);
        let clauses = self.open.remove(index);
        self.push(Statement::Branch(clauses));
        tokens.expect("")
    }

    /// Reports and closes all that is open but the outermost `kept`.
    fn close_unclosed(&mut self, kept: usize) {
        for clauses in self.open.split_off(kept) {
            let keyword = if is_loop(&clauses) { "for" } else { "if" };
            let message = format!("this `{keyword}` is never closed");
            let help = format!("end it with `{{% end{keyword} %}}`, in the same file");
            self.lose_shape(Fault::new(clauses[0].tag.clone(), message).help(help));
            self.open.push(clauses);
        }
        while self.open.len() > kept
            && let Some(clauses) = self.open.pop()
        {
            self.push(Statement::Branch(clauses));
        }
    }

    fn include(&mut self, mut tokens: Tokens, tag: Range<usize>) -> Result<(), Fault> {
        let path_span = tokens.next.clone();
        if tokens.clone().name().is_ok() || tokens.peek() == "[" {
            let fault = Fault::unsupported(path_span, "an include that is chosen at run time");
            return Err(fault.help("name each file in quotes, in a branch of its own"));
        }
        let path = tokens.string()?;
        if let word @ ("ignore" | "with" | "without") = tokens.peek() {
            let fault = Fault::unsupported(tokens.next, &format!("`{word}` after an include"));
            return Err(fault.help("remove it: the file must exist, and sees the same inputs"));
        }
        tokens.expect("")?;
        let span = path_span;
        self.push(Statement::Include(tag, FileName { path, span }));
        Ok(())
    }

    fn refuse(&mut self, mut tokens: Tokens) -> Result<(), Fault> {
        let (span, keyword) = (tokens.next.clone(), tokens.advance());
        let is_jinja = |word: &str| UNSUPPORTED.split(' ').any(|it| it == word);
        let excused = &mut self.parsed.excused;
        let is_excused = |all: &[String], word: &str| all.iter().any(|it| it == word);
        if is_jinja(keyword) {
            // A handful is enough to spare a real file its follow-up errors.
            while !tokens.peek().is_empty() && excused.len() < 100 {
                excused.push(tokens.advance().to_owned());
            }
            if !is_excused(excused, keyword) {
                excused.push(keyword.to_owned());
            }
            let fault = Fault::unsupported(span, &format!("`{keyword}`"));
            return Err(match keyword {
                "match" | "when" => fault
                    .help("write `{% if … %}` and `{% elif … %}`")
                    .and_help(OPTIONAL_VALUES),
                _ => fault,
            });
        }
        let opener = keyword.strip_prefix("end").unwrap_or_default();
        if is_jinja(opener) && is_excused(excused, opener) {
            return Ok(());
        }
        Err(match (keyword, nearest(keyword, STATEMENTS)) {
            ("", _) => Fault::new(span, "this tag is empty".to_owned()),
            ("raw", _) => tokens.unexpected("nothing more"),
            ("endraw", _) => Fault::new(span, "this closes no `raw`".to_owned()),
            (_, guess) => {
                let fault = Fault::new(span, format!("there is no statement `{keyword}`"));
                fault.help_if(guess.map(|it| format!("did you mean `{it}`?")))
            }
        })
    }
}

/// Reads up to and with a loop's `in`.
fn item_names(tokens: &mut Tokens, names: &mut Vec<Range<usize>>) -> Result<(), Fault> {
    let has_brackets = tokens.take("(");
    loop {
        let span = tokens.next.clone();
        if let name @ ("loop" | "true" | "True" | "false" | "False" | "none" | "None" | "not") =
            tokens.name()?
        {
            return Err(Fault::new(span, format!("`{name}` is a reserved word")));
        }
        names.push(span);
        if names.len() == limits::LEVELS || !tokens.take(",") {
            break;
        }
    }
    if has_brackets {
        tokens.expect(")")?;
    }
    tokens.expect("in")
}
