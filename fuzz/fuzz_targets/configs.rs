//! Any bytes as a `rules.toml`, a TOML config or a YAML config. The first chooses which.

#![no_main]

use std::sync::Once;

use warren_rules_compiler::{Place, Root};

const CONFIGS: [&str; 3] = ["rules/rules.toml", "config.toml", "config.yaml"];
const RULES: [&str; 5] = [
    "rules/__global__/a.md",
    "rules/__shared__/a/b.md",
    "rules/a/a.md",
    "directives/a.md",
    "directives/a/b.md",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [choice, config @ ..] = data {
        check(CONFIGS[usize::from(*choice) % CONFIGS.len()], config);
    }
});

fn check(path: &str, config: &[u8]) {
    static WRITE_RULES: Once = Once::new();
    WRITE_RULES.call_once(|| RULES.iter().for_each(|rule| fuzz::write(rule, b"A rule.")));
    fuzz::write(path, config);
    if path.starts_with("rules/") {
        fuzz::compile(Root::Folder("rules".to_owned()));
        return;
    }
    let root = Root::Config {
        path: path.to_owned(),
        dir: None,
        settings: None,
    };
    for diagnostic in fuzz::compile(root).diagnostics {
        assert!(
            !matches!(diagnostic.place, Place::Span { .. }),
            "a config is never quoted"
        );
    }
}
