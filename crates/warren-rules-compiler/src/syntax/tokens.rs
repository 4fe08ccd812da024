//! The names, literals and symbols inside one tag.

use std::ops::Range;

use warren_rules_text::visible::code_point;

use super::FileName;
use super::fault::Fault;
use crate::identifier::starts_identifier;

const PAIRS: [&str; 8] = ["==", "!=", "<=", ">=", "&&", "||", "::", ".."];
const RESERVED: [&str; 8] = [
    "loop", "true", "True", "false", "False", "none", "None", "not",
];

/// A cursor over the tokens of some bytes of `source`.
#[derive(Clone)]
pub(super) struct Tokens<'s> {
    pub(super) source: &'s str,
    /// The token at the cursor, which is empty at the end.
    pub(super) next: Range<usize>,
    /// Where the token before it ends.
    pub(super) passed: usize,
    end: usize,
}

impl<'s> Tokens<'s> {
    pub(super) fn new(source: &'s str, span: Range<usize>) -> Self {
        let mut tokens = Self {
            source,
            next: span.start..span.start,
            passed: span.start,
            end: span.end,
        };
        tokens.advance();
        tokens
    }

    pub(super) fn peek(&self) -> &'s str {
        &self.source[self.next.clone()]
    }

    pub(super) fn advance(&mut self) -> &'s str {
        let token = self.peek();
        self.passed = self.next.end;
        let rest = self.source[self.passed..self.end].trim_start();
        let start = self.end - rest.len();
        self.next = start..start + token_length(rest);
        token
    }

    /// Passes `token` if it is next.
    pub(super) fn take(&mut self, token: &str) -> bool {
        let is_next = self.peek() == token;
        if is_next {
            self.advance();
        }
        is_next
    }

    pub(super) fn expect(&mut self, token: &str) -> Result<(), Fault> {
        match token {
            _ if self.take(token) => Ok(()),
            "" => Err(self.unexpected("nothing more")),
            _ => Err(self.unexpected(&format!("`{token}`"))),
        }
    }

    pub(super) fn name(&mut self) -> Result<&'s str, Fault> {
        if self.peek().starts_with(starts_identifier) {
            Ok(self.advance())
        } else {
            Err(self.unexpected("a name"))
        }
    }

    /// The place of a name that a tag gives to something.
    pub(super) fn new_name(&mut self) -> Result<Range<usize>, Fault> {
        let span = self.next.clone();
        let name = self.name()?;
        if RESERVED.contains(&name) {
            return Err(Fault::new(span, format!("`{name}` is a reserved word")));
        }
        Ok(span)
    }

    /// The path after `keyword`, which is `include` or `import`.
    pub(super) fn file_name(&mut self, keyword: &str) -> Result<FileName, Fault> {
        let span = self.next.clone();
        if self.clone().name().is_ok() || self.peek() == "[" {
            let construct = format!("an {keyword} that is chosen at run time");
            let fault = Fault::unsupported(span, &construct);
            return Err(fault.help("name each file in quotes, in a branch of its own"));
        }
        let path = self.string()?.into();
        Ok(FileName { path, span })
    }

    pub(super) fn string(&mut self) -> Result<String, Fault> {
        let mut characters = self.peek().chars();
        let Some(quote @ ('"' | '\'')) = characters.next() else {
            return Err(self.unexpected("a string in quotes"));
        };
        let mut text = String::new();
        while let Some(c) = characters.next() {
            text.push(match c {
                _ if c == quote => {
                    self.advance();
                    return Ok(text);
                }
                '\\' => match characters.next() {
                    Some('n') => '\n',
                    Some('t') => '\t',
                    Some(c @ ('\\' | '"' | '\'')) => c,
                    _ => {
                        let help = r#"the escapes are `\n`, `\t`, `\\`, `\"` and `\'`"#;
                        return Err(self.fault("this string has an unknown escape").help(help));
                    }
                },
                _ => c,
            });
        }
        let help = format!("end it with `{quote}`, on the same line");
        Err(self.fault("this string is never closed").help(help))
    }

    pub(super) fn integer(&mut self) -> Result<i64, Fault> {
        let sign = if self.take("-") { "-" } else { "" };
        let digits = self.peek();
        if !digits.starts_with(|c: char| c.is_ascii_digit()) {
            return Err(Fault::unsupported(self.next.clone(), "arithmetic"));
        }
        let is_padded = digits.len() > 1 && digits.starts_with('0');
        let number = format!("{sign}{digits}").parse().ok();
        let number = number.filter(|_| !is_padded).ok_or_else(|| {
            self.fault("this is not an integer of 64 bits")
                .help("write plain digits, with no `0` before them; to print a fraction, put it in quotes")
        })?;
        self.advance();
        Ok(number)
    }

    pub(super) fn fault(&self, message: &str) -> Fault {
        Fault::new(self.next.clone(), message.to_owned())
    }

    /// Names the construct that the next token starts, if it is a known one.
    pub(super) fn unexpected(&self, wanted: &str) -> Fault {
        let token = self.peek();
        if token.is_empty() {
            return self.fault(&format!("expected {wanted} here"));
        }
        if let Some(fault) = self.foreign(wanted) {
            return fault;
        }
        let first = token.chars().next();
        let odd = first.filter(|c| !c.is_ascii() && !c.is_alphanumeric());
        let found = odd.map_or_else(|| "this".to_owned(), code_point);
        self.fault(&format!("expected {wanted}, and found {found}"))
    }
}

/// The length of the token that `rest` starts with.
pub(super) fn token_length(rest: &str) -> usize {
    let until = |ends: &mut dyn FnMut(char) -> bool| rest.find(ends).unwrap_or(rest.len());
    match rest.chars().next() {
        None => 0,
        Some('0'..='9') => {
            let is_in_number = |(offset, c): &(usize, char)| match c {
                '.' => !rest[*offset..].starts_with(".."),
                _ => c.is_ascii_alphanumeric() || *c == '_',
            };
            rest.char_indices().take_while(is_in_number).count()
        }
        Some(c) if starts_identifier(c) => until(&mut |c| !unicode_ident::is_xid_continue(c)),
        Some(quote @ ('"' | '\'')) => {
            let mut is_escaped = true;
            let end = until(&mut |c| {
                let ends = c == '\n' || (c == quote && !is_escaped);
                is_escaped = c == '\\' && !is_escaped;
                ends
            });
            end + usize::from(rest[end..].starts_with(quote))
        }
        Some(_) if PAIRS.iter().any(|pair| rest.starts_with(pair)) => 2,
        Some(c) => c.len_utf8(),
    }
}
