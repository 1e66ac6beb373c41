//! Timing that holds up on a busy machine.

use cpu_time::ThreadTime;

/// The CPU time that `work` takes on this thread, in nanoseconds. Waiting for a core is not in it.
pub fn time(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64() * 1e9
}

/// The middle sample.
pub fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    let mut samples = Vec::from_iter(samples);
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// A time in the unit that suits it.
pub fn show(nanos: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    match units.into_iter().find(|&(least, _)| nanos >= least) {
        Some((scale, unit)) => format!("{:.2} {unit}", nanos / scale),
        None => format!("{nanos:.1} ns"),
    }
}
