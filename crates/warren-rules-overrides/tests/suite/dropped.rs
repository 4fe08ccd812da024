//! Overrides that lose what the compiled prompt sends.

use warren_rules_overrides::Overrides;

use crate::rules_folder::CODE;
use crate::{Host, full, plain, stock, system};

const SAFETY: &str = "{% include 'guard/safety.md' %}";

#[test]
fn a_value_that_is_no_longer_sent_is_named() {
    let host = Host::new();
    host.set("worker", "{{ workspace }} {% if notes %}Noted.{% endif %}")
        .unwrap();
    assert_eq!(host.warned(), ["dropped-value"]);
    let warning = host.warnings()[0].to_string();
    for name in ["`notes`", "`user.name`", "`tools.name`", "`languages`"] {
        assert!(warning.contains(name), "{warning}");
    }
    // One is still printed, and the other was only tested.
    assert!(!warning.contains("`workspace`") && !warning.contains("`retries`"));
    assert_eq!(host.warnings()[0].path(), "worker.md.j2");
    assert_eq!(host.render(&full()), "/srv Noted.");
}

#[test]
fn a_file_or_the_root_may_choose_the_level() {
    let host = Host::new();
    let allowing = format!("---\nwarren-allow: dropped-value\n---\nDeploy. {SAFETY}");
    host.write("deployer.md", allowing).accept();
    assert!(host.warnings().is_empty(), "{:?}", host.warnings());

    let host = Host::of(stock::FILES, Overrides::new);
    host.refuse_string("dropped-value", "cached", "Be brief.");
    // The value is printed by a macro.
    host.refuse_string("dropped-value", "listed", "Nobody.");
    host.refuse_string(
        "dropped-value",
        "macros",
        "{% macro item(text) %}-{% endmacro %}",
    );
}

#[test]
fn a_value_may_move_to_another_file_of_its_block() {
    let host = Host::of(system::FILES, Overrides::new);
    host.set("code/work", "Work on {{ project }} by {{ edit }}.")
        .unwrap();
    assert_eq!(host.warned(), ["dropped-value", "unused-input"]);
    host.set("code/z", "{% for one in tools %}{{ one.name }}{% endfor %}")
        .unwrap();
    assert!(host.warnings().is_empty());
    assert!(host.render(&CODE).contains("grepls"));
}

#[test]
fn single_braces_round_such_a_value_are_an_error() {
    let host = Host::new();
    for (path, text, mended) in [
        ("deployer", "To {target}.", "{{ target }}"),
        ("deployer", "To { target }.", "{{ target }}"),
        ("worker", "As {user.name}.", "{{ user.name }}"),
    ] {
        let text = format!("Go.\n{text}\n{SAFETY}");
        let error = host.refuse_string("unfilled-placeholder", path, &text);
        assert_eq!(error.problems()[0].line(), Some(2));
        assert!(error.to_string().contains(mended), "{error}");
    }
    let allowing = format!("---\nwarren-allow: unfilled-placeholder\n---\n{{target}} {SAFETY}");
    host.set("deployer", allowing).unwrap();
    let raw = "{% raw %}Write `{{target}}`.{% endraw %} ".to_owned() + SAFETY;
    host.set("deployer", raw).unwrap();
    assert_eq!(host.warned(), ["dropped-value"]);
}

#[test]
fn a_file_with_only_a_comment_counts_as_empty() {
    for text in ["<!-- TODO -->\n", "\n<!-- One. -->\r\n<!--\nTwo.\n-->"] {
        let host = Host::new();
        host.write("tools/shell.md", text)
            .refuse("bad-override", "tools/shell.md");
        let host = Host::of(plain::FILES, Overrides::new);
        host.write("chat/tone.md", text)
            .refuse("bad-override", "chat/tone.md");
    }
    let host = Host::new();
    host.write("tools/shell.md", "<!-- One. -->Run.<!-- Two. -->")
        .accept();
}
