//! x
use trench_runtime::prelude::*;
#[derive(Choices, Default)]
enum Mode {
    #[default]
    Slow,
    VeryFast = 5,
}
#[entity(base)]
#[derive(Default)]
struct B {
    #[property]
    on: bool,
}
/// Doc
#[entity(class = "prop_crate", alias="x", size=[1,2.5,3], color=[1,2,3], brush)]
struct Crate {
    #[property(default = 100)]
    health: i32,
    #[property(numbered = 3, default = "a")]
    c: [String; 3],
    #[include]
    b: B,
    #[save]
    n: u8,
    #[default(-1.5)]
    f: f32,
    #[property]
    m: Mode,
    #[property]
    o: Option<NodeOf<Self>>,
}
#[entity]
impl Crate {
    const X: i32 = 3;
    #[output]
    fn damaged(health: i32, s: &str);
    #[output(name = "step", numbered = 8)]
    fn nth_step();
    #[output]
    fn step(index: u32);
    #[input(alias = "hurt")]
    fn take(
        &mut self,
        _ctx: &mut Ctx,
        #[default(Self::X)] amount: i32,
        _: Option<NodeId>,
        #[default("x")] _s: &str,
    ) {
        self.health -= amount;
        let _ = (Self::damaged(1, ""), Self::nth_step(1), Self::step(1), self.f);
    }
    #[input]
    fn look(&self, _s: &str) -> Result<(), &str> {
        Ok(())
    }
    #[process]
    fn p(&mut self, _c: &mut Ctx<'_>, _dt: f32) {}
    #[spawn]
    #[input(private)]
    fn s(&mut self) {}
}
