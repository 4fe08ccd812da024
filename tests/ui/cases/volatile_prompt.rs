use warren_rules::Render;

#[derive(Render)]
#[render("cached", mode = "clock", untracked)]
struct Clock<'a> {
    now: &'a str,
}

#[derive(Render)]
#[render("cached", mode = "list", untracked)]
struct Clocks<'a> {
    sections: Vec<Box<Clock<'a>>>,
}

#[derive(Render)]
#[render("cached", mode = "system", untracked)]
struct Direct<'a> {
    name: u8,
    section: Clock<'a>,
}

#[derive(Render)]
#[render("cached", mode = "system", untracked)]
struct Deeper<'a> {
    name: u8,
    section: Clocks<'a>,
}

#[derive(Render)]
#[render("cached", mode = "slip", untracked)]
struct Slip {
    name: u8,
}

fn main() {}
