//! The spellings of a name: `add_score`, `AddScore` and `ADDSCORE` are one.

/// The form that all spellings of a name share.
pub(crate) fn fold(name: &str) -> String {
    letters(name).collect()
}

pub(crate) fn same_name(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.trim().chars().filter(|&c| c != '_').flat_map(char::to_lowercase)
}

/// Stands for an output's name, so that emitting compares one number.
///
/// It depends on the name alone, which is what lets a class override a base's output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OutputKey(u64);

impl OutputKey {
    /// FNV-1a, which is short enough to run at compile time.
    pub(crate) const fn new(name: &str) -> Self {
        let mut key = Self(0xcbf2_9ce4_8422_2325);
        let mut rest = name.as_bytes();
        while let [byte, tail @ ..] = rest {
            if *byte != b'_' {
                key = key.then(byte.to_ascii_lowercase());
            }
            rest = tail;
        }
        key
    }

    /// The key of this name with a number after it.
    pub(crate) const fn numbered(self, number: usize) -> Self {
        let front = if number < 10 { self } else { self.numbered(number / 10) };
        front.then(b'0' + (number % 10) as u8)
    }

    const fn then(self, byte: u8) -> Self {
        Self((self.0 ^ byte as u64).wrapping_mul(0x0100_0000_01b3))
    }
}
