use trench_runtime::Vec2;
use trench_runtime::controls::Button::*;
use trench_runtime::controls::{Axis, Devices, Input};

use crate::rig::*;

#[test]
fn no_frame_allocates_not_even_the_first() {
    let timed = space("'hold', 'multi_tap', { type = 'continuous', pulse = true }");
    let gated = format!("{MOVE}, modifiers = 'normalize', unless = 'ShiftLeft', cooldown = 0.01");
    let mut controls = Rig::new(&[&timed, &gated, STEER, LOOK]).controls;
    for _ in 1..100 {
        let player = controls.add_player(Devices::ALL);
        controls.player_mut(player).push("game").unwrap();
    }
    controls.subscribe("move", |_: Vec2, _| {}).unwrap();
    let inputs = [
        Input::Press(Space),
        Input::Press(KeyW),
        Input::Press(ShiftLeft),
        Input::Axis(Axis::LeftStickX, 1.0),
        Input::Motion(Vec2::X),
        Input::Release(ShiftLeft),
        Input::Release(KeyW),
        Input::Axis(Axis::LeftStickX, 0.0),
        Input::Release(Space),
    ];

    let mut read = 0;
    let allocations = allocation_counter::measure(|| {
        for (frame, input) in (0..200).zip(inputs.into_iter().cycle()) {
            controls.handle(input, ms(frame * 100));
            controls.tick(ms(frame * 100));
            controls.tick(ms(frame * 100 + 50));
            controls.value::<Vec2>("move").unwrap();
            // The later frames are those of a game that only polls.
            if frame < 50 {
                read += controls.drain().count();
            }
        }
    });
    assert_eq!(allocations.count_total, 0);
    assert!(read > 5000 && controls.dropped() > 0, "{read} actions");
}
