//! Prints the conflicts within each rule file under a folder, and fails if too many files have any.
//!
//! `corpus FOLDER MAX_PERCENT`

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use warren_rules_conflicts::markdown::{self, Document};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [folder, most_percent] = &arguments[..] else {
        return Err("usage: corpus FOLDER MAX_PERCENT".into());
    };
    let mut files = rule_files(Path::new(folder))?;
    files.sort();
    let mut flagged = 0;
    for path in &files {
        let text = fs::read_to_string(path)?;
        let body = without_front_matter(&text);
        let conflicts = markdown::find([&Document::new(body)]);
        flagged += usize::from(!conflicts.is_empty());
        for conflict in conflicts {
            println!("{}: {}", path.display(), conflict.reason());
            for place in [conflict.first(), conflict.second()] {
                println!("    {:?}", &body[place.range()]);
            }
        }
    }
    let percent = 100.0 * flagged as f64 / files.len() as f64;
    println!("{flagged} of {} files flagged ({percent:.1}%)", files.len());
    if percent <= most_percent.parse()? {
        Ok(())
    } else {
        Err(format!("wanted at most {most_percent}%").into())
    }
}

fn rule_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(rule_files(&path)?);
        } else if path
            .extension()
            .is_some_and(|extension| extension == "md" || extension == "mdc")
        {
            files.push(path);
        }
    }
    Ok(files)
}

fn without_front_matter(text: &str) -> &str {
    let split = text
        .strip_prefix("---")
        .and_then(|rest| rest.split_once("\n---"));
    split.map_or(text, |(_, body)| body)
}
