use std::collections::HashSet;

use warren_rules::Render;

struct Tool {
    name: String,
}

#[derive(Render)]
#[render("prompts", mode = "prints", untracked)]
struct PrintsOption {
    it: Option<String>,
}

#[derive(Render)]
#[render("prompts", mode = "prints", untracked)]
struct PrintsBool {
    it: bool,
}

#[derive(Render)]
#[render("prompts", mode = "prints", untracked)]
struct PrintsList {
    it: Vec<String>,
}

#[derive(Render)]
#[render("prompts", mode = "tests", untracked)]
struct TestsRecord {
    it: Tool,
}

#[derive(Render)]
#[render("prompts", mode = "tests", untracked)]
struct TestsGeneric<T> {
    it: Option<T>,
}

#[derive(Render)]
#[render("prompts", mode = "defined", untracked)]
struct DefinedGeneric<T> {
    it: T,
}

#[derive(Render)]
#[render("prompts", mode = "loops", untracked)]
struct LoopsOverHashSet {
    it: HashSet<Tool>,
}

#[derive(Render)]
#[render("prompts", mode = "loops", untracked)]
struct LoopsOverText {
    it: String,
}

#[derive(Render)]
#[render("prompts", mode = "joins", untracked)]
struct JoinsOption {
    it: Option<Vec<String>>,
}

#[derive(Render)]
#[render("prompts", mode = "field", untracked)]
struct FieldOfOption {
    it: Option<Tool>,
}

#[derive(Render)]
#[render("prompts", mode = "field", untracked)]
struct FieldThatIsMissing {
    it: String,
}

#[derive(Render)]
#[render("prompts", mode = "orders", untracked)]
struct OrdersFloat {
    it: f64,
}

#[derive(Render)]
#[render("prompts", mode = "flag", untracked)]
struct FlagIsText {
    it: String,
}

#[derive(Render)]
#[render("prompts", mode = "equal", untracked)]
struct ComparesTextWithNumber {
    it: String,
    other: u8,
}

#[derive(Render)]
#[render("prompts", mode = "length", untracked)]
struct LengthOfNumber {
    it: u8,
}

#[derive(Render)]
#[render("prompts", mode = "searches", untracked)]
struct SearchesNumber {
    it: u8,
}

#[derive(Render)]
#[render("prompts", mode = "json", untracked)]
struct JsonOfNumber {
    it: u8,
}

fn main() {}
