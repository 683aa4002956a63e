//! Lays the scene graph or the puzzles out in a figure by Sugiyama's method, in layers that read downward.
//!
//! Cards take the even layers. Each arrow has a dummy vertex in every layer that it crosses, and its
//! label is the first of those, so that no line or label lies on a card.

use super::figure::{Arrow, COLUMNS, Card, Figure, LINE, Point, Route, Style, width_of};
use super::lists::{shortened, wrapped};
use super::scene_graph::{Node, SceneGraph};
use crate::grid::wrap;
use crate::value::OrderedMap;

/// An arrow that would cross more layers than this ends in a tag instead.
const LONGEST: usize = 10;
const GAP: Point = [18.0, 34.0];

/// A card, a label, or a dummy vertex that a line passes through.
struct Vertex {
    layer: usize,
    size: Point,
    centre: Point,
    neighbours: Vec<usize>,
}

pub(super) fn add(figure: &mut Figure, graph: &SceneGraph, beside_rooms: bool) {
    let name = if beside_rooms { "Scenes and tables" } else { "Scenes" };
    let cards: Vec<Card> = graph.0.iter().enumerate().map(|(at, it)| card(at, it)).collect();
    let arrows = arrows(graph);
    let layers = layers(cards.len(), &arrows);
    lay_out(figure, name, (cards, arrows), &layers, (LONGEST, GAP[1]));
}

/// Adds cards whose rows are known. Their arrows have no labels, and are drawn however long.
pub(super) fn add_rows(
    figure: &mut Figure,
    name: &str,
    cards: Vec<Card>,
    arrows: Vec<Arrow>,
    rows: &[usize],
) {
    lay_out(figure, name, (cards, arrows), rows, (usize::MAX, 1.6 * GAP[1]));
}

fn lay_out(
    figure: &mut Figure,
    name: &str,
    (mut cards, mut arrows): (Vec<Card>, Vec<Arrow>),
    layers: &[usize],
    (longest, gap): (usize, f64),
) {
    let (corner, first) = (figure.open(name, cards.len()), figure.cards.len());
    let vertex = |layer, size| Vertex { layer, size, centre: [0.0; 2], neighbours: Vec::new() };
    let mut vertices: Vec<Vertex> =
        cards.iter().zip(layers).map(|(card, &layer)| vertex(layer, card.size)).collect();
    let mut paths = Vec::new();
    for arrow in &arrows {
        let (from, to) = (layers[arrow.from], layers[arrow.to]);
        let (mut label, mut path) = (arrow.label.clone(), vec![arrow.from]);
        let tagged = from.abs_diff(to) > longest;
        let crossed: Vec<usize> = match from < to {
            _ if tagged => vec![from + 1],
            true => (from + 1..to).collect(),
            false => (to + 1..from).rev().collect(),
        };
        label.extend(tagged.then(|| format!("→ {}", cards[arrow.to].title[0])));
        let mut size = [width_of(&label) + 8.0, label.len() as f64 * LINE];
        for layer in crossed {
            path.push(vertices.len());
            vertices.push(vertex(layer, std::mem::take(&mut size)));
        }
        path.extend((!tagged).then_some(arrow.to));
        for pair in path.windows(2) {
            vertices[pair[0]].neighbours.push(pair[1]);
            vertices[pair[1]].neighbours.push(pair[0]);
        }
        paths.push((path, tagged));
    }
    let rows = order(&vertices);
    place(&mut vertices, &rows, corner, gap);
    for vertex in &vertices {
        figure.cover([0, 1].map(|axis| vertex.centre[axis] + vertex.size[axis] / 2.0));
    }
    for (card, vertex) in cards.iter_mut().zip(&vertices) {
        card.centre = vertex.centre;
    }
    for (arrow, (path, tagged)) in arrows.iter_mut().zip(paths) {
        let points = points(&vertices, &rows, &path, tagged);
        arrow.route = if tagged { Route::Tag(points) } else { Route::Through(points) };
        (arrow.from, arrow.to) = (first + arrow.from, first + arrow.to);
    }
    figure.cards.extend(cards);
    figure.arrows.extend(arrows);
}

