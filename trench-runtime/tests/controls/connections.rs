use trench_runtime::controls::Button::*;
use trench_runtime::controls::{Bindings, Devices, Input};
use trench_runtime::prelude::*;
use trench_runtime::{Code, Vec2, World};

use crate::rig::*;

#[entity]
#[derive(Default)]
struct Hero {
    #[property]
    heading: Vec3,
    #[property]
    steering: f32,
    #[property]
    aiming: bool,
    jumped: f32,
    helper: Option<NodeId>,
}

#[entity]
impl Hero {
    #[input]
    fn jump(&mut self, #[default(5.0)] height: f32) {
        self.jumped += height;
    }

    #[input]
    fn help(&mut self, by: Option<NodeId>) {
        self.helper = by;
    }
}

struct Game {
    rig: Rig,
    world: World,
    hero: NodeId,
}

fn wired(mapping: &str, input: &str) -> String {
    format!("{mapping}, connections = [{{ target = '!self', input = '{input}' }}]")
}

impl Game {
    fn new(mappings: &[&str]) -> Self {
        let text = context("game", mappings);
        let mut rig = Rig::of(Bindings::read_bytes(text.as_bytes(), "keys.toml").unwrap());
        let mut world = World::new();
        let hero = world.spawn(Hero::default());
        rig.controls.player_mut(0).set_node(hero);
        Self { rig, world, hero }
    }

    fn frame(&mut self) -> &Hero {
        self.rig.controls.dispatch(&mut self.world);
        self.world.tick(ms(16));
        self.world.get(self.hero).unwrap()
    }
}

#[test]
fn the_value_is_carried_as_a_bool_a_float_or_a_vector() {
    let mut game =
        Game::new(&[&wired(AIM, "aiming"), &wired(STEER, "steering"), &wired(MOVE, "heading")]);
    let _ = (game.rig.press(MouseRight), game.rig.stick(0.5), game.rig.press(KeyW));
    let hero = game.frame();
    assert_eq!((hero.aiming, hero.steering, hero.heading), (true, 0.5, Vec3::Y));
    game.rig.send(Input::Blur);
    let hero = game.frame();
    assert_eq!((hero.aiming, hero.steering, hero.heading), (false, 0.0, Vec3::ZERO));
}

#[test]
fn a_press_does_not_replace_a_default_number() {
    let mut game = Game::new(&[&wired(JUMP, "jump")]);
    assert_eq!(game.rig.click(Space), ["jump true"]);
    assert_eq!(game.frame().jumped, 5.0);
}

#[test]
fn each_players_node_is_the_activator() {
    let mut game = Game::new(&[
        "action = 'help', button = 'PadSouth', connections = { target = 'hero', input = 'help' }",
    ]);
    game.world.set_targetname(game.hero, "hero");
    game.rig.controls.player_mut(0).set_devices(Devices::pad(0));
    let friend = game.world.spawn(NewNode::new());
    let second = game.rig.controls.add_player(Devices::pad(1));
    game.rig.controls.player_mut(second).push("game").unwrap();

    game.rig.pad(1, Input::Press(PadSouth));
    assert_eq!(game.frame().helper, None, "the second player has no node yet");
    game.rig.controls.player_mut(second).set_node(friend);
    let _ = (game.rig.pad(1, Input::Release(PadSouth)), game.rig.pad(1, Input::Press(PadSouth)));
    assert_eq!(game.frame().helper, Some(friend));
}

#[test]
fn an_injected_action_fires_its_connections() {
    let mut game =
        Game::new(&[MOVE, &wired("action = 'move', analog = ['LeftZ', 'RightZ']", "heading")]);
    game.rig.controls.player_mut(0).inject("move", Vec2::X).unwrap();
    assert_eq!(game.frame().heading, Vec3::X);
}

#[test]
fn a_node_that_the_player_leaves_stops_and_the_next_takes_over() {
    let mut game = Game::new(&[&wired(MOVE, "heading")]);
    game.rig.press(KeyW);
    assert_eq!(game.frame().heading, Vec3::Y);
    let horse = game.world.spawn(Hero::default());
    game.rig.controls.player_mut(0).set_node(horse);
    assert_eq!(game.frame().heading, Vec3::ZERO);
    assert_eq!(game.world.get::<Hero>(horse).unwrap().heading, Vec3::Y);
}

