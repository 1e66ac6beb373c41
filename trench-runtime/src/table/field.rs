//! The fields of a struct.

use std::any::TypeId;

use super::{Names, Object, Type};
use crate::{Mismatch, Value, ValueType};

/// A `#[property]` field. The index picks an element of a numbered one, from 0.
pub struct Property {
    pub names: Names,
    pub ty: Type,
    pub get: fn(&Object, usize) -> Value,
    pub set: fn(&mut Object, usize, Given<'_>) -> Result<(), Mismatch>,
}

/// A property's new value.
#[derive(Clone, Copy)]
pub enum Given<'a> {
    Any(&'a Value),
    /// One that the property itself gave.
    Own(&'a Value),
}

pub const fn property(
    names: Names,
    spelled: &'static str,
    ty: Type,
    get: fn(&Object, usize) -> Value,
    set: fn(&mut Object, usize, Given<'_>) -> Result<(), Mismatch>,
) -> Property {
    Property { names, ty: Type { spelled, ..ty }, get, set }
}

/// [`ValueType`], with a message about properties.
#[diagnostic::on_unimplemented(
    message = "a property cannot be of type `{Self}`",
    label = "unsupported type",
    note = "use a number, `bool`, `String`, `Vec3`, `Duration`, `Target`, `NodeId`, `Value`, or an `Option` or `Vec` of one",
    note = "for a type of your own, derive `Choices` on an enum or implement `ValueType`"
)]
pub trait PropertyType {
    const TYPE: Type;

    fn get(&self) -> Value;

    fn set(&mut self, value: Given<'_>) -> Result<(), Mismatch>;
}

#[diagnostic::do_not_recommend]
impl<T: ValueType> PropertyType for T {
    const TYPE: Type = Type::of::<T>("");

    #[inline]
    fn get(&self) -> Value {
        self.to_value()
    }

    #[inline]
    fn set(&mut self, value: Given<'_>) -> Result<(), Mismatch> {
        *self = match value {
            Given::Any(value) => T::from_value(value)?,
            Given::Own(value) => T::from_own(value)?,
        };
        Ok(())
    }
}

/// # Panics
///
/// At compile time, if a numbered property's array has another length.
#[track_caller]
pub const fn same_length(length: usize, numbered: usize) {
    assert!(length == numbered, "the array's length must be the count given in `numbered`");
}

/// An `#[include]` field.
pub struct Include {
    #[cfg_attr(not(feature = "save"), expect(dead_code))]
    pub(crate) field: &'static str,
    pub(crate) type_id: fn() -> TypeId,
    pub(crate) get: fn(&Object) -> &Object,
    pub(crate) get_mut: fn(&mut Object) -> &mut Object,
}

impl Include {
    pub const fn new(
        field: &'static str,
        type_id: fn() -> TypeId,
        get: fn(&Object) -> &Object,
        get_mut: fn(&mut Object) -> &mut Object,
    ) -> Self {
        Self { field, type_id, get, get_mut }
    }
}

/// A field that is neither a property nor included, and that `#[save(skip)]` does not exempt.
pub enum State {
    /// It has no `#[save]`, so its class cannot be saved.
    Unmarked(&'static str),
    Saved {
        name: &'static str,
        get: fn(&Object) -> &dyn Saved,
        get_mut: fn(&mut Object) -> &mut dyn Saved,
    },
}

/// The type of a `#[save]` field.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved",
    label = "not serializable",
    note = "derive serde's `Serialize` and `Deserialize` for it, or write `#[save(skip)]`"
)]
pub trait Saved {
    fn erase(&self) -> &dyn Saved
    where
        Self: Sized,
    {
        self
    }

    fn erase_mut(&mut self) -> &mut dyn Saved
    where
        Self: Sized,
    {
        self
    }

    #[cfg(feature = "save")]
    fn encode(&self) -> Result<Vec<u8>, String>;

    #[cfg(feature = "save")]
    fn decode(&mut self, bytes: &[u8]) -> Result<(), String>;
}

#[cfg(feature = "save")]
#[diagnostic::do_not_recommend]
impl<T: serde::Serialize + serde::de::DeserializeOwned> Saved for T {
    fn encode(&self) -> Result<Vec<u8>, String> {
        crate::save::fields::encode_checked(self)
    }

    fn decode(&mut self, bytes: &[u8]) -> Result<(), String> {
        crate::save::fields::decode(bytes).map(|value| *self = value)
    }
}

#[cfg(not(feature = "save"))]
impl<T> Saved for T {}
