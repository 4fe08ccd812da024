//! Prompts within prompts, and cache boundaries, as compiled and with overrides.

use std::borrow::Cow;
use std::fmt;
use std::rc::Rc;

use warren_rules::{Part, Render};
use warren_rules_overrides::Overrides;

use crate::{DEPLOYER, Host};

warren_rules::rules!(pub(crate) mod composed = "tests/roots/composed", untracked);

#[derive(Clone, Render)]
#[render("tests/roots/composed", mode = "one", untracked)]
pub(crate) struct One {
    pub(crate) n: u8,
}

#[derive(Render)]
#[render("tests/roots/composed", mode = "tools/two", untracked)]
pub(crate) struct Two {
    pub(crate) n: u8,
}

#[derive(Render)]
#[render("tests/roots/composed", mode = "one", display = false, untracked)]
struct Labelled {
    n: u8,
}

impl fmt::Display for Labelled {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("label")
    }
}

#[derive(Render)]
#[render("tests/roots/composed", mode = "clock", untracked)]
struct Clock<'a> {
    now: &'a str,
}

#[derive(Render)]
#[render("tests/roots/composed", mode = "holder", untracked)]
pub(crate) struct Holder<T: Render> {
    pub(crate) inner: T,
}

#[derive(Render)]
#[render("tests/roots/composed", mode = "holder", untracked)]
struct HoldsLabelled {
    inner: Labelled,
}

#[derive(Render)]
#[render("tests/roots/composed", mode = "holder", untracked)]
struct HoldsNumber {
    inner: u8,
}

#[derive(Render)]
#[render("tests/roots/composed", mode = "list", untracked)]
pub(crate) struct List {
    pub(crate) sections: Vec<Box<dyn Render>>,
}

#[derive(Render)]
#[render("tests/roots/composed", mode = "filtered", untracked)]
pub(crate) struct Filtered<'a> {
    pub(crate) inner: Option<Cow<'a, One>>,
    pub(crate) all: Vec<Rc<One>>,
}

#[derive(Render)]
#[render("tests/roots/composed", mode = "tree", untracked)]
struct Tree<'a> {
    name: &'a str,
    children: Vec<Tree<'a>>,
}

/// It prints a type that holds itself before a boundary, which the proof must not go round for ever.
#[derive(Render)]
#[render("tests/roots/composed", mode = "cached", untracked)]
struct Known<'a> {
    early: Tree<'a>,
    late: Clock<'a>,
}

#[derive(Render)]
#[render("tests/roots/composed", mode = "cached", untracked)]
struct Chosen<'a> {
    early: &'a dyn Render,
    late: &'a dyn Render,
}

struct Greeting;

impl Render for Greeting {
    fn write_to(&self, out: &mut dyn fmt::Write) -> fmt::Result {
        out.write_str("Hi")
    }

    fn fingerprint(&self) -> u64 {
        7
    }
}

const CLOCK: Clock = Clock { now: "noon" };

fn host() -> Host {
    Host::of(composed::FILES, Overrides::new)
}

fn list(kinds: &str) -> List {
    let mut sections = Vec::<Box<dyn Render>>::new();
    for (n, kind) in (0..).zip(kinds.chars()) {
        sections.push(match kind {
            '1' => Box::new(One { n }),
            '2' => Box::new(Two { n }),
            _ => Box::new(Greeting),
        });
    }
    List { sections }
}

fn shown(parts: Vec<Part>) -> Vec<(String, bool)> {
    Vec::from_iter(parts.into_iter().map(|part| (part.text, part.is_stable)))
}

fn parts(expected: &[(&str, bool)]) -> Vec<(String, bool)> {
    Vec::from_iter(
        expected
            .iter()
            .map(|&(text, is_stable)| (text.to_owned(), is_stable)),
    )
}

#[test]
fn a_prompt_knows_its_name() {
    assert_eq!(Two { n: 1 }.prompt_name(), "tools/two");
    let names = Vec::from_iter(list("1h").sections.iter().map(Render::prompt_name));
    assert_eq!(names, ["one", "suite::nested::Greeting"]);
}

#[test]
fn the_fingerprint_covers_the_distinct_wordings_in_order() {
    let of = |kinds| list(kinds).fingerprint();
    assert_eq!(of("12"), of("11212"));
    let distinct = ["", "1", "2", "h", "12", "21", "12h"].map(of);
    assert_eq!(
        std::collections::HashSet::from(distinct).len(),
        distinct.len()
    );
    assert_eq!(Some(of("")), host().fingerprint_of("list"));
    let deep = |kinds| Holder { inner: list(kinds) }.fingerprint();
    assert_ne!(deep("1"), deep("2"));
}

