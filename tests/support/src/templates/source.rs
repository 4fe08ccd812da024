//! Writes a random template that is within the subset and has the right types.

use fastrand::Rng;

use super::caching::{CUT, Position};
use super::macros::{Callable, LIBRARY};
use super::{File, Reads};

#[derive(Clone, PartialEq)]
pub(super) enum Token {
    /// With no line end in it.
    Text(&'static str),
    LineEnd,
    /// A comment, or a statement other than `include`.
    Silent(String),
    /// The tag that calls a macro.
    Call(String),
    /// Any other tag.
    Loud(String),
}

impl Token {
    pub(super) fn text(&self) -> &str {
        match self {
            Self::Text(text) => text,
            Self::LineEnd => "\n",
            Self::Silent(tag) | Self::Call(tag) | Self::Loud(tag) => tag,
        }
    }
}

/// What the place being written has around it.
#[derive(Clone, Default)]
pub(super) struct Scope {
    /// Whether `tool` is the item of a loop or a parameter, and whether `dir` is.
    pub(super) has_tool: bool,
    pub(super) has_dir: bool,
    /// Whether a loop of this file or macro is open.
    pub(super) in_loop: bool,
    pub(super) may_include: bool,
    pub(super) parameters: Vec<&'static str>,
}

pub(super) struct Generator<'a> {
    pub(super) random: &'a mut Rng,
    pub(super) reads: Reads,
    is_jinja: bool,
    /// Whether no volatile input may be read yet.
    pub(super) is_stable: bool,
    pub(super) scope: Scope,
    pub(super) callables: Vec<Callable>,
    pub(super) tokens: Vec<Token>,
}

impl<'a> Generator<'a> {
    pub(super) fn new(random: &'a mut Rng, reads: Reads, is_jinja: bool) -> Self {
        Self {
            random,
            reads,
            is_jinja,
            is_stable: false,
            scope: Scope::default(),
            callables: Vec::new(),
            tokens: Vec::new(),
        }
    }

    pub(super) fn file(mut self, path: &'static str, position: Position) -> File {
        let is_shared = path.starts_with("__shared__");
        self.is_stable = matches!(position, Position::Before | Position::Around);
        self.scope.may_include = !is_shared;
        let has_boundary = match position {
            _ if is_shared => path.ends_with(CUT),
            Position::Anywhere | Position::Before => self.random.u8(..3) == 0,
            Position::Around => true,
            Position::After => false,
        };
        let mut when = None;
        if path.ends_with(LIBRARY) {
            self.library();
        } else if has_boundary {
            self.preamble(path);
            self.body_with_boundary(position);
        } else {
            if self.random.u8(..4) == 0 {
                when = Some(self.condition(1));
            }
            self.preamble(path);
            self.scope.has_tool = path.contains("tool") && self.reads >= Reads::Everything;
            // A call adds a level of its own, and each level makes the tests several times slower.
            self.body(if self.callables.is_empty() { 3 } else { 2 });
        }
        // A volatile input that no file reads is an error, so the last file of a block reads all.
        if !path.starts_with("__") && position != Position::Anywhere {
            self.print("note if b and dirs and issue.title");
        }
        if self.random.bool() {
            self.tokens.push(Token::LineEnd);
        }
        File {
            path,
            position,
            when,
            tokens: self.tokens,
        }
    }

    /// Only the file with the last boundary may have two, so that no block has more than four.
    fn body_with_boundary(&mut self, position: Position) {
        self.body(2);
        self.boundary();
        if position == Position::Around {
            if self.random.u8(..3) == 0 {
                self.body(0);
                self.boundary();
            }
            self.is_stable = false;
        }
        self.body(1);
    }

    pub(super) fn print(&mut self, value: &str) {
        let tag = self.tag(["{{", "}}"], value);
        self.tokens.push(Token::Loud(tag));
    }

