//! Finds a level's mistakes without playing it.
//!
//! The level is loaded into a world of its own, where no `#[spawn]` method or input runs, and each
//! connection is planned by the code that plans it in a game.
//!
//! What only a game in play can know is taken on trust: that there is an activator, what an unknown
//! class can do, and what is spawned later.

mod arguments;
#[cfg(feature = "controls")]
mod bindings;
mod groups;
mod idle;
mod keys;
mod loops;
mod reach;
mod wires;

use foldhash::HashMap;
use trench_level::{Code, Connection, Level};

use self::wires::Checker;
use crate::nodes::Access;
use crate::{Diagnostic, NewNode, NodeId, Nodes, World};

/// Every mistake in a level, in the order of their lines.
///
/// ```
/// use trench_runtime::level::Entity;
/// use trench_runtime::{Code, Connection, Level};
///
/// let relay = Entity::new("logic_relay").connect(Connection::new("triggered", "!self", "kil"));
/// let mistakes = trench_runtime::check(&Level::new([relay]));
/// assert_eq!(mistakes[0].code, Code::UnknownInput);
/// assert_eq!(mistakes[0].help.as_deref(), Some("did you mean 'kill'?"));
/// ```
///
/// # Panics
///
/// As [`World::new`].
pub fn check(level: &Level) -> Vec<Diagnostic> {
    Wiring::in_world(World::new(), level).diagnostics
}

/// A level as the checker sees it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Wiring {
    /// Every mistake, in the order of their lines.
    pub diagnostics: Vec<Diagnostic>,
    /// Every connection, and the call that each `logic_call` makes, in the level's order.
    pub wires: Vec<Wire>,
    world: World,
    map: NodeId,
    nodes: Vec<NodeId>,
    places: HashMap<NodeId, usize>,
}

/// One connection of a level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wire {
    /// The sender's place among the level's entities.
    pub sender: usize,
    /// The connection, after [`Level::link`].
    pub connection: Connection,
    /// Why it fails for some or all of its receivers, if it does.
    pub fault: Option<Code>,
}

impl Wiring {
    /// Checks a level beside what `world` already holds, such as the game's node at `/root/Game`.
    pub fn in_world(world: World, level: &Level) -> Self {
        Self::new(world, level, |_, _| Vec::new())
    }

    /// As [`in_world`](Self::in_world), and checks the connections of `bindings` against the level,
    /// with `!player` as their sender and activator. Their mistakes follow the level's.
    #[cfg(feature = "controls")]
    pub fn with_bindings(
        world: World,
        level: &Level,
        bindings: &crate::controls::Bindings,
    ) -> Self {
        Self::new(world, level, |checker, map| checker.bindings(bindings, map))
    }

    /// `more` checks another file against the level's map.
    fn new(
        mut world: World,
        level: &Level,
        more: impl FnOnce(&mut Checker<'_>, NodeId) -> Vec<Diagnostic>,
    ) -> Self {
        let reported = world.watch_diagnostics();
        let stage = world.stage_mut();
        stage.allow_stand_ins(true);

        // The connections are made one by one, to learn which of them each mistake belongs to.
        let mut level = level.link(stage.registry).into_owned();
        let entities = level.entities.iter_mut();
        let connections: Vec<_> = entities.map(|it| std::mem::take(&mut it.connections)).collect();
        let loaded = stage.load(&level, NewNode::map(), None);

        let mut checker = Checker::new(stage, &level, reported);
        let mut wires = Vec::new();
        for (sender, connections) in connections.into_iter().enumerate() {
            let (node, entity) = (loaded.entities[sender], &level.entities[sender]);
            let call = keys::call(checker.stage, node, entity);
            checker.keys(node, entity, call.is_some());
            for connection in connections.into_iter().chain(call) {
                let fault = checker.connection(node, &connection);
                wires.push(Wire { sender, connection, fault });
            }
        }
        let mut diagnostics = checker.finish();
        diagnostics.extend(more(&mut checker, loaded.map));

        let places = loaded.entities.iter().copied().zip(0..).collect();
        Self { diagnostics, wires, world, map: loaded.map, nodes: loaded.entities, places }
    }

    /// The places of the level's entities that a target reaches.
    pub fn reach(&self, target: &str) -> Vec<usize> {
        let from = crate::stage::Viewpoint { sender: Some(self.map), activator: None };
        let nodes = self.world.stage().resolve(target, from);
        nodes.iter().filter_map(|node| self.places.get(node).copied()).collect()
    }

    /// The targetname, else the node name, of the entity at a place in the level.
    pub fn label(&self, entity: usize) -> &str {
        self.nodes.get(entity).map_or("", |&node| self.world.label(node))
    }
}
