warren_rules::rules!(mod system = "filtered", untracked);

const BLOCK: &str = warren_rules::render!(system::Inputs { name: "Ada" });

fn main() {
    println!("{BLOCK}");
}
