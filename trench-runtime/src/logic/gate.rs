use super::Switch;
use crate::prelude::*;

/// Combines two flags, A and B, and fires when the result changes.
#[entity(class = "logic_gate")]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct Gate {
    /// Turns it on and off.
    #[include]
    pub switch: Switch,
    /// How A and B are combined.
    #[property]
    pub gate: Operator,
    /// A at the start.
    #[property]
    pub start_a: bool,
    /// B at the start.
    #[property]
    pub start_b: bool,
    /// A now.
    #[save]
    pub a: bool,
    /// B now.
    #[save]
    pub b: bool,
}

/// How a [`Gate`] combines its flags.
#[derive(Choices, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Operator {
    /// Both are true.
    #[default]
    And,
    /// At least one is true.
    Or,
    /// Exactly one is true.
    Xor,
    /// At least one is false.
    Nand,
    /// Both are false.
    Nor,
    /// They are the same.
    Xnor,
    /// A is false. B plays no part.
    Not,
}

#[entity]
impl Gate {
    /// Fires when the result changes, with the new result.
    #[output]
    pub fn changed(on: bool);

    /// Fires when the result becomes true, or is tested and true.
    #[output]
    pub fn on_true();

    /// Fires when the result becomes false, or is tested and false.
    #[output]
    pub fn on_false();

    #[spawn]
    fn spawn(&mut self) {
        (self.a, self.b) = (self.start_a, self.start_b);
    }

    /// Sets A.
    #[input]
    fn set_a(&mut self, ctx: &mut Ctx, #[default(true)] value: bool) {
        self.set(ctx, value, self.b);
    }

    /// Sets B.
    #[input]
    fn set_b(&mut self, ctx: &mut Ctx, #[default(true)] value: bool) {
        self.set(ctx, self.a, value);
    }

    /// Flips A.
    #[input]
    fn toggle_a(&mut self, ctx: &mut Ctx) {
        self.set_a(ctx, !self.a);
    }

    /// Flips B.
    #[input]
    fn toggle_b(&mut self, ctx: &mut Ctx) {
        self.set_b(ctx, !self.b);
    }

    /// Fires `on_true` or `on_false`.
    #[input(emits = [on_true, on_false])]
    fn test(&self, ctx: &mut Ctx) {
        if self.switch.is_on() {
            ctx.emit(if self.result() { Self::on_true() } else { Self::on_false() });
        }
    }

    /// A and B, combined.
    pub fn result(&self) -> bool {
        let Self { a, b, .. } = *self;
        match self.gate {
            Operator::And => a && b,
            Operator::Or => a || b,
            Operator::Xor => a != b,
            Operator::Nand => !(a && b),
            Operator::Nor => !(a || b),
            Operator::Xnor => a == b,
            Operator::Not => !a,
        }
    }

    fn set(&mut self, ctx: &mut Ctx, a: bool, b: bool) {
        if self.switch.disabled {
            return;
        }
        let before = self.result();
        (self.a, self.b) = (a, b);
        if self.result() != before {
            ctx.emit(Self::changed(!before));
            self.test(ctx);
        }
    }
}
