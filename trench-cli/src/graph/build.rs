//! Turns a level's wires into cards and arrows.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use trench_runtime::check::{Wire, Wiring};
use trench_runtime::{Code, Connection, Level, Registry};

use super::{Arrow, Card, Diagram, Line, Look, TO};
use crate::text::{cut, plain};

/// How many of a target's members its card names.
const MEMBERS_NAMED: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key<'a> {
    Entity(usize),
    Target(&'a str),
    /// Each sender gets its own card for a node that many reach, which spares a knot of arrows.
    Outsider(usize, &'a str),
}

struct Builder<'a> {
    level: &'a Level,
    wiring: &'a Wiring,
    registry: &'a Registry,
    reached: HashMap<&'a str, Rc<[usize]>>,
    cards: HashMap<Key<'a>, usize>,
    arrows: HashMap<(usize, usize), usize>,
    diagram: Diagram,
}

/// With `starts`, only what those entities can set off.
pub(super) fn diagram(
    level: &Level,
    wiring: &Wiring,
    registry: &Registry,
    starts: Option<Vec<usize>>,
) -> Diagram {
    let (reached, cards, arrows, diagram) = Default::default();
    let mut builder = Builder { level, wiring, registry, reached, cards, arrows, diagram };
    let kept = starts.map(|starts| {
        starts.iter().for_each(|&start| _ = builder.entity(start));
        builder.downstream(starts)
    });
    let is_kept = |wire: &&Wire| kept.as_ref().is_none_or(|kept| kept.contains(&wire.sender));
    let mut crowds = Vec::new();
    for wire in wiring.wires.iter().filter(is_kept) {
        builder.wire(wire, &mut crowds);
    }
    for (card, members) in crowds {
        builder.members(card, &members);
    }
    builder.diagram
}

impl<'a> Builder<'a> {
    fn reach(&mut self, target: &'a str) -> Rc<[usize]> {
        Rc::clone(self.reached.entry(target).or_insert_with(|| self.wiring.reach(target).into()))
    }

    fn downstream(&mut self, mut waiting: Vec<usize>) -> HashSet<usize> {
        let (mut entities, mut targets) = (HashSet::new(), HashSet::new());
        let wires = &self.wiring.wires;
        while let Some(entity) = waiting.pop() {
            if entities.insert(entity) {
                let first = wires.partition_point(|wire| wire.sender < entity);
                for wire in wires[first..].iter().take_while(|wire| wire.sender == entity) {
                    if targets.insert(&wire.connection.target) {
                        waiting.extend(self.reach(&wire.connection.target).iter());
                    }
                }
            }
        }
        entities
    }

    /// Adds to `crowds` each new card that stands for several entities.
    fn wire(&mut self, wire: &'a Wire, crowds: &mut Vec<(usize, Rc<[usize]>)>) {
        let (from, target) = (self.entity(wire.sender), wire.connection.target.trim());
        let members = self.reach(target);
        let is_name = !target.ends_with('*') && !target.starts_with(['@', '!']);
        let to = match *members {
            _ if target.eq_ignore_ascii_case("!self") => from,
            [only] if is_name => self.entity(only),
            _ => {
                let is_shared = target.starts_with(['!', '/']);
                let key = if is_shared { Key::Outsider(from, target) } else { Key::Target(target) };
                let is_missing = members.is_empty()
                    && wire.fault == Some(Code::NoTarget)
                    && !target.starts_with(['!', '@']);
                let look = if is_missing { Look::Missing } else { Look::Target };
                let count = self.cards.len();
                let card = self.card(key, || Card {
                    look,
                    title: short(target),
                    class: None,
                    lines: Vec::new(),
                });
                crowds.extend((card == count && !is_shared).then_some((card, members)));
                card
            }
        };
        let line = Line { text: caption(&wire.connection), is_broken: wire.fault.is_some() };
        if from == to {
            let text = line.text.replacen(TO, &format!("{TO}!self."), 1);
            self.diagram.cards[from].lines.push(Line { text, ..line });
        } else {
            self.arrow(from, to).lines.push(line);
        }
    }

    /// A member with wires of its own gets an arrow, and the others are only named.
    fn members(&mut self, card: usize, members: &[usize]) {
        let mut unwired = Vec::new();
        for &member in members {
            match self.cards.get(&Key::Entity(member)) {
                Some(&to) => _ = self.arrow(card, to),
                None => unwired.push(member),
            }
        }
        let describe =
            |member: usize| (self.wiring.label(member), &self.level.entities[member].class);
        unwired.sort_by_key(|&member| describe(member));
        let mut runs = unwired.chunk_by(|&a, &b| describe(a) == describe(b));
        let mut lines = Vec::new();
        for run in runs.by_ref().take(MEMBERS_NAMED) {
            let (name, class) = describe(run[0]);
            let times =
                if run.len() > 1 { format!("{} \u{d7} ", run.len()) } else { String::new() };
            lines.push(format!("{times}{} ({})", short(name), short(class)));
        }
        let rest: usize = runs.map(<[_]>::len).sum();
        lines.extend((rest > 0).then(|| format!("and {rest} more")));
        let lines = lines.into_iter().map(|text| Line { text, is_broken: false });
        self.diagram.cards[card].lines.extend(lines);
    }

    fn entity(&mut self, entity: usize) -> usize {
        let (class, name) = (&self.level.entities[entity].class, self.wiring.label(entity));
        let is_logic = self.registry.class(class).is_some_and(|class| class.is_standard());
        self.card(Key::Entity(entity), || Card {
            look: if is_logic { Look::Logic } else { Look::Entity },
            title: short(name),
            class: Some(short(class)),
            lines: Vec::new(),
        })
    }

    fn card(&mut self, key: Key<'a>, make: impl FnOnce() -> Card) -> usize {
        let cards = &mut self.diagram.cards;
        *self.cards.entry(key).or_insert_with(|| {
            cards.push(make());
            cards.len() - 1
        })
    }

    fn arrow(&mut self, from: usize, to: usize) -> &mut Arrow {
        let arrows = &mut self.diagram.arrows;
        let index = *self.arrows.entry((from, to)).or_insert_with(|| {
            arrows.push(Arrow { from, to, lines: Vec::new() });
            arrows.len() - 1
        });
        &mut arrows[index]
    }
}

/// Such as `pressed → open(2) +0.5s ×1`.
fn caption(connection: &Connection) -> String {
    let Connection { output, input, parameter, delay, times, .. } = connection;
    let mut text = format!("{}{TO}{}", short(output), short(input));
    if !parameter.trim().is_empty() {
        text += &format!("({})", plain(&cut(parameter, 20)));
    }
    if *delay != 0.0 {
        text += &format!(" +{}s", cut(&delay.to_string(), 12));
    }
    if *times >= 0 {
        text += &format!(" \u{d7}{times}");
    }
    text
}

fn short(name: &str) -> String {
    plain(&cut(name, 48)).into_owned()
}
