//! TrenchBroom saves its layers and groups as entities, and can leave a layer out of the game.

use foldhash::{HashMap, HashSet};

use super::keys;
use crate::Entity;

/// One of TrenchBroom's layers or groups, by its id.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Container<'a> {
    DefaultLayer,
    Layer(&'a str),
    Group(&'a str),
}

impl<'a> Container<'a> {
    /// The container that this entity of the file stands for.
    fn of(entity: &'a Entity) -> Option<Self> {
        let id = || entity.get("_tb_id").unwrap_or_default().trim();
        match entity.get("_tb_type").map(str::trim) {
            Some(kind) if kind.eq_ignore_ascii_case("_tb_layer") => Some(Self::Layer(id())),
            Some(kind) if kind.eq_ignore_ascii_case("_tb_group") => Some(Self::Group(id())),
            _ => keys::is_world(entity).then_some(Self::DefaultLayer),
        }
    }

    fn holding(entity: &'a Entity) -> Self {
        let id = |key| entity.get(key).map(str::trim).filter(|id| !id.is_empty());
        let layer = || id("_tb_layer").map_or(Self::DefaultLayer, Self::Layer);
        id("_tb_group").map_or_else(layer, Self::Group)
    }
}

/// For each entity of the file, whether it is one of the level.
pub(super) fn exported(entities: &[Entity]) -> Vec<bool> {
    let mut groups: HashMap<_, Vec<_>> = HashMap::default();
    let mut pending = Vec::new();
    for entity in entities {
        let omits = || entity.get("_tb_layer_omit_from_export").is_some_and(|on| on.trim() == "1");
        match Container::of(entity) {
            Some(group @ Container::Group(_)) => {
                groups.entry(Container::holding(entity)).or_default().push(group);
            }
            Some(layer) if omits() => pending.push(layer),
            _ => {}
        }
    }
    let mut omitted = HashSet::default();
    while let Some(container) = pending.pop() {
        omitted.insert(container);
        pending.extend(groups.remove(&container).unwrap_or_default());
    }
    let exported = |entity| match Container::of(entity) {
        Some(container) => container == Container::DefaultLayer,
        None => !omitted.contains(&Container::holding(entity)),
    };
    entities.iter().map(exported).collect()
}
