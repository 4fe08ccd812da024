//! Reads a macro's arguments, and points at the wrong ones.

use std::mem;

use proc_macro2::{Group, Ident, Punct, Span, TokenStream, TokenTree};
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{Error, LitBool, LitStr, Result, Token, bracketed, token};
use warren_rules_compiler::{Root, nearest, visible};

syn::custom_keyword!(cfg);

const DEFAULT_ROOT: &str = ".toolpack/rules";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Macro {
    Rules,
    Directives,
    Derive,
}

impl Macro {
    fn options(self) -> &'static [&'static str] {
        match self {
            Self::Rules => &["mode", "default", "untracked"],
            Self::Directives => &["mode", "default", "dir", "settings", "untracked"],
            Self::Derive => &["mode", "untracked", "display", "crate"],
        }
    }

    pub(crate) fn usage(self) -> &'static str {
        match self {
            Self::Rules => concat!(
                "help: the forms are\n",
                "    rules!(\".warren/rules\")\n",
                "    rules!(\".warren/rules\", mode = \"chat\")\n",
                "    rules!(pub enum Mode = \".warren/rules\")\n",
                "    rules!(pub enum Mode = \".warren/rules\", default = \"chat\")\n",
                "    rules!(pub mod system = \".warren/rules\")\n",
                "and each may end in `, untracked`",
            ),
            Self::Derive => concat!(
                "help: below the derive, write\n",
                "    #[render(\"prompts\", mode = \"worker\")]\n",
                "which may end in `, untracked`, `, display = false` and `, crate = path`",
            ),
            Self::Directives => concat!(
                "help: the forms are\n",
                "    directives!(\"config.toml\")\n",
                "    directives!(\"config.toml\", mode = \"chat\")\n",
                "    directives!(pub enum Workspace = \"config.toml\")\n",
                "    directives!(pub enum Workspace = \"config.toml\", default = \"chat\")\n",
                "    directives!(pub mod system = \"config.toml\")\n",
                "and each may end in `, dir = \"…\"` and `, settings = \"…\"`",
            ),
        }
    }
}

/// As much of the arguments as made sense, so that a mistake can be given the right stand-in.
#[derive(Default)]
pub(crate) struct Arguments {
    pub(crate) form: Form,
    path: Option<LitStr>,
    pub(crate) mode: Option<LitStr>,
    pub(crate) default: Option<LitStr>,
    dir: Option<LitStr>,
    settings: Option<LitStr>,
    pub(crate) untracked: bool,
    pub(crate) display: Option<bool>,
    pub(crate) facade: Option<TokenStream>,
    pub(crate) mistakes: Vec<Error>,
}

/// What a call expands to.
#[derive(Default)]
pub(crate) enum Form {
    #[default]
    Expression,
    Enum(Item),
    Module(Item),
}

/// The head of the item that a call declares.
#[derive(Default)]
pub(crate) struct Item {
    pub(crate) attributes: TokenStream,
    /// The `#[cfg]`s among the attributes, which must govern the item's impls too.
    pub(crate) conditions: TokenStream,
    pub(crate) visibility: TokenStream,
    /// `None` after a mistake.
    pub(crate) name: Option<Ident>,
}

impl Arguments {
    /// Reads all of `input`. After a mistake it goes on at the next comma.
    pub(crate) fn parse(which: Macro, input: ParseStream) -> Result<Self> {
        let (mut arguments, mut is_first) = (Self::default(), true);
        while !is_finished(input) {
            let outcome = if mem::take(&mut is_first) {
                arguments.read_first(which, input)
            } else {
                expect::<Token![,]>(input, "expected a comma")
                    .and_then(|_| arguments.read_option(which, input))
            };
            if let Err(mistake) = outcome {
                arguments.mistakes.push(mistake);
                while !input.is_empty() && !input.peek(Token![,]) {
                    input.parse::<TokenTree>()?;
                }
            }
        }
        input.parse::<TokenStream>()?;
        arguments.mistakes.extend(arguments.check(which).err());
        Ok(arguments)
    }

