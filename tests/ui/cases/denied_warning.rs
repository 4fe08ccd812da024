#![deny(warnings)]

fn main() {
    println!("{}", warren_rules::rules!("warned", untracked).global());
}
