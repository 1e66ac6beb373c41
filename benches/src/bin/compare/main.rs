//! Measures trench beside its peers.

mod deliveries;
mod peers;
mod race;

use trench_benches::clock::show;
use trench_benches::select::select;

use crate::race::{Outcome, Score};

/// How many times faster than the peer trench aims to be, and what finds out.
type Case = (f64, fn() -> Outcome);

const CASES: &[(&str, Case)] = &[
    ("wired", (2.0, deliveries::wired)),
    ("wired_100k", (2.0, deliveries::wired_100k)),
    ("wired_shuffled", (4.0, deliveries::wired_shuffled)),
    ("fan_out", (4.0, deliveries::fan_out)),
    ("by_text", (2.0, deliveries::by_text)),
];

fn main() {
    let (flags, names): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|a| a == "--json");
    let (json, cases) = (!flags.is_empty(), select(CASES, &names));
    if !json {
        println!("{:<18}{:<46}{:>10}{:>9}  target", "case", "contender", "time", "ratio");
    }
    for &(case, (target, measure)) in cases {
        let Outcome { ours, peer, others } = measure();
        if json {
            println!(
                r#"{{"case": "{case}", "peer": "{}", "ours_ns": {:.2}, "peer_ns": {:.2}}}"#,
                peer.name, ours.nanos, peer.nanos
            );
            continue;
        }
        let row = |case: &str, Score { name, nanos }| {
            format!("{case:<18}{name:<46}{:>10}{:>8.2}x", show(nanos), nanos / ours.nanos)
        };
        let verdict = if peer.nanos >= ours.nanos * target { "met" } else { "missed" };
        println!("{}\n{}  {target}x, {verdict}", row(case, ours), row("", peer));
        others.into_iter().for_each(|other| println!("{}", row("", other)));
    }
}