/// A card lists the branches that lead nowhere else. The others label its arrows.
fn card(number: usize, node: &Node) -> Card {
    let staying = node.branches.iter().filter(|it| it.leads.iter().all(|lead| lead.0 == number));
    let lines = staying.filter(|it| !it.label.is_empty()).map(|it| format!("• {}", it.label));
    let mut card = Card {
        id: String::new(),
        written: node.written,
        style: node.style,
        start: node.start,
        unreachable: node.unreachable,
        title: wrap(&node.name, COLUMNS, 3),
        remarks: wrapped(&node.all_remarks(), COLUMNS + 4),
        lines: wrapped(
            &shortened(lines.collect(), if node.style == Style::Table { 24 } else { 12 }),
            COLUMNS + 4,
        ),
        notes: Vec::new(),
        centre: [0.0; 2],
        size: [0.0; 2],
    };
    card.fit();
    card
}

/// One arrow for each two nodes, with all the branches that lead from the one to the other.
fn arrows(graph: &SceneGraph) -> Vec<Arrow> {
    let mut labels: OrderedMap<(usize, usize), Vec<String>> = OrderedMap::default();
    for (from, node) in graph.0.iter().enumerate() {
        for branch in &node.branches {
            for (to, odds) in branch.leads.iter().filter(|lead| lead.0 != from) {
                let label = format!("{} {}", branch.label, odds.as_deref().unwrap_or_default());
                let all = labels.entry((from, *to)).or_default();
                all.extend(Some(label.trim().to_owned()).filter(|label| !label.is_empty()));
            }
        }
    }
    let arrows = labels.into_iter().map(|((from, to), label)| Arrow {
        from,
        to,
        label: wrapped(&bulleted(shortened(label, 8)), COLUMNS + 4),
        both_ways: false,
        barrier: None,
        route: Route::Indirect,
    });
    arrows.collect()
}

/// Marks where each of several labels starts.
fn bulleted(labels: Vec<String>) -> Vec<String> {
    if labels.len() == 1 { labels } else { labels.iter().map(|it| format!("• {it}")).collect() }
}

/// Longest-path layering: each card lies below all that lead to it. The back edges of a depth-first
/// search are ignored, which breaks every cycle.
fn layers(count: usize, arrows: &[Arrow]) -> Vec<usize> {
    let mut onward = vec![Vec::new(); count];
    for arrow in arrows {
        onward[arrow.from].push(arrow.to);
    }
    let (mut seen, mut finished) = (vec![false; count], Vec::new());
    for root in 0..count {
        let mut path =
            Vec::from_iter((!std::mem::replace(&mut seen[root], true)).then_some((root, 0)));
        while let Some((card, next)) = path.pop() {
            let Some(&to) = onward[card].get(next) else {
                finished.push(card);
                continue;
            };
            path.push((card, next + 1));
            path.extend((!std::mem::replace(&mut seen[to], true)).then_some((to, 0)));
        }
    }
    let (mut layers, mut done) = (vec![0; count], vec![false; count]);
    for &card in finished.iter().rev() {
        done[card] = true;
        for &to in onward[card].iter().filter(|&&to| !done[to]) {
            layers[to] = layers[to].max(layers[card] + 2);
        }
    }
    // What no arrow touches, such as an ending with a `when`, goes in rows at the foot.
    let mut alone = vec![true; count];
    for arrow in arrows {
        (alone[arrow.from], alone[arrow.to]) = (false, false);
    }
    let foot = layers.iter().max().map_or(0, |last| last + 2);
    for (place, card) in (1..count).filter(|&card| alone[card]).enumerate() {
        layers[card] = foot + place / 5 * 2;
    }
    layers
}

/// The vertices of each layer from left to right. The barycentre heuristic keeps crossings few: each
/// sweep sorts a layer by the mean position of its neighbours in the layer before.
fn order(vertices: &[Vertex]) -> Vec<Vec<usize>> {
    let mut rows =
        vec![Vec::new(); vertices.iter().map(|vertex| vertex.layer + 1).max().unwrap_or(0)];
    vertices.iter().enumerate().for_each(|(number, vertex)| rows[vertex.layer].push(number));
    let mut places = vec![0.0; vertices.len()];
    for sweep in 0..9 {
        for step in 0..rows.len() {
            let downward = sweep % 2 == 0;
            let layer = if downward { step } else { rows.len() - 1 - step };
            for &vertex in &rows[layer] {
                let behind = vertices[vertex].neighbours.iter();
                let behind = behind.filter(|&&other| (vertices[other].layer < layer) == downward);
                places[vertex] = mean(behind.map(|&other| places[other])).unwrap_or(places[vertex]);
            }
            let row = &mut rows[layer];
            row.sort_by(|&a, &b| places[a].total_cmp(&places[b]));
            for (place, &vertex) in row.iter().enumerate() {
                places[vertex] = (place as f64 + 0.5) / row.len() as f64;
            }
        }
    }
    rows
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0_u32), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

