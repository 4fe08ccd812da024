//! Reads a macro's arguments, and points at the wrong ones.

use proc_macro::{Delimiter, Ident, Span, TokenStream, TokenTree};
use warren_rules_compiler::{Root, nearest, visible};

const DEFAULT_ROOT: &str = ".toolpack/rules";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Macro {
    Rules,
    Directives,
}

impl Macro {
    fn options(self) -> &'static [&'static str] {
        match self {
            Self::Rules => &["mode", "untracked"],
            Self::Directives => &["mode", "dir", "settings", "untracked"],
        }
    }

    pub(crate) fn usage(self) -> &'static str {
        match self {
            Self::Rules => concat!(
                "help: the forms are\n",
                "    rules!(\".warren/rules\")\n",
                "    rules!(\".warren/rules\", mode = \"chat\")\n",
                "    rules!(pub enum Mode = \".warren/rules\")\n",
                "and each may end in `, untracked`",
            ),
            Self::Directives => concat!(
                "help: the forms are\n",
                "    directives!(\"config.toml\")\n",
                "    directives!(\"config.toml\", mode = \"chat\")\n",
                "    directives!(pub enum Workspace = \"config.toml\")\n",
                "and each may end in `, dir = \"…\"` and `, settings = \"…\"`",
            ),
        }
    }
}

/// As much of the arguments as made sense, so that a mistake can be given the right stand-in.
#[derive(Default)]
pub(crate) struct Arguments {
    pub(crate) path: Option<Text>,
    pub(crate) enumeration: Option<Enumeration>,
    pub(crate) mode: Option<Text>,
    pub(crate) dir: Option<Text>,
    pub(crate) settings: Option<Text>,
    pub(crate) untracked: bool,
    pub(crate) mistakes: Vec<(Span, String)>,
}

/// The value of a string literal.
pub(crate) struct Text {
    pub(crate) value: String,
    pub(crate) span: Span,
}

pub(crate) struct Enumeration {
    /// The attributes and the visibility.
    pub(crate) head: Vec<TokenTree>,
    /// `None` after a mistake.
    pub(crate) name: Option<Ident>,
}

impl Arguments {
    pub(crate) fn parse(which: Macro, input: TokenStream) -> Self {
        let mut tokens = flattened(input);
        if tokens
            .last()
            .is_some_and(|last| is_punct(last, ',') || is_punct(last, ';'))
        {
            tokens.pop();
        }
        let mut arguments = Self::default();
        for (index, argument) in tokens.split(|token| is_punct(token, ',')).enumerate() {
            let keyword = argument.iter().position(|token| is_word(token, "enum"));
            match (argument, keyword) {
                ([], _) if tokens.is_empty() => {}
                ([], _) => arguments.refuse(
                    Span::call_site(),
                    "an argument is missing before a comma".into(),
                ),
                (_, Some(keyword)) if index == 0 => arguments.read_enum(argument, keyword),
                ([TokenTree::Ident(name), rest @ ..], _)
                    if index > 0 || is_option(which, name, rest) =>
                {
                    arguments.read_option(which, name, rest);
                }
                ([first, ..], _) if index > 0 => {
                    arguments.refuse(first.span(), "expected an option".into())
                }
                ([first, ..], _) => {
                    arguments.path = arguments.text("the path", first.span(), argument)
                }
            }
        }
        if let (Some(_), Some(mode)) = (&arguments.enumeration, &arguments.mode) {
            arguments.refuse(
                mode.span,
                "an enum has every mode, so it takes no `mode`".into(),
            );
        }
        if which == Macro::Directives && arguments.path.is_none() && arguments.mistakes.is_empty() {
            arguments.refuse(Span::call_site(), "expected the path of a config".into());
        }
        arguments
    }

    pub(crate) fn root_path(&self) -> &str {
        self.path.as_ref().map_or(DEFAULT_ROOT, |path| &path.value)
    }

    pub(crate) fn root_span(&self) -> Span {
        self.path
            .as_ref()
            .map_or_else(Span::call_site, |path| path.span)
    }

