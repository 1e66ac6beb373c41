//! `cargo check` after one edit to a large game.

use trench_benches::clock::median;
use trench_benches::project::Project;

use crate::race::{Outcome, Score};

const CLASSES: usize = 200;
const EDITS: usize = 5;

/// The parameters and the effect of each class's inputs.
const INPUTS: [(&str, &str); 10] = [
    ("", "self.on = true"),
    ("", "self.on = false"),
    ("", "self.on ^= true"),
    ("on: bool", "self.on = on"),
    ("amount: i32", "self.health -= amount"),
    ("amount: i32", "self.health += amount"),
    ("speed: f32", "self.speed = speed"),
    ("label: String", "self.label = label"),
    ("health: i32, speed: f32", "(self.health, self.speed) = (health, speed)"),
    ("", "self.health = EDIT"),
];

const FIELDS: &str = "pub on: bool, pub health: i32, pub speed: f32, pub label: String";

/// A crate, and what writes the source of each of its classes.
type Game = (Project, fn(usize) -> String);

pub fn rebuild() -> Vec<Outcome> {
    let modules: String = (0..CLASSES).map(|class| format!("pub mod class_{class};\n")).collect();
    let reflect = "bevy_reflect = { version = '0.20', default-features = false, \
                   features = ['std', 'functions'] }";
    let games: [Game; 2] = [
        (Project::new("rebuild-trench", Project::TRENCH, &modules), with_trench),
        (Project::new("rebuild-reflect", reflect, &modules), with_reflect),
    ];
    let write = |(game, source): &Game, class, edit: usize| {
        let source = source(class).replace("EDIT", &edit.to_string());
        game.write(&format!("src/class_{class}.rs"), &source);
    };
    for game in &games {
        (0..CLASSES).for_each(|class| write(game, class, 0));
        game.0.cargo("check");
    }
    let turn = |edit| {
        games.each_ref().map(|game| {
            write(game, CLASSES / 2, edit);
            game.0.cargo("check")
        })
    };
    let turns: Vec<_> = (1..=EDITS).map(turn).collect();
    let score =
        |name, game| Score { name, nanos: median(turns.iter().map(|turn: &[f64; 2]| turn[game])) };
    vec![Outcome::new(score("trench", 0), score("bevy_reflect functions", 1))]
}

fn methods(marker: &str) -> String {
    let method = |(index, (parameters, effect))| {
        format!("{marker} fn input_{index}(&mut self, {parameters}) {{ {effect}; }}\n")
    };
    INPUTS.into_iter().enumerate().map(method).collect()
}

fn with_trench(class: usize) -> String {
    let (fields, methods) = (FIELDS.replace("pub", "#[property] pub"), methods("#[input]"));
    format!(
        "use trench_runtime::prelude::*;
        #[entity] #[derive(Default)] pub struct Class{class} {{ {fields} }}
        #[entity] impl Class{class} {{ {methods} }}"
    )
}

fn with_reflect(class: usize) -> String {
    let register = |index| format!("functions.register(Class{class}::input_{index}).unwrap();\n");
    let (methods, registrations) =
        (methods(""), String::from_iter((0..INPUTS.len()).map(register)));
    format!(
        "use bevy_reflect::{{Reflect, func::FunctionRegistry}};
        #[derive(Default, Reflect)] pub struct Class{class} {{ {FIELDS} }}
        impl Class{class} {{ {methods} }}
        pub fn register(functions: &mut FunctionRegistry) {{ {registrations} }}"
    )
}
