//! How much one file may hold. Within these, reading takes less than 2 GB of memory.

/// The size of a file, in bytes.
pub const MAX_BYTES: usize = 256 << 20;

/// How many entities a file may hold, those left out included.
pub const MAX_ENTITIES: usize = 2_000_000;

/// How many keys, groups and `.map` brushes a file may hold. Each entity and connection counts as
/// two more.
pub const MAX_ITEMS: usize = 10_000_000;

/// The size of one entity in TOML, and of its `properties` or `outputs` in JSON, in bytes.
pub const MAX_ENTITY_BYTES: usize = 8 << 20;

/// How many of the marks `=`, `.`, `,` and `[` one entity may have in TOML, outside strings.
pub const MAX_ENTITY_MARKS: usize = 1_000_000;

/// How deep blocks, groups and arrays may nest. TOML and JSON are cut off a little deeper.
pub const MAX_DEPTH: usize = 60;

/// How many faces a brush may have and still count towards its entity's bounds.
pub const MAX_FACES: usize = 512;

/// How many letter cases of a name one target of a `.vmf` may match.
pub const MAX_SPELLINGS: usize = 16;

pub(super) const SPLIT: &str = "split it into several levels";

pub(super) fn too_deep() -> String {
    format!("the file is nested over {MAX_DEPTH} deep")
}

pub(super) fn entity_too_large() -> String {
    format!("this entity is over {} MiB", MAX_ENTITY_BYTES >> 20)
}
