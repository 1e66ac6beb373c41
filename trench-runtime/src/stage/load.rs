//! Builds nodes: one from its description, or a map from a level.

use std::sync::Arc;

use foldhash::HashSet;
use trench_level::{Code, Entity, Finding, Level};

use super::slots::Flags;
use super::{Source, Stage};
use crate::diagnostic::quoted;
use crate::new_node::Content;
use crate::registry::ClassId;
use crate::scene::{Label, map_name};
use crate::{Loaded, NewNode, NodeId, Space, Transform};

impl Stage {
    /// The caller must settle.
    pub(crate) fn spawn(&mut self, new: NewNode, sender: Option<NodeId>) -> NodeId {
        let parent = new.parent.unwrap_or_else(|| {
            let home = new.home.filter(|&home| self.is_alive(home));
            self.slots.map(self.slots.scope_under(sender)).or(home)
        });
        if parent.is_some_and(|parent| !self.adopt(parent)) {
            return NodeId::DEAD;
        }
        let name =
            new.name.or_else(|| new.targetname.clone()).unwrap_or_else(|| match &new.content {
                Content::Value(class, _) => Arc::clone(&class.node_name),
                Content::Class(class) => class.as_str().into(),
                Content::None => "node".into(),
            });
        let turned = new.rotation.map(|rotation| self.rotation(parent).inverse() * rotation);
        let rotation = turned.unwrap_or(new.transform.rotation);
        let node = self.create(parent, name, Transform { rotation, ..new.transform });
        if let Some(space) = new.map {
            self.make_map(node, space);
        }
        match new.content {
            Content::Value(class, value) => self.set_entity(node, class.id, Some(value)),
            Content::Class(class) if !self.set_class(node, &class) => {
                self.report_call(self.unknown_class(&class, 0), sender);
            }
            Content::Class(_) | Content::None => {}
        }
        self.set_targetname(node, new.targetname);
        self.set_groups(node, new.groups);
        if let Some(source) = new.source {
            self.apply_keys(node, &source.keys[new.spent_keys..], None);
            self.slots.details_mut(node).extra_mut().source = Some(source);
        }
        if let Some(position) = new.position {
            self.set_position(node, position);
        }
        if let Some(visible) = new.visible {
            self.scene.set_visible(node, visible);
        }
        for (connection, file) in &new.connections {
            self.connect(node, connection, file.as_ref());
        }
        self.hand_over(node);
        node
    }

    pub(super) fn make_map(&mut self, node: NodeId, space: Space) {
        self.slots.details_mut(node).extra_mut().space = self.space_number(space);
        self.record_map(node, true);
        self.scene.label(node, Label::Map);
    }

    pub(super) fn space_number(&mut self, space: Space) -> u32 {
        let known = self.spaces.iter().position(|known| *known == space);
        self.spaces.extend(known.is_none().then_some(space));
        known.unwrap_or(self.spaces.len() - 1) as u32
    }

    /// Gives a node the default entity of a class, and says whether there is such a class.
    fn set_class(&mut self, node: NodeId, name: &str) -> bool {
        let class = self.registry.class(name.trim());
        self.set_entity(
            node,
            class.map_or(ClassId::UNKNOWN, |class| class.id),
            class.map(|class| class.create()),
        );
        self.slots[node].flags.insert(Flags::FROM_KEYS);
        class.is_some()
    }

    fn unknown_class(&self, class: &str, line: u32) -> Finding {
        let message = format!("no type has the class {}, so it is a plain node", quoted(class));
        Finding::new(Code::UnknownClass, line, message).help(match self.registry.nearest(class) {
            _ if self.registry.has_base(class) => {
                "that is a base, which only a class can include".into()
            }
            Some(near) => format!("did you mean '{near}'?"),
            None => {
                "if another crate defines it, write `use that_crate as _;` so that it is linked"
                    .into()
            }
        })
    }

