//! The three tiers of a TOML config: universal, profile and workspace.

use std::collections::HashSet;
use std::sync::Arc;

use warren_rules_text::Document;

use super::Name;
use super::near_miss::{self, NearMiss};
use super::toml_file::{TomlFile, Value};
use crate::diagnostic::Diagnostic;
use crate::fatal::config::{BAD_CONFIG, UNKNOWN_PROFILE};
use crate::sort;
use crate::suggest::Suggester;

/// The names of the directives that each tier assigns.
#[derive(Default)]
pub(crate) struct Tiers {
    pub(crate) universal: Vec<Name>,
    pub(crate) profiles: Vec<(String, Vec<Name>)>,
    /// In the order of the file.
    pub(crate) workspaces: Vec<Workspace>,
    pub(crate) near_misses: Vec<NearMiss>,
}

pub(crate) struct Workspace {
    pub(crate) name: Name,
    pub(crate) profile: Option<Name>,
    pub(crate) directives: Vec<Name>,
}

impl Tiers {
    /// `None` if the config is not TOML. Keys that are not ours are left alone.
    pub(crate) fn read(document: &Arc<Document>, problems: &mut Vec<Diagnostic>) -> Option<Self> {
        let file = &mut TomlFile {
            document,
            quotable: false,
            problems,
            suggester: Suggester::default(),
        };
        let config = file.parse()?;
        let mut tiers = Self {
            near_misses: near_miss::find(file, &config),
            ..Self::default()
        };
        for (key, value) in &config {
            match key.get_ref().as_ref() {
                key @ "sandbox_universal" => tiers.universal = directives(file, key, value),
                key @ "sandbox_profiles" => {
                    for (name, tier) in file.entries(key, value) {
                        let name = name.get_ref();
                        tiers
                            .profiles
                            .push((name.to_string(), directives(file, name, tier)));
                    }
                }
                key @ ("workspaces" | "sandbox") => {
                    for (name, tier) in file.entries(key, value) {
                        tiers.workspaces.push(Workspace {
                            name: file.name(name),
                            profile: tier
                                .get_ref()
                                .get("profile")
                                .and_then(|it| file.string("profile", it)),
                            directives: directives(file, name.get_ref(), tier),
                        });
                    }
                }
                _ => {}
            }
        }
        sort::by(&mut tiers.workspaces, |a, b| {
            a.name.place.position().cmp(&b.name.place.position())
        });
        tiers.drop_repeated_workspaces(problems);
        tiers.check_profiles(problems);
        Some(tiers)
    }

    fn drop_repeated_workspaces(&mut self, problems: &mut Vec<Diagnostic>) {
        let mut seen = HashSet::new();
        self.workspaces.retain(|Workspace { name, .. }| {
            let is_new = seen.insert(name.text.clone());
            if !is_new {
                let message = format!("`{}` is under both `workspaces` and `sandbox`", name.text);
                problems.push(
                    BAD_CONFIG
                        .at(name.place.clone(), message)
                        .with_help("merge the two tables"),
                );
            }
            is_new
        });
    }

    fn check_profiles(&self, problems: &mut Vec<Diagnostic>) {
        let mut suggester = Suggester::default();
        let known: HashSet<String> = self.profiles.iter().map(|(name, _)| name.clone()).collect();
        for Name { text, place } in self
            .workspaces
            .iter()
            .filter_map(|workspace| workspace.profile.as_ref())
        {
            if !known.contains(text) {
                let help = suggester.help(text, "profiles", known.iter().map(String::as_str));
                let message = format!("there is no profile `{text}`");
                problems.push(UNKNOWN_PROFILE.at(place.clone(), message).with_help(help));
            }
        }
    }
}

fn directives<'a>(file: &mut TomlFile<'a>, tier_name: &str, tier: &Value<'a>) -> Vec<Name> {
    let mut names = Vec::new();
    for (key, value) in file.entries(tier_name, tier) {
        match key.get_ref().as_ref() {
            "directives" => names = file.strings("directives", value),
            "directive" => {
                let message = "the key `directive` would be ignored".to_owned();
                file.refuse(key.span(), message, "did you mean `directives`?");
            }
            _ => {}
        }
    }
    names
}
