//! `warren-rules init`

mod package;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use include_dir::{Dir, DirEntry, include_dir};
use warren_rules_compiler::visible;

use crate::arguments::Layout;
use crate::report::{BOLD, Failure, Report};
use crate::root;
use crate::search::USUAL_FOLDERS;
use package::{BUILD, BuildScript, Package, RUNTIME};

static RULES: Dir = include_dir!("$CARGO_MANIFEST_DIR/starter/folders");
static PROMPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/starter/files");

pub(crate) fn run(root: Option<&str>, layout: Layout) -> Result<Report, Failure> {
    // A new `.warren/rules` would hide a `.toolpack/rules` from every command.
    let existing = USUAL_FOLDERS.into_iter().find(|it| Path::new(it).is_dir());
    let root = root.or(existing).unwrap_or(USUAL_FOLDERS[0]);
    let folder = Path::new(root);
    if root::is_config(root) {
        let message = format!("`{root}` names a file, and `init` writes a folder");
        return Err(Failure::Usage(message));
    }

    let (mut output, mut steps) = (String::new(), Vec::new());
    // Starter rules beside real ones would change what the model is told.
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        output += &format!("Kept {}, which already exists\n", visible(root));
        if layout == Layout::Files && !folder.join("rules.toml").exists() {
            let settings = "layout = \"files\"\ntemplates = true".to_owned();
            steps.push((format!("Write {root}/rules.toml"), settings));
        }
    } else {
        let starter = [&RULES, &PROMPTS][usize::from(layout == Layout::Files)];
        unpack(starter, folder, &mut output)?;
    }
    if let Some(package) = Package::around(folder)? {
        steps.append(&mut wire(&package, layout, &mut output)?);
    }
    let mut check = "warren-rules check".to_owned();
    if !USUAL_FOLDERS.contains(&root) {
        check.extend([" ", &shlex::try_quote(&visible(root)).unwrap_or_default()]);
    }
    steps.push(("Edit the rules, and check them".to_owned(), check));
    for (step, code) in steps {
        output += &format!("\n{BOLD}{}:{BOLD:#}\n", visible(&step));
        output.extend(code.lines().map(|line| format!("    {}\n", visible(line))));
    }
    Ok(Report::of(output))
}

fn unpack(dir: &Dir, folder: &Path, output: &mut String) -> Result<(), Failure> {
    let path = folder.join(dir.path());
    fs::create_dir_all(&path).map_err(|error| cannot_create(&path, &error))?;
    dir.entries().iter().try_for_each(|entry| match entry {
        DirEntry::Dir(dir) => unpack(dir, folder, output),
        DirEntry::File(file) => create(&folder.join(file.path()), file.contents(), output),
    })
}

/// Writes `build.rs` if there is none, and returns what is left to do, each step with its code.
fn wire(
    package: &Package,
    layout: Layout,
    output: &mut String,
) -> Result<Vec<(String, String)>, Failure> {
    let mut steps = Vec::new();
    let commands = package.missing_dependencies();
    if !commands.is_empty() {
        let step = "Add the dependencies, where CLONE is your clone of warren-rules";
        steps.push((step.to_owned(), commands));
    }

    let root = format!("{:?}", package.root);
    let (runtime, build) = (package.name_of(RUNTIME), package.name_of(BUILD));
    let track = format!("{build}::track({root});");
    let mut arguments = root.clone();
    match package.build_script() {
        BuildScript::At(path) if path.symlink_metadata().is_err() => {
            let script = format!("fn main() {{\n    {track}\n}}\n");
            create(&path, script.as_bytes(), output)?;
        }
        BuildScript::At(path) => {
            let script = fs::read_to_string(&path).unwrap_or_default();
            let is_code = |line: &&str| !line.trim_start().starts_with("//");
            let call = format!("track({root})");
            if !script.lines().filter(is_code).any(|it| it.contains(&call)) {
                steps.push((format!("Add to `main` in {}", path.display()), track));
            }
        }
        BuildScript::Disabled => arguments += ", untracked",
    }
    let (step, code) = match layout {
        Layout::Folders => (
            "Embed the rules, for `RULES.get(mode)`",
            format!("static RULES: {runtime}::Rules = {runtime}::rules!({arguments});"),
        ),
        Layout::Files => (
            "Give each prompt a struct with what it reads, for `worker.render()`",
            format!(
                "use {runtime}::Render;\n#[derive(Render)]\n#[render({arguments}, mode = \"worker\")]\n\
                struct Worker {{ project: String, notes: Option<String>, tools: Vec<String> }}"
            ),
        ),
    };
    steps.push((step.to_owned(), code));
    Ok(steps)
}

fn create(path: &Path, content: &[u8], output: &mut String) -> Result<(), Failure> {
    let written = File::create_new(path).and_then(|mut file| file.write_all(content));
    written.map_err(|error| cannot_create(path, &error))?;
    *output += &format!("Created {}\n", visible(&path.to_string_lossy()));
    Ok(())
}

fn cannot_create(path: &Path, error: &io::Error) -> Failure {
    Failure::Problem(format!("cannot create `{}`: {error}", path.display()))
}
