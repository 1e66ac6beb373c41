//! Builds what a document describes.

use std::sync::Arc;

use foldhash::HashMap;
use trench_level::{Bounds, Property};

use super::aim::Aim;
use super::slots::Flags;
use super::wires::{Ends, Origin, Wire};
use super::{Source, Stage};
use crate::name::OutputKey;
use crate::registry::ClassId;
use crate::ring::Ring;
use crate::save::document::{self, Document, Pending, Target};
use crate::save::fields::{self, Layout};
use crate::save::handles::{self, Mapping};
use crate::{NodeId, Restored, SaveError, Value};

const REHEARSED: &str = "a value that was read once can be read again";

impl Stage {
    /// Does all of restoring that can fail, and changes nothing. The real reading has to wait
    /// for the new handles.
    pub(super) fn rehearse(&self, document: &Document) -> Result<Vec<Layout>, SaveError> {
        let layouts = document.classes.iter().map(|class| Layout::find(self.registry, class));
        let layouts = layouts.collect::<Result<Vec<_>, _>>()?;
        for node in &document.nodes {
            node.class.map(|class| layouts[class].read(node)).transpose()?;
        }
        document.pending.iter().try_for_each(|pending| values(pending).map(drop))?;
        Ok(layouts)
    }

    pub(crate) fn restore(&mut self, document: &Document) -> Result<Restored, SaveError> {
        let layouts = self.rehearse(document)?;
        if document.whole {
            self.clear();
        }
        if self.queue.now <= document.clock {
            self.random.seed(document.random);
            // The clock must not jump under entities that may have kept a moment.
            if document.whole || !self.slots.has_entities() {
                self.queue.set_clock(document.clock);
            }
        }
        let lead = i128::from(self.queue.now) - i128::from(document.clock);

        let mut known = self.find_outsiders(document);
        let nodes = self.raise(document, &mut known);
        let mapping = Mapping::new(known, lead);
        let sources: Vec<_> = document.sources.iter().map(source).collect();
        for &(node, saved) in &nodes {
            if let Some(source) = saved.source {
                self.slots.details_mut(node).extra_mut().source =
                    Some(Arc::clone(&sources[source]));
            }
            if let Some(layout) = saved.class.map(|class| &layouts[class]) {
                let entity = handles::mapped(&mapping, || layout.read(saved)).expect(REHEARSED);
                self.set_entity(node, layout.class.id, Some(entity));
            } else if self.class_name(node).is_some() {
                self.set_entity(node, ClassId::UNKNOWN, None);
            }
            self.set_targetname(node, saved.targetname.clone());
            self.set_groups(node, saved.groups.clone());
            self.hand_over(node);
        }
        self.rewire(document, &mapping);
        self.settle();

        let map = document.nodes.first().filter(|_| !document.whole).map(|map| mapping.get(map.id));
        Ok(Restored { map, nodes: nodes.into_iter().map(|(node, _)| node).collect(), mapping })
    }

    /// Kills every node, and cancels every delivery.
    fn clear(&mut self) {
        self.top_down(None).into_iter().for_each(|node| self.mark_dying(node));
        self.settle();
        // What the dying have spawned goes without hooks, or this might never end.
        let debris = self.top_down(None);
        debris.iter().for_each(|&node| self.slots[node].flags.remove(Flags::STARTED));
        debris.into_iter().for_each(|node| self.mark_dying(node));
        self.settle();
        for wire in 0..self.wires.list.len() as u32 {
            self.cancel_wire(wire);
        }
        self.queue = super::Queue::default();
    }

