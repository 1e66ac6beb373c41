//! A name that both preludes had would make its import here ambiguous, and this would not compile.
#![expect(unused_imports)]

use bevy::prelude::*;
use trench_bevy::prelude::*;

mod each_name {
    use super::{
        ActionFired, BevyNodes, BrushBounds, Choices, CommandsTrenchExt, Connection, Connections,
        Ctx, Duration, Groups, InputEvent, Keys, Level, LevelAsset, LevelIndex, LevelLoaded,
        LevelRoot, Map, Modifier, NewNode, NodeId, NodeOf, Nodes, Point, SendIo, Target,
        Targetname, Trench, TrenchControls, TrenchPlugin, TrenchSystems, Trigger, Value, Vec3,
        WorldTrenchExt, despawn, entity, input, modifier, output, process, restore, spawn, trigger,
    };
}
