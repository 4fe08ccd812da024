use warren_rules::{Rules, directives, rules};

const PATH: &str = "rules";

static NOT_A_LITERAL: Rules = rules!(PATH);
static NO_COMMA: Rules = rules!("rules" untracked);
const MISSPELT: &str = rules!("rules", mdoe = "chat");
const UNQUOTED: &str = rules!("rules", mode = chat);
const TWICE: &str = rules!("rules", mode = "chat", mode = "chat");
static NO_PATH: Rules = directives!();
rules!(enum WithMode = "rules", mode = "chat");
rules!(enum NoEquals "rules");

fn main() {
    println!("{:?} {:?}", WithMode::Chat, NoEquals::ALL);
}
