//! What a game might do. There are few names, so that targets often hit.

use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

/// Stands for the node with this number, modulo how many there have been. Node 3 is named `n3`.
pub(super) type Pick = usize;

#[derive(Clone, Debug)]
pub(super) enum Step {
    Spawn { parent: Option<Pick>, kind: Kind, targetname: &'static str },
    Kill(Pick),
    Rename(Pick, &'static str),
    Group(Pick, &'static str, bool),
    Reparent(Pick, Option<Pick>),
    Connect { sender: Pick, call: Call, times: i32 },
    Disconnect(Pick),
    Fire(Call),
    Emit { sender: Pick, value: i32, activator: Option<Pick> },
    Tick { millis: u64 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Cell,
    Map,
    Plain,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Call {
    pub(super) target: &'static str,
    pub(super) input: &'static str,
    pub(super) parameter: &'static str,
    pub(super) millis: u64,
}

/// How often each cell relays or breeds, which ends every loop.
pub(super) const FUEL: u32 = 3;
pub(super) const MOST_NODES: usize = 40;

const NAMES: &[&str] = &["a", "a", "ab", "abc", "b", "A", ""];
const GROUPS: &[&str] = &["g", "player"];
#[rustfmt::skip]
const TARGETS: &[&str] = &[
    "a", "a", "ab", "b", "a*", "a*", "ab*", "*", "@g", "!player", "!activator", "!caller", "!self",
    "/root/n1", "/root/n0/n2",
];
#[rustfmt::skip]
const INPUTS: &[&str] = &[
    "relay", "relay", "Relay", "relay", "mix", "mix", "aim", "aim", "breed", "cancel", "count",
    "targetname", "toggle", "kill", "nothing",
];
#[rustfmt::skip]
const PARAMETERS: &[&str] = &[
    "", "", "", "", "5", "-3", "2.9", "300", "true", "ab", "a*", "!self", "$self", "$activator",
    "$caller_name", "[4]", "[null, 6]", r#"["b", 1]"#, r#"[1, "a", "x"]"#, r#"[2, "$self", "$caller_name"]"#,
];

pub(super) fn script() -> impl Strategy<Value = Vec<Step>> {
    use prop::collection::vec;

    let first = Step::Spawn { parent: None, kind: Kind::Map, targetname: "" };
    let last = Step::Tick { millis: 1000 };
    (vec(spawn(), 2..8), vec(connect(), 0..20), vec(step(), 0..60)).prop_map(move |parts| {
        [vec![first.clone()], parts.0, parts.1, parts.2, vec![last.clone()]].concat()
    })
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        3 => spawn(),
        3 => connect(),
        1 => pick().prop_map(Step::Kill),
        1 => (pick(), select(NAMES)).prop_map(|(node, name)| Step::Rename(node, name)),
        2 => (pick(), select(GROUPS), prop::bool::weighted(0.8))
            .prop_map(|(node, group, join)| Step::Group(node, group, join)),
        2 => (pick(), option::of(pick())).prop_map(|(node, parent)| Step::Reparent(node, parent)),
        1 => pick().prop_map(Step::Disconnect),
        3 => call().prop_map(Step::Fire),
        8 => (pick(), -1..400, option::of(pick()))
            .prop_map(|(sender, value, activator)| Step::Emit { sender, value, activator }),
        4 => select(&[0, 1, 125, 250, 300][..]).prop_map(|millis| Step::Tick { millis }),
    ]
}

fn spawn() -> impl Strategy<Value = Step> {
    let kind = prop_oneof![6 => Just(Kind::Cell), 1 => Just(Kind::Map), 1 => Just(Kind::Plain)];
    (option::weighted(0.8, pick()), kind, select(NAMES))
        .prop_map(|(parent, kind, targetname)| Step::Spawn { parent, kind, targetname })
}

fn connect() -> impl Strategy<Value = Step> {
    (pick(), call(), select(&[-1, -1, -1, 0, 1, 2][..]))
        .prop_map(|(sender, call, times)| Step::Connect { sender, call, times })
}

fn call() -> impl Strategy<Value = Call> {
    (select(TARGETS), select(INPUTS), select(PARAMETERS), select(&[0, 0, 125, 250, 500][..]))
        .prop_map(|(target, input, parameter, millis)| Call { target, input, parameter, millis })
}

fn pick() -> impl Strategy<Value = Pick> {
    0..MOST_NODES
}
