//! Saves as bytes: old ones, damaged ones, and those inside a game's own file.

use std::collections::BTreeMap;
use std::sync::mpsc;

use serde::{Deserialize, Serialize};
use trench_runtime::logic::Counter;
use trench_runtime::prelude::*;
use trench_runtime::{Save, SaveError, World};

/// Written by version 0.1, half a second into a level. Never write it anew: it stands for the
/// saves that players have.
const VERSION_1: &[u8] = include_bytes!("version_1.save");

#[entity]
struct Chest {
    #[property]
    loot: Vec<String>,
    #[save]
    openers: BTreeMap<String, NodeId>,
    /// The save is older than this field and the next.
    #[property(default = 12)]
    weight: u32,
    #[save]
    #[default(true)]
    creaks: bool,
}

#[entity]
impl Chest {
    #[output]
    fn opened(by: NodeId, luck: f64, place: Vec3, loot: Vec<String>, first: bool);

    #[input]
    fn open(&mut self, ctx: &mut Ctx, by: NodeId) {
        let first = self.openers.insert(ctx.label(by).into(), by).is_none();
        let (luck, place) = (ctx.random(), ctx.position(ctx.node()).unwrap());
        ctx.emit(Self::opened(by, luck, place, self.loot.clone(), first));
    }

    /// The save is older than this input too.
    #[input]
    fn close(&mut self) {}
}

#[test]
fn a_version_1_save_opens_whole_in_a_game_that_has_grown() {
    let mut world = World::new();
    world.allow_stand_ins(true);
    let diagnostics = world.watch_diagnostics();
    let hero = world.spawn(NewNode::new().name("hero"));
    let restored = world.restore(&Save::from_bytes(VERSION_1).unwrap()).unwrap();

    let labels: Vec<_> = restored.nodes().iter().map(|&node| world.label(node)).collect();
    assert_eq!(labels, ["attic", "logic_auto_0", "chest", "tally", "lamp"]);
    let [_, _, chest, tally, lamp] = restored.nodes().try_into().unwrap();
    let state = world.get::<Chest>(chest).unwrap();
    assert_eq!(state.loot, ["coin", "key"]);
    assert_eq!(state.openers, [("hero".into(), hero)].into());
    assert_eq!((state.weight, state.creaks), (12, true));
    assert_eq!(world.get::<Counter>(tally).unwrap().value, 1.0);
    assert_eq!(world.position(lamp), Some(Vec3::new(1.0, 3.0, 0.0)));
    assert_eq!((world.parent(lamp), world.is_visible(lamp)), (Some(chest), false));
    assert_eq!((world.class_name(lamp), world.key(lamp, "style")), (Some("light"), Some("3")));
    assert_eq!(world.resolve("@furniture"), [chest]);
    assert_eq!(world.connections(chest).iter().map(|wire| wire.times).collect::<Vec<_>>(), [1, -1]);

    let (sender, timeline) = mpsc::channel();
    world.on_delivery(move |delivery| {
        let values = delivery.args.iter().filter(|value| !matches!(value, Value::Node(_)));
        let values: Vec<_> = values.map(Value::to_string).collect();
        let (time, from) = (delivery.time, delivery.from.unwrap_or("game"));
        _ = sender.send(format!(
            "{time:?} {from} {}.{} {}",
            delivery.to,
            delivery.input,
            values.join("|")
        ));
    });
    world.tick(Duration::from_secs(5));
    let unbroken = [
        "750ms fuse tally.add 10",
        r#"1s chest lamp.flash 0.17344962960021004|1 2 0|["coin", "key"]|true"#,
        "2s game chest.open ",
        "2s chest tally.add 1",
        r#"3s chest lamp.flash 0.2251915088367697|1 2 0|["coin", "key"]|false"#,
    ];
    assert_eq!(Vec::from_iter(timeline.try_iter()), unbroken);
    assert_eq!(Vec::from_iter(diagnostics.try_iter()), []);
}

#[test]
fn any_changed_byte_and_any_cut_is_refused() {
    for place in 0..VERSION_1.len() {
        let mut bytes = VERSION_1.to_vec();
        bytes[place] ^= 1 << (place % 8);
        assert!(Save::from_bytes(&bytes).is_err(), "changed at {place}");
        assert!(Save::from_bytes(&VERSION_1[..place]).is_err(), "cut at {place}");
    }
    assert_eq!(Save::from_bytes(b"[[entity]]").unwrap_err(), SaveError::NotASave);
}

#[test]
fn a_newer_save_is_refused_by_its_version() {
    let mut bytes = VERSION_1.to_vec();
    bytes[8] = 2;
    assert_eq!(Save::from_bytes(&bytes).unwrap_err(), SaveError::Newer { version: 2 });
}

fn with_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    let checksum = crc32fast::hash(&bytes[16..]);
    bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

#[test]
fn an_edited_save_with_a_right_checksum_plays_or_is_refused_with_no_change() {
    let mut played = 0;
    for (place, change) in (16..VERSION_1.len()).flat_map(|place| [(place, 1), (place, 0x14)]) {
        let mut bytes = VERSION_1.to_vec();
        bytes[place] ^= change;
        let mut world = World::new();
        world.on_diagnostic(drop);
        let hero = world.spawn(NewNode::new().name("hero"));
        match Save::from_bytes(&with_checksum(bytes)).and_then(|save| world.restore(&save)) {
            Ok(_) => played += 1,
            Err(_) => {
                assert_eq!((world.children(None), world.time()), (vec![hero], Duration::ZERO));
            }
        }
        world.tick(Duration::from_secs(5));
    }
    assert!(played > 100);
}

#[test]
fn a_class_that_the_game_lacks_is_refused_by_name() {
    let mut bytes = VERSION_1.to_vec();
    let name = bytes.windows(5).position(|word| word == b"chest").unwrap();
    bytes[name + 1] = b'r';
    let save = Save::from_bytes(&with_checksum(bytes)).unwrap();
    let error = World::new().restore(&save).unwrap_err();
    assert_eq!(error, SaveError::UnknownClass { class: "crest".into() });
}

#[test]
fn a_save_can_be_a_field_of_the_games_own_file() {
    #[derive(Serialize, Deserialize)]
    struct File {
        world: Save,
        scores: BTreeMap<NodeId, u32>,
    }

    let mut world = World::new();
    let hero = world.spawn(NewNode::new().targetname("hero"));
    let file = File { world: world.save().unwrap(), scores: [(hero, 40)].into() };
    let text = serde_json::to_string(&file).unwrap();
    assert!(text.starts_with(r#"{"world":"VFJFTkNIU1"#), "{text}");
    let file: File = serde_json::from_str(&text).unwrap();

    let scores = world.restore(&file.world).unwrap().remap(&file.scores).unwrap();
    assert!(!world.is_alive(hero));
    assert_eq!(scores, [(world.find("hero").unwrap(), 40)].into());
}
