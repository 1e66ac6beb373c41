//! What `#[trigger]` and `#[modifier]` generate.

#[cfg(feature = "controls")]
pub use self::definition::{ControlDef, IsModifier, IsTrigger};

/// Returns every field that is not a property to its value in the type's `Default`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not registered as a trigger",
    label = "not marked with `#[trigger]`",
    note = "write `#[trigger]` above the definition of `{Self}`"
)]
pub trait ResetState {
    fn reset_state(&mut self);
}

#[cfg(feature = "controls")]
mod definition {
    use crate::controls::{Modifier, Trigger};
    use crate::table::{Names, Property};

    /// What a `#[trigger]` or `#[modifier]` struct submits.
    pub struct ControlDef<T: ?Sized> {
        pub(crate) names: Names,
        /// The module's path and the type's name.
        #[cfg_attr(not(feature = "bindings"), expect(dead_code))]
        pub(crate) path: &'static str,
        pub(crate) properties: &'static [Property],
        pub(crate) create: fn() -> Box<T>,
    }

    inventory::collect!(ControlDef<dyn Trigger>);
    inventory::collect!(ControlDef<dyn Modifier>);

    impl<T: ?Sized> ControlDef<T> {
        pub const fn new(
            names: Names,
            path: &'static str,
            properties: &'static [Property],
            create: fn() -> Box<T>,
        ) -> Self {
            Self { names, path, properties, create }
        }
    }

    /// [`Trigger`], with a message about the attribute.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is marked with `#[trigger]` but does not implement `Trigger`",
        label = "needs an impl",
        note = "write `impl Trigger for {Self}`, with an `evaluate` method that says when to fire"
    )]
    pub trait IsTrigger {
        fn boxed(self) -> Box<dyn Trigger>;
    }

    #[diagnostic::do_not_recommend]
    impl<T: Trigger> IsTrigger for T {
        fn boxed(self) -> Box<dyn Trigger> {
            Box::new(self)
        }
    }

    /// [`Modifier`], with a message about the attribute.
    #[diagnostic::on_unimplemented(
        message = "`{Self}` is marked with `#[modifier]` but does not implement `Modifier`",
        label = "needs an impl",
        note = "write `impl Modifier for {Self}`, with an `apply` method that changes the value"
    )]
    pub trait IsModifier {
        fn boxed(self) -> Box<dyn Modifier>;
    }

    #[diagnostic::do_not_recommend]
    impl<T: Modifier> IsModifier for T {
        fn boxed(self) -> Box<dyn Modifier> {
            Box::new(self)
        }
    }
}
