//! Which uses of values an override may make.

use warren_rules::Render;

use crate::{DEPLOYER, Host, bare, full, prompts};

const WORKER: &str = "worker.md.j2";

#[test]
fn no_override_and_a_copy_give_the_compiled_bytes_and_fingerprint() {
    let host = Host::new();
    let is_as_compiled = |host: &Host| {
        for worker in [full(), bare()] {
            assert_eq!(host.render(&worker), worker.render());
            assert_eq!(host.render(&worker as &dyn Render), worker.render());
            assert_eq!(host.fingerprint(&worker), worker.fingerprint());
        }
        assert_eq!(host.fingerprint_of("worker"), Some(full().fingerprint()));
        assert_eq!(host.render(&DEPLOYER), DEPLOYER.render());
        assert_eq!(host.text("tools/search"), prompts::tools::SEARCH);
        assert_eq!((host.get("worker"), host.get("nothing")), (None, None));
    };
    is_as_compiled(&host);
    is_as_compiled(host.accept());
    is_as_compiled(host.copy(prompts::FILES).accept());
    assert!(host.overridden().is_empty());

    let source = prompts::FILES
        .iter()
        .find(|it| it.path() == WORKER)
        .unwrap()
        .source();
    is_as_compiled(
        host.write(WORKER, format!("{{# Mine. #}}{source}"))
            .accept(),
    );
    assert_eq!(host.overridden(), [WORKER]);
}

#[test]
fn what_follows_from_the_compiled_uses_is_rendered() {
    let host = Host::new();
    for (template, when_full, when_bare) in [
        (
            "{{ user.name | replace('A', 'I') }} {{ workspace }}",
            "Ida /srv",
            "Ida /srv",
        ),
        ("{{ notes | default('nothing') }}", "none yet", "nothing"),
        ("{{ notes or 'nothing' }}", "none yet", "nothing"),
        (
            "{% if notes is not none %}{{ notes }}{% endif %}",
            "none yet",
            "",
        ),
        ("{% if owner %}{{ owner.name or 'x' }}{% endif %}", "Bo", ""),
        (
            "{{ workspace | default('here') }} {{ 'y' if user is defined }}",
            "/srv y",
            "/srv y",
        ),
        ("{{ 'named' if user.name != '' }}", "named", "named"),
        (
            "{{ retries }} {{ 'again' if retries else 'once' }}",
            "3 again",
            "0 once",
        ),
        (
            "{% if tools %}{{ tools | length }}{% else %}no{% endif %}",
            "2",
            "no",
        ),
        (
            "{% if languages %}{{ languages | length }}{% endif %}",
            "2",
            "",
        ),
        ("{{ 'go' if 'Go' in languages else 'no' }}", "go", "no"),
        (
            "{% for it in languages %}{{ it }}{{ loop.index }}{% endfor %}",
            "Rust1Go2",
            "",
        ),
        (
            "{% for t in tools %}{{ t.flags | join('+') }};{% endfor %}",
            "-i+-n;-l;",
            "",
        ),
        (
            "{% for t in tools if '-l' in t.flags %}{{ t.name }}{% else %}no{% endfor %}",
            "ls",
            "no",
        ),
        (
            "{% for t in tools %}{{ t.limit | default('-') }}{% endfor %}",
            "5-",
            "",
        ),
        (
            "{% for l in languages %}{% for t in tools %}{% for f in t.flags %}{{ f }}{% endfor %}{{ l }}{% endfor %}{% endfor %}",
            "-i-nRust-lRust-i-nGo-lGo",
            "",
        ),
        (
            "{% for a in tools %}{% for b in tools %}{{ a.name }}>{{ b.name }} {% endfor %}{% endfor %}",
            "grep>grep grep>ls ls>grep ls>ls ",
            "",
        ),
    ] {
        host.write(WORKER, format!("[{template}]")).accept();
        let expected = [when_full, when_bare].map(|it| format!("[{it}]"));
        assert_eq!(
            [full(), bare()].map(|it| host.render(&it)),
            expected,
            "{template}"
        );
        assert_ne!(host.fingerprint(&full()), full().fingerprint());
        assert_eq!(
            host.fingerprint_of("worker"),
            Some(host.fingerprint(&bare()))
        );
    }
}

