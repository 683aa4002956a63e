//! Writes a figure as a Mermaid flowchart, which lays itself out.

use std::fmt::Write as _;

use super::figure::{Figure, Style};
use super::rooms::Barrier;

pub(super) fn write(figure: &Figure) -> String {
    let mut out = format!("flowchart TD\n  accTitle: Map of {}\n", escape(&figure.title));
    for (number, group) in figure.groups.iter().enumerate() {
        let boxed = figure.groups.len() > 1;
        if boxed {
            let _ = writeln!(out, "  subgraph group{number} [\"{}\"]", escape(&group.name));
        }
        for (number, card) in group.cards.clone().zip(&figure.cards[group.cards.clone()]) {
            let (text, class) = (label(card.text()), card.style.name());
            let _ = writeln!(out, "  n{number}[\"{text}\"]:::{class}");
            if card.unreachable {
                let _ = writeln!(out, "  style n{number} stroke:#c01c28,stroke-dasharray:6 4");
            } else if card.start {
                let _ = writeln!(out, "  style n{number} stroke-width:3px");
            }
        }
        out.push_str(if boxed { "  end\n" } else { "" });
    }
    for arrow in &figure.arrows {
        let line = match (arrow.barrier, arrow.both_ways) {
            (Some(Barrier::Lock | Barrier::Condition), true) => "<-.->",
            (Some(Barrier::Lock | Barrier::Condition), false) => "-.->",
            (_, true) => "<-->",
            (_, false) => "-->",
        };
        let mut lines = arrow.label.clone();
        // With a head at each end, a direction alone would not say which way it is meant.
        if let Some(direction) = lines.first_mut().filter(|_| arrow.both_ways) {
            *direction = format!("{direction} to {}", figure.cards[arrow.to].title.join(" "));
        }
        let words = Some(label(lines.iter())).filter(|words| !words.is_empty());
        let words = words.map(|words| format!("|\"{words}\"|")).unwrap_or_default();
        let _ = writeln!(out, "  n{} {line}{words} n{}", arrow.from, arrow.to);
    }
    for style in
        Style::ALL.into_iter().filter(|&it| figure.cards.iter().any(|card| card.style == it))
    {
        let (name, fill) = (style.name(), style.fills()[0]);
        let _ = writeln!(out, "  classDef {name} fill:{fill},stroke:#69717d,color:#1d2127");
    }
    out
}

fn label<'a>(lines: impl Iterator<Item = &'a String>) -> String {
    lines.map(|line| escape(line.trim())).collect::<Vec<_>>().join("<br>")
}

/// Why Mermaid would refuse a chart under its default settings, if it would.
pub(super) fn excess(figure: &Figure, chart: &str) -> Option<String> {
    let sizes = [
        (figure.arrows.len(), 500, "edges", "maxEdges"),
        (chart.encode_utf16().count(), 50_000, "characters", "maxTextSize"),
    ];
    let (size, most, unit, setting) = sizes.into_iter().find(|(size, most, ..)| size > most)?;
    Some(format!(
        "this chart has {size} {unit}, and Mermaid refuses more than {most} unless its `{setting}` is raised"
    ))
}

/// Labels are read as Markdown and as HTML, so any mark that either knows goes by its number.
fn escape(text: &str) -> String {
    // Mermaid looks for maths and icons after it has read those numbers. A word joiner is unseen.
    let text = text.replace("$$", "$\u{2060}$\u{2060}").replace(":fa-", ":\u{2060}fa-");
    // A line with "direction LR" anywhere in it is taken for a statement.
    let text = ["TB", "TD", "BT", "RL", "LR"].into_iter().fold(text, |text, way| {
        if text.contains("direction") { text.replace(way, &format!("\u{2060}{way}")) } else { text }
    });
    let letter = |letter: char| match letter {
        _ if letter.is_ascii_punctuation() && !",.'()?!".contains(letter) => {
            format!("#{};", letter as u32)
        }
        _ => letter.into(),
    };
    text.chars().map(letter).collect()
}
