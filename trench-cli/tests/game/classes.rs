use trench_runtime::prelude::*;

#[derive(Choices, Clone, Copy, Default)]
pub(crate) enum Metal {
    /// Rusts.
    #[default]
    Iron,
    Gold,
}

/// A "door"] in C:\
/// on two lines.
#[entity(brush, color = [255, 128, 0])]
pub(crate) struct Door {
    /// Hit points.
    #[property(default = 100)]
    health: i32,
    #[property(default = 0.5)]
    speed: f32,
    #[property]
    metal: Metal,
    #[property(default = "say \"hi\"")]
    greeting: String,
    #[property]
    next: Target,
    #[property]
    locked: bool,
    #[property(name = "odd\"name")]
    odd: bool,
    #[save]
    uses: u32,
}

#[entity]
#[expect(dead_code, reason = "some outputs are only checked, and never emitted")]
impl Door {
    #[output]
    pub(crate) fn locked();
    #[output]
    pub(crate) fn moved(to: Vec3);
    #[output]
    pub(crate) fn damaged(health: i32);
    #[output]
    pub(crate) fn spoke(words: String);
    #[output]
    pub(crate) fn used(user: NodeId);
    #[output]
    pub(crate) fn dropped(bomb: NodeOf<Bomb>);

    /// Opens it.
    #[input]
    fn open(&self) {}
    #[input]
    fn damage(&self, #[default(1)] _amount: u8) {}
    #[input]
    fn push(&self, _to: Vec3) {}
    #[input]
    fn plate(&self, _metal: Metal) {}
    #[input]
    fn link(&self, _other: NodeOf<Door>) {}
    #[input(private)]
    fn settle(&self) {}
}

#[entity(size = [16, 16, 32])]
#[derive(Default)]
pub(crate) struct Bomb;

#[entity]
impl Bomb {
    #[input]
    fn pack(&self, _grams: u32, _case: Metal) {}

    #[spawn]
    fn spawn(&self) {
        panic!("a bomb was spawned");
    }
}
