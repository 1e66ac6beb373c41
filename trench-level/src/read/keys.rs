//! The keys that mean the same in every editor.

use glam::Vec3;

use super::Error;
use super::brush::Brushes;
use super::limits::{MAX_FACES, MAX_ITEMS};
use super::text::{excerpt, name};
use crate::{Bounds, Code, Entity, Finding, Level, Property};

/// Far beyond any level, and small enough that sums and rotations stay finite.
const LARGEST: f32 = 1e30;

/// Removes each copy of some keys, and returns the last value of each.
fn take<const N: usize>(entity: &mut Entity, keys: [&str; N]) -> [Option<String>; N] {
    let mut values = [const { None }; N];
    entity.properties.retain_mut(|Property { key, value, .. }| {
        let place = keys.iter().position(|wanted| wanted.eq_ignore_ascii_case(key));
        place.map(|place| values[place] = Some(std::mem::take(value))).is_none()
    });
    values
}

/// Moves the class, the targetname and the parent out of the keys, and reads the groups.
pub(super) fn identify(entity: &mut Entity) {
    let [class, targetname, parent] = take(entity, ["classname", "targetname", "parentname"])
        .map(|value| value.and_then(|value| name(&value)));
    if let Some(class) = class {
        entity.class = class;
    }
    entity.targetname = targetname;
    // Source allows an attachment point after the parent, as in `train,seat`.
    entity.parent = parent.and_then(|parent| parent.split(',').next().and_then(name));
    let groups = entity.get("groups").unwrap_or_default().split([' ', '\t', ',']);
    // One past the limit is enough for the file to be refused.
    entity.groups = groups.filter_map(name).take(MAX_ITEMS + 1).collect();
}

/// The numbers, if they are fit to be a position or angles.
pub(super) fn usable(numbers: [f32; 3]) -> Option<Vec3> {
    numbers.iter().all(|number| number.abs() <= LARGEST).then_some(numbers.into())
}

fn vector<'a>(numbers: impl IntoIterator<Item = &'a str>) -> Option<Vec3> {
    let mut numbers = numbers.into_iter().map(|number| number.parse().ok());
    let three = [numbers.next()??, numbers.next()??, numbers.next()??];
    usable(three).filter(|_| numbers.next().is_none())
}

pub(super) fn not_a_vector(key: &str, text: &str, line: u32) -> Finding {
    let message = format!("`{key}` is `{}`, which is not three numbers", excerpt(text));
    Finding::new(Code::BadProperty, line, message)
}

/// Removes a key that holds a vector. One that does not is reported, and stays among the keys.
fn take_vector(entity: &mut Entity, key: &str, findings: &mut Vec<Finding>) -> Option<Vec3> {
    let Property { value, line, .. } = entity.find(key)?;
    let vector = vector(value.split_whitespace());
    // Editors leave both of these behind for a key that is not set.
    if vector.is_some() || matches!(value.trim(), "" | "0") {
        take(entity, [key]);
    } else {
        findings.push(not_a_vector(key, value, *line));
    }
    vector
}

pub(super) fn is_world(entity: &Entity) -> bool {
    entity.class.eq_ignore_ascii_case("worldspawn")
}

/// Reads `angles`, and says whether there were any.
pub(super) fn turn(entity: &mut Entity, findings: &mut Vec<Finding>) -> bool {
    let angles = take_vector(entity, "angles", findings);
    entity.angles = angles.unwrap_or_default();
    angles.is_some()
}

/// Reads Quake's older keys for a direction. They stay among the keys, as games differ on them.
pub(super) fn face(entity: &mut Entity) {
    let mangle = entity.get("mangle").and_then(|text| vector(text.split_whitespace()));
    let angle = entity.get("angle").and_then(|yaw| vector(["0", yaw.trim(), "0"]));
    let is_light = entity.class.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("light"));
    entity.angles = match (mangle, angle.unwrap_or_default()) {
        // A light's is yaw first, and its pitch counts upwards.
        (Some(mangle), _) if is_light => Vec3::new(0.0 - mangle.y, mangle.x, mangle.z),
        (Some(mangle), _) => mangle,
        (None, Vec3 { y: -1.0, .. }) => Vec3::X * -90.0,
        (None, Vec3 { y: -2.0, .. }) => Vec3::X * 90.0,
        (None, yaw) => yaw,
    };
}

/// Reads `origin`. If the entity has brushes and they are needed, `measure` is asked for them.
pub(super) fn place(
    entity: &mut Entity,
    measure: Option<impl FnOnce(&mut Brushes) -> Result<(), Error>>,
    bounds: bool,
    findings: &mut Vec<Finding>,
) -> Result<(), Error> {
    let origin = take_vector(entity, "origin", findings);
    entity.position = origin.unwrap_or_default();
    let Some(measure) = measure else { return Ok(()) };
    let class = entity.class.to_ascii_lowercase();
    // Compilers merge these into the world, and they may hold most of a level's brushes.
    let scenery = class.starts_with("func_detail") || class == "func_group";
    if is_world(entity) || !bounds && (origin.is_some() || scenery) {
        return Ok(());
    }

    let mut brushes = Brushes::default();
    measure(&mut brushes)?;
    if brushes.too_complex {
        let message = format!("a brush of over {MAX_FACES} faces is not measured");
        findings.push(Finding::new(Code::Unsupported, entity.line, message));
    }
    if let Some(world) = brushes.bounds {
        enclose(entity, world, origin, bounds);
    }
    Ok(())
}

/// Puts an entity at its origin, else in the centre of its brushes, whose box it may `keep`.
pub(super) fn enclose(entity: &mut Entity, brushes: Bounds, origin: Option<Vec3>, keep: bool) {
    let position = origin.unwrap_or(brushes.min.midpoint(brushes.max));
    entity.position = position;
    entity.bounds =
        keep.then_some(Bounds { min: brushes.min - position, max: brushes.max - position });
}

/// Editors save where a child is in the world, and a level holds where it is in its parent.
pub(super) fn make_relative(level: &mut Level) {
    let parents = level.forest().0;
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
