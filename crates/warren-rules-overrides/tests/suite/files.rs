//! The folder is a user's.

use std::fs;

use crate::{Host, full, prompts};

const SHELL: &str = "tools/shell.md";

#[test]
fn a_broken_block_keeps_its_last_good_text_and_the_others_change() {
    let host = Host::new();
    host.write(SHELL, "One.")
        .write("worker.md.j2", "In {{ workspace }}.")
        .accept();
    let fingerprint = host.fingerprint(&full());

    host.write(SHELL, "Two.")
        .write("worker.md.j2", "In {{ workspace");
    for _ in 0..2 {
        host.refuse("bad-template", "worker.md.j2");
        assert_eq!(
            (&*host.text("tools/shell"), &*host.render(&full())),
            ("Two.", "In /srv.")
        );
        assert_eq!(host.fingerprint(&full()), fingerprint);
        assert_eq!(host.overridden(), [SHELL, "worker.md.j2"]);
    }
    assert_eq!(
        host.remove("worker.md.j2").accept().render(&full()),
        full().render()
    );
    fs::remove_dir_all(&host.folder).unwrap();
    assert_eq!(host.accept().text("tools/shell"), prompts::tools::SHELL);
    assert!(host.overridden().is_empty());
}

#[test]
fn an_include_changes_each_prompt_that_has_it_and_may_be_new() {
    let host = Host::new();
    host.write("parts/tone.md", "Be {% include 'my/word.md' %}.")
        .write("my/word.md", "warm")
        .accept();
    assert!(host.render(&full()).ends_with("Rust, Go.\nBe warm."));
    assert_eq!(host.text("tools/search"), "Search the files.\nBe warm.");
    assert_eq!(host.get("my/word"), None);

    host.write("my/word.md", "{{ cold")
        .refuse("bad-template", "my/word.md");
    assert_eq!(host.text("tools/search"), "Search the files.\nBe warm.");
}

#[test]
fn files_as_editors_save_them_give_the_same_text() {
    for (path, saved) in [
        (SHELL, "One.\r\nTwo.\r\n"),
        (SHELL, "\u{FEFF}One.\nTwo.\n"),
        (
            SHELL,
            "\u{FEFF}---\r\ntitle: Mine\r\n---\r\nOne.\r\nTwo.\r\n",
        ),
        ("tools/shell.MD", "One.\nTwo.\n"),
    ] {
        let host = Host::new();
        for clutter in [
            "tools/.shell.md.swp",
            "tools/shell.md~",
            "tools/#shell.md#",
            ".DS_Store",
            "README.md",
        ] {
            host.write(clutter, b"\xFF{{");
        }
        assert_eq!(
            host.write(path, saved).accept().text("tools/shell"),
            "One.\nTwo.\n",
            "{saved:?}"
        );
    }
    let host = Host::new();
    host.write(
        "guard/safety.md",
        "\u{FEFF}Never delete data.\r\n{% include \"parts/secrets.md\" %}",
    );
    assert!(host.accept().overridden().is_empty());
}

#[test]
fn a_file_that_cannot_be_used_changes_nothing() {
    let host = Host::new();
    host.write(SHELL, "Good.").accept();
    let large = vec![b'a'; 4 * 1024 * 1024 + 1];
    for (content, lint) in [
        (&b""[..], "bad-override"),
        (b" \n\n", "bad-override"),
        (b"\xEF\xBB\xBF", "bad-override"),
        (b"{# Mine. #}\n{#- More. -#}\n", "bad-override"),
        (b"---\ntitle: Mine\n---\n", "bad-override"),
        (b"---\ntitle: Mine\n", "unclosed-front-matter"),
        (b"Caf\xC3", "not-utf8"),
        (b"\xFF\xFEG\0o\0", "not-utf8"),
        (&large, "over-limit"),
    ] {
        host.write(SHELL, content).refuse(lint, SHELL);
        assert_eq!(host.text("tools/shell"), "Good.");
    }
    assert_eq!(
        host.write(SHELL, "---\nenabled: false\n---\n")
            .accept()
            .text("tools/shell"),
        ""
    );
}

#[test]
fn a_folder_that_cannot_be_used_changes_nothing() {
    let host = Host::new();
    host.write(SHELL, "Good.").accept();
    let deep = ["a"; 33].join("/");
    host.write(SHELL, "Later.")
        .write(&format!("{deep}/b.md"), "Deep.")
        .refuse("over-limit", &deep);
    assert_eq!(host.text("tools/shell"), "Good.");

    fs::remove_dir_all(&host.folder).unwrap();
    fs::write(&host.folder, "A file.").unwrap();
    host.refuse("bad-override", "");
    assert_eq!(host.text("tools/shell"), "Good.");
}

