//! The parts of a diagram that no arrow joins.

use super::Diagram;

#[derive(Default)]
pub(super) struct Island {
    pub(super) cards: Vec<usize>,
    pub(super) arrows: Vec<usize>,
}

impl Island {
    /// Whether its arrows could neither be followed nor be routed in good time.
    ///
    /// Each arrow beyond those of a tree may have to pass every card, and routing takes more than
    /// linear time in such passings.
    pub(super) fn is_thicket(&self) -> bool {
        let surplus = self.arrows.len() + 1 - self.cards.len();
        self.arrows.len() > 500 || surplus * self.cards.len() > 10_000
    }
}

pub(super) fn islands(diagram: &Diagram) -> Vec<Island> {
    let mut touching = vec![Vec::new(); diagram.cards.len()];
    for (index, arrow) in diagram.arrows.iter().enumerate() {
        touching[arrow.from].push(index);
        touching[arrow.to].push(index);
    }
    let mut seen = vec![false; diagram.cards.len()];
    let mut islands = Vec::new();
    for start in 0..diagram.cards.len() {
        let (mut island, mut waiting) = (Island::default(), vec![start]);
        while let Some(card) = waiting.pop() {
            if !std::mem::replace(&mut seen[card], true) {
                island.cards.push(card);
                for &index in &touching[card] {
                    let arrow = &diagram.arrows[index];
                    island.arrows.extend((arrow.from == card).then_some(index));
                    waiting.extend([arrow.from, arrow.to]);
                }
            }
        }
        // The level's own order decides what comes first.
        island.cards.sort_unstable();
        island.arrows.sort_unstable();
        islands.extend((!island.cards.is_empty()).then_some(island));
    }
    islands
}
