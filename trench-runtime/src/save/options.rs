//! CBOR writes `Some(x)` as `x`, so `Some(None)` would read back as `None`.

use serde::Serialize;
use serde_content::{Data, Serializer, Value};

const NULL: u8 = 0xf6;

/// Refuses a value that has lost a `Some` in becoming `bytes`.
pub(super) fn check(value: &impl Serialize, bytes: &[u8]) -> Result<(), String> {
    if bytes.contains(&NULL) && Serializer::new().serialize(value).is_ok_and(|it| loses_some(&it)) {
        return Err("`Some(None)` or `Some(())` would read back as `None`; use an enum".into());
    }
    Ok(())
}

fn loses_some(value: &Value<'_>) -> bool {
    let within = |data: &Data<'_>| match data {
        Data::Unit => false,
        Data::NewType { value } => loses_some(value),
        Data::Tuple { values } => values.iter().any(loses_some),
        Data::Struct { fields } => fields.iter().any(|(_, value)| loses_some(value)),
    };
    match value {
        Value::Option(Some(inner)) => is_null(inner) || loses_some(inner),
        Value::Seq(items) | Value::Tuple(items) => items.iter().any(loses_some),
        Value::Map(pairs) => pairs.iter().any(|(key, value)| loses_some(key) || loses_some(value)),
        Value::Struct(it) => within(&it.data),
        Value::Enum(it) => within(&it.data),
        _ => false,
    }
}

fn is_null(value: &Value<'_>) -> bool {
    match value {
        Value::Unit | Value::Option(None) => true,
        Value::Struct(it) => match &it.data {
            Data::Unit => true,
            Data::NewType { value } => is_null(value),
            Data::Tuple { .. } | Data::Struct { .. } => false,
        },
        _ => false,
    }
}
