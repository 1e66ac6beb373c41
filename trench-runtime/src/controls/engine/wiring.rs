//! Carries actions to the entities that their mappings are connected to.

use std::sync::Arc;

use foldhash::HashMap;

use super::Controls;
use crate::controls::action::{Action, Origin};
use crate::nodes::Access;
use crate::scene::Scene;
use crate::stage::{ControlWires, Stage};
use crate::{NodeId, Vec3, World};

/// The connections that have been made in a world.
#[derive(Default)]
pub(super) struct Wiring {
    /// Each holds its origin, so that no other can come to have that address.
    bound: HashMap<Key, (Arc<Origin>, ControlWires)>,
    /// Whether the bindings or a player's node have changed since the last dispatch.
    pub(super) outdated: bool,
}

/// A sender, and the address of an origin.
type Key = (NodeId, usize);

fn key(sender: NodeId, origin: &Arc<Origin>) -> Key {
    (sender, Arc::as_ptr(origin).addr())
}

impl Controls {
    /// Fires the connections of the actions since the last call. The world's next tick delivers
    /// them. Call it once a frame, after [`tick`](Self::tick).
    ///
    /// Only a player who [has a node](super::PlayerMut::set_node) fires connections. Mistakes in
    /// them become the world's diagnostics. The actions can still be read.
    ///
    /// ```
    /// use trench_runtime::World;
    /// use trench_runtime::controls::{Bindings, Button, Context, Controls, Input, Mapping};
    /// use trench_runtime::prelude::*;
    ///
    /// let vanish = Mapping::new("vanish", Button::KeyV).connect("!self", "hide");
    /// let mut controls = Controls::new(Bindings::new([Context::new("game").mapping(vanish)]));
    /// let mut world = World::new();
    /// let hero = world.spawn(NewNode::new());
    /// controls.player_mut(0).set_node(hero);
    /// controls.push("game")?;
    ///
    /// controls.handle(Input::Press(Button::KeyV), Duration::ZERO);
    /// controls.dispatch(&mut world);
    /// world.tick(Duration::from_millis(16));
    /// assert!(!world.is_visible(hero));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn dispatch<S: Scene>(&mut self, world: &mut World<S>) {
        self.dispatch_to(world.stage_mut());
    }

    fn dispatch_to(&mut self, stage: &mut Stage) {
        let file = self.bindings.file.as_ref();
        while let Some((sender, action)) = self.shared.outbox.undispatched.pop_front() {
            let wires = self.wiring.wires(stage, sender, &action.origin, file);
            stage.fire_control(wires, &action.carried());
            let owes = action.origin.returns_to_zero && action.value != Vec3::ZERO;
            stage
                .owe_control(wires, owes.then(|| Action { value: Vec3::ZERO, ..action }.carried()));
        }
        // Last, since a mapping or a node that has gone may have been owed a zero.
        if std::mem::take(&mut self.wiring.outdated) {
            let mut old = std::mem::take(&mut self.wiring.bound);
            let origins = self.origins.iter().flatten().filter(|one| !one.connections.is_empty());
            for &sender in self.shared.outbox.nodes.iter().flatten() {
                for origin in origins.clone() {
                    self.wiring.bound.extend(old.remove_entry(&key(sender, origin)));
                    self.wiring.wires(stage, sender, origin, file);
                }
            }
            old.into_values().for_each(|(_, wires)| stage.unbind_control(wires));
        }
    }
}

impl Wiring {
    /// A mapping's connections from one sender, which are made if this world lacks them.
    fn wires(
        &mut self,
        stage: &mut Stage,
        sender: NodeId,
        origin: &Arc<Origin>,
        file: Option<&Arc<str>>,
    ) -> ControlWires {
        match self.bound.get(&key(sender, origin)) {
            Some(&(_, wires)) if stage.is_bound(wires) => wires,
            _ => {
                let wires = stage.bind_control(sender, &origin.action, &origin.connections, file);
                let old = self.bound.insert(key(sender, origin), (Arc::clone(origin), wires));
                old.into_iter().for_each(|(_, old)| stage.unbind_control(old));
                wires
            }
        }
    }
}
