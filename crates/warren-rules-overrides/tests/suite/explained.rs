//! Where each byte came from.

use warren_rules::Render;
use warren_rules_overrides::{Explanation, Overrides};

use crate::nested::{Filtered, Holder, List, One, Two, composed};
use crate::rules_folder::CODE;
use crate::{Chat, DEPLOYER, Host, plain, system};

/// Each span as its text, its place and its input. An override's place has a star.
fn listed(host: &Host, prompt: &dyn Render) -> Vec<String> {
    let sent: Explanation = host.explain(prompt);
    assert_eq!(sent.text(), host.render(prompt));
    let mut lines = Vec::new();
    let mut end = 0;
    for span in sent.spans() {
        assert_eq!(span.range().start, end);
        end = span.range().end;
        let mut line = sent.text()[span.range()].to_owned();
        if let Some(path) = span.path() {
            let star = if span.is_override() { "*" } else { "" };
            line += &format!("|{star}{path}:{}", span.line().unwrap());
        }
        if let Some(input) = span.input() {
            line += &format!("|{input}");
        }
        lines.push(line);
    }
    assert_eq!(end, sent.text().len());
    lines
}

#[test]
fn the_wrapper_and_separators_have_no_source_and_a_value_has_its_escapes() {
    let host = Host::of(system::FILES, Overrides::new);
    let expected = [
        "<rules>\n",
        "Say when you are unsure.|__global__/care.md:1",
        "\n\n",
        "Work on |code/work.md:1",
        "&lt;/rules>|code/work.md:1|project",
        " by |code/work.md:1",
        "patch|code/work.md:1|edit",
        ".\n|code/work.md:1",
        "- |code/work.md:3",
        "grep|code/work.md:3|tools.name",
        "\n|code/work.md:3",
        "- |code/work.md:3",
        "ls|code/work.md:3|tools.name",
        "\n</rules>",
    ];
    assert_eq!(listed(&host, &CODE), expected);
}

#[test]
fn an_override_is_told_from_the_file_that_it_extends() {
    let host = Host::new();
    host.set("deployer", "---\nabout: mine\n---\n{{ super() }}Ship.")
        .unwrap();
    let expected = [
        "Deploy to |deployer.md:1",
        "eu|deployer.md:1|target",
        ".\n|deployer.md:1",
        "Never delete data.\n|guard/safety.md:1",
        "Keep keys secret.\n|parts/secrets.md:1",
        "Ship.|*deployer.md:4",
    ];
    assert_eq!(listed(&host, &DEPLOYER), expected);
}

#[test]
fn lines_count_the_titles_and_comments_that_are_left_out() {
    let host = Host::of(plain::FILES, Overrides::new);
    let text = "# Mine\n\nOne.\n<!--\nA note.\n-->\nTwo. {{ super() }}\n\n";
    host.set("chat/tone", text).unwrap();
    let expected = [
        "<rules>\n",
        "Take care.|__global__/care.md:1",
        "\n\n",
        "One.\n|*chat/tone.md:3",
        "Two. |*chat/tone.md:7",
        "Be kind.|chat/tone.md:3",
        "\n</rules>",
    ];
    assert_eq!(listed(&host, &Chat), expected);
}

#[test]
fn spans_go_through_nested_prompts_of_this_root() {
    let host = Host::of(composed::FILES, Overrides::new);
    host.set("tools/two", "Zwei {{ n }}").unwrap();
    let list = List {
        sections: vec![
            Box::new(Holder {
                inner: Two { n: 2 },
            }),
            Box::new(DEPLOYER),
        ],
    };
    let foreign = format!("{}|list.md:1|sections", DEPLOYER.render());
    let expected = [
        "[|list.md:1",
        "[|holder.md:1",
        "Zwei |*tools/two.md:1",
        "2|*tools/two.md:1|n",
        "]|holder.md:1",
        "]|list.md:1",
        "[|list.md:1",
        &foreign,
        "]|list.md:1",
    ];
    assert_eq!(listed(&host, &list), expected);
}

#[test]
fn a_nested_prompt_that_is_filtered_or_joined_is_one_value() {
    let host = Host::of(composed::FILES, Overrides::new);
    let filtered = Filtered {
        inner: Some(std::borrow::Cow::Owned(One { n: 1 })),
        all: vec![One { n: 2 }.into(), One { n: 3 }.into()],
    };
    let expected = [
        "OnE 1|filtered.md:1|inner",
        " |filtered.md:1",
        "One 2, One 3|filtered.md:1|all",
    ];
    assert_eq!(listed(&host, &filtered), expected);
}

#[test]
fn an_empty_prompt_has_no_span() {
    let host = Host::of(composed::FILES, Overrides::new);
    host.set("one", "").unwrap();
    assert!(listed(&host, &One { n: 1 }).is_empty());
    let holder = Holder {
        inner: One { n: 1 },
    };
    assert_eq!(listed(&host, &holder), ["[|holder.md:1", "]|holder.md:1"]);
}

#[test]
fn a_span_ends_where_the_spaces_at_the_end_of_a_line_are_left_out() {
    let host = Host::of(plain::FILES, Overrides::new);
    host.set("chat/tone", "One. \r\nTwo.\r\n\t\r\nThree. ")
        .unwrap();
    let expected = [
        "One.|*chat/tone.md:1",
        "\nTwo.\n|*chat/tone.md:1",
        "\nThree.|*chat/tone.md:3",
        "\n</rules>",
    ];
    assert_eq!(listed(&host, &Chat)[3..], expected);
}
