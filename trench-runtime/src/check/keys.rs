//! What can be wrong with an entity's keys, beyond a value that does not fit.

use trench_level::{Code, Connection, Entity, Finding, Property};

use super::arguments::{cut, doubt};
use super::reach::must_match;
use super::wires::Checker;
use crate::diagnostic::quoted;
use crate::plan::place;
use crate::registry::Member;
use crate::stage::Stage;
use crate::target::stray_star;
use crate::{Kind, NodeId};

impl Checker<'_> {
    /// `has_call` says that the entity's target is checked with the rest of its call.
    pub(super) fn keys(&mut self, node: NodeId, entity: &Entity, has_call: bool) {
        self.groups(node, entity);
        let Some(class) = self.stage.class_of(node) else { return };
        let declared = entity.properties.iter().filter_map(|it| class.property(&it.key));
        let set: foldhash::HashSet<_> = declared.map(|property| property.name()).collect();
        for key in &entity.properties {
            let finding = match class.property(&key.key) {
                Some(property) => self.value(node, property, key, has_call),
                None => self.idle_key(node, class, entity, key, &set),
            };
            finding.into_iter().for_each(|finding| self.report(finding, key.line));
        }
    }

    fn value(
        &mut self,
        node: NodeId,
        property: &Member,
        Property { key, value, .. }: &Property,
        has_call: bool,
    ) -> Option<Finding> {
        let value = value.trim();
        match property.args[0].ty.kind {
            Kind::Target if !has_call && self.reach.of(self.stage, value, node).is_empty() => {
                let help = match must_match(value) {
                    true => stray_star(value),
                    false => Some(self.groups.slip(value)?),
                };
                let (value, name) = (quoted(value), self.stage.describe(node));
                let message = format!("{value}, the `{key}` of {name}, matches no node");
                let mut finding = Finding::new(Code::NoTarget, 0, message);
                finding.help = help;
                Some(finding)
            }
            Kind::Integer => {
                let number = value.parse().ok().filter(|number: &f64| number.is_finite())?;
                cut(&place(&self.stage.describe(node), property, 0), value, number)
            }
            _ => None,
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
