//! The lints that only `warren-rules check` runs, as they would slow every build. The compiler
//! knows them so that settings may name them.

use super::Sample::File;
use super::{ANY_RULE, Class, Lint, rule};

/// Two statements of one block probably contradict each other.
pub static CONFLICT: Lint = Lint {
    name: "conflict",
    class: Class::Review,
    finds: "Two statements of one block probably contradict each other. English only.",
    why: "the model gets both, and will follow one of them without saying which",
    help: "remove or reword one, or say when each applies",
    wrong: &[
        rule("1. Keep answers under 200 words.\n"),
        File(
            "rules/tutor/depth.md",
            "1. Always explain in full detail.\n",
        ),
    ],
    right: &[
        rule("1. Keep answers under 200 words.\n"),
        File("rules/tutor/depth.md", "1. Give one worked example.\n"),
    ],
};

/// A long file has no headings.
pub static UNGROUPED_RULES: Lint = Lint {
    name: "ungrouped-rules",
    class: Class::Advice,
    finds: "A file has 20 or more list items and paragraphs, and neither a heading nor a tag groups them.",
    why: "a heading tells the model, and the next author, when the rules under it apply",
    help: "group the rules under `##` headings, or split the file",
    wrong: &[rule(
        "1. Ask for the order number.\n2. Confirm the address.\n3. Name the carrier.\n\
         4. Give the tracking link.\n5. Give the expected day.\n6. Ask what arrived.\n\
         7. Ask for a photo.\n8. Offer a replacement.\n9. Send a return label.\n\
         10. Say when the refund comes.\n11. Quote prices with tax.\n12. Name the currency.\n\
         13. Explain each fee.\n14. Attach the invoice.\n15. Never ask for a PIN.\n\
         16. Verify the email address.\n17. Send a reset link.\n18. Lock a stolen account.\n\
         19. Log each change.\n20. Confirm before you delete.\n",
    )],
    right: &[rule(
        "## Delivery\n1. Ask for the order number.\n2. Confirm the address.\n\n\
         ## Returns\n1. Ask what arrived.\n2. Ask for a photo.\n",
    )],
};

/// Bullets stand where a numbered list would do.
pub static UNNUMBERED_LIST: Lint = Lint {
    name: "unnumbered-list",
    class: Class::Advice,
    finds: "Bullets hold steps or priorities, or a file is one list of three or more bulleted rules.",
    why: "numbers show the order, and let the model and its reviewers refer to one rule",
    help: "number the items",
    wrong: &[rule(
        "- First, ask for the order number.\n- Then look the order up.\n- Finally, say what happens next.\n",
    )],
    right: &[rule(
        "1. Ask for the order number.\n2. Look the order up.\n3. Say what happens next.\n",
    )],
};

/// A rule names a virtue, and nothing to do.
pub static VAGUE_RULE: Lint = Lint {
    name: "vague-rule",
    class: Class::Advice,
    finds: "A whole rule only names a virtue, as \"be helpful\" or \"follow best practices\" does. English only.",
    why: "the model already tries to, and nobody can tell whether an answer obeyed it",
    help: "say what to do in a way that a reader of the answer could check, or remove the rule",
    wrong: &[rule("1. Be helpful.\n")],
    right: &[rule("1. If you cannot help, name someone who can.\n")],
};

/// One block holds a rule twice.
pub static DUPLICATE_RULE: Lint = Lint {
    name: "duplicate-rule",
    class: Class::Advice,
    finds: "One block holds the same rule twice, but for letter case, emphasis and punctuation. Under \
            two headings of one file, only a rule that starts with \"always\" or \"never\" counts.",
    why: "every request pays for both, and an edit to one leaves the other behind",
    help: "remove one of them",
    wrong: &[
        rule(ANY_RULE),
        File(
            "rules/news/sources.md",
            "1. Name the outlet.\n2. Cite a source for each figure.\n",
        ),
    ],
    right: &[
        rule(ANY_RULE),
        File("rules/news/sources.md", "1. Name the outlet.\n"),
    ],
};

/// Each mode has its own copy of a rule.
pub static RULE_IN_EVERY_MODE: Lint = Lint {
    name: "rule-in-every-mode",
    class: Class::Advice,
    finds: "There are two or more modes, and each has its own copy of a rule that is not global.",
    why: "the copies will drift apart, and the next mode will go without it",
    help: "move it to `__global__/`, or for directives to a file that `[sandbox_universal]` names",
    wrong: &[
        File(
            "rules/news/sources.md",
            "1. Cite a source for each figure.\n2. Name the outlet.\n",
        ),
        File(
            "rules/tutor/method.md",
            "1. Cite a source for each figure.\n2. Give an example.\n",
        ),
    ],
    right: &[
        rule(ANY_RULE),
        File("rules/news/sources.md", "1. Name the outlet.\n"),
        File("rules/tutor/method.md", "1. Give an example.\n"),
    ],
};

/// A date looks as if it changes often.
pub static CHANGING_DATE: Lint = Lint {
    name: "changing-date",
    class: Class::Advice,
    finds: "Outside code, a date is marked as today's or as that of the last edit, or a line holds a timestamp.",
    why: "each change to it makes a provider's cache miss from there on, and a compiled date goes stale",
    help: "move it to the front matter or, if the model needs it, to the prompt's volatile part",
    wrong: &[rule(
        "Last updated: 2026-03-14\n\n1. Cite a source for each figure.\n",
    )],
    right: &[rule(
        "---\nupdated: 2026-03-14\n---\n1. Cite a source for each figure.\n",
    )],
};
