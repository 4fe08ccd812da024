//! `show`, `explain`, `stats` and `diff` on a root with templates.

mod boundaries;
mod diff;
mod fingerprints;
mod limits;
mod macros;
mod open_values;
mod stats;
mod values;

use crate::project::Project;

const SETTINGS: &str = r#"templates = true
[constants]
company = "Acme"
beta = false
most = 3
[inputs]
edit = ["whole", "patch"]
unattended = "bool"
project = "text"
retries = "integer"
names = "list"
issue = { title = "text" }
tools = [{ name = "text", risky = "bool" }]
"#;

const WORK: &str = r#"# Work

- You work on {{ project }} for {{ company }}.
{% if edit == "patch" %}
- Send a diff.
- Keep it small.
{% elif unattended %}
{% include "alone.md" %}
{% else %}
- Send the file.
{% endif %}
{% if beta %}
- Try the new tools.
{% endif %}
"#;

const TOOLS: &str = r#"---
when: mode != "chat"
---
{% for t in tools %}
- {{ t.name }}{% if t.risky %}, with care{% endif %}.
{% endfor %}
- Tell {{ names | join("+") }} of {{ issue.title }}, {{ retries }} times.
"#;

fn project() -> Project {
    Project::with_rules(&[
        ("rules.toml", SETTINGS),
        ("__global__/a.md", WORK),
        ("__global__/b.md", TOOLS),
        ("__shared__/alone.md", "- Decide alone.\n"),
        ("chat/c.md", "- Chat.\n"),
        ("code/d.md", "- Code.\n"),
    ])
}
