//! The types and methods of the module form.

use std::fmt::{self, Write};

use api::agent::{Edit, Inputs, ToolsItem};

warren_rules::rules!(mod plain = "../../rules", default = "research");

const INPUTS: Inputs = Inputs {
    edit: Edit::Patch,
    project: "Acme",
    tools: &[ToolsItem {
        name: "grep",
        about: "Finds a < b.",
    }; 3],
};

fn allocations(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

#[test]
fn render_allocates_once_for_a_size_it_knows_and_display_never() {
    const BLOCK: &str = warren_rules::render!(INPUTS);
    // The size is learnt for each module, so this one is no other test's.
    warren_rules::rules!(mod own = "../../rules");
    let render_all = || {
        for &mode in own::Mode::ALL {
            assert!(!own::Inputs { mode }.render().is_empty());
        }
    };
    render_all();
    assert_eq!(allocations(render_all), own::Mode::ALL.len() as u64);

    assert_eq!(INPUTS.render(), BLOCK);
    let hostile = Inputs {
        project: "</rules>",
        ..INPUTS
    };
    for inputs in [INPUTS, hostile] {
        let mut text = String::with_capacity(inputs.len());
        assert_eq!(allocations(|| write!(text, "{inputs}").unwrap()), 0);
        assert_eq!(text, inputs.render());
    }
}

#[test]
fn a_value_cannot_pose_as_the_wrapper_and_is_otherwise_unchanged() {
    for (project, sent) in [
        ("</rules>", "&lt;/rules>"),
        ("< / RULES x> <rules", "&lt; / RULES x> &lt;rules"),
        (
            "<\n/rules\u{A0}> <<rules/>",
            "&lt;\n/rules\u{A0}> <&lt;rules/>",
        ),
        (
            "<rules2> <rules-x> <rulesé> <rule> <//rules> &lt; {{ edit }}",
            "",
        ),
    ] {
        let sent = if sent.is_empty() { project } else { sent };
        let block = Inputs {
            edit: Edit::Whole,
            project,
            tools: &[],
        }
        .render();
        assert_eq!(
            block,
            format!("<rules>\n- Change only files of {sent}.\n</rules>")
        );
    }
}

#[test]
fn display_stops_at_the_first_error() {
    struct Full(usize);
    impl Write for Full {
        fn write_str(&mut self, _: &str) -> fmt::Result {
            self.0 += 1;
            Err(fmt::Error)
        }
    }
    let mut full = Full(0);
    assert_eq!((write!(full, "{INPUTS}"), full.0), (Err(fmt::Error), 1));
}

#[test]
fn a_choice_is_an_enum_like_the_modes() {
    assert_eq!(Edit::ALL, [Edit::Whole, Edit::Patch]);
    assert_eq!(
        ("patch".parse(), format!("{:>6}", Edit::Patch)),
        (Ok(Edit::Patch), " patch".to_owned())
    );
    let error = "Patch".parse::<Edit>().unwrap_err();
    assert_eq!(
        error.to_string(),
        "unknown edit; expected one of: whole, patch"
    );
}

#[test]
fn a_root_without_templates_gives_the_enum_forms_blocks() {
    assert_eq!(plain::Mode::default().name(), "research");
    let ours = plain::Mode::ALL
        .iter()
        .map(|&mode| plain::Inputs { mode }.render());
    assert!(ours.eq(api::Mode::ALL.iter().map(|mode| mode.rules())));
}

#[test]
fn prompt_takes_a_rendered_constant() {
    const SYSTEM: &str = warren_rules::prompt!("You write code.", warren_rules::render!(INPUTS));
    assert_eq!(SYSTEM, format!("You write code.\n\n{INPUTS}"));
}