fn height(vertices: &[Vertex], row: &[usize]) -> f64 {
    row.iter().map(|&vertex| vertices[vertex].size[1]).fold(0.0, f64::max)
}

fn place(vertices: &mut [Vertex], rows: &[Vec<usize>], corner: Point, gap: f64) {
    for sweep in 0..40 {
        for step in 0..rows.len() {
            settle(vertices, &rows[if sweep % 2 == 0 { step } else { rows.len() - 1 - step }]);
        }
    }
    let edges = vertices.iter().map(|vertex| vertex.centre[0] - vertex.size[0] / 2.0);
    let (shift, mut top) = (corner[0] - edges.fold(f64::INFINITY, f64::min), corner[1]);
    for row in rows {
        let height = height(vertices, row);
        for &vertex in row {
            vertices[vertex].centre =
                [(vertices[vertex].centre[0] + shift).round(), top + height / 2.0];
        }
        top += height + gap;
    }
}

/// Moves the vertices of a row as near to their neighbours as their order and widths allow. This is
/// isotonic regression by pooling adjacent violators: those that would overlap move as one, to the
/// weighted mean of where each would go.
fn settle(vertices: &mut [Vertex], row: &[usize]) {
    let (mut pools, mut offsets, mut end) = (Vec::<(f64, f64, usize)>::new(), Vec::new(), 0.0);
    for &vertex in row {
        let Vertex { size, centre, neighbours, .. } = &vertices[vertex];
        let offset = end + size[0] / 2.0;
        end += size[0] + GAP[0];
        offsets.push(offset);
        let wanted = mean(neighbours.iter().map(|&other| vertices[other].centre[0]));
        let weight = neighbours.len().max(1) as f64;
        let mut pool = ((wanted.unwrap_or(centre[0]) - offset) * weight, weight, 1);
        while let Some(last) = pools.pop_if(|last| last.0 / last.1 > pool.0 / pool.1) {
            pool = (pool.0 + last.0, pool.1 + last.1, pool.2 + last.2);
        }
        pools.push(pool);
    }
    let shifts = pools.iter().flat_map(|&(sum, weight, n)| std::iter::repeat_n(sum / weight, n));
    for ((&vertex, offset), shift) in row.iter().zip(offsets).zip(shifts) {
        vertices[vertex].centre[0] = offset + shift;
    }
}

/// Two points for each vertex of a path. A line runs upright within a layer and bends only between
/// layers. At a card, it starts or ends on the edge, toward the side that it comes from.
fn points(vertices: &[Vertex], rows: &[Vec<usize>], path: &[usize], tagged: bool) -> Vec<Point> {
    let sign = if vertices[path[0]].layer < vertices[path[1]].layer { 1.0 } else { -1.0 };
    let pairs = path.iter().enumerate().flat_map(|(place, &number)| {
        let Vertex { layer, size, centre: [across, down], .. } = vertices[number];
        let half = height(vertices, &rows[layer]) / 2.0;
        let edge = |other: usize| {
            let lean = (vertices[other].centre[0] - across) * 0.25 - sign * 3.0;
            across + (size[0] / 2.0 - 8.0) * (lean / (size[0] / 2.0)).tanh()
        };
        let (across, reach) = match place {
            0 => (edge(path[1]), [size[1] / 2.0, half]),
            _ if place + 1 < path.len() || tagged => (across, [-half, half]),
            // The line is upright for the length of its head.
            _ => (edge(path[place - 1]), [-half - 9.0, -size[1] / 2.0]),
        };
        reach.map(|reach| [across, down + sign * reach])
    });
    pairs.collect()
}
