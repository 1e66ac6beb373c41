//! Positions and rotations in world space. They are worked out on request, and so never a frame behind.

use glam::{Affine3A, Quat, Vec3};

use super::Stage;
use crate::{NodeId, Transform};

impl Stage {
    pub(crate) fn position(&self, node: NodeId) -> Option<Vec3> {
        let local = self.scene.contains(node).then(|| self.scene.transform(node).position)?;
        Some(self.ancestors(node).fold(local, |point, above| above.transform_point3(point)))
    }

    pub(crate) fn set_position(&mut self, node: NodeId, position: Vec3) {
        if self.is_alive(node) {
            let to_world = self.ancestors(node).reduce(|below, above| above * below);
            let position =
                to_world.map_or(position, |matrix| matrix.inverse().transform_point3(position));
            self.scene.set_transform(node, Transform { position, ..self.scene.transform(node) });
        }
    }

    pub(super) fn rotation(&self, node: Option<NodeId>) -> Quat {
        let line = std::iter::successors(node, |&node| self.scene.parent(node));
        line.fold(Quat::IDENTITY, |below, node| self.scene.transform(node).rotation * below)
    }

    fn ancestors(&self, node: NodeId) -> impl Iterator<Item = Affine3A> {
        let line = std::iter::successors(self.scene.parent(node), |&node| self.scene.parent(node));
        line.map(|node| {
            let Transform { position, rotation } = self.scene.transform(node);
            Affine3A::from_scale_rotation_translation(self.scene.scale(node), rotation, position)
        })
    }
}
