use trench_runtime::controls::{Bindings, Button, Context, Mapping};
use trench_runtime::prelude::*;

use crate::rig::*;

#[derive(Choices, Clone, Copy, Debug, Default, PartialEq)]
enum Hand {
    #[default]
    Left,
    Right,
}

/// Has a property of every kind.
#[trigger]
#[derive(Clone, Debug, PartialEq)]
struct Everything {
    #[property]
    label: String,
    #[property]
    hand: Hand,
    #[property]
    direction: Vec3,
    #[property]
    steps: Vec<f32>,
    #[property(default = 3)]
    limit: Option<u64>,
    #[property(alias = "exact")]
    precise: f64,
}

impl Trigger for Everything {
    fn evaluate(&mut self, _value: Vec3, _event: &InputEvent) -> bool {
        false
    }
}

const FULL: &str = r#"# Our controls.
[[context]]
name = "game"

# Negative, then positive.
[[context.mapping]]
action = "move"
digital = { x = ["KeyA", "KeyD"], y = ["KeyS", "KeyW"] }
modifiers = ["normalize", { type = "scale", factor = 0.1, y = 1.0 }]

[[context.mapping]]
action = "fire"
button = "MouseLeft"
triggers = [{ type = "continuous", pulse = true, pulse_interval = 0.1 }, "on_key_up"]
requires = ["ShiftLeft", "LeftTrigger"]
unless = ["AltLeft"]
cooldown = 0.05
passthrough = true
connections = [{ target = "!self", input = "shoot", parameter = "a # b", delay = 0.5, times = 3 }]

[[context]]
name = "a \"menu\"\u001B"
exclusive = true

[[context.mapping]]
action = "lean"
digital = { x = ["KeyQ", "KeyE"] }

[[context.mapping]]
action = "steer"
analog = ["LeftStickX", "LeftStickY"]
triggers = [{ type = "everything", hand = "right", steps = [0.1, 2.0], limit = {} }]

[[context.mapping]]
action = "look"
delta = "mouse"

[[context.mapping]]
action = "zoom"
delta = "wheel"

[[context.mapping]]
action = "point"
pointer = "mouse"

# The end.
"#;

#[test]
fn a_file_is_written_back_as_it_was() {
    assert_eq!(Bindings::parse(FULL).unwrap().to_toml(), FULL);
    assert_eq!(Bindings::parse(&Bindings::default().to_toml()).unwrap().contexts().len(), 0);
}

#[test]
fn comments_stay_with_their_mapping_through_a_rebinding() {
    let text = "[[context]] # one\nname = 'game'\n[[context.mapping]]\n# two\naction = 'a'\n\
        button = 'Space' # three\n\n# four\n[[context.mapping]]\naction = 'b'\nbutton = 'KeyB'";
    let mut bindings = Bindings::parse(text).unwrap();
    bindings.rebind("game", "a", Button::Space, Button::KeyA).unwrap();
    let expected = "# one\n[[context]]\nname = \"game\"\n\n\
        # two\n# three\n[[context.mapping]]\naction = \"a\"\nbutton = \"KeyA\"\n\n\
        # four\n[[context.mapping]]\naction = \"b\"\nbutton = \"KeyB\"\n";
    assert_eq!(bindings.to_toml(), expected);
}

#[test]
fn properties_of_every_kind_survive_writing() {
    let trigger = Everything {
        label: " 1.50 \"\n\\".into(),
        hand: Hand::Right,
        direction: Vec3::new(0.1, -2.0, 1e-20),
        steps: vec![0.1, 1e30, 3.0],
        limit: Some(u64::MAX),
        precise: f64::from(0.1_f32),
    };
    let mapping = Mapping::new("a", Button::Space).trigger(trigger.clone());
    let text = Bindings::new([Context::new("game").mapping(mapping)]).to_toml();
    let read = Bindings::parse(&text).unwrap();
    assert_eq!(read.contexts()[0].mappings[0].triggers[0].get(), Some(trigger), "{text}");
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let utf16: Vec<_> =
        format!("\u{feff}{FULL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved =
        [FULL.replace('\n', "\r\n").into_bytes(), format!("\u{feff}{FULL}").into_bytes(), utf16];
    for bytes in saved {
        assert_eq!(Bindings::read_bytes(&bytes, "keys.toml").unwrap().to_toml(), FULL);
    }
    let error = Bindings::read_bytes(b"\n# caf\xe9", "keys.toml").unwrap_err();
    assert_eq!(error.to_string(), "keys.toml:2: the file is not UTF-8; save it as UTF-8");
}

#[test]
fn a_file_is_read_from_its_path() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("bindings.toml");
    std::fs::write(&path, FULL).unwrap();
    assert_eq!(Bindings::read(&path).unwrap().to_toml(), FULL);
    let error = Bindings::read("no/such.toml").unwrap_err().to_string();
    assert!(error.starts_with("no/such.toml: cannot read the file"), "{error}");
}

