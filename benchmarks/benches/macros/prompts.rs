//! A folder of prompts: the derive and the module form, beside askama on the same templates.

use test_support::{Consumer, checkout};

use crate::builds::{as_if_fetched, best, best_cold, best_of};
use crate::{SCRATCH, ratio_row, rule_files};

const PROMPTS: usize = 100;
const VALUES: usize = 4;

/// The shape of each template, and of its inputs.
struct Workload {
    name: &'static str,
    conditions: usize,
    /// How many lines each section has before its condition, and how many in each branch.
    fixed_lines: usize,
    optional_lines: usize,
    /// Whether every second condition has an `else`.
    has_else: bool,
    /// How many items the loop runs over.
    tools: usize,
}

const WORKLOADS: [Workload; 2] = [
    Workload {
        name: "plain",
        conditions: 6,
        fixed_lines: 4,
        optional_lines: 2,
        has_else: false,
        tools: 4,
    },
    Workload {
        name: "branching",
        conditions: 8,
        fixed_lines: 2,
        optional_lines: 1,
        has_else: true,
        tools: 10,
    },
];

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

impl Workload {
    /// About 3 KB. No tag has a line to itself, so that all engines give the same bytes.
    fn template(&self, seed: usize) -> String {
        let lines = |part: usize, count: usize| {
            let text = rule_files::text((seed * 100 + part) as u64);
            let items = text.lines().filter(|line| line.contains(". Always"));
            String::from_iter(items.take(count).flat_map(|line| [line, "\n"]))
        };
        let mut template = String::new();
        for n in 0..self.conditions {
            template += &format!("## Part {n}\n{}", lines(n, self.fixed_lines));
            if n < VALUES {
                template += &format!("Work on {{{{ v{n} }}}}.\n");
            }
            template += &format!("{{% if b{n} %}}");
            template += &lines(self.conditions + n, self.optional_lines);
            if self.has_else && n % 2 == 0 {
                template += "{% else %}";
                template += &lines(2 * self.conditions + n, self.optional_lines);
            }
            template += "{% endif %}";
        }
        template
            + "## Tools\n{% for tool in tools %}- {{ tool.name }}: {{ tool.about }}\n{% endfor %}Stop after {{ turns }} turns."
    }

    /// Rewrites the first template, in whichever folder `consumer` has.
    fn edit(&self, consumer: &Consumer, round: u64) {
        for engine in ENGINES {
            if consumer.path(engine.folder()).exists() {
                engine.write_template(consumer, 0, &self.template(10_000 + round as usize));
            }
        }
    }
}

