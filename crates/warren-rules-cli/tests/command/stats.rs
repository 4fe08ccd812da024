use serde_json::json;
use tiktoken_rs::o200k_base_singleton;
use warren_rules_compiler::fingerprint;

use crate::project::Project;

fn project() -> Project {
    Project::with_rules(&[
        ("__global__/a.md", "Hello world"),
        (
            "news/b.md",
            "1. Name the outlet, <|endoftext|> and the café.\n",
        ),
    ])
}

#[test]
fn the_figures_are_those_of_the_exact_block() {
    let project = project();
    let text = project.run(&["show", "news"]).stdout;
    let tokens = o200k_base_singleton().encode_ordinary(&text).len();
    let (within, past) = (tokens.to_string(), (tokens - 1).to_string());
    let stats = project
        .run(&["stats", "--format", "json", "--max-tokens", &within])
        .exits(0)
        .json();
    let news = json!({"name": "news", "files": 2, "bytes": text.len(), "tokens": tokens,
        "fingerprint": format!("{:016x}", fingerprint(&text)), "max_bytes": null});
    assert_eq!(stats["modes"], json!([news]));
    assert_eq!(stats["tokenizer"], "o200k_base");
    assert_eq!(stats["global"]["bytes"], 28);
    assert_eq!(
        stats["largest_files"][1],
        json!({"path": "__global__/a.md", "bytes": 11, "tokens": 2})
    );

    project
        .run(&["stats", "--max-tokens", &past])
        .exits(1)
        .prints("o200k_base")
        .complains(&format!("the mode `news` has {tokens} tokens, 1 over"))
        .never_says("the global block");
}

#[test]
fn a_bar_is_against_the_budget_or_else_the_largest_block() {
    let project = project();
    project
        .run(&["stats"])
        .exits(0)
        .prints("████████████████████ 100% of the largest");
    project.rule("rules.toml", "max-bytes = 56\n");
    project
        .run(&["stats"])
        .exits(1)
        .complains("[over-budget]")
        .prints("██████████░░░░░░░░░░  50% of 56 bytes")
        .prints("████████████████████ 140% of 56 bytes");
}

#[test]
fn a_line_of_a_million_like_characters_is_counted() {
    let line = |character: &str| format!("x{}x", character.repeat(1 << 20));
    let project = Project::with_rules(&[("letters/a.md", &line("a")), ("spaces/a.md", &line(" "))]);
    let stats = project.run(&["stats", "--format", "json"]).exits(0).json();
    let tokens = |index: usize| stats["modes"][index]["tokens"].as_u64().unwrap();
    // The longest such tokens are 8 letters and 128 spaces.
    assert!(
        tokens(0).abs_diff(1 << 17) < 50 && tokens(1).abs_diff(1 << 13) < 50,
        "{stats}"
    );
}
