//! What the reader takes for a statement, and what it stands under.
#![cfg(feature = "markdown")]

use warren_rules_text::markdown::Prose;

/// Each statement after its sections and its lead-in.
fn read(text: &str) -> Vec<String> {
    let prose = Prose::read(text);
    let mut all = Vec::new();
    for statement in &prose.statements {
        let sections = std::iter::successors(statement.section, |&it| prose.sections[it].parent);
        let mut path = Vec::from_iter(sections.map(|it| prose.sections[it].title.as_str()));
        path.reverse();
        path.extend(statement.lead_in.map(|it| &*prose.statements[it].text));
        path.push(&statement.text);
        all.push(path.join(" / "));
    }
    all
}

#[test]
fn code_comments_and_tables_say_nothing() {
    let text = "<guide>\nOne `<a>`.\n```\nCode.\n```\n</guide>\n\n<!-- No. -->\n\n\
                Two\n*lines*.\n| a | b |\n|---|---|\n| c | d |\n\n    Code.\n\n```\nOpen.";
    assert_eq!(read(text), ["guide / One <a>.", "Two lines."]);
}

#[test]
fn a_statement_knows_its_headings_and_its_lead_in() {
    let text = "# A\n## B\nNever:\n- one\n  - two\n- three\n\n## C\n<x>\n# D\nFour\n</x>\n> Five";
    let expected = [
        "A / B / Never:",
        "A / B / Never: / one",
        "A / B / one / two",
        "A / B / Never: / three",
        "A / C / x / D / Four",
        "A / C / Five",
    ];
    assert_eq!(read(text), expected);
    for line_end in ["\r\n", "\r"] {
        let saved = format!("\u{FEFF}{}", text.replace('\n', line_end));
        assert_eq!(read(&saved), expected);
        assert_eq!(
            &saved[Prose::read(&saved).statements[2].span.clone()],
            "two"
        );
    }
}

#[test]
fn nesting_is_bounded() {
    let prose = Prose::read(&("> - ".repeat(3000) + "a\n" + &"b\n".repeat(3000)));
    assert_eq!(prose.statements[0].depth, 25);
}

#[test]
fn a_tag_at_the_end_of_a_line_closes_its_section() {
    let text = "<a>\n<b>\n<b>One.</b>\nTwo.</b></a>\nThree.";
    assert_eq!(read(text), ["a / b / <b>One.</b> Two.</b></a>", "Three."]);
}
