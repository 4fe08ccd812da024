fn main() {
    warren_rules_build::track(".warren/rules");
}
