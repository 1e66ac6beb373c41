//! Keeps a large diagram legible.
//!
//! Most of a real level's wires end at something that sends nothing, such as a light. As arrows
//! they would bury the chains, so they become lines on their senders' cards.

use super::{Arrow, Diagram, Line, Look, TO};

/// Up to this many arrows, every one is drawn.
const SMALL: usize = 30;

pub(super) fn condense(Diagram { mut cards, arrows }: Diagram) -> Diagram {
    if arrows.len() <= SMALL {
        return Diagram { cards, arrows };
    }
    let mut stays: Vec<_> =
        cards.iter().map(|card| card.look != Look::Target && !card.lines.is_empty()).collect();
    arrows.iter().for_each(|arrow| stays[arrow.from] = true);

    let (mut arrows, dead_ends): (Vec<_>, Vec<_>) = arrows.into_iter().partition(|it| stays[it.to]);
    for Arrow { from, to, lines } in dead_ends {
        let receiver = cards[to].title.clone();
        if lines.is_empty() {
            cards[from].lines.push(Line { text: receiver.clone(), is_broken: false });
        }
        let named = |line: Line| Line {
            text: line.text.replacen(TO, &format!("{TO}{receiver}."), 1),
            ..line
        };
        cards[from].lines.extend(lines.into_iter().map(named));
    }

    let (mut kept, mut places) = (Vec::new(), Vec::new());
    for (card, stays) in cards.into_iter().zip(stays) {
        places.push(kept.len());
        kept.extend(stays.then_some(card));
    }
    for Arrow { from, to, .. } in &mut arrows {
        (*from, *to) = (places[*from], places[*to]);
    }
    Diagram { cards: kept, arrows }
}
