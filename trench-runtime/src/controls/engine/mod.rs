//! Bindings at work.

mod events;
mod gate;
mod outbox;
mod pipeline;
mod player;
mod routes;
mod seat;
mod slot;
mod turn;
mod wiring;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use self::outbox::Outbox;
pub use self::outbox::Subscription;
pub use self::player::{Player, PlayerMut};
use self::seat::Seat;
use self::turn::Turn;
use self::wiring::Wiring;
use super::action::Origin;
use super::input::Hardware;
use super::{Action, ActionValue, Bindings, Control, Devices, RebindError, UnknownName};

/// Turns the events of devices into the actions of local players.
///
/// Each frame, give it the [events](Self::handle) and a [tick](Self::tick), and then read the
/// [actions](Self::next_action). The [module's page](super) has an example.
pub struct Controls {
    bindings: Bindings,
    /// For each mapping of each context.
    origins: Vec<Vec<Arc<Origin>>>,
    seats: Vec<Seat>,
    /// Of all seats together.
    slot_count: usize,
    shared: Shared,
    wiring: Wiring,
}

/// What all players use.
struct Shared {
    now: Duration,
    hardware: Hardware,
    outbox: Outbox,
    /// The slots that get ticks, by player and index.
    ticking: Vec<(usize, usize)>,
}

impl Controls {
    /// How many actions wait to be read. Past that, the oldest are [dropped](Self::dropped).
    pub const MAX_UNREAD: usize = 8192;

    /// Starts with one player, number 0, who uses every device and has no context yet.
    pub fn new(bindings: Bindings) -> Self {
        let (now, hardware, ticking) = Default::default();
        let mut controls = Self {
            bindings: Bindings::default(),
            origins: Vec::new(),
            seats: Vec::new(),
            slot_count: 0,
            shared: Shared { now, hardware, outbox: Outbox::new(), ticking },
            wiring: Wiring::default(),
        };
        controls.set_bindings(bindings);
        controls.add_player(Devices::ALL);
        controls
    }

    /// The bindings in force.
    pub fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    /// Puts other bindings in force, as if each context were removed and pushed again.
    ///
    /// Players keep the contexts whose names are still there. Subscriptions go on.
    pub fn set_bindings(&mut self, bindings: Bindings) {
        let old = std::mem::replace(&mut self.bindings, bindings);
        let moved =
            Vec::from_iter(old.contexts.iter().map(|old| self.bindings.position(old.name()).ok()));
        self.renew_origins();
        self.slot_count = 0;
        self.wiring.outdated = true;
        for player in 0..self.seats.len() {
            let (seat, mut turn) = self.turn(player);
            let stack: Vec<_> = seat.stack.iter().map(|layer| layer.context).collect();
            seat.shelve_all();
            seat.restack(&mut turn);
            *seat = seat.renewed(|context| moved[context]);
            stack.into_iter().filter_map(|old| moved[old]).for_each(|new| self.raise(player, new));
        }
        self.shared.ticking.clear();
        (0..self.seats.len()).for_each(|player| self.restack(player));
    }

    /// Makes an action read `to` wherever it reads `from` in a context, for every player.
    ///
    /// # Errors
    ///
    /// As [`Bindings::rebind`].
    pub fn rebind(
        &mut self,
        context: &str,
        action: &str,
        from: impl Into<Control>,
        to: impl Into<Control>,
    ) -> Result<(), RebindError> {
        let mut bindings = self.bindings.clone();
        bindings.rebind(context, action, from, to)?;
        self.set_bindings(bindings);
        Ok(())
    }

    /// Adds a local player with no context yet, and returns the player's number.
    pub fn add_player(&mut self, devices: Devices) -> usize {
        self.shared.outbox.add_player();
        self.seats.push(Seat::new(devices));
        self.seats.len() - 1
    }

    /// How many players there are.
    pub fn player_count(&self) -> usize {
        self.seats.len()
    }

