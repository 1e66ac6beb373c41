//! The keys that mean the same in every editor.

use glam::Vec3;

use super::text::{excerpt, name};
use crate::{Bounds, Code, Entity, Finding, Level, Property};

/// Far beyond any level, and small enough that sums and rotations stay finite.
const LARGEST: f32 = 1e30;

/// Removes each copy of a key, and returns the last.
fn take(entity: &mut Entity, key: &str) -> Option<Property> {
    entity.properties.extract_if(.., |property| property.key.eq_ignore_ascii_case(key)).last()
}

/// Moves the class, the targetname and the parent out of the keys, and reads the groups.
pub(super) fn identify(entity: &mut Entity) {
    let mut named = |key| take(entity, key).and_then(|property| name(&property.value));
    let (class, targetname, parent) =
        (named("classname"), named("targetname"), named("parentname"));
    if let Some(class) = class {
        entity.class = class;
    }
    entity.targetname = targetname;
    // Source allows an attachment point after the parent, as in `train,seat`.
    entity.parent = parent.and_then(|parent| parent.split(',').next().and_then(name));
    let groups = entity.get("groups").unwrap_or_default().split([' ', '\t', ',']);
    entity.groups = groups.filter_map(name).collect();
}

/// Three numbers that are fit to be a position or angles.
pub(super) fn vector<'a>(numbers: impl IntoIterator<Item = &'a str>) -> Option<Vec3> {
    let mut numbers = numbers.into_iter().map(|number| number.parse().ok());
    let vector = Vec3::new(numbers.next()??, numbers.next()??, numbers.next()??);
    (numbers.next().is_none() && vector.abs().cmple(Vec3::splat(LARGEST)).all()).then_some(vector)
}

pub(super) fn not_a_vector(key: &str, text: &str, line: u32) -> Finding {
    let message = format!("`{key}` is `{}`, which is not three numbers", excerpt(text));
    Finding::new(Code::BadProperty, line, message)
}

/// Gives an entity the box round its brushes. One that is not `placed` moves to the centre.
pub(super) fn enclose(entity: &mut Entity, brushes: Bounds, placed: bool) -> Bounds {
    if !placed {
        entity.position = brushes.min.midpoint(brushes.max);
    }
    Bounds { min: brushes.min - entity.position, max: brushes.max - entity.position }
}

/// Editors save where a child is in the world, and a level holds where it is in its parent.
pub(super) fn make_relative(level: &mut Level) {
    let (parents, _) = level.parents();
    let world: Vec<_> = level.entities.iter().map(|e| (e.position, e.angles)).collect();
    for (entity, parent) in level.entities.iter_mut().zip(parents) {
        let Some((position, angles)) = parent.map(|parent| world[parent]) else { continue };
        entity.position -= position;
        if angles != Vec3::ZERO {
            let undo = level.up.rotation(angles).inverse();
            entity.position = undo * entity.position;
            entity.angles = level.up.angles(undo * level.up.rotation(entity.angles));
        }
    }
}
