//! What every node answers to, behind its entity's own inputs and properties.

use crate::prelude::*;
use crate::stage::Stage;

#[entity(base)]
#[derive(Default)]
pub(crate) struct Builtins;

#[entity]
impl Builtins {
    /// Removes the node and its descendants.
    #[input]
    fn kill(&self, ctx: &mut Ctx) {
        ctx.kill(ctx.node());
    }

    /// Makes the node visible, and starts its processing.
    #[input(alias = "enable")]
    fn show(&self, ctx: &mut Ctx) {
        ctx.set_visible(ctx.node(), true);
        ctx.set_processing(ctx.node(), true);
    }

    /// Makes the node invisible, and stops its processing. It still receives inputs.
    #[input(alias = "disable")]
    fn hide(&self, ctx: &mut Ctx) {
        ctx.set_visible(ctx.node(), false);
        ctx.set_processing(ctx.node(), false);
    }

    /// Makes a visible node invisible, and the reverse.
    #[input]
    fn toggle(&self, ctx: &mut Ctx) {
        ctx.set_visible(ctx.node(), !ctx.is_visible(ctx.node()));
    }
}

/// These live in the node and not in a field, so they are set through methods.
#[entity(base)]
#[derive(Default)]
pub(crate) struct NodeProperties;

#[entity]
impl NodeProperties {
    #[input]
    fn targetname(&self, ctx: &mut Ctx, targetname: &str) {
        ctx.set_targetname(ctx.node(), targetname);
    }

    #[input]
    fn position(&self, ctx: &mut Ctx, position: Point) {
        ctx.set_position(ctx.node(), position.0);
    }

    #[input]
    fn visible(&self, ctx: &mut Ctx, visible: bool) {
        ctx.set_visible(ctx.node(), visible);
    }
}

impl NodeProperties {
    pub(crate) fn read(stage: &Stage, node: NodeId, folded: &str) -> Option<Value> {
        Some(match folded {
            _ if !stage.is_alive(node) => return None,
            "targetname" => Value::Text(stage.targetname(node).unwrap_or_default().into()),
            "position" => Value::Vector(stage.position(node)?),
            "visible" => Value::Bool(stage.scene.is_visible(node)),
            _ => return None,
        })
    }
}
