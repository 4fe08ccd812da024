//! A folder of prompts: the derive and the module form, beside askama on the same templates.

use test_support::{Consumer, checkout};

use crate::builds::{as_if_fetched, best, best_cold, best_of};
use crate::{SCRATCH, ratio_row, rule_files};

const PROMPTS: usize = 100;
const CONDITIONS: usize = 6;
const VALUES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Engine {
    Derive,
    Module,
    Askama,
}

const ENGINES: [Engine; 3] = [Engine::Derive, Engine::Module, Engine::Askama];

fn repeated(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

/// About 3 KB. No tag has a line to itself, so that all engines give the same bytes.
fn template(seed: usize) -> String {
    let items = |part: usize, count: usize| {
        let text = rule_files::text((seed * 100 + part) as u64);
        let items = text.lines().filter(|line| line.contains(". Always"));
        String::from_iter(items.take(count).flat_map(|line| [line, "\n"]))
    };
    let sections = repeated(CONDITIONS, |n| {
        let (fixed, optional) = (items(n, 4), items(CONDITIONS + n, 2));
        let value = match n < VALUES {
            true => format!("Work on {{{{ v{n} }}}}.\n"),
            false => String::new(),
        };
        format!("## Part {n}\n{fixed}{value}{{% if b{n} %}}{optional}{{% endif %}}")
    });
    sections
        + "## Tools\n{% for tool in tools %}- {{ tool.name }}: {{ tool.about }}\n{% endfor %}Stop after {{ turns }} turns."
}

impl Engine {
    fn folder(self) -> &'static str {
        match self {
            Self::Derive => "prompts",
            Self::Module => "rules",
            Self::Askama => "templates",
        }
    }

    fn write_template(self, consumer: &Consumer, number: usize, seed: usize) {
        consumer.write(&format!("{}/p{number}.md", self.folder()), template(seed));
    }

    /// Writes its templates, and gives a module with `prompts()`: a closure that renders each.
    fn write(self, consumer: &Consumer, count: usize) -> String {
        (0..count).for_each(|number| self.write_template(consumer, number, number));
        let fields = repeated(CONDITIONS, |n| format!("b{n}: bool, "))
            + &repeated(VALUES, |n| format!("v{n}: String, "));
        let values = |text: &str| {
            repeated(CONDITIONS, |n| format!("b{n}: (set + {n}) % 5 > 0, "))
                + &repeated(VALUES, |n| format!("v{n}: {text}, "))
                + "turns: 40, tools: tools()"
        };
        let about = "\"Searches the code for a pattern, and lists the lines that match.\"";
        if self == Self::Module {
            let declared = repeated(CONDITIONS, |n| format!("b{n} = 'bool'\n"))
                + &repeated(VALUES, |n| format!("v{n} = 'text'\n"));
            let settings = "templates = true\nfile-modes = true\ntag = ''\n[inputs]\nturns = 'integer'\ntools = [{ name = 'text', about = 'text' }]";
            consumer.write("rules/rules.toml", format!("{settings}\n{declared}"));
            return format!(
                "mod module {{ warren_rules::rules!(mod m = \"rules\");
                fn tools() -> &'static [m::ToolsItem<'static>] {{ vec![m::ToolsItem {{ name: \"search\", about: {about} }}; 4].leak() }}
                pub fn prompts() -> Vec<Box<dyn Fn() -> String>> {{
                    Vec::from_iter((0..{count}).map(|set| {{
                        let it = m::Inputs {{ mode: format!(\"p{{set}}\").parse().unwrap(), {} }};
                        Box::new(move || it.render()) as _
                    }}))
                }} }}",
                values("format!(\"the-project-{set}\").leak()")
            );
        }
        if self == Self::Derive {
            consumer.write("prompts/rules.toml", "layout = 'files'\ntemplates = true\n");
        }
        let (name, end) = if self == Self::Derive {
            ("derive", "")
        } else {
            ("askama", ".unwrap()")
        };
        let structs = repeated(count, |n| {
            let head = match self {
                Self::Derive => format!(
                    "#[derive(warren_rules::Render)] #[render(\"prompts\", mode = \"p{n}\")]"
                ),
                _ => format!(
                    "#[derive(askama::Template)] #[template(path = \"p{n}.md\", escape = \"none\")]"
                ),
            };
            format!(
                "{head} struct P{n} {{ {fields} turns: u32, tools: Vec<Tool> }}
                fn p{n}(set: usize) -> Box<dyn Fn() -> String> {{ let it = P{n} {{ {} }}; Box::new(move || it.render(){end}) }}\n",
                values("project(set)")
            )
        });
        let import = if self == Self::Askama {
            "use ::askama::Template;"
        } else {
            ""
        };
        format!(
            "mod {name} {{ {import}
            #[derive(Clone)] struct Tool {{ name: String, about: String }}
            #[inline(never)] fn tools() -> Vec<Tool> {{ vec![Tool {{ name: \"search\".into(), about: {about}.into() }}; 4] }}
            #[inline(never)] fn project(set: usize) -> String {{ format!(\"the-project-{{set}}\") }}
            {structs}
            pub fn prompts() -> Vec<Box<dyn Fn() -> String>> {{
                let all: [fn(usize) -> _; {count}] = [{}];
                Vec::from_iter(all.iter().enumerate().map(|(set, it)| it(set)))
            }} }}",
            repeated(count, |n| format!("p{n}, "))
        )
    }

    /// A crate that prints each of `count` prompts.
    fn consumer(self, label: &str, count: usize) -> Consumer {
        let name = format!("{self:?}").to_lowercase();
        let consumer = Consumer::new(SCRATCH, &format!("{label}-{name}-{count}"));
        match self {
            Self::Askama => consumer.manifest("[dependencies]\naskama = '*'"),
            _ => consumer.track(&[self.folder()]),
        };
        let module = self.write(&consumer, count);
        consumer.write("src/main.rs", format!("{module} fn main() {{ {name}::prompts().iter().for_each(|it| print!(\"{{}}\", it())) }}"));
        consumer
    }
}

fn rows(measure: &str, [derive, module, askama]: [f64; 3], unit: &str, bounds: [f64; 2]) {
    for ((form, ours), bound) in [("derive", derive), ("module form", module)]
        .into_iter()
        .zip(bounds)
    {
        ratio_row(
            format!("{measure}, {form}, against askama"),
            (ours, askama),
            unit,
            Some(bound),
        );
    }
}

pub(crate) fn cold() {
    let [derive, module, askama, derive_by_path, module_by_path] = best_cold([
        as_if_fetched(Engine::Derive.consumer("prompts-cold", PROMPTS)),
        as_if_fetched(Engine::Module.consumer("prompts-cold", PROMPTS)),
        Engine::Askama.consumer("prompts-cold", PROMPTS),
        Engine::Derive.consumer("prompts-path", PROMPTS),
        Engine::Module.consumer("prompts-path", PROMPTS),
    ]);
    rows("Cold build", [derive, module, askama], "s", [0.9; 2]);
    rows(
        "Cold build by path",
        [derive_by_path, module_by_path, askama],
        "s",
        [0.9; 2],
    );
}

/// Rewrites the first template, in whichever folder `consumer` has.
fn edit(consumer: &Consumer, round: u64) {
    let engines = ENGINES
        .into_iter()
        .filter(|it| consumer.path(it.folder()).exists());
    engines.for_each(|it| it.write_template(consumer, 0, 10_000 + round as usize));
}

pub(crate) fn rebuild() {
    let consumers = ENGINES.map(|engine| engine.consumer("prompts", PROMPTS));
    rows(
        "Rebuild",
        best(5, &consumers, edit).map(|it| it.seconds),
        "s",
        [1.0, 0.8],
    );
    let release = best_of(&["--release"], 2, &consumers, edit);
    rows(
        "Release rebuild",
        release.map(|it| it.seconds),
        "s",
        [1.1; 2],
    );
}

pub(crate) fn render() {
    let consumer = Consumer::bare(SCRATCH, "prompts-render");
    let modules = String::from_iter(ENGINES.map(|engine| engine.write(&consumer, PROMPTS)));
    let main = format!(
        "mod timing; {modules}
        fn main() {{
            let [a, b, c] = [derive::prompts(), module::prompts(), askama::prompts()];
            timing::compare_renders({PROMPTS}, &[&|it| a[it](), &|it| b[it](), &|it| c[it]()]);
        }}"
    );
    consumer
        .manifest(&(Consumer::dependencies_in(&checkout().join("crates"), &[]) + "askama = '*'"))
        .track(&["prompts", "rules"])
        .write("src/timing.rs", include_str!("../../src/renders.rs"))
        .write("src/main.rs", main);
    let printed = consumer.build_with(&["--release"]).output();
    let figures = Vec::from_iter(
        printed
            .split(' ')
            .map(|it| it.parse::<f64>().expect("a number")),
    );
    let times = figures[1..].try_into().expect("three times");
    rows(
        &format!("`render()` of {} bytes", figures[0]),
        times,
        "ns",
        [1.1, 1.25],
    );
}

pub(crate) fn growth() {
    let [few, many] = best(
        2,
        &[PROMPTS, 10 * PROMPTS].map(|count| Engine::Derive.consumer("prompts", count)),
        edit,
    );
    for (measure, figures, unit) in [
        ("rebuild time", (many.seconds, few.seconds), "s"),
        ("peak memory", (many.mebibytes, few.mebibytes), "MiB"),
    ] {
        ratio_row(
            format!("From 100 to 1000 derives, {measure}"),
            figures,
            unit,
            Some(11.0),
        );
    }
}
