//! Measures trench beside its peers.

#[cfg(feature = "app")]
mod controls;
mod deliveries;
#[cfg(feature = "app")]
mod in_bevy;
mod levels;
mod peers;
mod race;
mod reading;
mod rebuild;

use trench_benches::clock::show;
use trench_benches::select::select;

use crate::race::{Outcome, Score};

/// How many times faster than the peer trench aims to be, and what finds out.
type Case = (f64, fn() -> Vec<Outcome>);

const CASES: &[(&str, Case)] = &[
    ("wired", (2.0, deliveries::wired)),
    ("wired_100k", (2.0, deliveries::wired_100k)),
    ("wired_shuffled", (4.0, deliveries::wired_shuffled)),
    ("fan_out", (4.0, deliveries::fan_out)),
    ("by_text", (2.0, deliveries::by_text)),
    #[cfg(feature = "app")]
    ("in_bevy", (1.5, in_bevy::in_bevy)),
    #[cfg(feature = "app")]
    ("controls", (10.0, controls::controls)),
    #[cfg(feature = "app")]
    ("controls_in_bevy", (3.0, controls::controls_in_bevy)),
    ("read_vmf", (2.0, reading::read_vmf)),
    ("read_map", (10.0, reading::read_map)),
    ("rebuild", (2.0, rebuild::rebuild)),
];

fn main() {
    let (flags, names): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|a| a == "--json");
    let (json, cases) = (!flags.is_empty(), select(CASES, &names));
    if !json {
        println!("{:<18}{:<46}{:>10}{:>9}  target", "case", "contender", "time", "ratio");
    }
    for &(case, (target, measure)) in cases {
        let outcomes = measure();
        if json {
            let worst = outcomes.iter().min_by(|a, b| a.ratio().total_cmp(&b.ratio()));
            print_json(case, worst.unwrap());
        } else {
            outcomes.iter().for_each(|outcome| print_rows(case, target, outcome));
        }
    }
}

fn print_json(case: &str, Outcome { ours, peer, .. }: &Outcome) {
    println!(
        r#"{{"case": "{case}", "peer": "{}", "ours_ns": {:.2}, "peer_ns": {:.2}}}"#,
        peer.name, ours.nanos, peer.nanos
    );
}

fn print_rows(case: &str, target: f64, outcome: &Outcome) {
    let row = |case: &str, Score { name, nanos }| {
        format!("{case:<18}{name:<46}{:>10}{:>8.2}x", show(nanos), nanos / outcome.ours.nanos)
    };
    let verdict = if outcome.ratio() >= target { "met" } else { "missed" };
    println!("{}\n{}  {target}x, {verdict}", row(case, outcome.ours), row("", outcome.peer));
    outcome.others.iter().for_each(|&other| println!("{}", row("", other)));
}
