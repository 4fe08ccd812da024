use warren_rules::{Rules, rules};

static RULES: Rules = rules!(".warren/rules");

fn main() {
    let mode = std::env::args().nth(1).unwrap_or_default();
    println!("{}", RULES.get_or_global(&mode));
}
