//! Keeps a large diagram legible, by writing wires as lines on their senders' cards.
//!
//! Most of a real level's wires end at something that sends nothing, such as a light. As arrows
//! they would bury the chains.

use super::island::{Island, islands};
use super::{Arrow, Diagram, Line, Look, TO};

/// Up to this many arrows, every one is drawn.
const SMALL: usize = 30;

pub(super) fn condense(mut diagram: Diagram) -> Diagram {
    if diagram.arrows.len() <= SMALL {
        return diagram;
    }
    let cards = diagram.cards.iter();
    let mut sends: Vec<_> =
        cards.map(|it| it.look != Look::Target && !it.lines.is_empty()).collect();
    diagram.arrows.iter().for_each(|arrow| sends[arrow.from] = true);
    inline(&mut diagram, |arrow| !sends[arrow.to]);

    let mut in_thicket = vec![false; diagram.cards.len()];
    let thickets = islands(&diagram).into_iter().filter(Island::is_thicket);
    thickets.flat_map(|island| island.cards).for_each(|card| in_thicket[card] = true);
    if in_thicket.contains(&true) {
        crate::tell("note: some wires are too many for arrows, and are listed; see --from");
        inline(&mut diagram, |arrow| in_thicket[arrow.from]);
    }

    let (mut cards, mut places) = (Vec::new(), Vec::new());
    for (card, sends) in diagram.cards.into_iter().zip(sends) {
        places.push(cards.len());
        cards.extend(sends.then_some(card));
    }
    let moved = |arrow: Arrow| Arrow { from: places[arrow.from], to: places[arrow.to], ..arrow };
    Diagram { cards, arrows: diagram.arrows.into_iter().map(moved).collect() }
}

fn inline(Diagram { cards, arrows }: &mut Diagram, which: impl Fn(&Arrow) -> bool) {
    for Arrow { from, to, lines } in arrows.extract_if(.., |arrow| which(arrow)) {
        let receiver = cards[to].title.clone();
        if lines.is_empty() {
            cards[from].lines.push(Line { text: receiver.clone(), is_broken: false });
        }
        let to = format!("{TO}{receiver}.");
        let named = |line: Line| Line { text: line.text.replacen(TO, &to, 1), ..line };
        cards[from].lines.extend(lines.into_iter().map(named));
    }
}
