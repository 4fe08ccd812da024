//! What discovery hands to the later stages.

use crate::config::settings::Settings;
use crate::{Diagnostic, LeftOut, Place};

/// All that compiling a root depends on, down to each file's bytes: equal plans compile alike.
#[derive(Debug, PartialEq)]
pub struct Plan {
    /// `None` if a problem stopped discovery.
    pub(crate) layout: Option<Layout>,
    pub(crate) settings: Settings,
    /// The settings file and the config, where they were read.
    pub(crate) configs: Vec<String>,
    pub(crate) problems: Vec<Diagnostic>,
}

impl Plan {
    /// The files that were read, with paths relative to the request's base.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let inputs = self.layout.iter().flat_map(|layout| &layout.inputs);
        let rule_files = inputs.filter_map(|input| match input {
            Input::File(file) => Some(file.path.as_str()),
            Input::Item(_) => None,
        });
        self.configs.iter().map(String::as_str).chain(rule_files)
    }
}

/// The inputs, each once, and the blocks that they go into.
#[derive(Debug, PartialEq)]
pub(crate) struct Layout {
    pub(crate) kind: Kind,
    pub(crate) root: String,
    pub(crate) inputs: Vec<Input>,
    pub(crate) global: BlockPlan,
    /// In the byte order of their names.
    pub(crate) modes: Vec<BlockPlan>,
    pub(crate) left_out: Vec<LeftOut>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Folder,
    NamedDirectives,
    DirectiveList,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Input {
    File(File),
    #[cfg_attr(not(feature = "yaml"), expect(dead_code))]
    Item(Item),
}

#[derive(Debug, PartialEq)]
pub(crate) struct File {
    pub(crate) path: String,
    pub(crate) role: Role,
    /// `None` if discovery has reported why it could not read them.
    pub(crate) bytes: Option<Vec<u8>>,
}

/// Whether any block holds a file. One in none is read only for its front matter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    InBlock,
    Stray,
    UnusedShared,
}

/// One string of a YAML list.
#[derive(Debug, PartialEq)]
pub(crate) struct Item {
    pub(crate) text: String,
    pub(crate) line: usize,
    pub(crate) column: usize,
    /// Whether each line of the text is a line of the config, as after `|`.
    pub(crate) keeps_lines: bool,
}

/// A block's inputs in order. A mode's leaves out the global ones, which open every block.
#[derive(Debug, PartialEq)]
pub(crate) struct BlockPlan {
    pub(crate) name: String,
    pub(crate) place: Place,
    pub(crate) parts: Vec<Part>,
    pub(crate) max_bytes: Option<usize>,
}

/// An input, and the path within the root by which a block reached it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    pub(crate) input: usize,
    pub(crate) path: std::sync::Arc<str>,
}
