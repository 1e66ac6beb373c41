//! Describes a copy of a node.

use trench_level::{Code, Finding};

use super::Stage;
use super::slots::Flags;
use crate::new_node::Content;
use crate::{NewNode, NodeId};

impl Stage {
    pub(crate) fn template(&self, node: NodeId) -> Option<NewNode> {
        let (slot, details) = (self.slots.living(node)?, self.slots.details(node));
        let (content, spent_keys) = match self.class_of(node) {
            Some(class) if !slot.flags.contains(Flags::FROM_KEYS) => {
                let Some(original) = self.entity(node) else {
                    self.report_at(self.is_running(node), 0, Some(node), None);
                    return None;
                };
                let mut value = class.create();
                class.properties().iter().for_each(|it| it.copy(original, &mut *value));
                (Content::Value(class, value), details.source().map_or(0, |it| it.keys.len()))
            }
            _ => (self.class_name(node).map_or(Content::None, |it| Content::Class(it.into())), 0),
        };
        let connections = self.connections(node);
        Some(NewNode {
            content,
            groups: details.groups().to_vec(),
            home: self.slots.map(details.scope),
            rotation: Some(self.rotation(Some(node))),
            position: self.position(node),
            source: details.source().cloned(),
            spent_keys,
            connections: connections
                .map(|(wire, made)| (made, self.wires.origin(wire).file.clone()))
                .collect(),
            ..NewNode::new()
        })
    }

    fn is_running(&self, node: NodeId) -> Finding {
        let message = format!("{} is running, so it cannot be copied", self.describe(node));
        Finding::new(Code::Unsupported, 0, message).help("spawn a value that is made from `self`")
    }
}
