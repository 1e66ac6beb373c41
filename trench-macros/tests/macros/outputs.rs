//! `#[output]`.

use trench_runtime::prelude::*;
use trench_runtime::{Emit, World};

use crate::{class, names};

#[entity]
struct Bell;

#[entity]
#[expect(clippy::unused_self, reason = "an input takes `self`")]
impl Bell {
    /// Fires at each stroke.
    #[output(alias = "OnRing")]
    pub(crate) fn rang(count: u8, tune: &str, _: Option<f32>);

    #[output(name = "hour", numbered = 12)]
    fn nth_hour(number: bool);

    #[output]
    fn r#break();

    #[input(emits = [nth_hour, r#break])]
    fn strike(&self, ctx: &mut Ctx<'_>, hour: usize) {
        ctx.emit(Self::nth_hour(hour, true));
        ctx.emit(Self::r#break());
    }

    #[input(emits = [])]
    fn muffle(&self, ctx: &mut Ctx<'_>) {
        ctx.cancel_pending();
    }

    #[input]
    fn swing(&self, ctx: &mut Ctx<'_>) {
        ctx.emit(Self::rang(1, "dong", None));
    }

    #[input]
    fn polish(&self) {}
}

#[entity]
#[derive(Default)]
struct Ear {
    heard: Vec<Value>,
}

#[entity]
impl Ear {
    #[input]
    fn hear(&mut self, first: Value, second: Value) {
        self.heard.extend([first, second]);
    }
}

/// What arrives over a connection from `wired`.
fn heard(wired: &str, output: impl Emit) -> Vec<Value> {
    let mut world = World::new();
    let ear = world.spawn(NewNode::from(Ear::default()).targetname("ear"));
    let bell = world.spawn(NewNode::from(Bell).connect(Connection::new(wired, "ear", "hear")));
    world.emit(bell, output);
    world.tick(Duration::ZERO);
    world.get::<Ear>(ear).unwrap().heard.clone()
}

#[test]
fn an_output_carries_its_values_under_each_of_its_names() {
    for name in ["rang", "on_ring"] {
        let values = [Value::Int(3), Value::Text("ding".into())];
        assert_eq!(heard(name, Bell::rang(3, "ding", None)), values);
    }
    assert_eq!(heard("Break", Bell::r#break()), [Value::Null, Value::Null]);
}

#[test]
fn a_numbered_output_takes_its_number_first() {
    assert_eq!(heard("hour_11", Bell::nth_hour(11, true)), [Value::Bool(true), Value::Null]);
    assert_eq!(heard("Hour02", Bell::nth_hour(2, false)), [Value::Bool(false), Value::Null]);
    assert_eq!(heard("hour_1", Bell::nth_hour(11, true)), []);
}

#[test]
fn the_registry_describes_an_output() {
    assert_eq!(names(class("bell").outputs())[..3], ["break", "hour_1", "hour_2"]);
    let rang = class("bell").output("rang").unwrap();
    assert_eq!(rang.doc(), "Fires at each stroke.");
    let values: Vec<_> = rang.arguments().map(|value| format!("{value:?}")).collect();
    assert_eq!(values, ["count: u8", "tune: &str", "arg3: Option<f32>"]);
}

#[test]
fn an_input_may_emit_what_it_lists_or_else_whatever_its_ctx_allows() {
    let bell = class("bell");
    let emits = |input| {
        let input = bell.input(input).unwrap();
        ["rang", "hour_12", "break"].map(|output| input.may_emit(bell.output(output).unwrap()))
    };
    assert_eq!(emits("strike"), [false, true, true]);
    assert_eq!(emits("muffle"), [false; 3]);
    assert_eq!(emits("swing"), [true; 3]);
    assert_eq!(emits("polish"), [false; 3]);
}
