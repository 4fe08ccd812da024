//! Rebuilds when a prompt is added, changed or removed.

fn main() {
    warren_rules_build::track("prompts");
}
