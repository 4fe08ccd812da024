//! Doctests skip the `rust,ignore` blocks of docs/prompts.md, so each must be a part of an example.

const PAGE: &str = include_str!("../../../../docs/prompts.md");

const SOURCES: [&str; 3] = [
    include_str!("../../src/main.rs"),
    include_str!("../../../openai-chat/src/main.rs"),
    include_str!("../../../rig-agent/src/main.rs"),
];

fn unindented(code: &str) -> String {
    code.lines().map(str::trim).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_docs_quote_the_examples_as_they_are() {
    let sources = SOURCES.map(unindented);
    let blocks = PAGE.split("```rust,ignore\n").skip(1);
    let excerpts: Vec<_> = blocks
        .map(|block| unindented(block.split_once("```").unwrap().0))
        .collect();
    assert!(!excerpts.is_empty());
    for excerpt in excerpts {
        assert!(
            sources.iter().any(|source| source.contains(&excerpt)),
            "no example has:\n{excerpt}"
        );
    }
}
