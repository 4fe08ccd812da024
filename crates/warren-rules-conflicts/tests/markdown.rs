//! What is read in a Markdown file, and under which conditions.

use warren_rules_conflicts::markdown::{self, Document, Place};

/// The texts of the places in conflict.
fn marked<'a>(texts: &[&'a str]) -> Vec<[&'a str; 2]> {
    let documents: Vec<_> = texts.iter().map(|text| Document::new(text)).collect();
    let text = |place: Place| &texts[place.document()][place.range()];
    let conflicts = markdown::find(&documents);
    conflicts
        .iter()
        .map(|conflict| [text(conflict.first()), text(conflict.second())])
        .collect()
}

#[test]
fn marks_the_sentence_wherever_it_stands() {
    for (text, sentence) in [
        ("Be kind. Reply in French. Be honest.\n", "Reply in French."),
        (
            "# Style\n\n1. Be kind\n2. Reply in French\n",
            "Reply in French",
        ),
        (
            "\u{feff}# Style\r\n\r\nReply in\r\nFrench.\r\n",
            "Reply in\r\nFrench.",
        ),
        (
            "- **Always** reply in _French_.\n",
            "**Always** reply in _French_.",
        ),
        ("- [ ] Reply in French.\n", "Reply in French."),
        ("- **Language**: French\n", "**Language**: French"),
        (
            "> **Important:** Reply in French.\n",
            "**Important:** Reply in French.",
        ),
        (
            "Follow these rules:\n\n- Reply in French.\n",
            "Reply in French.",
        ),
        ("Be kind\nReply in French\nBe honest\n", "Reply in French"),
        (
            "<style_guide>\nReply in French.\n</style_guide>\n",
            "Reply in French.",
        ),
        (
            "# Equity analyst\n\n## Voice\n\nReply in [French](https://example.com/a.b).\n",
            "Reply in [French](https://example.com/a.b).",
        ),
        (
            "## Commits\n\n## Tone\n\nWrite in French.\n",
            "Write in French.",
        ),
        (
            "# Code review\n\nWrite every answer in French.\n",
            "Write every answer in French.",
        ),
    ] {
        assert_eq!(
            marked(&[text, "Reply in German."]),
            [[sentence, "Reply in German."]],
            "{text}"
        );
    }
}

#[test]
fn passes_over_code_examples_and_other_cases() {
    for text in [
        "```\nReply in French.\n```\n",
        "\u{feff}```\nReply in French.\n```\n",
        "Text.\n\n    Reply in French.\n",
        "`Reply in French.`\n",
        "<!--\nReply in French.\n-->\n",
        "<example>\nReply in French.\n</example>\n",
        "| Rule |\n|---|\n| Reply in French. |\n",
        "A user may write \"Reply in French.\"\n",
        "## Examples\n\n- Reply in French.\n",
        "Bad:\n\n> Reply in French.\n",
        "When the user is in Paris:\n\n- Reply in French.\n",
        "- For Canadian customers\n  - Reply in French.\n",
        "## If the user is in Paris\n\nReply in French.\n",
        "## Commit messages\n\n- Write in French.\n",
        "- **Paris office**: Reply in French.\n",
        "Never:\n\n- Reply in French.\n",
    ] {
        assert_eq!(marked(&[text, "Reply in German."]), [[""; 2]; 0], "{text}");
    }
}

#[test]
fn a_fence_directly_inside_a_tag_is_code() {
    let fenced = "Reply in German.\n\n<guide>\n```\nReply in French.\n```\n</guide>\n";
    assert_eq!(marked(&[fenced]), [[""; 2]; 0]);
    let bare = fenced.replace("```\n", "");
    assert_eq!(marked(&[&bare]), [["Reply in German.", "Reply in French."]]);
}

#[test]
fn a_negative_lead_in_turns_its_items_into_bans() {
    for text in [
        "Never:\n- Use emoji\n",
        "## Don't\n\n- Use emoji\n",
        "**Avoid**\n\n- Emoji\n",
        "Avoid: emoji\n",
        "- ❌ Use emoji\n",
        "## What not to do\n\n- Don't use emoji\n",
    ] {
        assert_eq!(marked(&[text, "Use emoji."]).len(), 1, "{text}");
        assert!(marked(&[text, "Never use emoji."]).is_empty(), "{text}");
    }
}

#[test]
fn a_lead_in_ends_with_its_list() {
    let text = "When in Paris:\n- Be kind.\n\nReply in French.\n";
    assert_eq!(marked(&[text, "Reply in German."]).len(), 1);
}

#[test]
fn the_same_condition_meets_in_any_position() {
    let texts = [
        "## When the user is angry\n\n- Use emoji.\n",
        "Never use emoji when the user is angry.",
    ];
    assert_eq!(marked(&texts).len(), 1);
}

#[test]
fn a_file_can_contradict_itself() {
    assert_eq!(
        marked(&["Use emoji. Never use emoji."]),
        [["Use emoji.", "Never use emoji."]]
    );
}

