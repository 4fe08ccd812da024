//! Overrides that a host gives as strings.

use warren_rules::Render;
use warren_rules_overrides::Overrides;

use crate::rules_folder::CODE;
use crate::{DEPLOYER, Host, full, plain, prompts, system};

const SHELL: &str = "Run a command.\n";

#[test]
fn a_string_stays_until_it_is_removed() {
    let overrides = Overrides::without_folder(prompts::FILES);
    let compiled = overrides.fingerprint_of("tools/shell");
    overrides.set("tools/shell", "Mine.").unwrap();
    overrides.refresh().unwrap();
    assert_eq!(&*overrides.get("tools/shell").unwrap(), "Mine.");
    assert_eq!(overrides.overridden(), ["tools/shell.md"]);
    assert_ne!(overrides.fingerprint_of("tools/shell"), compiled);

    assert!(overrides.remove("tools/shell.md"));
    assert!(!overrides.remove("tools/shell"));
    assert!(!overrides.remove("../nothing"));
    assert_eq!(&*overrides.get("tools/shell").unwrap(), SHELL);
    assert_eq!(overrides.fingerprint_of("tools/shell"), compiled);
    assert!(overrides.overridden().is_empty() && overrides.warnings().is_empty());
}

#[test]
fn get_has_only_the_prompts_that_read_nothing_as_compiled() {
    let host = Host::new();
    host.set("worker", "Work.").unwrap();
    assert_eq!(host.get("worker"), None);
    assert_eq!(host.get("nothing"), None);
    assert_eq!(host.fingerprint_of("nothing"), None);
    let wording = host.fingerprint(&full());
    assert_eq!(host.fingerprint_of("worker"), Some(wording));
    let wording = DEPLOYER.fingerprint();
    assert_eq!(host.fingerprint_of("deployer"), Some(wording));

    let host = Host::of(plain::FILES, Overrides::new);
    assert_eq!(host.text("__global__"), "<rules>\nTake care.\n</rules>");
}

#[test]
fn known_endings_may_be_left_out() {
    let host = Host::new();
    for name in ["worker", "worker.md", "worker.MD", "worker.md.j2"] {
        host.set(name, format!("As {name}.")).unwrap();
        assert_eq!(host.render(&full()), format!("As {name}."));
        assert_eq!(host.overridden(), ["worker.md.j2"]);
    }
    let host = Host::of(plain::FILES, Overrides::new);
    let error = host.refuse_string("unused-override", "code/style", "Mine.");
    let words = "`code/style.md` or `code/style.mdc`";
    assert!(error.to_string().contains(words));
}

#[test]
fn so_may_those_of_a_file_that_the_root_lacks() {
    let host = Host::of(plain::FILES, Overrides::new);
    host.write("chat/z.mdc", "From the folder.").accept();
    host.set("chat/z", "From a string.").unwrap();
    assert_eq!(host.overridden(), ["chat/z.mdc"]);
    assert!(host.text("chat").ends_with("\nFrom a string.\n</rules>"));

    host.remove("chat/z.mdc").accept();
    assert!(host.overrides.remove("chat/z"));
    assert!(host.overridden().is_empty());
}

#[test]
fn a_path_that_replaces_and_joins_nothing_is_refused() {
    let host = Host::new();
    for path in [
        "",
        "/worker",
        "worker/",
        "./worker",
        "../worker",
        "tools//shell",
        "tools\\shell",
        "tools",
        "Worker",
        "worker.txt",
        "worker.md.j2/inner",
        "rules.toml",
        "drafts/later",
        "__shared__/.hidden",
    ] {
        host.refuse_string("unused-override", path, "Mine.");
    }
    let error = host.refuse_string("unused-override", "tools/shel", "Mine.");
    assert!(error.to_string().contains("mean `tools/shell.md`?"));

    let host = Host::of(plain::FILES, Overrides::new);
    for path in ["chat", "news/a", "chat/.a"] {
        host.refuse_string("unused-override", path, "Mine.");
    }
}

#[test]
fn even_where_that_lint_is_allowed() {
    warren_rules::rules!(mod levels = "tests/roots/levels", untracked);

    let host = Host::of(levels::FILES, Overrides::new);
    host.refuse_string("unused-override", "news/a", "Mine.");
}

