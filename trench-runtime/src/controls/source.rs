use super::{Axis, Button, Control};

/// What a mapping reads.
///
/// A [`Button`] or an [`Axis`] converts into the source that reads it alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// A button, as 0 or 1. Its default trigger is `on_key_down`; that of the rest is `on_change`.
    Boolean(Button),
    /// Pairs of buttons, each as an axis from -1 to 1.
    Digital {
        /// The negative button, then the positive.
        x: [Button; 2],
        /// The same for a second axis.
        y: Option<[Button; 2]>,
    },
    /// Axes of a pad.
    Analog {
        /// The first axis.
        x: Axis,
        /// The second.
        y: Option<Axis>,
    },
    /// How far the mouse moved. It rests at zero between motions.
    Motion,
    /// How far the wheel turned, mostly in y. It rests at zero between turns.
    Wheel,
    /// Where the cursor is.
    Pointer,
}

impl Source {
    /// The four keys under the left hand, with W up.
    pub const WASD: Self =
        Self::Digital { x: [Button::KeyA, Button::KeyD], y: Some([Button::KeyS, Button::KeyW]) };
    /// The arrow keys.
    pub const ARROWS: Self = Self::Digital {
        x: [Button::ArrowLeft, Button::ArrowRight],
        y: Some([Button::ArrowDown, Button::ArrowUp]),
    };
    /// A pad's left stick.
    pub const LEFT_STICK: Self = Self::Analog { x: Axis::LeftStickX, y: Some(Axis::LeftStickY) };
    /// A pad's right stick.
    pub const RIGHT_STICK: Self = Self::Analog { x: Axis::RightStickX, y: Some(Axis::RightStickY) };

    /// The controls that it reads, in the order they are written.
    pub fn controls(self) -> impl Iterator<Item = Control> + Clone {
        let one = |control| [Some(control), None, None, None];
        let controls = match self {
            Self::Boolean(button) => one(button.into()),
            Self::Digital { x, y } => [Some(x[0]), Some(x[1]), y.map(|y| y[0]), y.map(|y| y[1])]
                .map(|button| button.map(Control::Button)),
            Self::Analog { x, y } => [Some(x.into()), y.map(Control::Axis), None, None],
            Self::Motion => one(Control::Motion),
            Self::Wheel => one(Control::Wheel),
            Self::Pointer => one(Control::Cursor),
        };
        controls.into_iter().flatten()
    }

    /// The same source with `to` in place of `from`, if it reads `from` and `to` is of that kind.
    pub(super) fn replaced(self, from: Control, to: Control) -> Option<Self> {
        fn swap<T: Copy + PartialEq>(from: T, to: T) -> impl Fn(T) -> T + Copy {
            move |one| if one == from { to } else { one }
        }
        self.controls().find(|&control| control == from)?;
        match (self, from, to) {
            (Self::Boolean(_), _, Control::Button(to)) => Some(Self::Boolean(to)),
            (Self::Digital { x, y }, Control::Button(from), Control::Button(to)) => {
                let swap = swap(from, to);
                Some(Self::Digital { x: x.map(swap), y: y.map(|y| y.map(swap)) })
            }
            (Self::Analog { x, y }, Control::Axis(from), Control::Axis(to)) => {
                let swap = swap(from, to);
                Some(Self::Analog { x: swap(x), y: y.map(swap) })
            }
            (Self::Motion | Self::Wheel, _, Control::Motion) => Some(Self::Motion),
            (Self::Motion | Self::Wheel, _, Control::Wheel) => Some(Self::Wheel),
            _ => (from == to).then_some(self),
        }
    }

    pub(super) fn is_axis(self) -> bool {
        matches!(self, Self::Digital { .. } | Self::Analog { .. })
    }

    pub(super) fn is_delta(self) -> bool {
        matches!(self, Self::Motion | Self::Wheel)
    }

    pub(super) fn is_pointer(self) -> bool {
        matches!(self, Self::Pointer)
    }
}

impl From<Button> for Source {
    fn from(button: Button) -> Self {
        Self::Boolean(button)
    }
}

impl From<Axis> for Source {
    fn from(x: Axis) -> Self {
        Self::Analog { x, y: None }
    }
}
