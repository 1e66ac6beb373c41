use trench_runtime::Code;
use trench_runtime::prelude::*;

use super::rig::{NOTHING, Rig, log};
use crate::host::Hosted;

#[derive(Choices, Debug)]
enum Speed {
    Slow,
    VeryFast = 5,
}

#[entity]
#[derive(Default, Hosted)]
struct Echo;

macro_rules! echoes {
    ($($input:ident($($arg:ident: $ty:ty),*))*) => {
        #[entity]
        impl Echo {$(
            #[input]
            fn $input(&self, ctx: &mut Ctx, $($arg: $ty),*) {
                log(ctx, [$(format!("{:?}", $arg)),*].join(" "));
            }
        )*}
    };
}

echoes! {
    any(value: Value)
    byte(value: u8)
    long(value: i64)
    huge(value: u64)
    float(value: f32)
    wait(value: Duration)
    flag(value: bool)
    text(value: String)
    vector(value: Vec3)
    triple(value: [f32; 3])
    target(value: Target)
    list(value: Vec<i32>)
    speed(value: Speed)
    maybe(value: Option<i32>)
    mixed(number: i32, text: &str, place: Vec3)
}

fn rig() -> Rig {
    let mut rig = Rig::new();
    rig.spawn(NewNode::from(Echo).targetname("echo").position([1.0, 2.0, 3.0]));
    rig
}

#[track_caller]
fn assert_echoes(cases: &[(&str, &str, &str)]) {
    let mut rig = rig();
    for &(input, parameter, expected) in cases {
        rig.fire("echo", input, parameter);
        assert_eq!(rig.run(0.0), [expected], "{input} {parameter:?}: {:?}", rig.diagnostics());
    }
}

#[test]
fn text_becomes_the_first_type_that_it_fits() {
    assert_echoes(&[
        ("any", " +5 ", "Int(5)"),
        ("any", ".5", "Float(0.5)"),
        ("any", "1e3", "Float(1000.0)"),
        ("any", "TRUE", "Bool(true)"),
        ("any", "0  64 0", "Vector(Vec3(0.0, 64.0, 0.0))"),
        ("any", "nan", "Text(\"nan\")"),
        ("any", "inf", "Text(\"inf\")"),
        ("any", "0x10", "Text(\"0x10\")"),
        ("any", "[oops", "Text(\"[oops\")"),
        ("any", "  ", "Null"),
    ]);
}

#[test]
fn values_convert_to_the_declared_type() {
    assert_echoes(&[
        ("byte", "255", "255"),
        ("long", "-2.9", "-2"),
        ("long", "true", "1"),
        ("huge", "18446744073709551615", "18446744073709551615"),
        ("float", "3", "3.0"),
        ("wait", "1.5", "1.5s"),
        ("flag", "0.1", "true"),
        ("flag", "No", "false"),
        ("triple", "1 2 3", "[1.0, 2.0, 3.0]"),
        ("target", "door_*", "Target(\"door_*\")"),
        ("list", "1 2 3", "[1, 2, 3]"),
        ("list", "[4, 5]", "[4, 5]"),
        ("speed", "veryFast", "VeryFast"),
        ("speed", "0", "Slow"),
        ("maybe", "", "None"),
        ("maybe", "7", "Some(7)"),
    ]);
}

#[test]
fn a_string_arrives_exactly_as_typed() {
    for typed in ["007", "1.50", "0  64 0", " padded ", "TRUE", "hello $self", "$other"] {
        assert_echoes(&[("text", typed, &format!("{typed:?}"))]);
    }
}

#[test]
fn an_array_spreads_over_the_arguments() {
    assert_echoes(&[
        ("mixed", r#"[1, "a, b", [0, 64, 0]]"#, "1 \"a, b\" Vec3(0.0, 64.0, 0.0)"),
        ("mixed", "[null, 1.50]", "0 \"1.50\" Vec3(0.0, 0.0, 0.0)"),
        ("vector", "[0, 64, 0]", "Vec3(0.0, 64.0, 0.0)"),
        ("long", "[1, 2, 3]", "1"),
    ]);
}

#[test]
fn placeholders_describe_the_receiver() {
    assert_echoes(&[
        ("vector", "$position", "Vec3(1.0, 2.0, 3.0)"),
        ("text", "$caller_name", "\"echo\""),
        ("mixed", r#"[1, "$caller_name", "$position"]"#, "1 \"echo\" Vec3(1.0, 2.0, 3.0)"),
    ]);
}

#[test]
fn game_code_can_pass_typed_values() {
    let mut rig = rig();
    rig.fire("echo", "long", 7);
    rig.fire("echo", "speed", Speed::VeryFast);
    rig.fire("echo", "mixed", (1, "$self", Vec3::X));
    rig.fire("echo", "text", 0.1_f32);
    assert_eq!(rig.run(0.0), ["7", "VeryFast", "1 \"$self\" Vec3(1.0, 0.0, 0.0)", "\"0.1\""]);
}

#[test]
fn a_value_that_does_not_fit_is_never_replaced() {
    let mut rig = rig();
    for (input, parameter) in [
        ("byte", "256"),
        ("byte", "-1"),
        ("long", "9223372036854775808"),
        ("long", "ten"),
        ("float", "1e39"),
        ("float", "nan"),
        ("wait", "-1"),
        ("flag", "maybe"),
        ("vector", "1 2"),
        ("target", "!nobody"),
        ("list", "1 two"),
        ("speed", "3"),
        ("speed", ""),
        ("maybe", "x"),
        ("text", "$self"),
    ] {
        rig.fire("echo", input, parameter);
        assert_eq!(rig.run(0.0), NOTHING, "{input} {parameter}");
        assert_eq!(rig.codes(), [Code::BadArgument], "{input} {parameter}");
    }
    rig.fire("echo", "byte", 300);
    assert_eq!(rig.run(0.0), NOTHING);
    assert_eq!(rig.codes(), [Code::BadArgument]);
}

#[test]
fn a_decimal_comma_is_explained() {
    let mut rig = rig();
    rig.fire("echo", "float", "0,5");
    rig.run(0.0);
    assert_eq!(
        rig.only_diagnostic().text(),
        "argument `value: f32` of echo.float cannot take '0,5': expected a finite number; write 0.5"
    );
}

#[test]
fn an_overlong_parameter_is_refused() {
    let mut rig = rig();
    rig.fire("echo", "text", "x".repeat(Connection::MAX_PARAMETER + 1));
    assert_eq!(rig.run(0.0), NOTHING);
    assert!(rig.only_diagnostic().message.contains("the limit is 65536"));
}

#[test]
fn a_carried_number_becomes_text_with_the_digits_that_it_has() {
    let mut rig = Rig::new();
    rig.probe("n");
    rig.fire("n", "note", 0.1_f32);
    for number in [0.1, 1234567.125, 1.0 + 1.0 / 1024.0, 1e15] {
        rig.fire("n", "note", number);
    }
    assert_eq!(
        rig.run(0.0),
        ["n 0.1", "n 0.1", "n 1234567.125", "n 1.0009765625", "n 1000000000000000"]
    );
}
