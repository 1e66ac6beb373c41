use crate::prelude::*;

/// Gives the value a length of 1, so that a diagonal is no faster. Zero stays zero.
#[modifier]
#[derive(Clone, Debug, Default)]
pub struct Normalize;

impl Modifier for Normalize {
    fn apply(&mut self, value: Vec3) -> Vec3 {
        value.normalize_or_zero()
    }
}
