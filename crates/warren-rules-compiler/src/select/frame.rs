//! What stands around and between the rules of a block that has any.

use warren_rules_runtime::{MarkedText, Output, Wrapper, Writer};

use crate::config::RootKind;
use crate::config::settings::Settings;

const PRECEDENCE: &str = "These directives always apply, and they outrank any skill's rules. \
    If two of them conflict, the later one wins. An explicit request from the user overrides a \
    directive for that message only.\n";

/// The same for every block of a root.
#[derive(Debug)]
pub struct Frame {
    /// The wrapper's tag; empty for none.
    pub tag: String,
    /// Each character that is one of the tag's in another letter case beyond ASCII, and that one.
    pub other_cases: Vec<(char, char)>,
    /// Before the first rule.
    pub open: String,
    /// Between two rules.
    pub separator: String,
    /// After the last rule.
    pub close: String,
    /// Whether the line ends at the start and the end of a rule's text are dropped.
    pub trims_line_ends: bool,
}

impl Frame {
    pub(super) fn new(kind: RootKind, settings: &Settings) -> Self {
        let tag = settings.tag.clone();
        let (open, close) = match tag.as_str() {
            "" => Default::default(),
            tag => (format!("<{tag}>\n"), format!("\n</{tag}>")),
        };
        // An item of a list starts with a line end that is part of it.
        let is_list = kind == RootKind::DirectiveList;
        Self {
            other_cases: other_cases(&tag),
            tag,
            open: open + if is_list { PRECEDENCE } else { "" },
            separator: settings.separator.clone(),
            close,
            trims_line_ends: !settings.keep_whitespace && !is_list,
        }
    }

    /// As generated code has it.
    pub fn at_run_time(&self) -> warren_rules_runtime::Frame<'_> {
        warren_rules_runtime::Frame {
            wrapper: Wrapper {
                name: &self.tag,
                other_cases: &self.other_cases,
            },
            open: &self.open,
            separator: &self.separator,
            close: &self.close,
            trims_line_ends: self.trims_line_ends,
        }
    }

    /// Without `has_values`, it is spared the search for the wrapper.
    pub(crate) fn writer(&self, has_values: bool) -> Writer<'_, MarkedText> {
        let mut frame = self.at_run_time();
        frame.wrapper.name = if has_values { &self.tag } else { "" };
        Writer::new(frame, MarkedText::default())
    }

    /// For a block with values, of about so many bytes.
    pub(crate) fn writer_with_capacity(&self, bytes: usize) -> Writer<'_, MarkedText> {
        let capacity = bytes + self.open.len() + self.close.len();
        Writer::new(self.at_run_time(), String::with_capacity(capacity).into())
    }

    /// `value` as it is written where nothing stands around it.
    pub(crate) fn escaped(&self, value: &str) -> String {
        let frame = warren_rules_runtime::Frame {
            open: "",
            close: "",
            trims_line_ends: false,
            ..self.at_run_time()
        };
        let mut writer = Writer::new(frame, String::with_capacity(value.len()));
        writer.value(value);
        writer.finish()
    }
}

fn other_cases(tag: &str) -> Vec<(char, char)> {
    const KELVIN_SIGN: char = '\u{212A}';
    // No later character has cases.
    let candidates = if tag.is_ascii() {
        KELVIN_SIGN..=KELVIN_SIGN
    } else {
        'A'..='\u{1E943}'
    };
    let mut pairs = Vec::new();
    for c in candidates.filter(|c| !c.to_lowercase().eq(c.to_uppercase())) {
        let is_same = |wanted: &char| {
            c.to_lowercase().eq(wanted.to_lowercase()) && !c.eq_ignore_ascii_case(wanted)
        };
        pairs.extend(tag.chars().filter(is_same).map(|wanted| (c, wanted)));
    }
    pairs
}
