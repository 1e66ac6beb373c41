use std::any::{Any, TypeId};
use std::sync::Arc;
use std::time::Duration;

use glam::Vec3;
use trench_level::{Bounds, Connection, Level};

use crate::scene::Scene;
use crate::stage::{Mode, Order, Stage, Viewpoint};
use crate::{
    Ctx, Emit, EntityType, Handle, Loaded, Moment, NewNode, NodeId, NodeOf, Parameter, Recipient,
    Transform, Value,
};

/// Seals [`Nodes`].
pub trait Access {
    #[doc(hidden)]
    fn stage(&self) -> &Stage;
    #[doc(hidden)]
    fn stage_mut(&mut self) -> &mut Stage;
    #[doc(hidden)]
    fn viewpoint(&self) -> Viewpoint;
}

/// What both game code, through a [`World`](crate::World), and entities, through a [`Ctx`], can do.
///
/// Nothing here panics on a dead node: reading gives nothing, and changing does nothing.
pub trait Nodes: Access {
    /// Queues a call of an input on each node that a target reaches. The next tick delivers it.
    #[inline]
    fn fire(&mut self, target: impl Recipient, input: &str, parameter: impl Parameter) {
        self.fire_after(Duration::ZERO, target, input, parameter);
    }

    /// Fires with an activator, or with none.
    #[inline]
    fn fire_as(
        &mut self,
        activator: impl Into<Option<NodeId>>,
        target: impl Recipient,
        input: &str,
        parameter: impl Parameter,
    ) {
        let from = Viewpoint { activator: activator.into(), ..self.viewpoint() };
        let order = Order { from, input, mode: Mode::Public, delay: Duration::ZERO };
        parameter.give(|text, values| self.stage_mut().fire(order, target.address(), text, values));
    }

    /// Fires after a delay. The target is resolved when the delay ends.
    #[inline]
    fn fire_after(
        &mut self,
        delay: Duration,
        target: impl Recipient,
        input: &str,
        parameter: impl Parameter,
    ) {
        let order = Order { from: self.viewpoint(), input, mode: Mode::Public, delay };
        parameter.give(|text, values| self.stage_mut().fire(order, target.address(), text, values));
    }

    /// Adds a connection after the node's others. One that cannot work is reported and left out.
    fn connect(&mut self, sender: impl Into<NodeId>, connection: Connection) {
        self.stage_mut().connect(sender.into(), &connection, None);
    }

    /// Removes the connections of an output. What they have queued still arrives.
    fn disconnect(&mut self, sender: impl Into<NodeId>, output: impl Emit) {
        let (stage, sender) = (self.stage_mut(), sender.into());
        match output.key(stage, sender) {
            Ok(key) => stage.disconnect(sender, key),
            Err(finding) => stage.report_call(finding, Some(sender)),
        }
    }

    /// A node's connections, with the times that each has left.
    fn connections(&self, sender: impl Into<NodeId>) -> Vec<Connection> {
        self.stage().connections(sender.into()).map(|(_, connection)| connection).collect()
    }

    /// The first node that a target reaches.
    fn find(&self, target: impl AsRef<str>) -> Option<NodeId> {
        self.stage().find(target.as_ref(), self.viewpoint())
    }

    /// Every node that a target reaches, in the order they were spawned.
    fn resolve(&self, target: impl AsRef<str>) -> Vec<NodeId> {
        self.stage().resolve(target.as_ref(), self.viewpoint())
    }

    /// Adds a node. Its `#[spawn]` method runs as soon as no other entity is running.
    ///
    /// Under a dead parent nothing is spawned, and the handle is a dead one.
    fn spawn(&mut self, node: impl Into<NewNode>) -> NodeId {
        let sender = self.viewpoint().sender;
        let node = self.stage_mut().spawn(node.into(), sender);
        self.stage_mut().settle();
        node
    }

