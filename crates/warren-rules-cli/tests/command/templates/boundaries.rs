//! Cache boundaries in `stats`, `explain` and `diff`.

use serde_json::json;

use crate::project::Project;

const FILES: &str = "layout = 'files'\ntemplates = true\n[jinja]\ntrim_blocks = true\n";

fn prompt(text: &str) -> Project {
    Project::with_rules(&[("rules.toml", FILES), ("a.md", text)])
}

#[test]
fn stats_gives_the_most_that_stands_before_each_boundary() {
    let project = prompt(
        "One.\n{% cache_boundary %}\n{% if x %}Two and more.\n{% else %}Two.\n{% endif %}\
         {% include 'b.md' %}{{ now }} is the time.",
    );
    project.rule("b.md", "{% cache_boundary %}End.");
    let sizes = project.line("stats --format json").exits(0).json();
    let expected = json!([
        {"path": "a.md", "line": 2, "bytes": 5, "tokens": 2},
        {"path": "b.md", "line": 1, "bytes": 19, "tokens": 6},
    ]);
    assert_eq!(sizes["modes"][0]["boundaries"], expected);
    project
        .line("stats")
        .prints("Mode  Cache boundary  Bytes before  Tokens before\n")
        .prints("a     b.md:1                    19              6\n");
}

#[test]
fn stats_counts_the_opening_of_the_wrapper_with_or_without_inputs() {
    for declarations in ["", "[inputs]\nunused = 'text'\n"] {
        let project = Project::with_rules(&[
            ("rules.toml", &format!("templates = true\n{declarations}")),
            ("__global__/a.md", "- One.\n"),
            (
                "__global__/b.md",
                "- Two.\n{% cache_boundary %}\n- Three.\n",
            ),
        ]);
        let block = project.line("show").exits(0).stdout;
        let sizes = project.line("stats --format json").json();
        let bytes = block.find("\n- Three").unwrap();
        assert_eq!(sizes["global"]["boundaries"][0]["bytes"], bytes);
    }
}

#[test]
fn stats_says_nothing_of_boundaries_where_there_are_none() {
    let project = prompt("Hello, {{ name }}.");
    project.line("stats").exits(0).never_says("boundar");
    project.line("stats --format json").never_says("boundar");
}

#[test]
fn explain_marks_a_boundary_between_lines_within_one_and_at_each_end() {
    let project = prompt(
        "{% cache_boundary %}\nOne.\n{% cache_boundary %}\nTwo.{% cache_boundary %}\nThree.\n\
         Four.{% cache_boundary %}",
    );
    project.line("explain a").prints(
        "a.md:1 ├── cache boundary\n\
         a.md:2 │ One.\n\
         a.md:3 ├── cache boundary\n\
         a.md:4 │ Two.\n\
         a.md:4 ├── cache boundary\n\
         a.md:5 │ Three.\n\
         a.md:6 │ Four.\n\
         a.md:6 ├── cache boundary\n\n",
    );
}

#[test]
fn diff_shows_a_boundary_that_moves_comes_or_goes() {
    for end in ["", "{{ now }}"] {
        let texts = [
            format!("One.\nTwo.\nThree.{end}\n"),
            format!("One.\n{{% cache_boundary %}}\nTwo.\nThree.{end}\n"),
            format!("One.\nTwo.\n{{% cache_boundary %}}\nThree.{end}\n"),
        ];
        for (old, new) in [(0, 1), (1, 2), (2, 0)] {
            let project = prompt(&texts[old]);
            project.commit().rule("a.md", &texts[new]);
            let run = project.line("diff").exits(0).prints("{% cache_boundary %}");
            run.never_says("Nothing changes").never_says("not in what");
        }
    }
}