#[test]
fn a_mistake_in_a_mapping_gets_its_line_and_its_cause() {
    let sources = [
        ("button = 'Spcae'", "there is no button `Spcae`; did you mean `Space`?"),
        ("button = ['KeyA', 'KeyB']", "expected one button; write a mapping for each"),
        ("buton = 'Space'", "a mapping has no field `buton`; did you mean `button`?"),
        ("analog = 'LeftStikX'", "there is no axis `LeftStikX`; did you mean `LeftStickX`?"),
        ("button = 'RightTrigger'", "expected a button, and this is an axis; write `analog`"),
        ("analog = []", "expected one or two axes"),
        ("digital = { x = ['KeyA'] }", "expected two buttons, negative first"),
        ("digital = { y = ['KeyA', 'KeyB'] }", "`digital` has no `x`"),
        ("delta = 'whel'", "there is no source `whel`; did you mean `wheel`?"),
        ("button = \"\\u001b[2J\"", "there is no button `\\u{1b}[2J`; names are like"),
    ];
    let others = [
        (
            "triggers = ['on_keydwon']",
            "there is no trigger `on_keydwon`; did you mean `on_key_down`?",
        ),
        (
            "modifiers = ['normalise']",
            "there is no modifier `normalise`; did you mean `normalize`?",
        ),
        ("triggers = [{ seconds = 1 }]", "this trigger has no `type`"),
        (
            "triggers = { type = 'hold', second = 1 }",
            "`hold` has no property `second`; did you mean `seconds`?",
        ),
        (
            "triggers = { type = 'on_change', by = 1 }",
            "`on_change` has no property `by`; it has none",
        ),
        (
            "triggers = { type = 'hold', seconds = -1 }",
            "`seconds` of `hold`: expected a number of seconds",
        ),
        (
            "triggers = { type = 'hold', seconds = '0,5' }",
            "expected a number; write a fraction with a point",
        ),
        ("triggers = { type = 'hold', seconds = true }", "expected a number"),
        ("triggers = { type = 'multi_tap', count = 2.5 }", "expected a whole number"),
        ("triggers = { type = 'continuous', pulse = 0.1 }", "expected true or false"),
        (
            "triggers = { type = 'everything', precise = 1, exact = 2 }",
            "`precise` of `everything` is set twice",
        ),
        ("modifiers = { type = 'scale', x = nan }", "`x` of `scale`: expected a finite number"),
        ("modifiers = { type = 'clamp', min = 2 }", "`clamp`: `min` cannot be above `max`"),
        ("modifiers = 'pointer_space'", "`pointer_space`: `width` and `height` must be above 0"),
        ("requires = 'Cursor'", "expected a button or an axis"),
        ("cooldown = inf", "`cooldown`: expected a number of seconds"),
        ("passthrough = 'maybe'", "expected true or false"),
        ("delta = 'mouse'", "this mapping has both `button` and `delta`"),
        (
            "connections = { target = '!slef', input = 'a' }",
            "'!slef' is not a target; did you mean '!self'?",
        ),
        ("connections = [{ input = 'shoot' }]", "this connection has no target"),
        (
            "connections = [{ imput = 'x' }]",
            "a mapping's connection has no field `imput`; did you mean `input`?",
        ),
    ];
    let sources = sources.map(|(line, cause)| (format!("\n{line}"), cause));
    let others = others.map(|(line, cause)| (format!("button = 'Space'\n{line}"), cause));
    for (lines, cause) in sources.into_iter().chain(others) {
        let text =
            format!("[[context]]\nname = 'game'\n[[context.mapping]]\naction = 'a'\n{lines}");
        let error = Bindings::parse(&text).unwrap_err().to_string();
        assert!(error.starts_with(&format!("line 6: {cause}")), "{error}");
    }
}

#[test]
fn a_mistake_in_the_structure_gets_its_line_and_its_cause() {
    let cases = [
        (String::new(), "the file has no `[[context]]`"),
        (
            "\n[[contexts]]".into(),
            "line 2: a bindings file has no field `contexts`; did you mean `context`?",
        ),
        ("\n[[context]]".into(), "line 2: this context has no `name`"),
        ("\n[[context]\n".into(), "line 2: unclosed array table"),
        ("context = [1]".into(), "line 1: a context must be a table"),
        (context("game", &[]).repeat(2), "line 5: there are two contexts named `game`"),
        (context("game", &["button = 'Space'"]), "line 4: this mapping has no `action`"),
        (context("game", &["action = 'a'"]), "line 4: this mapping reads no control"),
        (
            context("game", &[&format!("{JUMP}, requires = 'Tab', unless = 'Tab'")]),
            "line 4: `Tab` is in both",
        ),
    ];
    for (text, start) in cases {
        let error = Bindings::parse(&text).unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
}

#[test]
fn a_pasted_space_that_cannot_be_seen_is_named() {
    let error = Bindings::parse("[[context]]\nname =\u{a0}'game'").unwrap_err().to_string();
    assert!(error.starts_with("line 2: ") && error.contains("U+00A0"), "{error}");
}

#[test]
fn a_file_is_read_up_to_each_limit_and_refused_past_it() {
    let padded = |size: usize| FULL.to_owned() + &" ".repeat(size - FULL.len());
    let tables = |count: usize| context("game", &vec![JUMP; count - 1]);
    let items = |count: usize| context("game", &[&space(&"'tap',".repeat(count))]);
    let limits: [(&dyn Fn(usize) -> String, _); 3] = [
        (&padded, Bindings::MAX_BYTES),
        (&tables, Bindings::MAX_TABLES),
        (&items, Bindings::MAX_LIST),
    ];
    for (file, limit) in limits {
        assert!(Bindings::parse(&file(limit)).is_ok());
        assert!(Bindings::parse(&file(limit + 1)).unwrap_err().message.contains(" over "));
    }
    assert!(Bindings::parse(&format!("context = {}", "[".repeat(100_000))).is_err());
}