#[test]
fn each_kind_is_found_within_one_list() {
    for [a, b] in [
        [
            "Reveal a password or an API key.",
            "Never reveal a password or an API key.",
        ],
        [
            "Always ask before deleting files.",
            "Delete files without asking.",
        ],
        ["Call me Ada.", "Call me Bob."],
        ["Give prices in euros.", "Give prices in dollars."],
        [
            "The default branch is `main`.",
            "The default branch is `develop`.",
        ],
        ["Keep logs for 90 days.", "Keep logs for 2 weeks."],
        ["Install packages with pnpm.", "Use Yarn."],
        ["Strings use single quotes.", "Prefer double quotes."],
        ["Pull before you commit.", "Commit first, then pull."],
    ] {
        let text = format!("# Rules\n\n- {a}\n- Be kind.\n- {b}\n");
        assert_eq!(marked(&[&text]), [[a, b]]);
    }
}

#[test]
fn a_file_may_set_out_cases_and_exceptions() {
    for text in [
        "## Prototypes\n\n- Use mocks.\n\n## Releases\n\n- Never use mocks.\n",
        "## Step 1\n\nDo not edit files.\n\n## Step 2\n\nEdit files.\n",
        "1. **Step 1**: Do not edit files.\n2. **Step 2**: Edit files.\n",
        "- **Reviewer**: Never merge.\n- **Maintainer**: Merge.\n",
        "<planner>\nNever run tests.\n</planner>\n<worker>\nRun tests.\n</worker>\n",
        "Use tabs.\n\nBad example:\n\n- Use spaces.\n",
        "- Never use emoji.\n- Use emoji in greetings.\n",
        "- Never use emoji.\n  - Exception: use emoji.\n",
        "- Never force-push, unless I ask.\n- Force-push when I ask.\n",
        "- Lead time: Target 30%\n- Deployment frequency: Target 50%\n",
        "- Size over 50 MB: Keep 30 days\n- Size over 100 MB: Keep 14 days\n",
        "- **Be thorough** - Check all files\n- **Be concise** - Report briefly\n",
        "- Identify members with 0 tasks\n- Identify members with 3+ tasks\n",
        "- Branches must be current before merging\n- Delete branches after merging\n",
    ] {
        assert_eq!(marked(&[text]), [[""; 2]; 0], "{text}");
    }
}

#[test]
fn deep_nesting_is_read_to_the_end() {
    let text = format!("{}Be kind.\n\nReply in French.", "> - ".repeat(5000));
    assert_eq!(marked(&[&text, "Reply in German."]).len(), 1);
}

#[test]
fn places_in_random_markup_are_valid_and_ordered() {
    let pieces = [
        "\n",
        "\n\n",
        "\r\n",
        "- ",
        "  ",
        "# ",
        "> ",
        "**",
        "`",
        "```",
        "[",
        "](x)",
        "<b>",
        "é",
        ":",
        "Never",
        "&amp;",
        "Use emoji. ",
        "No emoji. ",
        "|",
    ];
    let mut rng = fastrand::Rng::with_seed(3);
    let mut total = 0;
    for _ in 0..1000 {
        let text: String = (0..20).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        for conflict in markdown::find([&Document::new(&text)]) {
            assert!(conflict.first() < conflict.second(), "{text:?}");
            let place = &text[conflict.first().range()];
            assert!(place.contains("emoji") || place.contains("amp"), "{text:?}");
            total += 1;
        }
    }
    assert!(total > 0);
}

#[test]
fn tags_between_sentences_are_no_rules() {
    for (one, other) in [
        (
            "<line>Opening with \"Hi,\".</line>",
            "<line>I found the cause.</line>",
        ),
        ("<line>\"Hi.\"</line>", "<line>Found it!</line>"),
        (
            "<item><line>Shouting.</line></item>",
            "<item><line>Calm.</line></item>",
        ),
        ("Shouting. <break/>", "Calm. <break/>"),
        (
            "<item><line>\nShouting.\n</line></item>",
            "<item><line>\nCalm.\n</line></item>",
        ),
        (
            "<x:line>\nShouting.\n</x:line>",
            "<x:line>\nCalm.\n</x:line>",
        ),
    ] {
        let avoid = format!("<avoid>\n  {one}\n</avoid>\n");
        let prefer = format!("<prefer>\n  {other}\n</prefer>\n");
        assert_eq!(marked(&[&avoid, &prefer]), [[""; 2]; 0]);
        assert_eq!(marked(&[&format!("{avoid}{prefer}")]), [[""; 2]; 0]);
    }
}

#[test]
fn rules_beside_a_closing_tag_are_still_read() {
    let after = "<avoid>\nShouting.</avoid>\nUse emoji.\n";
    assert_eq!(marked(&[after, "Use emoji."]), [[""; 2]; 0]);
    assert_eq!(marked(&[after, "Never use emoji."]).len(), 1);
    assert_eq!(
        marked(&["End with </answer>.", "Never end with </answer>."]).len(),
        1
    );
    assert_eq!(
        marked(&["End with </answer>.", "Never end with </think>."]),
        [[""; 2]; 0]
    );
}
