//! Makes, lists and ends a node's wires.

use std::sync::Arc;
use std::time::Duration;

use trench_level::{Code, Connection, Finding};

use super::aim::Aim;
use super::slots::{Scope, State};
use super::wires::{Ends, Origin, Wire};
use super::{Action, Mode, Stage};
use crate::NodeId;
use crate::diagnostic::{did_you_mean, quoted};
use crate::name::{OutputKey, same_name};
use crate::plan::Problem;
use crate::registry::Op;
use crate::ring::Ring;
use crate::target::Form;

impl Stage {
    /// Reports a connection that cannot work, and leaves it out.
    pub(crate) fn connect(
        &mut self,
        sender: NodeId,
        connection: &Connection,
        file: Option<&Arc<str>>,
    ) -> Option<u32> {
        if !self.adopt(sender) {
            return None;
        }
        let wire = connection.validate().and_then(|delay| {
            let key = self.output_key(sender, &connection.output)?;
            self.bind(sender, key, Mode::Public, connection, delay, file)
        });
        wire.map_err(|finding| self.report_at(finding, connection.line, Some(sender), file)).ok()
    }

    pub(super) fn bind(
        &mut self,
        sender: NodeId,
        key: OutputKey,
        mode: Mode,
        connection: &Connection,
        delay: u64,
        file: Option<&Arc<str>>,
    ) -> Result<u32, Finding> {
        let Connection { output, target, input, parameter, times, line, .. } = connection;
        let scope = self.slots.scope_under(Some(sender));
        let aim = self.aim(target, scope).map_err(|_| unknown_word(target))?;
        let origin = self.wires.origins.intern(
            (key, delay, [Some(output), file.map(|file| &**file), None]),
            || Origin {
                key,
                delay,
                output: Some(output.as_str().into()),
                file: file.cloned(),
                late_sender: None,
            },
        );
        let action = self.action(input, parameter, mode, scope);
        let ends = Ends { sender: Some(sender), aim, scope, line: *line };
        let wire = self.wires.add(ends, action, origin, *times);
        self.attach(sender, wire);
        Ok(wire)
    }

    pub(super) fn attach(&mut self, sender: NodeId, wire: u32) {
        let ring = &mut self.slots[sender].wires;
        *ring = ring.with(&mut self.wires.list, wire);
    }

    /// A node with no known class has every output.
    pub(crate) fn output_key(&self, node: NodeId, output: &str) -> Result<OutputKey, Finding> {
        let Some(class) = self.class_of(node) else { return Ok(OutputKey::new(output.trim())) };
        if let Some(Op::Output(key)) = class.output(output).map(|member| member.op) {
            return Ok(key);
        }
        let message = format!("{} has no output {}", self.describe(node), quoted(output.trim()));
        let mut finding = Finding::new(Code::UnknownOutput, 0, message);
        finding.help = match class.input(output) {
            Some(_) => Some("that is one of its inputs".into()),
            None => did_you_mean(output, class.outputs.names()),
        };
        Err(finding)
    }

    /// Has the connections that were made before a node had its class answer to that class's outputs.
    pub(super) fn rekey_wires(&mut self, node: NodeId) {
        for (wire, connection) in Vec::from_iter(self.connections(node)) {
            let origin = self.wires.origin(wire).clone();
            match self.output_key(node, &connection.output) {
                Ok(key) => self.wires[wire].origin = self.wires.intern(&Origin { key, ..origin }),
                Err(finding) => {
                    self.report_at(finding, connection.line, Some(node), origin.file.as_ref());
                }
            }
        }
    }

    /// A node's wires, in the order they were made.
    pub(crate) fn wires_of(&self, node: NodeId) -> impl Iterator<Item = u32> {
        self.slots.get(node).map_or(Ring::EMPTY, |slot| slot.wires).iter(&self.wires.list)
    }

    /// A node's connections, less those of controls, with the times that they have left.
    pub(crate) fn connections(&self, node: NodeId) -> impl Iterator<Item = (u32, Connection)> {
        let wires = self.wires_of(node).filter(|&wire| self.action_of(wire).mode == Mode::Public);
        wires.map(|wire| (wire, self.connection(wire)))
    }

    pub(crate) fn connection(&self, wire: u32) -> Connection {
        let (Ends { aim, line, .. }, action) = (*self.wires.ends(wire), self.action_of(wire));
        let Origin { output, delay, .. } = self.wires.origin(wire);
        let mut connection = Connection::new(
            output.as_deref().unwrap_or_default(),
            self.target_of(aim),
            &*action.input,
        )
        .parameter(&*action.text)
        .delay(Duration::from_nanos(*delay).as_secs_f64())
        .times(self.wires[wire].times);
        connection.line = line;
        connection
    }

    pub(crate) fn is_connected(&self, node: NodeId, key: OutputKey) -> bool {
        self.wires_of(node)
            .any(|wire| self.wires.origin(wire).key == key && self.wires[wire].times != 0)
    }

