//! Sets an entity's properties from a level's keys, and reads them back.

use std::sync::Arc;

use trench_level::Property;

use super::deliver::Lookout;
use super::{Stage, Viewpoint};
use crate::builtins::NodeProperties;
use crate::name::fold;
use crate::plan::{Facts, Problem};
use crate::registry::Member;
use crate::{Diagnostic, Kind, Mismatch, NodeId, Target, Value, ValueType};

impl Stage {
    /// Reports each key that does not fit, and leaves its property at the default.
    pub(super) fn apply_keys(&mut self, node: NodeId, keys: &[Property], file: Option<&Arc<str>>) {
        for key in keys {
            if let Err(problem) = self.apply_key(node, key) {
                let mut finding = problem.describe(&self.describe(node), &key.key);
                finding.line = key.line;
                self.reporter
                    .report(Diagnostic { receiver: Some(node), ..Diagnostic::new(finding, file) });
            }
        }
    }

    fn apply_key(
        &mut self,
        node: NodeId,
        Property { key, value: text, .. }: &Property,
    ) -> Result<(), Problem> {
        let own = self.class_of(node).and_then(|class| class.property(key));
        let visible = || {
            key.eq_ignore_ascii_case("visible").then(|| self.registry.node_properties.input(key))?
        };
        let Some(member) = own.or_else(visible) else { return Ok(()) };
        // Editors write every key, and leave blank those that were not filled in.
        if text.trim().is_empty() && !matches!(member.args[0].ty.kind, Kind::Text | Kind::Target) {
            return Ok(());
        }
        let given = Value::Text(text.as_str().into());
        let value = self.read_key(node, member, &given)?;
        let args = std::slice::from_ref(&value);
        match self.entity_mut(node).filter(|_| own.is_some()) {
            Some(entity) => member
                .call(entity, None, args)
                .map_err(|failure| Problem::of_call(member, args, failure))?,
            None => self.scene.set_visible(node, value == Value::Bool(true)),
        }
        Ok(())
    }

    /// Unlike a parameter, a key is never spread and has no placeholders.
    fn read_key(
        &self,
        node: NodeId,
        member: &'static Member,
        given: &Value,
    ) -> Result<Value, Problem> {
        let (ty, scope) = (member.args[0].ty, self.slots.scope_under(Some(node)));
        let unfit = |mismatch| Problem::Mismatch { member, arg: 0, given: given.clone(), mismatch };
        let lookout =
            Lookout { stage: self, scope, from: Viewpoint { sender: Some(node), activator: None } };
        let look_up = |target: Target, kind| match (lookout.first(&target), kind) {
            (None, _) => Err(Problem::NoMatch { member, arg: 0, target: target.to_value() }),
            (Some(found), Kind::NodeOf(entity)) if !lookout.holds(found, entity()) => {
                Err(unfit(Mismatch::new("a node that holds that type")))
            }
            (Some(found), _) => Ok(Value::Node(found)),
        };
        match ty.kind {
            kind if kind.is_node() => look_up(Target::from_value(given).map_err(unfit)?, kind),
            Kind::List(&kind) if kind.is_node() => {
                let targets = Vec::<Target>::from_value(given).map_err(unfit)?;
                targets
                    .into_iter()
                    .map(|target| look_up(target, kind))
                    .collect::<Result<_, _>>()
                    .map(Value::List)
            }
            Kind::Any => Ok(Value::parse(&given.to_string())),
            kind => Ok(self.spaces[self.space_in(scope) as usize]
                .value(kind, (ty.convert)(given).map_err(unfit)?)),
        }
    }

    pub(crate) fn key(&self, node: NodeId, key: &str) -> Option<&str> {
        let keys = &self.slots.details(node).source()?.keys;
        keys.iter().rfind(|other| other.key.eq_ignore_ascii_case(key)).map(|key| key.value.as_str())
    }

    pub(crate) fn property(&self, node: NodeId, name: &str) -> Option<Value> {
        match self.class_of(node).and_then(|class| class.property(name)) {
            Some(member) => member.read(self.entity(node)?),
            None => NodeProperties::read(self, node, &fold(name)),
        }
    }

    pub(crate) fn class_name(&self, node: NodeId) -> Option<&str> {
        self.class_of(node)
            .map(|class| class.name())
            .or_else(|| self.slots.details(node).source()?.class.as_deref())
    }
}
