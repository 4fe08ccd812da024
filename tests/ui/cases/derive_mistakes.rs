use warren_rules::Render;

#[derive(Render)]
#[render("prompts", mode = "twice", untracked)]
struct MisspeltName {
    project: String,
}

#[derive(Render)]
#[render("prompts", mode = "prnts", untracked)]
struct MisspeltMode;

#[derive(Render)]
#[render("prompts", untracked)]
struct NoMode;

#[derive(Render)]
struct NoAttribute;

#[derive(Render)]
#[render("prompts", mdoe = "prints")]
struct MisspeltOption;

#[derive(Render)]
#[render("prompts", mode = "prints", untracked)]
enum NoStruct {}

#[derive(Render)]
#[render("prompts", mode = "prints", untracked)]
struct TwoUnnamedFields(u8, u8);

#[derive(Render)]
#[render("prompts", mode = "tests")]
struct Untracked {
    it: bool,
}

const HAS_INPUTS: &str = warren_rules::rules!("prompts", mode = "prints", untracked);

fn main() {
    let prompt = MisspeltName { project: HAS_INPUTS.into() };
    println!("{prompt} {} {}", prompt.render(), MisspeltMode.fingerprint());
}
