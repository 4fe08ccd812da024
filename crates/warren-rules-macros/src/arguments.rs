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
        let mut arguments = Self::default();
        let mut is_first = true;
        while !is_finished(input) {
            let outcome = if is_first {
                arguments.read_first(which, input)
            } else {
                arguments.read_next(which, input)
            };
            is_first = false;
            if let Err(mistake) = outcome {
                arguments.mistakes.push(mistake);
                while !input.is_empty() && !input.peek(Token![,]) {
                    input.parse::<TokenTree>()?;
                }
            }
        }
        input.parse::<TokenStream>()?;
        if let Err(mistake) = arguments.check(which) {
            arguments.mistakes.push(mistake);
        }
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
        if let Some(dir) = &self.dir {
            call += &format!(", dir = \"{}\"", dir.value());
        }
        if let Some(settings) = &self.settings {
            call += &format!(", settings = \"{}\"", settings.value());
        }
        if self.untracked {
            call += ", untracked";
        }
        call + ")"
    }

    /// An item, a path, or an option if the path is left out.
    fn read_first(&mut self, which: Macro, input: ParseStream) -> Result<()> {
        if which != Macro::Derive && starts_item(input) {
            return self.read_item(input);
        }
        if starts_option(which, input) {
            return self.read_option(which, input);
        }
        self.path = Some(text(input, "the path")?);
        Ok(())
    }

    fn read_next(&mut self, which: Macro, input: ParseStream) -> Result<()> {
        expect::<Token![,]>(input, "expected a comma")?;
        self.read_option(which, input)
    }

    fn read_item(&mut self, input: ParseStream) -> Result<()> {
        let mut item = Item::default();
        let head = item.read_up_to_keyword(input);
        let is_module = head.is_ok() && input.peek(Token![mod]);
        let outcome = head.and_then(|()| item.read_keyword_and_name(input));
        // The form is kept after a mistake too, as it decides what stands in for the item.
        self.form = if is_module {
            Form::Module(item)
        } else {
            Form::Enum(item)
        };
        outcome?;
        if !is_finished(input) && !input.peek(Token![,]) {
            expect::<Token![=]>(input, "expected `=` and the path")?;
            self.path = Some(text(input, "the path")?);
        }
        Ok(())
    }

    fn read_option(&mut self, which: Macro, input: ParseStream) -> Result<()> {
        let option = word(input, "expected an option")?;
        let name = option.to_string();
        if !which.options().contains(&name.as_str()) {
            let mut message = format!("there is no option `{}`", visible(&name));
            if let Some(guess) = nearest(&name, which.options().iter().copied()) {
                message += &format!("; did you mean `{guess}`?");
            }
            return Err(Error::new(option.span(), message));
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
            "display" => self.display.replace(display_flag(input)?).is_some(),
            "crate" => self.facade.replace(crate_path(input)?).is_some(),
            _ if input.peek(Token![=]) => return Err(input.error("`untracked` takes no value")),
            _ => mem::replace(&mut self.untracked, true),
        };
        if was_given {
            return Err(Error::new(
                option.span(),
                format!("`{name}` is given twice"),
            ));
        }
        Ok(())
    }

    /// Whether the arguments fit each other.
    fn check(&self, which: Macro) -> Result<()> {
        let misplaced = match self.form {
            Form::Enum(_) => refuse(&self.mode, "an enum has every mode, so it takes no `mode`"),
            Form::Module(_) => refuse(&self.mode, "a module has every mode, so it takes no `mode`"),
            Form::Expression => refuse(&self.default, "only an enum or a module takes a `default`"),
        };
        misplaced?;
        // After another mistake, the path may only seem to be missing.
        if self.path.is_some() || !self.mistakes.is_empty() {
            return Ok(());
        }
        let message = match which {
            Macro::Rules => return Ok(()),
            Macro::Directives => "expected the path of a config",
            Macro::Derive => "expected `#[render(…)]` with the path of a folder",
        };
        Err(Error::new(Span::call_site(), message))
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
            self.visibility = quote!(#keyword);
            if input.peek(token::Paren) {
                let scope: Group = input.parse()?;
                self.visibility = quote!(#keyword #scope);
            }
        }
        Ok(())
    }

    fn read_keyword_and_name(&mut self, input: ParseStream) -> Result<()> {
        if !input.peek(Token![enum]) && !input.peek(Token![mod]) {
            return Err(Error::new(input.span(), "expected `enum` or `mod`"));
        }
        let keyword = Ident::parse_any(input)?;
        self.name = Some(word(input, &format!("expected a name after `{keyword}`"))?);
        Ok(())
    }
}

/// Fails if `option` is given.
fn refuse(option: &Option<LitStr>, message: &str) -> Result<()> {
    match option {
        Some(value) => Err(Error::new(value.span(), message)),
        None => Ok(()),
    }
}

fn starts_item(input: ParseStream) -> bool {
    input.peek(Token![#])
        || input.peek(Token![pub])
        || input.peek(Token![enum])
        || input.peek(Token![mod])
}

fn starts_option(which: Macro, input: ParseStream) -> bool {
    let Ok(word) = Ident::parse_any(&input.fork()) else {
        return false;
    };
    input.peek2(Token![=]) || which.options().iter().any(|option| word == option)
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

/// `= false` or `= true`.
fn display_flag(input: ParseStream) -> Result<bool> {
    let message = "expected `display = false`";
    expect::<Token![=]>(input, message)?;
    Ok(expect::<LitBool>(input, message)?.value)
}

/// `= a::b`, where the path may be in quotes, as serde has it.
fn crate_path(input: ParseStream) -> Result<TokenStream> {
    let message = "expected `crate = path`";
    let mut path = TokenStream::new();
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
