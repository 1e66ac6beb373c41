//! Describes the world, or one map, as a document.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use glam::Vec3;

use super::aim::Aim;
use super::slots::Flags;
use super::wires::Ends;
use super::{Mode, Source, Stage};
use crate::registry::{Class, ClassId};
use crate::save::document::{self, Document, Pending, Target};
use crate::save::fields::{self, Layout};
use crate::save::handles;
use crate::{NodeId, SaveError, Value};

impl Stage {
    pub(crate) fn capture(&self, map: Option<NodeId>) -> Result<Document, SaveError> {
        if map.is_some_and(|map| {
            !self.slots.living(map).is_some_and(|s| s.flags.contains(Flags::MAP))
        }) {
            return Err(SaveError::NotAMap);
        }
        let nodes = self.top_down(map);
        let mut capture = Capture {
            stage: self,
            inside: nodes.iter().copied().collect(),
            document: Document {
                whole: map.is_none(),
                clock: self.queue.now,
                random: self.random.get_seed(),
                spaces: self.spaces.clone(),
                ..Document::default()
            },
            layouts: HashMap::default(),
            sources: HashMap::default(),
        };
        let (outcome, mut mentioned) = handles::collected(|| {
            nodes.iter().try_for_each(|&node| capture.add_node(node))?;
            capture.add_wires(&nodes)
        });
        outcome?;
        let Capture { mut document, inside, .. } = capture;
        mentioned.extend(map.and_then(|map| self.scene.parent(map)));
        mentioned.extend(document.pending.iter().filter_map(|pending| pending.activator));
        for wire in &document.wires {
            mentioned.extend(wire.sender);
            if let Target::Node(node) = wire.target {
                mentioned.push(node);
            }
        }
        document.outsiders = self.outsiders(mentioned, &inside);
        document.world = (!document.outsiders.is_empty()).then_some(self.identity);
        // Better to hear now that it would not open than when a player needs it.
        self.rehearse(&document)?;
        Ok(document)
    }

    /// The nodes that trench knows of, at and under `root`.
    pub(super) fn top_down(&self, root: Option<NodeId>) -> Vec<NodeId> {
        let mut nodes = Vec::from_iter(root);
        let (mut children, mut visited) = (Vec::new(), nodes.len());
        let mut parent = root;
        loop {
            self.scene.children(parent, &mut children);
            nodes.extend(children.drain(..).filter(|&child| self.slots.living(child).is_some()));
            parent = nodes.get(visited).copied();
            visited += 1;
            if parent.is_none() {
                return nodes;
            }
        }
    }
}

struct Capture<'s> {
    stage: &'s Stage,
    inside: HashSet<NodeId>,
    document: Document,
    /// Each with its place in the document.
    layouts: HashMap<ClassId, (usize, Layout)>,
    /// Copies of a template share their source.
    sources: HashMap<*const Source, usize>,
}