#[test]
fn anything_else_is_refused_at_its_line() {
    let host = Host::new();
    for (template, lint, words) in [
        (
            "{{ worksapce }}",
            "unknown-input",
            "did you mean `workspace`?",
        ),
        (
            "{{ target }}",
            "unknown-input",
            "`worker` does not read `target`",
        ),
        ("{{ user.age }}", "unknown-input", "there it reads `name`"),
        (
            "{% for t in tools %}{{ t.nam }}{% endfor %}",
            "unknown-input",
            "did you mean `name`?",
        ),
        (
            "{% for t in tool %}{{ t.name }}{% endfor %}",
            "unknown-input",
            "did you mean `tools`?",
        ),
        (
            "{{ notes }}",
            "unknown-input",
            "read it under `{% if notes %}`",
        ),
        (
            "{% if not notes %}{{ notes }}{% endif %}",
            "unknown-input",
            "`notes` may be absent",
        ),
        (
            "{{ owner.name | default('x') }}",
            "unknown-input",
            "`owner` may be absent",
        ),
        (
            "{% for t in tools %}{{ t.limit }}{% endfor %}",
            "unknown-input",
            "`t.limit` may be absent",
        ),
        (
            "{% for a in tools if a.limit %}{% for b in tools %}{{ b.limit }}{% endfor %}{% endfor %}",
            "unknown-input",
            "`b.limit` may be absent",
        ),
        ("{{ tools }}", "unknown-input", "`tools` cannot be printed"),
        ("{{ user }}", "unknown-input", "`user` cannot be printed"),
        (
            "{{ tools | join }}",
            "unknown-input",
            "`tools` cannot be joined",
        ),
        (
            "{% if workspace > 1 %}x{% endif %}",
            "unknown-input",
            "`workspace` cannot be compared with an integer",
        ),
        (
            "{% if workspace %}x{% endif %}",
            "unknown-input",
            "`workspace != \"\"`",
        ),
        ("{% if notes %}", "bad-template", "endif"),
        (
            "{% include '../secret.md' %}",
            "bad-template",
            "name a file within the root",
        ),
        (
            "{% include 'parts/tnoe.md' %}",
            "bad-template",
            "did you mean `parts/tone.md`?",
        ),
        ("Be \u{202E}kind.", "hidden-text", "U+202E"),
    ] {
        let error = host
            .write(WORKER, format!("Work.\n\n{template}\n"))
            .refuse(lint, WORKER);
        assert_eq!(error.problems()[0].line(), Some(3), "{error}");
        assert!(error.to_string().contains(words), "{error}");
        assert_eq!(host.render(&full()), full().render());
    }
}

#[test]
fn the_budget_holds() {
    let host = Host::new();
    host.write(WORKER, "Work. ".repeat(400))
        .refuse("over-budget", WORKER);
    assert_eq!(host.render(&full()), full().render());
}

#[test]
fn an_include_may_read_only_what_each_prompt_that_has_it_does() {
    let host = Host::new();
    host.write("parts/tone.md", "Stay in {{ workspace }}.")
        .refuse("unknown-input", "parts/tone.md");
    assert!(host.render(&full()).ends_with("Stay in /srv."));
    assert_eq!(host.text("tools/search"), prompts::tools::SEARCH);
}

#[test]
#[cfg_attr(debug_assertions, should_panic = "is not of the root")]
fn a_prompt_of_another_root_is_a_mistake_that_a_debug_build_finds() {
    #[derive(Render)]
    #[render("tests/roots/greeting", mode = "hello", untracked)]
    struct Hello {
        name: &'static str,
    }

    let host = Host::new();
    host.write("deployer.md", "{% include 'guard/safety.md' %}")
        .accept();
    let hello = Hello { name: "Ada" };
    assert_eq!(host.fingerprint(&hello), hello.fingerprint());
    assert_eq!(host.render(&hello), "Greet Ada.\n");
}