    /// The caller must settle, which is what runs the `#[spawn]` methods.
    pub(crate) fn load(
        &mut self,
        level: &Level,
        mut map: NewNode,
        sender: Option<NodeId>,
    ) -> Loaded {
        map.name.get_or_insert_with(|| map_name(level).into());
        let space = *map.map.get_or_insert_default();
        // A level that an input loads must outlast the one that the input is in.
        map.parent.get_or_insert(None);
        let map = self.spawn(map, sender);
        self.populate(level, map, space, &|_| None)
    }

    /// Puts a level's entities in a map. `existing` gives those that have a node there already.
    pub(crate) fn populate(
        &mut self,
        level: &Level,
        map: NodeId,
        space: Space,
        existing: &dyn Fn(&Entity) -> Option<NodeId>,
    ) -> Loaded {
        if !self.adopt(map) {
            return Loaded { map, entities: vec![NodeId::DEAD; level.entities.len()] };
        }
        self.make_map(map, space);
        let level = level.link(self.registry);
        let file = level.file.as_deref().map(Arc::from);
        let file = file.as_ref();

        let (parents, bad_parents) = level.parents();
        for finding in level.findings.iter().cloned().chain(bad_parents) {
            let line = finding.line;
            self.report_at(finding, line, None, file);
        }
        let mut unknown = HashSet::default();
        let nodes = level.entities.iter().map(|entity| {
            let rotation = space.rotation(level.up.rotation(entity.angles));
            let existing = existing(entity).filter(|&node| self.adopt(node));
            let node = self.place(
                map,
                existing,
                entity,
                Transform { position: space.point(entity.position), rotation },
                &space,
            );
            let is_unknown = self.slots[node].class == ClassId::UNKNOWN
                && existing.is_none()
                && !entity.class.eq_ignore_ascii_case("worldspawn");
            if is_unknown && unknown.insert(entity.class.to_lowercase()) {
                self.report_at(
                    self.unknown_class(&entity.class, entity.line),
                    entity.line,
                    Some(node),
                    file,
                );
            }
            node
        });
        let nodes: Vec<_> = nodes.collect();

        for (&node, parent) in nodes.iter().zip(parents) {
            // All are in one map and none is paused, so there is nothing to inherit anew.
            if let Some(parent) = parent {
                self.scene.set_parent(node, Some(nodes[parent]));
            }
        }
        for (&node, entity) in nodes.iter().zip(&level.entities) {
            self.apply_keys(node, &entity.properties, file);
            for connection in &entity.connections {
                self.connect(node, connection, file);
            }
            self.hand_over(node);
        }
        Loaded { map, entities: nodes }
    }

    /// Makes an entity's node, with all that does not depend on the others.
    fn place(
        &mut self,
        map: NodeId,
        existing: Option<NodeId>,
        entity: &Entity,
        transform: Transform,
        space: &Space,
    ) -> NodeId {
        let targetname = entity.targetname.as_deref().map(Arc::from);
        let name = targetname
            .clone()
            .unwrap_or_else(|| format!("{}_{}", entity.class, entity.index).into());
        let node = match existing {
            Some(node) => {
                self.scene.set_name(node, name);
                self.scene.set_transform(node, transform);
                self.newborn.push_back(node);
                node
            }
            None => self.create(Some(map), name, transform),
        };
        let class = (!self.set_class(node, &entity.class)).then(|| entity.class.clone());
        if self.class_of(node).is_some_and(|class| self.scene.entity(node, class).is_some()) {
            // The keys go to the value that the scene has, which may hold more than they say.
            self.unstore(node);
        }
        self.set_targetname(node, targetname);
        self.set_groups(node, entity.groups.iter().map(|group| group.as_str().into()).collect());
        if class.is_some() || entity.bounds.is_some() || !entity.properties.is_empty() {
            let bounds = entity.bounds.map(|bounds| space.bounds(bounds));
            let source = Source { class, keys: entity.properties.clone(), bounds };
            self.slots.details_mut(node).extra_mut().source = Some(Arc::new(source));
        }
        node
    }
}
