//! A system prompt from parts that are known only at run time.

use core::fmt;

use crate::join::{SEPARATOR, is_blank};

/// A system prompt that borrows its parts, and is written out through `Display`.
///
/// The parts stand in a fixed order, whatever the order of the calls, with a blank line between
/// them: directives, persona, skill rules, context, project and rules, which are
/// [stable](Self::stable), and then memories and notices, which are [volatile](Self::volatile).
/// A provider caches a prompt's prefix, so what changes from turn to turn comes last.
///
/// A part that is empty or only whitespace is left out, and a second call of a setter replaces the
/// first. Nothing is allocated.
///
/// ```
/// use warren_rules::Prompt;
///
/// let recalled = String::from("Prefers tables.");
/// let prompt = Prompt::new().memories(&recalled).persona("You are an analyst.");
///
/// assert_eq!(prompt.to_string(), "You are an analyst.\n\nPrefers tables.");
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use = "a setter returns the changed prompt"]
pub struct Prompt<'a> {
    directives: &'a str,
    persona: &'a str,
    skill_rules: &'a str,
    context: &'a str,
    project: &'a str,
    rules: &'a str,
    memories: &'a str,
    notices: &'a str,
    rules_last: bool,
}

impl<'a> Prompt<'a> {
    /// A prompt with no parts.
    pub const fn new() -> Self {
        Self {
            directives: "",
            persona: "",
            skill_rules: "",
            context: "",
            project: "",
            rules: "",
            memories: "",
            notices: "",
            rules_last: false,
        }
    }

    /// Standing directives, which come first and outrank skill rules.
    pub const fn directives(self, directives: &'a str) -> Self {
        Self { directives, ..self }
    }

    /// Who the agent is.
    pub const fn persona(self, persona: &'a str) -> Self {
        Self { persona, ..self }
    }

    /// The rules of the skills that the agent has loaded.
    pub const fn skill_rules(self, skill_rules: &'a str) -> Self {
        Self {
            skill_rules,
            ..self
        }
    }

    /// The agent's base context, such as its tools and surroundings.
    pub const fn context(self, context: &'a str) -> Self {
        Self { context, ..self }
    }

    /// A project's own instructions, such as its `CLAUDE.md` or `AGENTS.md`.
    pub const fn project(self, project: &'a str) -> Self {
        Self { project, ..self }
    }

    /// The block of the current mode, which ends the stable part.
    pub const fn rules(self, rules: &'a str) -> Self {
        Self { rules, ..self }
    }

    /// What was recalled for this turn. Volatile.
    pub const fn memories(self, memories: &'a str) -> Self {
        Self { memories, ..self }
    }

    /// What holds only now, such as the time or a tool's outage. Volatile.
    pub const fn notices(self, notices: &'a str) -> Self {
        Self { notices, ..self }
    }

    /// Moves the rules after the volatile parts: nearest to the conversation, but not cached.
    ///
    /// ```
    /// let prompt = warren_rules::Prompt::new().persona("p").rules("r").notices("n").rules_last();
    /// assert_eq!(prompt.stable().to_string(), "p");
    /// assert_eq!(prompt.volatile().to_string(), "n\n\nr");
    /// ```
    pub const fn rules_last(self) -> Self {
        Self {
            rules_last: true,
            ..self
        }
    }

    /// Only the parts that stay the same from turn to turn, to mark for a provider's cache.
    pub const fn stable(self) -> Self {
        Self {
            rules: if self.rules_last { "" } else { self.rules },
            memories: "",
            notices: "",
            ..self
        }
    }

    /// Only the parts that follow the [stable](Self::stable) ones.
    pub const fn volatile(self) -> Self {
        let Self {
            memories,
            notices,
            rules_last,
            ..
        } = self;
        Self {
            rules: if rules_last { self.rules } else { "" },
            memories,
            notices,
            rules_last,
            ..Self::new()
        }
    }
}

impl fmt::Display for Prompt<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            directives,
            persona,
            skill_rules,
            context,
            project,
            rules,
            memories,
            notices,
            rules_last,
        } = *self;
        let (early_rules, late_rules) = if rules_last { ("", rules) } else { (rules, "") };
        let parts = [
            directives,
            persona,
            skill_rules,
            context,
            project,
            early_rules,
            memories,
            notices,
            late_rules,
        ];
        for (index, part) in parts.into_iter().filter(|part| !is_blank(part)).enumerate() {
            if index > 0 {
                formatter.write_str(SEPARATOR)?;
            }
            formatter.write_str(part)?;
        }
        Ok(())
    }
}
