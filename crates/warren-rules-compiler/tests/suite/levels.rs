//! What is surely a mistake is an error, what may be none is a warning, and `[lints]` governs both.

use warren_rules_compiler::Level::{self, Error, Warning};

use crate::scratch::Scratch;

const RULE: &str = "1. Be brief.\n";

/// The findings of a root that has `settings`, one ordinary rule and `files`.
fn findings(settings: &str, files: &[(&str, &str)]) -> Vec<(&'static str, Level)> {
    let scratch = Scratch::new();
    scratch.write("rules/__global__/tone.md", RULE);
    if !settings.is_empty() {
        scratch.write("rules/rules.toml", settings);
    }
    for (path, text) in files {
        scratch.write(&format!("rules/{path}"), text);
    }
    let diagnostics = scratch.compile().diagnostics;
    diagnostics
        .iter()
        .map(|found| (found.lint.name, found.level))
        .collect()
}

#[test]
fn a_chosen_level_governs_the_sure_and_the_unsure_part() {
    for (lint, level, path, text) in [
        ("ignored-file", Error, "chat/safety.TXT", RULE),
        ("ignored-file", Error, "chat/safety.md.j2", RULE),
        ("ignored-file", Error, "chat/rules.toml", ""),
        ("ignored-file", Warning, "chat/LICENSE.txt", RULE),
        ("ignored-file", Warning, "chat/logo.png", ""),
        ("empty-rule", Error, "chat/a.md", "# Never guess\r\n\r\n"),
        ("empty-rule", Warning, "chat/a.md", "\n"),
        (
            "conditional-rule",
            Error,
            "chat/a.md",
            "---\nalwaysApply: true\nwhen: late\n---\na",
        ),
        (
            "conditional-rule",
            Warning,
            "chat/a.md",
            "---\nglobs: *.rs\n---\na",
        ),
        (
            "leftover-copy",
            Error,
            "__global__/tone (Ann's conflicted copy).md",
            RULE,
        ),
        (
            "leftover-copy",
            Error,
            "__global__/tone.sync-conflict-20260301-1200-AB.md",
            RULE,
        ),
        (
            "leftover-copy",
            Error,
            "__global__/tone-DESKTOP-4F7K2QA.md",
            RULE,
        ),
        ("leftover-copy", Warning, "__global__/tone 2.md", RULE),
        (
            "leftover-copy",
            Warning,
            "__global__/tone.conflicts.md",
            RULE,
        ),
        (
            "leaked-front-matter",
            Error,
            "chat/a.md",
            "<!-- © Acme -->\n---\nModel: small\n---\na",
        ),
        (
            "leaked-front-matter",
            Warning,
            "chat/a.md",
            "# Voice\n---\nTone: formal\n\n---\na",
        ),
    ] {
        let files = [(path, text)];
        assert_eq!(findings("", &files), [(lint, level)], "{path}: {text}");
        let chosen = |word: &str| findings(&format!("lints.{lint} = '{word}'"), &files);
        assert_eq!(chosen("deny"), [(lint, Error)], "{path}");
        assert_eq!(chosen("warn"), [(lint, Warning)], "{path}");
        assert_eq!(chosen("allow"), [], "{path}");
    }
}

#[test]
fn settings_under_another_name_are_refused() {
    for name in [
        "Rules.toml",
        "rule.toml",
        "rules.toml.txt",
        "rules.yaml",
        "warren.toml",
    ] {
        assert_eq!(
            findings("", &[(name, "")]),
            [("ignored-file", Error)],
            "{name}"
        );
    }
    assert_eq!(
        findings("", &[("typos.toml", "")]),
        [("ignored-file", Warning)]
    );
}

#[test]
fn an_exclude_is_an_error_only_if_it_nearly_matches() {
    let files = [
        ("chat/drafts/small-talk.md", RULE),
        ("chat/plan-v1.wip.md", RULE),
    ];
    for (pattern, level) in [
        ("chat/draft/**", Error),
        ("drafts/**", Error),
        ("Drafts/", Error),
        ("rules/chat/drafts", Error),
        ("caht/drafts/*.md", Error),
        ("small_talk.md", Error),
        ("small-talk", Error),
        ("*.wip", Error),
        ("*.WIP.md", Error),
        ("scratch/**", Warning),
        ("scratch/*.md", Warning),
        ("/drafts", Warning),
        ("*.mdx", Warning),
        ("tmp-*", Warning),
        ("plan-v2.wip.md", Warning),
    ] {
        for table in ["", "[modes.chat]\n"] {
            let found = findings(&format!("{table}exclude = ['{pattern}']"), &files);
            assert_eq!(found, [("unused-exclude", level)], "{table}{pattern}");
        }
    }
}

#[test]
fn front_matter_after_any_licence_header_is_refused() {
    for header in [
        "# Copyright 2026 Acme\n",
        "# Copyright 2026 Acme\n#\n# Licensed under the Apache License.\n# See the file.\n\n",
        "// SPDX-License-Identifier: MIT\n",
        "/*\n * Copyright Acme\n */\n",
        "{# Copyright Acme\nand others #}\n",
        "Copyright (c) Acme\nand others.\n\nPermission is hereby granted\nto all.\n\n",
    ] {
        for keys in ["model: small\n", "\nModel: small\nconfig:\n  top_k: 3\n"] {
            for path in ["a.prompt", "a.txt"] {
                let text = format!("{header}---\n{keys}---\nGreet the user.\n");
                let found = findings("layout = 'files'", &[(path, &text)]);
                assert_eq!(found, [("leaked-front-matter", Error)], "{path}: {text}");
            }
        }
    }
    let prose = "# Copyright 2026 Acme\n---\nNote: ask before you delete.\n---\nGreet.\n";
    assert_eq!(findings("layout = 'files'", &[("a.txt", prose)]), []);
}

#[test]
fn a_slip_in_the_settings_is_the_only_finding() {
    let files = [
        ("a.md", "---\nwhen: late\n---\na"),
        ("b.txt", "b"),
        ("global/c.md", "---\nwhen: late\n---\nc"),
    ];
    for settings in [
        "layout = 'files'\ntemplates = tru",
        "layout = 'file'",
        "layuot = 'files'",
    ] {
        assert_eq!(
            findings(settings, &files),
            [("bad-config", Error)],
            "{settings}"
        );
    }
}

#[test]
fn a_budget_that_only_some_values_break_can_be_denied() {
    let settings = "templates = true\nmax-bytes = 40\ninputs.steps = [{ name = 'text' }]\n";
    let text = "{% for step in steps %}{{ step.name }}{% if not loop.last %}, and only after that is done, {% endif %}{% endfor %}";
    let files = [("chat/a.md", text)];
    assert_eq!(findings(settings, &files), [("over-budget", Warning)]);
    let denied = format!("{settings}lints.over-budget = 'deny'");
    assert_eq!(findings(&denied, &files), [("over-budget", Error)]);
}

#[test]
fn the_settings_know_the_lints_on_overrides() {
    assert_eq!(findings("lints.unused-override = 'deny'", &[]), []);
    assert_eq!(
        findings("lints.locked-file = 'allow'", &[]),
        [("bad-config", Error)]
    );
}

#[test]
fn the_endings_of_other_engines_are_templates() {
    let scratch = Scratch::new();
    scratch.write("rules/rules.toml", "layout = 'files'\ntemplates = true");
    scratch.write("rules/a.minijinja", "A{{ '.' }}");
    scratch.write("rules/b.md.TERA", "B{{ '.' }}");
    assert_eq!(scratch.block(Some("a")).text, "A.");
    assert_eq!(scratch.block(Some("b")).text, "B.");
}