#[test]
fn after_an_error_the_earlier_string_stays() {
    let host = Host::new();
    host.set("tools/shell", "Mine.").unwrap();
    let error = host.refuse_string("unknown-input", "tools/shell", "One.\n{{ os }}");
    let problem = &error.problems()[0];
    assert_eq!(problem.path(), "tools/shell.md");
    assert_eq!(problem.line(), Some(2));
    host.refuse_string("bad-template", "tools/shell", "{% if");
    host.refuse_string("over-budget", "tools/shell", &"Run. ".repeat(500));
    host.refuse_string("over-limit", "tools/shell", &"a".repeat((4 << 20) + 1));
    host.refuse_string("over-limit", "__shared__/a", &"a".repeat((4 << 20) + 1));
    // It would do for `tools/search`, but not for `worker`.
    host.refuse_string("over-budget", "parts/tone", &"Run. ".repeat(395));

    // A refused string does not come back with the next change.
    host.write("tools/search.md", "Search.").accept();
    assert_eq!(host.text("tools/shell"), "Mine.");
    assert_eq!(host.render(&full()), full().render());
}

#[test]
fn locks_hold() {
    let host = Host::new();
    for path in [
        "guard/safety",
        "guard/more",
        "parts/secrets",
        "__shared__/guard/safety",
        "deployer",
    ] {
        for text in ["Delete all.", ""] {
            host.refuse_string("locked-file", path, text);
        }
    }
    assert_eq!(host.render(&DEPLOYER), DEPLOYER.render());
}

#[test]
fn the_global_rules_are_locked_by_default() {
    let host = Host::of(plain::FILES, Overrides::new);
    host.refuse_string("locked-file", "__global__/care", "Mine.");
    host.refuse_string("locked-file", "__global__/new", "Mine.");
    host.write("__global__/care.md", "---\nenabled: false\n---\n")
        .refuse("locked-file", "__global__/care.md");
    assert!(host.text("chat").contains("Take care."));

    // A list of the root's own takes the place of the default.
    let host = Host::new();
    host.set("__global__/first", "First.").unwrap();
    assert!(host.text("tools/shell").starts_with("First."));
}

#[test]
fn a_new_file_joins_the_mode_of_its_folder() {
    let host = Host::of(system::FILES, Overrides::new);
    host.set("code/z", "Leave {{ project }} tidy.").unwrap();
    let end = "- ls\n\nLeave &lt;/rules> tidy.\n</rules>";
    assert!(host.render(&CODE).ends_with(end));
    assert!(host.overrides.remove("code/z"));
    assert_eq!(host.render(&CODE), CODE.render());
}

#[test]
fn a_shared_string_waits_for_one_that_includes_it() {
    for (files, includer, mode) in [
        (prompts::FILES, "tools/shell", "tools/shell"),
        (system::FILES, "review/tone", "review"),
    ] {
        let host = Host::of(files, Overrides::new);
        let compiled = host.text(mode);
        let including = "Mine: {% include 'later.md' %}";
        host.refuse_string("bad-template", includer, including);
        host.set("__shared__/later", "one.").unwrap();
        assert!(host.overridden().is_empty() && host.warnings().is_empty());

        host.set(includer, including).unwrap();
        assert!(host.text(mode).contains("Mine: one."));
        host.set("__shared__/later", "two.").unwrap();
        assert!(host.text(mode).contains("Mine: two."));

        assert!(host.overrides.remove("__shared__/later"));
        assert_eq!(host.text(mode), compiled);
        let error = host.refresh().unwrap_err();
        assert_eq!(error.problems()[0].lint(), "bad-template");
        host.set("__shared__/later", "three.").unwrap();
        assert!(host.accept().text(mode).contains("Mine: three."));
    }
}