    /// Removes an output's connections. What they have queued is still delivered.
    pub(crate) fn disconnect(&mut self, node: NodeId, key: OutputKey) {
        let wires: Vec<_> =
            self.wires_of(node).filter(|&wire| self.wires.origin(wire).key == key).collect();
        wires.into_iter().for_each(|wire| self.loosen(node, wire));
    }

    fn loosen(&mut self, sender: NodeId, wire: u32) {
        let ring = &mut self.slots[sender].wires;
        *ring = ring.without(&mut self.wires.list, wire);
        self.wires[wire].times = Wire::LOOSE;
        if self.wires[wire].pending == 0 {
            self.wires.remove(wire);
        } else {
            self.wires.list_loose(wire, &mut self.slots, Ring::with);
        }
    }

    pub(super) fn cancel_wire(&mut self, index: u32) {
        let wire = &mut self.wires[index];
        self.queue.pending -= std::mem::take(&mut wire.pending) as usize;
        wire.epoch = wire.epoch.wrapping_add(1);
        self.wires.release(index, &mut self.slots);
    }

    /// Cancels what a node has pending, among the actions that `which` picks.
    pub(crate) fn cancel(&mut self, node: NodeId, which: impl Fn(&Action) -> bool) {
        self.each_wire(node, |stage, wire| {
            if stage.wires.ends(wire).sender == Some(node) && which(stage.action_of(wire)) {
                stage.cancel_wire(wire);
            }
        });
        self.queue.compact(&self.wires);
    }

    /// A slip in the name would otherwise go unnoticed until the call arrives after all.
    pub(crate) fn cancel_scheduled(&mut self, node: NodeId, input: &str) {
        let Some(class) = self.slots.get(node).map(|slot| slot.class) else { return };
        let action = self.action(input, "", Mode::Scheduled, Scope::WORLD);
        let planned = Arc::clone(self.plan(action, class));
        if let Err(problem @ Problem::NoInput { .. }) = &*planned {
            return self.report_call(problem.describe(&self.describe(node), input), Some(node));
        }
        self.cancel(node, |action| {
            action.mode == Mode::Scheduled && same_name(&action.input, input)
        });
    }

    /// Visits both of a node's rings. `visit` may take the wire that it is given out of its ring.
    fn each_wire(&mut self, node: NodeId, mut visit: impl FnMut(&mut Self, u32)) {
        let Some(slot) = self.slots.get(node) else { return };
        for ring in [self.slots.details(node).calls(), slot.wires] {
            let mut cursor = ring.cursor(&self.wires.list);
            while let Some(wire) = cursor.step(&self.wires.list) {
                visit(self, wire);
            }
        }
    }

    /// Points a node's wires at the map that it is now in.
    pub(super) fn rescope_wires(&mut self, node: NodeId) {
        let scope = self.slots.scope_under(Some(node));
        self.each_wire(node, |stage, index| {
            let mut ends = Ends { scope, ..*stage.wires.ends(index) };
            if ends.sender != Some(node) {
                // The node was a map, and these were its dead members'.
                return stage.cancel_wire(index);
            }
            if let Aim::Named(_) | Aim::Group { .. } = ends.aim {
                let target = stage.target_of(ends.aim).into_owned();
                ends.aim = stage.aim(&target, scope).unwrap_or(ends.aim);
            }
            stage.wires.set_ends(index, ends);
        });
    }

    /// Ends the wires of a node that is about to go, and gives those that outlive it. They need
    /// [`list_loose`](super::Wires::list_loose) once it has gone.
    pub(super) fn orphan_wires(&mut self, node: NodeId) -> Vec<u32> {
        let scope = self.slots.scope_under(Some(node));
        let map_lives = |map: NodeId| self.slots[map].state == State::Alive;
        let outlive = scope == Scope::WORLD || self.slots.map(scope).is_some_and(map_lives);
        self.each_wire(node, |stage, wire| {
            let is_loose = stage.wires[wire].times == Wire::LOOSE;
            if !outlive {
                stage.cancel_wire(wire);
            }
            if !is_loose {
                stage.loosen(node, wire);
            }
        });
        self.queue.compact(&self.wires);

        let orphans: Vec<_> = self.slots.details(node).calls().iter(&self.wires.list).collect();
        let current = self.wires.current.filter(|&wire| self.wires.ends(wire).sender == Some(node));
        for &wire in orphans.iter().chain(&current) {
            let origin = Origin {
                late_sender: self.label(node).map(Arc::from),
                ..self.wires.origin(wire).clone()
            };
            self.wires[wire].origin = self.wires.intern(&origin);
        }
        orphans
    }
}

pub(crate) fn unknown_word(target: &str) -> Finding {
    let message = format!("{} is not a target", quoted(target.trim()));
    let help = did_you_mean(target, Form::WORDS.iter().map(|(word, _)| *word));
    let words = || "the words are !activator, !caller, !player and !self".into();
    Finding::new(Code::BadConnection, 0, message).help(help.unwrap_or_else(words))
}
