//! Compiles and runs the Rust in the manual.
#![cfg(doctest)]

#[doc = include_str!("../README.md")]
mod readme {}
