//! Moves a world on, and carries out a script's commands in it.

use std::io;
use std::time::Duration;

use trench_runtime::controls::{Controls, Input};
use trench_runtime::{Code, NodeId, Nodes, Registry, Severity, Target, Vec2, World};

use super::expect::expect;
use super::script::{Command, Step};
use super::timeline::Shared;
use crate::text::{cut, suggestion};

pub(super) struct Stage<'a> {
    pub(super) world: World,
    pub(super) registry: &'a Registry,
    pub(super) controls: Option<Controls>,
    pub(super) timeline: Shared,
    pub(super) hz: u32,
    pub(super) now: Duration,
    /// The number of the next frame to end.
    pub(super) frame: u32,
}

impl Stage<'_> {
    /// When the next frame ends.
    pub(super) fn frame_end(&self) -> Duration {
        Duration::from_secs(self.frame.into()) / self.hz
    }

    /// Whether a delivery or a hold has yet to come.
    pub(super) fn has_pending(&self) -> bool {
        self.world.pending() > 0 || self.controls.as_ref().is_some_and(Controls::is_waiting)
    }

    /// Ticks a frame at a time. A frame that ends at `time` stays open for that moment's events.
    pub(super) fn advance_to(&mut self, time: Duration) -> io::Result<()> {
        while self.now < time {
            self.end_frame();
            let next = self.frame_end().min(time);
            self.world.tick(next - self.now);
            self.now = next;
            self.timeline.lock().flush()?;
        }
        Ok(())
    }

    /// Lets the controls see time pass, if a frame ends now.
    pub(super) fn end_frame(&mut self) {
        if self.now == self.frame_end() {
            self.frame += 1;
            let now = self.now;
            self.control(|controls| controls.tick(now));
        }
    }

    /// Carries out a command, and delivers all that it causes with no delay.
    pub(super) fn play(&mut self, step: &Step) {
        self.timeline.lock().line = step.line;
        let (player, now) = (self.world.find("!player"), self.now);
        match &step.command {
            Command::Fire { target, input, parameter } => {
                // The runtime reports only a name or a path that finds nothing.
                if target.as_str().starts_with(['@', '!']) && self.reached(target).is_empty() {
                    self.timeline
                        .lock()
                        .note(&format!("{target} is nobody, so nothing gets {input}"));
                }
                self.world.fire_as(player, target, input, parameter);
                self.world.tick(Duration::ZERO);
            }
            Command::Emit { target, output } => self.emit(player, target, output),
            Command::Expect { target, property, value } => self.expect(target, property, value),
            // The names were checked before the run began.
            Command::Push(context) => self.control(|controls| _ = controls.push(context)),
            Command::Pop(Some(context)) => {
                self.control(|controls| _ = controls.player_mut(0).remove(context));
            }
            Command::Pop(None) => self.control(|controls| _ = controls.pop()),
            Command::Device(input) => self.control(|controls| controls.handle(*input, now)),
        }
        self.timeline.lock().line = 0;
    }

    fn emit(&mut self, player: Option<NodeId>, target: &Target, output: &str) {
        let (pending, errors) = (self.world.pending(), self.timeline.lock().tally.errors);
        let senders = self.resolve(target, Severity::Warning, Code::NoTarget.name());
        senders.iter().for_each(|&sender| self.world.emit_as(player, sender, output));
        // A stand-in has every output, so this is all that shows a misspelt one.
        if let Some(&sender) = senders.first()
            && (self.world.pending(), self.timeline.lock().tally.errors) == (pending, errors)
        {
            let wires = self.world.connections(sender);
            let wired = wires.iter().filter(|wire| wire.times != 0).map(|wire| &*wire.output);
            let message =
                format!("{target}.{output} sets nothing off{}", suggestion(output, wired));
            self.timeline.lock().note(&message);
        }
        self.world.tick(Duration::ZERO);
    }

    fn expect(&mut self, target: &Target, property: &str, value: &str) {
        const FAILED: &str = "expect_failed";
        self.end_frame();
        let nodes = self.resolve(target, Severity::Error, FAILED);
        let test = |&node| expect(&self.world, self.registry, node, property, value);
        let (outcome, mut timeline) = (nodes.iter().try_for_each(test), self.timeline.lock());
        match outcome {
            Ok(()) if nodes.is_empty() => {}
            Ok(()) => timeline.expectation_met(self.now, &format!("{target}.{property} = {value}")),
            Err(message) => timeline.complain(Severity::Error, FAILED, message),
        }
    }

    /// The nodes that a command's target reaches.
    fn reached(&self, target: &Target) -> Vec<NodeId> {
        let is_activator =
            ["!activator", "!caller"].map(|it| it.eq_ignore_ascii_case(target.as_str()));
        self.world.resolve(if is_activator.contains(&true) { "!player" } else { target.as_str() })
    }

    /// As [`Self::reached`], and reports if there are none.
    fn resolve(&self, target: &Target, severity: Severity, code: &'static str) -> Vec<NodeId> {
        let nodes = self.reached(target);
        if nodes.is_empty() {
            let message = format!("'{}' matches no node", cut(target.as_str(), 120));
            let help = self.nearest_name(target.as_str());
            self.timeline.lock().complain(severity, code, message + &help);
        }
        nodes
    }

    /// Each suggestion reads every name, so only the first few mistakes get one.
    fn nearest_name(&self, typed: &str) -> String {
        let tally = self.timeline.lock().tally;
        let named =
            if tally.errors + tally.warnings < 200 { self.world.resolve("*") } else { vec![] };
        suggestion(typed, named.iter().map(|&node| self.world.label(node)))
    }

    /// Changes the controls, if there are any, and passes on the actions that come of it.
    fn control(&mut self, change: impl FnOnce(&mut Controls)) {
        let Some(controls) = &mut self.controls else { return };
        // An event that says nothing still tells the time, which a push or a pop does not.
        controls.handle(Input::Motion(Vec2::ZERO), self.now);
        controls.player_mut(0).set_node(self.world.find("!player"));
        change(controls);
        controls.drain().for_each(|action| self.timeline.lock().action(&action));
        let pending = self.world.pending();
        controls.dispatch(&mut self.world);
        if self.world.pending() != pending {
            self.world.tick(Duration::ZERO);
        }
    }
}
