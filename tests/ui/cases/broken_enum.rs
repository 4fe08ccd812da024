// The enum is whole even though its rules are not, and a missing one is not missed.
warren_rules::directives!(enum Workspace = "config.toml");
warren_rules::directives!(pub(crate) enum Unknown = "unparsed.toml");

const NIGHT: &str = Workspace::Night.rules();

impl Unknown {
    fn is_night(self) -> bool {
        matches!(self, Unknown::Night)
    }
}

fn main() {
    println!("{NIGHT} {} {:?}", Unknown::Night.is_night(), Unknown::ALL);
}
