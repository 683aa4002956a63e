//! The author's map of a pack: its rooms, and the graph of which scenes lead to which.
//!
//! `rooms` and `scene_graph` read the pack. `floors` and `layers` lay each out as a `Figure`, which `svg`,
//! `dot` and `mermaid` write. `text` draws straight from what was read.

mod dot;
mod figure;
mod floors;
mod items;
mod labels;
mod layers;
mod lists;
mod mermaid;
mod rooms;
mod scene_graph;
mod svg;
mod text;

pub(crate) use labels::{choice_name, percent, row_odds};

use maud::Markup;

use super::html;
use crate::effects::Written;
use crate::pack::Pack;
use figure::Figure;
use rooms::Rooms;
use scene_graph::SceneGraph;

/// What there is to draw of a pack.
pub(crate) struct Map {
    title: String,
    rooms: Option<Rooms>,
    scenes: Option<SceneGraph>,
}

impl Map {
    pub(crate) fn new(pack: &Pack, written: &Written) -> Self {
        let unreachable = crate::lint::cut_off(pack, written);
        let has_scenes = !pack.scenes.is_empty() || !pack.tables.is_empty();
        Self {
            title: pack.header.title.clone(),
            rooms: (!pack.rooms.is_empty()).then(|| Rooms::new(pack, written, &unreachable)),
            scenes: has_scenes.then(|| SceneGraph::new(pack, written, &unreachable)),
        }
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
        text::write(&self.title, self.rooms.as_ref(), self.scenes.as_ref(), width)
    }

    pub(crate) fn svg(&self) -> String {
        html::finish(&self.svg_element())
    }

    /// The picture, to put inside a page.
    pub(super) fn svg_element(&self) -> Markup {
        svg::write(&self.figure())
    }

    pub(crate) fn dot(&self) -> String {
        dot::write(&self.figure(), self.rooms.is_some())
    }

    pub(crate) fn mermaid(&self) -> String {
        mermaid::write(&self.figure())
    }

    fn figure(&self) -> Figure {
        let mut figure = Figure::new(&self.title);
        if let Some(rooms) = &self.rooms {
            floors::add(&mut figure, rooms);
        }
        if let Some(graph) = &self.scenes {
            layers::add(&mut figure, graph, self.rooms.is_some());
        }
        figure
    }
}
