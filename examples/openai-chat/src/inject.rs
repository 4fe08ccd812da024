//! Puts the rules into a conversation, once.

use async_openai::types::chat::{
    ChatCompletionRequestDeveloperMessageContent as DeveloperContent,
    ChatCompletionRequestDeveloperMessageContentPart as DeveloperPart,
    ChatCompletionRequestMessage as Message,
    ChatCompletionRequestSystemMessageContent as SystemContent,
    ChatCompletionRequestSystemMessageContentPart as SystemPart,
};
use warren_rules::Prompt;

/// Adds `rules` after the text of the first system or developer message, or else as a system message
/// at the start. Where those messages hold the rules already, the first copy stays and the rest go.
///
/// A copy in any other message does not count: a user could otherwise turn the rules off by quoting them.
pub(crate) fn with_rules(mut messages: Vec<Message>, rules: &str) -> Vec<Message> {
    if rules.is_empty() {
        return messages;
    }
    let mut copies = Copies { rules, seen: false };
    messages.retain_mut(|message| copies.prune_message(message));
    if !copies.seen && !messages.iter_mut().any(|message| append(message, rules)) {
        messages.insert(0, Message::System(rules.into()));
    }
    messages
}

/// Returns whether `message` is one that takes rules.
fn append(message: &mut Message, rules: &str) -> bool {
    let join = |text: &mut String| *text = Prompt::new().persona(text).rules(rules).to_string();
    match message {
        Message::System(message) => match &mut message.content {
            SystemContent::Text(text) => join(text),
            SystemContent::Array(parts) => parts.push(SystemPart::Text(rules.into())),
        },
        Message::Developer(message) => match &mut message.content {
            DeveloperContent::Text(text) => join(text),
            DeveloperContent::Array(parts) => parts.push(DeveloperPart::Text(rules.into())),
        },
        _ => return false,
    }
    true
}

/// Removes each copy of the rules after the first. Its methods return whether to keep what they were
/// given, which is false where that held nothing but such copies.
struct Copies<'a> {
    rules: &'a str,
    seen: bool,
}

impl Copies<'_> {
    fn prune_message(&mut self, message: &mut Message) -> bool {
        match message {
            Message::System(message) => match &mut message.content {
                SystemContent::Text(text) => self.prune_text(text),
                SystemContent::Array(parts) => {
                    self.prune_parts(parts, |SystemPart::Text(part)| &mut part.text)
                }
            },
            Message::Developer(message) => match &mut message.content {
                DeveloperContent::Text(text) => self.prune_text(text),
                DeveloperContent::Array(parts) => {
                    self.prune_parts(parts, |DeveloperPart::Text(part)| &mut part.text)
                }
            },
            _ => true,
        }
    }

    fn prune_parts<Part>(
        &mut self,
        parts: &mut Vec<Part>,
        text: fn(&mut Part) -> &mut String,
    ) -> bool {
        let was_empty = parts.is_empty();
        parts.retain_mut(|part| self.prune_text(text(part)));
        was_empty || !parts.is_empty()
    }

    fn prune_text(&mut self, text: &mut String) -> bool {
        let Some(first) = text.find(self.rules) else {
            return true;
        };
        let kept = if self.seen {
            0
        } else {
            first + self.rules.len()
        };
        self.seen = true;
        while let Some(gap) = text[kept..].find(self.rules) {
            // The blank line that set a copy apart goes with it.
            let between = &text[kept..kept + gap];
            let start = kept + between.strip_suffix("\n\n").unwrap_or(between).len();
            text.replace_range(start..kept + gap + self.rules.len(), "");
        }
        !text.trim().is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mode_with_an_empty_block_changes_nothing() {
        let messages = vec![
            Message::System("Be brief.".into()),
            Message::User("Hi".into()),
        ];
        assert_eq!(with_rules(messages.clone(), ""), messages);
        assert_eq!(with_rules(Vec::new(), ""), []);
    }
}
