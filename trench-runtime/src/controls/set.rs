use super::Control;

/// A set of controls, one bit each.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ControlSet([u64; Control::COUNT.div_ceil(64)]);

impl ControlSet {
    #[inline]
    pub(super) fn contains(&self, control: Control) -> bool {
        self.0[control.index() / 64] & bit(control) != 0
    }

    /// Puts a control in or takes it out. Returns whether that changed anything.
    #[inline]
    pub(super) fn set(&mut self, control: Control, present: bool) -> bool {
        let changes = self.contains(control) != present;
        if changes {
            self.0[control.index() / 64] ^= bit(control);
        }
        changes
    }

    pub(super) fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).any(|(ours, theirs)| ours & theirs != 0)
    }
}

#[inline]
fn bit(control: Control) -> u64 {
    1 << (control.index() % 64)
}

impl Extend<Control> for ControlSet {
    fn extend<I: IntoIterator<Item = Control>>(&mut self, controls: I) {
        for control in controls {
            self.set(control, true);
        }
    }
}

impl FromIterator<Control> for ControlSet {
    fn from_iter<I: IntoIterator<Item = Control>>(controls: I) -> Self {
        let mut set = Self::default();
        set.extend(controls);
        set
    }
}
