//! Reads an expression, with Jinja's precedence: `if`, `or`, `and`, `not`, comparisons, filters.

use std::ops::Range;

use super::fault::Fault;
use super::tokens::Tokens;
use crate::identifier::starts_identifier;
use crate::limits;
use crate::value::Value;

#[derive(Debug)]
pub(crate) struct Expression {
    pub(crate) form: Form,
    pub(crate) span: Range<usize>,
}

pub(crate) type Operand = Box<Expression>;

#[derive(Debug)]
pub(crate) enum Form {
    Literal(Value),
    /// `none`, as a whole argument or default.
    Nothing,
    Name,
    /// `a(…)`, with the place of `a`.
    Call(Range<usize>, Vec<Argument>),
    /// `a.b` or `a["b"]`, with the place of `b`.
    Field(Operand, String, Range<usize>),
    /// `a.b(…)`, with the place of `b`.
    Method(Operand, Range<usize>, Vec<Argument>),
    /// `a[0]`, with the place of `0`.
    Position(Operand, usize, Range<usize>),
    List(Vec<Expression>),
    Not(Operand),
    And(Vec<Expression>),
    Or(Vec<Expression>),
    Compare(Operand, Comparison, Operand),
    IsDefined(Operand),
    /// `then if condition else otherwise`
    Choose {
        then: Operand,
        condition: Operand,
        otherwise: Option<Operand>,
    },
    /// With the place of its name.
    Filter(Operand, Range<usize>, Vec<Argument>),
    /// A fault says why.
    Failed,
}

/// What is given in brackets, by position or by name.
#[derive(Debug)]
pub(crate) struct Argument {
    pub(crate) name: Option<Range<usize>>,
    pub(crate) value: Expression,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Comparison {
    In,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    const ALL: [Self; 7] = [
        Self::In,
        Self::Equal,
        Self::Unequal,
        Self::Less,
        Self::AtMost,
        Self::Greater,
        Self::AtLeast,
    ];

    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::In => "in",
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
        }
    }
}

type Read = Result<Expression, Fault>;

/// All of `source` as an expression. A mistake goes to `faults`.
pub(crate) fn read_expression(source: &str, faults: &mut Vec<Fault>) -> Expression {
    Reader::new(Tokens::new(source, 0..source.len())).rest(faults)
}

pub(super) struct Reader<'s> {
    pub(super) tokens: Tokens<'s>,
    /// How many brackets, `not`s, fields and filters stand around the next token.
    depth: usize,
    /// How many times `and` or `or` has been passed.
    joined: usize,
}

impl<'s> Reader<'s> {
    pub(super) fn new(tokens: Tokens<'s>) -> Self {
        Self {
            tokens,
            depth: 0,
            joined: 0,
        }
    }

    /// All that is left of the tag.
    pub(super) fn rest(&mut self, faults: &mut Vec<Fault>) -> Expression {
        let start = self.tokens.next.start;
        let read = self.any();
        let read = read.and_then(|it| self.tokens.expect("").map(|()| it));
        read.unwrap_or_else(|fault| self.failed(start, fault, faults))
    }

    pub(super) fn failed(&self, start: usize, fault: Fault, faults: &mut Vec<Fault>) -> Expression {
        faults.push(fault);
        self.since(start.min(self.tokens.passed), Form::Failed)
    }

    fn since(&self, start: usize, form: Form) -> Expression {
        let span = start..self.tokens.passed;
        Expression { form, span }
    }

    pub(super) fn any(&mut self) -> Read {
        let then = self.or()?;
        if !self.tokens.take("if") {
            return Ok(then);
        }
        let (start, then) = (then.span.start, then.into());
        let condition = self.nested(Self::or)?.into();
        let otherwise = self.tokens.take("else").then(|| self.nested(Self::any));
        let otherwise = otherwise.transpose()?.map(Box::new);
        Ok(self.since(
            start,
            Form::Choose {
                then,
                condition,
                otherwise,
            },
        ))
    }

    /// An argument, or a parameter's default.
    pub(super) fn argument(&mut self) -> Read {
        let start = self.tokens.next.start;
        let mut ahead = self.tokens.clone();
        if matches!(ahead.advance(), "none" | "None") && matches!(ahead.peek(), "," | ")") {
            self.tokens = ahead;
            return Ok(self.since(start, Form::Nothing));
        }
        self.any()
    }

    /// Anything but an inline `if`.
    pub(super) fn or(&mut self) -> Read {
        self.chain("or", |it| it.chain("and", Self::not, Form::And), Form::Or)
    }

    fn chain(
        &mut self,
        word: &str,
        operand: fn(&mut Self) -> Read,
        join: fn(Vec<Expression>) -> Form,
    ) -> Read {
        let first = operand(self)?;
        if self.tokens.peek() != word {
            return Ok(first);
        }
        let (start, mut operands) = (first.span.start, vec![first]);
        while self.tokens.take(word) {
            operands.push(operand(self)?);
            self.joined += 1;
            if self.joined > limits::FILE_TAGS {
                return Err(Fault::too_many_comparisons(self.tokens.next.clone()));
            }
        }
        Ok(self.since(start, join(operands)))
    }

