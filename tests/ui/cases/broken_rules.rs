// Each problem once, and no error at the uses.
static RULES: warren_rules::Rules = warren_rules::rules!("broken", untracked);
const CHAT: &str = RULES.get("chat").unwrap();
const SYSTEM: &str = warren_rules::prompt!(CHAT, RULES.global());

fn main() {
    println!("{SYSTEM} {}", RULES.modes()[0]);
}
