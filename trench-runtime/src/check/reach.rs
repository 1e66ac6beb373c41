//! Whom each target reaches, class by class, so that a wildcard costs no more than a name.

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashMap;

use crate::NodeId;
use crate::registry::ClassId;
use crate::stage::{Mode, Stage, Viewpoint};
use crate::target::Form;

/// The nodes of one class that one target reaches. There is at least one.
pub(super) struct Receivers {
    pub(super) class: ClassId,
    pub(super) nodes: Vec<NodeId>,
}

#[derive(Default)]
pub(super) struct Reach {
    by_target: HashMap<Box<str>, Rc<[Rc<Receivers>]>>,
}

impl Reach {
    /// All senders are in one map, so only `!self` depends on which is asking.
    pub(super) fn of(
        &mut self,
        stage: &Stage,
        target: &str,
        sender: NodeId,
    ) -> Rc<[Rc<Receivers>]> {
        let resolve = || {
            let mut classes = BTreeMap::<_, Vec<_>>::new();
            for node in stage.resolve(target, Viewpoint { sender: Some(sender), activator: None }) {
                let class = stage.slots.get(node).map_or(ClassId::PLAIN, |slot| slot.class);
                classes.entry(class).or_default().push(node);
            }
            classes.into_iter().map(|(class, nodes)| Rc::new(Receivers { class, nodes })).collect()
        };
        match Form::parse(target) {
            Ok(Form::Sender) => resolve(),
            _ => Rc::clone(self.by_target.entry(target.trim().into()).or_insert_with(resolve)),
        }
    }
}

/// Whether it is a mistake for this target to reach nobody.
pub(super) fn must_match(target: &str) -> bool {
    matches!(Form::parse(target), Ok(Form::Name(_) | Form::Path(_)))
}

/// Whether a wire is one of a player's controls.
pub(super) fn is_control(stage: &Stage, wire: u32) -> bool {
    stage.action_of(wire).mode == Mode::Control
}

/// What a target means on a wire. A control's sender and activator are the player, whom the level
/// may not hold.
pub(super) fn meaning<'t>(stage: &Stage, wire: u32, target: &'t str) -> &'t str {
    match Form::parse(target) {
        Ok(Form::Sender | Form::Activator) if is_control(stage, wire) => "!player",
        _ => target,
    }
}
