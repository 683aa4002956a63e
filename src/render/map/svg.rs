//! Writes a figure as SVG, which can stand alone or inside a page.

use std::fmt::Write as _;

use maud::{Markup, PreEscaped, html};

use super::figure::{Arrow, Card, Figure, LINE, MARGIN, PADDING, Point, Route, Style, width_of};
use super::rooms::Barrier;

/// A dotted line any longer than this would hide more than it shows.
const LONGEST_INDIRECT: f64 = 520.0;

/// Elements in the order in which they are painted.
type Layer = Vec<Markup>;

pub(super) fn write(figure: &Figure) -> Markup {
    let (mut under, mut over) = (Layer::default(), Layer::default());
    text(&mut under, "title", [MARGIN, MARGIN + 12.0], &figure.title);
    for it in &figure.arrows {
        arrow(&mut under, &mut over, it, [it.from, it.to].map(|at| &figure.cards[at]));
    }
    figure.groups.iter().for_each(|group| text(&mut over, "group", group.at, &group.name));
    figure.cards.iter().for_each(|it| card(&mut under, it));
    let corner = legend(&mut over, figure);
    let [width, height] = corner.map(|extent| (extent + MARGIN).ceil());
    html! {
        svg xmlns="http://www.w3.org/2000/svg" class="map" role="img" width=(width) height=(height)
            viewBox={ "0 0 " (width) " " (height) } { "\n"
            title { "Map of " (figure.title) } "\n"
            style { "\n" (PreEscaped(styles())) } "\n"
            rect class="paper" width=(width) height=(height) {} "\n"
            @for element in under.iter().chain(&over) { (element) "\n" }
        } "\n"
    }
}

/// Colours are written out, as many programs that show SVG know no CSS variables.
fn styles() -> String {
    let colours = |theme: usize| {
        let [paper, ink, faint, line, accent, alarm] = [
            ["#ffffff", "#1d2127", "#565e6b", "#69717d", "#1a5fb4", "#c01c28"],
            ["#16181d", "#e8eaed", "#aab1bc", "#8d95a1", "#8ab8f8", "#ff8a80"],
        ][theme];
        let mut css = format!(
            ".map .paper{{fill:{paper}}}.map text{{fill:{ink}}}.map .remark,.map .group{{fill:{faint}}}\
             .map .note{{fill:{accent}}}.map .card,.map .line{{stroke:{line}}}.map .head{{fill:{line}}}\
             .map .aside,.map .start{{stroke:{accent}}}.map .unreachable{{stroke:{alarm}}}\
             .map .lock{{fill:{alarm}}}.map .shackle{{stroke:{alarm}}}.map .badge{{fill:{paper};stroke:{line}}}"
        );
        for style in Style::ALL {
            let _ = write!(css, ".map .{}{{fill:{}}}", style.name(), style.fills()[theme]);
        }
        css
    };
    format!(
        ".map text{{font:12px system-ui,'Segoe UI',Helvetica,Arial,sans-serif;white-space:pre}}\
         .map .title{{font-size:18px;font-weight:bold}}.map .group,.map .name{{font-size:13px;font-weight:bold}}\
         .map .remark{{font-style:italic}}.map .middle{{text-anchor:middle}}\
         .map .line,.map .shackle{{fill:none;stroke-width:1.5}}.map .aside{{stroke-dasharray:2 4;opacity:.7}}\
         .map .start{{stroke-width:3}}.map .unreachable{{stroke-width:2;stroke-dasharray:6 4}}\n\
         {}\n@media (prefers-color-scheme:dark){{{}}}\n",
        colours(0),
        colours(1)
    )
}

fn text(out: &mut Layer, class: &str, [x, y]: Point, words: &str) {
    // Viewers differ in whether they keep the spaces that indent a line.
    let indent = if words.starts_with(' ') && !class.contains("middle") { 9.0 } else { 0.0 };
    let [x, y] = [x + indent, y].map(|at| format!("{at:.0}"));
    out.push(html! { text class=(class) x=(x) y=(y) { (words.trim_start()) } });
}

