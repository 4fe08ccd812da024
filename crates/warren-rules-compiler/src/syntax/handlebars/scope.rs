//! What a Handlebars path stands for within the blocks around it.

use std::cell::OnceCell;
use std::collections::HashSet;

use crate::identifier::is_identifier;
use crate::limits;

const JINJAS_WORDS: &str = "loop not and or in is if else none None true True false False mode";

pub(super) enum Helper<'s> {
    /// One in which names mean what they do around it.
    Branch,
    /// With the item's name in Jinja, and what `as |…|` calls it, if anything.
    Each {
        item: String,
        alias: &'s str,
    },
    /// With the record's path in Jinja.
    With(String),
    Unknown,
}

pub(super) struct Scope<'s> {
    source: &'s str,
    blocks: Vec<Helper<'s>>,
    /// How many more are open than are followed.
    excess: usize,
    /// The names that the file reaches by `../` or `@root`, which no item may hide.
    outer_names: OnceCell<HashSet<&'s str>>,
}

impl<'s> Scope<'s> {
    pub(super) fn new(source: &'s str) -> Self {
        let (blocks, excess, outer_names) = Default::default();
        Self {
            source,
            blocks,
            excess,
            outer_names,
        }
    }

    pub(super) fn open(&mut self, block: Helper<'s>) {
        match self.blocks.len() < limits::LEVELS {
            true => self.blocks.push(block),
            false => self.excess += 1,
        }
    }

    pub(super) fn close(&mut self) {
        match self.excess {
            0 => drop(self.blocks.pop()),
            _ => self.excess -= 1,
        }
    }

    /// Says whether the `else` is that of an `if`.
    pub(super) fn enter_else(&mut self) -> bool {
        let block = self
            .blocks
            .last_mut()
            .map(|it| std::mem::replace(it, Helper::Branch));
        matches!(block, None | Some(Helper::Branch))
    }

    /// The blocks that give `this` a new meaning, from the innermost.
    fn contexts(&self) -> impl Iterator<Item = &Helper<'s>> {
        self.blocks
            .iter()
            .rev()
            .filter(|it| !matches!(it, Helper::Branch))
    }

    pub(super) fn is_in_block(&self) -> bool {
        self.contexts().next().is_some()
    }

    /// What `this` is in Jinja, within a block.
    pub(super) fn prefix(&self) -> Option<&str> {
        self.contexts().next()?.this()
    }

    pub(super) fn name_for_item(&self, list: &str, alias: &str) -> String {
        let plural = list.rsplit('.').next().unwrap_or(list);
        let singular = match plural.strip_suffix("ies") {
            Some(stem) => format!("{stem}y"),
            None => plural.strip_suffix('s').unwrap_or("item").to_owned(),
        };
        let outer_names = self.outer_names.get_or_init(|| {
            let marks = ["../", "@root.", "@root/"].into_iter();
            let rests = marks.flat_map(|mark| self.source.split(mark).skip(1));
            rests
                .filter_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_').next())
                .collect()
        });
        let is_free = |name: &String| {
            let mut taken = self
                .contexts()
                .filter_map(|it| it.this()?.split('.').next());
            is_name(name) && !outer_names.contains(&**name) && taken.all(|it| it != name)
        };
        let numbered = (2..).map(|number| format!("item{number}"));
        let mut names = [alias.to_owned(), singular, "item".to_owned()]
            .into_iter()
            .chain(numbered);
        names.find(is_free).unwrap_or_default()
    }

    /// The Jinja for `written`, if there is any.
    pub(super) fn path(&self, written: &str) -> Option<String> {
        let rest = written.trim_start_matches("../");
        let ups = (written.len() - rest.len()) / "../".len();
        let mut steps = rest
            .strip_prefix("./")
            .unwrap_or(rest)
            .split(['.', '/'])
            .peekable();
        let first = *steps.peek()?;
        let aliased = self
            .contexts()
            .find(|it| matches!(it, Helper::Each { alias, .. } if *alias == first));
        let start = if steps.next_if_eq(&"@root").is_some() {
            None
        } else if let Some(block) =
            aliased.filter(|_| written.starts_with(first) && !first.is_empty())
        {
            steps.next();
            block.this()
        } else {
            steps.next_if_eq(&"this");
            match self.contexts().nth(ups) {
                Some(block) => Some(block.this()?),
                None => None,
            }
        };
        let mut path = match start {
            Some(start) => start.to_owned(),
            None => steps
                .next()
                .filter(|it| *it == "mode" || is_name(it))?
                .to_owned(),
        };
        for step in steps {
            path.extend([".", Some(step).filter(|it| is_identifier(it))?]);
        }
        Some(path)
    }
}

impl Helper<'_> {
    fn this(&self) -> Option<&str> {
        match self {
            Self::Each { item: this, .. } | Self::With(this) => Some(this),
            Self::Branch | Self::Unknown => None,
        }
    }
}

fn is_name(word: &str) -> bool {
    is_identifier(word) && JINJAS_WORDS.split(' ').all(|it| it != word)
}
