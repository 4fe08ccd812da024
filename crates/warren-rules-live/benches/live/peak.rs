//! The peak memory of a job, which runs in a process of its own.

use std::process::Command;
use std::{env, fs};

use crate::Result;

/// Is given a database's URL and a number of owners.
pub(crate) type Job = fn(&str, usize) -> Result;

pub(crate) fn mebibytes(job: &str, url: &str, count: usize) -> Result<f64> {
    let mut child = Command::new(env::current_exe()?);
    let output = child.args([job, url, &count.to_string()]).output()?;
    let status = String::from_utf8(output.stdout)?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let peak = peak.ok_or_else(|| String::from_utf8_lossy(&output.stderr))?;
    Ok(peak.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0)
}

/// Whether this is such a process, and has done its job.
pub(crate) fn run_as_child(jobs: &[(&str, Job)]) -> Result<bool> {
    let [_, name, url, count] = &Vec::from_iter(env::args())[..] else {
        return Ok(false);
    };
    let Some((_, job)) = jobs.iter().find(|job| job.0 == name) else {
        return Ok(false);
    };
    job(url, count.parse()?)?;
    print!("{}", fs::read_to_string("/proc/self/status")?);
    Ok(true)
}
