//! Keys that a class does not declare. Editors write many, and a game can still read them, so one
//! is reported only if it looks meant to do something.

use foldhash::HashSet;
use trench_level::{Code, Entity, Finding, Property};

use super::wires::Checker;
use crate::diagnostic::quoted;
use crate::plan::listed;
use crate::registry::{Class, Member};
use crate::target::Form;
use crate::{NodeId, Value, ValueType, Vec3};

impl Checker<'_> {
    /// `set` has the properties that the entity's other keys set.
    pub(super) fn idle_key(
        &mut self,
        node: NodeId,
        class: &'static Class,
        entity: &Entity,
        Property { key, value, .. }: &Property,
        set: &HashSet<&str>,
    ) -> Option<Finding> {
        let near = self.near_key(class, key);
        let near_property = near.and_then(|near| class.property(near));
        let suggestion = || near.map(|near| format!("did you mean '{near}'?"));
        let is_near_output = near.is_some() && near_property.is_none();
        let (is_wire, help) = if near_property.is_some_and(|near| !set.contains(near.name())) {
            (false, suggestion())
        } else if value.trim().is_empty() {
            return None;
        } else if class.output(key).is_some() && !class.has_state(key) {
            (false, Some("that is one of its outputs, so write a connection".into()))
        } else if is_near_output && value.contains(',') {
            // In a `.map`, a misspelt output is only a key.
            (true, suggestion())
        } else if self.is_connection(node, value) {
            (true, listed("its outputs are", class.outputs().iter().map(Member::name)))
        } else if let Some(help) = misplaced(entity, key, value) {
            (false, Some(help))
        } else if class.has_state(key) && !key.eq_ignore_ascii_case("visible") {
            (false, Some("that field is not a `#[property]`, so a level cannot set it".into()))
        } else {
            return None;
        };
        let (name, key) = (self.stage.describe(node), quoted(key));
        let message = match is_wire {
            true => format!("the key {key} of {name} is no connection"),
            false => format!("{name} has no property {key}"),
        };
        let mut finding = Finding::new(Code::UnknownProperty, 0, message);
        finding.help = help;
        Some(finding)
    }

    fn near_key(&mut self, class: &'static Class, key: &str) -> Option<&'static str> {
        let near = self.near_keys.entry((class.id, key.to_owned()));
        let names = class.properties.names().chain(class.outputs.names());
        *near.or_insert_with(|| trench_level::nearest(key, names).filter(|near| *near != key))
    }

    /// Whether a value opens with a target and an input that it has, as a list of names does not.
    fn is_connection(&mut self, sender: NodeId, value: &str) -> bool {
        let mut fields = value.split(',').map(str::trim);
        let (Some(target), Some(input)) = (fields.next(), fields.next()) else { return false };
        let registry = self.stage.registry;
        let answers = |class: &Class| class.input_or_property(input).is_some();
        let is_shared = answers(&registry.builtins) || answers(&registry.node_properties);
        if let Ok(Form::Activator | Form::Player) = Form::parse(target) {
            return is_shared || registry.classes().any(answers);
        }
        let reached = self.reach.of(self.stage, target, sender);
        reached.iter().any(|it| is_shared || registry.by_id(it.class).is_some_and(answers))
    }
}

/// Advice for a key that was meant for the node, and that its format did not read as such.
fn misplaced(entity: &Entity, key: &str, value: &str) -> Option<String> {
    let is_vector = || Vec3::from_value(&Value::Text(value.into())).is_ok();
    let (editor, toml) = match key.to_ascii_lowercase().as_str() {
        "position" | "origin" if is_vector() => ("origin", "position"),
        "angles" if is_vector() => ("angles", "angles"),
        "parent" | "parentname" if entity.parent.is_none() => ("parentname", "parent"),
        "group" => ("groups", "groups"),
        // An editor's `groups` stays among the keys.
        "groups" if entity.groups.is_empty() => ("groups", "groups"),
        "targetname" if entity.targetname.is_none() => ("targetname", "targetname"),
        _ => return None,
    };
    Some(format!("write `{editor}` in an editor, or in TOML `{toml}` outside `properties`"))
}