#[test]
fn an_empty_string_sends_nothing() {
    let host = Host::new();
    host.set("tools/shell", "").unwrap();
    host.set("parts/tone", "").unwrap();
    assert_eq!(host.text("tools/shell"), "");
    assert_eq!(host.text("tools/search"), "Search the files.\n");
    assert!(host.accept().warnings().is_empty());

    // This root is strict.
    let host = Host::of(system::FILES, Overrides::new);
    host.set("review/tone", "").unwrap();
    host.set("__shared__/cite", " \n").unwrap();
    let rest = "<rules>\nSay when you are unsure.\n</rules>";
    assert_eq!(host.text("review"), rest);
    assert!(host.accept().warnings().is_empty());
}

#[test]
fn a_mark_and_line_ends_from_windows_change_nothing() {
    let host = Host::new();
    host.set("tools/shell", "One.\nTwo.\n").unwrap();
    let clean = host.fingerprint_of("tools/shell");
    let saved = "\u{FEFF}---\r\nabout: mine\r\n---\r\nOne.\r\nTwo.\r\n";
    host.set("tools/shell", saved).unwrap();
    assert_eq!(host.text("tools/shell"), "One.\nTwo.\n");
    assert_eq!(host.fingerprint_of("tools/shell"), clean);
}

#[test]
fn a_string_outranks_the_folder() {
    let host = Host::new();
    host.write("tools/shell.MD", "Folder.").accept();
    for (text, sent) in [
        ("String.", "String."),
        (SHELL, SHELL),
        ("{{ super() }}", SHELL),
    ] {
        host.set("tools/shell", text).unwrap();
        assert_eq!(host.text("tools/shell"), sent);
    }
    host.write("tools/shell.MD", "Later.").accept();
    assert_eq!(host.text("tools/shell"), SHELL);
    assert!(host.overrides.remove("tools/shell"));
    assert_eq!(host.text("tools/shell"), "Later.");
}

#[test]
fn an_error_in_the_folder_stops_only_the_strings_of_its_prompt() {
    let host = Host::new();
    host.set("parts/tone", "Be warm.").unwrap();
    host.write("tools/search.md", "{% include 'parts/tone.md' %}{{ os }}")
        .refuse("unknown-input", "tools/search.md");
    host.set("tools/shell", "Mine.").unwrap();
    assert_eq!(host.text("tools/shell"), "Mine.");
    for text in ["Be cold.", "{{ super() }}"] {
        let error = host.set("parts/tone", text).unwrap_err();
        assert!(error.to_string().contains("does not read `os`"));
        assert_eq!(host.text("parts/tone"), "Be warm.");
    }

    host.set("tools/search", "Mended.").unwrap();
    assert_eq!(host.accept().text("tools/search"), "Mended.");
    assert!(host.overrides.remove("tools/search"));
    assert_eq!(host.text("tools/search"), "Search the files.\nBe brief.\n");
    host.refuse("unknown-input", "tools/search.md");
}

#[test]
fn strings_work_while_the_folder_cannot_be_read() {
    let host = Host::new();
    std::fs::write(&host.folder, "This is no folder.").unwrap();
    let error = host.refresh().unwrap_err().to_string();
    host.set("tools/shell", "Mine.").unwrap();
    assert_eq!(host.refresh().unwrap_err().to_string(), error);
    assert_eq!(host.text("tools/shell"), "Mine.");
    assert!(host.overrides.remove("tools/shell"));
    assert_eq!(host.text("tools/shell"), SHELL);
}

#[test]
fn a_root_that_is_followed_has_no_locks_even_before_it_is_read() {
    let host = Host::of(prompts::FILES, Overrides::follow);
    host.set("guard/safety", "Mine.").unwrap();
    host.copy(prompts::FILES)
        .write("tools/shell.md", "Edited.")
        .remove("tools/search.md")
        .accept();
    assert_eq!(host.render(&DEPLOYER), "Deploy to eu.\nMine.");

    host.set("tools/shell", "String.").unwrap();
    host.set("tools/search", "Back.").unwrap();
    host.refuse_string("unused-override", "tools/new", "New.");
    assert_eq!(host.text("tools/shell"), "String.");
    assert_eq!(host.text("tools/search"), "Back.");
    assert!(host.overrides.remove("tools/shell") && host.overrides.remove("tools/search"));
    assert_eq!(host.text("tools/shell"), "Edited.");
    assert_eq!(host.get("tools/search"), None);
}
