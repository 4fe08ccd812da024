//! One list of tools serves both the prompt and the request, so that the two cannot differ.

use std::fmt;

use async_openai::types::chat::{ChatCompletionTool, ChatCompletionTools, FunctionObject};
use clap::ValueEnum;
use serde_json::{Map, json};
use warren_rules_overrides::Overrides;

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Edit {
    Whole,
    Patch,
}

/// The prompt compares an `Edit` with these words.
impl fmt::Display for Edit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Whole => "whole",
            Self::Patch => "patch",
        })
    }
}

pub(crate) struct Tool {
    pub(crate) name: &'static str,
    pub(crate) about: String,
    parameters: &'static [&'static str],
}

pub(crate) fn for_edits(edit: Edit, overrides: &Overrides) -> [Tool; 3] {
    let tool = |name, parameters| {
        let about = overrides.get(&format!("tools/{name}"));
        let about = about.expect("each tool has a file").trim().to_owned();
        Tool {
            name,
            about,
            parameters,
        }
    };
    [
        tool("search", &["pattern"]),
        tool("read_file", &["path"]),
        match edit {
            Edit::Whole => tool("write_file", &["path", "text"]),
            Edit::Patch => tool("apply_patch", &["diff"]),
        },
    ]
}

impl Tool {
    pub(crate) fn definition(&self) -> ChatCompletionTools {
        let text = |name: &&str| ((*name).to_owned(), json!({ "type": "string" }));
        let properties: Map<_, _> = self.parameters.iter().map(text).collect();
        ChatCompletionTools::Function(ChatCompletionTool {
            function: FunctionObject {
                name: self.name.to_owned(),
                description: Some(self.about.clone()),
                parameters: Some(
                    json!({ "type": "object", "properties": properties, "required": self.parameters }),
                ),
                strict: None,
            },
        })
    }
}
