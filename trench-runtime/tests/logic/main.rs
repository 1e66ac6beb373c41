//! The standard logic entities, through the public API.
#![cfg(all(feature = "logic", feature = "levels", feature = "save"))]

mod auto;
mod branch;
mod call;
mod case;
mod compare;
mod counter;
mod gate;
mod hammer;
mod relay;
mod rig;
mod sequence;
mod switch;
mod timer;
