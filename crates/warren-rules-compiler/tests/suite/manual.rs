//! The settings and configs in the docs do what the docs say.

use test_support::{checkout, fenced_blocks};
use warren_rules_compiler::template::{Type, Usage};

use crate::scratch::Scratch;

#[test]
fn the_settings_in_the_rule_format_are_valid() {
    let scratch = Scratch::new();
    scratch
        .write("rules/rules.toml", &fenced_blocks("docs/rules.md")[1])
        .write("rules/__shared__/citations.md", "cite")
        .write("rules/__shared__/legal/a.md", "legal")
        .write("rules/__global__/small-talk.md", "left out of this mode")
        .write("rules/drafts/a.md", "left out")
        .write("rules/equity-analyst/a.md", "own");
    assert_eq!(scratch.lints(), [""; 0]);
    let block = scratch.block(Some("equity-analyst"));
    assert_eq!(block.text, "<rules>\ncite\n\nlegal\n\nown\n</rules>");
    assert_eq!(scratch.bundle().modes[0].max_bytes, Some(8192));
}

#[test]
fn the_configs_of_directives_give_the_blocks_shown() {
    let [_calls, toml, yaml, list] = &fenced_blocks("docs/directives.md")[..] else {
        panic!("the page's code blocks have changed");
    };
    let (scratch, names) = (Scratch::new(), ["base", "deploys", "quiet-hours"]);
    assert_eq!(
        scratch.write("config.yaml", yaml).block(None).text + "\n",
        *list
    );
    for name in names {
        scratch.write(&format!("directives/{name}.md"), name);
    }
    let bundle = scratch.write("config.toml", toml).bundle();
    assert_eq!(
        bundle.block(&bundle.modes[0]).text,
        names.join("\n\n---\n\n")
    );
}

#[test]
fn the_table_of_types_is_the_compilers() {
    let page = std::fs::read_to_string(checkout().join("docs/files.md")).unwrap();
    let table = page.split_once("| The template | `bool` |").unwrap().1;
    let rows = table.lines().skip(2).take_while(|line| !line.is_empty());
    let rows = Vec::from_iter(rows);
    assert_eq!(rows.len(), Usage::ALL.len());
    for (row, usage) in rows.into_iter().zip(Usage::ALL) {
        let cells = row.split_terminator('|').skip(2);
        let written = Vec::from_iter(cells.map(|cell| cell.trim() == "Yes"));
        assert_eq!(written, Type::ALL.map(|kind| usage.allows(kind)), "{row}");
    }
}