fn rectangle(out: &mut Layer, class: &str, centre: Point, [width, height]: Point, radius: u8) {
    let [x, y] = [centre[0] - width / 2.0, centre[1] - height / 2.0].map(|at| format!("{at:.1}"));
    let [width, height] = [width, height].map(|extent| format!("{extent:.0}"));
    out.push(html! { rect class=(class) x=(x) y=(y) width=(width) height=(height) rx=(radius) {} });
}

fn card(out: &mut Layer, card: &Card) {
    let mark = match (card.unreachable, card.start) {
        (true, _) => " unreachable",
        (_, true) => " start",
        _ => "",
    };
    let radius =
        if matches!(card.style, Style::Win | Style::Lose | Style::Neutral) { 16 } else { 5 };
    rectangle(out, &format!("card {}{mark}", card.style.name()), card.centre, card.size, radius);
    let [x, mut y] = [0, 1].map(|axis| card.centre[axis] - card.size[axis] / 2.0 + PADDING);
    let parts = [
        ("name", &card.title),
        ("remark", &card.remarks),
        ("item", &card.lines),
        ("note", &card.notes),
    ];
    for (class, lines) in parts {
        for line in lines {
            y += LINE;
            text(out, class, [x, y - 4.0], line);
        }
    }
}

/// Where the line from a card's centre toward a point leaves the card.
fn edge(card: &Card, toward: Point) -> Point {
    let way = [0, 1].map(|axis| toward[axis] - card.centre[axis]);
    let share = [0, 1].map(|axis| card.size[axis] / 2.0 / way[axis].abs());
    [0, 1].map(|axis| card.centre[axis] + way[axis] * share[0].min(share[1]).min(1.0))
}

fn middle(a: Point, b: Point) -> Point {
    [a[0].midpoint(b[0]), a[1].midpoint(b[1])]
}

fn coordinates([x, y]: Point) -> String {
    format!("{x:.1} {y:.1}")
}

fn line(out: &mut Layer, class: &str, path: &str) {
    out.push(html! { path class=(class) d=(path) {} });
}

fn head(out: &mut Layer, from: Point, tip: Point) {
    let length = (tip[0] - from[0]).hypot(tip[1] - from[1]).max(0.01);
    let [x, y] = [0, 1].map(|axis| (tip[axis] - from[axis]) / length);
    let barb = |side: f64| coordinates([tip[0] - 9.0 * x + side * y, tip[1] - 9.0 * y - side * x]);
    line(out, "head", &format!("M{}L{}L{}Z", coordinates(tip), barb(4.5), barb(-4.5)));
}