    pub(super) fn pick(&mut self, options: &[&'static str]) -> &'static str {
        options[self.random.usize(..options.len())]
    }

    /// One of `settings`, or of the others that may be read here.
    pub(super) fn pick_input(
        &mut self,
        [settings, any, tool, dir, each]: [&[&'static str]; 5],
    ) -> &'static str {
        let mut options = settings.to_vec();
        let is_any = self.reads >= Reads::Everything;
        for (more, is_on) in [
            (any, is_any),
            (tool, self.scope.has_tool),
            (dir, self.scope.has_dir),
            (each, self.scope.in_loop),
        ] {
            options.extend(more.iter().filter(|_| is_on));
        }
        // There, it is an input like any other.
        options.retain(|it| self.reads != Reads::Undeclared || !it.contains("mode"));
        // The argument may be a constant, and it is an error if that is none of the choices.
        if self.scope.parameters.contains(&"name") {
            options.retain(|option| *option != "name == edit");
        }
        self.pick(&options)
    }

    pub(super) fn tag(&mut self, [open, close]: [&str; 2], inner: &str) -> String {
        let (plus_before, plus_after) = if self.is_jinja && open == "{%" {
            ("+ ", " +")
        } else {
            (" ", " ")
        };
        let before = self.pick(&[" ", " ", " ", " ", plus_before, "- ", "\n "]);
        let after = self.pick(&[" ", " ", " ", plus_after, "", " -"]);
        format!("{open}{before}{inner}{after}{close}")
    }

    /// Half of them stand on a line of their own.
    pub(super) fn statement(&mut self, inner: &str) {
        let (tag, is_alone) = (self.tag(["{%", "%}"], inner), self.random.bool());
        if is_alone {
            let indent = self.pick(&["", "", "  ", "\t"]);
            self.tokens.extend([Token::LineEnd, Token::Text(indent)]);
        }
        let is_include = inner.starts_with("include");
        self.tokens.push(if is_include {
            Token::Loud(tag)
        } else {
            Token::Silent(tag)
        });
        self.tokens.extend(is_alone.then_some(Token::LineEnd));
    }

    pub(super) fn body(&mut self, depth: u8) {
        for _ in 0..self.random.u8(..6) {
            if !self.callables.is_empty() && self.random.u8(..8) == 0 {
                self.call();
                continue;
            }
            match self.random.u8(..if depth == 0 { 9 } else { 14 }) {
                0..=2 => {
                    let text = self.pick(&[
                        "word",
                        "é 日本.",
                        " ",
                        "  ",
                        "\t",
                        "x ",
                        " y",
                        "{ a }",
                        "}}",
                        "%}",
                        "\u{A0}z",
                        "<",
                        "</",
                        ">",
                    ]);
                    self.tokens.push(Token::Text(text));
                }
                3 | 4 => self.tokens.push(Token::LineEnd),
                5 | 6 => {
                    let value = self.readable(Self::value);
                    self.print(&value);
                }
                7 => self.comment_or_raw(),
                8 if !self.scope.may_include => {}
                8 if self.scope.has_tool => self.statement("include 'tool.j2'"),
                8 => self.statement("include \"part.md\""),
                9 if self.reads == Reads::Undeclared => self.guarded(depth - 1),
                9..=11 => self.branch(depth - 1),
                _ if self.reads >= Reads::Everything => self.each(depth - 1),
                _ => {}
            }
        }
    }

    fn comment_or_raw(&mut self) {
        if self.random.bool() {
            let comment = self.tag(["{#", "#}"], "a {{ note");
            return self.tokens.push(Token::Silent(comment));
        }
        self.statement("raw");
        let text = self.pick(&["{{ gap }}", " {% if %} ", "{ {# b", ""]);
        self.tokens.push(Token::Text(text));
        self.statement("endraw");
    }

    fn branch(&mut self, depth: u8) {
        for keyword in ["if", "elif", "elif"]
            .into_iter()
            .take(self.random.usize(1..=3))
        {
            let condition = self.condition(2);
            self.statement(&format!("{keyword} {condition}"));
            self.body(depth);
        }
        if self.random.bool() {
            self.statement("else");
            self.body(depth);
        }
        self.statement("endif");
    }

    fn each(&mut self, depth: u8) {
        let outer = self.scope.clone();
        let head = self.readable(|this| {
            let head = this.pick_input([
                &[],
                &["for tool in tools", "for dir in dirs"],
                &["for dir in tool.args"],
                &[],
                &[],
            ]);
            head.to_owned()
        });
        self.scope.has_tool |= head.starts_with("for tool");
        self.scope.has_dir |= head.starts_with("for dir");
        self.scope.in_loop = false;
        let filter = (self.random.u8(..3) == 0).then(|| format!(" if {}", self.condition(1)));
        self.statement(&format!("{head}{}", filter.unwrap_or_default()));
        self.scope.in_loop = true;
        self.body(depth);
        self.scope = outer.clone();
        if self.random.u8(..4) == 0 {
            // Jinja's `loop` is not that of an outer loop here.
            self.scope.in_loop = false;
            self.statement("else");
            self.body(depth);
            self.scope = outer;
        }
        self.statement("endfor");
    }

    /// Reads what only a test or a loop around it gives.
    fn guarded(&mut self, depth: u8) {
        let all = [
            ("if maybe", "maybe"),
            ("if maybe is defined and a", "maybe | trim"),
            ("if not (maybe is none or b)", "maybe | length"),
            ("if count is not none and count > 1", "count"),
            ("if owner and owner.nick", "owner.nick"),
            ("if owner", "owner.name()"),
            (
                "for key, number in env.items()",
                "key if number else number",
            ),
            (
                "for key, number in env | items if key != name",
                "loop.index0",
            ),
            ("for number, text in steps", "text or number"),
            ("for step in steps", "step[1]"),
            ("for extra in extras", "extra"),
        ];
        let (head, value) = all[self.random.usize(..all.len())];
        if !self.may_read(head) {
            return;
        }
        self.statement(head);
        self.print(value);
        self.body(depth);
        self.statement(if head.starts_with("if") {
            "endif"
        } else {
            "endfor"
        });
    }

    fn value(&mut self) -> String {
        let text = |this: &mut Self| {
            this.pick_input([
                &["edit | trim", "company"],
                &["name", "note", "(note or name)", "dirs | join('\\n')"],
                &["tool.name"],
                &["dir"],
                &[],
            ])
        };
        match self.random.u8(..8) {
            0 => format!(
                "{} if {} else {}",
                self.plain_value(),
                self.condition(1),
                self.plain_value()
            ),
            1 => format!("{} if {}", self.plain_value(), self.condition(1)),
            2 | 3 if self.reads >= Reads::Filtered => {
                let filters = [
                    "trim",
                    "e",
                    "upper",
                    "lower",
                    "tojson",
                    "indent",
                    "indent(2, true)",
                    "indent(blank=true, width=1)",
                    "replace('é', '<')",
                    "replace('', '/')",
                    "default('none', true)",
                ];
                let [first, second] = [self.pick(&filters), self.pick(&filters)];
                let end = self.pick(&["", "", "", " | length"]);
                format!("{} | {first} | {second}{end}", text(self))
            }
            4 if self.reads == Reads::Undeclared => {
                let all = [
                    "maybe | default('none')",
                    "maybe or name",
                    "count | default(turns)",
                    "owner.name() if owner else folder",
                    "(name if a) | default('b')",
                    "folder",
                ];
                self.pick(&all).to_owned()
            }
            _ => self.plain_value().to_owned(),
        }
    }

    fn plain_value(&mut self) -> &'static str {
        self.pick_input([
            &[
                "edit",
                "mode",
                "company",
                "most",
                "'it\\'s'",
                "\"}}\\n\"",
                "7",
            ],
            &[
                "name",
                "note",
                "turns",
                "issue.title",
                "issue.type",
                "dirs | join(', ')",
                "dirs|join",
                "dirs | join(\"\\n\")",
                "tools | length",
                "name | length",
                "note or name or 'none'",
                "turns or name",
                "name and note",
                "note | default('none')",
                "issue['title']",
                "kinds | join('/')",
            ],
            &["tool.name", "tool.args | join(' ')", "tool.args|length"],
            &["dir"],
            &["loop.index", "loop.index0"],
        ])
    }

    fn condition(&mut self, depth: u8) -> String {
        self.readable(|this| this.any_condition(depth))
    }

    fn any_condition(&mut self, depth: u8) -> String {
        let choice = self.random.u8(..if depth == 0 { 1 } else { 9 });
        let mut operand = || self.condition(depth.saturating_sub(1));
        match choice {
            5 => format!("not {}", operand()),
            6 => format!("{} and {}", operand(), operand()),
            7 => format!("{} or {}", operand(), operand()),
            8 => format!("not ({} or {})", operand(), operand()),
            4 if self.reads == Reads::Undeclared => {
                let all = [
                    "maybe",
                    "count",
                    "owner",
                    "env",
                    "extras",
                    "count is none",
                    "'x' in env",
                    "(maybe and maybe == name)",
                ];
                self.pick(&all).to_owned()
            }
            3 if self.reads >= Reads::Filtered => {
                let all = [
                    "name | trim",
                    "note | trim == name | trim",
                    "dirs | join == 'x'",
                    "name | e in note | e",
                    "name | lower == note | lower",
                    "name | upper == 'X'",
                ];
                self.pick(&all).to_owned()
            }
            _ => self.test().to_owned(),
        }
    }

    fn test(&mut self) -> &'static str {
        self.pick_input([
            &[
                "a",
                "b",
                "a",
                "b",
                "beta",
                "true",
                "a == b",
                "b != false",
                "edit == 'patch'",
                "\"whole\" != edit",
                "edit in ['whole', \"by-line\"]",
                "edit not in ['patch',]",
                "mode == 'chat'",
                "most > 1",
                "company == 'Acme'",
            ],
            &[
                "name",
                "name == note",
                "note != 'x'",
                "'' == note",
                "name in ['x', company]",
                "name == edit",
                "turns",
                "turns < 0",
                "turns >= most",
                "-1 <= turns",
                "turns > dirs | length",
                "dirs",
                "dirs | length == 1",
                "'x' in dirs",
                "name not in dirs",
                "edit in dirs",
                "tools",
                "issue.title",
                "issue.type == 'bug'",
                "'task' in kinds",
                "issue.type in kinds",
                "'/' in name",
                "note in name",
                "name | length > 2",
                "(note or name) == 'x'",
                "turns in [1, 3]",
                "note is defined",
            ],
            &[
                "tool.safe",
                "tool.args",
                "tool.name == name",
                "tool.name in dirs",
            ],
            &["dir", "dir == 'x'"],
            &[
                "loop.first",
                "loop.last",
                "loop.index == 2",
                "loop.index <= turns",
                "loop.index0 == 1",
            ],
        ])
    }
}
