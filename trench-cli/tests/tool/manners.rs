use std::io::Read;
use std::process::Stdio;

use crate::{entity, folder};

/// Quotes, markup, a line break, escape codes and a change of direction, as TOML writes them.
const NAME: &str = r#"a\"</text><b>&amp;\n\u001b[31m\u009b\u202e\\"#;

fn hostile() -> crate::Folder {
    let wire =
        |target| format!("{{ output = \"{NAME}\", target = \"{target}\", input = \"{NAME}\" }}");
    let level = format!(
        "[[entity]]\nclass = 'logic_auto'\n\
         connections = [{{ output = 'map_spawn', target = \"{NAME}\", input = \"{NAME}\" }}]\n\
         [[entity]]\nclass = \"{NAME}\"\ntargetname = \"{NAME}\"\nconnections = [{}] # \u{9b}\u{202e}",
        wire(format!("x{NAME}")),
    );
    folder().with("l.toml", level)
}

#[test]
fn a_name_cannot_reach_the_terminal_as_a_code() {
    let folder = hostile();
    for command in
        ["run", "check", "graph", "graph --format dot", "run --format json", "dump --format json"]
    {
        // With colour on, nothing strips a code that slips through.
        let output = folder
            .command(&format!("{command} l.toml"))
            .env("CLICOLOR_FORCE", "1")
            .output()
            .unwrap();
        let all = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(all.contains("[31m"), "{command}: {all}");
        for code in ["\n\u{1b}[31m\u{9b}", "\u{1b}[31m\\", "\u{9b}", "\u{202e}", "&amp;\n"] {
            assert!(!all.contains(code), "{command}: {code:?} in {all}");
        }
    }
}

#[test]
fn a_name_stays_text_in_json_svg_and_dot() {
    let folder = hostile();
    let name = "a\"</text><b>&amp;\n\u{1b}[31m\u{9b}\u{202e}\\";
    assert_eq!(folder.run("run l.toml --format json").objects()[1]["to"], name);
    let shown = r#"a"</text><b>&amp;\n\u{1b}[31m\u{9b}\u{202e}\"#;
    assert!(
        crate::graph::texts(&folder.run("graph l.toml").out).iter().any(|(text, _)| text == shown)
    );
    let label = r#"[label="a\"</text><b>&amp;amp;\\n\\u{1b}[31m\\u{9b}\\u{202e}\\\n"#;
    folder.run("graph l.toml --format dot").says(0, label);
}

#[test]
fn there_is_colour_only_where_it_is_wanted() {
    let folder = folder();
    for command in ["check hall.toml", "run hall.toml --fire count~add", "classes"] {
        let piped = folder.run(command);
        assert!(!(piped.out + &piped.err).contains('\u{1b}'));
        let forced = folder.command(command).env("CLICOLOR_FORCE", "1").output().unwrap();
        assert!(forced.stdout.contains(&0x1b));
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let timer =
        entity("logic_timer", "t", &[["timer", "t", "show", ""]]) + "properties.interval = 0.001\n";
    let relay = |n| entity("logic_relay", "r", &[["triggered", &format!("n{n}"), "trigger", ""]]);
    let folder = folder().with("l.toml", timer + &(0..2000).map(relay).collect::<String>());
    for command in ["run --for 86400", "check", "dump", "graph --format dot"] {
        let mut command = folder.command(&format!("{command} l.toml"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), &*String::from_utf8_lossy(&output.stderr)),
            (Some(0), "")
        );
    }
}

#[test]
fn every_commands_help_has_an_example() {
    for command in ["run", "check", "dump", "graph", "fgd", "classes"] {
        folder().run(&format!("{command} --help")).says(0, &format!("\n  trench {command} "));
    }
}

#[test]
fn a_wrong_call_or_an_unreadable_file_is_status_two() {
    for (arguments, message) in [
        ("chek hall.toml", "check"),
        ("run", "LEVEL"),
        ("run hall.toml --hz 0", "--hz"),
        ("run hall.toml --for 1,5", "write 1.5"),
        ("run hall.toml --fire count", "--fire: a word is missing"),
        ("run gone.toml", "gone.toml: cannot read"),
        ("dump hall.txt", "names no level format"),
        ("fgd", "--editor"),
        ("classes logic_rely", "did you mean 'logic_relay'?"),
    ] {
        folder().run(arguments).says(2, message);
    }
}