    /// A player, by number.
    ///
    /// # Panics
    ///
    /// If there is no such player.
    #[track_caller]
    pub fn player(&self, index: usize) -> Player<'_> {
        assert!(index < self.seats.len(), "there is no player {index}");
        Player { controls: self, index }
    }

    /// A player, by number, to change.
    ///
    /// # Panics
    ///
    /// If there is no such player.
    #[track_caller]
    pub fn player_mut(&mut self, index: usize) -> PlayerMut<'_> {
        PlayerMut { index: self.player(index).index, controls: self }
    }

    /// [`PlayerMut::push`] for player 0.
    ///
    /// # Errors
    ///
    /// If the bindings have no such context.
    pub fn push(&mut self, context: &str) -> Result<(), UnknownName> {
        self.player_mut(0).push(context)
    }

    /// [`PlayerMut::pop`] for player 0.
    pub fn pop(&mut self) -> bool {
        self.player_mut(0).pop()
    }

    /// [`Player::value`] for player 0.
    ///
    /// # Errors
    ///
    /// If the bindings have no such action.
    pub fn value<T: ActionValue>(&self, action: &str) -> Result<T, UnknownName> {
        self.player(0).value(action)
    }

    /// Takes the oldest action not yet read, of any player.
    ///
    /// It borrows nothing, so a loop over it can push and pop contexts.
    #[inline]
    pub fn next_action(&mut self) -> Option<Action> {
        self.shared.outbox.unread.pop_front()
    }

    /// Takes every action not yet read, oldest first.
    #[inline]
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = Action> {
        self.shared.outbox.unread.drain(..)
    }

    /// How many actions were dropped because [too many](Self::MAX_UNREAD) were waiting.
    /// Subscribers and polled values miss none.
    pub fn dropped(&self) -> u64 {
        self.shared.outbox.dropped
    }

    /// Calls `subscriber` at each firing of an action, for any player.
    ///
    /// # Errors
    ///
    /// If the bindings have no such action.
    pub fn subscribe<T: ActionValue>(
        &mut self,
        action: &str,
        mut subscriber: impl FnMut(T, &Action) + Send + Sync + 'static,
    ) -> Result<Subscription, UnknownName> {
        let index = self.shared.outbox.index(action)?;
        let subscriber = move |action: &Action| subscriber(action.value(), action);
        Ok(self.shared.outbox.subscribe(index, Box::new(subscriber)))
    }

    /// Ends a subscription.
    pub fn unsubscribe(&mut self, subscription: Subscription) {
        self.shared.outbox.unsubscribe(subscription);
    }

    /// An origin that is unchanged stays the same one, so that its connections keep their counts.
    fn renew_origins(&mut self) {
        let old = std::mem::take(&mut self.origins);
        for (place, context) in self.bindings.contexts.iter().enumerate() {
            let origins = context.mappings.iter().enumerate().map(|(index, mapping)| {
                let new = Arc::new(self.shared.outbox.origin(context, mapping));
                let old = old.get(place).and_then(|origins| origins.get(index));
                old.filter(|&old| *old == new).cloned().unwrap_or(new)
            });
            self.origins.push(origins.collect());
        }
    }

    fn raise(&mut self, player: usize, context: usize) {
        let seat = &mut self.seats[player];
        let before = seat.slots.len();
        seat.raise(context, &self.bindings.contexts[context], &self.origins[context]);
        // With room for every slot, no event has to grow the list.
        self.slot_count += seat.slots.len() - before;
        self.shared.ticking.reserve(self.slot_count.saturating_sub(self.shared.ticking.len()));
    }

    fn restack(&mut self, player: usize) {
        let (seat, mut turn) = self.turn(player);
        seat.restack(&mut turn);
    }

    fn turn(&mut self, player: usize) -> (&mut Seat, Turn<'_>) {
        let seat = &mut self.seats[player];
        let turn = Turn::new(&mut self.shared, player, seat.devices);
        (seat, turn)
    }
}

impl fmt::Debug for Controls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Controls")
            .field("players", &self.seats.len())
            .field("now", &self.shared.now)
            .finish_non_exhaustive()
    }
}
