//! Entities that come into being while the level plays.

use trench_runtime::prelude::*;

/// Makes copies of another entity, with its keys and connections.
#[entity(class = "point_spawner", color = [220, 160, 60])]
#[derive(Default)]
#[cfg_attr(feature = "bevy", derive(bevy::prelude::Component))]
pub(crate) struct Spawner {
    /// The entity to copy. It is hidden when the level starts.
    #[property]
    template: Target,
    /// The group that the copies join, since they have no targetname.
    #[property]
    group: String,
}

#[entity]
impl Spawner {
    /// Fires with each copy, which becomes the activator.
    #[output]
    fn spawned(copy: NodeId);

    #[spawn]
    fn hide_template(&self, ctx: &mut Ctx) {
        ctx.fire(&self.template, "hide", ());
    }

    /// Makes one copy, where the spawner stands.
    #[input]
    fn spawn(&self, ctx: &mut Ctx) -> Result<(), String> {
        let copy = ctx.find(&self.template).and_then(|original| ctx.template(original));
        let copy = copy.ok_or_else(|| format!("its template '{}' is missing", self.template))?;
        let here = ctx.here();
        let copy = ctx.spawn(copy.group(&*self.group).position(here).visible(true));
        ctx.emit(Self::spawned(copy));
        Ok(())
    }
}
