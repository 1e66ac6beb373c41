use crate::{HALL, entity, folder};

const RED: &str = "#cf222e";

/// Each line of text in an SVG, and its colour.
pub(crate) fn texts(svg: &str) -> Vec<(String, String)> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|it| (it.text().unwrap().into(), it.attribute("fill").unwrap().into())).collect()
}

#[test]
fn broken_wires_are_red_and_no_others() {
    let wires = [
        ["triggered", "count", "ad", ""],
        ["triggered", "count", "add", ""],
        ["trigered", "button", "press", ""],
        ["triggered", "nobody", "kill", ""],
        ["triggered", "!self", "kil", ""],
    ];
    let folder = folder().with("l.toml", HALL.to_owned() + &entity("logic_relay", "r", &wires));
    let mut red = texts(&folder.run("graph l.toml").out);
    red.retain(|(_, color)| color == RED);
    let red: Vec<_> = red.iter().map(|(text, _)| text.as_str()).collect();
    assert_eq!(
        red,
        ["triggered → ad", "trigered → press", "triggered → kill", "triggered → !self.kil"]
    );
    assert_eq!(folder.run("graph l.toml --format dot").out.matches(" color=red").count(), 3);
}

#[test]
fn from_keeps_what_a_target_can_set_off() {
    let folder = folder();
    let shown = texts(&folder.run("graph hall.toml --from count").out);
    let shown: Vec<_> = shown.iter().map(|(text, _)| text.as_str()).collect();
    let doors = ["door_*", "door_a (func_door)", "door_b (func_door)"];
    assert_eq!(shown, [&["OnHitMax → open +0.5s", "count", "logic_counter"][..], &doors].concat());
    folder.run("graph hall.toml --from cont").says(2, "did you mean 'count'?");
}

#[test]
fn no_two_boxes_overlap_even_in_loops() {
    let relay = |n: usize| {
        let [next, far] = [n + 1, n * 7].map(|to| format!("r{}", to % 12));
        let wires = [&next, &far, "lamp"].map(|target| ["triggered", target, "show", ""]);
        entity("logic_relay", &format!("r{n}"), &wires)
    };
    let svg =
        folder().with("l.toml", (0..12).map(relay).collect::<String>()).run("graph l.toml").out;
    let document = roxmltree::Document::parse(&svg).unwrap();
    let boxes = document.descendants().filter(|node| node.has_attribute("rx")).map(|node| {
        ["x", "y", "width", "height"]
            .map(|name| node.attribute(name).unwrap().parse::<f32>().unwrap())
    });
    let boxes: Vec<_> = boxes.collect();
    assert!(boxes.len() > 30);
    for (index, a) in boxes.iter().enumerate() {
        for b in &boxes[..index] {
            let apart =
                |axis: usize| a[axis] + a[axis + 2] <= b[axis] || b[axis] + b[axis + 2] <= a[axis];
            assert!(apart(0) || apart(1), "{a:?} {b:?}");
        }
    }
}

#[test]
fn a_level_too_large_for_arrows_lists_its_wires() {
    let link = |n: usize| {
        entity(
            "logic_relay",
            &format!("r{n}"),
            &[["triggered", &format!("r{}", n + 1), "trigger", ""]],
        )
    };
    let folder = folder().with("l.toml", (0..502).map(link).collect::<String>());
    folder.run("graph l.toml").says(0, "see --from").says(0, ">triggered → r7.trigger<");
    folder.run("graph l.toml --from r490").says(0, ">r500<");
    assert_eq!(folder.run("graph l.toml --format dot").out.matches(" -> ").count(), 502);
}

#[test]
fn a_level_with_no_wires_says_so() {
    assert_eq!(
        texts(&folder().with("l.toml", "").run("graph l.toml").out)[0].0,
        "Nothing is connected."
    );
}

#[test]
fn in_a_large_level_a_wire_to_a_dead_end_is_a_line_on_its_sender() {
    let pair = |n| {
        let (lamp, next) = (format!("lamp{n}"), format!("r{}", n + 1));
        let wires = [["triggered", &lamp, "show", ""], ["triggered", &next, "trigger", ""]];
        entity("logic_relay", &format!("r{n}"), &wires) + &entity("light", &lamp, &[])
    };
    let folder = folder().with("l.toml", (0..20).map(pair).collect::<String>());
    let shown = texts(&folder.run("graph l.toml").out);
    let count = |wanted: &str| shown.iter().filter(|(text, _)| text == wanted).count();
    assert_eq!(["triggered → lamp7.show", "lamp7", "triggered → trigger"].map(count), [1, 0, 19]);
    assert!(shown.contains(&("triggered → r20.trigger".into(), RED.into())));
}
