//! What the macros generate: constant tables that describe a type, and the traits behind them.
//!
//! Nothing here is public API, apart from [`EntityType`] and [`Output`].
//!
//! Several traits only restate another, to carry a message for the place where they are used. They
//! have no supertrait and are called as `<T as Trait>::item`: then each use of a wrong type gives
//! the very same error, which rustc shows once.

mod call;
mod choice;
mod column;
mod control;
mod field;
mod host;
mod literal;
mod method;
mod output;

use std::any::{Any, TypeId};

pub(crate) use self::call::Cause;
pub use self::call::{Call, Failure, Outcome, Param, Plain};
pub use self::choice::{ChoiceNames, choices};
pub(crate) use self::column::Column;
pub use self::control::*;
pub use self::field::{
    Given, Include, Property, PropertyType, Saved, State, property, same_length,
};
#[cfg(feature = "bevy")]
pub use self::host::{Host, Queries};
pub use self::host::{Hosting, NoHost, Probe};
pub use self::literal::{
    FromArray, FromBool, FromFloat, FromInteger, FromNegativeFloat, FromString, Same,
};
pub use self::method::{Arg, Block, Method, Role, Type, arg, input, with_default};
pub use self::output::{Output, OutputDef, OutputName};
pub use crate::value::choose;
pub use crate::{Ctx, Mismatch, Value};
pub use Option::Some;
pub use inventory;

/// An entity's value, with its type erased.
pub type Object = dyn Any + Send + Sync;

/// A struct marked with [`#[entity]`](macro@crate::entity).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an entity",
    label = "not marked with `#[entity]`",
    note = "write `#[entity]` above the definition of `{Self}`"
)]
pub trait EntityType: Any + Send + Sync {}

/// [`EntityType`], with a message about impl blocks.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has an `#[entity]` impl block but is not an entity",
    label = "not marked with `#[entity]`",
    note = "write `#[entity]` above the definition of `{Self}` too"
)]
pub trait Identified {
    const ID: fn() -> TypeId;
}

#[diagnostic::do_not_recommend]
impl<T: EntityType> Identified for T {
    const ID: fn() -> TypeId = TypeId::of::<T>;
}

/// An entity that can stand in a node.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be spawned",
    note = "mark it with `#[entity]`; an `#[entity(base)]` can only be included in other entities"
)]
pub trait Spawnable: EntityType {}

/// An entity that others include.
pub trait Base: EntityType {}

/// [`Base`], with a message about `#[include]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be included",
    label = "not a base",
    note = "write `#[entity(base)]` above the definition of `{Self}`"
)]
pub trait Includable {
    const ID: fn() -> TypeId;
}

#[diagnostic::do_not_recommend]
impl<T: Base> Includable for T {
    const ID: fn() -> TypeId = TypeId::of::<T>;
}

/// `Default`, with a message that says why it is needed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no default value",
    label = "needs a default",
    note = "if `{Self}` is a type of your own, add `#[derive(Default)]` to it",
    note = "a field can instead be an `Option`, or have `#[property(default = ...)]` or `#[default(...)]`"
)]
pub trait HasDefault {
    fn initial() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> HasDefault for T {
    #[inline]
    fn initial() -> T {
        T::default()
    }
}

/// How a class, a property, an input or an output is called.
#[derive(Clone, Copy, Debug)]
pub struct Names {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// The doc comment, with the space after each `///` dropped and line breaks kept.
    pub doc: &'static str,
    /// If not 0, the item stands for `name_1` up to this number.
    pub numbered: usize,
}

pub const fn named(name: &'static str, doc: &'static str) -> Names {
    Names { name, aliases: &[], doc, numbered: 0 }
}

impl Names {
    pub const fn with_aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub const fn with_numbers(self, numbered: usize) -> Self {
        Self { numbered, ..self }
    }
}

/// What an `#[entity]` struct submits.
pub struct Definition {
    pub names: Names,
    /// The module's path and the type's name.
    pub path: &'static str,
    pub is_base: bool,
    pub erased: Erased,
    pub properties: &'static [Property],
    pub includes: &'static [Include],
    /// Every other field.
    pub state: &'static [State],
    pub editor: Editor,
    pub host: Hosting,
}

inventory::collect!(Definition);

/// How a class looks in a level editor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Editor {
    /// Whether it is made of brushes, and not placed at a point.
    pub brush: bool,
    /// The width, depth and height of its box, in the editor's units.
    pub size: Option<[f32; 3]>,
    /// Red, green and blue.
    pub color: Option<[u8; 3]>,
}

/// What can be done to a type that is no longer known.
#[derive(Clone, Copy)]
pub struct Erased {
    pub(crate) type_id: fn() -> TypeId,
    pub(crate) create: fn() -> Box<Object>,
    pub(crate) column: fn() -> Box<dyn Column>,
    pub(crate) swap: fn(&mut Object, &mut Object),
}

impl Erased {
    pub const fn of<T: EntityType>(create: fn() -> Box<Object>) -> Self {
        Self {
            type_id: TypeId::of::<T>,
            create,
            column: column::column::<T>,
            swap: |a, b| std::mem::swap(cast_mut::<T>(a), cast_mut::<T>(b)),
        }
    }
}

pub fn boxed<T: EntityType>(value: T) -> Box<Object> {
    Box::new(value)
}

/// The last arm of a generated match, which no table refers to.
pub fn no_entry() -> ! {
    unreachable!()
}

const WRONG_TYPE: &str = "a table is only used with values of its own type";

#[inline]
pub fn cast<T: Any>(object: &Object) -> &T {
    object.downcast_ref().expect(WRONG_TYPE)
}

#[inline]
pub fn cast_mut<T: Any>(object: &mut Object) -> &mut T {
    object.downcast_mut().expect(WRONG_TYPE)
}
