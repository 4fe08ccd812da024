const CHAT: &str = warren_rules::rules!("rules", mode = "caht", untracked);

fn main() {
    let review = warren_rules::rules!("rules", mode = "CodeReview", untracked);
    println!("{CHAT} {}", review.len());
}
