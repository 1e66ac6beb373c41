use std::collections::HashSet;

use crate::folder;

/// The lines of one class.
fn definition(editor: &str, class: &str) -> Vec<String> {
    let fgd = folder().run(&format!("fgd --editor {editor}")).out;
    let lines = fgd.lines().skip_while(|line| !line.contains(&format!(" = {class} : ")));
    lines.take_while(|line| *line != "]").map(|line| line.trim().to_owned()).collect()
}

#[track_caller]
fn assert_has(lines: &[String], starts: &[&str]) {
    for start in starts {
        assert!(lines.iter().any(|line| line.starts_with(start)), "no {start} in {lines:#?}");
    }
}

pub(crate) fn a_class_page_has_keys_inputs_and_outputs() {
    let ran = folder().run("classes DOOR");
    ran.says(0, "  health: i32 = 100\n      Hit points.\n")
        .says(0, "metal: iron | gold = \"iron\"");
    ran.says(0, "damage(amount: u8 = 1)").says(0, "moved(to: Vec3)");
    folder().run("classes").says(0, "door ").says(0, "logic_relay ");
}

pub(crate) fn hammer_gets_typed_keys_inputs_and_outputs() {
    let expected = [
        "@SolidClass color(255 128 0) = door : ",
        r#"health(integer) : "health" : 100 : "Hit points.""#,
        r#"speed(float) : "speed" : "0.5" : "#,
        r#"metal(choices) : "metal" : "iron" : "#,
        r#""iron" : "iron: Rusts.""#,
        "next(target_destination)",
        r#"input open(void) : "Opens it.""#,
        "input damage(integer)",
        "input health(integer)",
        "input kill(void)",
        "output damaged(integer)",
    ];
    assert_has(&definition("hammer", "door"), &expected);
    assert_has(&definition("hammer", "bomb"), &["@PointClass size(-8 -8 -16, 8 8 16) = bomb"]);
}

pub(crate) fn trenchbroom_gets_outputs_as_keys_and_no_name_twice() {
    let door = definition("trenchbroom", "door");
    assert_has(&door, &["moved(string)", "targetname(target_source)", "locked(choices)"]);
    assert!(door.iter().any(|line| line.contains("add the key locked#1")));
    assert_has(&definition("trenchbroom", "logic_relay"), &["killtarget(target_destination)"]);
    let mut names = HashSet::new();
    for (name, _) in door[1..].iter().filter_map(|line| line.split_once('(')) {
        assert!(names.insert(name) && !name.contains(' '), "{name}");
    }
}

pub(crate) fn descriptions_and_defaults_stay_text() {
    for editor in ["hammer", "trenchbroom"] {
        let door = definition(editor, "door");
        assert!(door[0].contains(r#": "A 'door'] in C:/ on two lines."#), "{}", door[0]);
        assert_has(&door, &[r#"greeting(string) : "greeting" : : "Leave it out for the default"#]);
        let ran = folder().run(&format!("fgd --editor {editor}"));
        ran.says(0, "warning: an FGD cannot hold the name 'odd\"name'");
        assert!(
            ran.out.lines().all(|line| line.matches('"').count() % 2 == 0 && !line.contains('\\'))
        );
    }
}
