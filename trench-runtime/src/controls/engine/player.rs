//! Handles to one local player.

use super::Controls;
use crate::NodeId;
use crate::controls::{ActionValue, Devices, UnknownName};

/// One local player, to look at. See [`Controls::player`].
#[derive(Clone, Copy, Debug)]
pub struct Player<'a> {
    pub(super) controls: &'a Controls,
    pub(super) index: usize,
}

/// One local player, to change. See [`Controls::player_mut`].
///
/// Each change of the stack resets the player's triggers, and ends the actions that it hides.
#[derive(Debug)]
pub struct PlayerMut<'a> {
    pub(super) controls: &'a mut Controls,
    pub(super) index: usize,
}

impl<'a> Player<'a> {
    /// The value that an action last fired with, or zero if it has not.
    ///
    /// It follows the controls if the mapping's trigger is `on_change`.
    ///
    /// # Errors
    ///
    /// If the bindings have no such action.
    #[inline]
    pub fn value<T: ActionValue>(self, action: &str) -> Result<T, UnknownName> {
        let outbox = &self.controls.shared.outbox;
        Ok(T::from_vector(outbox.value(self.index, outbox.index(action)?)))
    }

    /// The names of the contexts on the stack, the top one last.
    pub fn contexts(self) -> impl DoubleEndedIterator<Item = &'a str> + ExactSizeIterator {
        let contexts = self.controls.bindings.contexts();
        self.controls.seats[self.index].stack.iter().map(|layer| contexts[layer.context].name())
    }

    /// The devices that the player uses.
    pub fn devices(self) -> Devices {
        self.controls.seats[self.index].devices
    }

    /// The node that sends the player's connections.
    pub fn node(self) -> Option<NodeId> {
        self.controls.shared.outbox.nodes[self.index]
    }
}

impl PlayerMut<'_> {
    /// Puts a context on top of the stack, or moves it there. If it is there, nothing happens.
    ///
    /// # Errors
    ///
    /// If the bindings have no such context.
    pub fn push(&mut self, context: &str) -> Result<(), UnknownName> {
        let context = self.controls.bindings.position(context)?;
        if self.top() != Some(context) {
            self.controls.raise(self.index, context);
            self.restack();
        }
        Ok(())
    }

    /// Takes the top context off the stack. Returns whether there was one.
    pub fn pop(&mut self) -> bool {
        self.top().is_some_and(|context| self.shelve(context))
    }

    /// Takes a context off the stack, wherever it is. Returns whether it was there.
    ///
    /// # Errors
    ///
    /// If the bindings have no such context.
    pub fn remove(&mut self, context: &str) -> Result<bool, UnknownName> {
        Ok(self.shelve(self.controls.bindings.position(context)?))
    }

    /// Takes every context off the stack.
    pub fn clear(&mut self) {
        self.controls.seats[self.index].shelve_all();
        self.restack();
    }

    /// Changes the player's devices. Controls that are held are treated as on a change of context.
    pub fn set_devices(&mut self, devices: Devices) {
        if std::mem::replace(&mut self.controls.seats[self.index].devices, devices) != devices {
            self.restack();
        }
    }

    /// Sets the node that is the sender and the activator of the player's
    /// [connections](Controls::dispatch).
    ///
    /// The old node gets the zeros that it is owed, and the new one gets the axes that are held.
    pub fn set_node(&mut self, node: impl Into<Option<NodeId>>) {
        let (node, player) = (node.into(), self.controls.player(self.index));
        if node != player.node() {
            let devices = player.devices();
            self.set_devices(Devices::NONE);
            self.controls.shared.outbox.set_node(self.index, node);
            self.controls.wiring.outdated = true;
            self.set_devices(devices);
        }
    }

    /// Fires an action with no device, trigger or gate involved: for tests, replays and bots.
    ///
    /// It takes its context and its connections from the topmost mapping in force that has the
    /// action, preferring one with connections.
    ///
    /// # Errors
    ///
    /// If the bindings have no such action.
    pub fn inject(&mut self, action: &str, value: impl ActionValue) -> Result<(), UnknownName> {
        let outbox = &self.controls.shared.outbox;
        let action = outbox.index(action)?;
        let origin = self.controls.seats[self.index].origin_of(action);
        let origin = origin.unwrap_or(outbox.bare(action)).clone();
        self.controls.turn(self.index).1.send(&origin, value.into_vector());
        Ok(())
    }

    fn top(&self) -> Option<usize> {
        self.controls.seats[self.index].stack.last().map(|layer| layer.context)
    }

    fn shelve(&mut self, context: usize) -> bool {
        let was_there = self.controls.seats[self.index].shelve(context);
        if was_there {
            self.restack();
        }
        was_there
    }

    fn restack(&mut self) {
        self.controls.restack(self.index);
    }
}
