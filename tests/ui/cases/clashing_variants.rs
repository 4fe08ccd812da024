warren_rules::rules!(enum Mode = "clashing", untracked);

fn main() {
    println!("{}", Mode::CodeReview);
}
