use crate::prelude::*;

/// Turns a logic entity on and off. While off, it emits nothing and ignores its own inputs.
#[entity(base)]
#[derive(Clone, Debug, Default)]
pub struct Switch {
    /// Start switched off, until it is enabled.
    #[property]
    pub start_disabled: bool,
    /// Whether it is off now. Change it through the inputs, which also stop and start any wait.
    #[save]
    pub disabled: bool,
}

#[entity]
impl Switch {
    #[spawn]
    fn spawn(&mut self) {
        self.disabled = self.start_disabled;
    }

    /// Switches it on.
    #[input]
    fn enable(&mut self) {
        self.disabled = false;
    }

    /// Switches it off. Outputs that have already fired still arrive.
    #[input]
    fn disable(&mut self) {
        self.disabled = true;
    }

    /// Whether it is on now.
    pub fn is_on(&self) -> bool {
        !self.disabled
    }
}
