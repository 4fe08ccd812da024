//! What a build takes, for cargo and all that it starts.

use std::process::Stdio;

use test_support::Consumer;
use wait4::Wait4;

#[derive(Clone, Copy)]
pub(crate) struct Cost {
    /// Of CPU time.
    pub(crate) seconds: f64,
    /// The peak of the largest process.
    pub(crate) mebibytes: f64,
}

/// Builds `consumer`, which must not be fresh, and says too whether the build succeeded.
pub(crate) fn of_build(consumer: &Consumer, arguments: &[&str]) -> (Cost, bool) {
    let mut command = consumer.cargo(&["build", "--offline"]);
    let mut cargo = command
        .args(arguments)
        .stderr(Stdio::piped())
        .spawn()
        .expect("cargo starts");
    let log = std::io::read_to_string(cargo.stderr.take().expect("it is piped"))
        .expect("cargo prints text");
    let ended = cargo.wait4().expect("cargo ends");
    assert!(log.contains("Compiling"), "nothing was built:\n{log}");
    let usage = ended.rusage;
    let cost = Cost {
        seconds: (usage.utime + usage.stime).as_secs_f64(),
        mebibytes: usage.maxrss as f64 / f64::from(1 << 20),
    };
    (cost, ended.status.success())
}
