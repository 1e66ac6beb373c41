//! The keys that readers turn into an entity's fields, for a class that has them as properties.

use foldhash::HashMap;
use glam::Vec3;

use crate::{Classes, Entity, Level, Property};

type Text = fn(&Entity) -> Option<String>;

const TAKEN: [(&str, Text); 5] = [
    ("classname", |entity| Some(entity.class.clone())),
    ("targetname", |entity| entity.targetname.clone()),
    ("parentname", |entity| entity.parent.clone()),
    ("origin", |entity| Some(vector(entity.position))),
    ("angles", |entity| Some(vector(entity.angles))),
];

/// Each key that an entity lacks and its class wants, with the entity's place in the level.
pub(crate) fn wanted(level: &Level, classes: &dyn Classes) -> Vec<(usize, Property)> {
    let (mut by_class, mut keys) = (HashMap::<_, Vec<_>>::default(), Vec::new());
    for (place, entity) in level.entities.iter().enumerate() {
        let declared = by_class.entry(&entity.class).or_insert_with(|| {
            let has = |key| {
                classes.has_exact_property(&entity.class, key, matches!(key, "origin" | "angles"))
            };
            TAKEN.iter().filter(|(key, _)| has(key)).collect()
        });
        for &&(key, text) in declared.iter().filter(|(key, _)| entity.find(key).is_none()) {
            let property = |value| Property { key: key.into(), value, line: entity.line };
            keys.extend(text(entity).map(|value| (place, property(value))));
        }
    }
    keys
}

fn vector(Vec3 { x, y, z }: Vec3) -> String {
    format!("{x} {y} {z}")
}
