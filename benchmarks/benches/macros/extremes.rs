//! Debug builds on roots at and past the limits.

use test_support::Consumer;
use test_support::extremes::{EXCESSES, FILE_LIMIT, SHAPES, Shape};

use crate::{SCRATCH, cost, ratio_row};

pub(crate) fn refusals() {
    let accepted = consumer("rules");
    accepted.write("rules/__global__/a.md", "a");
    let baseline = seconds(&accepted);
    for (name, write) in EXCESSES {
        let consumer = consumer("rules");
        write(&consumer.root);
        assert!(consumer.build().headlines()[0].starts_with("[over-limit]"));
        let measure = format!("Refusing {name}, against building one rule");
        ratio_row(measure, (seconds(&consumer), baseline), "s", None);
    }
}

/// Quadratic time would show as 100 ×.
pub(crate) fn growth() {
    let measure = |shape: &'static Shape| {
        let [large, small] = [FILE_LIMIT, FILE_LIMIT / 10].map(|size| {
            let consumer = consumer(shape.path);
            consumer
                .write("rules/__global__/a.md", "a")
                .write(shape.path, (shape.text)(size));
            seconds(&consumer)
        });
        (shape.name, large, small)
    };
    let all: Vec<(&str, f64, f64)> = SHAPES.iter().map(measure).collect();
    let steepest = all
        .iter()
        .max_by(|a, b| (a.1 / a.2).total_cmp(&(b.1 / b.2)));
    let slowest = all.iter().max_by(|a, b| a.1.total_cmp(&b.1));
    for (which, worst) in [("steepest", steepest), ("slowest", slowest)] {
        let &(name, large, small) = worst.expect("there are shapes");
        let measure = format!(
            "From 0.4 to 4 MiB, the {which} of {} hard files ({name})",
            all.len()
        );
        ratio_row(measure, (large, small), "s", None);
    }
}

/// A crate whose root is `rules`, unless `path` is a config. Its dependencies are built.
fn consumer(path: &str) -> Consumer {
    let consumer = Consumer::with_features(SCRATCH, "extreme", &["yaml"]);
    consumer.track(&["rules"]).print("0").build();
    consumer.print(&if path.starts_with("rules") {
        "warren_rules::rules!(\"rules\").global()".to_owned()
    } else {
        format!("warren_rules::directives!({path:?}).global()")
    });
    consumer
}

fn seconds(consumer: &Consumer) -> f64 {
    cost::of_build(consumer, &[]).0.seconds
}
