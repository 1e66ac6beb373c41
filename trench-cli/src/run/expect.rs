//! Compares a property with what a script expects of it.

use trench_runtime::registry::{Member, Registry};
use trench_runtime::{Kind, NodeId, Nodes, Value, ValueType, Vec3, World, table};

use crate::text::{cut, show, suggestion};

/// How far apart two numbers may be, as a share of the larger or of 1. Steps of time add up to a
/// little more or less than the whole.
const TOLERANCE: f64 = 1e-5;

/// Fails with what is otherwise.
pub(super) fn expect(
    world: &World,
    registry: &Registry,
    node: NodeId,
    property: &str,
    expected: &str,
) -> Result<(), String> {
    let class = world.class_name(node).and_then(|class| registry.class(class));
    let label = world.label(node);
    let state = world.saved_fields(node);
    let spelling = |name: &str| name.replace('_', "").to_lowercase();
    let field = || state.iter().find(|(name, _)| spelling(name) == spelling(property));
    let field = || field().map(|(_, value)| value.clone());
    let key = || world.key(node, property).map(Value::parse);
    let actual = world.property(node, property).or_else(field).or_else(key).ok_or_else(|| {
        let own = class.iter().flat_map(|class| class.properties()).map(Member::name);
        let own = own.chain(state.iter().map(|&(name, _)| name));
        let help = suggestion(property, own.chain(["targetname", "position", "visible"]));
        format!("{label} has no property '{}'{help}", cut(property, 60))
    })?;

    let declared = class.and_then(|class| class.property(property)?.arguments().next());
    let mut wanted = Value::Text(expected.into());
    if let Some(Kind::Choice(choices)) = declared.map(|argument| argument.kind())
        && let Ok(index) = table::choose(choices, &wanted)
    {
        wanted = Value::Text(choices[index].name.into());
    }
    if matches(world, &actual, &wanted) {
        return Ok(());
    }
    let actual = show(&actual, &|node| Some(world.label(node)));
    Err(format!("{label}.{property} is {}, and not '{}'", cut(&actual, 200), cut(expected, 200)))
}

/// Reads `wanted` as the type that `actual` has.
fn matches(world: &World, actual: &Value, wanted: &Value) -> bool {
    let text = wanted.to_string();
    match actual {
        Value::Null => matches!(&*text, "" | "null"),
        Value::Bool(flag) => bool::from_value(wanted) == Ok(*flag),
        Value::Int(whole) => match Value::parse(&text) {
            Value::Int(wanted) => wanted == *whole,
            other => f64::from_value(&other) == Ok(*whole as f64),
        },
        Value::Float(float) => f64::from_value(wanted).is_ok_and(|wanted| near(*float, wanted)),
        Value::Vector(vector) => Vec3::from_value(wanted)
            .is_ok_and(|wanted| (0..3).all(|axis| near(vector[axis].into(), wanted[axis].into()))),
        Value::Node(node) => world.label(*node) == text || world.find(&text) == Some(*node),
        Value::Text(actual) => {
            **actual == text || serde_json::from_str::<String>(&text).is_ok_and(|it| it == **actual)
        }
        Value::List(items) => Vec::<String>::from_value(wanted).is_ok_and(|wanted| {
            let mut pairs = items.iter().zip(&wanted);
            wanted.len() == items.len()
                && pairs.all(|(item, wanted)| matches(world, item, &wanted.to_value()))
        }),
    }
}

fn near(a: f64, b: f64) -> bool {
    // Whole numbers are counts, which are exact however large.
    let is_count = a.fract() == 0.0 && b.fract() == 0.0;
    a == b || (!is_count && (a - b).abs() <= TOLERANCE * a.abs().max(b.abs()).max(1.0))
}
