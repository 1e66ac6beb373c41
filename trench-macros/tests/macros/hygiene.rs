//! Generated code relies on no name that the user's module could lack or redefine.

use trench_runtime::prelude::*;

use crate::{call, world_with};

#[no_implicit_prelude]
mod bare {
    #[expect(dead_code, non_camel_case_types)]
    mod decoys {
        pub(super) struct Option;
        pub(super) struct Some;
        pub(super) struct None;
        pub(super) struct Result;
        pub(super) struct Ok;
        pub(super) struct Err;
        pub(super) struct Box;
        pub(super) struct Default;
        pub(super) struct Value;
        pub(super) struct usize;
        pub(super) mod core {}
        pub(super) mod std {}
        pub(super) mod inventory {}
    }

    #[allow(unused_imports, clippy::wildcard_imports)]
    use self::decoys::*;

    #[derive(::trench_runtime::Choices)]
    pub(super) enum Mode {
        Off,
        On,
    }

    #[::trench_runtime::entity(base)]
    pub(super) struct Part;

    #[::trench_runtime::entity(size = [1, 1, 1])]
    pub(super) struct Bare {
        #[property(default = Mode::Off, alias = "state")]
        pub(super) mode: Mode,
        #[property(numbered = 2, default = 1)]
        slot: [u8; 2],
        #[include]
        #[default(Part)]
        part: Part,
        #[save]
        pub(super) total: u8,
    }

    #[::trench_runtime::entity]
    impl Bare {
        #[output(numbered = 2)]
        fn added(amount: u8);

        #[input]
        fn add(&mut self, ctx: &mut ::trench_runtime::Ctx<'_>, #[default(2)] amount: u8) {
            self.total += amount;
            ctx.emit(Self::added(1, amount));
        }
    }

    #[::trench_runtime::trigger]
    #[derive(::core::default::Default)]
    pub(super) struct BareTrigger(pub(super) u8);
}

impl Trigger for bare::BareTrigger {
    fn evaluate(&mut self, _: Vec3, _: &InputEvent) -> bool {
        self.0 > 0
    }
}

#[test]
fn the_macros_work_without_the_prelude() {
    let (mut world, node) = world_with("bare");
    call(&mut world, node, "add", "");
    call(&mut world, node, "state", "on");
    let entity = world.get::<bare::Bare>(node).unwrap();
    assert!(matches!(entity, bare::Bare { mode: bare::Mode::On, total: 2, .. }));

    let mut trigger = bare::BareTrigger(1);
    trigger.reset();
    assert_eq!(trigger.0, 0);
}