    fn not(&mut self) -> Read {
        let start = self.tokens.next.start;
        if !self.tokens.take("not") {
            return self.comparison();
        }
        let operand = self.nested(Self::not)?;
        Ok(self.since(start, Form::Not(operand.into())))
    }

    fn descend(&mut self) -> Result<(), Fault> {
        self.depth += 1;
        if self.depth > limits::LEVELS {
            let fault = self.tokens.fault("this is nested more than 32 levels deep");
            return Err(fault.help("compute it in Rust, and pass the result as an input"));
        }
        Ok(())
    }

    fn nested(&mut self, read: fn(&mut Self) -> Read) -> Read {
        self.descend()?;
        let inner = read(self);
        self.depth -= 1;
        inner
    }

    fn negated(&self, is_negated: bool, inner: Expression) -> Expression {
        match is_negated {
            true => self.since(inner.span.start, Form::Not(inner.into())),
            false => inner,
        }
    }

    fn comparison(&mut self) -> Read {
        let left = self.suffixed()?;
        let (start, is_negated) = (left.span.start, self.tokens.take("not"));
        let symbol = self.tokens.peek();
        let found = Comparison::ALL
            .iter()
            .find(|known| known.symbol() == symbol);
        let operator = match found {
            Some(&operator) if operator == Comparison::In || !is_negated => operator,
            _ if is_negated => return Err(self.tokens.unexpected("`in`")),
            _ => return Ok(left),
        };
        self.tokens.advance();
        let form = Form::Compare(left.into(), operator, self.suffixed()?.into());
        Ok(self.negated(is_negated, self.since(start, form)))
    }

    /// A value with its fields, filters and tests.
    fn suffixed(&mut self) -> Read {
        let (mut value, depth) = (self.primary()?, self.depth);
        let (start, is_path) = (value.span.start, matches!(value.form, Form::Name));
        let mut fields = 0;
        while let mark @ ("." | "[" | "|" | "is") = self.tokens.peek() {
            fields += 1;
            if !is_path || mark != "." || fields > limits::RECORD_LEVELS {
                self.descend()?;
            }
            self.tokens.advance();
            let form = match mark {
                "." => self.member(value.into())?,
                "[" => self.index(value.into())?,
                "|" => self.filter(value.into())?,
                _ => self.test(value)?,
            };
            value = self.since(start, form);
        }
        self.depth = depth;
        Ok(value)
    }

    fn member(&mut self, owner: Operand) -> Result<Form, Fault> {
        let span = self.tokens.next.clone();
        if let Ok(position) = self.tokens.peek().parse() {
            self.tokens.advance();
            return Ok(Form::Position(owner, position, span));
        }
        let name = self.tokens.name()?;
        if !self.tokens.take("(") {
            return Ok(Form::Field(owner, name.to_owned(), span));
        }
        Ok(Form::Method(owner, span, self.arguments()?))
    }

    fn index(&mut self, owner: Operand) -> Result<Form, Fault> {
        let (span, key) = (self.tokens.next.clone(), self.tokens.peek());
        let form = if key.starts_with(['"', '\'']) {
            Form::Field(owner, self.tokens.string()?, span)
        } else if let Ok(position) = key.parse() {
            self.tokens.advance();
            Form::Position(owner, position, span)
        } else if self.is_slice() {
            return Err(Fault::slice(span));
        } else {
            return Err(Fault::unsupported(
                span,
                "an index that is no string or position",
            ));
        };
        self.tokens.expect("]").map(|()| form)
    }

    /// Whether the index that starts at the next token has a `:` or a `..`.
    fn is_slice(&mut self) -> bool {
        while !matches!(self.tokens.peek(), ":" | ".." | "]" | "") {
            self.tokens.advance();
        }
        matches!(self.tokens.peek(), ":" | "..")
    }

    fn filter(&mut self, value: Operand) -> Result<Form, Fault> {
        let name = self.tokens.next.clone();
        self.tokens.name()?;
        let mut arguments = Vec::new();
        if self.tokens.take("(") {
            arguments = self.arguments()?;
        }
        Ok(Form::Filter(value, name, arguments))
    }

    /// All up to and with the closing bracket.
    fn arguments(&mut self) -> Result<Vec<Argument>, Fault> {
        let mut arguments = Vec::<Argument>::new();
        while !self.tokens.take(")") {
            let mut ahead = self.tokens.clone();
            let mut name = None;
            if ahead.name().is_ok() && ahead.take("=") {
                name = Some(self.tokens.next.clone());
                self.tokens = ahead;
            } else if arguments.last().is_some_and(|last| last.name.is_some()) {
                let fault = self
                    .tokens
                    .fault("this argument has no name, and follows one that has");
                return Err(fault.help("put the named arguments last"));
            }
            let value = self.nested(Self::argument)?;
            arguments.push(Argument { name, value });
            self.separator(")")?;
        }
        Ok(arguments)
    }