    /// Describes a copy of a node, to be spawned: its class, keys, groups, place and connections,
    /// but not its targetname or children.
    ///
    /// An entity that was made from a class's name and keys, as a level's are, is copied as those
    /// say. Any other is copied with its properties as they are now, and so cannot copy itself.
    fn template(&self, node: impl Into<NodeId>) -> Option<NewNode> {
        self.stage().template(node.into())
    }

    /// Makes a map at `/root/<file stem>` with a node for each of a level's entities.
    ///
    /// What is wrong in the level is reported as diagnostics, and the rest loads.
    fn load(&mut self, level: &Level) -> Loaded {
        self.load_as(level, NewNode::map())
    }

    /// Loads a level into a map with a name, parent, place or [`Space`](crate::Space) of its own.
    fn load_as(&mut self, level: &Level, map: NewNode) -> Loaded {
        let sender = self.viewpoint().sender;
        let loaded = self.stage_mut().load(level, map, sender);
        self.stage_mut().settle();
        loaded
    }

    /// Removes a node and its descendants. What they have queued still arrives, unless their map dies.
    fn kill(&mut self, node: impl Into<NodeId>) {
        self.stage_mut().kill(node.into());
    }

    /// Whether a node exists and has not been killed.
    fn is_alive(&self, node: impl Into<NodeId>) -> bool {
        self.stage().is_alive(node.into())
    }

    /// A node's entity, or a base that it includes. An entity that is running is out of reach.
    fn get<T: EntityType>(&self, node: impl Handle<T>) -> Option<&T> {
        self.stage().get(node.into())
    }

    /// As [`get`](Self::get), to change it.
    fn get_mut<T: EntityType>(&mut self, node: impl Handle<T>) -> Option<&mut T> {
        self.stage_mut().get_mut(node.into())
    }

    /// A handle that says what a node holds, if it holds a `T`.
    fn node_of<T: EntityType>(&self, node: impl Into<NodeId>) -> Option<NodeOf<T>> {
        let (stage, node) = (self.stage(), node.into());
        stage.class_of(node).filter(|_| stage.is_alive(node))?.part(TypeId::of::<T>())?;
        Some(NodeOf::new(node))
    }