#[test]
fn a_file_that_replaces_and_joins_nothing_gets_a_warning() {
    for (path, words) in [
        ("tools/shel.md", "did you mean `tools/shell.md`?"),
        ("shell.md", "did you mean `tools/shell.md`?"),
        ("tools/Shell.md", "did you mean `tools/shell.md`?"),
        ("tools/shell.docx", "did you mean `tools/shell.md`?"),
        ("worker.md", "did you mean `worker.md.j2`?"),
        ("tools/shell.md/inside.md", "replaces no compiled file"),
        ("unheard-of.md", "replaces no compiled file"),
        ("rules.toml", "keeps its own"),
    ] {
        let host = Host::new();
        host.write(path, "{{ broken").refresh().unwrap();
        let [warning] = &host.warnings()[..] else {
            panic!("{path}: {:?}", host.warnings());
        };
        assert_eq!(warning.lint(), "unused-override");
        assert_eq!(host.folder.join(path).to_str(), Some(warning.path()));
        assert!(warning.to_string().contains(words), "{warning}");
        assert!(host.overridden().is_empty());
        assert_eq!(host.text("tools/shell"), prompts::tools::SHELL);
    }
}

#[cfg(unix)]
#[test]
fn links_work_within_the_folder_and_cannot_leave_it() {
    // As Kubernetes mounts a config map.
    let host = Host::new();
    host.write("..2026/tools/shell.md", "Mounted.")
        .link("..data", "..2026")
        .link("tools", "..data/tools");
    assert_eq!(host.accept().text("tools/shell"), "Mounted.");

    test_support::write(host.scratch.path(), "outside/secret.md", "Secret.");
    host.write("parts/tone.md", "{% include 'secret.md' %}")
        .link("secret.md", "../outside/secret.md");
    assert!(
        host.refuse("unreadable", "secret.md")
            .to_string()
            .contains("leads out of the folder")
    );
    assert_eq!(host.text("tools/search"), prompts::tools::SEARCH);

    host.remove("secret.md")
        .remove("parts/tone.md")
        .remove("tools");
    for target in ["../outside", "nowhere", "."] {
        host.link("tools", target).refuse("bad-override", "tools");
        assert_eq!(host.text("tools/shell"), "Mounted.");
        host.remove("tools");
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_cannot_be_read_keeps_its_block_by_each_path_that_leads_to_it() {
    let host = Host::new();
    host.write("parts/shell.md", "Good.").link("tools", "parts");
    host.refresh().unwrap();
    host.remove("parts/shell.md").link("parts/shell.md", "gone");
    host.refuse("unreadable", SHELL);
    assert_eq!(host.text("tools/shell"), "Good.");
}

#[cfg(unix)]
#[test]
fn what_is_excluded_or_no_rule_is_only_unused_even_if_it_cannot_be_read() {
    let host = Host::new();
    test_support::write(host.scratch.path(), "outside.pdf", "Secret.");
    host.write("drafts/a.md", b"\xFF")
        .link("notes.pdf", "../outside.pdf");
    host.refresh().unwrap();
    assert_eq!(host.warned(), ["unused-override", "unused-override"]);
}

#[test]
fn a_file_is_blank_by_what_the_compiler_parsed() {
    let host = Host::new();
    for (text, sent) in [
        ("{% raw %}{# Kept. #}{% endraw %}", "{# Kept. #}"),
        ("{# One. #}Run.{# Two. #}", "Run."),
    ] {
        assert_eq!(host.write(SHELL, text).accept().text("tools/shell"), sent);
    }
    host.write(SHELL, "{# Open.").refuse("bad-template", SHELL);
    host.remove(SHELL)
        .write("parts/tone.md", "{% include 'word.md' %}")
        .write("__shared__/word.md", "{# Soon. #}\n")
        .refuse("bad-override", "__shared__/word.md");
}

#[cfg(unix)]
#[test]
fn a_pipe_is_not_opened() {
    let host = Host::new();
    host.write(SHELL, "Good.").accept().remove(SHELL);
    let made = std::process::Command::new("mkfifo")
        .arg(host.folder.join(SHELL))
        .status();
    assert!(made.unwrap().success());
    host.refuse("unreadable", SHELL);
    assert_eq!(host.text("tools/shell"), "Good.");
}

#[test]
fn a_file_that_is_only_in_the_cloud_keeps_its_text() {
    for stub in ["tools/.shell.md.icloud", "tools/shell.md.nextcloud"] {
        let host = Host::new();
        host.write(SHELL, "Good.").write(stub, "stub").accept();
        let error = host.remove(SHELL).refuse("unreadable", SHELL);
        assert!(error.to_string().contains("only in the cloud"), "{error}");
        assert_eq!(host.text("tools/shell"), "Good.");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn of_two_files_for_one_path_the_second_is_unused() {
    let host = Host::new();
    host.write("tools/shell.MD", "One.")
        .write("tools/shell.Md", "Two.");
    host.refresh().unwrap();
    assert_eq!(host.text("tools/shell"), "One.");
    assert_eq!(host.warned(), ["unused-override"]);
}

#[test]
fn no_beginning_of_a_file_gives_an_empty_prompt() {
    let text = "\u{FEFF}---\r\nby: me\r\n---\r\n{# Café. #}\r\n{% if true %}Run.{% endif %}";
    let host = Host::new();
    for end in 0..=text.len() {
        _ = host.write(SHELL, &text.as_bytes()[..end]).refresh();
        assert_ne!(host.text("tools/shell").trim(), "", "{end}");
    }
    assert_eq!(host.text("tools/shell"), "\nRun.");
}
