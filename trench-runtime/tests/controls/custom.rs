//! Triggers and modifiers that a game defines.

use trench_runtime::controls::Button::*;
use trench_runtime::controls::trigger::MultiTap;
use trench_runtime::controls::{Bindings, Context, Control, Device, Input, Mapping};
use trench_runtime::prelude::*;

use crate::rig::*;

/// Fires on every `n`th event.
#[trigger]
struct EveryNth {
    #[property(default = 2)]
    n: u32,
    seen: u32,
}

impl Trigger for EveryNth {
    fn evaluate(&mut self, _value: Vec3, _event: &InputEvent) -> bool {
        self.seen += 1;
        self.seen.is_multiple_of(self.n)
    }
}

/// Fires on its third event, whatever comes between.
#[trigger]
#[derive(Default)]
struct Stubborn {
    seen: u32,
}

impl Trigger for Stubborn {
    fn evaluate(&mut self, _value: Vec3, _event: &InputEvent) -> bool {
        self.seen += 1;
        self.seen == 3
    }

    fn reset(&mut self) {}
}

/// Fires a second after pad 7 lets go of its south button.
#[trigger]
#[derive(Default)]
struct Fuse {
    due: Option<Duration>,
}

impl Trigger for Fuse {
    fn evaluate(&mut self, value: Vec3, event: &InputEvent) -> bool {
        let lit = (value, event.device, event.control)
            == (Vec3::ZERO, Device::Pad(7), Control::Button(PadSouth));
        self.due = lit.then(|| event.time + ms(1000));
        false
    }

    fn tick(&mut self, _value: Vec3, event: &InputEvent) -> bool {
        self.due.take_if(|due| event.time >= *due).is_some()
    }

    fn is_waiting(&self) -> bool {
        self.due.is_some()
    }
}

#[modifier]
#[derive(Default)]
struct Reciprocal {
    #[property]
    offset: f32,
}

impl Modifier for Reciprocal {
    fn apply(&mut self, value: Vec3) -> Vec3 {
        Vec3::new((value.x + self.offset).recip(), 0.0, 0.0)
    }
}

#[test]
fn each_mapping_has_its_own_instance_with_its_own_properties() {
    let third = "action = 'b', button = 'KeyB', triggers = { type = 'EveryNth', n = 3 }";
    let mut rig = Rig::new(&[&space("'every_nth'"), third]);
    assert_eq!([rig.press(Space), rig.click(KeyB)].concat(), NOTHING);
    assert_eq!([rig.release(Space), rig.press(KeyB)].concat(), ["a false", "b true"]);
}

#[test]
fn a_change_of_the_stack_resets_state_and_keeps_properties() {
    let mut rig = Rig::with(&[&space("{ type = 'every_nth', n = 3 }")], &[context("hud", &[])]);
    assert_eq!([rig.click(Space), rig.push("hud"), rig.click(Space)].concat(), NOTHING);
    assert_eq!(rig.press(Space), ["a true"]);
}

#[test]
fn a_trigger_can_override_reset() {
    let mut rig = Rig::with(&[&space("'stubborn'")], &[context("hud", &[])]);
    assert_eq!([rig.click(Space), rig.push("hud"), rig.press(Space)].concat(), ["a true"]);
}

#[test]
fn a_waiting_trigger_gets_ticks_with_nothing_held() {
    let mut rig = Rig::new(&["action = 'boom', button = 'PadSouth', triggers = 'fuse'"]);
    let _ = (rig.pad(7, Input::Press(PadSouth)), rig.pad(7, Input::Release(PadSouth)));
    assert_eq!([999, 1000, 3000].map(|at| rig.tick(at).len()), [0, 1, 0]);
}

#[test]
fn a_modifier_cannot_make_an_action_stick_or_go_infinite() {
    let mut rig =
        Rig::new(&[&format!("{STEER}, modifiers = {{ type = 'reciprocal', offset = 1 }}")]);
    let fired = [1.0, -1.0, 1.0, 0.0].map(|x| rig.stick(x).concat());
    assert_eq!(fired, ["steer 0.5", "steer 0", "steer 0.5", "steer 0"]);
}

#[test]
fn one_built_in_rust_is_written_back_with_its_properties() {
    let mapping = Mapping::new("a", Space).trigger(EveryNth { n: 3, seen: 2 });
    let text = Bindings::new([Context::new("game").mapping(mapping)]).to_toml();
    assert!(text.contains(r#"triggers = [{ type = "every_nth", n = 3 }]"#), "{text}");
    let mut rig = Rig::of(Bindings::parse(&text).unwrap());
    assert_eq!([rig.click(Space).len(), rig.press(Space).len()], [0, 1]);
}

#[test]
#[should_panic(expected = "`count` must be at least 1")]
fn one_built_in_rust_is_validated() {
    let _ = Mapping::new("a", Space).trigger(MultiTap::new(0, ms(100)));
}

#[test]
#[should_panic(expected = "not marked with `#[modifier]`")]
fn an_unmarked_modifier_is_refused() {
    struct Unmarked;
    impl Modifier for Unmarked {
        fn apply(&mut self, value: Vec3) -> Vec3 {
            value
        }
    }
    let _ = Mapping::new("a", Space).modifier(Unmarked);
}

macro_rules! twins {
    ($($module:ident)*) => {$(
        mod $module {
            use trench_runtime::prelude::*;

            #[modifier]
            #[derive(Default)]
            struct Twin;

            impl Modifier for Twin {
                fn apply(&mut self, value: Vec3) -> Vec3 {
                    value
                }
            }
        }
    )*};
}

twins!(left right);

#[test]
fn a_name_that_two_types_share_is_an_error() {
    let text = context("game", &[&format!("{JUMP}, modifiers = 'twin'")]);
    let message = Bindings::parse(&text).unwrap_err().message;
    assert!(
        message.contains("left::Twin` and `") && message.ends_with("right::Twin`"),
        "{message}"
    );
}