    pub(crate) fn root(&self, which: Macro) -> Root {
        let value = |option: &Option<Text>| option.as_ref().map(|text| text.value.clone());
        let path = self.root_path().to_owned();
        match which {
            Macro::Rules => Root::Folder(path),
            Macro::Directives => Root::Config {
                path,
                dir: value(&self.dir),
                settings: value(&self.settings),
            },
        }
    }

    fn read_enum(&mut self, argument: &[TokenTree], keyword: usize) {
        let (head, rest) = (&argument[..keyword], &argument[keyword + 1..]);
        let name = match rest {
            [TokenTree::Ident(name), ..] => Some(name.clone()),
            _ => None,
        };
        match (&name, rest) {
            (None, _) => self.refuse(
                argument[keyword].span(),
                "expected a name after `enum`".into(),
            ),
            (_, [_, equals, path @ ..]) if is_punct(equals, '=') => {
                self.path = self.text("the path", equals.span(), path)
            }
            (_, [_, other, ..]) => self.refuse(other.span(), "expected `=` and the path".into()),
            _ => {}
        }
        self.enumeration = Some(Enumeration {
            head: head.to_vec(),
            name,
        });
    }

    fn read_option(&mut self, which: Macro, name: &Ident, rest: &[TokenTree]) {
        let (word, span) = (name.to_string(), name.span());
        if !which.options().contains(&word.as_str()) {
            let guess = nearest(&word, which.options().iter().copied());
            let guess = guess.map_or(String::new(), |guess| format!("; did you mean `{guess}`?"));
            return self.refuse(
                span,
                format!("there is no option `{}`{guess}", visible(&word)),
            );
        }
        let was_given = match (word.as_str(), rest) {
            ("untracked", []) => std::mem::replace(&mut self.untracked, true),
            ("untracked", [extra, ..]) => {
                return self.refuse(extra.span(), "`untracked` takes no value".into());
            }
            (_, [equals, value @ ..]) if is_punct(equals, '=') => {
                let text = self.text(&format!("`{word}`"), equals.span(), value);
                let option = match word.as_str() {
                    "mode" => &mut self.mode,
                    "dir" => &mut self.dir,
                    _ => &mut self.settings,
                };
                std::mem::replace(option, text).is_some()
            }
            _ => return self.refuse(span, format!("expected `{word} = \"…\"`")),
        };
        if was_given {
            self.refuse(span, format!("`{word}` is given twice"));
        }
    }

    /// `tokens` as one string literal. If there are none, the mistake is shown at `before`.
    fn text(&mut self, what: &str, before: Span, tokens: &[TokenTree]) -> Option<Text> {
        let span = tokens.first().map_or(before, TokenTree::span);
        let literal = tokens
            .first()
            .and_then(|token| litrs::StringLit::try_from(token).ok());
        match (
            literal.filter(|literal| literal.suffix().is_empty()),
            tokens.get(1),
        ) {
            (None, _) => self.refuse(span, format!("{what} must be a string literal")),
            (_, Some(extra)) => self.refuse(extra.span(), "expected a comma".into()),
            (Some(literal), _) if literal.value().is_empty() => {
                self.refuse(span, format!("{what} is empty"))
            }
            (Some(literal), _) => {
                return Some(Text {
                    value: literal.value().to_owned(),
                    span,
                });
            }
        }
        None
    }

    fn refuse(&mut self, span: Span, message: String) {
        self.mistakes.push((span, message));
    }
}

/// Whether a first argument that starts with a word is an option, rather than a path gone wrong.
fn is_option(which: Macro, name: &Ident, rest: &[TokenTree]) -> bool {
    rest.first().is_some_and(|next| is_punct(next, '='))
        || which.options().contains(&name.to_string().as_str())
}

/// Opens the invisible groups in which a user's own macro hands on its arguments.
pub(crate) fn flattened(input: TokenStream) -> Vec<TokenTree> {
    let open = |token: TokenTree| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            flattened(group.stream())
        }
        token => vec![token],
    };
    input.into_iter().flat_map(open).collect()
}

fn is_punct(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted)
}

pub(crate) fn is_word(token: &TokenTree, wanted: &str) -> bool {
    matches!(token, TokenTree::Ident(word) if word.to_string() == wanted)
}
