//! Reads what rustc emits with `--emit asm`.

use std::fs;

use crate::Consumer;

/// The instructions of the function `name` in the consumer's library, built for release.
pub fn instructions(consumer: &Consumer, name: &str) -> Vec<String> {
    let file = consumer.path("lib.s");
    let emit = format!("--emit=asm={}", file.display());
    consumer
        .run(&[
            "rustc",
            "--lib",
            "--release",
            "--",
            "-Ccodegen-units=1",
            &emit,
        ])
        .unwrap();
    let assembly = fs::read_to_string(file).expect("rustc wrote the assembly");
    let body = assembly
        .lines()
        .skip_while(|line| !(line.ends_with(':') && line.contains(name)))
        .map(str::trim);
    let is_instruction = |line: &&str| line.starts_with(char::is_lowercase) && !line.ends_with(':');
    body.take_while(|line| *line != ".cfi_endproc")
        .filter(is_instruction)
        .map(str::to_owned)
        .collect()
}
