//! Random runs of `set` and `remove`, held to a folder that has the same files.

use std::collections::BTreeMap;

use fastrand::Rng;
use warren_rules::{Files, Render};
use warren_rules_overrides::Overrides;

use crate::rules_folder::CODE;
use crate::{Chat, DEPLOYER, Host, bare, full, plain, prompts, system};

const RUNS: u64 = 4;
const STEPS: usize = 25;

/// Each has some text, as an empty string is taken and an empty file is not.
const PLAIN_PIECES: [&str; 8] = [
    "Be fair.\n",
    "Ask first. ",
    "{{ super() }} And more.\n",
    "First: {{ super() }}",
    "Go.\n<!-- A note. -->\n",
    "```\nAn open fence.\n",
    "TODO: write this.\n",
    "Then end </rules>\n",
];

struct Trials<'a> {
    files: Files,
    paths: &'a [&'a str],
    pieces: &'a [&'a str],
    modes: &'a [&'a str],
    prompts: &'a [&'a dyn Render],
}

impl Trials<'_> {
    fn run(&self) {
        let mut accepted = 0;
        let mut refused = 0;
        for seed in 0..RUNS {
            let mut random = Rng::with_seed(seed);
            let host = Host::of(self.files, Overrides::new);
            let mut files = BTreeMap::new();
            for _ in 0..STEPS {
                let path = random.choice(self.paths).unwrap();
                let mut next = files.clone();
                if random.u8(..4) == 0 {
                    assert_eq!(host.overrides.remove(path), next.remove(path).is_some());
                    // A prompt that has lost an include may keep an earlier text, unlike a new host's.
                    if self.folder_of(&next).refresh().is_err() {
                        host.set(path, &files[path]).unwrap();
                    } else {
                        files = next;
                    }
                } else {
                    let text = self.text(&mut random);
                    next.insert(*path, text.clone());
                    let outcome = host.set(path, text);
                    assert_eq!(
                        outcome.is_ok(),
                        self.takes(&next, path),
                        "{next:?} {outcome:?}"
                    );
                    if outcome.is_ok() {
                        accepted += 1;
                        files = next;
                    } else {
                        refused += 1;
                    }
                }
                // To ask for the warnings compiles the whole root, which would hide a faulty shortcut.
                self.assert_alike(&host, &files, random.u8(..5) == 0);
            }
        }
        assert!(accepted >= 10 && refused >= 10, "{accepted} {refused}");
    }

    fn text(&self, random: &mut Rng) -> String {
        let pieces = [self.pieces, &PLAIN_PIECES].concat();
        let count = random.usize(1..3);
        (0..count)
            .map(|_| pieces[random.usize(..pieces.len())])
            .collect()
    }

    fn folder_of(&self, files: &BTreeMap<&str, String>) -> Host {
        let host = Host::of(self.files, Overrides::new);
        for (path, text) in files {
            host.write(path, text);
        }
        host
    }

    /// Whether a folder of these `files` has no error, and the one at `path` has an effect or is shared.
    fn takes(&self, files: &BTreeMap<&str, String>, path: &str) -> bool {
        let folder = self.folder_of(files);
        if folder.refresh().is_err() {
            return false;
        }
        let is_unused = folder
            .warnings()
            .iter()
            .any(|warning| warning.lint() == "unused-override" && warning.path().ends_with(path));
        !is_unused || path.starts_with("__shared__/")
    }

    fn assert_alike(&self, host: &Host, files: &BTreeMap<&str, String>, with_warnings: bool) {
        let folder = self.folder_of(files);
        folder.refresh().unwrap();
        host.refresh().unwrap();
        assert_eq!(self.seen(host), self.seen(&folder), "{files:?}");
        if with_warnings {
            assert_eq!(warnings(host), warnings(&folder), "{files:?}");
        }
    }

    fn seen(&self, host: &Host) -> Vec<String> {
        let mut seen = host.overridden();
        for mode in self.modes {
            seen.push(format!(
                "{:?} {:?}",
                host.get(mode),
                host.fingerprint_of(mode)
            ));
        }
        for prompt in self.prompts {
            seen.push(host.render(*prompt));
            seen.push(format!(
                "{} {:?}",
                host.fingerprint(*prompt),
                host.explain(*prompt)
            ));
        }
        seen
    }
}

/// Without the folder's path, and without those of a shared file that nothing includes yet.
fn warnings(host: &Host) -> Vec<String> {
    let folder = host.folder.join("").display().to_string();
    let mut warnings = Vec::new();
    for warning in host.warnings() {
        let is_waiting =
            warning.lint() == "unused-override" && warning.path().contains("__shared__");
        if !is_waiting {
            warnings.push(warning.to_string().replace(&folder, ""));
        }
    }
    warnings.sort();
    warnings
}

#[test]
fn where_each_file_is_a_prompt() {
    let trials = Trials {
        files: prompts::FILES,
        paths: &[
            "worker.md.j2",
            "deployer.md",
            "parts/tone.md",
            "parts/secrets.md",
            "tools/shell.md",
            "tools/search.md",
            "tools/new.md",
            "__global__/first.md",
            "__shared__/more.md",
            "__shared__/parts/tone.md",
        ],
        pieces: &[
            "In {{ workspace }}.\n",
            "To {target}.\n",
            "Tone: {% include 'parts/tone.md' %}",
            "Shell: {% include 'tools/shell.md' %}",
            "More: {% include 'more.md' %}",
            "Safety: {% include 'guard/safety.md' %}",
        ],
        modes: &["parts/tone", "tools/shell", "tools/search", "guard/safety"],
        prompts: &[&full(), &bare(), &DEPLOYER],
    };
    trials.run();
}

#[test]
fn in_a_strict_rules_folder() {
    let trials = Trials {
        files: system::FILES,
        paths: &[
            "code/work.md",
            "code/new.md",
            "review/tone.md",
            "news/new.md",
            "__global__/care.md",
            "__shared__/cite.md",
            "__shared__/more.md",
        ],
        pieces: &[
            "In {{ project }}.\n",
            "As {{ mode }}.\n",
            "Edit.{% if edit == 'patch' %} Patch.{% endif %}\n",
            "Cite: {% include 'cite.md' %}\n",
            "More: {% include 'more.md' %}\n",
        ],
        modes: &["review", "code", "__global__"],
        prompts: &[&CODE],
    };
    trials.run();
}

#[test]
fn without_templates() {
    let trials = Trials {
        files: plain::FILES,
        paths: &[
            "chat/tone.md",
            "chat/off.md",
            "chat/new.md",
            "code/braces.md",
            "code/style.mdc",
            "__global__/care.md",
        ],
        pieces: &["Write {{ name }}.\n"],
        modes: &["chat", "code"],
        prompts: &[&Chat],
    };
    trials.run();
}
