//! A value means to an override what it means to a build.

use std::cell::Cell;
use std::collections::HashSet;
use std::fmt;
use std::ops::Deref;
use std::path::PathBuf;

use warren_rules::Render;
use warren_rules_overrides::Overrides;

use crate::Host;

warren_rules::rules!(mod values = "tests/roots/values", untracked);

/// A host that has accepted `template` in the place of the prompt `mode`.
#[track_caller]
fn host_with(mode: &str, template: &str) -> Host {
    let host = Host::of(values::FILES, Overrides::new);
    let path = format!("{mode}.md");
    host.write(&path, template).accept();
    assert_eq!(host.overridden(), [path]);
    host
}

/// A host whose override of `mode` is the compiled text, after a comment.
#[track_caller]
fn host_with_copy(mode: &str) -> Host {
    let path = format!("{mode}.md");
    let file = values::FILES.iter().find(|file| file.path() == path);
    host_with(mode, &format!("{{# Mine. #}}{}", file.unwrap().source()))
}

#[derive(Default, Render)]
#[render("tests/roots/values", mode = "tools", untracked)]
struct Toolbox {
    size: usize,
    tools_calls: Cell<usize>,
    is_on_calls: Cell<usize>,
    flags_calls: Cell<usize>,
}

struct Tool<'a> {
    name: usize,
    toolbox: &'a Toolbox,
}

impl Toolbox {
    fn of(size: usize) -> Self {
        Self {
            size,
            ..Self::default()
        }
    }

    fn tools(&self) -> Vec<Tool<'_>> {
        self.tools_calls.set(self.tools_calls.get() + 1);
        let tool = |name| Tool {
            name,
            toolbox: self,
        };
        (0..self.size).map(tool).collect()
    }
}

impl Tool<'_> {
    fn is_on(&self) -> bool {
        let calls = &self.toolbox.is_on_calls;
        calls.set(calls.get() + 1);
        self.name != 1
    }

    fn flags(&self) -> Vec<char> {
        let calls = &self.toolbox.flags_calls;
        calls.set(calls.get() + 1);
        vec!['a', 'b']
    }
}

#[test]
fn a_loop_asks_for_its_list_once() {
    for (template, of_three, of_none) in [
        (
            "{% for t in tools() %}{{ t.name }}{{ t.name }}{% endfor %}",
            "001122",
            "",
        ),
        (
            "{% for t in tools() %}{{ t.name }}{% else %}none{% endfor %}",
            "012",
            "none",
        ),
        (
            "{% for t in tools() if t.is_on() %}{{ t.name }}{% endfor %}",
            "02",
            "",
        ),
        (
            "{% for t in tools() if t.is_on() %}{{ t.name }}{% else %}none{% endfor %}",
            "02",
            "none",
        ),
        (
            "{% for t in tools() %}{{ t.name }}{{ '.' if loop.last else ',' }}{% endfor %}",
            "0,1,2.",
            "",
        ),
        (
            "{% for t in tools() if t.is_on() %}{{ t.name }}{{ '.' if loop.last }}{% endfor %}",
            "02.",
            "",
        ),
        (
            "{% for t in tools() %}{% for f in t.flags() %}{{ t.name }}{{ f }}{% endfor %}{% endfor %}",
            "0a0b1a1b2a2b",
            "",
        ),
    ] {
        let host = host_with("tools", &format!("[{template}]"));
        for (size, expected) in [(3, of_three), (0, of_none)] {
            let toolbox = Toolbox::of(size);
            assert_eq!(host.render(&toolbox), format!("[{expected}]"), "{template}");
            assert_eq!(toolbox.tools_calls.get(), 1, "{template}");
            assert!(toolbox.is_on_calls.get() <= size, "{template}");
            assert!(toolbox.flags_calls.get() <= size, "{template}");
        }
    }
}

