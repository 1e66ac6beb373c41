//! A trigger or a modifier as bindings hold it: a registered type and its properties.

use std::fmt;

use super::{Modifier, Trigger};
use crate::name::fold;
use crate::table::{ControlDef, Given, Object, Property};
use crate::{Mismatch, Value};

/// A trigger or a modifier with its properties, from which each player gets an instance.
///
/// Only `#[property]` fields are kept.
///
/// ```
/// use trench_runtime::controls::{Modifier, Setup, modifier::Scale};
///
/// let setup: Setup<dyn Modifier> = Scale::new(2.5).into();
/// assert_eq!(setup.name(), "scale");
/// assert_eq!(setup.get::<Scale>().map(|scale| scale.factor), Some(2.5));
/// ```
pub struct Setup<T: ?Sized + 'static> {
    def: &'static ControlDef<T>,
    /// The properties that were given, each with a value that it is known to accept.
    settings: Vec<(Field, Value)>,
}

/// A property, or one element of a numbered one.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub(super) property: &'static Property,
    element: usize,
}

/// What triggers and modifiers have in common.
pub trait Part: 'static {
    const NOUN: &'static str;

    fn registered() -> impl Iterator<Item = &'static ControlDef<Self>>;
    fn object(&mut self) -> &mut Object;
    fn into_object(self: Box<Self>) -> Box<Object>;
    fn check(&self) -> Result<(), String>;
}

macro_rules! part {
    ($part:ident, $noun:literal) => {
        impl Part for dyn $part {
            const NOUN: &'static str = $noun;

            fn registered() -> impl Iterator<Item = &'static ControlDef<Self>> {
                inventory::iter::<ControlDef<Self>>()
            }

            fn object(&mut self) -> &mut Object {
                self
            }

            fn into_object(self: Box<Self>) -> Box<Object> {
                self
            }

            fn check(&self) -> Result<(), String> {
                self.validate()
            }
        }

        /// # Panics
        ///
        #[doc = concat!("If the type is not marked with `#[", $noun, "]`, or has a property that")]
        /// a bindings file would be refused for.
        impl<P: $part> From<P> for Setup<dyn $part> {
            #[track_caller]
            fn from(part: P) -> Self {
                match Self::copy(&part) {
                    Ok(setup) => setup,
                    Err(why) => panic!("cannot bind `{}`: {why}", std::any::type_name::<P>()),
                }
            }
        }
    };
}

part!(Trigger, "trigger");
part!(Modifier, "modifier");

impl<T: Part + ?Sized> Setup<T> {
    /// Its name in a bindings file.
    pub fn name(&self) -> &'static str {
        self.def.names.name
    }

    /// An instance with these properties, if it is of type `P`.
    pub fn get<P: 'static>(&self) -> Option<P> {
        self.instance().into_object().downcast().ok().map(|part| *part)
    }

    pub(super) fn new(def: &'static ControlDef<T>) -> Self {
        Self { def, settings: Vec::new() }
    }

    fn copy(part: &Object) -> Result<Self, String> {
        let mut made = T::registered().map(|def| (def, (def.create)().into_object()));
        let (def, default) = made
            .find(|(_, default)| (**default).type_id() == part.type_id())
            .ok_or_else(|| format!("it is not marked with `#[{}]`", T::NOUN))?;
        let mut setup = Self::new(def);
        for field in setup.fields() {
            let value = field.get(part);
            if value != field.get(&*default) {
                setup.set(field, &value).map_err(|why| format!("`{}`: {why}", field.name()))?;
            }
        }
        setup.instance().check().map(|()| setup)
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = Field> + use<T> {
        self.def.properties.iter().flat_map(|property| {
            (0..property.names.numbered.max(1)).map(move |element| Field { property, element })
        })
    }

    #[cfg_attr(not(feature = "bindings"), expect(dead_code))]
    pub(super) fn settings(&self) -> &[(Field, Value)] {
        &self.settings
    }

    pub(super) fn set(&mut self, field: Field, value: &Value) -> Result<(), Mismatch> {
        self.settings.push((field, (field.property.ty.convert)(value)?));
        Ok(())
    }

    pub(super) fn instance(&self) -> Box<T> {
        let mut part = (self.def.create)();
        for (field, value) in &self.settings {
            (field.property.set)(part.object(), field.element, Given::Any(value))
                .expect("a `ValueType` accepts what its `to_value` gives");
        }
        part
    }
}

impl<T: ?Sized> Clone for Setup<T> {
    fn clone(&self) -> Self {
        Self { def: self.def, settings: self.settings.clone() }
    }
}

impl<T: ?Sized> fmt::Debug for Setup<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut f = f.debug_struct(self.def.names.name);
        for (field, value) in &self.settings {
            f.field(&field.name(), value);
        }
        f.finish()
    }
}

impl Field {
    pub(super) fn name(self) -> String {
        self.numbered(self.property.names.name)
    }

    /// Whether `typed` is a spelling of its name or of an alias.
    #[cfg_attr(not(feature = "bindings"), expect(dead_code))]
    pub(super) fn answers_to(self, typed: &str) -> bool {
        let names = self.property.names;
        let typed = fold(typed);
        names.aliases.iter().chain([&names.name]).any(|name| fold(&self.numbered(name)) == typed)
    }

    fn numbered(self, name: &str) -> String {
        match self.property.names.numbered {
            0 => name.to_owned(),
            _ => format!("{name}_{}", self.element + 1),
        }
    }

    fn get(self, part: &Object) -> Value {
        (self.property.get)(part, self.element)
    }
}

/// One check of a built-in `validate`.
pub(super) fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}
