//! A small heist whose wiring is all in `vault.toml`. This plays it, and prints each input as it
//! arrives. Change the level and run it again: there is nothing to recompile.
//!
//! Run it with `cargo run --example vault`. The classes are in `entities/`.

mod entities;
mod heist;

use std::error::Error;

use trench_runtime::prelude::*;
use trench_runtime::{Delivery, World};

use crate::entities::actors::Player;
use crate::entities::game::Game;
use crate::heist::Heist;

fn main() -> Result<(), Box<dyn Error>> {
    let mut world = World::new();
    world.on_delivery(print);

    let mut heist = Heist::new(world)?;
    heist.play();

    let Heist { world, game, thief } = heist;
    let game = world.get::<Game>(game).ok_or("the score keeper is gone")?;
    let thief = world.get::<Player>(thief).ok_or("the thief is gone")?;
    let items = thief.inventory.join(", ");
    println!("\nscore: {}   health: {}   carrying: {items}", game.score, thief.body.health);
    Ok(())
}

fn print(call: &Delivery) {
    if call.private {
        return;
    }
    let cause = match (call.from, call.output) {
        (Some(sender), Some(output)) => format!("{sender}.{output}"),
        (sender, _) => sender.unwrap_or("(player)").to_owned(),
    };
    let show = |value: &Value| match value {
        Value::Node(node) => call.label(*node).unwrap_or_default().to_owned(),
        Value::Text(text) => format!("{text:?}"),
        other => other.to_string(),
    };
    let args = call.args.iter().map(show).collect::<Vec<_>>().join(", ");
    println!("{:5.2}s  {cause:<22} -> {}.{}({args})", call.time.as_secs_f32(), call.to, call.input);
}
