//! The author's map of a pack: its rooms, the graph of which scenes lead to which, or its puzzles.
//!
//! `rooms` and `scene_graph` read the pack. `floors` and `layers` lay each out as a `Figure`, which `svg`,
//! `dot` and `mermaid` write. `text` draws straight from what was read. `puzzles` words the
//! solver's chart for both.

mod dot;
mod figure;
mod floors;
mod items;
mod labels;
mod layers;
mod lists;
mod mermaid;
mod puzzles;
mod rooms;
mod scene_graph;
mod svg;
mod text;

pub(crate) use labels::{choice_name, percent, row_odds};

use maud::Markup;

use super::html;
use crate::effects::Written;
use crate::pack::Pack;
use crate::solver::Chart;
use crate::value::Span;
use figure::Figure;
use puzzles::Puzzles;
use rooms::Rooms;
use scene_graph::SceneGraph;

/// What there is to draw of a pack.
pub(crate) struct Map {
    title: String,
    rooms: Option<Rooms>,
    scenes: Option<SceneGraph>,
    puzzles: Option<Puzzles>,
}

/// A room, scene, table or ending in the picture.
pub(crate) struct Spot {
    pub(crate) name: String,
    /// Its left, top, width and height.
    pub(crate) bounds: [f64; 4],
    pub(crate) written: Span,
}

impl Map {
    pub(crate) fn new(pack: &Pack, written: &Written) -> Self {
        let unreachable = crate::lint::cut_off(pack, written);
        let has_scenes = !pack.scenes.is_empty() || !pack.tables.is_empty();
        Self {
            title: pack.header.title.clone(),
            rooms: (!pack.rooms.is_empty()).then(|| Rooms::new(pack, written, &unreachable)),
            scenes: has_scenes.then(|| SceneGraph::new(pack, written, &unreachable)),
            puzzles: None,
        }
    }

    /// The puzzle dependency chart alone.
    pub(crate) fn of_puzzles(pack: &Pack, chart: &Chart) -> Self {
        let puzzles = Some(Puzzles::new(pack, chart));
        Self { title: pack.header.title.clone(), rooms: None, scenes: None, puzzles }
    }

    /// The rooms alone, if there are any.
    pub(crate) fn only_rooms(self) -> Option<Self> {
        self.rooms.is_some().then_some(Self { scenes: None, ..self })
    }

    /// The scene graph alone, if there are any scenes or tables.
    pub(crate) fn only_scenes(self) -> Option<Self> {
        self.scenes.is_some().then_some(Self { rooms: None, ..self })
    }

    pub(crate) fn text(&self, width: usize) -> String {
        let mut out = text::write(&self.title, self.rooms.as_ref(), self.scenes.as_ref(), width);
        if let Some(puzzles) = &self.puzzles {
            puzzles.write(&mut out, width);
        }
        out
    }

    pub(crate) fn svg(&self) -> String {
        html::finish(&self.svg_element())
    }

    /// The same, and where each entry stands in it.
    pub(crate) fn svg_with_spots(&self) -> (String, Vec<Spot>) {
        let figure = self.figure();
        let spots = figure.cards.iter().filter_map(|card| {
            let ([x, y], [width, height]) = (card.centre, card.size);
            let bounds = [x - width / 2.0, y - height / 2.0, width, height];
            Some(Spot { name: card.title.join(" "), bounds, written: card.written? })
        });
        (html::finish(&svg::write(&figure)), spots.collect())
    }

    /// The picture, to put inside a page.
    pub(super) fn svg_element(&self) -> Markup {
        svg::write(&self.figure())
    }

    pub(crate) fn dot(&self) -> String {
        dot::write(&self.figure(), self.rooms.is_some())
    }

    /// The chart, and a warning if it is too large for Mermaid.
    pub(crate) fn mermaid(&self) -> (String, Option<String>) {
        let figure = self.figure();
        let chart = mermaid::write(&figure);
        let warning = mermaid::excess(&figure, &chart);
        (chart, warning)
    }

    fn figure(&self) -> Figure {
        let mut figure = Figure::new(&self.title);
        if let Some(rooms) = &self.rooms {
            floors::add(&mut figure, rooms);
        }
        if let Some(graph) = &self.scenes {
            layers::add(&mut figure, graph, self.rooms.is_some());
        }
        if let Some(puzzles) = &self.puzzles {
            puzzles.add_to(&mut figure);
        }
        figure
    }
}
