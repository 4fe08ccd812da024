//! The expansion, token for token. `tests/ui` has what rustc then prints.

use std::fs;

use proc_macro2::{Delimiter, Group, TokenStream};
use quote::{format_ident, quote};
use tempfile::TempDir;

use crate::arguments::Macro;

const ROOT: &str = "../warren-rules/.warren/rules";

fn rules(arguments: TokenStream) -> String {
    crate::expand::expand(Macro::Rules, quote!(ours #arguments)).to_string()
}

#[track_caller]
fn assert_holds(expansion: &str, part: TokenStream) {
    assert!(expansion.contains(&part.to_string()), "{expansion}");
}

#[test]
fn one_mode_is_one_literal() {
    let expansion = rules(quote!(#ROOT, mode = "news", untracked));
    let text = "<rules>\n1. Say when you are unsure.\n\n1. Name the outlet.\n</rules>";
    assert!(expansion.ends_with(&format!("{} }}", quote!(#text))));
    assert!(!expansion.contains("TABLE") && !expansion.contains("listed shares"));
}

#[test]
fn a_table_has_the_modes_and_the_bounds_of_each_source() {
    let expansion = rules(quote!(#ROOT, untracked));
    assert_holds(&expansion, quote!(modes: &["equity-analyst", "news"]));
    let bounds = proc_macro2::Literal::byte_string(b"\0\0\0\0\x0f\0\0\0\x25\0\0\0\x38\0\0\0");
    assert_holds(&expansion, quote!((true, "news/sources.md", #bounds)));
    let text_indices = proc_macro2::Literal::byte_string(b"\0\0\0\0\x01\0\0\0\x02\0\0\0");
    assert_holds(&expansion, quote!(text_indices: #text_indices));
}

#[test]
fn a_cfg_governs_every_impl_and_other_attributes_only_the_enum() {
    let head = quote!(#[cfg(unix)] #[repr(u8)] pub(crate) enum Mode);
    let expansion = rules(quote!(#head = #ROOT, default = "news", untracked));
    assert_holds(&expansion, head);
    assert_holds(
        &expansion,
        quote!(
            fn default() -> Self {
                Self::ALL[1usize]
            }
        ),
    );
    let count = |part: TokenStream| expansion.matches(&format!("{part} ")).count();
    assert_eq!(
        [quote!(impl), quote!(#[cfg(unix)] impl), quote!(repr)].map(count),
        [7, 7, 1]
    );
    assert!(!rules(quote!(enum Mode = #ROOT, untracked)).contains("Default"));
}

#[test]
fn fragments_of_a_wrapping_macro_and_a_last_separator_change_nothing() {
    let fragment = |tokens| Group::new(Delimiter::None, tokens);
    let [visibility, name, path, option] =
        [quote!(), quote!(Mode), quote!(#ROOT), quote!(untracked)].map(fragment);
    let plain = rules(quote!(enum Mode = #ROOT, untracked));
    assert_eq!(
        rules(quote!(#visibility enum #name = #path, #option,)),
        plain
    );
    assert_eq!(rules(quote!(enum Mode = #ROOT, untracked;)), plain);
    assert_eq!(rules(quote!(,)), rules(quote!()));
}

#[test]
fn every_mistake_is_named() {
    let expansion = rules(quote!("", mode, 1, untracked = true, default = "a"b, dir = "d",,));
    let messages = expansion.split("compile_error ! (\"").skip(1);
    let messages: Vec<_> = messages
        .filter_map(|message| message.split("\\n").next())
        .collect();
    let expected = [
        "the path is empty",
        r#"expected `mode = \"…\"`"#,
        "expected an option",
        "`untracked` takes no value",
        "`default` must be a string literal",
        "there is no option `dir`",
        "expected an option",
    ];
    assert_eq!(messages, expected);
}

const TEMPLATES_ON: &str = "layout = 'files'\ntemplates = true\n";
const TEMPLATES_OFF: &str = "layout = 'files'\n";

fn prompt_folder(settings: &str, prompt: &str) -> TempDir {
    let root = TempDir::new().unwrap();
    fs::write(root.path().join("rules.toml"), settings).unwrap();
    fs::write(root.path().join("a.md"), prompt).unwrap();
    root
}

/// The level and the lint of each message that a derive on the struct `name` gives.
fn derive_messages(root: &TempDir, name: &str) -> Vec<String> {
    let path = root.path().to_str().unwrap();
    let name = format_ident!("{name}");
    let item = quote! {
        #[render(#path, mode = "a", untracked)]
        struct #name { user_name: String }
    };
    let expansion = crate::derive::expand(item).to_string();
    let mut messages = Vec::new();
    for (level, opener) in [
        ("error", "compile_error ! (\""),
        ("warning", "deprecated = \""),
    ] {
        for message in expansion.split(opener).skip(1) {
            let lint = message.split(['[', ']']).nth(1).unwrap();
            messages.push(format!("{level} {lint}"));
        }
    }
    messages
}

/// Like an editor's process, that of the tests is no compiler.
#[test]
fn in_an_editor_each_expansion_has_its_messages() {
    let root = prompt_folder(
        TEMPLATES_ON,
        "Greet {{ user_name }}, {user_name} and `{user_name}`.",
    );
    for name in ["Greeting", "Greeting", "Renamed"] {
        assert_eq!(
            derive_messages(&root, name),
            ["error unfilled-placeholder", "warning unfilled-placeholder"]
        );
    }
}

#[test]
fn a_placeholder_for_a_field_that_is_never_read_is_found() {
    let turned_down = format!("{TEMPLATES_ON}lints.unfilled-placeholder = 'warn'");
    let error = &["error unfilled-placeholder"][..];
    let warning = &["warning unfilled-placeholder"][..];
    for (settings, prompt, expected) in [
        (TEMPLATES_ON, "Greet {user_name}.", error),
        (TEMPLATES_ON, "Greet ${USER_NAME}.", error),
        (TEMPLATES_OFF, "Greet {userName}.", error),
        (TEMPLATES_ON, "Run `echo ${USER_NAME}`.", warning),
        (&turned_down, "Greet {user_name}.", warning),
        (TEMPLATES_ON, "Greet {user}.", &[]),
        (TEMPLATES_ON, "{% raw %}{user_name}{% endraw %}", &[]),
        (
            TEMPLATES_ON,
            "---\nwarren-allow: unfilled-placeholder\n---\n{user_name}",
            &[],
        ),
    ] {
        let root = prompt_folder(settings, prompt);
        assert_eq!(derive_messages(&root, "A"), expected, "{prompt}");
    }
}

#[test]
fn a_derive_refuses_tags_while_templates_are_off() {
    let turned_down = format!("{TEMPLATES_OFF}lints.templates-off = 'warn'");
    let error = &["error templates-off"][..];
    for (settings, prompt, expected) in [
        (TEMPLATES_OFF, "Greet {{ user_name }}.", error),
        (TEMPLATES_OFF, "Greet `{{user_name}}`.", error),
        (TEMPLATES_OFF, "{% if a %}Greet.{% endif %}", error),
        (TEMPLATES_OFF, "{% include \"b.md\" %}", error),
        (TEMPLATES_OFF, "Greet. {# not yet #}", error),
        (
            &turned_down,
            "{% if a %}Greet.{% endif %}",
            &["warning templates-off"],
        ),
        (
            TEMPLATES_OFF,
            "Write `${{ github.user_name }}` or {{\"a\": 1}}.",
            &[],
        ),
        (
            TEMPLATES_OFF,
            "---\nwarren-allow: templates-off\n---\n{{ user_name }}",
            &[],
        ),
    ] {
        let root = prompt_folder(settings, prompt);
        assert_eq!(derive_messages(&root, "A"), expected, "{prompt}");
    }
}
