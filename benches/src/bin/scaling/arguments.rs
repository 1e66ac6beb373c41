//! Deliveries with each kind of argument. Half the entities send, each to one of the others.

use trench_benches::cast::{self, DAMAGE, DAMAGE_TEXT, FRAME, PER_TICK, Turret};
use trench_benches::clock::time;
use trench_runtime::Emit;
use trench_runtime::prelude::*;

/// Counts the calls that bring what the case sent.
#[entity]
#[derive(Default)]
struct Probe {
    #[property]
    right: usize,
}

#[entity]
impl Probe {
    #[input]
    fn integer(&mut self, amount: i32) {
        self.count(amount == DAMAGE);
    }

    #[input]
    fn string(&mut self, text: &str) {
        self.count(text.starts_with("The vault is open"));
    }

    #[input]
    fn vector(&mut self, place: Vec3) {
        self.count(place == PLACE);
    }

    #[input]
    fn array(&mut self, amount: i32, text: &str, place: Vec3) {
        self.count((amount, text, place) == (DAMAGE, "fire", PLACE));
    }

    #[input]
    fn node(&mut self, node: Option<NodeId>) {
        self.count(node.is_some());
    }

    fn count(&mut self, is_right: bool) {
        self.right += usize::from(is_right);
    }
}

const PLACE: Vec3 = Vec3::new(0.0, 64.0, 0.0);

pub fn integer(size: usize) -> f64 {
    constant(size, "integer", DAMAGE_TEXT)
}

pub fn string(size: usize) -> f64 {
    constant(size, "string", "The vault is open")
}

pub fn vector(size: usize) -> f64 {
    constant(size, "vector", "0 64 0")
}

pub fn array(size: usize) -> f64 {
    constant(size, "array", r#"[25, "fire", [0, 64, 0]]"#)
}

pub fn placeholder(size: usize) -> f64 {
    constant(size, "vector", "$position")
}

pub fn node(size: usize) -> f64 {
    constant(size, "node", "probe_0")
}

pub fn activator(size: usize) -> f64 {
    constant(size, "node", "")
}

pub fn property(size: usize) -> f64 {
    constant(size, "right", &passes(size).to_string())
}

pub fn carried(size: usize) -> f64 {
    wired(size, ["hit", "integer", ""], || Turret::hit(DAMAGE))
}

fn constant(size: usize, input: &str, parameter: &str) -> f64 {
    wired(size, ["fired", input, parameter], Turret::fired)
}

/// How often each connection fires.
fn passes(size: usize) -> usize {
    1 + (200_000 / size).max(1)
}

fn wired<E: Emit>(size: usize, [output, input, parameter]: [&str; 3], emit: impl Fn() -> E) -> f64 {
    let mut world = cast::world();
    let pair = |index| {
        let name = format!("probe_{index}");
        let wire = Connection::new(output, &name, input).parameter(parameter);
        world.spawn(NewNode::from(Probe::default()).targetname(name).position(PLACE));
        world.spawn(NewNode::from(Turret).connect(wire))
    };
    let turrets: Vec<_> = (0..size / 2).map(pair).collect();
    let mut pass = || {
        for batch in turrets.chunks(PER_TICK) {
            batch.iter().for_each(|&turret| world.emit_as(turret, turret, emit()));
            world.tick(FRAME);
        }
    };
    pass();
    let nanos = time(|| (1..passes(size)).for_each(|_| pass()));
    assert!(world.iter::<Probe>().all(|(_, probe)| probe.right == passes(size)));
    nanos / ((passes(size) - 1) * turrets.len()) as f64
}

/// As many calls as entities, no two with the same text.
pub fn new_text(size: usize) -> f64 {
    let mut world = cast::world();
    let call = |index| {
        let name = format!("probe_{index}");
        world.spawn(NewNode::from(Probe::default()).targetname(&*name));
        (name, format!("The vault is open for {index} s"))
    };
    let calls: Vec<_> = (0..size).map(call).collect();
    let nanos = time(|| {
        for batch in calls.chunks(PER_TICK) {
            batch.iter().for_each(|(name, text)| world.fire(name, "string", text));
            world.tick(FRAME);
        }
    });
    assert!(world.iter::<Probe>().all(|(_, probe)| probe.right == 1));
    nanos / size as f64
}
