//! `show` and `explain`, with values for the inputs.

use std::fs::File;

use super::project;
use crate::project::{BINARY, Project, Run};

#[test]
fn values_come_from_flags_toml_or_json() {
    let expected = "<rules>\n- You work on a=1,&lt;/rules> for Acme.\n- Decide alone.\n\n\
        - grep.\n- rm, with care.\n- Tell x+y of 7, -2 times.\n\n- Code.\n</rules>";
    let toml = "\u{FEFF}mode = 'code'\r\nedit = 'whole'\r\nunattended = true\r\nproject = 'a=1,</rules>'\r\n\
        retries = -2\r\nnames = ['x', 'y']\r\nissue.title = '7'\r\n\
        tools = [{ name = 'grep', risky = false }, { name = 'rm', risky = true }]\r\n";
    let json: serde_json::Value = toml::from_str(&toml[3..]).unwrap();
    let project = project();
    project
        .write("v.toml", toml)
        .write("v.JSON", format!("\u{FEFF}{json}"))
        .write("piped", json.to_string());
    for line in [
        "show --values v.toml",
        "show code --values v.JSON",
        "show --values piped",
        "show --set mode=code --set edit=whole --set unattended=true --set project=a=1,</rules> \
         --set retries=-2 --set names=x,y --set issue.title=7 \
         --set tools=[{name='grep',risky=false},{name='rm',risky=true}]",
    ] {
        assert_eq!(project.line(line).exits(0).stdout, expected, "{line}");
    }
    let mut piped = project.command(BINARY, &["show", "--values", "-"]);
    piped.stdin(File::open(project.path("v.toml")).unwrap());
    assert_eq!(Run::of(&mut piped).exits(0).stdout, expected);
    project
        .line(r#"show --values v.toml --set edit=patch --set names=["z"] --set issue={title='T'} --set tools="#)
        .exits(0)
        .prints("- Keep it small.\n\n- Tell z of T, -2 times.");
    project
        .line("show chat --values v.toml")
        .exits(0)
        .prints("- Chat.")
        .never_says("Tell");
}

#[test]
fn a_missing_text_shows_as_its_tag() {
    project()
        .line("show code --set edit=patch --set unattended=false --set tools=[{risky=false}]")
        .exits(0)
        .prints("- You work on {{ project }} for Acme.")
        .prints("- {{ t.name }}.\n- Tell {{ names | join(\"+\") }} of {{ issue.title }}, {{ retries }} times.");
}

#[test]
fn every_missing_bool_and_choice_is_listed_with_its_values() {
    let expected = "\
error: `edit` is missing: add `--set edit=VALUE`, with `whole` or `patch`
error: `unattended` is missing: add `--set unattended=VALUE`, with `true` or `false`
error: `tools[].risky` is missing: give `tools`, with `true` or `false` for it in each item
error: a root with inputs has no global block: name the mode, `chat` or `code`
";
    for command in ["show", "explain"] {
        let run = project().line(command).exits(2);
        assert_eq!((&*run.stdout, &*run.stderr), ("", expected));
    }
}

#[test]
fn wrong_names_and_values_are_all_reported() {
    let project = project();
    let run = project
        .write("v.json", r#"{"project": 7, "issue": {"titel": ""}, "names": [null, null], "retries": 1.5}"#)
        .line("show chat --values v.json --set edti=x --set edit=pach --set unattended=yes --set company=X --set edit.whole=1")
        .exits(2)
        .complains("there is no input `edti`; did you mean `edit`?")
        .complains("`edit` takes `whole` or `patch`, not \"pach\"")
        .complains("`unattended` takes `true` or `false`, not \"yes\"")
        .complains("`company`; it is a constant")
        .complains("`edit` has no field `whole`")
        .complains("`project` takes a string, not 7")
        .complains("`issue` has no field `titel`; did you mean `title`?")
        .complains("`names[]` takes a string, not null")
        .complains("`retries` takes an integer");
    assert_eq!((run.stderr.lines().count(), &*run.stdout), (9, ""));

    project
        .line("show chat --set mode=code")
        .exits(2)
        .complains("differ");
    project
        .line("show chat --set edit")
        .exits(2)
        .complains("NAME=VALUE");
    project
        .line("show --set mode=cdoe --set edit=patch --set unattended=true")
        .exits(1)
        .complains("did you mean `code`?");
    Project::with_rules(&[("__global__/a.md", "One.")])
        .line("show --set a=b")
        .exits(2)
        .complains("declares none");
}

#[test]
fn a_bad_file_of_values_is_refused_with_its_cause() {
    let project = project();
    for (name, content, cause) in [
        (
            "v.toml",
            &b"edit = 'patch'\nproject = SECRET\n"[..],
            "at line 2",
        ),
        ("v.json", b"[]", "expected a map"),
        ("v.json", b"", "EOF"),
        ("v.toml", b"project = '\xE9'", "not UTF-8"),
        ("v.toml", &vec![b' '; (16 << 20) + 1], "16 MiB"),
    ] {
        project
            .write(name, content)
            .run(&["show", "--values", name])
            .exits(1)
            .complains(cause)
            .never_says("SECRET");
    }
    project
        .line("show --values gone.toml")
        .exits(1)
        .complains("`gone.toml`");
}

#[test]
fn explain_gives_the_condition_that_left_a_line_or_a_file_out() {
    let project = project();
    let expected = r#"                  │ <rules>
__global__/a.md:3 │ - You work on {{ project }} for Acme.
__global__/a.md:5 │ - Send a diff.
__global__/a.md:6 │ - Keep it small.
                  │
chat/c.md:1       │ - Chat.
                  │ </rules>

Text left out       Why                        It starts
__global__/a.md:8   `edit == "patch"` is true  - Decide alone.
__global__/a.md:10  `edit == "patch"` is true  - Send the file.
__global__/a.md:13  `beta` is false            - Try the new tools.

Left out             Why
__global__/b.md      `when: mode != "chat"` is false
__shared__/alone.md  `edit == "patch"` is true
code/d.md            it is only in the mode `code`
"#;
    assert_eq!(
        project
            .line("explain chat --set edit=patch --set unattended=true")
            .exits(0)
            .stdout,
        expected
    );
    project
        .line("explain code --set edit=whole --set unattended=true --set tools=[{risky=true},{risky=false}]")
        .prints("__shared__/alone.md:1 │ - Decide alone.\n")
        .prints("__global__/a.md:5-6  `edit == \"patch\"` is false")
        .prints("`t.risky` is false for some items")
        .never_says("alone.md  ");
    project
        .line("explain code --set edit=whole --set unattended=false --set tools=")
        .prints("__global__/b.md:5    `for t in tools` has no items");
}

#[test]
fn broken_settings_are_blamed_and_no_input_is() {
    let project = project();
    project.write("v.toml", "edit = 'patch'\nproject = 'x'\n");
    for broken in [
        "[oops",
        "[inputs]\nedit = 'txet'",
        "templates = true\ninputs = 3",
    ] {
        project.rule("rules.toml", broken);
        for flags in ["--values v.toml", "--set edit=patch"] {
            let run = project.line(&format!("show code {flags}")).exits(1);
            assert_eq!(
                run.complains("rules.toml:").never_says("error: ").stdout,
                ""
            );
        }
    }
}

#[test]
fn a_toml_date_is_text_and_crlf_is_a_line_end() {
    let settings = "templates = true\ntag = ''\n\
        inputs = { day = 'text', note = 'text', times = 'list', n = 'integer' }";
    let project = Project::with_rules(&[
        ("rules.toml", settings),
        (
            "__global__/a.md",
            "{{ day }}|{{ note }}|{{ times | join(' ') }}",
        ),
    ]);
    let values =
        "\u{FEFF}day = 2026-01-02\r\nnote = '''\r\na\r\nb'''\r\ntimes = [07:30:00, \"\\r\"]\r\n";
    let run = project.write("v.toml", values).line("show --values v.toml");
    assert_eq!(run.exits(0).stdout, "2026-01-02|a\nb|07:30:00 \r");
    let run = project.line("show --values v.toml --set times=[2026-03-04]");
    assert_eq!(run.exits(0).stdout, "2026-01-02|a\nb|2026-03-04");
    project.write("v.toml", "n = 2026-01-02");
    project
        .line("show --values v.toml")
        .exits(2)
        .complains("not \"2026-01-02\"");
}

#[test]
fn exact_wants_each_declared_value_that_is_read() {
    let line = "show chat --set edit=patch --set unattended=false";
    let project = project();
    project.line(line).exits(0).prints("{{ project }}");
    let run = project.line(&format!("{line} --exact")).exits(2);
    assert_eq!(
        run.complains("`project` is missing")
            .never_says("tools")
            .stdout,
        ""
    );
    project
        .line(&format!("{line} --exact --set project=X"))
        .exits(0);
}
