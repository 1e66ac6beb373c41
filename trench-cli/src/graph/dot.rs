//! A diagram in Graphviz's language.

use std::fmt;

use super::{Diagram, GREY, INK, RED};

pub(super) struct Dot<'a>(pub(super) &'a Diagram);

impl fmt::Display for Dot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "digraph wiring {{\n  rankdir=LR;")?;
        writeln!(f, "  node [shape=box, fontname=monospace, fontsize=11];")?;
        writeln!(f, "  edge [fontname=monospace, fontsize=10];")?;
        for (number, card) in self.0.cards.iter().enumerate() {
            let label = label(
                [&card.title]
                    .into_iter()
                    .chain(&card.class)
                    .chain(card.lines.iter().map(|it| &it.text)),
            );
            let (fill, edge) = card.look.colors();
            let edge = if card.lines.iter().any(|line| line.is_broken) { RED } else { edge };
            let dashed = if card.look.is_dashed() { ",dashed" } else { "" };
            writeln!(
                f,
                r#"  n{number} [label="{label}", style="rounded,filled{dashed}", fillcolor="{fill}", color="{edge}"];"#
            )?;
        }
        for arrow in &self.0.arrows {
            write!(f, "  n{} -> n{} ", arrow.from, arrow.to)?;
            let label = label(arrow.lines.iter().map(|line| &line.text));
            match &*label {
                "" => writeln!(f, r#"[style=dashed, color="{GREY}"];"#),
                _ if arrow.is_broken() => {
                    writeln!(f, r#"[label="{label}", color=red, fontcolor=red];"#)
                }
                _ => writeln!(f, r#"[label="{label}", color="{GREY}", fontcolor="{INK}"];"#),
            }?;
        }
        writeln!(f, "}}")
    }
}

/// Graphviz reads both backslash codes and HTML entities in a label.
fn label<'a>(lines: impl Iterator<Item = &'a String>) -> String {
    let escape =
        |line: &String| line.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
    lines.map(escape).collect::<Vec<_>>().join(r"\n")
}
