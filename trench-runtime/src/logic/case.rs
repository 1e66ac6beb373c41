use super::Switch;
use crate::prelude::*;

/// Fires the output whose case matches a value, or one picked at random.
#[entity(class = "logic_case")]
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::component::Component))]
pub struct Case {
    /// Turns it on and off.
    #[include]
    pub switch: Switch,
    /// The value that fires the output of this number. A blank one matches nothing.
    #[property(name = "case", numbered = 16)]
    pub cases: [String; 16],
    /// The numbers that this round of the shuffle has picked, in order.
    #[save]
    pub shuffled: Vec<usize>,
}

#[entity]
impl Case {
    /// Fires when the case of this number matches, or is picked.
    #[output(numbered = 16)]
    pub fn on_case();

    /// Fires when no case matches, with the value.
    #[output]
    pub fn on_default(value: Value);

    /// Fires the first case that matches. Numbers are compared by value, and other text exactly.
    #[input]
    fn in_value(&self, ctx: &mut Ctx, value: &str) {
        if self.switch.disabled {
            return;
        }
        let typed = Value::parse(value);
        let matches = |case: &String| match (Value::parse(case), &typed) {
            (Value::Null, _) => false,
            (Value::Int(a), &Value::Int(b)) => a == b,
            (Value::Float(a), &Value::Float(b)) => a == b,
            (Value::Int(a), &Value::Float(b)) | (Value::Float(b), &Value::Int(a)) => a as f64 == b,
            _ => case == value,
        };
        match self.cases.iter().position(matches) {
            Some(index) => ctx.emit(Self::on_case(index + 1)),
            None if typed.to_string() == value => ctx.emit(Self::on_default(typed)),
            // As a number, `007` would lose its zeros.
            None => ctx.emit(Self::on_default(Value::Text(value.into()))),
        }
    }

    /// Fires one of the connected cases, at random.
    #[input(emits = [on_case])]
    fn pick_random(&self, ctx: &mut Ctx) {
        self.pick(ctx, &[]);
    }

    /// Fires one of the connected cases at random, and repeats none until all have had a turn.
    #[input(emits = [on_case])]
    fn pick_random_shuffle(&mut self, ctx: &mut Ctx) {
        if let Some(number) = self.pick(ctx, &self.shuffled) {
            return self.shuffled.push(number);
        }
        // A new round opens with the case that closed the last only if there is no other.
        let last = self.shuffled.last().copied();
        if let Some(number) = self.pick(ctx, last.as_slice()).or_else(|| self.pick(ctx, &[])) {
            self.shuffled = vec![number];
        }
    }

    /// Fires a connected case that is not among `except`, and gives its number.
    fn pick(&self, ctx: &mut Ctx, except: &[usize]) -> Option<usize> {
        if self.switch.disabled {
            return None;
        }
        let roll = ctx.random();
        let mut open = (1..=self.cases.len())
            .filter(|number| !except.contains(number) && ctx.is_connected(Self::on_case(*number)));
        let number = open.nth((roll * open.clone().count() as f64) as usize)?;
        ctx.emit(Self::on_case(number));
        Some(number)
    }
}