impl Engine {
    fn folder(self) -> &'static str {
        match self {
            Self::Derive => "prompts",
            Self::Module => "rules",
            Self::Askama => "templates",
        }
    }

    fn write_template(self, consumer: &Consumer, number: usize, template: &str) {
        consumer.write(&format!("{}/p{number}.md", self.folder()), template);
    }

    /// Writes its templates, and gives a module with `prompts()`: a closure that renders each.
    fn write(self, consumer: &Consumer, workload: &Workload, count: usize) -> String {
        for number in 0..count {
            self.write_template(consumer, number, &workload.template(number));
        }
        let tools = workload.tools;
        let fields = repeated(workload.conditions, |n| format!("b{n}: bool, "))
            + &repeated(VALUES, |n| format!("v{n}: String, "));
        let values = |text: &str| {
            repeated(workload.conditions, |n| {
                format!("b{n}: (set + {n}) % 5 > 0, ")
            }) + &repeated(VALUES, |n| format!("v{n}: {text}, "))
                + "turns: 40, tools: tools()"
        };
        let about = "\"Searches the code for a pattern, and lists the lines that match.\"";
        if self == Self::Module {
            let declared = repeated(workload.conditions, |n| format!("b{n} = 'bool'\n"))
                + &repeated(VALUES, |n| format!("v{n} = 'text'\n"));
            let settings = "templates = true\nfile-modes = true\ntag = ''\n[inputs]\nturns = 'integer'\ntools = [{ name = 'text', about = 'text' }]";
            consumer.write("rules/rules.toml", format!("{settings}\n{declared}"));
            return format!(
                "mod module {{ warren_rules::rules!(mod m = \"rules\");
                fn tools() -> &'static [m::ToolsItem<'static>] {{ vec![m::ToolsItem {{ name: \"search\", about: {about} }}; {tools}].leak() }}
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
            #[inline(never)] fn tools() -> Vec<Tool> {{ vec![Tool {{ name: \"search\".into(), about: {about}.into() }}; {tools}] }}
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
    fn consumer(self, label: &str, workload: &Workload, count: usize) -> Consumer {
        let name = format!("{self:?}").to_lowercase();
        let consumer = Consumer::new(
            SCRATCH,
            &format!("{label}-{}-{name}-{count}", workload.name),
        );
        match self {
            Self::Askama => consumer.manifest("[dependencies]\naskama = '*'"),
            _ => consumer.track(&[self.folder()]),
        };
        let module = self.write(&consumer, workload, count);
        consumer.write("src/main.rs", format!("{module} fn main() {{ {name}::prompts().iter().for_each(|it| print!(\"{{}}\", it())) }}"));
        consumer
    }
}

impl Workload {
    /// `bounds` are the derive's and the module form's.
    fn rows(
        &self,
        measure: &str,
        [derive, module, askama]: [f64; 3],
        unit: &str,
        bounds: [f64; 2],
    ) {
        let label =
            |form: &str| format!("{measure}, {} templates, {form}, against askama", self.name);
        ratio_row(label("derive"), (derive, askama), unit, Some(bounds[0]));
        ratio_row(
            label("module form"),
            (module, askama),
            unit,
            Some(bounds[1]),
        );
    }
}

pub(crate) fn cold() {
    for workload in &WORKLOADS {
        let [derive, module, askama, derive_by_path, module_by_path] = best_cold([
            as_if_fetched(Engine::Derive.consumer("prompts-cold", workload, PROMPTS)),
            as_if_fetched(Engine::Module.consumer("prompts-cold", workload, PROMPTS)),
            Engine::Askama.consumer("prompts-cold", workload, PROMPTS),
            Engine::Derive.consumer("prompts-path", workload, PROMPTS),
            Engine::Module.consumer("prompts-path", workload, PROMPTS),
        ]);
        workload.rows("Cold build", [derive, module, askama], "s", [0.9; 2]);
        let by_path = [derive_by_path, module_by_path, askama];
        workload.rows("Cold build by path", by_path, "s", [0.9; 2]);
    }
}

pub(crate) fn rebuild() {
    for workload in &WORKLOADS {
        let consumers = ENGINES.map(|engine| engine.consumer("prompts", workload, PROMPTS));
        let edit = |consumer: &Consumer, round| workload.edit(consumer, round);
        let debug = best(5, &consumers, edit).map(|cost| cost.seconds);
        workload.rows("Rebuild", debug, "s", [1.0, 0.8]);
        let release = best_of(&["--release"], 2, &consumers, edit).map(|cost| cost.seconds);
        workload.rows("Release rebuild", release, "s", [1.1; 2]);
    }
}

pub(crate) fn render() {
    for workload in &WORKLOADS {
        render_workload(workload);
    }
}

fn render_workload(workload: &Workload) {
    let consumer = Consumer::bare(SCRATCH, &format!("prompts-render-{}", workload.name));
    let modules =
        String::from_iter(ENGINES.map(|engine| engine.write(&consumer, workload, PROMPTS)));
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
    workload.rows(
        &format!("`render()` of {} bytes", figures[0]),
        times,
        "ns",
        [1.0, 1.1],
    );
}

/// Each template has a cache boundary before its list of tools.
pub(crate) fn parts() {
    let workload = &WORKLOADS[0];
    let consumer = Consumer::bare(SCRATCH, "prompts-parts");
    let module = Engine::Derive.write(&consumer, workload, PROMPTS);
    for number in 0..PROMPTS {
        let template = workload
            .template(number)
            .replace("## Tools", "{% cache_boundary %}## Tools");
        Engine::Derive.write_template(&consumer, number, &template);
    }
    let in_parts = module
        .replace("mod derive {", "mod in_parts { use warren_rules::Render;")
        .replace("-> String>", "-> Vec<warren_rules::Part>>")
        .replace("it.render()", "it.render_parts()");
    let main = format!(
        "#[allow(dead_code)] mod timing; {module} {in_parts}
        fn main() {{
            let (parts, whole) = (in_parts::prompts(), derive::prompts());
            assert!(parts.iter().all(|it| it().len() == 2));
            use std::hint::black_box;
            timing::print_times({PROMPTS}, &[&|it| drop(black_box(parts[it]())), &|it| drop(black_box(whole[it]()))]);
        }}"
    );
    consumer
        .manifest(&Consumer::dependencies_in(&checkout().join("crates"), &[]))
        .track(&["prompts"])
        .write("src/timing.rs", include_str!("../../src/renders.rs"))
        .write("src/main.rs", main);
    let printed = consumer.build_with(&["--release"]).output();
    let times = printed
        .split_whitespace()
        .map(|time| time.parse::<f64>().expect("a number"));
    let times = Vec::from_iter(times);
    ratio_row(
        "`render_parts()`, against `render()`",
        (times[0], times[1]),
        "ns",
        Some(1.2),
    );
}

pub(crate) fn growth() {
    let workload = &WORKLOADS[0];
    let [few, many] = best(
        2,
        &[PROMPTS, 10 * PROMPTS].map(|count| Engine::Derive.consumer("prompts", workload, count)),
        |consumer, round| workload.edit(consumer, round),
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
