use trench_runtime::controls::Button::*;
use trench_runtime::controls::Input;
use trench_runtime::{Vec2, Vec3};

use crate::rig::*;

#[track_caller]
fn check(modifiers: &str, given: [f32; 2], expected: [f32; 3]) {
    let line = format!("action = 'a', pointer = 'mouse', modifiers = [{modifiers}]");
    let mut rig = Rig::new(&[&line]);
    rig.send(Input::Cursor(Vec2::splat(0.9)));
    rig.send(Input::Cursor(given.into()));
    let value: Vec3 = rig.controls.value("a").unwrap();
    assert!(value.abs_diff_eq(expected.into(), 1e-6), "{modifiers} gave {value}");
}

#[test]
fn a_deadzone_is_round_and_includes_its_edge() {
    check("'deadzone'", [0.2, 0.0], [0.0; 3]);
    check("'deadzone'", [0.15, 0.15], [0.15, 0.15, 0.0]);
    check("{ type = 'deadzone', rescale = true }", [0.0, -0.6], [0.0, -0.5, 0.0]);
    check("{ type = 'deadzone', rescale = true }", [1.0, 1.0], [1.0, 1.0, 0.0]);
}

#[test]
fn invert_reverses_the_axes_it_is_told_to() {
    check("'invert'", [1.0, 2.0], [-1.0, -2.0, 0.0]);
    check("{ type = 'invert', y = true }", [1.0, 2.0], [1.0, -2.0, 0.0]);
    check("{ type = 'invert', y = false }", [1.0, 2.0], [-1.0, 2.0, 0.0]);
}

#[test]
fn normalize_keeps_zero() {
    check("'normalize'", [3.0, 4.0], [0.6, 0.8, 0.0]);
    check("'normalize'", [0.0, 0.0], [0.0; 3]);
}

#[test]
fn scale_swizzle_clamp_and_curve_shape_the_value() {
    check("{ type = 'scale', factor = 2, y = 3 }", [1.0, 2.0], [2.0, 12.0, 0.0]);
    check("'swizzle'", [1.0, 2.0], [2.0, 1.0, 0.0]);
    check("{ type = 'swizzle', order = 'xzy' }", [1.0, 2.0], [1.0, 0.0, 2.0]);
    check("{ type = 'swizzle', order = 'yzx' }", [1.0, 2.0], [2.0, 0.0, 1.0]);
    check("'clamp'", [-3.0, 0.5], [-1.0, 0.5, 0.0]);
    check("{ type = 'clamp', min = 0.75 }", [0.5, 0.0], [0.75, 0.0, 0.0]);
    check("'curve'", [-0.3, 0.4], [-0.15, 0.2, 0.0]);
}

#[test]
fn pointer_space_runs_from_0_to_1_within_its_rectangle() {
    let space = "{ type = 'pointer_space', x = 100, y = 50, width = 200, height = 100 }";
    check(space, [150.0, 100.0], [0.25, 0.5, 0.0]);
    check(space, [900.0, 0.0], [1.0, 0.0, 0.0]);
}

#[test]
fn modifiers_apply_in_order() {
    check("{ type = 'scale', factor = 4 }, 'clamp'", [0.5, 0.0], [1.0, 0.0, 0.0]);
    check("'clamp', { type = 'scale', factor = 4 }", [0.5, 0.0], [2.0, 0.0, 0.0]);
}

#[test]
fn triggers_see_the_modified_value() {
    let mut rig =
        Rig::new(&[&format!("{STEER}, modifiers = 'deadzone', triggers = 'on_key_down'")]);
    assert_eq!([0.1, 0.5, 0.1, 0.5].map(|x| rig.stick(x).len()), [0, 1, 0, 1]);
}

#[test]
fn inverting_gives_no_negative_zero() {
    let mut rig = Rig::new(&[&format!("{MOVE}, modifiers = 'invert'")]);
    assert_eq!(rig.click(KeyW), ["move 0 -1 0", "move 0 0 0"]);
}

#[test]
fn one_axis_is_carried_wherever_it_was_moved() {
    let mut rig = Rig::new(&[&format!("{STEER}, modifiers = 'swizzle'")]);
    assert_eq!(rig.stick(-0.5), ["steer -0.5"]);
    assert_eq!(rig.controls.value("steer"), Ok(Vec2::new(0.0, -0.5)));
}
