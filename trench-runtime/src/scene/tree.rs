use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use glam::{Quat, Vec3};

use super::Scene;
use super::listing::Listing;
use crate::ring::{Linked, Links, Ring};
use crate::stage::lock;
use crate::{NodeId, Transform};

/// The scene of a [`World`](crate::World) that has no engine around it.
#[derive(Default)]
pub struct Tree {
    places: Vec<Place>,
    roots: Ring,
    free: Vec<u32>,
    /// For the parents that a path has led through.
    listings: Mutex<HashMap<Option<NodeId>, Listing>>,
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

    fn listings(&mut self) -> &mut HashMap<Option<NodeId>, Listing> {
        self.listings.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn list(&mut self, node: NodeId, is_new: bool) {
        let parent = self.place(node).parent;
        if self.listings().contains_key(&parent)
            && let Some(name) = self.place(node).name.clone()
            && let Some(listing) = self.listings().get_mut(&parent)
            && !listing.add(&name, node, is_new)
        {
            self.listings().remove(&parent);
        }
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
        self.list(node, true);
        node
    }

    fn despawn(&mut self, node: NodeId) {
        self.detach(node);
        self.listings().remove(&Some(node));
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
        self.list(node, false);
    }

    fn children(&self, parent: Option<NodeId>, children: &mut Vec<NodeId>) {
        let ring = parent.map_or(Some(self.roots), |parent| Some(self.get(parent)?.children));
        let id = |index| NodeId::from_parts(index, self.places[index as usize].generation);
        children.extend(ring.unwrap_or_default().iter(&self.places).map(id));
    }

    fn children_named(&self, parent: Option<NodeId>, name: &str, children: &mut Vec<NodeId>) {
        let mut listings = lock(&self.listings);
        let listing = listings.entry(parent).or_insert_with(|| {
            let mut all = Vec::new();
            self.children(parent, &mut all);
            Listing::new(all.into_iter().filter_map(|it| Some((self.get(it)?.name.as_ref()?, it))))
        });
        let is_there =
            |child: &NodeId| self.parent(*child) == parent && self.name(*child) == Some(name);
        children.extend(listing.get(name).iter().copied().filter(is_there));
    }

    fn name(&self, node: NodeId) -> Option<&str> {
        self.get(node)?.name.as_deref()
    }

    fn set_name(&mut self, node: NodeId, name: Arc<str>) {
        self.place(node).name = Some(name);
        self.list(node, false);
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
