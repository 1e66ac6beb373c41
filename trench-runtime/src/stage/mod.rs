//! The rules, written once for every [`Scene`]. [`World`](crate::World) and [`Ctx`](crate::Ctx) are
//! thin views of a [`Stage`].
//!
//! The modules are of two kinds. Some define a store and know nothing of the others: `slots`,
//! `stores`, `index`, `wires`, `queue`. The rest each add one job's methods to `Stage`.

mod action;
mod aim;
#[cfg(feature = "save")]
mod capture;
mod connect;
#[cfg(feature = "controls")]
mod control;
mod deliver;
mod direct;
mod few;
mod guard;
mod index;
mod keys;
mod labels;
mod lend;
mod life;
mod load;
#[cfg(feature = "save")]
mod outsiders;
mod place;
mod pool;
mod queue;
mod report;
#[cfg(feature = "save")]
mod restore;
mod roster;
mod send;
mod slots;
mod stores;
mod sync;
mod template;
mod tick;
mod wires;

use std::any::TypeId;
use std::collections::VecDeque;
use std::sync::Mutex;

use foldhash::HashMap;

pub(crate) use self::action::{Action, Mode};
pub(crate) use self::aim::Viewpoint;
#[cfg(feature = "bindings")]
pub(crate) use self::connect::unknown_word;
#[cfg(feature = "controls")]
pub(crate) use self::control::ControlWires;
use self::few::Members;
use self::guard::Guard;
use self::index::Index;
use self::pool::Pool;
use self::queue::Queue;
use self::report::Reporter;
pub(crate) use self::send::Order;
use self::slots::Slots;
pub(crate) use self::slots::Source;
use self::stores::Stores;
use self::wires::Wires;
use crate::observe::Watchers;
use crate::registry::Registry;
use crate::scene::Scene;
use crate::table::Object;
use crate::{Delivery, Emitted, NodeEvent, NodeId, Space, Value};

/// A game's callback. The lock makes it `Sync`, so that the game's closure need not be.
type Callback<F> = Option<Mutex<Box<F>>>;
type OnDelivery = dyn FnMut(&Delivery<'_>) + Send;

/// All of a world. Its methods are on `Stage<dyn Scene>`, so they are compiled once.
pub struct Stage<S: ?Sized = dyn Scene> {
    pub(crate) registry: &'static Registry,
    pub(crate) slots: Slots,
    stores: Stores,
    index: Index,
    /// The nodes whose `#[process]` methods run.
    processing: Members,
    /// The last node found at each path.
    paths: Mutex<HashMap<Box<str>, NodeId>>,
    /// The spaces that maps were loaded with, after the one that changes nothing.
    spaces: Vec<Space>,

    pub(crate) wires: Wires,
    actions: Pool<Action>,
    pub(crate) queue: Queue,
    pub(crate) guard: Guard,
    /// The arguments of the call being made, kept for the allocation.
    args: Vec<Value>,
    /// The nodes of a walk down the tree, likewise.
    walk: Vec<NodeId>,

    /// How many entities are running. What cannot be done under them waits in the next fields.
    depth: u32,
    newborn: VecDeque<NodeId>,
    dying: VecDeque<NodeId>,
    dead: VecDeque<NodeId>,
    /// Whether the scene may have changes to tell of.
    unsynced: bool,

    pub(crate) reporter: Reporter,
    pub(crate) on_delivery: Callback<OnDelivery>,
    pub(crate) output_watchers: Watchers<Emitted>,
    pub(crate) node_watchers: Watchers<NodeEvent>,

    stand_ins: bool,
    pub(crate) random: fastrand::Rng,
    pub(crate) data: HashMap<TypeId, Box<Object>>,
    /// By the key of a control's wires.
    #[cfg(feature = "controls")]
    owed_zeros: HashMap<crate::name::OutputKey, Value>,
    /// Tells this world from every other, in any process.
    #[cfg(any(feature = "controls", feature = "save"))]
    identity: u64,
    pub(crate) scene: S,
}

impl<S> Stage<S> {
    pub(crate) fn new(scene: S) -> Self {
        let registry = Registry::expect();
        Self {
            registry,
            slots: Slots::new(registry),
            stores: Stores::new(registry),
            index: Index::default(),
            processing: Members::default(),
            paths: Mutex::default(),
            spaces: vec![Space::default()],
            wires: Wires::default(),
            actions: Pool::default(),
            queue: Queue::default(),
            guard: Guard::default(),
            args: Vec::new(),
            walk: Vec::new(),
            depth: 0,
            newborn: VecDeque::new(),
            dying: VecDeque::new(),
            dead: VecDeque::new(),
            unsynced: true,
            reporter: Reporter::default(),
            on_delivery: None,
            output_watchers: Watchers::default(),
            node_watchers: Watchers::default(),
            stand_ins: false,
            random: fastrand::Rng::with_seed(0),
            data: HashMap::default(),
            #[cfg(feature = "controls")]
            owed_zeros: HashMap::default(),
            #[cfg(any(feature = "controls", feature = "save"))]
            identity: std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()),
            scene,
        }
    }
}

/// Locks even after a panic in a game's callback, which leaves nothing of ours half done.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
