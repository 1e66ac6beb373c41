use std::panic::{AssertUnwindSafe, catch_unwind};

use trench_runtime::prelude::*;
use trench_runtime::{NodeEvent, Quat, Transform};

use super::rig::{NOTHING, Probe, Rig, log, probe, wire};
use crate::host::Hosted;

#[entity]
#[derive(Default, Hosted)]
pub(super) struct Mortal {
    #[property]
    age: i32,
}

#[entity]
impl Mortal {
    #[output]
    fn out();

    #[spawn]
    fn born(&mut self, ctx: &mut Ctx) {
        let line = format!("born among {}", ctx.resolve("*").len());
        log(ctx, line);
    }

    #[process]
    fn live(&mut self, ctx: &mut Ctx, step: Duration) {
        if !step.is_zero() {
            let line = format!("{} lives {step:?}", ctx.label(ctx.node()));
            log(ctx, line);
        }
    }

    #[despawn]
    fn die(&mut self, ctx: &mut Ctx) {
        let line = format!("{} dies at {}", ctx.label(ctx.node()), self.age);
        log(ctx, line);
        ctx.emit(Self::out());
    }

    #[input]
    fn give_up(&mut self, ctx: &mut Ctx) {
        ctx.kill(ctx.node());
        self.age = 99;
    }

    #[input]
    fn rob(&mut self, ctx: &mut Ctx, victim: NodeOf<Probe>) {
        self.age = std::mem::take(&mut ctx.get_mut(victim).unwrap().count) as i32;
        assert!(ctx.get::<Self>(ctx.node()).is_none());
    }

    #[input]
    fn explode(&mut self, _ctx: &mut Ctx) {
        self.age = 7;
        std::panic::resume_unwind(Box::new("boom"));
    }
}

fn mortal(rig: &mut Rig, name: &str, parent: Option<NodeId>) -> NodeId {
    let node = rig.spawn(NewNode::from(Mortal::default()).targetname(name).parent(parent));
    rig.run(0.0);
    node
}

#[test]
fn a_dead_handle_never_reaches_another_node() {
    let mut rig = Rig::new();
    let dead = rig.probe("dead");
    rig.kill(dead);
    let heirs: Vec<_> = (0..300).map(|_| rig.probe("heir")).collect();
    rig.kill(dead);
    rig.set_targetname(dead, "ghost");
    rig.set_visible(dead, false);
    rig.fire(dead, "note", "");
    assert_eq!(rig.run(0.0), NOTHING);
    assert_eq!(rig.resolve("heir"), heirs);
    assert!(heirs.iter().all(|&heir| rig.is_visible(heir)));
    assert_eq!((rig.position(dead), rig.class_name(dead)), (None, None));
    let orphan = rig.spawn(probe("orphan").parent(dead));
    assert!(!rig.is_alive(orphan));
}

#[test]
fn processing_runs_while_a_node_and_its_ancestors_process() {
    let mut rig = Rig::new();
    let lift = rig.spawn(NewNode::new());
    let middle = rig.spawn(NewNode::new().parent(lift));
    let rider = mortal(&mut rig, "rider", Some(middle));
    mortal(&mut rig, "walker", None);
    assert_eq!(rig.run(0.125), ["rider lives 125ms", "walker lives 125ms"]);
    rig.set_processing(lift, false);
    assert_eq!(rig.run(0.125), ["walker lives 125ms"]);
    rig.set_parent(rider, None);
    assert_eq!(rig.run(0.125), ["rider lives 125ms", "walker lives 125ms"]);
}

#[test]
fn an_entity_that_kills_itself_finishes_its_input_and_still_emits() {
    let mut rig = Rig::new();
    rig.probe("mourner");
    let node = mortal(&mut rig, "quitter", None);
    mortal(&mut rig, "child", Some(node));
    rig.connect(node, wire("mourner", "note"));
    rig.fire("quitter", "give_up", "");
    assert_eq!(rig.run(0.0), ["child dies at 0", "quitter dies at 99", "mourner"]);
}

#[test]
fn an_input_changes_another_entity_while_it_holds_its_own() {
    let mut rig = Rig::new();
    let victim = rig.spawn(probe("victim").key("count", 5));
    let thief = mortal(&mut rig, "thief", None);
    rig.fire("thief", "rob", "victim");
    rig.run(0.0);
    assert_eq!(rig.get::<Mortal>(thief).unwrap().age, 5);
    assert_eq!(rig.get::<Probe>(victim).unwrap().count, 0);
}

#[test]
fn the_world_goes_on_after_an_input_panics() {
    let mut rig = Rig::new();
    let bomb = mortal(&mut rig, "bomb", None);
    rig.probe("witness");
    rig.fire("bomb", "explode", "");
    rig.fire("witness", "note", "queued before");
    assert!(catch_unwind(AssertUnwindSafe(|| rig.run(0.0))).is_err());
    assert_eq!(rig.get::<Mortal>(bomb).unwrap().age, 7);
    rig.fire("witness", "note", "queued after");
    rig.fire("bomb", "kill", "");
    assert_eq!(rig.run(0.0), ["witness queued before", "witness queued after", "bomb dies at 7"]);
}

#[test]
fn positions_are_in_world_space() {
    let mut rig = Rig::new();
    let rotation = Quat::from_rotation_y(std::f32::consts::FRAC_PI_2);
    let parent = rig.spawn(NewNode::new().transform(Transform { position: Vec3::Y, rotation }));
    let local = Transform { position: Vec3::X, ..Transform::default() };
    let child = rig.spawn(NewNode::new().parent(parent).transform(local));
    assert!(rig.position(child).unwrap().abs_diff_eq(Vec3::new(0.0, 1.0, -1.0), 1e-6));
    rig.set_position(child, Vec3::Z);
    assert!(rig.position(child).unwrap().abs_diff_eq(Vec3::Z, 1e-6));
}

#[test]
fn a_node_cannot_become_its_own_ancestor() {
    let mut rig = Rig::new();
    let parent = rig.probe("parent");
    let child = rig.spawn(probe("child").parent(parent));
    assert!(!rig.set_parent(parent, child) && !rig.set_parent(child, child));
    assert_eq!((rig.parent(parent), rig.children(parent)), (None, vec![child]));
}

#[test]
fn a_game_can_follow_spawns_kills_and_outputs() {
    let mut rig = Rig::new();
    let (nodes, outputs) = (rig.watch_nodes(), rig.watch_outputs());
    let node = rig.probe("probe");
    rig.emit(node, Probe::found(node));
    rig.kill(node);
    assert_eq!(
        Vec::from_iter(nodes.try_iter()),
        [NodeEvent::Spawned(node), NodeEvent::Killed(node)]
    );
    let [emitted] = Vec::from_iter(outputs.try_iter()).try_into().unwrap();
    assert_eq!((&*emitted.output, emitted.values), ("found", vec![Value::Node(node)]));
}

#[test]
fn for_each_gives_every_entity_a_ctx_and_skips_one_that_is_killed_on_the_way() {
    let mut rig = Rig::new();
    let [a, b, c] = ["a", "b", "c"].map(|name| rig.probe(name));
    rig.for_each(|probe: &mut Probe, ctx| {
        probe.count += 1;
        ctx.kill(b);
    });
    let counts = rig.iter::<Probe>().map(|(node, probe)| (node, probe.count));
    assert_eq!(Vec::from_iter(counts), [(a, 1), (c, 1)]);
}