impl Capture<'_> {
    fn add_node(&mut self, id: NodeId) -> Result<(), SaveError> {
        let (stage, slot) = (self.stage, self.stage.slots[id]);
        let details = stage.slots.details(id);
        let (mut class, mut fields) = (None, Vec::new());
        if let (Some(of), Some(entity)) = (stage.class_of(id), stage.entity(id)) {
            let (place, layout) = self.layout(of)?;
            (class, fields) = (Some(*place), layout.write(entity, stage.label(id).unwrap_or(""))?);
        }
        let space = details.extra().map_or(0, |extra| extra.space as usize);
        let node = document::Node {
            id,
            order: details.serial,
            name: stage.scene.name(id).unwrap_or_default().into(),
            parent: stage.scene.parent(id),
            targetname: details.targetname.clone(),
            groups: details.groups().to_vec(),
            transform: stage.scene.transform(id),
            scale: Some(stage.scene.scale(id)).filter(|&scale| scale != Vec3::ONE),
            hidden: !stage.scene.is_visible(id),
            paused: slot.flags.contains(Flags::PAUSED),
            space: slot.flags.contains(Flags::MAP).then_some(space),
            source: details.source().map(|source| self.source(source)),
            from_keys: slot.flags.contains(Flags::FROM_KEYS),
            class,
            fields,
        };
        self.document.nodes.push(node);
        Ok(())
    }

    fn layout(&mut self, class: &'static Class) -> Result<&(usize, Layout), SaveError> {
        Ok(match self.layouts.entry(class.id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let layout = Layout::of(class)?;
                self.document.classes.push(layout.describe());
                new.insert((self.document.classes.len() - 1, layout))
            }
        })
    }

    fn source(&mut self, source: &Arc<Source>) -> usize {
        *self.sources.entry(Arc::as_ptr(source)).or_insert_with(|| {
            let keys = source.keys.iter().map(|key| (key.key.clone(), key.value.clone(), key.line));
            self.document.sources.push(document::Source {
                unknown_class: source.class.clone(),
                keys: keys.collect(),
                bounds: source.bounds.map(|bounds| [bounds.min, bounds.max]),
            });
            self.document.sources.len() - 1
        })
    }

    fn add_wires(&mut self, nodes: &[NodeId]) -> Result<(), SaveError> {
        let stage = self.stage;
        let mut places = HashMap::default();
        // The connections of controls belong to the bindings, which make them anew.
        let connections = nodes.iter().flat_map(|&node| stage.wires_of(node));
        for wire in connections.filter(|&wire| stage.action_of(wire).mode != Mode::Control) {
            places.insert(wire, self.add_wire(wire, Some(stage.wires[wire].times)));
        }
        for (due, record, values) in stage.queue.in_order() {
            if record.is_cancelled(&stage.wires) || !self.covers(stage.wires.ends(record.wire)) {
                continue;
            }
            let wire =
                *places.entry(record.wire).or_insert_with(|| self.add_wire(record.wire, None));
            self.add_pending(wire, due - stage.queue.now, record.activator, values)?;
        }
        #[cfg(feature = "controls")]
        for wire in nodes.iter().flat_map(|&node| stage.wires_of(node)) {
            let origin = stage.wires.origin(wire);
            if let Some(zero) =
                stage.owed_zeros.get(&origin.key).filter(|_| stage.wires[wire].times != 0)
            {
                let (place, sender) = (self.add_wire(wire, None), stage.wires.ends(wire).sender);
                self.add_pending(place, origin.delay, sender, std::slice::from_ref(zero))?;
            }
        }
        Ok(())
    }

    fn add_pending(
        &mut self,
        wire: usize,
        wait: u64,
        activator: Option<NodeId>,
        values: &[Value],
    ) -> Result<(), SaveError> {
        let values = fields::encode(values).map_err(|reason| SaveError::Data { reason })?.into();
        self.document.pending.push(Pending { wire, wait, activator, values });
        Ok(())
    }

    /// A map has what was sent within it, and what was sent to one of its nodes by handle.
    fn covers(&self, wire: &Ends) -> bool {
        let is_inside = |node| self.inside.contains(&node);
        self.document.whole
            || self.stage.slots.map(wire.scope).is_some_and(is_inside)
            || matches!(wire.aim, Aim::Node(node) if is_inside(node))
    }

    fn add_wire(&mut self, index: u32, times: Option<i32>) -> usize {
        let stage = self.stage;
        let (wire, action) = (stage.wires.ends(index), stage.action_of(index));
        let origin = stage.wires.origin(index);
        self.document.wires.push(document::Wire {
            sender: wire.sender,
            map: stage.slots.map(wire.scope),
            output: origin.output.clone(),
            target: match wire.aim {
                Aim::Node(node) => Target::Node(node),
                aim => Target::Text(stage.target_of(aim).into()),
            },
            input: action.input.clone(),
            times,
            parameter: action.text.clone(),
            delay: origin.delay,
            mode: action.mode,
            space: action.space as usize,
            file: origin.file.clone(),
            line: wire.line,
            late_sender: origin.late_sender.clone(),
        });
        self.document.wires.len() - 1
    }
}
