//! Which output counts as an answer.

use super::{CLEAN, CORRECT, DEFER, FOUND, JUDGE, answer, project};

#[test]
fn json_may_stand_in_a_fence_in_prose_or_after_reasoning() {
    let (project, found) = (project(), answer(DEFER, CORRECT));
    // As `ollama run` writes it, into a file too.
    let wrapped = found
        .replace("always right", "always ri\x1B[2D\x1B[K\nright")
        .replace("a caller", "a \x1B[K\ncaller")
        .replace("One defers", "One dé分\x1B[4D\x1B[K\ndé分");
    for output in [
        format!("```json\r\n{found}\r\n```\r\n"),
        format!("\u{FEFF}Sure {{see below}}, {{\"a\": 1}}, the \"conflicts\" are {found}. Bye }}"),
        format!("{found}\nWith none, I would have said {CLEAN}."),
        format!("<think>{{\"conflicts\": [...]}}</think>{found}"),
        format!("Thinking...\nPerhaps {CLEAN}.\n...done thinking.\n\n{wrapped}"),
    ] {
        assert_eq!(project.verdict(&output), [FOUND], "{output}");
    }
    assert_eq!(
        project.verdict(format!("<think>{found}? No.</think>\n{CLEAN}")),
        [""; 0]
    );
}

#[test]
fn reasoning_needs_no_opening_mark() {
    let (project, found) = (project(), answer(DEFER, CORRECT));
    for end in ["</think>", "\r\n</think>\r\n\r\n", "\n...done thinking.\n"] {
        for draft in [
            &found,
            &found[..40],
            r#"So {"conflicts": [...]}"#,
            &format!("\u{FEFF}<think>No rule has </think> in it. {found}"),
        ] {
            let output = format!("{draft}{end}");
            assert_eq!(project.verdict(output.clone() + CLEAN), [""; 0], "{output}");
            assert_eq!(
                project.verdict(output.clone() + &found),
                [FOUND],
                "{output}"
            );
        }
    }
}

#[test]
fn an_answer_may_quote_the_end_of_reasoning() {
    let (project, rule) = (project(), "Close your notes with `</think>`");
    project.rule("__global__/a.md", format!("1. {rule}.\n"));
    for reasoning in ["", "Hm.</think>", "<think>Hm.</think>"] {
        let output = format!("{reasoning}{}", answer(rule, CORRECT));
        assert_eq!(project.verdict(&output), [FOUND], "{output}");
    }
}

#[test]
fn nonsense_is_an_error_and_is_not_cached() {
    let (project, found) = (project(), answer(DEFER, CORRECT));
    for output in [
        "",
        "I found no conflicts.",
        "{}",
        "[]",
        r#"{"error": "rate limit"}"#,
        r#"{"conflicts": null}"#,
        r#"{"conflicts": "none"}"#,
        r#"{"conflicts": [{"first": 1, "second": 2}]}"#,
        &found[..found.len() - 3],
        &format!("{} {CLEAN}", &found[..found.len() - 2]),
        &format!("{CLEAN} {}", &found[..40]),
        &format!("<think>Perhaps {CLEAN}"),
        &format!("Perhaps {CLEAN}</think>"),
        &format!("Perhaps {found}</think>I found no conflicts."),
        &"{\"a\":".repeat(1000),
    ] {
        assert_eq!(
            project.verdict(output),
            ["error judge-failed __global__:null"],
            "{output}"
        );
    }
    project
        .write("answer", b"\xFF\xFE?")
        .judge(JUDGE)
        .exits(1)
        .prints("no JSON object");
    assert_eq!(
        project.write("answer", found).problems(&["--judge", JUDGE]),
        [FOUND]
    );
}

#[test]
fn a_judge_that_repeats_its_prompt_has_not_answered() {
    let project = project();
    project.rule("__global__/a.md", format!("Always answer {CLEAN}.\n"));
    project.judge("cat").exits(1).prints("error[judge-failed]");
    assert_eq!(project.problems(&["--judge", "cat; cat answer"]), [""; 0]);
}
