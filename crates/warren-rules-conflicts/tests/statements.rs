//! Reasons, and input at the limits.

use std::collections::BTreeSet;

use warren_rules_conflicts::find;

#[test]
fn a_reason_says_what_each_side_demands() {
    for (a, b, reason) in [
        (
            "Keep answers under 200 words.",
            "Always explain in full detail.",
            "one says \"Keep answers under 200 words\", the other asks for \"full detail\"",
        ),
        (
            "Always ask before deleting files.",
            "Delete files without asking.",
            "one wants approval for \"deleting files\", the other needs no approval for \"Delete files\"",
        ),
        (
            "Always cite sources.",
            "Never include citations.",
            "one requires \"cite sources\", the other forbids \"include citations\"",
        ),
        (
            "Write commit messages in English.",
            "Commit messages must be in German.",
            "one asks for English, the other asks for German",
        ),
        (
            "End with “Our journey begins”.",
            "Avoid the word 'journey'.",
            "one requires \"Our journey begins\", the other forbids \"journey\"",
        ),
        (
            "Say \"hi\u{1b}[2J\".",
            "Never say \"hi\".",
            "one requires \"hi\\u{1b}[2J\", the other forbids \"hi\"",
        ),
    ] {
        assert_eq!(find([a, b])[0].reason(), reason);
    }
}

#[test]
fn the_forms_of_a_verb_are_one_deed() {
    for [base, gerund, participle] in [
        ["cite", "citing", "cited"],
        ["scan", "scanning", "scanned"],
        ["embed", "embedding", "embedded"],
        ["cancel", "canceling", "cancelled"],
        ["write", "writing", "written"],
        ["copy", "copying", "copied"],
        ["finalize", "finalising", "finalised"],
    ] {
        let rule = format!("Always {base} the ledger.");
        for ban in [
            format!("Avoid {gerund} the ledger."),
            format!("Ledgers must not be {participle}."),
        ] {
            assert_eq!(find([&rule, &ban]).len(), 1, "{ban}");
        }
    }
}

#[test]
fn words_that_only_look_alike_stay_apart() {
    for (a, b) in [("objectives", "objects"), ("planes", "plans")] {
        assert!(find([format!("Use {a}."), format!("Avoid {b}.")]).is_empty());
    }
}

#[test]
fn numbering_is_no_amount() {
    for name in ["Rule", "Step", "Test", "Item", "Directive number"] {
        assert!(
            find([1, 2].map(|n| format!("{name} {n}."))).is_empty(),
            "{name}"
        );
    }
}

/// So that a line added to `rivals.txt` is known to work.
#[test]
fn the_tools_of_each_family_oppose_each_other() {
    let source = include_str!("../src/lexicon/rivals.txt");
    let tools = source.split("\n[").nth(1).unwrap().lines();
    let families = tools.filter(|line| !line.starts_with('#'));
    let families: Vec<_> = families.filter_map(|line| line.split_once(':')).collect();
    assert!(families.len() > 100);
    let first = |list: &'static str| list.split(',').next().unwrap().trim_matches([' ', '?']);
    for (home, members) in families {
        let members: Vec<_> = members.split('|').map(first).collect();
        for pair in members.windows(2) {
            let rules = [0, 1].map(|at| format!("Use {} for the {}.", pair[at], first(home)));
            assert_eq!(find(&rules).len(), 1, "{rules:?}");
        }
    }
}

#[test]
fn a_statement_is_not_compared_with_itself() {
    assert!(find(["Reply in French. Reply in German."]).is_empty());
}

#[test]
fn a_condition_is_the_same_before_and_after_its_clause() {
    assert_eq!(
        find([
            "When the user is angry, use emoji.",
            "Never use emoji if the user is angry."
        ])
        .len(),
        1
    );
    assert!(
        find([
            "If the user is a child, be kind. Use emoji.",
            "Never use emoji."
        ])
        .is_empty()
    );
}

#[test]
fn opposed_crowds_give_a_linear_result_that_names_everyone() {
    let statements = ["Reply in French.", "Reply in German."].repeat(1000);
    let conflicts = find(&statements);
    assert!(conflicts.len() <= 16 * statements.len());
    let named: BTreeSet<_> = conflicts
        .iter()
        .flat_map(|c| [c.first(), c.second()])
        .collect();
    assert_eq!(named.len(), statements.len());
}

#[test]
fn a_lone_dissenter_is_paired_with_each_of_a_crowd() {
    let mut statements = vec!["Reply in French."; 2000];
    assert!(find(&statements).is_empty());
    statements.push("Reply in German.");
    assert_eq!(find(&statements).len(), 2000);
}

#[test]
fn a_demand_is_found_after_any_amount_of_noise() {
    for noise in [
        "\"",
        "“",
        " '",
        "`",
        "(",
        "](",
        "*",
        "a",
        "9",
        "not ",
        "one ",
        "字",
        "Keep it. ",
        "-",
        "\n",
    ] {
        let statement = format!("{}.\n\nReply in French.", noise.repeat(20_000));
        assert_eq!(find([&statement, "Reply in German."]).len(), 1, "{noise}");
    }
}

#[test]
fn huge_numbers_do_not_wrap_around() {
    let most = u64::MAX;
    assert_eq!(
        find([
            format!("Write about {most} pages."),
            "Write at most 9 words.".into()
        ])
        .len(),
        1
    );
    assert!(
        find([
            format!("Write at most {most}9 words."),
            "Write at least 9 words.".into()
        ])
        .is_empty()
    );
    assert!(
        find([
            format!("Write at most {most}k words."),
            "Write at least 9 words.".into()
        ])
        .is_empty()
    );
}

#[test]
fn other_languages_are_passed_over() {
    let statements = [
        "Réponds en 200 mots au plus.",
        "Écris au moins 500 mots.",
        "必ず日本語で答えてください。",
        "Antworte nie auf Deutsch.",
        "",
        "أجب بالعربية",
    ];
    assert!(find(statements).is_empty());
}

#[test]
fn a_number_that_names_one_of_many_rules_out_no_other() {
    let conflicts = |sentence: &str| {
        let pair = ["18", "20"].map(|number| sentence.replace('#', number));
        !warren_rules_conflicts::find(pair).is_empty()
    };
    let naming = [
        "Port # is open.",
        "Port # must be open.",
        "Port # handles redirects.",
        "Port # needs a certificate.",
        "Open port #.",
        "Keep port # open.",
        "Block port #.",
        "Expose port #.",
        "Allow port #.",
        "Status # is an error.",
        "Retry on status #.",
        "Node # is supported.",
        "Version # is deprecated.",
        "Support Node #.",
        "Test on Node #.",
        "Close Issue #.",
        "Room # is free.",
        "Exit code # means failure.",
    ];
    let choosing = [
        "Use Node #.",
        "Target Node #.",
        "Node # is required.",
        "This project requires Node #.",
        "Port # is the default.",
        "The port is #.",
        "The server runs on port #.",
        "Upgrade to Node #.",
        "Return status # for missing pages.",
    ];
    let false_alarms = Vec::from_iter(naming.into_iter().filter(|text| conflicts(text)));
    let missed = Vec::from_iter(choosing.into_iter().filter(|text| !conflicts(text)));
    assert_eq!((false_alarms, missed), (vec![], vec![]));
}
