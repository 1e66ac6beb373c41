use std::fmt;
use std::sync::Arc;

use glam::{Quat, Vec3};

use super::Scene;
use crate::ring::{Linked, Links, Ring};
use crate::{NodeId, Transform};

/// The scene of a [`World`](crate::World) that has no engine around it.
#[derive(Default)]
pub struct Tree {
    places: Vec<Place>,
    roots: Ring,
    free: Vec<u32>,
}

#[derive(Default)]
struct Place {
    /// `None` while the place is free.
    name: Option<Arc<str>>,
    position: Vec3,
    /// A `Quat`'s alignment would pad every node.
    rotation: [f32; 4],
    parent: Option<NodeId>,
    children: Ring,
    siblings: Links,
    generation: u32,
    hidden: bool,
}

impl Linked for Place {
    fn links(&self) -> Links {
        self.siblings
    }

    fn links_mut(&mut self) -> &mut Links {
        &mut self.siblings
    }
}

impl Tree {
    fn get(&self, node: NodeId) -> Option<&Place> {
        let place = self.places.get(node.index() as usize)?;
        (place.generation == node.generation() && place.name.is_some()).then_some(place)
    }

    fn place(&mut self, node: NodeId) -> &mut Place {
        &mut self.places[node.index() as usize]
    }

    fn children_of(&mut self, parent: Option<NodeId>) -> &mut Ring {
        match parent {
            Some(parent) => &mut self.place(parent).children,
            None => &mut self.roots,
        }
    }

    fn attach(&mut self, node: NodeId, parent: Option<NodeId>) {
        self.place(node).parent = parent;
        let siblings = *self.children_of(parent);
        *self.children_of(parent) = siblings.with(&mut self.places, node.index());
    }

    fn detach(&mut self, node: NodeId) {
        let parent = self.place(node).parent;
        let siblings = *self.children_of(parent);
        *self.children_of(parent) = siblings.without(&mut self.places, node.index());
    }
}

impl Scene for Tree {
    fn spawn(&mut self, parent: Option<NodeId>, name: Arc<str>, transform: Transform) -> NodeId {
        let index = self.free.pop().unwrap_or_else(|| {
            self.places.push(Place::default());
            u32::try_from(self.places.len() - 1).expect("a world holds fewer than 2^32 nodes")
        });
        let place = &mut self.places[index as usize];
        place.name = Some(name);
        let node = NodeId::from_parts(index, place.generation);
        self.set_transform(node, transform);
        self.attach(node, parent);
        node
    }

    fn despawn(&mut self, node: NodeId) {
        self.detach(node);
        let generation = node.generation() + 1;
        *self.place(node) = Place { generation, ..Place::default() };
        // A place that has run out of generations is retired, so that no handle is ever reused.
        if generation < u32::MAX {
            self.free.push(node.index());
        }
    }

    fn contains(&self, node: NodeId) -> bool {
        self.get(node).is_some()
    }

    fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.get(node)?.parent
    }

    fn set_parent(&mut self, node: NodeId, parent: Option<NodeId>) {
        self.detach(node);
        self.attach(node, parent);
    }

    fn children(&self, parent: Option<NodeId>, children: &mut Vec<NodeId>) {
        let ring = parent.map_or(Some(self.roots), |parent| Some(self.get(parent)?.children));
        let id = |index| NodeId::from_parts(index, self.places[index as usize].generation);
        children.extend(ring.unwrap_or_default().iter(&self.places).map(id));
    }

    fn name(&self, node: NodeId) -> Option<&str> {
        self.get(node)?.name.as_deref()
    }

    fn set_name(&mut self, node: NodeId, name: Arc<str>) {
        self.place(node).name = Some(name);
    }

    fn transform(&self, node: NodeId) -> Transform {
        self.get(node).map_or_else(Transform::default, |place| Transform {
            position: place.position,
            rotation: Quat::from_array(place.rotation),
        })
    }

    fn set_transform(&mut self, node: NodeId, transform: Transform) {
        let place = self.place(node);
        (place.position, place.rotation) = (transform.position, transform.rotation.to_array());
    }

    fn is_visible(&self, node: NodeId) -> bool {
        self.get(node).is_some_and(|place| !place.hidden)
    }

    fn set_visible(&mut self, node: NodeId, visible: bool) {
        self.place(node).hidden = !visible;
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tree").field("nodes", &(self.places.len() - self.free.len())).finish()
    }
}