#[test]
fn a_loop_in_a_loop_asks_once_for_each_outer_item() {
    let template = "{% for a in tools() %}{% for b in tools() %}\
                    {{ a.name }}{{ b.name }};{% endfor %}{% endfor %}";
    let toolbox = Toolbox::of(2);
    assert_eq!(
        host_with("tools", template).render(&toolbox),
        "00;01;10;11;"
    );
    assert_eq!(toolbox.tools_calls.get(), 1 + 2);
}

#[test]
fn a_long_list_takes_a_fixed_number_of_calls_for_each_item() {
    let toolbox = Toolbox::of(5_000);
    let text = host_with_copy("tools").render(&toolbox);
    assert_eq!(text, Toolbox::of(5_000).render());
    assert_eq!(toolbox.tools_calls.get(), 1);
    assert_eq!(toolbox.is_on_calls.get(), 5_000);
    assert_eq!(toolbox.flags_calls.get(), 4_999);
}

/// Prints as stars, whatever it leads to.
struct Hidden<T>(T);

impl<T> Deref for Hidden<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> fmt::Display for Hidden<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("***")
    }
}

fn secret() -> Hidden<String> {
    Hidden("secret".to_owned())
}

#[derive(Render)]
#[render("tests/roots/values", mode = "printed", untracked)]
struct Printed<'a> {
    key: &'a dyn fmt::Display,
}

#[test]
fn what_is_printed_comes_from_display() {
    #[derive(Render)]
    #[render("tests/roots/values", mode = "printed", untracked)]
    struct PrintedKey {
        key: Hidden<String>,
    }

    #[derive(Render)]
    #[render("tests/roots/values", mode = "compared", untracked)]
    struct ComparedKey {
        key: Hidden<String>,
    }

    #[derive(Render)]
    #[render("tests/roots/values", mode = "quoted", untracked)]
    struct QuotedKey {
        key: Hidden<String>,
    }

    let prompts: [(&str, &dyn Render); 3] = [
        ("printed", &PrintedKey { key: secret() }),
        ("compared", &ComparedKey { key: secret() }),
        ("quoted", &QuotedKey { key: secret() }),
    ];
    for (mode, prompt) in prompts {
        let template = "[{{ key }} {{ key | replace('e', 'E') }} {{ key | default('x') }}]";
        assert_eq!(host_with(mode, template).render(prompt), "[*** *** ***]");
        assert_eq!(host_with_copy(mode).render(prompt), prompt.render());
    }
    assert_eq!(QuotedKey { key: secret() }.render(), "Use \"***\".");
}

#[test]
fn an_integer_is_compared_as_a_number_and_printed_by_its_display() {
    #[derive(Render)]
    #[render("tests/roots/values", mode = "budget", untracked)]
    struct Budget {
        budget: Hidden<u32>,
    }

    let host = host_with(
        "budget",
        "{{ budget }} is {{ 'much' if budget > 150 else 'little' }}.",
    );
    assert_eq!(
        host.render(&Budget {
            budget: Hidden(200)
        }),
        "*** is much."
    );
}

#[test]
fn large_integers_keep_all_their_digits() {
    #[derive(Render)]
    #[render("tests/roots/values", mode = "large", untracked)]
    struct Large {
        first: u128,
        second: u128,
    }

    let copy = host_with_copy("large");
    let printing = host_with("large", "{{ first }} {{ second }}");
    let past_signed = i128::MAX.unsigned_abs() + 1;
    for (first, second, expected) in [
        (u128::MAX, u128::MAX - 1, "Different."),
        (u128::MAX, u128::MAX, "Same."),
        (past_signed, past_signed - 1, "Different."),
    ] {
        let large = Large { first, second };
        assert_eq!(large.render(), expected);
        assert_eq!(copy.render(&large), expected);
        assert_eq!(printing.render(&large), format!("{first} {second}"));
    }
}

