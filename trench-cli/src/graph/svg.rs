//! A diagram as a picture.

use std::fmt::{self, Formatter};

use trench_runtime::Vec2;

use super::layout::{FONT_SIZE, LINE_HEIGHT, Layout, PADDING, Route, caption_size, card_size};
use super::{Arrow, Card, Diagram, GREY, INK, Line, RED};

const FONTS: &str = "'DejaVu Sans Mono', Menlo, Consolas, monospace";
const DASHED: &str = r#" stroke-dasharray="4 3""#;

pub(super) struct Svg<'a>(pub(super) &'a Diagram, pub(super) &'a Layout);

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(diagram, layout) = *self;
        let [width, height] = layout.size.max(Vec2::new(200.0, 60.0)).ceil().to_array();
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{FONTS}" font-size="{FONT_SIZE}" text-anchor="middle">"#
        )?;
        writeln!(f, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
        if diagram.cards.is_empty() {
            text(f, Vec2::new(width, height) / 2.0, "Nothing is connected.", GREY, "")?;
        }
        let arrows = diagram.arrows.iter().zip(&layout.routes);
        arrows.clone().try_for_each(|(arrow, route)| self.arrow(f, arrow, route))?;
        arrows.clone().try_for_each(|(arrow, route)| caption(f, arrow, route.caption))?;
        diagram
            .cards
            .iter()
            .zip(&layout.cards)
            .try_for_each(|(it, &centre)| card(f, it, centre))?;
        writeln!(f, "</svg>")
    }
}

impl Svg<'_> {
    /// It runs level through each column, and bends only in the gaps, where nothing is in the way.
    fn arrow(&self, f: &mut Formatter<'_>, arrow: &Arrow, route: &Route) -> fmt::Result {
        let Self(diagram, layout) = *self;
        let (from, to) = (layout.cards[arrow.from], layout.cards[arrow.to]);
        let forward = Vec2::X * (to.x - from.x).signum();
        let side = |card: usize| forward * card_size(&diagram.cards[card]).x / 2.0;
        // One that runs backwards is set lower, clear of those that run forwards.
        let drop = Vec2::Y * if forward.x < 0.0 { 9.0 } else { 0.0 };
        let (start, tip) = (from + side(arrow.from) + drop, to - side(arrow.to) + drop);

        let color = if arrow.is_broken() { RED } else { GREY };
        write!(f, r#"<path d="M{:.0},{:.0}"#, start.x, start.y)?;
        let mut last = start;
        let columns = route.columns.iter().map(|&(centre, width)| {
            (centre - forward * width / 2.0, centre + forward * width / 2.0)
        });
        let mut columns: Vec<_> = columns.collect();
        let end = columns.len() - 1;
        (columns[0].0, columns[0].1.y) = (start, start.y);
        (columns[end].0.y, columns[end].1) = (tip.y, tip - forward * 7.0);
        for (entry, exit) in columns {
            let (x, y) = ((last.x + entry.x) / 2.0, entry.y);
            match (y - last.y).abs() < 0.5 {
                true => write!(f, "H{:.0}", exit.x),
                false => write!(
                    f,
                    "C{x:.0},{:.0} {x:.0},{y:.0} {:.0},{y:.0}H{:.0}",
                    last.y, entry.x, exit.x
                ),
            }?;
            last = exit;
        }
        let dashed = if arrow.lines.is_empty() { DASHED } else { "" };
        writeln!(f, r#"" fill="none" stroke="{color}" stroke-width="1.2"{dashed}/>"#)?;
        let back = -8.0 * forward.x;
        writeln!(f, r#"<path d="M{:.0},{:.0}l{back},-4v8z" fill="{color}"/>"#, tip.x, tip.y)
    }
}

fn caption(f: &mut Formatter<'_>, arrow: &Arrow, centre: Vec2) -> fmt::Result {
    if arrow.lines.is_empty() {
        return Ok(());
    }
    let size = caption_size(&arrow.lines) + Vec2::new(8.0, 2.0);
    // Several lines are framed, to show that they belong to one arrow.
    let frame = if arrow.lines.len() > 1 { "#d0d7de" } else { "none" };
    rectangle(f, centre, size, ("white", frame), "")?;
    let left = centre - Vec2::X * caption_size(&arrow.lines).x / 2.0;
    arrow.lines.iter().zip(rows(left, arrow.lines.len())).try_for_each(|(it, row)| line(f, it, row))
}

fn card(f: &mut Formatter<'_>, card: &Card, centre: Vec2) -> fmt::Result {
    let dashed = if card.look.is_dashed() { DASHED } else { "" };
    rectangle(f, centre, card_size(card), card.look.colors(), dashed)?;
    let heading = [(&card.title, INK, r#" font-weight="bold""#)].into_iter();
    let heading = heading.chain(card.class.iter().map(|class| (class, GREY, "")));
    let mut rows = rows(centre, heading.clone().count() + card.lines.len());
    for ((words, color, style), row) in heading.zip(&mut rows) {
        text(f, row, words, color, style)?;
    }
    let to_left = Vec2::X * (PADDING.x - card_size(card).x / 2.0);
    card.lines.iter().zip(rows).try_for_each(|(it, row)| line(f, it, row + to_left))
}

fn line(f: &mut Formatter<'_>, line: &Line, left: Vec2) -> fmt::Result {
    text(f, left, &line.text, if line.is_broken { RED } else { INK }, r#" text-anchor="start""#)
}

/// The middle of each of some lines of text.
fn rows(centre: Vec2, count: usize) -> impl Iterator<Item = Vec2> {
    (0..count)
        .map(move |row| centre + Vec2::Y * LINE_HEIGHT * (row as f32 - (count - 1) as f32 / 2.0))
}

fn rectangle(
    f: &mut Formatter<'_>,
    centre: Vec2,
    size: Vec2,
    (fill, stroke): (&str, &str),
    style: &str,
) -> fmt::Result {
    let ([x, y], [width, height]) = ((centre - size / 2.0).to_array(), size.to_array());
    writeln!(
        f,
        r#"<rect x="{x:.0}" y="{y:.0}" width="{width:.0}" height="{height:.0}" rx="5" fill="{fill}" stroke="{stroke}"{style}/>"#
    )
}

fn text(f: &mut Formatter<'_>, middle: Vec2, text: &str, color: &str, style: &str) -> fmt::Result {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let (x, baseline) = (middle.x, middle.y + FONT_SIZE / 3.0);
    writeln!(f, r#"<text x="{x:.0}" y="{baseline:.0}" fill="{color}"{style}>{text}</text>"#)
}
