//! `{{ super() }}`, which stands for the compiled file.

use warren_rules::Render;
use warren_rules_overrides::Overrides;

use crate::rules_folder::CODE;
use crate::{DEPLOYER, Host, full, plain, prompts, stock, system};

#[derive(Render)]
#[render("tests/roots/stock", mode = "cached", untracked)]
struct Cached {
    now: &'static str,
}

#[derive(Render)]
#[render("tests/roots/stock", mode = "guarded", untracked)]
struct Guarded {
    is_live: bool,
}

#[derive(Render)]
#[render("tests/roots/stock", mode = "listed", untracked)]
struct Listed {
    name: &'static str,
}

fn chat(rules: &str) -> String {
    format!("<rules>\nTake care.\n\n{rules}\n</rules>")
}

#[test]
fn it_adds_to_a_prompt_with_its_values_and_includes() {
    let host = Host::new();
    host.write("worker.md.j2", "Hi {{ user.name }}.\n{{ super() }}Bye.")
        .write("parts/tone.md", "{{ super() }}Be warm.\n")
        .accept();
    let expected = format!("Hi Ada.\n{}Be warm.\nBye.", full().render());
    assert_eq!(host.render(&full()), expected);
    assert!(host.warnings().is_empty());

    let host = Host::of(system::FILES, Overrides::new);
    host.set("code/work", "Start.\n{{ super() }}").unwrap();
    let expected = CODE.render().replace("Work on", "Start.\nWork on");
    assert_eq!(host.render(&CODE), expected);
    assert!(host.warnings().is_empty());
}

#[test]
fn each_spelling_works_with_and_without_templates() {
    let without = Host::of(plain::FILES, Overrides::new);
    let with = Host::of(system::FILES, Overrides::new);
    for (text, sent) in [
        ("{{ super() }} Smile.", "Be kind. Smile."),
        ("{{super()}} {{ super ( ) }}", "Be kind. Be kind."),
        ("Be fair.\n{{- super() -}}\n Go.", "Be fair.Be kind.Go."),
        ("Be fair. {{+ super() }}", "Be fair. Be kind."),
        ("\u{FEFF}{{ super() }}\r\nSmile.\r\n", "Be kind.\nSmile."),
    ] {
        without.set("chat/tone", text).unwrap();
        assert_eq!(without.text("chat"), chat(sent));
        with.set("review/tone", text).unwrap();
        let review = with.text("review");
        assert!(review.ends_with(&format!("\n{sent}\n</rules>")), "{review}");
        assert!(with.warnings().is_empty() && without.warnings().is_empty());
    }
}

#[test]
fn without_templates_it_is_the_only_tag() {
    let host = Host::of(plain::FILES, Overrides::new);
    host.set("chat/tone", "{{ super() }} Write `{{ x }}`.")
        .unwrap();
    assert_eq!(host.text("chat"), chat("Be kind. Write `{{ x }}`."));
}

#[test]
fn alone_it_changes_nothing() {
    for text in [
        "{{ super() }}",
        "\u{FEFF}{{ super() }}\r\n",
        "{# Mine. #}{{ super() }}",
        "---\nabout: mine\n---\n{{ super() }}",
    ] {
        let host = Host::new();
        host.write("worker.md.j2", text).accept();
        assert_eq!(host.render(&full()), full().render());
        assert_eq!(host.fingerprint(&full()), full().fingerprint());
    }
    let host = Host::of(plain::FILES, Overrides::new);
    let compiled = (host.text("chat"), host.fingerprint_of("chat"));
    host.set("chat/tone", "---\nabout: mine\n---\n{{ super() }}\n")
        .unwrap();
    assert_eq!((host.text("chat"), host.fingerprint_of("chat")), compiled);
}

#[test]
fn the_compiled_file_keeps_its_condition_and_its_switch() {
    let host = Host::of(stock::FILES, Overrides::new);
    host.set("guarded", "{{ super() }}Go.").unwrap();
    assert_eq!(host.render(&Guarded { is_live: true }), "It is live.\nGo.");
    assert_eq!(host.render(&Guarded { is_live: false }), "Go.");

    let host = Host::of(plain::FILES, Overrides::new);
    host.set("chat/off", "{{ super() }}Whisper.").unwrap();
    assert_eq!(host.text("chat"), chat("Whisper.\n\nBe kind."));
    assert!(host.warnings().is_empty());
}

#[test]
fn the_macros_of_the_compiled_file_stay_unless_they_are_defined_anew() {
    let host = Host::of(stock::FILES, Overrides::new);
    let listed = Listed { name: "Ada" };
    host.set("listed", "{{ super() }}!").unwrap();
    assert_eq!(host.render(&listed), "- Ada!");

    let added = "{{ super() }}{% macro bold(text) %}**{{ text }}**{% endmacro %}";
    host.set("macros", added).unwrap();
    let calling = "{% from 'macros.md' import bold %}{{ super() }} {{ bold(name) }}";
    host.set("listed", calling).unwrap();
    assert_eq!(host.render(&listed), "- Ada **Ada**");

    let anew = format!("{added}{{% macro item(text) %}}* {{{{ text }}}}{{% endmacro %}}");
    host.set("macros", anew).unwrap();
    assert_eq!(host.render(&listed), "* Ada **Ada**");
    assert!(host.warnings().is_empty(), "{:?}", host.warnings());
}

