//! Checks the connections of bindings as wires of the player's node.

use super::arguments::Signal;
use super::reach::{Reach, is_control};
use super::wires::Checker;
use crate::controls::{Bindings, Shape};
use crate::stage::Viewpoint;
use crate::table::{Arg, Type};
use crate::{Diagnostic, NodeId, Vec3};

impl Checker<'_> {
    pub(super) fn bindings(&mut self, bindings: &Bindings, map: NodeId) -> Vec<Diagnostic> {
        self.file.clone_from(&bindings.file);
        // The player may be outside the map, where names reach more.
        self.reach = Reach::default();
        // A player that the game spawns later is taken to be in this map.
        let sender = self.stage.find("!player", Viewpoint::default()).unwrap_or(map);
        for mapping in bindings.contexts().iter().flat_map(|context| &context.mappings) {
            let (name, file) = (mapping.action.as_str(), bindings.file.as_ref());
            let bound = self.stage.bind_control(sender, name, &mapping.connections, file);
            self.take_reported();
            let signal = Signal { name, values: carried(mapping.source.into()) };
            let wires = self.stage.wires_of(sender).filter(|&wire| is_control(self.stage, wire));
            for wire in wires.collect::<Vec<_>>() {
                self.wire(wire, sender, &self.stage.connection(wire), None, Some(signal));
            }
            self.stage.unbind_control(bound);
        }
        self.finish()
    }
}

fn carried(shape: Shape) -> &'static [Arg] {
    match shape {
        Shape::Bool => const { &[Arg::new("value", Type::of::<bool>("bool"), None)] },
        Shape::Float => const { &[Arg::new("value", Type::of::<f32>("f32"), None)] },
        Shape::Vector => const { &[Arg::new("value", Type::of::<Vec3>("Vec3"), None)] },
    }
}
