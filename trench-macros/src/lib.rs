//! The macros of trench. Use them through `trench-runtime`.

mod block;
mod choices;
mod class;
mod control;
mod entity;
mod errors;
mod fields;
mod names;
mod options;
mod syntax;

use proc_macro::TokenStream;

use crate::block::Marker;
use crate::control::Control;

#[doc = include_str!("entity.md")]
#[proc_macro_attribute]
pub fn entity(options: TokenStream, item: TokenStream) -> TokenStream {
    entity::expand(options.into(), item.into()).into()
}

/// Lets a level call a method. It goes inside an [`#[entity]`](macro@entity#inputs) impl block.
#[proc_macro_attribute]
pub fn input(_: TokenStream, item: TokenStream) -> TokenStream {
    block::stray(Marker::Input, &item.into()).into()
}

/// Declares an output. It goes inside an [`#[entity]`](macro@entity#outputs) impl block.
#[proc_macro_attribute]
pub fn output(_: TokenStream, item: TokenStream) -> TokenStream {
    block::stray(Marker::Output, &item.into()).into()
}

/// Runs a method once its entity's whole level exists. See [`#[entity]`](macro@entity#hooks).
#[proc_macro_attribute]
pub fn spawn(_: TokenStream, item: TokenStream) -> TokenStream {
    block::stray(Marker::Spawn, &item.into()).into()
}

/// Runs a method each tick. See [`#[entity]`](macro@entity#hooks).
#[proc_macro_attribute]
pub fn process(_: TokenStream, item: TokenStream) -> TokenStream {
    block::stray(Marker::Process, &item.into()).into()
}

/// Runs a method when its entity is killed. See [`#[entity]`](macro@entity#hooks).
#[proc_macro_attribute]
pub fn despawn(_: TokenStream, item: TokenStream) -> TokenStream {
    block::stray(Marker::Despawn, &item.into()).into()
}

/// Runs a method in place of `#[spawn]` when its entity comes from a save. See
/// [`#[entity]`](macro@entity#hooks).
#[proc_macro_attribute]
pub fn restore(_: TokenStream, item: TokenStream) -> TokenStream {
    block::stray(Marker::Restore, &item.into()).into()
}

#[doc = include_str!("trigger.md")]
#[proc_macro_attribute]
pub fn trigger(options: TokenStream, item: TokenStream) -> TokenStream {
    Control::Trigger.expand(options.into(), item.into()).into()
}

#[doc = include_str!("modifier.md")]
#[proc_macro_attribute]
pub fn modifier(options: TokenStream, item: TokenStream) -> TokenStream {
    Control::Modifier.expand(options.into(), item.into()).into()
}

#[doc = include_str!("choices.md")]
#[proc_macro_derive(Choices, attributes(choices))]
pub fn choices(item: TokenStream) -> TokenStream {
    choices::expand(&syn::parse_macro_input!(item)).into()
}
