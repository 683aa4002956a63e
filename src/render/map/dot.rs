//! Writes a figure for Graphviz.

use std::fmt::Write as _;

use super::figure::{Figure, Route, Style};
use super::rooms::Barrier;

/// Pinned cards are spread out by this much, to leave room for the labels of their arrows.
const SPREAD: f64 = 1.35;
/// Graphviz routes arrows around the cards in about cubic time, so a larger map has straight ones.
const MOST_ROUTED: usize = 40;

/// With `pinned`, every card keeps its place in the figure, so that north stays up.
pub(super) fn write(figure: &Figure, pinned: bool) -> String {
    let place = |[x, y]: [f64; 2]| format!("pos=\"{:.0},{:.0}!\"", x * SPREAD, -y * SPREAD);
    let mut out = format!("digraph map {{\n  label=\"{}\"\n", escape(&figure.title));
    out.push_str("  labelloc=t\n  fontname=Helvetica\n");
    if pinned {
        out.push_str("  layout=neato\n  inputscale=72\n");
        let is_small = figure.cards.len() <= MOST_ROUTED && figure.arrows.len() <= 2 * MOST_ROUTED;
        out.push_str(if is_small { "  splines=true\n" } else { "" });
    }
    out.push_str("  node [shape=box fontname=Helvetica fontsize=12]\n");
    out.push_str("  edge [fontname=Helvetica fontsize=10]\n");
    for (number, group) in figure.groups.iter().enumerate().filter(|_| pinned) {
        let (name, at) = (&group.name, place(group.at));
        let _ = writeln!(out, "  heading{number} [label=\"{name}\" shape=plain {at}]");
    }
    let name = |card: usize| match &*figure.cards[card].id {
        "" => format!("n{card}"),
        id => format!("\"rooms.{}\"", escape(id)),
    };
    for (number, card) in figure.cards.iter().enumerate() {
        let round = matches!(card.style, Style::Win | Style::Lose | Style::Neutral);
        let _ = write!(
            out,
            "  {} [label=\"{}\" fillcolor=\"{}\" style=\"filled{}{}\"",
            name(number),
            label(card.text()),
            card.style.fills()[0],
            if round { ",rounded" } else { "" },
            if card.unreachable { ",dashed" } else { "" },
        );
        out.push_str(if card.unreachable { " color=red" } else { "" });
        out.push_str(if card.start { " penwidth=3" } else { "" });
        let at = if pinned { format!(" {}", place(card.centre)) } else { String::new() };
        let _ = writeln!(out, "{at}]");
    }
    for arrow in &figure.arrows {
        let straight = matches!(arrow.route, Route::Straight);
        // A straight line shows its own direction, and any other needs a head to show whose it is.
        let words = label(arrow.label.iter().skip(usize::from(straight)));
        let _ = write!(out, "  {} -> {} [label=\"{words}\"", name(arrow.from), name(arrow.to));
        out.push_str(match (arrow.both_ways, straight) {
            (true, true) => " dir=none",
            (true, false) => " dir=both arrowtail=empty",
            _ => "",
        });
        out.push_str(if matches!(arrow.route, Route::Indirect) { " style=dashed" } else { "" });
        out.push_str(if arrow.barrier == Some(Barrier::Lock) { " color=red]\n" } else { "]\n" });
    }
    out + "}\n"
}

fn label<'a>(lines: impl Iterator<Item = &'a String>) -> String {
    lines.map(|line| escape(line) + "\\l").collect()
}

/// Graphviz reads entities and backslashes even in quotes.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