    /// A list of `items` and all further ones up to `closer`.
    fn items(&mut self, mut items: Vec<Expression>, closer: &str) -> Result<Form, Fault> {
        while !self.tokens.take(closer) {
            items.push(self.nested(Self::suffixed)?);
            self.separator(closer)?;
        }
        Ok(Form::List(items))
    }

    pub(super) fn separator(&mut self, closer: &str) -> Result<(), Fault> {
        match self.tokens.peek() == closer || self.tokens.take(",") {
            true => Ok(()),
            false => Err(self.tokens.unexpected(&format!("`{closer}`"))),
        }
    }

    fn test(&mut self, value: Expression) -> Result<Form, Fault> {
        let (start, is_negated) = (value.span.start, self.tokens.take("not"));
        let span = self.tokens.next.clone();
        let is_opposite = match self.tokens.name()? {
            "defined" => false,
            "undefined" | "none" | "None" => true,
            other => {
                let fault = Fault::unsupported(span, &format!("the test `is {other}`"));
                return Err(fault.help_if(self.in_place_of_test(&value, other, is_negated)));
            }
        };
        let test = self.since(start, Form::IsDefined(value.into()));
        Ok(self.negated(is_negated != is_opposite, test).form)
    }

    /// How to say here what Tera's and Jinja's test `name` does, whose argument is next.
    fn in_place_of_test(
        &mut self,
        value: &Expression,
        name: &str,
        is_negated: bool,
    ) -> Option<String> {
        let source = self.tokens.source;
        let value = &source[value.span.clone()];
        if matches!(name, "true" | "false" | "empty") {
            let not = if (name == "true") == is_negated {
                "not "
            } else {
                ""
            };
            return Some(format!("write `{not}{value}` alone"));
        }
        let argument = &source[self.primary().ok()?.span];
        let argument = argument
            .strip_prefix('(')
            .and_then(|it| it.strip_suffix(')'))
            .filter(|it| it.starts_with(['"', '\'']))
            .unwrap_or(argument);
        let (symbol, opposite) = match name {
            "containing" | "in" => ("in", "not in"),
            "eq" | "equalto" => ("==", "!="),
            "ne" => ("!=", "=="),
            "lt" | "lessthan" => ("<", ">="),
            "le" => ("<=", ">"),
            "gt" | "greaterthan" => (">", "<="),
            "ge" => (">=", "<"),
            _ => return None,
        };
        let symbol = if is_negated { opposite } else { symbol };
        Some(match name {
            "containing" => format!("write `{argument} {symbol} {value}`"),
            _ => format!("write `{value} {symbol} {argument}`"),
        })
    }

    /// The fault of askama's `self.member`, where `word` is the place of `self`.
    fn member_of_self(&self, word: Range<usize>, member: &Expression) -> Fault {
        let source = self.tokens.source;
        if let Form::Call(name, arguments) = &member.form
            && !arguments.is_empty()
        {
            let construct = format!("a call of `{}` with arguments", &source[name.clone()]);
            return Fault::unsupported(name.clone(), &construct);
        }
        let help = format!("write `{}`, without `self.`", &source[member.span.clone()]);
        Fault::new(word, "templates have no `self`".to_owned()).help(help)
    }

    fn primary(&mut self) -> Read {
        let (start, token) = (self.tokens.next.start, self.tokens.peek());
        let form = match token {
            "(" => {
                self.tokens.advance();
                let inner = self.nested(Self::any)?;
                // All that can be done with a tuple can be done with a list.
                if self.tokens.take(",") {
                    let form = self.items(vec![inner], ")")?;
                    return Ok(self.since(start, form));
                }
                self.tokens.expect(")")?;
                // A name is read from its span.
                if matches!(inner.form, Form::Name) {
                    return Ok(inner);
                }
                inner.form
            }
            "[" => {
                self.tokens.advance();
                self.items(Vec::new(), "]")?
            }
            "true" | "True" | "false" | "False" => {
                Form::Literal(Value::Bool(self.tokens.advance().ends_with("rue")))
            }
            "none" | "None" | "not" => return Err(self.tokens.unexpected("a value")),
            _ if token.starts_with(['"', '\'']) => Form::Literal((*self.tokens.string()?).into()),
            _ if token.starts_with(|c: char| c == '-' || c.is_ascii_digit()) => {
                Form::Literal(Value::Integer(self.tokens.integer()?.into()))
            }
            _ if token.starts_with(starts_identifier) => {
                self.tokens.advance();
                let name = start..self.tokens.passed;
                if token == "self" && self.tokens.take(".") {
                    let member = self.nested(Self::primary)?;
                    return Err(self.member_of_self(name, &member));
                } else if self.tokens.take("(") {
                    Form::Call(name, self.arguments()?)
                } else {
                    Form::Name
                }
            }
            _ => return Err(self.tokens.unexpected("a value")),
        };
        Ok(self.since(start, form))
    }
}
