//! Places a diagram's cards and routes its arrows, from left to right.
//!
//! Each island of connected cards is laid out alone, and the islands are then set in rows.

use std::collections::HashMap;

use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::{Acyclicer, LabelPos};
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, RankDir};
use trench_runtime::Vec2;
use unicode_width::UnicodeWidthStr;

use super::island::{Island, islands};
use super::{Arrow, Card, Diagram, Line};

pub(super) const FONT_SIZE: f32 = 12.0;
pub(super) const LINE_HEIGHT: f32 = 15.0;
/// A little more than a letter of any common monospace font.
const LETTER_WIDTH: f32 = 0.61 * FONT_SIZE;
pub(super) const PADDING: Vec2 = Vec2::new(10.0, 6.0);
const GAP: f32 = 28.0;

#[derive(Default)]
pub(super) struct Layout {
    pub(super) size: Vec2,
    /// The centre of each card.
    pub(super) cards: Vec<Vec2>,
    pub(super) routes: Vec<Route>,
}

#[derive(Clone, Default)]
pub(super) struct Route {
    /// Where it crosses each column from its first card's to its last's, and how wide that is.
    pub(super) columns: Vec<(Vec2, f32)>,
    /// The centre of the room for its caption.
    pub(super) caption: Vec2,
}

pub(super) fn caption_size(lines: &[Line]) -> Vec2 {
    let width = lines.iter().map(|line| line.text.width()).max().unwrap_or_default();
    Vec2::new(width as f32 * LETTER_WIDTH, lines.len() as f32 * LINE_HEIGHT)
}

pub(super) fn card_size(card: &Card) -> Vec2 {
    let heading = [&card.title].into_iter().chain(&card.class);
    let width = heading.clone().map(|text| text.width()).max().unwrap_or_default();
    let heading = Vec2::new(width as f32 * LETTER_WIDTH, heading.count() as f32 * LINE_HEIGHT);
    let lines = caption_size(&card.lines);
    Vec2::new(heading.x.max(lines.x), heading.y + lines.y) + PADDING * 2.0
}

pub(super) fn layout(diagram: &Diagram) -> Layout {
    let islands = islands(diagram);
    let cards = vec![Vec2::ZERO; diagram.cards.len()];
    let routes = vec![Route::default(); diagram.arrows.len()];
    let mut layout = Layout { size: Vec2::splat(GAP), cards, routes };
    let mut sized: Vec<_> = islands.iter().map(|it| (it, layout.arrange(diagram, it))).collect();
    sized.sort_by(|(_, a), (_, b)| b.y.total_cmp(&a.y));

    let area: f32 = sized.iter().map(|(_, size)| (*size + GAP).element_product()).sum();
    let width = sized.iter().map(|(_, size)| size.x).fold(area.sqrt(), f32::max) + GAP;
    let mut corner = Vec2::splat(GAP);
    for (island, size) in sized {
        if corner.x + size.x > width {
            corner = Vec2::new(GAP, layout.size.y);
        }
        layout.shift(island, corner);
        layout.size = layout.size.max(corner + size + GAP);
        corner.x += size.x + GAP * 2.0;
    }
    layout
}

impl Layout {
    /// Lays an island out with its corner at zero, and gives its size.
    fn arrange(&mut self, diagram: &Diagram, island: &Island) -> Vec2 {
        let options = GraphOptions { directed: true, multigraph: true, compound: false };
        let mut graph = Graph::<NodeLabel, EdgeLabel>::with_options(options);
        for &card in &island.cards {
            let [width, height] = card_size(&diagram.cards[card]).to_array().map(f64::from);
            graph.set_node(
                card.to_string(),
                Some(NodeLabel { width, height, ..Default::default() }),
            );
        }
        let ends = |arrow: usize| {
            [diagram.arrows[arrow].from, diagram.arrows[arrow].to].map(|it| it.to_string())
        };
        for &arrow in &island.arrows {
            let size = caption_size(&diagram.arrows[arrow].lines).max(Vec2::ONE);
            let ([width, height], [from, to]) = (size.to_array().map(f64::from), ends(arrow));
            let label =
                EdgeLabel { width, height, labelpos: LabelPos::Center, ..Default::default() };
            graph.set_edge(from, to, Some(label), None);
        }
        // Arrows that climb far need a wider gap, or they run together.
        let ranksep = (70.0 + 2.0 * island.arrows.len() as f64).min(300.0);
        let (rankdir, nodesep, edgesep) = (RankDir::LR, 16.0, 10.0);
        let acyclicer = Some(Acyclicer::Greedy);
        let options =
            LayoutOptions { rankdir, nodesep, edgesep, ranksep, acyclicer, ..Default::default() };
        dagre::layout(&mut graph, Some(options));

        let point = |x: f64, y: f64| Vec2::new(x as f32, y as f32);
        let mut extent = [Vec2::INFINITY, Vec2::NEG_INFINITY];
        // All that is in a column is centred on one line.
        let mut widths = HashMap::<i32, f32>::new();
        let column = |centre: Vec2| centre.x.round() as i32;
        let mut cover = |centre: Vec2, size: Vec2| {
            let width = widths.entry(column(centre)).or_default();
            *width = width.max(size.x);
            extent = [extent[0].min(centre - size / 2.0), extent[1].max(centre + size / 2.0)];
        };
        for &card in &island.cards {
            let placed = graph.node(&card.to_string()).and_then(|it| Some(point(it.x?, it.y?)));
            self.cards[card] = placed.unwrap_or_default();
            cover(self.cards[card], card_size(&diagram.cards[card]));
        }
        for &arrow in &island.arrows {
            let [from, to] = ends(arrow);
            let Some(edge) = graph.edge(&from, &to, None) else { continue };
            let between = edge.points.iter().skip(1).take(edge.points.len().saturating_sub(2));
            let Arrow { from, to, .. } = diagram.arrows[arrow];
            let between = between.map(|it| point(it.x, it.y));
            let points = [self.cards[from]].into_iter().chain(between).chain([self.cards[to]]);
            let columns: Vec<_> = points.map(|point| (point, 0.0)).collect();
            let caption = point(edge.x.unwrap_or_default(), edge.y.unwrap_or_default());
            columns.iter().for_each(|&(point, _)| cover(point, Vec2::ZERO));
            cover(caption, caption_size(&diagram.arrows[arrow].lines));
            self.routes[arrow] = Route { columns, caption };
        }
        for &arrow in &island.arrows {
            let columns = self.routes[arrow].columns.iter_mut();
            columns.for_each(|(centre, width)| *width = widths[&column(*centre)]);
        }
        self.shift(island, -extent[0]);
        extent[1] - extent[0]
    }

    fn shift(&mut self, island: &Island, by: Vec2) {
        island.cards.iter().for_each(|&card| self.cards[card] += by);
        for &arrow in &island.arrows {
            let Route { columns, caption } = &mut self.routes[arrow];
            columns
                .iter_mut()
                .map(|(centre, _)| centre)
                .chain([caption])
                .for_each(|point| *point += by);
        }
    }
}
