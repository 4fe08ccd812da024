//! Seeded random templates and values: the command prints the bytes that minijinja gives.

use fastrand::Rng;
use test_support::templates::{MODES, Reads, Sample};

use crate::project::Project;

#[test]
fn show_gives_minijinjas_bytes() {
    for seed in 0..48 {
        let reads = [Reads::Everything, Reads::Filtered, Reads::Undeclared][seed as usize % 3];
        let (sample, mut random) = (Sample::new(seed, reads), Rng::with_seed(seed));
        let project = Project::new(&[]);
        sample.write(&project.path(".warren/rules"));
        for mode in MODES {
            let values = sample.values(&mut random);
            project.write("values.json", values.to_string());
            let run = project.run(&["show", mode, "--exact", "--values", "values.json"]);
            assert_eq!(
                run.exits(0).stdout,
                sample.expected(mode, &values),
                "seed {seed}, {mode}, {values}\n{}",
                sample.listing()
            );
        }
    }
}