/// Lines go under the cards, and labels over them.
fn arrow(under: &mut Layer, over: &mut Layer, arrow: &Arrow, [from, to]: [&Card; 2]) {
    match &arrow.route {
        Route::Straight => {
            let (start, end) = (edge(from, to.centre), edge(to, from.centre));
            line(under, "line", &format!("M{}L{}", coordinates(start), coordinates(end)));
            if !arrow.both_ways {
                head(under, start, end);
            }
            arrow.barrier.into_iter().for_each(|it| barrier(over, it, middle(start, end)));
        }
        Route::Indirect => {
            let [x, y] = [0, 1].map(|axis| to.centre[axis] - from.centre[axis]);
            if arrow.from == arrow.to || x.hypot(y) > LONGEST_INDIRECT {
                return;
            }
            // The bend keeps it off any straight line between the same rooms.
            let centre = middle(from.centre, to.centre);
            let bend = [centre[0] - y * 0.18, centre[1] + x * 0.18];
            let (start, end) = (edge(from, bend), edge(to, bend));
            line(
                under,
                "line aside",
                &format!("M{}Q{} {}", coordinates(start), coordinates(bend), coordinates(end)),
            );
            if !arrow.both_ways {
                head(under, bend, end);
            }
        }
        Route::Through(points) | Route::Tag(points) => {
            let tag = matches!(arrow.route, Route::Tag(_));
            let (label_at, mut label) = (middle(points[2], points[3]), arrow.label.clone());
            let points =
                if tag { &[points[0], points[1], points[2], label_at] } else { &points[..] };
            let mut path = format!("M{}", coordinates(points[0]));
            for pair in points.windows(2) {
                let level = middle(pair[0], pair[1])[1];
                let [out, into] = [pair[0], pair[1]].map(|point| coordinates([point[0], level]));
                let _ = write!(path, "C{out} {into} {}", coordinates(pair[1]));
            }
            line(under, "line", &path);
            if tag {
                label.push(format!("→ {}", to.title[0]));
            } else {
                let tip = points[points.len() - 1];
                head(under, [tip[0], label_at[1]], tip);
            }
            if !label.is_empty() {
                let size = [width_of(&label) + 8.0, label.len() as f64 * LINE + 2.0];
                rectangle(over, if tag { "badge" } else { "paper" }, label_at, size, 4);
                for (row, words) in label.iter().enumerate() {
                    let y = label_at[1] - size[1] / 2.0 + (row + 1) as f64 * LINE - 3.0;
                    text(over, "middle", [label_at[0], y], words);
                }
            }
        }
    }
}

fn barrier(out: &mut Layer, barrier: Barrier, [x, y]: Point) {
    match barrier {
        Barrier::Lock => {
            rectangle(out, "paper", [x, y], [18.0, 20.0], 4);
            line(
                out,
                "shackle",
                &format!("M{}v-3a3.5 3.5 0 0 1 7 0v3", coordinates([x - 3.5, y - 1.0])),
            );
            rectangle(out, "lock", [x, y + 3.0], [12.0, 9.0], 1);
        }
        Barrier::Door => rectangle(out, "badge", [x, y], [10.0, 16.0], 1),
        Barrier::Condition => {
            rectangle(out, "badge", [x, y], [17.0, 17.0], 9);
            text(out, "middle", [x, y + 4.0], "?");
        }
    }
}

/// Explains the marks that the figure uses, in a row under it. Returns the far corner of both.
fn legend(out: &mut Layer, figure: &Figure) -> Point {
    let (mut x, y) = (MARGIN, figure.size[1] + 2.0 * LINE);
    let mut entry =
        |words: &str, used: &dyn Fn(&Arrow) -> bool, draw: &dyn Fn(&mut Layer, Point)| {
            if figure.arrows.iter().any(used) {
                draw(out, [x + 12.0, y]);
                text(out, "remark", [x + 30.0, y + 4.0], words);
                x += 46.0 + width_of(&[words.into()]);
            }
        };
    let straight = |arrow: &Arrow| matches!(arrow.route, Route::Straight);
    let stroke = |out: &mut Layer, class, [x, y]: Point| {
        line(out, class, &format!("M{}h24", coordinates([x - 12.0, y])));
    };
    for (words, sort) in [
        ("locked", Barrier::Lock),
        ("door", Barrier::Door),
        ("has a condition", Barrier::Condition),
    ] {
        entry(words, &|it| straight(it) && it.barrier == Some(sort), &|out, at| {
            barrier(out, sort, at);
        });
    }
    entry("one way", &|it| straight(it) && !it.both_ways, &|out, [x, y]| {
        stroke(out, "line", [x, y]);
        head(out, [x, y], [x + 13.0, y]);
    });
    entry("an exit named in its room", &|it| matches!(it.route, Route::Indirect), &|out, at| {
        stroke(out, "line aside", at);
    });
    if let Some(key) = figure.key {
        text(out, "remark", [x, y + 4.0], key);
        x += width_of(&[key.into()]);
    }
    if x > MARGIN { [figure.size[0].max(x), y] } else { figure.size }
}