    /// Runs any method of an entity that needs a [`Ctx`].
    fn with<T: EntityType>(
        &mut self,
        node: impl Handle<T>,
        run: impl FnOnce(&mut T, &mut Ctx<'_>),
    ) -> bool {
        self.with_result(node, run).is_some()
    }

    /// As [`with`](Self::with), and gives what `run` returns.
    fn with_result<T: EntityType, R>(
        &mut self,
        node: impl Handle<T>,
        run: impl FnOnce(&mut T, &mut Ctx<'_>) -> R,
    ) -> Option<R> {
        let (node, activator) = (node.into(), self.viewpoint().activator);
        let stage = self.stage_mut();
        let route =
            stage.class_of(node).filter(|_| stage.is_alive(node))?.part(TypeId::of::<T>())?;
        let result = stage.lend(node, |entity, stage| {
            Some(run(
                route.follow_mut(entity).downcast_mut()?,
                &mut Ctx::new(stage, node, activator),
            ))
        });
        stage.settle();
        result?
    }

    /// Each entity that is a `T` or includes one: class by class, in the order they were spawned.
    fn iter<T: EntityType>(&self) -> impl Iterator<Item = (NodeId, &T)> {
        let stage = self.stage();
        let classes =
            stage.registry.all().iter().filter(|class| class.part(TypeId::of::<T>()).is_some());
        let nodes = classes.flat_map(|class| stage.slots.roster(class.id));
        nodes.filter_map(|&node| Some((node, stage.get(node)?)))
    }

    /// Runs [`with`](Self::with) on each entity that [`iter`](Self::iter) gives at the start.
    fn for_each<T: EntityType>(&mut self, mut run: impl FnMut(&mut T, &mut Ctx<'_>)) {
        for node in Vec::from_iter(self.iter::<T>().map(|(node, _)| node)) {
            self.with(node, &mut run);
        }
    }

    /// The name of a node's class, even of one that no type has.
    fn class_name(&self, node: impl Into<NodeId>) -> Option<&str> {
        self.stage().class_name(node.into())
    }

    /// A property's value, by any of its names. Every node has `targetname`, `position` and `visible`.
    fn property(&self, node: impl Into<NodeId>, name: &str) -> Option<Value> {
        self.stage().property(node.into(), name)
    }

    /// The `#[save]` fields of a node's entity and of its bases, such as a counter's `value`. Those
    /// that no [`Value`] can hold are left out. It is slow, and meant for tools and tests.
    #[cfg(feature = "save")]
    fn saved_fields(&self, node: impl Into<NodeId>) -> Vec<(&'static str, Value)> {
        self.stage().saved_fields(node.into())
    }

    /// A key as the level wrote it, whether or not the class declares it.
    fn key(&self, node: impl Into<NodeId>, key: &str) -> Option<&str> {
        self.stage().key(node.into(), key)
    }

    /// The box around a brush entity, relative to its position, if the level was read with bounds.
    fn bounds(&self, node: impl Into<NodeId>) -> Option<Bounds> {
        self.stage().slots.details(node.into()).source()?.bounds
    }

    /// The name that connections reach a node by.
    fn targetname(&self, node: impl Into<NodeId>) -> Option<&str> {
        self.stage().targetname(node.into())
    }

    /// Sets a node's targetname. Empty text removes it.
    fn set_targetname(&mut self, node: impl Into<NodeId>, name: impl Into<Arc<str>>) {
        self.stage_mut().set_targetname(node.into(), Some(name.into()));
    }

    /// A node's segment of a path.
    fn name(&self, node: impl Into<NodeId>) -> Option<&str> {
        self.stage().scene.name(node.into())
    }

    /// Sets a node's segment of a path. Its targetname is untouched.
    fn set_name(&mut self, node: impl Into<NodeId>, name: impl Into<Arc<str>>) {
        self.stage_mut().set_name(node.into(), name.into());
    }

    /// A node's targetname, else its node name, else empty text.
    fn label(&self, node: impl Into<NodeId>) -> &str {
        self.stage().label(node.into()).unwrap_or_default()
    }

    /// A node's groups, sorted.
    fn groups(&self, node: impl Into<NodeId>) -> &[Arc<str>] {
        self.stage().slots.details(node.into()).groups()
    }

    /// Puts a node in a group.
    fn add_to_group(&mut self, node: impl Into<NodeId>, group: impl Into<Arc<str>>) {
        let node = node.into();
        let groups = self.groups(node).iter().cloned().chain([group.into()]).collect();
        self.stage_mut().set_groups(node, groups);
    }

    /// Takes a node out of a group.
    fn remove_from_group(&mut self, node: impl Into<NodeId>, group: &str) {
        let node = node.into();
        let groups =
            self.groups(node).iter().filter(|other| ***other != *group.trim()).cloned().collect();
        self.stage_mut().set_groups(node, groups);
    }

    /// A node's parent. A child of `/root` has none.
    fn parent(&self, node: impl Into<NodeId>) -> Option<NodeId> {
        self.stage().scene.parent(node.into())
    }

    /// Moves a node under another, or under `/root`, and keeps its local transform.
    ///
    /// Gives false, and does nothing, if either is dead or the node would be its own ancestor.
    fn set_parent(&mut self, node: impl Into<NodeId>, parent: impl Into<Option<NodeId>>) -> bool {
        self.stage_mut().set_parent(node.into(), parent.into())
    }

    /// The children of a node, or of `/root`.
    fn children(&self, parent: impl Into<Option<NodeId>>) -> Vec<NodeId> {
        let mut children = Vec::new();
        self.stage().scene.children(parent.into(), &mut children);
        children.retain(|&child| self.is_alive(child));
        children
    }

    /// The nearest map at or above a node.
    fn map_of(&self, node: impl Into<NodeId>) -> Option<NodeId> {
        let stage = self.stage();
        let mut line = std::iter::successors(Some(node.into()), |&node| stage.scene.parent(node));
        stage.slots.map(stage.slots.scope_under(line.find(|&node| stage.slots.get(node).is_some())))
    }

    /// Where a node is in world space.
    fn position(&self, node: impl Into<NodeId>) -> Option<Vec3> {
        self.stage().position(node.into())
    }

    /// Moves a node to a place in world space.
    fn set_position(&mut self, node: impl Into<NodeId>, position: impl Into<Vec3>) {
        self.stage_mut().set_position(node.into(), position.into());
    }

    /// Where a node is and how it is turned, relative to its parent.
    fn transform(&self, node: impl Into<NodeId>) -> Option<Transform> {
        let (scene, node) = (&self.stage().scene, node.into());
        scene.contains(node).then(|| scene.transform(node))
    }

    /// Sets a node's local transform.
    fn set_transform(&mut self, node: impl Into<NodeId>, transform: Transform) {
        let (stage, node) = (self.stage_mut(), node.into());
        if stage.is_alive(node) {
            stage.scene.set_transform(node, transform);
        }
    }

    /// A node's own visible flag.
    fn is_visible(&self, node: impl Into<NodeId>) -> bool {
        self.stage().scene.is_visible(node.into())
    }

    /// Sets a node's own visible flag.
    fn set_visible(&mut self, node: impl Into<NodeId>, visible: bool) {
        let (stage, node) = (self.stage_mut(), node.into());
        if stage.is_alive(node) {
            stage.scene.set_visible(node, visible);
        }
    }

    /// A node's own processing flag.
    fn is_processing(&self, node: impl Into<NodeId>) -> bool {
        self.stage().is_processing(node.into())
    }

    /// Starts or stops the `#[process]` methods of a node and its descendants.
    fn set_processing(&mut self, node: impl Into<NodeId>, processing: bool) {
        self.stage_mut().set_processing(node.into(), processing);
    }

    /// The clock. During an input, it is the moment when that input was due.
    fn time(&self) -> Duration {
        Duration::from_nanos(self.stage().queue.now)
    }

    /// The [`time`](Self::time), in the form that an entity should keep and save.
    fn now(&self) -> Moment {
        Moment { nanos: self.stage().queue.now.into() }
    }

    /// A number from 0 up to but not including 1, which depends only on the world's seed.
    fn random(&mut self) -> f64 {
        self.stage_mut().random.f64()
    }

    /// Adds a value of the game's own for inputs to reach, in place of any other of its type.
    fn insert_data<T: Any + Send + Sync>(&mut self, data: T) {
        self.stage_mut().data.insert(TypeId::of::<T>(), Box::new(data));
    }

    /// The value of this type that the game added.
    fn data<T: Any>(&self) -> Option<&T> {
        self.stage().data.get(&TypeId::of::<T>())?.downcast_ref()
    }

    /// As [`data`](Self::data), to change it.
    fn data_mut<T: Any>(&mut self) -> Option<&mut T> {
        self.stage_mut().data.get_mut(&TypeId::of::<T>())?.downcast_mut()
    }

    /// The scene, if it is of this type. An engine's plugin builds on this.
    #[inline]
    fn scene<S: Scene>(&self) -> Option<&S> {
        (&self.stage().scene as &dyn Any).downcast_ref()
    }

    /// As [`scene`](Self::scene), to change it. Lookups follow once no entity is running.
    #[inline]
    fn scene_mut<S: Scene>(&mut self) -> Option<&mut S> {
        (self.stage_mut().scene_mut() as &mut dyn Any).downcast_mut()
    }
}
