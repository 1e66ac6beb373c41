//! Stops a world or a map at any moment, and goes on with it later.

pub(crate) mod document;
mod envelope;
mod error;
pub(crate) mod fields;
pub(crate) mod handles;
mod inspect;
mod options;

use std::fmt;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD as BASE64;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::document::Document;
pub use self::error::SaveError;
use self::handles::Mapping;
use crate::NodeId;

/// A world or a map as it was at one moment: its nodes, their entities' state, their connections,
/// the pending deliveries, the clock and the random numbers to come.
///
/// It implements serde's traits, so it can be a field of the game's own save file. In a text
/// format it is a Base64 string.
///
/// ```
/// use trench_runtime::{Save, World, prelude::*};
///
/// #[entity]
/// #[derive(Default)]
/// struct Beacon {
///     #[property]
///     lit: bool,
/// }
///
/// let mut world = World::new();
/// let beacon = world.spawn(Beacon::default());
/// world.fire_after(Duration::from_secs(2), beacon, "lit", true);
/// let bytes = world.save()?.to_bytes()?;
///
/// let mut later = World::new();
/// let beacon = later.restore(&Save::from_bytes(&bytes)?)?.node(beacon);
/// later.tick(Duration::from_secs(2));
/// assert!(later.get::<Beacon>(beacon).unwrap().lit);
/// # Ok::<(), trench_runtime::SaveError>(())
/// ```
#[derive(Clone)]
pub struct Save(pub(crate) Document);

impl Save {
    /// The size of the largest save, in bytes.
    pub const MAX_SIZE: usize = 1 << 30;

    /// Encodes it, with its format's version and a checksum.
    ///
    /// # Errors
    ///
    /// If it would be larger than [`MAX_SIZE`](Self::MAX_SIZE).
    pub fn to_bytes(&self) -> Result<Vec<u8>, SaveError> {
        handles::untouched(|| envelope::seal(&self.0))
    }

    /// Decodes what [`to_bytes`](Self::to_bytes) gave, in this version of trench or an earlier one.
    ///
    /// # Errors
    ///
    /// If it is no save, or is damaged, too large or from a later version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SaveError> {
        handles::untouched(|| envelope::open(bytes)).map(Self)
    }

    /// Follows a field that the game has renamed since. One in a base is written `base.field`.
    ///
    /// It does nothing to a save that has no such field, so it can be applied to every save.
    pub fn rename_field(&mut self, class: &str, old: &str, new: &str) {
        self.fields(class, old).for_each(|field| field.name = new.into());
    }

    /// Lets go of a field if the game can no longer take it: it was removed, or has another kind or
    /// type. One that the game can take is restored as usual, so this too suits every save.
    pub fn drop_field(&mut self, class: &str, field: &str) {
        self.fields(class, field).for_each(|field| field.optional = true);
    }

    fn fields(&mut self, class: &str, name: &str) -> impl Iterator<Item = &mut document::Field> {
        let classes = self.0.classes.iter_mut().filter(move |saved| saved.name == class);
        classes.flat_map(|saved| &mut saved.fields).filter(move |field| field.name == name)
    }
}

impl Serialize for Save {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let bytes = self.to_bytes().map_err(serde::ser::Error::custom)?;
        if serializer.is_human_readable() {
            serializer.serialize_str(&BASE64.encode(bytes))
        } else {
            serializer.serialize_bytes(&bytes)
        }
    }
}

impl<'de> Deserialize<'de> for Save {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // This takes text too. Under `#[serde(flatten)]`, every format claims to be human-readable.
        let stored = serde_bytes::ByteBuf::deserialize(deserializer)?.into_vec();
        let bytes = BASE64.decode(&stored).unwrap_or(stored);
        Self::from_bytes(&bytes).map_err(serde::de::Error::custom)
    }
}

impl fmt::Debug for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Save").field("nodes", &self.0.nodes.len()).finish_non_exhaustive()
    }
}

/// The nodes that [restoring](crate::World::restore) made. They have new handles, and this tells
/// which old one became which.
#[derive(Clone)]
pub struct Restored {
    pub(crate) map: Option<NodeId>,
    pub(crate) nodes: Vec<NodeId>,
    pub(crate) mapping: Arc<Mapping>,
}

impl Restored {
    /// The map, if the save was of one.
    pub fn map(&self) -> Option<NodeId> {
        self.map
    }

    /// Every new node, in the order they were first spawned.
    pub fn nodes(&self) -> &[NodeId] {
        &self.nodes
    }

    /// What a handle from the time of saving has become. That of a node which is not in the save
    /// is a dead one.
    pub fn node(&self, old: impl Into<NodeId>) -> NodeId {
        self.mapping.get(old.into())
    }

    /// A copy of the game's own data, with [`node`](Self::node) applied to each handle in it, and
    /// each [`Moment`](crate::Moment) moved to this world's clock.
    ///
    /// # Errors
    ///
    /// If the type cannot deserialize what it serializes.
    pub fn remap<T: Serialize + DeserializeOwned>(&self, data: &T) -> Result<T, SaveError> {
        fields::encode_checked(data)
            .and_then(|bytes| handles::mapped(&self.mapping, || fields::decode(&bytes)))
            .map_err(|reason| SaveError::Data { reason })
    }
}

impl fmt::Debug for Restored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Restored").field("map", &self.map).finish_non_exhaustive()
    }
}
