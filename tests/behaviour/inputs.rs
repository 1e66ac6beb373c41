use trench_runtime::Code;
use trench_runtime::prelude::*;

use super::rig::{NOTHING, Probe, Rig, log, probe};
use crate::host::Hosted;

#[entity(base)]
#[derive(Debug, Default)]
struct Breakable {
    #[property(alias = "hp")]
    health: i32,
}

#[entity]
impl Breakable {
    #[output]
    fn broken();

    #[input]
    fn smash(&mut self, ctx: &mut Ctx) {
        self.health = 0;
        ctx.emit(Self::broken());
    }

    #[input]
    fn r#use(&self, ctx: &mut Ctx) {
        log(ctx, "base");
    }
}

#[entity]
#[derive(Default, Hosted)]
struct Vase {
    #[include]
    breakable: Breakable,
    #[property]
    toggle: i32,
    score: i32,
}

#[entity]
impl Vase {
    #[input(alias = "award")]
    fn add_score(&mut self) {
        self.score += 1;
    }

    #[input]
    fn r#use(&self, ctx: &mut Ctx) {
        log(ctx, "vase");
    }

    #[input]
    fn disable(&self, ctx: &mut Ctx) {
        log(ctx, "own disable");
    }

    #[input]
    fn lift(&self) -> Result<(), &'static str> {
        Err("too heavy")
    }

    #[input(private)]
    fn wobble(&self, ctx: &mut Ctx) {
        log(ctx, "wobble");
    }
}

fn rig() -> (Rig, NodeId) {
    let mut rig = Rig::new();
    let vase = rig.spawn(NewNode::from(Vase::default()).targetname("vase"));
    (rig, vase)
}

#[test]
fn an_input_answers_to_every_spelling_of_its_names() {
    let (mut rig, vase) = rig();
    for spelling in ["add_score", "AddScore", "addScore", "ADD_SCORE", "Award"] {
        rig.fire("vase", spelling, "");
    }
    rig.run(0.0);
    assert_eq!(rig.get::<Vase>(vase).unwrap().score, 5);
}

#[test]
fn a_base_adds_its_members_and_the_outer_class_wins() {
    let (mut rig, vase) = rig();
    rig.connect(vase, Connection::new("Broken", "!self", "use"));
    rig.fire("vase", "HP", "5");
    rig.run(0.0);
    assert_eq!(rig.iter::<Breakable>().map(|(_, base)| base.health).collect::<Vec<_>>(), [5]);
    rig.fire("vase", "smash", "");
    assert_eq!(rig.run(0.0), ["vase"]);
    assert_eq!(rig.property(vase, "health"), Some(Value::Int(0)));
}

#[test]
fn a_property_with_no_value_gives_way_to_the_built_in() {
    let (mut rig, vase) = rig();
    rig.fire("vase", "toggle", 4);
    rig.run(0.0);
    assert_eq!((rig.get::<Vase>(vase).unwrap().toggle, rig.is_visible(vase)), (4, true));
    rig.fire("vase", "toggle", "");
    rig.run(0.0);
    assert_eq!((rig.is_visible(vase), rig.is_processing(vase)), (false, true));
}

#[test]
fn every_node_has_a_targetname_a_position_and_visibility() {
    let mut rig = Rig::new();
    let parent = rig.spawn(NewNode::new().position([10.0, 0.0, 0.0]));
    let node = rig.spawn(NewNode::new().targetname("old").parent(parent));
    rig.fire("old", "targetname", "new");
    rig.fire("new", "position", "[1, 2, 3]");
    rig.fire("new", "Visible", "no");
    rig.run(0.0);
    assert_eq!(rig.property(node, "position"), Some(Value::Vector(Vec3::new(1.0, 2.0, 3.0))));
    assert_eq!(rig.transform(node).unwrap().position, Vec3::new(-9.0, 2.0, 3.0));
    assert!(!rig.is_visible(node));
}

#[test]
fn an_own_method_replaces_a_built_in_name_by_name() {
    let (mut rig, vase) = rig();
    rig.fire("vase", "disable", "");
    assert_eq!(rig.run(0.0), ["own disable"]);
    assert!(rig.is_visible(vase));
    rig.fire("vase", "hide", "");
    rig.fire("vase", "use", "");
    assert_eq!(rig.run(0.0), ["vase"]);
    assert_eq!((rig.is_visible(vase), rig.is_processing(vase)), (false, false));
    rig.fire("vase", "enable", "");
    rig.run(0.0);
    assert_eq!((rig.is_visible(vase), rig.is_processing(vase)), (true, true));
}

#[test]
fn kill_removes_the_descendants_too() {
    let (mut rig, vase) = rig();
    let flower = rig.spawn(probe("flower").parent(vase));
    rig.fire("vase", "Kill", "");
    rig.run(0.0);
    assert!(!rig.is_alive(vase) && !rig.is_alive(flower));
    assert!(rig.get::<Probe>(flower).is_none());
}

#[test]
fn an_unknown_input_is_reported_with_the_nearest_name() {
    let (mut rig, vase) = rig();
    rig.fire("vase", "smsah", "");
    rig.run(0.0);
    let diagnostic = rig.only_diagnostic();
    assert_eq!(diagnostic.text(), "[TD I/O] vase has no input 'smsah'; did you mean 'smash'?");
    assert_eq!((diagnostic.code, diagnostic.receiver), (Code::UnknownInput, Some(vase)));
}

#[test]
fn an_input_that_returns_an_error_is_reported() {
    let (mut rig, _) = rig();
    rig.fire("vase", "lift", "");
    rig.run(0.0);
    let diagnostic = rig.only_diagnostic();
    assert_eq!(
        (diagnostic.code, &*diagnostic.message),
        (Code::InputFailed, "vase.lift failed: too heavy")
    );
}

#[test]
fn a_private_input_is_reached_only_by_scheduling() {
    let (mut rig, vase) = rig();
    rig.fire("vase", "wobble", "");
    assert_eq!(rig.run(0.0), NOTHING);
    assert_eq!(rig.codes(), [Code::UnknownInput]);
    rig.with::<Vase>(vase, |_, ctx| {
        ctx.schedule(Duration::from_secs(1), "wobble", ());
        ctx.schedule(Duration::from_secs(1), "use", ());
        ctx.cancel_scheduled("Use");
    });
    assert_eq!(rig.run(1.0), ["wobble"]);
}
