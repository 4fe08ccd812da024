//! `prompt!` and `Prompt`.

use warren_rules::{Prompt, prompt};

type Setter = fn(Prompt<'static>, &'static str) -> Prompt<'static>;

/// In the order of the prompt.
const PARTS: [(Setter, &str); 8] = [
    (Prompt::directives, "directives"),
    (Prompt::persona, "persona"),
    (Prompt::skill_rules, "skill rules"),
    (Prompt::context, "context"),
    (Prompt::project, "project"),
    (Prompt::rules, "rules"),
    (Prompt::memories, "memories"),
    (Prompt::notices, "notices"),
];

#[test]
fn any_parts_set_in_any_order_stand_in_one_order() {
    let mut random = fastrand::Rng::with_seed(1);
    for present in 0..=u8::MAX {
        let text = |index: usize| {
            if present >> index & 1 == 1 {
                PARTS[index].1
            } else {
                ""
            }
        };
        let joined = |order: &[usize]| {
            let texts = order
                .iter()
                .map(|&index| text(index))
                .filter(|text| !text.is_empty());
            texts.collect::<Vec<_>>().join("\n\n")
        };
        let mut calls = [0, 1, 2, 3, 4, 5, 6, 7];
        random.shuffle(&mut calls);
        let set = |prompt, &index: &usize| {
            PARTS[index].0(PARTS[index].0(prompt, "replaced"), text(index))
        };
        let prompt = calls.iter().fold(Prompt::new(), set);

        for (prompt, stable, volatile) in [
            (prompt, &[0, 1, 2, 3, 4, 5][..], &[6, 7][..]),
            (prompt.rules_last(), &[0, 1, 2, 3, 4], &[6, 7, 5]),
        ] {
            assert_eq!(prompt.stable().to_string(), joined(stable));
            assert_eq!(prompt.volatile().to_string(), joined(volatile));
            assert_eq!(prompt.to_string(), joined(&[stable, volatile].concat()));
        }
    }
}

#[test]
fn constant_parts_are_joined_without_the_empty_ones() {
    const NESTED: &str = prompt!("", prompt!("é", "",), "", "分", "");
    assert_eq!(
        [prompt!(), prompt!("", ""), prompt!("a"), NESTED],
        ["", "", "a", "é\n\n分"]
    );
}

#[test]
fn a_part_that_is_only_whitespace_is_left_out() {
    for blank in [" \n", "\t\r\n", "\u{A0}\u{3000}\u{2028}", "\u{FEFF}\r\n"] {
        for (set, _) in PARTS {
            assert_eq!(set(Prompt::new(), blank).to_string(), "");
        }
        let prompt = Prompt::new().persona(" a\n").context(blank).rules("b");
        assert_eq!(prompt.notices(blank).to_string(), " a\n\n\nb");
    }
    assert_eq!(prompt!(" \n", "\u{FEFF}"), "");
    assert_eq!(prompt!("\n", " a\n", "\u{3000}", "b", " "), " a\n\n\nb");
}
