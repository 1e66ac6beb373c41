//! Frames with one key event each. Every player has 20 actions, each on a key and a pad button.
//! All share the keyboard, so each press fires an action for each of them.

// The derives name `bevy_ecs`, which in this package is the peer's version.
use bevy::ecs as bevy_ecs;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::{ButtonState, InputPlugin};
use bevy::prelude::*;
use bevy::time::TimePlugin;
use bevy_enhanced_input::prelude as enhanced;
use bevy_enhanced_input::prelude::{InputAction, InputContextAppExt};
use trench_benches::cast::FRAME;
use trench_bevy::prelude::*;
use trench_runtime::controls::{
    Action, Bindings, Button, Context, Controls, Devices, Input, Mapping,
};

use crate::race::{Contender, Outcome, Race, Score};

macro_rules! keys {
    ($($key:ident)*) => {
        const KEYS: [(Button, KeyCode); 20] = [$((Button::$key, KeyCode::$key)),*];
    };
}
keys!(KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR KeyS KeyT);

/// The action on the first key is `a`, and is worth 1. The next is `b`, and is worth 2.
#[derive(Resource, Default)]
struct Tally(i64);

impl Tally {
    fn add(&mut self, action: &Action) {
        self.0 += i64::from(action.name().as_bytes()[0] - b'a') + 1;
    }
}

#[derive(Clone, Copy)]
struct Session {
    players: usize,
    /// How often a round presses and releases every key.
    passes: usize,
    peer: &'static str,
}

const SESSIONS: [Session; 2] = [
    Session { players: 1, passes: 10, peer: "bevy_enhanced_input, 1 player" },
    Session { players: 100, passes: 1, peer: "bevy_enhanced_input, 100 players" },
];

pub fn controls() -> Vec<Outcome> {
    let outcome = |session: Session| {
        let [ours, peer, empty] =
            session.race().run([session.alone(), session.peer(), session.empty()]);
        Outcome::new(ours, less(peer, empty))
    };
    SESSIONS.map(outcome).into()
}

pub fn controls_in_bevy() -> Vec<Outcome> {
    let outcome = |session: Session| {
        let [ours, peer, empty] =
            session.race().run([session.in_bevy(), session.peer(), session.empty()]);
        Outcome::new(less(ours, empty), less(peer, empty)).beside([empty])
    };
    SESSIONS.map(outcome).into()
}

fn less(score: Score, empty: Score) -> Score {
    assert!(score.nanos > empty.nanos, "the machine is too noisy to time {}", score.name);
    Score { nanos: score.nanos - empty.nanos, ..score }
}

impl Session {
    /// Each frame's key, and whether it goes down.
    fn frames(self) -> impl Iterator<Item = (usize, bool)> {
        (0..self.passes * KEYS.len() * 2).map(|frame| (frame / 2 % KEYS.len(), frame % 2 == 0))
    }

    fn race(self) -> Race {
        let worth: usize = self.frames().filter(|&(_, down)| down).map(|(key, _)| key + 1).sum();
        Race { rounds: 101, items: self.frames().count(), tally: (worth * self.players) as i64 }
    }

    fn seat(self, controls: &mut Controls) {
        (1..self.players).for_each(|_| _ = controls.add_player(Devices::ALL));
        (0..self.players).for_each(|player| controls.player_mut(player).push("game").unwrap());
    }

    fn alone(self) -> Contender<'static> {
        let mut controls = Controls::new(bindings());
        self.seat(&mut controls);
        let mut now = Duration::ZERO;
        let round = move |tally: &mut Tally| {
            for (key, down) in self.frames() {
                now += FRAME;
                let input = if down { Input::Press } else { Input::Release };
                controls.handle(input(KEYS[key].0), now);
                controls.tick(now);
                controls.drain().for_each(|action| tally.add(&action));
            }
        };
        Contender::new("trench", Tally::default(), round, |tally| tally.0)
    }

    fn in_bevy(self) -> Contender<'static> {
        let mut controls = TrenchControls::new(bindings());
        self.seat(&mut controls);
        let mut app = empty_app();
        app.add_plugins(TrenchPlugin::default()).insert_resource(controls);
        app.add_observer(|action: On<ActionFired>, mut tally: ResMut<Tally>| tally.add(&action));
        self.contender("trench", app)
    }

    fn peer(self) -> Contender<'static> {
        use enhanced::{Action, ActionOf, Binding, BindingOf, EnhancedInputPlugin, Start};

        #[derive(Component)]
        struct Player;
        #[derive(InputAction)]
        #[action_output(bool)]
        struct Act;
        #[derive(Component)]
        struct Worth(i64);

        let mut app = empty_app();
        app.add_plugins(EnhancedInputPlugin).add_input_context::<Player>().finish();
        app.add_observer(
            |start: On<Start<Act>>, worth: Query<&Worth>, mut tally: ResMut<Tally>| {
                tally.0 += worth.get(start.action).unwrap().0;
            },
        );
        let world = app.world_mut();
        for _ in 0..self.players {
            let player = world.spawn(Player).id();
            let pads = GamepadButton::all().into_iter().cycle();
            for (((_, key), pad), worth) in KEYS.into_iter().zip(pads).zip(1..) {
                let action = (Action::<Act>::new(), ActionOf::<Player>::new(player), Worth(worth));
                let action = world.spawn(action).id();
                world.spawn((Binding::from(key), BindingOf(action)));
                world.spawn((Binding::from(pad), BindingOf(action)));
            }
        }
        self.contender(self.peer, app)
    }

    fn empty(self) -> Contender<'static> {
        let mut app = empty_app();
        Contender::baseline("the empty App, subtracted from both", move || self.play(&mut app))
    }

    fn contender(self, name: &'static str, app: App) -> Contender<'static> {
        Contender::new(
            name,
            app,
            move |app| self.play(app),
            |app| app.world().resource::<Tally>().0,
        )
    }

    fn play(self, app: &mut App) {
        for (key, down) in self.frames() {
            app.world_mut().write_message(KeyboardInput {
                key_code: KEYS[key].1,
                logical_key: Key::Dead(None),
                state: if down { ButtonState::Pressed } else { ButtonState::Released },
                text: None,
                repeat: false,
                window: Entity::PLACEHOLDER,
            });
            app.update();
        }
    }
}

fn bindings() -> Bindings {
    let pads = Button::ALL.iter().filter(|button| button.name().starts_with("Pad")).cycle();
    let mut game = Context::new("game");
    for (((key, _), &pad), action) in KEYS.into_iter().zip(pads).zip('a'..) {
        game = game.mapping(Mapping::new(action, key)).mapping(Mapping::new(action, pad));
    }
    Bindings::new([game])
}

fn empty_app() -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, InputPlugin)).init_resource::<Tally>();
    app
}