#[test]
fn a_mapping_that_is_dropped_sends_its_zero_first() {
    let mut game = Game::new(&[&wired(MOVE, "heading")]);
    game.rig.press(KeyW);
    assert_eq!(game.frame().heading, Vec3::Y);
    game.rig.controls.set_bindings(Bindings::default());
    assert_eq!(game.frame().heading, Vec3::ZERO);
}

#[test]
fn rebinding_does_not_refill_a_connections_count() {
    let mut game = Game::new(&[&format!(
        "{JUMP}, connections = {{ target = '!self', input = 'jump', times = 2 }}"
    )]);
    game.rig.click(Space);
    game.frame();
    game.rig.controls.rebind("game", "jump", Space, KeyJ).unwrap();
    game.frame();
    let _ = (game.rig.click(KeyJ), game.rig.click(KeyJ));
    assert_eq!(game.frame().jumped, 10.0);
}

#[test]
fn connections_follow_the_controls_into_a_new_world() {
    let mut game = Game::new(&[&wired(JUMP, "jump")]);
    game.frame();
    game.world = World::new();
    game.hero = game.world.spawn(Hero::default());
    game.rig.controls.player_mut(0).set_node(game.hero);
    game.rig.click(Space);
    assert_eq!(game.frame().jumped, 5.0);
}

#[test]
fn a_dead_player_fires_nothing() {
    let mut game =
        Game::new(&[&format!("{JUMP}, connections = {{ target = 'hero', input = 'jump' }}")]);
    game.world.set_targetname(game.hero, "hero");
    let ghost = game.world.spawn(NewNode::new());
    game.rig.controls.player_mut(0).set_node(ghost);
    game.rig.click(Space);
    game.frame();
    game.world.kill(ghost);
    game.frame();
    game.rig.click(Space);
    assert_eq!(game.frame().jumped, 5.0);
}

#[test]
fn a_misspelt_input_is_reported_with_its_place_in_the_bindings() {
    let mut game = Game::new(&[&wired(JUMP, "jmup")]);
    let diagnostics = game.world.watch_diagnostics();
    game.rig.click(Space);
    game.frame();
    let found = diagnostics.try_recv().unwrap();
    assert_eq!(
        (found.code, found.file.as_deref(), found.line),
        (Code::UnknownInput, Some("keys.toml"), Some(4))
    );
}

#[test]
fn dispatching_does_not_allocate() {
    let mut game = Game::new(&[&wired(MOVE, "heading"), &wired(JUMP, "jump")]);
    let mut play = |frames| {
        let inputs =
            [Input::Press(KeyW), Input::Press(Space), Input::Release(KeyW), Input::Release(Space)];
        for input in inputs.into_iter().cycle().take(frames) {
            game.rig.controls.handle(input, ms(0));
            game.frame();
        }
    };
    play(8);
    assert_eq!(allocation_counter::measure(|| play(400)).count_total, 0);
    assert_eq!(game.frame().jumped, 5.0 * 102.0);
}

#[test]
fn a_hero_who_was_saved_while_walking_is_restored_standing() {
    #[entity]
    #[derive(Default)]
    struct Walker {
        #[property]
        heading: Vec3,
    }

    let mut rig = Rig::new(&[&wired(MOVE, "heading")]);
    let mut world = World::new();
    let walker = world.spawn(Walker::default());
    rig.controls.player_mut(0).set_node(walker);
    rig.press(KeyW);
    rig.controls.dispatch(&mut world);
    world.tick(ms(16));

    let mut later = World::new();
    let restored = later.restore(&world.save().unwrap()).unwrap().node(walker);
    later.tick(ms(16));
    world.tick(ms(16));
    assert_eq!(later.get::<Walker>(restored).unwrap().heading, Vec3::ZERO);
    assert_eq!(world.get::<Walker>(walker).unwrap().heading, Vec3::Y);
}
