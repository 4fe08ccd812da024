//! Asks git about a repository. The working tree, and what is staged, stay as they are.

mod objects;
mod revision;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use bstr::ByteSlice;

use crate::report::Failure;
pub(crate) use revision::Revision;

/// A repository's working tree.
pub(crate) struct Repository {
    /// Its real path.
    pub(crate) top: PathBuf,
}

impl Repository {
    /// The repository that tracks `path`, which need not exist.
    pub(crate) fn holding(path: &Path) -> Result<Self, Failure> {
        let here = fs::canonicalize(".")?;
        let mut first_cause = String::new();
        // The nearest folder may be a link's target, outside any repository.
        for folder in here.join(path).ancestors().filter(|it| it.is_dir()) {
            let mut top = match rev_parse(folder, &["--show-toplevel"])? {
                Ok(top) => fs::canonicalize(top)?,
                Err(cause) if first_cause.is_empty() => {
                    first_cause = cause;
                    continue;
                }
                Err(_) => continue,
            };
            // A revision is that of the project in which the user stands, not its submodule's.
            while !here.starts_with(&top) {
                match rev_parse(&top, &["--show-superproject-working-tree"])? {
                    Ok(outer) if !outer.is_empty() => top = fs::canonicalize(outer)?,
                    _ => break,
                }
            }
            return Ok(Self { top });
        }
        let path = path.display();
        Err(Failure::Problem(format!(
            "git cannot tell the history of `{path}`: {first_cause}"
        )))
    }

    /// The id of the tree of `revision`. `None` for `HEAD` before the first commit.
    pub(crate) fn tree(&self, revision: &str) -> Result<Option<String>, Failure> {
        let verify = |name: &str| {
            rev_parse(
                &self.top,
                &["--verify", "--quiet", "--end-of-options", name],
            )
            .map(Result::ok)
        };
        // In two steps, as a suffix would become part of a search such as `:/fix`.
        let tree = match verify(revision)?.filter(|id| !id.starts_with('^')) {
            Some(id) => verify(&format!("{id}^{{tree}}"))?,
            None if revision == "HEAD" => return Ok(None),
            None => None,
        };
        let unknown = || Failure::Usage(format!("git knows no revision `{revision}` here"));
        tree.map(Some).ok_or_else(unknown)
    }

    /// The id of the tree that a commit would have now, or that `pre-commit run` is about.
    pub(crate) fn staged_tree(&self) -> Result<String, Failure> {
        let unknown = |cause| Failure::Problem(format!("git cannot tell what is staged: {cause}"));
        let ask = |index: Option<&Path>, arguments: &[&str]| {
            let index = index.map(|it| ("GIT_INDEX_FILE", it));
            let lines = answer(git(&self.top).envs(index).args(arguments))?.map_err(unknown)?;
            Ok(first_line(&lines))
        };
        // A commit names its index to its hooks, and `git commit --all` has one of its own.
        let index = env::var_os("GIT_INDEX_FILE").map(PathBuf::from);
        if index.is_some() || env::var_os("PRE_COMMIT").is_none() {
            return ask(index.as_deref(), &["write-tree"]);
        }
        // pre-commit has set aside any edits that are not to be checked: none, with `--all-files`.
        let index = ask(None, &["rev-parse", "--git-path", "index"])?;
        let (index, scratch) = (self.top.join(index), tempfile::tempdir()?);
        let copy = scratch.path().join("index");
        if let Ok(metadata) = index.metadata() {
            fs::copy(index, &copy)?;
            // By the index's time, git knows which files' times are too recent to trust.
            let file = fs::File::options().write(true).open(&copy)?;
            file.set_modified(metadata.modified()?)?;
            ask(Some(&copy), &["add", "--update"])?;
        }
        ask(Some(&copy), &["write-tree"])
    }

    /// The real paths of the files at or under `paths` that are not as in `tree`, unless git
    /// ignores them. Only git knows which differences come from its own conversions on checkout.
    pub(crate) fn changed(&self, tree: &str, paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
        let inside = Vec::from_iter(paths.iter().filter_map(|path| self.within(path)));
        if inside.is_empty() {
            return Ok(Vec::new());
        }
        let ask = |arguments: &[&str]| {
            let mut command = git(&self.top);
            command.arg("--literal-pathspecs").args(arguments);
            answer(command.args(["-z", "--"]).args(&inside))?
                .map_err(|cause| Failure::Problem(format!("git cannot tell what changed: {cause}")))
        };
        // `--name-only` would also list a file that was only touched.
        let counts = ask(&["diff-index", "--numstat", tree])?;
        let untracked = ask(&["ls-files", "--others", "--exclude-standard"])?;
        let edited = counts
            .split_str("\0")
            .filter_map(|it| it.splitn_str(3, "\t").nth(2));
        let names = edited.chain(untracked.split_str("\0").filter(|it| !it.is_empty()));
        Ok(names.map(|it| self.top.join(it.to_path_lossy())).collect())
    }

    /// Whether the file `path` is untracked on purpose.
    pub(crate) fn ignores(&self, path: &Path) -> bool {
        let mut command = git(&self.top);
        command.args(["check-ignore", "--quiet", "--"]);
        let real = fs::canonicalize(path).ok();
        let Some(inside) = real.and_then(|real| self.within(&real)) else {
            return false;
        };
        command
            .arg(inside)
            .output()
            .is_ok_and(|output| output.status.success())
    }

    /// The paths, from the top, of the files that git tracks or would add. Some may be deleted.
    pub(crate) fn files(&self) -> Result<Vec<PathBuf>, Failure> {
        self.list(&[
            "ls-files",
            "-z",
            "--cached",
            "--others",
            "--exclude-standard",
        ])
    }

    /// The paths of the files in `tree`.
    pub(crate) fn files_of(&self, tree: &str) -> Result<Vec<PathBuf>, Failure> {
        self.list(&["ls-tree", "-z", "-r", "--name-only", tree])
    }

    fn list(&self, arguments: &[&str]) -> Result<Vec<PathBuf>, Failure> {
        let names = answer(git(&self.top).args(arguments))?
            .map_err(|cause| Failure::Problem(format!("git cannot list the files: {cause}")))?;
        let names = names.split_str("\0").filter(|name| !name.is_empty());
        Ok(names
            .map(|name| name.to_path_lossy().into_owned())
            .collect())
    }

    /// The real path `real` as git takes it. On Windows a real path starts with `\\?\`, and git
    /// would hold it to be outside the repository.
    fn within(&self, real: &Path) -> Option<OsString> {
        let mut path = OsString::from(".");
        for name in real.strip_prefix(&self.top).ok()? {
            path.push("/");
            path.push(name);
        }
        Some(path)
    }
}

fn git(folder: &Path) -> Command {
    let mut command = Command::new("git");
    // A hook sets these for its own folder, and git would then take any other for the top.
    for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        command.env_remove(variable);
    }
    command.current_dir(folder);
    command
}

/// What git answers, or why it refuses.
fn answer(command: &mut Command) -> Result<Result<Vec<u8>, String>, Failure> {
    let output = command.output();
    let output = output.map_err(|error| Failure::Problem(format!("cannot run git: {error}")))?;
    Ok(if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(first_line(&output.stderr))
    })
}

fn rev_parse(folder: &Path, arguments: &[&str]) -> Result<Result<String, String>, Failure> {
    Ok(answer(git(folder).arg("rev-parse").args(arguments))?.map(|it| first_line(&it)))
}

fn first_line(bytes: &[u8]) -> String {
    let line = ByteSlice::lines(bytes).next().unwrap_or_default();
    line.to_str_lossy().into()
}
