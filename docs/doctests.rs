//! Compiles and runs the Rust in the manual.
#![cfg(doctest)]

#[doc = include_str!("../README.md")]
mod readme {}

#[doc = include_str!("controls.md")]
mod controls {}

#[doc = include_str!("saves.md")]
mod saves {}

#[doc = include_str!("guide.md")]
mod guide {}

#[doc = include_str!("logic.md")]
mod logic {}

#[doc = include_str!("tool.md")]
mod tool {}

#[doc = include_str!("hammer.md")]
mod hammer {}

#[doc = include_str!("trenchbroom.md")]
mod trenchbroom {}

#[doc = include_str!("trenchdot.md")]
mod trenchdot {}
