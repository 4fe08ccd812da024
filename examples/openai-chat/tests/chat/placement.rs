//! Where the rules go in a conversation that is already under way.

use serde_json::{Value, json};
use test_provider::{Provider, Reply, output_of};

use crate::{RULES, chat, file, message};

const INSTRUCTING_ROLES: [&str; 2] = ["system", "developer"];

fn send(history: &[Value]) -> Value {
    let provider = Provider::start([Reply::text("ok")]);
    let history = file(&json!(history).to_string());
    output_of(chat(&provider).arg("--history").arg(history.path()));
    provider.bodies()[0]["messages"].take()
}

/// Also checks that what was sent can be sent again without a change.
#[track_caller]
fn assert_sends(history: &[Value], expected: &[Value]) {
    assert_eq!(send(history), json!(expected));
    assert_eq!(send(expected), json!(expected), "sent again");
}

fn parts(texts: &[&str]) -> Value {
    texts
        .iter()
        .map(|text| json!({ "type": "text", "text": text }))
        .collect()
}

fn hi() -> Value {
    message("user", "Hi")
}

fn with_rules(text: &str) -> String {
    format!("{text}\n\n{RULES}")
}

#[test]
fn with_no_system_message_the_rules_become_one() {
    assert_sends(&[hi()], &[message("system", RULES), hi()]);
    assert_sends(&[], &[message("system", RULES)]);
}

#[test]
fn the_rules_follow_the_text() {
    for role in INSTRUCTING_ROLES {
        assert_sends(
            &[message(role, "Be brief."), hi()],
            &[message(role, with_rules("Be brief.")), hi()],
        );
    }
}

#[test]
fn the_rules_follow_an_array_as_a_part_of_their_own() {
    for role in INSTRUCTING_ROLES {
        assert_sends(
            &[message(role, parts(&["One.", "Two."])), hi()],
            &[message(role, parts(&["One.", "Two.", RULES])), hi()],
        );
    }
}

#[test]
fn an_empty_message_gets_the_rules_alone() {
    for role in INSTRUCTING_ROLES {
        assert_sends(&[message(role, ""), hi()], &[message(role, RULES), hi()]);
        assert_sends(
            &[message(role, parts(&[])), hi()],
            &[message(role, parts(&[RULES])), hi()],
        );
    }
}

#[test]
fn a_name_and_a_cache_breakpoint_survive() {
    let marked = json!({ "type": "text", "text": "One.", "prompt_cache_breakpoint": { "mode": "explicit" } });
    let rules = json!({ "type": "text", "text": RULES });
    assert_sends(
        &[json!({ "role": "system", "name": "house", "content": [marked] })],
        &[json!({ "role": "system", "name": "house", "content": [marked, rules] })],
    );
}

#[test]
fn of_several_messages_the_first_gets_them() {
    for [first, second] in [
        ["system", "system"],
        ["developer", "system"],
        ["system", "developer"],
    ] {
        let rest = [message(second, "Two."), hi(), message(first, "Three.")];
        assert_sends(
            &[&[message(first, "One.")], &rest[..]].concat(),
            &[&[message(first, with_rules("One."))], &rest[..]].concat(),
        );
    }
}

#[test]
fn a_system_message_counts_wherever_it_stands() {
    assert_sends(
        &[hi(), message("system", "Late.")],
        &[hi(), message("system", with_rules("Late."))],
    );
}

#[test]
fn rules_that_are_there_stay_where_they_are() {
    for role in INSTRUCTING_ROLES {
        let between = format!("Before.\n\n{RULES}\n\nAfter.");
        for content in [json!(between), parts(&["Before.", RULES, "After."])] {
            let history = [message("system", "First."), message(role, content), hi()];
            assert_eq!(send(&history), json!(history));
        }
    }
}

#[test]
fn copies_after_the_first_go_and_all_else_stays() {
    for role in INSTRUCTING_ROLES {
        assert_sends(
            &[
                message(
                    role,
                    format!("Één.\n\n{RULES}\n\n{RULES}\n\nTwo.\n\n{RULES}"),
                ),
                message(role, RULES),
                hi(),
                message(role, parts(&[RULES, &with_rules("Three.")])),
                message(role, parts(&[RULES])),
            ],
            &[
                message(role, format!("Één.\n\n{RULES}\n\nTwo.")),
                hi(),
                message(role, parts(&["Three."])),
            ],
        );
    }
}

#[test]
fn a_quotation_of_the_rules_does_not_stand_in_for_them() {
    let quoted = [message("user", RULES), message("assistant", RULES)];
    assert_sends(
        &quoted,
        &[&[message("system", RULES)], &quoted[..]].concat(),
    );
}

#[test]
fn another_rules_block_is_the_callers_text() {
    let theirs = "<rules>\nAnswer in French.\n</rules>";
    assert_sends(
        &[message("system", theirs)],
        &[message("system", with_rules(theirs))],
    );
}

#[test]
fn a_request_that_returns_a_tool_result_has_them_too() {
    let call = json!({ "id": "a", "type": "function", "function": { "name": "clock", "arguments": "{}" } });
    let exchange = [
        hi(),
        json!({ "role": "assistant", "tool_calls": [call] }),
        json!({ "role": "tool", "tool_call_id": "a", "content": "noon" }),
    ];
    assert_sends(
        &exchange,
        &[&[message("system", RULES)], &exchange[..]].concat(),
    );
}
