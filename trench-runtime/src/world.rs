use std::fmt;
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use crate::nodes::Access;
use crate::scene::{Scene, Tree};
use crate::stage::{Stage, Viewpoint};
use crate::{Delivery, Diagnostic, Emit, Emitted, Limits, NodeEvent, NodeId, Nodes};
#[cfg(feature = "save")]
use crate::{Restored, Save, SaveError};

/// A tree of nodes, the wiring between them, and a clock. Most of its methods are in [`Nodes`].
///
/// ```
/// use trench_runtime::{World, prelude::*};
///
/// #[entity]
/// #[derive(Default)]
/// struct Lamp {
///     #[property]
///     brightness: f32,
/// }
///
/// let mut world = World::new();
/// let lamp = world.spawn(NewNode::from(Lamp::default()).targetname("porch"));
/// world.fire("porch", "brightness", "0.5");
/// world.tick(Duration::from_millis(16));
/// assert_eq!(world.get::<Lamp>(lamp).unwrap().brightness, 0.5);
/// ```
pub struct World<S = Tree> {
    stage: Stage<S>,
}

impl World {
    /// An empty world.
    ///
    /// # Panics
    ///
    /// If two types have one class name. [`Registry::get`](crate::Registry::get) gives that as an error.
    pub fn new() -> Self {
        Self::with_scene(Tree::default())
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Scene> World<S> {
    /// A world whose nodes an engine stores. It panics as [`World::new`] does.
    pub fn with_scene(scene: S) -> Self {
        let mut world = Self { stage: Stage::new(scene) };
        world.set_limits(Limits::default());
        world
    }

    /// Moves time on: delivers all that falls due and all that this causes, and runs the
    /// `#[process]` methods. A step of zero delivers what has no delay.
    #[inline]
    pub fn tick(&mut self, step: Duration) {
        self.stage_mut().tick(step);
    }

    /// Queues a delivery for each connection of one of a node's outputs.
    ///
    /// The first node that the output carries becomes the activator.
    #[inline(always)]
    pub fn emit(&mut self, node: impl Into<NodeId>, output: impl Emit) {
        output.send(self.stage_mut(), node.into(), |carried| carried);
    }

    /// Emits with an activator, as when physics reports who touched what.
    #[inline]
    pub fn emit_as(
        &mut self,
        activator: impl Into<Option<NodeId>>,
        node: impl Into<NodeId>,
        output: impl Emit,
    ) {
        output.send(self.stage_mut(), node.into(), |_| activator.into());
    }

    /// How many deliveries are queued.
    pub fn pending(&self) -> usize {
        self.stage.queue.pending
    }

    /// Restarts [`random`](Nodes::random). A new world has the seed 0.
    pub fn set_seed(&mut self, seed: u64) {
        self.stage.random.seed(seed);
    }

    /// Sets how much the wiring may do.
    pub fn set_limits(&mut self, limits: Limits) {
        self.stage.guard.set_limits(limits);
    }

    /// Lets entities of unknown classes accept any input, to try a level without its game.
    pub fn allow_stand_ins(&mut self, allow: bool) {
        self.stage_mut().allow_stand_ins(allow);
    }

    /// Sends diagnostics to `sink`, and no longer to standard error.
    ///
    /// A connection's trouble is reported once for each cause. That of a call from game code is
    /// reported each time.
    pub fn on_diagnostic(&mut self, sink: impl FnMut(Diagnostic) + Send + 'static) {
        self.stage.reporter.sink = Some(Mutex::new(Box::new(sink)));
    }

    /// Sends diagnostics to a channel, in place of any other sink.
    pub fn watch_diagnostics(&mut self) -> mpsc::Receiver<Diagnostic> {
        let (sender, receiver) = mpsc::channel();
        self.on_diagnostic(move |diagnostic| _ = sender.send(diagnostic));
        receiver
    }

    /// Calls `observer` before each input, in place of any earlier observer.
    pub fn on_delivery(&mut self, observer: impl FnMut(&Delivery<'_>) + Send + 'static) {
        self.stage.on_delivery = Some(Mutex::new(Box::new(observer)));
    }

    /// Removes the observer of deliveries.
    pub fn stop_observing(&mut self) {
        self.stage.on_delivery = None;
    }

    /// Records every output, wired or not, until the receiver is dropped.
    pub fn watch_outputs(&mut self) -> mpsc::Receiver<Emitted> {
        self.stage.output_watchers.add()
    }

    /// Records every node that comes or goes, until the receiver is dropped.
    pub fn watch_nodes(&mut self) -> mpsc::Receiver<NodeEvent> {
        self.stage.node_watchers.add()
    }

    /// The scene. After changing it, call [`sync`](Self::sync) or [`tick`](Self::tick).
    #[inline]
    pub fn storage(&mut self) -> &mut S {
        &mut self.stage.scene
    }

    /// Takes in the [changes](crate::scene::Change) that others have made to the scene.
    #[inline]
    pub fn sync(&mut self) {
        self.stage_mut().catch_up();
    }
}

#[cfg(feature = "save")]
impl<S: Scene> World<S> {
    /// Saves every node and every pending delivery.
    ///
    /// # Errors
    ///
    /// If an entity's class has a field that is not marked, or a value would not read back.
    pub fn save(&mut self) -> Result<Save, SaveError> {
        self.sync();
        self.stage().capture(None).map(Save)
    }

    /// Saves a map and all under it, with the deliveries that were sent there or, by handle, to there.
    ///
    /// # Errors
    ///
    /// As [`save`](Self::save), or if the node is no map.
    pub fn save_map(&mut self, map: impl Into<NodeId>) -> Result<Save, SaveError> {
        self.sync();
        self.stage().capture(Some(map.into())).map(Save)
    }

    /// Brings a save back. That of a world replaces every node, and that of a map adds the map.
    ///
    /// Entities run their `#[restore]` methods, and not their `#[spawn]` methods.
    ///
    /// # Errors
    ///
    /// If the save has a class, a field or a value that the game cannot take. Nothing is changed.
    pub fn restore(&mut self, save: &Save) -> Result<Restored, SaveError> {
        self.sync();
        self.stage_mut().restore(&save.0)
    }
}

impl<S: Scene> Access for World<S> {
    #[inline]
    fn stage(&self) -> &Stage {
        &self.stage
    }

    #[inline]
    fn stage_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }

    #[inline]
    fn viewpoint(&self) -> Viewpoint {
        Viewpoint::default()
    }
}

impl<S: Scene> Nodes for World<S> {}

impl<S: Scene> fmt::Debug for World<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("time", &self.time())
            .field("pending", &self.pending())
            .finish()
    }
}
