//! Adding, editing, toggling and deleting.

use warren_rules_live::{Directive, ErrorKind, Source};

use super::{CONFIG, Scratch, assert_refused, list, numbered_export};

#[test]
fn a_new_directive_has_an_id_a_source_and_a_date() {
    let before = jiff::Timestamp::now().as_millisecond();
    let directive = Scratch::new(None).add("Be brief.").unwrap();
    assert!(directive.id.starts_with("dir_"));
    assert_eq!((directive.source, directive.enabled), (Source::User, true));
    let date: jiff::Timestamp = directive.created_at.unwrap().parse().unwrap();
    assert!((before..=jiff::Timestamp::now().as_millisecond()).contains(&date.as_millisecond()));
}

#[test]
fn the_same_text_gives_the_existing_directive_as_it_is() {
    let store = Scratch::new(CONFIG);
    let added = store.add("One.\nTwo.").unwrap();
    let before = list(&store);
    for text in [
        "One.\nTwo.",
        "\u{FEFF}One. \r\nTwo.\r\n",
        "\n One.\rTwo.\t",
        "One.\u{2028}Two.",
    ] {
        assert_eq!(store.add(text).unwrap(), added);
    }
    for config in &before[..2] {
        assert_eq!(&store.add(&config.content).unwrap(), config);
    }
    assert_eq!(list(&store), before);
}

#[test]
fn adding_the_text_of_a_disabled_directive_enables_it_even_in_a_full_store() {
    let store = Scratch::new(None);
    store.import(numbered_export(1000)).unwrap();
    let before = list(&store);
    // The store that adds has not heard of this yet.
    let disabled = store.reopen(None).disable("dir_7").unwrap();

    let enabled = store.add(" Rule 7.\r\n").unwrap();
    assert_eq!(enabled, before[7]);
    assert_ne!(enabled.revision, disabled.revision);
    assert_ne!(enabled.revision, before[7].revision);
    assert!(store.snapshot().contains("8. Rule 7."));
    assert_eq!(list(&store.reopen(None)), before);

    let stored = store.database.dump();
    assert_eq!(store.add("Rule 7.").unwrap().revision, enabled.revision);
    assert!(store.database.dump() == stored);
}

#[test]
fn an_edit_changes_only_the_text_and_cannot_make_a_duplicate() {
    let store = Scratch::new(None);
    let mut first = store.disable(&store.add("One.").unwrap().id).unwrap();
    let second = store.add("Two.").unwrap();
    first.content = "Three.".to_owned();
    for _ in 0..2 {
        assert_eq!(store.edit(&first.id, " Three. ").unwrap(), first);
    }
    let error = store.edit(&first.id, "Two.").unwrap_err();
    assert_eq!(
        (error.kind(), error.directive()),
        (ErrorKind::Duplicate, Some(&second))
    );
    assert!(error.to_string().contains(&second.id), "{error}");
    assert_eq!(list(&store.reopen(None)), [first, second]);
}

#[test]
fn config_directives_and_unknown_ids_cannot_be_changed() {
    let store = Scratch::new(CONFIG);
    let before = list(&store);
    for (id, kind) in [
        (&*before[0].id, ErrorKind::ConfigDirective),
        ("dir_0", ErrorKind::NotFound),
    ] {
        for result in [
            store.edit(id, "Other."),
            store.disable(id),
            store.enable(id),
            store.delete(id),
        ] {
            assert_refused(result, kind, id);
        }
    }
    let error = store.delete(&"dir_\n".repeat(1000)).unwrap_err();
    assert!(!error.to_string().contains("dir_"), "{error}");
    assert_eq!(list(&store), before);
}

#[test]
fn directives_are_equal_unless_a_field_other_than_the_revision_differs() {
    let original = Scratch::new(None).add("Be brief.").unwrap();
    let is_equal_after = |change: fn(&mut Directive)| {
        let mut copy = original.clone();
        change(&mut copy);
        copy == original
    };
    assert!(is_equal_after(|it| it.revision.clear()));
    assert!(!is_equal_after(|it| it.id.clear()));
    assert!(!is_equal_after(|it| it.content.clear()));
    assert!(!is_equal_after(|it| it.source = Source::Config));
    assert!(!is_equal_after(|it| it.enabled = false));
    assert!(!is_equal_after(|it| it.created_at = None));
}

#[test]
fn the_limit_is_1000_user_directives_with_disabled_ones() {
    let store = Scratch::new(CONFIG);
    store.import(numbered_export(999)).unwrap();
    let last = store.disable(&store.add("The last.").unwrap().id).unwrap();
    assert_refused(store.add("One more."), ErrorKind::TooMany, "1000");
    assert_eq!(store.add("The last.").unwrap().id, last.id);
    store.delete(&last.id).unwrap();
    store.add("One more.").unwrap();
    assert_eq!(list(&store).len(), 1002);
}

#[test]
fn deleted_text_leaves_the_database() {
    let store = Scratch::new(None);
    let in_file = || String::from_utf8_lossy(&store.database.dump()).contains("door code");
    let secret = store
        .add("My door code is 4711, so remind me of it.")
        .unwrap();
    assert!(in_file());
    store.delete(&secret.id).unwrap();
    assert!(!in_file());
}

#[test]
fn random_changes_match_a_plain_list_in_memory_and_in_the_database() {
    let mut random = fastrand::Rng::with_seed(7);
    let store = Scratch::new(None);
    let mut model: Vec<Directive> = Vec::new();
    for step in 0..200 {
        let text = format!("Rule {step}.");
        match (random.u8(..5), random.choice(0..model.len())) {
            (0, Some(at)) => drop(store.delete(&model.remove(at).id).unwrap()),
            (1, Some(at)) => {
                store.edit(&model[at].id, &text).unwrap();
                model[at].content = text;
            }
            (2, Some(at)) if model[at].enabled => {
                store.disable(&model[at].id).unwrap();
                model[at].enabled = false;
            }
            (2, Some(at)) => {
                store.enable(&model[at].id).unwrap();
                model[at].enabled = true;
            }
            _ => model.push(store.add(&text).unwrap()),
        }
        assert_eq!(list(&store), model, "step {step}");
        assert_eq!(store.reopen(None).export(), store.export(), "step {step}");
    }
}
