//! `trench graph`: draws a level's wiring.

mod build;
mod condense;
mod dot;
mod island;
mod layout;
mod svg;

use trench_runtime::check::Wiring;
use trench_runtime::{Code, Level};

use crate::Game;
use crate::args::{self, Picture};
use crate::failure::{Failure, Outcome};
use crate::text::{cut, suggestion};

/// What is drawn, whatever the format. Its text is already short and printable.
#[derive(Default)]
struct Diagram {
    cards: Vec<Card>,
    arrows: Vec<Arrow>,
}

/// A box: an entity, or a target that is not one entity.
struct Card {
    look: Look,
    title: String,
    class: Option<String>,
    /// The connections that have no arrow, or a target's members.
    lines: Vec<Line>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Look {
    Logic,
    Entity,
    /// A wildcard, a group, or a node that the level does not hold.
    Target,
    Missing,
}

/// All the connections from one card to another. With none, it leads from a target to a member.
struct Arrow {
    from: usize,
    to: usize,
    lines: Vec<Line>,
}

struct Line {
    text: String,
    is_broken: bool,
}

/// What stands between a connection's output and its input.
const TO: &str = " \u{2192} ";

const INK: &str = "#24292f";
const GREY: &str = "#6e7781";
const RED: &str = "#cf222e";

impl Look {
    /// The colours of its inside and its edge.
    fn colors(self) -> (&'static str, &'static str) {
        match self {
            Self::Logic => ("#fff8dc", "#b08800"),
            Self::Entity => ("#e8f1fd", "#3b73b9"),
            Self::Target => ("#f6f8fa", GREY),
            Self::Missing => ("#ffebe9", RED),
        }
    }

    fn is_dashed(self) -> bool {
        matches!(self, Self::Target | Self::Missing)
    }
}

impl Arrow {
    fn is_broken(&self) -> bool {
        self.lines.iter().any(|line| line.is_broken)
    }
}

pub(crate) fn graph(args: &args::Graph, game: Game<'_>) -> Outcome {
    let level = Level::read(&args.level)?;
    let wiring = Wiring::in_world(game.world(), &level);
    let starts = args.from.as_ref().map(|target| {
        let starts = Some(wiring.reach(target)).filter(|starts| !starts.is_empty());
        starts.ok_or_else(|| {
            let names = level.entities.iter().filter_map(|entity| entity.targetname.as_deref());
            let help = suggestion(target, names);
            Failure::usage(format!("--from: '{}' matches no entity{help}", cut(target, 60)))
        })
    });
    let diagram = build::diagram(&level, &wiring, game.registry, starts.transpose()?);

    let unread = level
        .link(game.registry)
        .findings
        .iter()
        .filter(|it| it.code == Code::BadConnection)
        .count();
    if unread > 0 {
        let unread = crate::text::count(unread, "connection");
        crate::tell(format_args!("note: {unread} could not be read or drawn; see `trench check`"));
    }
    match args.format {
        Picture::Dot => crate::print(dot::Dot(&diagram)),
        Picture::Svg => {
            let diagram = condense::condense(diagram);
            crate::print(svg::Svg(&diagram, &layout::layout(&diagram)))
        }
    }
}
