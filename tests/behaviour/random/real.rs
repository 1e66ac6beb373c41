//! Runs a script on trench.

use trench_runtime::Save;
use trench_runtime::prelude::*;

use super::script::{Call, FUEL, Kind, MOST_NODES, Pick, Step};
use crate::behaviour::rig::{Rig, log};
use crate::host::Hosted;

#[entity]
#[derive(Hosted)]
struct Cell {
    #[property]
    count: i32,
    #[save]
    #[default(FUEL)]
    fuel: u32,
    #[save]
    met: Vec<NodeId>,
    #[save]
    luck: f64,
}

#[entity]
impl Cell {
    #[output]
    fn out(value: i32);

    #[input]
    fn relay(&mut self, ctx: &mut Ctx, #[default(7)] value: i32) {
        record(ctx, "relay", &[value.to_string()]);
        if self.burn() {
            ctx.emit(Self::out(value));
        }
    }

    #[input]
    fn mix(&mut self, ctx: &mut Ctx, amount: i32, who: Option<NodeId>, text: String) {
        self.met.extend(who);
        self.luck = ctx.random();
        let args = [amount.to_string(), name(ctx, who), text];
        record(ctx, "mix", &args);
    }

    #[input]
    fn aim(&mut self, ctx: &mut Ctx, who: NodeId, #[default(2)] amount: u8) {
        let args = [name(ctx, Some(who)), amount.to_string()];
        record(ctx, "aim", &args);
    }

    #[input]
    fn breed(&mut self, ctx: &mut Ctx) {
        record(ctx, "breed", &[]);
        if self.burn() {
            add(ctx, NewNode::from(Self::default()).targetname("ab"));
        }
    }

    #[input]
    fn cancel(&mut self, ctx: &mut Ctx) {
        record(ctx, "cancel", &[]);
        ctx.cancel_pending();
    }

    fn burn(&mut self) -> bool {
        self.fuel.checked_sub(1).map(|left| self.fuel = left).is_some()
    }
}

/// Every node that there has been.
#[derive(Default)]
struct Census(Vec<NodeId>);

fn add(nodes: &mut impl Nodes, node: NewNode) {
    let number = nodes.data::<Census>().unwrap().0.len();
    if number < MOST_NODES {
        let node = nodes.spawn(node.name(format!("n{number}")));
        nodes.data_mut::<Census>().unwrap().0.push(node);
    }
}

fn name(nodes: &impl Nodes, node: Option<NodeId>) -> String {
    node.and_then(|node| nodes.name(node)).unwrap_or("-").into()
}

fn record(ctx: &mut Ctx, input: &str, args: &[String]) {
    let [to, by] = [Some(ctx.node()), ctx.activator()].map(|node| name(ctx, node));
    let line = format!("{} {to}.{input}{args:?} by {by}", ctx.time().as_millis());
    log(ctx, line);
}

pub(super) struct Real(Rig);

impl Real {
    pub(super) fn new() -> Self {
        let mut rig = Rig::new();
        rig.insert_data(Census::default());
        Self(rig)
    }

    fn census(&self) -> &[NodeId] {
        &self.0.data::<Census>().unwrap().0
    }

    /// Gives the inputs that were called.
    pub(super) fn apply(&mut self, step: &Step) -> Vec<String> {
        let census = self.census().to_vec();
        let (rig, node) = (&mut self.0, |pick: Pick| census[pick % census.len()]);
        let mut calls = Vec::new();
        match *step {
            Step::Spawn { parent, kind, targetname } => {
                let new = match kind {
                    Kind::Cell => Cell::default().into(),
                    Kind::Map => NewNode::map(),
                    Kind::Plain => NewNode::new(),
                };
                add(&mut ***rig, new.parent(parent.map(node)).targetname(targetname));
            }
            Step::Kill(pick) => rig.kill(node(pick)),
            Step::Rename(pick, name) => rig.set_targetname(node(pick), name),
            Step::Group(pick, group, true) => rig.add_to_group(node(pick), group),
            Step::Group(pick, group, false) => rig.remove_from_group(node(pick), group),
            Step::Reparent(pick, parent) => _ = rig.set_parent(node(pick), parent.map(node)),
            Step::Connect { sender, call: Call { target, input, parameter, millis }, times } => {
                let wire = Connection::new("out", target, input).parameter(parameter).times(times);
                rig.connect(node(sender), wire.delay(millis as f64 / 1000.0));
            }
            Step::Disconnect(pick) => rig.disconnect(node(pick), "out"),
            Step::Fire(Call { target, input, parameter, millis }) => {
                rig.fire_after(Duration::from_millis(millis), target, input, parameter);
            }
            Step::Emit { sender, value, activator } => {
                rig.emit_as(activator.map(node), node(sender), Cell::out(value));
            }
            Step::Tick { millis } => calls = rig.run(millis as f64 / 1000.0),
        }
        // Much of random wiring is wrong, and that is part of the test.
        rig.diagnostics();
        calls
    }

    /// A line for each living node, and how many deliveries are pending.
    pub(super) fn state(&self) -> (Vec<String>, usize) {
        let rig = &self.0;
        let lines = self.census().iter().filter(|&&node| rig.is_alive(node)).map(|&node| {
            let [own, parent] = [Some(node), rig.parent(node)].map(|node| name(&***rig, node));
            let (targetname, visible) = (rig.targetname(node).unwrap_or(""), rig.is_visible(node));
            let count = rig.get::<Cell>(node).map_or(0, |cell| cell.count);
            format!("{own} in {parent}: {targetname:?} {visible} {count}")
        });
        (lines.collect(), rig.pending())
    }

    /// What the model does not follow, and a save must still keep.
    pub(super) fn memories(&self) -> Vec<String> {
        let names = |nodes: &[NodeId]| -> Vec<_> {
            nodes.iter().map(|&node| name(&**self.0, Some(node))).collect()
        };
        let lines = self.0.iter::<Cell>().map(|(node, cell)| {
            let (children, wires) = (names(&self.0.children(node)), self.0.connections(node));
            format!(
                "{:?} {:?} {} {children:?} {wires:?}",
                names(&[node]),
                names(&cell.met),
                cell.luck
            )
        });
        lines.collect()
    }

    pub(super) fn saved_and_restored(mut self) -> Self {
        let bytes = self.0.save().unwrap().to_bytes().unwrap();
        let mut rig = Rig::new();
        // So that no handle is right by chance.
        rig.spawn(NewNode::new());
        let restored = rig.restore(&Save::from_bytes(&bytes).unwrap()).unwrap();
        rig.insert_data(Census(restored.remap(&self.census().to_vec()).unwrap()));
        Self(rig)
    }
}
