//! Level files as assets.

use std::ops::Deref;
use std::sync::Arc;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, AsyncReadExt, LoadContext};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use trench_runtime::level::{self, Format, Up};
use trench_runtime::{Level, Space};

/// Hammer's unit is the inch. `bevy_trenchbroom` has this default too.
const INCHES_PER_METER: f32 = 39.37008;
const TRENCHDOT_UNITS_PER_METER: f32 = 32.0;

/// A [`Level`] in any of the four formats. A [`LevelRoot`](crate::LevelRoot) plays it.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct LevelAsset(pub(super) Arc<Level>);

impl LevelAsset {
    /// How the level's axes and units convert to Bevy's.
    ///
    /// | Level | Axes | Units in a metre |
    /// | --- | --- | --- |
    /// | Z is up: `.vmf`, `.map`, TOML with `up = "z"` | X becomes forward (-Z), Y left, Z up | 39.37 |
    /// | TrenchDot | Unchanged | 32 |
    /// | Other TOML, and levels built in code | Unchanged | 1 |
    pub fn space(&self) -> Space {
        match (self.up, self.file.as_ref().and_then(Format::of)) {
            (Up::Z, _) => Space::Z_UP.units_per_meter(INCHES_PER_METER),
            (Up::Y, Some(Format::TrenchDot)) => {
                Space::default().units_per_meter(TRENCHDOT_UNITS_PER_METER)
            }
            (Up::Y, _) => Space::default(),
        }
    }
}

impl From<Level> for LevelAsset {
    fn from(level: Level) -> Self {
        Self(Arc::new(level))
    }
}

impl Deref for LevelAsset {
    type Target = Level;

    fn deref(&self) -> &Level {
        &self.0
    }
}

#[derive(TypePath)]
pub(super) struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = LevelAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<LevelAsset, BevyError> {
        let mut bytes = Vec::new();
        reader.take(level::limits::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).await?;
        Ok(level::Reader::new().bounds(true).read_bytes(&bytes, context.path().path())?.into())
    }

    /// Bevy finds this loader by the handle's type. Claiming `.map`, `.toml` or `.json` would take
    /// them from other loaders where there is no type to go by, as for `level.map#Scene`.
    fn extensions(&self) -> &[&str] {
        &["vmf", "tdm"]
    }
}
