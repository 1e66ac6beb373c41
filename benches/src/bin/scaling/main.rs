//! Times each kind of work in worlds of three sizes. A row that grows is worse than linear.

mod arguments;
mod churn;
mod delays;
mod levels;

use trench_benches::clock::{median, show};
use trench_benches::select::select;

/// What one item of the work is, and the nanoseconds that it takes among that many entities.
type Case = (&'static str, fn(usize) -> f64);

const CASES: &[(&str, Case)] = &[
    ("load", ("entity", levels::load)),
    ("check", ("entity", levels::check)),
    ("unload", ("entity", levels::unload)),
    ("save", ("entity", levels::save)),
    ("restore", ("entity", levels::restore)),
    ("integer", ("delivery", arguments::integer)),
    ("string", ("delivery", arguments::string)),
    ("vector", ("delivery", arguments::vector)),
    ("array", ("delivery", arguments::array)),
    ("placeholder", ("delivery", arguments::placeholder)),
    ("node", ("delivery", arguments::node)),
    ("activator", ("delivery", arguments::activator)),
    ("carried", ("delivery", arguments::carried)),
    ("property", ("delivery", arguments::property)),
    ("new_text", ("call", arguments::new_text)),
    ("delays", ("delivery", delays::delays)),
    ("cancel", ("cancellation", delays::cancel)),
    ("idle", ("tick", delays::idle)),
    #[cfg(feature = "app")]
    ("idle_in_bevy", ("App::update", delays::idle_in_bevy)),
    ("churn", ("frame", churn::narrow)),
    ("churn_wide", ("delivery", churn::wide)),
];

/// Each size, and how many samples of it are taken.
const SIZES: [(usize, usize); 3] = [(1000, 9), (100_000, 3), (1_000_000, 1)];

fn main() {
    let cases = select(CASES, &Vec::from_iter(std::env::args().skip(1)));
    let sizes = SIZES.map(|(size, _)| format!("{size:>12}")).concat();
    println!("{:<14}{:<14}{sizes}", "case", "time per");
    for &(case, (item, measure)) in cases {
        let times = SIZES.map(|(size, samples)| median((0..samples).map(|_| measure(size))));
        println!(
            "{case:<14}{item:<14}{}",
            times.map(|time| format!("{:>12}", show(time))).concat()
        );
    }
}
