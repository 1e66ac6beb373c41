//! Compiles the Rust in the manual's Bevy page, which needs the whole engine.
#![cfg(doctest)]

#[doc = include_str!("../../docs/bevy.md")]
mod bevy_page {}