#[test]
fn a_struct_with_its_own_display_is_no_nested_prompt() {
    let holder = HoldsLabelled {
        inner: Labelled { n: 1 },
    };
    let host = host();
    host.write("one.md", "Uno {{ n }}").accept();
    assert_eq!(host.render(&holder), "[label]");
    assert_eq!(host.render(&holder.inner), "Uno 1");
    assert_eq!(
        host.fingerprint(&holder),
        HoldsNumber { inner: 1 }.fingerprint()
    );
}

#[test]
fn a_prompt_that_prints_none_is_not_walked_for_its_fingerprint() {
    struct Unprintable;
    impl fmt::Display for Unprintable {
        fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
            panic!("it was printed")
        }
    }
    #[derive(Render)]
    #[render("tests/roots/composed", mode = "holder", untracked)]
    struct Plain {
        inner: Unprintable,
    }
    let fingerprint = Plain { inner: Unprintable }.fingerprint();
    assert_eq!(Some(fingerprint), host().fingerprint_of("holder"));
}

#[test]
fn an_override_reaches_a_nested_prompt_however_it_is_held() {
    let filtered = Filtered {
        inner: Some(Cow::Owned(One { n: 1 })),
        all: vec![Rc::new(One { n: 2 }), Rc::new(One { n: 3 })],
    };
    let deep = Holder { inner: list("1h2") };
    assert_eq!(filtered.render(), "OnE 1 One 2, One 3");
    assert_eq!(deep.render(), "[[One 0][Hi][Two 2]]");

    let host = host();
    host.write("one.md", "Eine {{ n }}").accept();
    assert_eq!(host.render(&filtered), "EinE 1 Eine 2, Eine 3");
    assert_eq!(host.render(&deep), "[[Eine 0][Hi][Two 2]]");
    assert_ne!(host.fingerprint(&deep), deep.fingerprint());
    assert_eq!(host.fingerprint(&list("2h")), list("2h").fingerprint());

    host.write(
        "list.md",
        "{% for section in sections %}{{ section }};{% endfor %}",
    )
    .accept();
    assert_eq!(host.render(&deep), "[Eine 0;Hi;Two 2;]");
}

#[test]
fn an_overridden_wording_has_the_fingerprint_that_a_build_would_give() {
    let host = host();
    host.write("one.md", "Two {{ n }}").accept();
    assert_eq!(host.fingerprint(&list("12")), list("2").fingerprint());
}

#[test]
fn a_nested_prompt_of_another_root_renders_as_compiled() {
    let host = host();
    host.write("holder.md", "({{ inner }})").accept();
    assert_eq!(
        host.render(&Holder { inner: DEPLOYER }),
        format!("({DEPLOYER})")
    );
}

#[test]
fn the_parts_end_at_the_boundaries_of_the_outer_prompt_only() {
    let leaf = |name| Tree {
        name,
        children: Vec::new(),
    };
    let known = Known {
        early: Tree {
            name: "a",
            children: vec![leaf("b")],
        },
        late: CLOCK,
    };
    let expected = [
        ("Start a(b()).\n", true),
        ("\nMiddle.\n", true),
        ("\nIt is noon.", false),
    ];
    assert_eq!(shown(known.render_parts()), parts(&expected));
    assert_eq!(host().render_parts(&known), known.render_parts());

    let whole = format!("[{known}]");
    assert_eq!(
        shown(Holder { inner: known }.render_parts()),
        parts(&[(&whole, false)])
    );
}

#[test]
fn a_blank_part_is_left_out() {
    let chosen = Chosen {
        early: &Greeting,
        late: &list(""),
    };
    assert_eq!(
        shown(chosen.render_parts()),
        parts(&[("Start Hi.\n", true), ("\nMiddle.\n", true)])
    );
    assert_eq!(list("").render_parts(), []);
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "the prompt `clock` reads a volatile input")]
fn a_volatile_prompt_behind_dyn_is_caught_at_any_depth() {
    let chosen = Chosen {
        early: &Holder { inner: CLOCK },
        late: &Greeting,
    };
    _ = chosen.render_parts();
}

#[test]
fn an_override_cannot_bring_a_volatile_prompt_into_a_stable_part() {
    let chosen = Chosen {
        early: &Greeting,
        late: &CLOCK,
    };
    let host = host();
    let text = "{{ early }}{% cache_boundary %} {{ late }}{% cache_boundary %} Go.";
    host.write("cached.md", text).accept();
    let expected = [("Hi", true), (" It is noon. Go.", false)];
    assert_eq!(shown(host.render_parts(&chosen)), parts(&expected));
}