    pub(crate) fn root_path(&self) -> String {
        self.path
            .as_ref()
            .map_or(DEFAULT_ROOT.into(), LitStr::value)
    }

    pub(crate) fn root_span(&self) -> Span {
        self.path.as_ref().map_or(Span::call_site(), LitStr::span)
    }

    pub(crate) fn root(&self, which: Macro) -> Root {
        match which {
            Macro::Rules | Macro::Derive => Root::Folder(self.root_path()),
            Macro::Directives => Root::Config {
                path: self.root_path(),
                dir: self.dir.as_ref().map(LitStr::value),
                settings: self.settings.as_ref().map(LitStr::value),
            },
        }
    }

    /// This call in the module form, for a message.
    pub(crate) fn as_module(&self, which: Macro) -> String {
        let name = if which == Macro::Rules {
            "rules"
        } else {
            "directives"
        };
        let mut call = format!("{name}!(mod system = \"{}\"", self.root_path());
        for (option, path) in [("dir", &self.dir), ("settings", &self.settings)] {
            call.extend(
                path.iter()
                    .map(|it| format!(", {option} = \"{}\"", it.value())),
            );
        }
        call + if self.untracked { ", untracked)" } else { ")" }
    }

    /// An item, a path, or an option if the path is left out.
    fn read_first(&mut self, which: Macro, input: ParseStream) -> Result<()> {
        let is_option = input.fork().call(Ident::parse_any).is_ok_and(|word| {
            input.peek2(Token![=]) || which.options().iter().any(|option| word == option)
        });
        let is_keyword = input.peek(Token![enum]) || input.peek(Token![mod]);
        if which != Macro::Derive
            && (input.peek(Token![#]) || input.peek(Token![pub]) || is_keyword)
        {
            self.read_item(input)
        } else if is_option {
            self.read_option(which, input)
        } else {
            self.path = Some(text(input, "the path")?);
            Ok(())
        }
    }

    fn read_item(&mut self, input: ParseStream) -> Result<()> {
        let (mut item, mut form) = (Item::default(), Form::Enum as fn(Item) -> Form);
        let name = item.read_up_to_keyword(input).and_then(|()| {
            if input.parse::<Option<Token![mod]>>()?.is_some() {
                form = Form::Module;
                return word(input, "expected a name after `mod`");
            }
            expect::<Token![enum]>(input, "expected `enum` or `mod`")?;
            word(input, "expected a name after `enum`")
        });
        item.name = name.clone().ok();
        self.form = form(item);
        name?;
        if !is_finished(input) && !input.peek(Token![,]) {
            expect::<Token![=]>(input, "expected `=` and the path")?;
            self.path = Some(text(input, "the path")?);
        }
        Ok(())
    }

    fn read_option(&mut self, which: Macro, input: ParseStream) -> Result<()> {
        let option = word(input, "expected an option")?;
        let (name, span) = (option.to_string(), option.span());
        if !which.options().contains(&name.as_str()) {
            let guess = nearest(&name, which.options().iter().copied());
            let guess = guess.map_or(String::new(), |guess| format!("; did you mean `{guess}`?"));
            let message = format!("there is no option `{}`{guess}", visible(&name));
            return Err(Error::new(span, message));
        }
        let value = || {
            expect::<Token![=]>(input, &format!("expected `{name} = \"…\"`"))?;
            text(input, &format!("`{name}`"))
        };
        let was_given = match name.as_str() {
            "mode" => self.mode.replace(value()?).is_some(),
            "default" => self.default.replace(value()?).is_some(),
            "dir" => self.dir.replace(value()?).is_some(),
            "settings" => self.settings.replace(value()?).is_some(),
            "display" => {
                let message = "expected `display = false`";
                let flag = expect::<Token![=]>(input, message)
                    .and_then(|_| expect::<LitBool>(input, message))?;
                self.display.replace(flag.value).is_some()
            }
            "crate" => self.facade.replace(path(input)?).is_some(),
            _ if input.peek(Token![=]) => return Err(input.error("`untracked` takes no value")),
            _ => mem::replace(&mut self.untracked, true),
        };
        if was_given {
            return Err(Error::new(span, format!("`{name}` is given twice")));
        }
        Ok(())
    }

    /// Whether the arguments fit each other.
    fn check(&self, which: Macro) -> Result<()> {
        let (span, message) = match (&self.form, &self.mode, &self.default) {
            (Form::Enum(_), Some(mode), _) => {
                (mode.span(), "an enum has every mode, so it takes no `mode`")
            }
            (Form::Module(_), Some(mode), _) => (
                mode.span(),
                "a module has every mode, so it takes no `mode`",
            ),
            (Form::Expression, _, Some(mode)) => {
                (mode.span(), "only an enum or a module takes a `default`")
            }
            _ if which == Macro::Directives && self.path.is_none() && self.mistakes.is_empty() => {
                (Span::call_site(), "expected the path of a config")
            }
            _ if which == Macro::Derive && self.path.is_none() && self.mistakes.is_empty() => (
                Span::call_site(),
                "expected `#[render(…)]` with the path of a folder",
            ),
            _ => return Ok(()),
        };
        Err(Error::new(span, message))
    }
}

impl Item {
    fn read_up_to_keyword(&mut self, input: ParseStream) -> Result<()> {
        while input.peek(Token![#]) {
            let pound: Punct = input.parse()?;
            let content;
            bracketed!(content in input.fork());
            let brackets: Group = input.parse()?;
            self.attributes.extend(quote!(#pound #brackets));
            if content.peek(cfg) {
                self.conditions.extend(quote!(#pound #brackets));
            }
        }
        if input.peek(Token![pub]) {
            let keyword = Ident::parse_any(input)?;
            let scope = input.peek(token::Paren).then(|| input.parse::<Group>());
            let scope = scope.transpose()?;
            self.visibility = quote!(#keyword #scope);
        }
        Ok(())
    }
}

/// Whether nothing is left but a comma or a semicolon.
fn is_finished(input: ParseStream) -> bool {
    let rest = input.fork();
    if rest.parse::<Token![,]>().is_err() {
        _ = rest.parse::<Token![;]>();
    }
    rest.is_empty()
}

fn expect<T: syn::parse::Parse>(input: ParseStream, message: &str) -> Result<T> {
    let span = input.span();
    input.parse().map_err(|_| Error::new(span, message))
}

/// An identifier or a keyword: which words are reserved depends on the caller's edition.
fn word(input: ParseStream, message: &str) -> Result<Ident> {
    Ident::parse_any(input).map_err(|_| Error::new(input.span(), message))
}

/// `= a::b`, where the path may be in quotes, as serde has it.
fn path(input: ParseStream) -> Result<TokenStream> {
    let (message, mut path) = ("expected `crate = path`", TokenStream::new());
    expect::<Token![=]>(input, message)?;
    let span = input.span();
    if input.peek(LitStr) {
        path = text(input, "`crate`")?.value().parse().unwrap_or_default();
    }
    while !input.is_empty() && !input.peek(Token![,]) {
        path.extend([input.parse::<TokenTree>()?]);
    }
    if path.is_empty() {
        Err(Error::new(span, message))
    } else {
        Ok(path)
    }
}

fn text(input: ParseStream, what: &str) -> Result<LitStr> {
    let not_a_string = format!("{what} must be a string literal");
    let literal: LitStr = expect(input, &not_a_string)?;
    if !literal.suffix().is_empty() {
        Err(Error::new(literal.span(), not_a_string))
    } else if literal.value().is_empty() {
        Err(Error::new(literal.span(), format!("{what} is empty")))
    } else {
        Ok(literal)
    }
}
