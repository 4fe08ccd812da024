use crate::project::Project;

const FRENCH: &str = "1. Reply in French.\n";
const GERMAN: &str = "1. Reply in German.\n";
const OTHER: &str = "1. Name the outlet.\n";

fn conflicting() -> Project {
    Project::with_rules(&[("__global__/a.md", FRENCH), ("news/b.md", GERMAN)])
}

#[test]
fn both_places_are_marked_at_their_lines_in_the_files() {
    let project = conflicting();
    project.rule("rules.toml", "comments = \"strip\"\n").rule(
        "news/b.md",
        "\u{FEFF}---\r\nx: y\r\n---\r\n# Title\r\n\r\nName the café.\r\n\r\n<!-- note -->\r\n\r\n1. Reply in German.\r\n",
    );
    project
        .run(&["check"])
        .exits(0)
        .prints("warning[conflict]")
        .prints(".warren/rules/news/b.md:10:4")
        .prints("10 | 1. Reply in German.")
        .prints(".warren/rules/__global__/a.md:1:4")
        .prints("1 | 1. Reply in French.");
    for format in ["json", "github"] {
        project
            .run(&["check", "--format", format])
            .prints("with .warren/rules/__global__/a.md:1:");
    }
}

#[test]
fn a_conflict_in_many_blocks_is_reported_once() {
    let modes = [("x/x.md", OTHER), ("y/y.md", OTHER)];
    let global = Project::with_rules(&modes);
    global
        .rule("__global__/a.md", FRENCH)
        .rule("__global__/b.md", GERMAN);
    assert_eq!(global.problems(&[]), ["warning conflict __global__/b.md:1"]);

    let shared = Project::with_rules(&modes);
    shared
        .rule("__shared__/a.md", FRENCH)
        .rule("__shared__/b.md", GERMAN);
    shared.rule(
        "rules.toml",
        "modes.x.include = ['a.md', 'b.md']\nmodes.y.include = ['b.md', 'a.md']",
    );
    assert_eq!(shared.problems(&[]), ["warning conflict __shared__/b.md:1"]);
}

#[test]
fn only_what_meets_in_a_block_conflicts() {
    let project = Project::with_rules(&[
        ("paris/a.md", FRENCH),
        ("berlin/a.md", GERMAN),
        ("paris/code.md", "```\nReply in German.\n```\n"),
        (
            "paris/off.md",
            "---\nenabled: false\n---\nReply in German.\n",
        ),
        ("paris/title.md", "# Reply in German.\n\nName the outlet.\n"),
    ]);
    assert_eq!(project.problems(&[]), [""; 0]);
}

#[test]
fn strict_does_not_raise_it_and_lints_does() {
    let project = conflicting();
    project.rule("rules.toml", "strict = true\n");
    project
        .run(&["check", "--strict"])
        .exits(0)
        .prints("warning[conflict]");
    project.rule("rules.toml", "[lints]\nconflict = \"deny\"\n");
    project.run(&["check"]).exits(1).prints("error[conflict]");
    project.run(&["show", "news"]).exits(0);
    project.rule("rules.toml", "[lints]\nconflict = \"allow\"\n");
    assert_eq!(project.problems(&[]), [""; 0]);
}

#[test]
fn either_file_can_allow_it() {
    for (path, text) in [("__global__/a.md", FRENCH), ("news/b.md", GERMAN)] {
        let project = conflicting();
        project.rule(path, format!("---\nwarren-allow: conflict\n---\n{text}"));
        assert_eq!(project.problems(&[]), [""; 0]);
    }
}

#[test]
fn no_command_quotes_the_rest_of_a_config() {
    let yaml = |more: &str| {
        format!(
            "key: SECRET-1\ndirectives:\n  - Reply in French. # SECRET-2\n{more}token: SECRET-3\n"
        )
    };
    let toml = |names: &str| {
        format!(
            "key = 'SECRET-1'\nsandbox_universal = {{ k = 'SECRET-2', directives = [{names}] }}\n"
        )
    };
    let project = Project::new(&[("directives/fr.md", FRENCH), ("directives/de.md", GERMAN)]);
    project
        .write("c.yaml", yaml(""))
        .write("c.toml", toml("'fr'"))
        .commit();
    project.write(
        "c.yaml",
        yaml("  - |\n    Be helpful.\n\n    Reply in German.\n").replace("SECRET-3", "SECRET-4"),
    );
    project.write("c.toml", toml("'fr', 'de'"));

    assert_eq!(project.problems(&["c.yaml"]), ["warning conflict c.yaml:7"]);
    for config in ["c.yaml", "c.toml"] {
        for format in ["text", "json", "github"] {
            project
                .run(&["check", "--advice", "--format", format, config])
                .prints("conflict")
                .never_says("SECRET");
        }
        for command in ["show", "explain", "diff"] {
            project
                .run(&[command, "--root", config])
                .exits(0)
                .prints("Reply in German.")
                .never_says("SECRET");
        }
        project.write(config, "directives: [\"SECRET-5\nkey = \"SECRET-6");
        for command in ["show", "explain", "stats", "diff"] {
            project
                .run(&[command, "--root", config])
                .exits(1)
                .complains("[bad-config]")
                .never_says("SECRET");
        }
    }
}

#[test]
fn a_mode_may_repeat_or_oppose_only_what_it_excludes() {
    let project = Project::with_rules(&[
        (
            "__global__/a.md",
            "1. Answer in Dutch.\n2. Never share a customer's password.",
        ),
        (
            "chat/a.md",
            "1. Answer in German.\n2. Never share a customer's password.",
        ),
    ]);
    assert_eq!(
        project.problems(&["--advice"]),
        [
            "warning conflict chat/a.md:1",
            "advice duplicate-rule chat/a.md:2"
        ]
    );
    project.rule("rules.toml", "modes.chat.exclude = ['__global__/*']");
    assert_eq!(project.problems(&["--advice"]), [""; 0]);
}

#[test]
fn a_conflict_does_not_quote_a_key() {
    let mut random = fastrand::Rng::with_seed(1);
    let secret = String::from_iter((0..48).map(|_| random.alphanumeric()));
    let text = format!("- Always end with \"sk-{secret}\".\n- Never end with \"sk-{secret}\".");
    let project = Project::with_rules(&[("__global__/a.md", &text)]);
    for format in ["text", "json", "github"] {
        let run = project.run(&["check", "--format", format]);
        let printed = format!("{}{}", run.stdout, run.stderr).to_lowercase();
        assert!(printed.contains("this conflicts with"), "{printed}");
        for start in 0..=secret.len() - 10 {
            let piece = secret[start..start + 10].to_lowercase();
            assert!(!printed.contains(&piece), "{printed}");
        }
    }
}
