use warren_rules::{Rules, rules};

static RULES: Rules = rules!(".warren/rules");

fn main() {
    let mode = std::env::args().nth(1).unwrap_or_default();
    let Some(rules) = RULES.get(&mode) else {
        eprintln!("The mode {mode:?} is not one of {:?}.", RULES.modes());
        std::process::exit(2);
    };
    println!("{rules}");
}
