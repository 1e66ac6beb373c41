use trench_cli::Script;

use crate::{entity, folder};

const CLEAN: &str =
    "0 emit button pressed\n0.5 fire door_a say Café, please\n1 expect count max 2\n";

#[test]
fn a_script_means_the_same_however_it_is_typed_or_saved() {
    let play = |bytes: &[u8]| folder().with("s", bytes).run("run hall.toml --script s");
    let clean = play(CLEAN.as_bytes());
    clean.says(0, "0.500  script -> door_a.say(\"Café, please\")");
    let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typed = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "  \n\n  # a comment\n\t"),
        format!("\u{feff}{}", CLEAN.trim_end()),
        CLEAN.replace(" emit ", "\tEMIT\u{a0}").replace("pressed", "pressed # once"),
        CLEAN.replace("0.5", ".50").replace("door_a", "\u{201c}door_a\u{201d}"),
        CLEAN.lines().rev().collect::<Vec<_>>().join("\n"),
    ];
    for variant in typed.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(play(&variant).out, clean.out, "{:?}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn quotes_hold_a_name_with_spaces() {
    let folder = folder().with("l.toml", entity("door", "main door", &[]));
    let ran = folder.with("s", "0 fire \"main door\" open").run("run l.toml --script s");
    ran.says(0, "-> main door.open");
}

#[test]
fn a_mistake_has_its_line_and_cause_and_nothing_is_played() {
    for (line, message) in [
        (&b"fire a b"[..], "a line opens with its time: 'fire' is not a number"),
        (b"1,5 fire a b", "'1,5' is not a number; write 1.5"),
        (b"2s fire a b", "write 2"),
        (b"-1 fire a b", "is not from 0 to 86400 seconds"),
        (b"1e9 fire a b", "is not from 0 to 86400 seconds"),
        (b"1", "a command must follow the time"),
        (b"1 frie a b", "did you mean 'fire'?"),
        (b"1 fire a", "write `fire TARGET INPUT [PARAMETER]`"),
        (b"1 emit a b c", "'c' is one word too many"),
        (b"1 emit !playr b", "'!playr' is not a target"),
        (b"1 emit \"a b", "a quote is never closed"),
        (b"1 press E", "did you mean `KeyE`?"),
        (b"1 axis LeftStickX 90", "from -1 to 1"),
        (b"1 press KeyE", "needs --bindings"),
        (b"9 expect count max 2", "--for ends the run before this is tested"),
        (b"1 fire a caf\xe9", "not UTF-8"),
    ] {
        let script = [b"0 emit button pressed\n", line].concat();
        let ran = folder().with("s", script).run("run hall.toml --script s --for 5");
        assert_eq!(ran.says(2, "error: s:2: ").says(2, message).out, "");
    }
}

#[test]
fn a_script_past_the_limit_is_refused() {
    let mut script = vec![b'#'; Script::MAX_BYTES];
    assert!(Script::parse(&script).is_ok());
    script.push(b'#');
    folder().with("s", script).run("run hall.toml --script s").says(2, "over 16 MiB");
}
