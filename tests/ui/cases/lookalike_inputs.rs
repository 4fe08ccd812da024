warren_rules::rules!(mod system = "lookalikes", untracked);

fn main() {}
