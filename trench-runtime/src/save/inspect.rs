//! Shows an entity's `#[save]` fields as values, for tools and tests.

use ciborium::Value as Cbor;

use super::{fields, handles};
use crate::stage::Stage;
use crate::table::{Saved, State};
use crate::{NodeId, Value};

impl Stage {
    pub(crate) fn saved_fields(&self, node: NodeId) -> Vec<(&'static str, Value)> {
        let Some((class, entity)) = self.class_of(node).zip(self.entity(node)) else {
            return Vec::new();
        };
        let parts = class.parts.iter().flat_map(|part| {
            part.definition.state.iter().filter_map(|state| match *state {
                State::Saved { name, get, .. } => {
                    Some((name, read(get(part.route.follow(entity)))?))
                }
                State::Unmarked(_) => None,
            })
        });
        parts.collect()
    }
}

fn read(field: &dyn Saved) -> Option<Value> {
    let (bytes, nodes) = handles::collected(|| field.encode());
    value(&fields::decode(&bytes.ok()?).ok()?, &nodes)
}

/// A handle is saved as a number, so `nodes` says which numbers are handles.
fn value(saved: &Cbor, nodes: &[NodeId]) -> Option<Value> {
    Some(match saved {
        Cbor::Null => Value::Null,
        Cbor::Bool(flag) => Value::Bool(*flag),
        Cbor::Integer(_) if !nodes.is_empty() => {
            Value::Node(saved.deserialized().ok().filter(|node| nodes.contains(node))?)
        }
        Cbor::Integer(whole) => Value::Int((*whole).try_into().ok()?),
        Cbor::Float(float) => Value::Float(*float),
        Cbor::Text(text) => Value::Text(text.as_str().into()),
        Cbor::Array(items) => {
            Value::List(items.iter().map(|item| value(item, nodes)).collect::<Option<_>>()?)
        }
        _ => match saved.deserialized::<std::time::Duration>() {
            Ok(duration) => Value::Float(duration.as_secs_f64()),
            Err(_) => saved.deserialized().ok()?,
        },
    })
}
