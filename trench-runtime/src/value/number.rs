//! Conversions of numbers, bools and durations.

use std::str::FromStr;
use std::time::Duration;

use super::text;
use crate::{Kind, Mismatch, Value, ValueType};

fn float(value: &Value) -> Option<f64> {
    match value {
        Value::Float(number) => number.is_finite().then_some(*number),
        Value::Int(number) => Some(*number as f64),
        Value::Bool(flag) => Some(u8::from(*flag).into()),
        Value::Text(text) => float(&text::scalar(text)?),
        _ => None,
    }
}

/// The cases that are too rare to inline into every input.
fn integer<T: FromStr + TryFrom<i128>>(value: &Value) -> Option<T> {
    if let Value::Text(text) = value {
        let text = text.trim();
        // Through a float, a whole number just out of range would be rounded into it.
        if text.strip_prefix(['+', '-']).unwrap_or(text).bytes().all(|b| b.is_ascii_digit()) {
            return text.parse().ok().or_else(|| T::try_from(text.parse().ok()?).ok());
        }
    }
    let number = float(value).filter(|number| number.abs() < i128::MAX as f64)?;
    T::try_from(number as i128).ok()
}

macro_rules! integers {
    ($($ty:ty)*) => {$(
        impl ValueType for $ty {
            const KIND: Kind = Kind::Integer;

            #[inline]
            fn from_value(value: &Value) -> Result<Self, Mismatch> {
                let number = match value {
                    Value::Int(number) => Self::try_from(*number).ok(),
                    _ => integer(value),
                };
                number.ok_or_else(|| out_of_range(Self::MIN as i128, Self::MAX as u128))
            }

            #[inline]
            fn to_value(&self) -> Value {
                i64::try_from(*self).map_or_else(|_| Value::Text(self.to_string().into()), Value::Int)
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

#[cold]
fn out_of_range(min: i128, max: u128) -> Mismatch {
    Mismatch::new(format!("a whole number from {min} to {max}"))
}

impl ValueType for f64 {
    const KIND: Kind = Kind::Float;

    #[inline]
    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        match value {
            Value::Float(number) if number.is_finite() => Ok(*number),
            _ => float(value).ok_or_else(|| Mismatch::new("a finite number")),
        }
    }

    fn from_own(value: &Value) -> Result<Self, Mismatch> {
        if let Value::Float(number) = value { Ok(*number) } else { Self::from_value(value) }
    }

    #[inline]
    fn to_value(&self) -> Value {
        Value::Float(*self)
    }
}

impl ValueType for f32 {
    const KIND: Kind = Kind::Float;

    #[inline]
    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        let number = f64::from_value(value)? as f32;
        if number.is_finite() { Ok(number) } else { Err(Mismatch::new("a number within ±3.4e38")) }
    }

    fn from_own(value: &Value) -> Result<Self, Mismatch> {
        f64::from_own(value).map(|number| number as f32)
    }

    #[inline]
    fn to_value(&self) -> Value {
        Value::Float((*self).into())
    }
}

impl ValueType for Duration {
    const KIND: Kind = Kind::Float;

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        match float(value) {
            // The longest duration rounds up to this, and must convert back.
            Some(seconds) if seconds == Self::MAX.as_secs_f64() => Some(Self::MAX),
            seconds => seconds.and_then(|seconds| Self::try_from_secs_f64(seconds).ok()),
        }
        .ok_or_else(|| Mismatch::new("a number of seconds, from 0 to 18e18"))
    }

    fn to_value(&self) -> Value {
        Value::Float(self.as_secs_f64())
    }
}

impl ValueType for bool {
    const KIND: Kind = Kind::Bool;

    #[inline]
    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        match value {
            Value::Bool(flag) => Some(*flag),
            Value::Text(text) => text::word(text, "yes", "no"),
            _ => None,
        }
        .or_else(|| float(value).map(|number| number != 0.0))
        .ok_or_else(|| Mismatch::new("true, false, yes, no or a number"))
    }

    #[inline]
    fn to_value(&self) -> Value {
        Value::Bool(*self)
    }
}
