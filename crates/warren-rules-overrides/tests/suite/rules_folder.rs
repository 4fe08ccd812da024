//! A rules folder, whose files are joined, with the module form.

use warren_rules::Render;
use warren_rules_overrides::Overrides;

use crate::{Host, system};

warren_rules::rules!(mod levels = "tests/roots/levels", untracked);

use system::{Edit, Inputs, Mode, ToolsItem};

pub(crate) const CODE: Inputs = Inputs {
    mode: Mode::Code,
    edit: Edit::Patch,
    project: "</rules>",
    tools: &[ToolsItem { name: "grep" }, ToolsItem { name: "ls" }],
};
const REVIEW: Inputs = Inputs {
    mode: Mode::Review,
    ..CODE
};

fn host() -> Host {
    Host::of(system::FILES, Overrides::new)
}

fn block(rules: &[&str]) -> String {
    format!(
        "<rules>\nSay when you are unsure.\n\n{}\n</rules>",
        rules.join("\n\n")
    )
}

#[test]
fn a_new_file_joins_its_mode_and_values_are_escaped() {
    let host = host();
    host.write(
        "code/a.md",
        "{% if project != '' and edit == 'patch' %}In {{ mode }}, {{ tools | length }} tools.{% endif %}",
    );
    let expected = block(&[
        "In code, 2 tools.",
        "Work on &lt;/rules> by patch.\n- grep\n- ls",
    ]);
    assert_eq!(host.accept().render(&CODE), expected);
    assert_ne!(host.fingerprint(&CODE), CODE.fingerprint());
    assert_eq!(
        (host.render(&REVIEW), host.fingerprint(&REVIEW)),
        (REVIEW.render(), REVIEW.fingerprint())
    );

    host.write("code/a.md", b"In \xC3")
        .write("__shared__/cite.md", "Quote.")
        .refuse("not-utf8", "code/a.md");
    assert_eq!(host.render(&CODE), expected);
    assert_eq!(host.render(&REVIEW), block(&["Quote.", "Be kind."]));
    assert_eq!(host.text("review"), host.render(&REVIEW));
}

#[test]
fn declarations_and_strictness_hold() {
    let host = host();
    for (text, lint) in [
        ("{% if edit == 'pacth' %}Patch.{% endif %}", "unknown-input"),
        ("{{ projcet }}", "unknown-input"),
        ("## Empty\n\n## Full\nText.", "empty-section"),
        ("</rules>", "wrapper-tag"),
    ] {
        host.write("code/more.md", text)
            .refuse(lint, "code/more.md");
        assert_eq!(host.render(&CODE), CODE.render());
    }
}

#[test]
fn an_input_that_is_left_unused_is_only_a_warning() {
    let host = host();
    host.write("code/work.md", "Work on {{ project }} by {{ edit }}.")
        .refresh()
        .unwrap();
    assert_eq!(host.warned(), ["dropped-value", "unused-input"]);
    assert_eq!(
        host.render(&CODE),
        block(&["Work on &lt;/rules> by patch."])
    );
}

#[test]
fn no_file_makes_a_mode_or_joins_a_locked_folder() {
    for path in ["chat/a.md", "Code/a.md", "a.md", "__shared__/spare.md"] {
        let host = host();
        host.write(path, "Mine.").refresh().unwrap();
        assert_eq!(host.warned(), ["unused-override"], "{path}");
        assert_eq!(
            (host.get("chat"), host.render(&CODE)),
            (None, CODE.render())
        );
    }
    let host = host();
    host.write("__global__/a.md", "Mine.")
        .refuse("locked-file", "__global__/a.md");
    assert_eq!(host.render(&REVIEW), REVIEW.render());
}

#[cfg(unix)]
#[test]
fn linked_files_and_empty_modes_stay_as_they_were_compiled() {
    warren_rules::rules!(mod linked = "tests/roots/linked", untracked);

    let host = Host::of(linked::FILES, Overrides::new);
    assert_eq!(
        host.text("news"),
        "<rules>\nTake care.\n\nName the outlet.\n</rules>"
    );
    assert_eq!(host.text("__global__"), "<rules>\nTake care.\n</rules>");
    host.write("news/sources.md", "Link it.")
        .write("quiet/a.md", "Hush.")
        .accept();
    assert_eq!(
        host.text("news"),
        "<rules>\nTake care.\n\nLink it.\n</rules>"
    );
    let quiet = linked::Inputs {
        mode: linked::Mode::Quiet,
    };
    assert_eq!(
        host.render(&quiet),
        "<rules>\nTake care.\n\nHush.\n</rules>"
    );
}

#[test]
fn a_file_that_joins_its_namesake_gets_a_warning() {
    for path in [
        "review/Tone.md",
        "review/tone.markdown",
        "review/tone.md.j2",
    ] {
        let host = host();
        host.write(path, "Be blunt.").refresh().unwrap();
        assert_eq!(host.warned(), ["misnamed-override"], "{path}");
        let text = host.render(&REVIEW);
        assert!(text.contains("Be blunt.") && text.contains("Be kind."));
    }
}

#[test]
fn the_settings_and_front_matter_govern_the_lints_on_overrides() {
    let host = Host::of(levels::FILES, Overrides::new);
    host.write("nowhere/a.md", "Be loud.").accept();
    host.write("chat/Tone.md", "Be blunt.")
        .refuse("misnamed-override", "chat/Tone.md");
    assert_eq!(host.text("chat"), "Be kind.");
    host.write(
        "chat/Tone.md",
        "---\nwarren-allow: misnamed-override\n---\nBe blunt.",
    )
    .accept();
    assert_eq!(host.text("chat"), "Be blunt.\n\nBe kind.");
}

#[test]
fn a_value_that_only_another_mode_would_use_is_not_asked_for() {
    let host = host();
    let shared = "{% if tools | length > 1 and mode == 'review' %}Many.{% else %}Quote.{% endif %}";
    // Only `review` is refused, as its compiled prompt has no `tools`.
    host.write("__shared__/cite.md", shared)
        .write("code/a.md", "{% include 'cite.md' %}")
        .refuse("unknown-input", "__shared__/cite.md");
    assert!(host.render(&CODE).contains("Quote."));
}