    /// Makes the bare tree, and gives its nodes in the order they were first spawned.
    fn raise<'d>(
        &mut self,
        document: &'d Document,
        known: &mut HashMap<NodeId, NodeId>,
    ) -> Vec<(NodeId, &'d document::Node)> {
        let mut nodes = Vec::with_capacity(document.nodes.len());
        for saved in &document.nodes {
            let parent = saved.parent.and_then(|parent| known.get(&parent).copied());
            let parent = parent.filter(|&parent| self.adopt(parent));
            let node = self.create(parent, Arc::clone(&saved.name), saved.transform);
            if let Some(space) = saved.space {
                self.make_map(node, document.spaces[space]);
            }
            if let Some(scale) = saved.scale {
                self.scene.set_scale(node, scale);
            }
            if saved.hidden {
                self.scene.set_visible(node, false);
            }
            self.set_processing(node, !saved.paused);
            self.slots[node].flags.insert(Flags::RESTORED);
            self.slots[node].flags.set(Flags::FROM_KEYS, saved.from_keys);
            known.insert(saved.id, node);
            nodes.push((node, saved));
        }
        // A parent may be younger than its child. Nothing is listed by its serial yet.
        let serials: Vec<_> =
            nodes.iter().map(|&(node, _)| self.slots.details(node).serial).collect();
        nodes.sort_by_key(|(_, saved)| saved.order);
        for (&(node, _), serial) in nodes.iter().zip(serials) {
            self.slots.details_mut(node).serial = serial;
        }
        self.newborn.make_contiguous().sort_by_key(|&node| self.slots.details(node).serial);
        nodes
    }

    fn rewire(&mut self, document: &Document, mapping: &Arc<Mapping>) {
        let spaces: Vec<_> =
            document.spaces.iter().map(|&space| self.space_number(space)).collect();
        let wires = document.wires.iter().map(|saved| self.restore_wire(saved, &spaces, mapping));
        let wires: Vec<_> = wires.collect();
        for pending in &document.pending {
            let values = handles::mapped(mapping, || values(pending)).expect(REHEARSED);
            let activator = pending.activator.map(|node| mapping.get(node));
            self.push_one(wires[pending.wire], pending.wait, &values, activator);
        }
    }

    fn restore_wire(&mut self, saved: &document::Wire, spaces: &[u32], mapping: &Mapping) -> u32 {
        let [sender, map] = [saved.sender, saved.map].map(|node| node.map(|old| mapping.get(old)));
        let living = sender.filter(|&sender| self.adopt(sender));
        let scope = self.slots.scope_under(living.or(map));
        let output = saved.output.as_deref().unwrap_or_default();
        let key =
            match living.filter(|_| saved.times.is_some()).map(|it| self.output_key(it, output)) {
                Some(Ok(key)) => key,
                // The connection is kept, in case a later version of the game has that output again.
                Some(Err(finding)) => {
                    self.report_at(finding, saved.line, sender, saved.file.as_ref());
                    OutputKey::new(output)
                }
                None => OutputKey::new(output),
            };
        let aim = match &saved.target {
            Target::Text(text) => self.aim(text, scope).unwrap_or(Aim::Nobody),
            Target::Node(node) => Aim::Node(mapping.get(*node)),
        };
        let action =
            self.action_in(&saved.input, &saved.parameter, saved.mode, spaces[saved.space]);
        let origin = self.wires.intern(&Origin {
            key,
            delay: saved.delay,
            output: saved.output.clone(),
            file: saved.file.clone(),
            late_sender: saved.late_sender.clone(),
        });
        let ends = Ends { sender, aim, scope, line: saved.line };
        let wire = self.wires.add(ends, action, origin, saved.times.unwrap_or(Wire::LOOSE));
        match living.filter(|_| saved.times.is_some()) {
            Some(sender) => self.attach(sender, wire),
            None => self.wires.list_loose(wire, &mut self.slots, Ring::with),
        }
        wire
    }
}

fn values(pending: &Pending) -> Result<Vec<Value>, SaveError> {
    fields::decode(&pending.values).map_err(|reason| SaveError::Data { reason })
}

fn source(saved: &document::Source) -> Arc<Source> {
    let keys = saved.keys.iter().cloned().map(|(key, value, line)| Property { key, value, line });
    Arc::new(Source {
        class: saved.unknown_class.clone(),
        keys: keys.collect(),
        bounds: saved.bounds.map(|[min, max]| Bounds { min, max }),
    })
}
