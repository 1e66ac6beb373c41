//! What `#[derive(Choices)]` calls.

use std::sync::OnceLock;

use crate::{Choice, Kind, Value, ValueType};

#[inline]
pub fn choices<T: ValueType>() -> &'static [Choice] {
    match T::KIND {
        Kind::Choice(choices) => choices,
        _ => &[],
    }
}

/// The names of one enum's variants as values, made once so that passing one allocates nothing.
#[derive(Default)]
pub struct ChoiceNames(OnceLock<Box<[Value]>>);

impl ChoiceNames {
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }

    pub fn get<T: ValueType>(&self, index: usize) -> Value {
        let text = |choice: &Choice| Value::Text(choice.name.into());
        self.0.get_or_init(|| choices::<T>().iter().map(text).collect())[index].clone()
    }
}