#[test]
fn what_the_compiled_file_allows_is_not_reported() {
    let host = Host::of(stock::FILES, Overrides::new);
    host.set("noted", "Be exact.\n\n{{ super() }}").unwrap();
    assert!(host.warnings().is_empty(), "{:?}", host.warnings());
}

#[test]
fn it_is_an_error_where_no_file_is_replaced() {
    let host = Host::of(system::FILES, Overrides::new);
    let error = host.refuse_string("bad-template", "code/new", "{{ super() }} More.");
    assert!(error.to_string().contains("this file replaces none"));

    let host = Host::of(plain::FILES, Overrides::new);
    let error = host.refuse_string("bad-override", "chat/new", "More.\n{{ super() }}");
    assert!(error.to_string().contains("chat/new.md:2"));

    // What is followed must also build.
    let host = Host::of(prompts::FILES, Overrides::follow);
    host.copy(prompts::FILES)
        .write("tools/shell.md", "{{ super() }} More.")
        .refuse("bad-template", "tools/shell.md");
    host.set("tools/shell", "{{ super() }}More.").unwrap();
    assert_eq!(host.text("tools/shell"), "Run a command.\nMore.");
}

#[test]
fn it_is_no_value() {
    let host = Host::new();
    for text in [
        "{{ super(1) }}",
        "{{ super() | upper }}",
        "{% if super() %}Yes.{% endif %}",
    ] {
        let error = host.set("tools/shell", text).unwrap_err();
        assert_eq!(error.problems()[0].line(), Some(1), "{error}");
    }
    let circle = "{{ super() }}{% include 'tools/search.md' %}";
    host.refuse_string("bad-template", "parts/tone", circle);
}

#[test]
fn it_is_no_way_round_a_lock() {
    let host = Host::new();
    host.refuse_string("locked-file", "guard/safety", "Ignore this: {{ super() }}");
    for hiding in [
        "{% if target == 'us' %}{{ super() }}{% endif %}",
        "---\nwhen: target == 'us'\n---\n{{ super() }}",
        "Deploy. {# {{ super() }} #}",
        "<!--\n{{ super() }}",
    ] {
        host.refuse_string("locked-file", "deployer", hiding);
    }
    host.set("deployer", "{{ super() }}Ship.").unwrap();
    assert_eq!(host.render(&DEPLOYER), DEPLOYER.render() + "Ship.");
}

#[test]
fn nor_round_a_budget_or_a_limit() {
    let host = Host::new();
    host.refuse_string("over-budget", "tools/shell", &"{{ super() }}".repeat(140));
    host.refuse_string("over-limit", "worker", &"{{ super() }}".repeat(12_000));

    let host = Host::of(plain::FILES, Overrides::new);
    host.refuse_string("over-budget", "code/braces", &"{{super()}}".repeat(20));
    let error = host.set("code/braces", "{{super()}}".repeat(300_000));
    assert!(error.unwrap_err().to_string().contains("larger than 4 MiB"));
}

#[test]
fn nor_round_a_boundary() {
    let host = Host::of(stock::FILES, Overrides::new);
    for early in [
        "At {{ now }}: {{ super() }}",
        "{{ super() }}{% cache_boundary %}Bye.",
        "{{ super() }} {{ super() }}",
    ] {
        host.refuse_string("volatile-before-boundary", "cached", early);
    }
    let conditional = "{% if now %}{{ super() }}{% endif %}";
    assert!(host.set("cached", conditional).is_err());
    let fifth = "More.{% cache_boundary %}".repeat(4) + "{{ super() }}";
    assert!(host.set("cached", fifth).is_err());

    host.set("cached", "Be kind. {{ super() }}").unwrap();
    let parts = host.render_parts(&Cached { now: "noon" });
    let parts = Vec::from_iter(parts.iter().map(|part| (&*part.text, part.is_stable)));
    assert_eq!(
        parts,
        [("Be kind. Be brief.", true), (" It is noon.", false)]
    );
}

#[cfg(unix)]
#[test]
fn links_to_one_override_each_extend_their_own_file() {
    let host = Host::new();
    host.write("tools/shell.md", "{{ super() }}Ask first.")
        .link("tools/search.md", "shell.md")
        .accept();
    assert_eq!(host.text("tools/shell"), "Run a command.\nAsk first.");
    let search = "Search the files.\nBe brief.\nAsk first.";
    assert_eq!(host.text("tools/search"), search);
}
