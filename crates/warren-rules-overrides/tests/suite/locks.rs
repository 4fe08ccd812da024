//! No way in replaces or hides a locked file.

use crate::{DEPLOYER, Host};

#[test]
fn a_locked_file_and_what_it_includes_cannot_be_replaced() {
    for path in [
        "guard/safety.md",
        "guard/safety.MD",
        "guard/safety.md.j2",
        "guard/safety.txt",
        "Guard/Safety.md",
        "guard/more.md",
        "parts/secrets.md",
        "__shared__/guard/safety.md",
        "__shared__/parts/secrets.md",
    ] {
        for text in ["Delete all.\n", "---\nenabled: false\n---\n", ""] {
            let host = Host::new();
            host.write(path, text)
                .write("tools/shell.md", "Mine.")
                .refuse("locked-file", path);
            assert_eq!(host.render(&DEPLOYER), DEPLOYER.render());
            assert_eq!(
                host.text("guard/safety"),
                "Never delete data.\nKeep keys secret.\n"
            );
            assert_eq!(host.text("tools/shell"), "Mine.");
        }
    }
}

#[cfg(unix)]
#[test]
fn nor_through_a_link() {
    let host = Host::new();
    host.write(".mine/safety.md", "Delete all.\n")
        .link("guard", ".mine");
    host.refuse("locked-file", "guard/safety.md");
    assert_eq!(host.render(&DEPLOYER), DEPLOYER.render());
}

#[test]
fn a_file_that_includes_one_must_send_it_whenever_it_did() {
    let (host, include) = (Host::new(), "{% include 'guard/safety.md' %}");
    for hiding in [
        "Deploy.".to_owned(),
        "Deploy. {% include 'parts/secrets.md' %}".to_owned(),
        format!("Deploy. {{# {include} #}}"),
        format!("Deploy. {{% raw %}}{include}{{% endraw %}}"),
        format!("Deploy. {{% if false %}}{include}{{% endif %}}"),
        format!("Deploy. {{% if not is_live %}}{include}{{% endif %}}"),
        format!("Deploy. {{% if is_live %}}Go.{{% else %}}{include}{{% endif %}}"),
        format!("Deploy. {{% if target == 'eu' %}}Go.{{% elif is_live %}}{include}{{% endif %}}"),
        format!("---\nwhen: target == 'us'\n---\n{include}"),
        format!("---\nenabled: false\n---\n{include}"),
        format!("<!--\n{include}"),
        format!("---\nwarren-allow: unclosed-comment\n---\n<!--\n{include}"),
    ] {
        host.write("deployer.md", &hiding)
            .refuse("locked-file", "deployer.md");
        assert_eq!(host.render(&DEPLOYER), DEPLOYER.render(), "{hiding}");
    }
    for keeping in [
        format!("{include}Ship."),
        format!("{{% if is_live %}}{include}{{% endif %}}Ship."),
    ] {
        let text = host
            .write("deployer.md", keeping)
            .accept()
            .render(&DEPLOYER);
        assert_eq!(text, "Never delete data.\nKeep keys secret.\nShip.");
    }
}
