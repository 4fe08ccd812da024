fn main() {
    println!("{}", warren_rules::rules!("rules").global());
}
