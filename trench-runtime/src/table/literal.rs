//! Lets a default be written as a plain literal: `1` for an `f32`, `"x"` for a `String`.

use std::sync::Arc;
use std::time::Duration;

use crate::{Point, Target, Value, Vec2, Vec3};

/// Gives a type two ends, so that generated code can lay it over several tokens.
pub type Same<T> = T;

macro_rules! literal_traits {
    ($($name:ident $message:literal)*) => {$(
        #[diagnostic::on_unimplemented(
            message = $message,
            label = "wrong type of default",
            note = "write an expression of type `{Self}`"
        )]
        pub trait $name {
            /// The type that the literal takes, so that rustc checks its range.
            type Literal;

            fn from_literal(literal: Self::Literal) -> Self;
        }

        #[diagnostic::do_not_recommend]
        impl<T: $name> $name for Option<T> {
            type Literal = T::Literal;

            fn from_literal(literal: T::Literal) -> Self {
                Some(T::from_literal(literal))
            }
        }
    )*};
}

literal_traits! {
    FromInteger "a whole number is not a default for `{Self}`"
    FromFloat "a fraction is not a default for `{Self}`"
    FromNegativeFloat "a negative fraction is not a default for `{Self}`"
    FromBool "`true` or `false` is not a default for `{Self}`"
    FromArray "an array is not a default for `{Self}`"
    FromString "text is not a default for `{Self}`"
}

macro_rules! literals {
    ($name:ident: $($ty:ty = $literal:ty => $convert:expr),* $(,)?) => {$(
        #[diagnostic::do_not_recommend]
        impl $name for $ty {
            type Literal = $literal;

            fn from_literal(literal: $literal) -> Self {
                $convert(literal)
            }
        }
    )*};
    ($name:ident: $($ty:ty)*) => {
        literals!($name: $($ty = $ty => std::convert::identity),*);
    };
}

literals!(FromInteger: i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
literals! { FromInteger:
    f32 = i64 => |number| number as f32,
    f64 = i64 => |number| number as f64,
    Duration = u64 => Duration::from_secs,
    Value = i64 => Value::Int,
}
literals!(FromFloat: f32 f64);
literals!(FromFloat: Duration = f64 => Duration::from_secs_f64, Value = f64 => Value::Float);
literals!(FromNegativeFloat: f32 f64);
literals!(FromNegativeFloat: Value = f64 => Value::Float);
literals!(FromBool: bool = bool => std::convert::identity, Value = bool => Value::Bool);
literals! { FromString:
    &str = &'static str => std::convert::identity,
    String = &'static str => String::from,
    Arc<str> = &'static str => Arc::from,
    Value = &'static str => |text: &str| Value::Text(text.into()),
    Target = &'static str => |text: &str| text.parse().expect("a default target must be valid"),
}
literals! { FromArray:
    Vec2 = [f32; 2] => Vec2::from,
    Vec3 = [f32; 3] => Vec3::from,
    Point = [f32; 3] => |numbers| Point(Vec3::from(numbers)),
}

#[diagnostic::do_not_recommend]
impl<T, const N: usize> FromArray for [T; N] {
    type Literal = Self;

    fn from_literal(literal: Self) -> Self {
        literal
    }
}
