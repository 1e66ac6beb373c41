//! What holds after any run of events and changes of the stack.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use trench_runtime::controls::Button::*;
use trench_runtime::controls::{Axis, Bindings, Button, Controls, Devices, Input};
use trench_runtime::{Vec2, Vec3};

use crate::rig::*;

const BUTTONS: &[Button] = &[KeyW, KeyA, KeyD, Space, ShiftLeft, MouseRight, PadSouth];
const AXES: &[Axis] = &[Axis::LeftStickX, Axis::LeftStickY];
const CONTEXTS: &[&str] = &["game", "hud", "menu"];
const FOLLOWERS: &[&str] = &["move", "aim", "steer", "run", "slow", "mixed", "scroll", "up", "nav"];

#[derive(Clone, Debug)]
enum Step {
    Input(u32, Input),
    Tick(u64),
    Push(usize, &'static str),
    Remove(usize, &'static str),
    Devices(usize, Devices),
    Rebind(Button),
}

fn step() -> impl Strategy<Value = Step> {
    let positions = select(&[0.0, 0.1, -0.6, 1.0][..]);
    let input = prop_oneof![
        8 => select(BUTTONS).prop_map(Input::Press),
        5 => select(BUTTONS).prop_map(Input::Release),
        4 => (select(AXES), positions).prop_map(|(axis, at)| Input::Axis(axis, at)),
        2 => (-2..3).prop_map(|by| Input::Motion(Vec2::new(by as f32, 0.0))),
        1 => select(&[Input::Blur, Input::Unplug][..]),
    ];
    let devices = select(vec![Devices::ALL, Devices::KEYBOARD_AND_MOUSE, Devices::pad(1)]);
    prop_oneof![
        20 => (0..2_u32, input).prop_map(|(pad, input)| Step::Input(pad, input)),
        4 => (0..400_u64).prop_map(Step::Tick),
        4 => (0..2_usize, select(CONTEXTS)).prop_map(|(player, name)| Step::Push(player, name)),
        3 => (0..2_usize, select(CONTEXTS)).prop_map(|(player, name)| Step::Remove(player, name)),
        1 => (0..2_usize, devices).prop_map(|(player, devices)| Step::Devices(player, devices)),
        1 => select(BUTTONS).prop_map(Step::Rebind),
    ]
}

fn bindings() -> Bindings {
    let game = [
        MOVE,
        AIM,
        JUMP,
        LOOK,
        "action = 'steer', analog = ['LeftStickX', 'LeftStickY'], modifiers = 'deadzone'",
        "action = 'run', digital = ['KeyA', 'PadSouth'], requires = 'ShiftLeft', unless = 'LeftStickY'",
        "action = 'slow', analog = 'LeftStickX', cooldown = 0.3",
        "action = 'mixed', button = 'PadSouth', cooldown = 0.1, \
            triggers = ['on_change', 'hold', { type = 'continuous', pulse = true }]",
    ];
    let hud = [
        "action = 'up', button = 'KeyW', triggers = 'on_change'",
        "action = 'scroll', analog = 'LeftStickY', passthrough = true",
    ];
    let menu = ["action = 'nav', digital = ['KeyA', 'KeyD']", "action = 'close', button = 'Space'"];
    let text = context("game", &game) + &context("hud", &hud) + &exclusive("menu", &menu);
    Bindings::parse(&text).unwrap()
}

/// Plays the steps with two players, and then lets go of everything.
fn play(steps: &[Step]) -> Controls {
    let mut controls = Controls::new(bindings());
    controls.add_player(Devices::pad(1));
    (0..2).for_each(|player| controls.player_mut(player).push("game").unwrap());
    let (mut now, mut aim) = (ms(0), MouseRight);
    for step in steps {
        match *step {
            Step::Input(pad, input) => controls.handle_pad(pad, input, now),
            Step::Tick(millis) => {
                now += ms(millis);
                controls.tick(now);
            }
            Step::Push(player, name) => controls.player_mut(player).push(name).unwrap(),
            Step::Remove(player, name) => _ = controls.player_mut(player).remove(name).unwrap(),
            Step::Devices(player, devices) => controls.player_mut(player).set_devices(devices),
            Step::Rebind(to) => {
                controls.rebind("game", "aim", std::mem::replace(&mut aim, to), to).unwrap();
            }
        }
    }
    let releases = BUTTONS.iter().map(|&button| Input::Release(button));
    for input in releases.chain(AXES.iter().map(|&axis| Input::Axis(axis, 0.0))) {
        (0..2).for_each(|pad| controls.handle_pad(pad, input, now));
    }
    controls
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn nothing_rests_at_non_zero_once_everything_is_released(steps in prop::collection::vec(step(), 0..80)) {
        let controls = play(&steps);
        for player in 0..2 {
            for action in FOLLOWERS {
                prop_assert_eq!(controls.player(player).value(action), Ok(Vec3::ZERO), "{}", action);
            }
        }
    }

    #[test]
    fn all_goes_quiet_and_the_next_press_counts(steps in prop::collection::vec(step(), 0..80)) {
        let mut rig = Rig::of(Bindings::parse(&context("game", &[])).unwrap());
        rig.controls = play(&steps);
        let _ = (rig.tick(50_000), rig.tick(60_000));
        prop_assert_eq!(rig.tick(70_000), NOTHING);
        prop_assert_eq!(rig.controls.value("look"), Ok(false));

        let player = rig.controls.player(0);
        let owner = player.contexts().rfind(|&name| name != "hud").filter(|_| player.devices().keyboard);
        let expected = owner.map(|name| if name == "game" { "jump true" } else { "close true" });
        let fired = rig.press(Space);
        prop_assert_eq!(fired.iter().map(String::as_str).find(|one| one.starts_with(['j', 'c'])), expected);
    }

    #[test]
    fn no_damaged_file_causes_a_panic(cut in 0..900_usize, length in 0..12_usize, patch in "[\\[\\]{}=,.#'\"\n0a-]{0,3}") {
        let mut text = bindings().to_toml();
        text.replace_range(cut..cut + length, &patch);
        match Bindings::parse(&text) {
            Ok(read) => prop_assert_eq!(Bindings::parse(&read.to_toml()).unwrap().to_toml(), read.to_toml()),
            Err(error) => prop_assert!((1..=text.lines().count() + 1).contains(&(error.line as usize))),
        }
    }
}
