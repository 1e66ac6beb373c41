//! What must hold wherever the nodes are stored. `trench-bevy` runs these tests too.

mod arguments;
mod diagnostics;
mod inputs;
mod levels;
mod loops;
mod nodes;
mod parameters;
mod random;
mod rig;
mod saves;
mod targets;
mod time;
