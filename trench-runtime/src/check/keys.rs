//! What can be wrong with an entity's keys, beyond a value that does not fit.

use trench_level::{Code, Connection, Entity, Finding, Property};

use super::arguments::{cut, doubt};
use super::reach::must_match;
use super::wires::Checker;
use crate::diagnostic::quoted;
use crate::plan::place;
use crate::registry::Class;
use crate::stage::Stage;
use crate::{Kind, NodeId};

impl Checker<'_> {
    /// `has_call` says that the entity's target is checked with the rest of its call.
    pub(super) fn keys(&mut self, node: NodeId, entity: &Entity, has_call: bool) {
        self.groups(node, entity);
        let Some(class) = self.stage.class_of(node) else { return };
        let declared = entity.properties.iter().filter_map(|it| class.property(&it.key));
        let set: foldhash::HashSet<_> = declared.map(|property| property.name()).collect();
        for Property { key, value, line } in &entity.properties {
            let kind = class.property(key).map(|property| property.args[0].ty.kind);
            if kind.is_none() {
                let Some(near) = self.near_key(class, key) else { continue };
                let (name, key) = (self.stage.describe(node), quoted(key));
                let message = match class.property(near) {
                    Some(near) if !set.contains(near.name()) => {
                        format!("{name} has no property {key}")
                    }
                    // In a `.map`, a misspelt output is only a key.
                    None if value.contains(',') => {
                        format!("the key {key} of {name} is no connection")
                    }
                    _ => continue,
                };
                let finding = Finding::new(Code::UnknownProperty, 0, message);
                self.report(finding.help(format!("did you mean '{near}'?")), *line);
            } else if matches!(kind, Some(Kind::Target))
                && !has_call
                && must_match(value)
                && self.reach.of(self.stage, value, node).is_empty()
            {
                let (value, name) = (quoted(value.trim()), self.stage.describe(node));
                let message = format!("{value}, the `{key}` of {name}, matches no node");
                self.report(Finding::new(Code::NoTarget, 0, message), *line);
            } else if let (Some(Kind::Integer), Some(property)) = (kind, class.property(key))
                && let Ok(number) = value.trim().parse::<f64>()
                && number.is_finite()
            {
                let place = place(&self.stage.describe(node), property, 0);
                cut(&place, value.trim(), number).into_iter().for_each(|it| self.report(it, *line));
            }
        }
    }

    /// An empty group is no mistake, so in play nothing would show that `@x` misses this entity.
    fn groups(&mut self, node: NodeId, entity: &Entity) {
        for group in entity.groups.iter().filter(|group| group.starts_with('@')) {
            let (group, name) = (quoted(group), self.stage.describe(node));
            let finding = doubt(format!("the target {group} does not reach {name} by its group"));
            self.report(finding.help("write the name of a group without the `@`"), entity.line);
        }
    }

    fn near_key(&mut self, class: &'static Class, key: &str) -> Option<&'static str> {
        let near = self.near_keys.entry((class.id, key.to_owned()));
        let names = class.properties.names().chain(class.outputs.names());
        *near.or_insert_with(|| trench_level::nearest(key, names).filter(|near| *near != key))
    }
}

/// The call that a `logic_call` makes, as a connection of the output that goes with it.
#[cfg(feature = "logic")]
pub(super) fn call(stage: &Stage, node: NodeId, entity: &Entity) -> Option<Connection> {
    let call = stage.get::<crate::logic::Call>(node)?;
    let (target, input) = (call.call_target.as_str(), call.method.trim());
    let mut connection = Connection::new("called", target, input).parameter(&call.arguments);
    let method = entity.properties.iter().rfind(|it| crate::name::same_name(&it.key, "method"));
    connection.line = method.map_or(entity.line, |method| method.line);
    (!target.is_empty() && !input.is_empty()).then_some(connection)
}

#[cfg(not(feature = "logic"))]
pub(super) fn call(_: &Stage, _: NodeId, _: &Entity) -> Option<Connection> {
    None
}
