use std::time::Duration;

use trench_level::Connection;

use super::{Control, Modifier, Setup, Source, Trigger};

/// One line from controls to an action: a source, its modifiers, then its triggers.
///
/// ```
/// use std::time::Duration;
/// use trench_runtime::controls::{Button, Mapping, trigger::Continuous};
///
/// let fire = Mapping::new("fire", Button::MouseLeft)
///     .trigger(Continuous::pulse(Duration::from_millis(100)))
///     .unless(Button::ShiftLeft)
///     .connect("!self", "shoot");
/// ```
#[derive(Clone, Debug)]
pub struct Mapping {
    /// The action that it fires. Several mappings may share one.
    pub action: String,
    /// What it reads.
    pub source: Source,
    /// What changes the value, in order.
    pub modifiers: Vec<Setup<dyn Modifier>>,
    /// The action fires if any of these says so. With none, the source's default does.
    pub triggers: Vec<Setup<dyn Trigger>>,
    /// Controls that must all be held for it to fire. An axis is held from half way.
    pub requires: Vec<Control>,
    /// Controls of which none may be held.
    pub unless: Vec<Control>,
    /// The least time between firings.
    pub cooldown: Duration,
    /// Whether its controls reach the contexts beneath as well.
    pub passthrough: bool,
    /// The entity inputs that it calls. Their `output` is ignored: it is the action.
    pub connections: Vec<Connection>,
    #[cfg_attr(not(feature = "bindings"), expect(dead_code))]
    pub(super) comments: Vec<String>,
}

impl Mapping {
    /// A mapping with the source's default trigger.
    pub fn new(action: impl Into<String>, source: impl Into<Source>) -> Self {
        Self {
            action: action.into(),
            source: source.into(),
            modifiers: Vec::new(),
            triggers: Vec::new(),
            requires: Vec::new(),
            unless: Vec::new(),
            cooldown: Duration::ZERO,
            passthrough: false,
            connections: Vec::new(),
            comments: Vec::new(),
        }
    }

    /// Adds a modifier after the others.
    ///
    /// # Panics
    ///
    /// If its type is not marked with `#[modifier]`, or its properties are not valid.
    #[must_use]
    #[track_caller]
    pub fn modifier(mut self, modifier: impl Modifier) -> Self {
        self.modifiers.push(modifier.into());
        self
    }

    /// Adds a trigger.
    ///
    /// # Panics
    ///
    /// If its properties are not valid.
    #[must_use]
    #[track_caller]
    pub fn trigger(mut self, trigger: impl Trigger) -> Self {
        self.triggers.push(trigger.into());
        self
    }

    /// Lets it fire only while a button or an axis is held.
    #[must_use]
    pub fn requires(mut self, control: impl Into<Control>) -> Self {
        self.requires.push(control.into());
        self
    }

    /// Stops it from firing while a button or an axis is held.
    #[must_use]
    pub fn unless(mut self, control: impl Into<Control>) -> Self {
        self.unless.push(control.into());
        self
    }

    /// Sets the least time between firings.
    #[must_use]
    pub fn cooldown(mut self, cooldown: Duration) -> Self {
        self.cooldown = cooldown;
        self
    }

    /// Lets its controls reach the contexts beneath as well.
    #[must_use]
    pub fn passthrough(mut self) -> Self {
        self.passthrough = true;
        self
    }

    /// Makes each firing send `input` to `target`, from the player's node.
    #[must_use]
    pub fn connect(self, target: impl Into<String>, input: impl Into<String>) -> Self {
        let connection = Connection::new(&self.action, target, input);
        self.connection(connection)
    }

    /// Adds a connection that has a parameter, a delay or a count.
    #[must_use]
    pub fn connection(mut self, connection: Connection) -> Self {
        self.connections.push(connection);
        self
    }
}
