//! The controls that devices have, and their names.

use std::fmt;
use std::str::FromStr;

use super::UnknownName;

macro_rules! named {
    ($(#[$doc:meta])* $ty:ident, $noun:literal: $($name:ident)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "the names are the documentation")]
        pub enum $ty {
            $($name,)*
        }

        impl $ty {
            /// Every one, in order.
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// Its name in a bindings file.
            pub fn name(self) -> &'static str {
                [$(stringify!($name),)*][self as usize]
            }
        }

        /// Takes the name in any letter case.
        impl FromStr for $ty {
            type Err = UnknownName;

            fn from_str(name: &str) -> Result<Self, UnknownName> {
                find($noun, name, Self::ALL.iter().copied(), Self::name)
            }
        }

        impl fmt::Display for $ty {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl From<$ty> for Control {
            fn from(control: $ty) -> Self {
                Self::$ty(control)
            }
        }
    };
}

named! {
    /// A key, a mouse button or a pad button.
    ///
    /// A key has its W3C `code` name, which tells its place on the keyboard whatever the layout.
    /// The `Debug` name of a winit or Bevy `KeyCode` parses as the same key.
    ///
    /// ```
    /// # use trench_runtime::controls::Button;
    /// assert_eq!("KeyW".parse(), Ok(Button::KeyW));
    /// assert_eq!("SuperLeft".parse(), Ok(Button::MetaLeft));
    /// ```
    Button, "button":
    KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM
    KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    Backquote Backslash BracketLeft BracketRight Comma Equal Minus Period Quote Semicolon Slash
    IntlBackslash IntlRo IntlYen
    Space Enter Escape Tab Backspace CapsLock ContextMenu
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight MetaLeft MetaRight
    ArrowUp ArrowDown ArrowLeft ArrowRight Insert Delete Home End PageUp PageDown Help
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24
    F25 F26 F27 F28 F29 F30 F31 F32 F33 F34 F35 Fn FnLock PrintScreen ScrollLock Pause
    NumLock Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter NumpadEqual
    NumpadBackspace NumpadClear NumpadClearEntry NumpadComma NumpadHash NumpadStar
    NumpadParenLeft NumpadParenRight NumpadMemoryAdd NumpadMemoryClear NumpadMemoryRecall
    NumpadMemoryStore NumpadMemorySubtract
    Convert NonConvert KanaMode Hiragana Katakana Lang1 Lang2 Lang3 Lang4 Lang5
    BrowserBack BrowserFavorites BrowserForward BrowserHome BrowserRefresh BrowserSearch BrowserStop
    MediaPlayPause MediaSelect MediaStop MediaTrackNext MediaTrackPrevious
    AudioVolumeDown AudioVolumeMute AudioVolumeUp LaunchApp1 LaunchApp2 LaunchMail
    Eject Power Sleep WakeUp Meta Hyper Turbo Abort Resume Suspend
    Again Copy Cut Find Open Paste Props Select Undo

    MouseLeft MouseRight MouseMiddle MouseBack MouseForward

    PadSouth PadEast PadNorth PadWest PadC PadZ PadUp PadDown PadLeft PadRight
    PadLeftShoulder PadRightShoulder PadLeftTrigger PadRightTrigger PadLeftStick PadRightStick
    PadSelect PadStart PadMode
}

named! {
    /// An axis of a pad. Sticks go from -1 to 1, with right and up positive. Triggers go from 0 to 1.
    Axis, "axis":
    LeftStickX LeftStickY RightStickX RightStickY LeftTrigger RightTrigger LeftZ RightZ
}

/// Anything that a mapping can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Control {
    /// A key, a mouse button or a pad button.
    Button(Button),
    /// An axis of a pad.
    Axis(Axis),
    /// The mouse's motion.
    Motion,
    /// The mouse's wheel.
    Wheel,
    /// The cursor's position.
    Cursor,
}

impl Control {
    pub(super) const COUNT: usize = Button::ALL.len() + Axis::ALL.len() + 3;

    /// Its name in messages.
    pub fn name(self) -> &'static str {
        match self {
            Self::Button(button) => button.name(),
            Self::Axis(axis) => axis.name(),
            Self::Motion => "MouseMotion",
            Self::Wheel => "MouseWheel",
            Self::Cursor => "Cursor",
        }
    }

    /// A number below [`Self::COUNT`].
    #[inline]
    pub(super) fn index(self) -> usize {
        match self {
            Self::Button(button) => button as usize,
            Self::Axis(axis) => Button::ALL.len() + axis as usize,
            Self::Motion => Self::COUNT - 3,
            Self::Wheel => Self::COUNT - 2,
            Self::Cursor => Self::COUNT - 1,
        }
    }

    /// The device that has it, given which pad is meant.
    #[inline]
    pub(super) fn device(self, pad: u32) -> Device {
        match self {
            Self::Button(button) if button < Button::MouseLeft => Device::Keyboard,
            Self::Button(button) if button >= Button::PadSouth => Device::Pad(pad),
            Self::Axis(_) => Device::Pad(pad),
            _ => Device::Mouse,
        }
    }

    /// Whether it stays where the player holds it.
    pub(super) fn can_be_held(self) -> bool {
        matches!(self, Self::Button(_) | Self::Axis(_))
    }

    /// Whether it reaches every context, and not only the topmost that maps it.
    pub(super) fn is_shared(self) -> bool {
        matches!(self, Self::Motion | Self::Cursor)
    }
}

/// Takes the name in any letter case.
impl FromStr for Control {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let buttons = Button::ALL.iter().copied().map(Self::Button);
        let axes = Axis::ALL.iter().copied().map(Self::Axis);
        let all = buttons.chain(axes).chain([Self::Motion, Self::Wheel, Self::Cursor]);
        find("control", name, all, Self::name)
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What an event came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Device {
    /// The keyboard.
    Keyboard,
    /// The mouse.
    Mouse,
    /// The pad with this number, which the game chooses.
    Pad(u32),
}

fn find<T: Copy>(
    noun: &'static str,
    typed: &str,
    all: impl IntoIterator<Item = T, IntoIter: Clone>,
    name: fn(T) -> &'static str,
) -> Result<T, UnknownName> {
    let all = all.into_iter();
    let named = |text: &str| all.clone().find(|&one| name(one).eq_ignore_ascii_case(text));
    let typed = typed.trim();
    // winit and Bevy depart from the W3C's names for these two.
    let renamed = [("SuperLeft", "MetaLeft"), ("SuperRight", "MetaRight")];
    let standard = renamed.iter().find(|(theirs, _)| theirs.eq_ignore_ascii_case(typed));
    named(standard.map_or(typed, |(_, ours)| ours)).ok_or_else(|| {
        // People write what is printed on the key, which is seldom a near spelling of its name.
        let full = typed.to_lowercase().replace("ctrl", "control").replace("esc", "escape");
        let sided = |side| Some(format!("{}{side}", full.strip_prefix(side)?));
        let full = ["left", "right"].into_iter().find_map(sided).unwrap_or(full);
        let affixes =
            [("Key", ""), ("Digit", ""), ("Arrow", ""), ("Pad", ""), ("", "Left"), ("", "")];
        let meant = affixes.iter().find_map(|(front, back)| named(&format!("{front}{full}{back}")));
        match meant {
            Some(meant) => UnknownName::meaning(noun, typed, Some(name(meant))),
            None => UnknownName::new(noun, typed, all.clone().map(name)),
        }
    })
}