#[test]
fn an_inline_if_without_else_compares_as_in_a_build() {
    #[derive(Render)]
    #[render("tests/roots/values", mode = "inline", untracked)]
    struct Inline {
        name: &'static str,
        is_named: bool,
    }

    let host = host_with_copy("inline");
    for (name, is_named, expected) in [
        ("Ada", true, "Not empty."),
        ("", true, "Empty."),
        // As in minijinja, what is undefined equals no text.
        ("Ada", false, "Not empty."),
    ] {
        let inline = Inline { name, is_named };
        assert_eq!(inline.render(), expected);
        assert_eq!(host.render(&inline), expected);
    }
}

#[test]
#[should_panic = "Display"]
fn a_display_that_fails_panics_and_gives_no_shortened_prompt() {
    struct Failing;

    impl fmt::Display for Failing {
        fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
            Err(fmt::Error)
        }
    }

    host_with("printed", "Take {{ key }}.").render(&Printed { key: &Failing });
}

#[test]
fn is_some_is_a_test_that_keeps_an_empty_text() {
    #[derive(Render)]
    #[render("tests/roots/values", mode = "optional", untracked)]
    struct Optional {
        notes: Option<&'static str>,
    }

    for template in [
        "{% if notes.is_some() %}[{{ notes }}]{% else %}No.{% endif %}",
        "{% if notes is defined %}[{{ notes }}]{% else %}No.{% endif %}",
    ] {
        let host = host_with("optional", template);
        for (notes, expected) in [(Some("a"), "[a]"), (Some(""), "[]"), (None, "No.")] {
            assert_eq!(host.render(&Optional { notes }), expected, "{template}");
        }
    }
    let host = host_with_copy("optional");
    host.write("optional.md", "{{ notes }}")
        .refuse("unknown-input", "optional.md");
}

/// A collection that can be walked, and has no `len` or `contains`.
struct Below(u8);

impl IntoIterator for &Below {
    type Item = u8;
    type IntoIter = std::ops::Range<u8>;

    fn into_iter(self) -> Self::IntoIter {
        0..self.0
    }
}

#[test]
fn each_use_that_follows_from_a_compiled_one_is_answered() {
    #[derive(Render)]
    #[render("tests/roots/values", mode = "implied", untracked)]
    struct Implied {
        tags: Option<Vec<&'static str>>,
        title: String,
        seen: HashSet<&'static str>,
        left: u8,
        right: i64,
        is_on: bool,
        path: PathBuf,
    }

    impl Implied {
        fn words(&self) -> Vec<&str> {
            self.title.split(' ').collect()
        }

        fn names(&self) -> Below {
            Below(self.left)
        }
    }

    let implied = Implied {
        tags: None,
        title: "Café au lait".to_owned(),
        seen: HashSet::from(["a", "b"]),
        left: 2,
        right: 0,
        is_on: true,
        path: "a/b".into(),
    };
    for (template, expected) in [
        (
            "{{ words() | length }} {{ words() | join('+') }}",
            "3 Café+au+lait",
        ),
        ("{{ 'y' if words() }} {{ 'y' if 'au' in words() }}", "y y"),
        (
            "{{ 'y' if tags else 'n' }}{% if tags %}{{ tags | join }}{% endif %}",
            "n",
        ),
        ("{% for name in names() %}{{ name }};{% endfor %}", "0;1;"),
        ("{{ names() | length }} {{ 'y' if '1' in names() }}", "2 y"),
        (
            "{{ title }} {{ title | length }} {{ 'y' if 'au' in title }}",
            "Café au lait 12 y",
        ),
        ("{{ seen | length }} {{ 'y' if seen }}", "2 y"),
        ("{{ 'y' if left }} {{ 'y' if right else 'n' }}", "y n"),
        (
            "{{ 'y' if is_on }} {{ 'y' if path }} {{ path | length }}",
            "y y 3",
        ),
    ] {
        let host = host_with("implied", &format!("[{template}]"));
        assert_eq!(host.render(&implied), format!("[{expected}]"), "{template}");
    }
}
