//! A map as cards and arrows, each with its place in a picture. Lengths are in pixels.

use unicode_width::UnicodeWidthStr as _;

use super::rooms::Barrier;
use crate::value::Span;

pub(super) const MARGIN: f64 = 24.0;
/// The height of a line of text.
pub(super) const LINE: f64 = 16.0;
/// Between a card's edge and its text.
pub(super) const PADDING: f64 = 9.0;
/// The characters in a line of a card.
pub(super) const COLUMNS: usize = 24;

pub(super) type Point = [f64; 2];

pub(super) struct Figure {
    pub(super) title: String,
    pub(super) groups: Vec<Group>,
    pub(super) cards: Vec<Card>,
    pub(super) arrows: Vec<Arrow>,
    /// How to read it, if its marks do not say.
    pub(super) key: Option<&'static str>,
    /// The far corner of all that has been added.
    pub(super) size: Point,
}

/// A level, or the scene graph.
pub(super) struct Group {
    pub(super) name: String,
    pub(super) at: Point,
    pub(super) cards: std::ops::Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Room,
    Dark,
    Scene,
    Table,
    Win,
    Lose,
    Neutral,
}

pub(super) struct Card {
    /// For a room, its id.
    pub(super) id: String,
    /// Its entry's id in the source.
    pub(super) written: Option<Span>,
    pub(super) style: Style,
    pub(super) start: bool,
    pub(super) unreachable: bool,
    pub(super) title: Vec<String>,
    pub(super) remarks: Vec<String>,
    pub(super) lines: Vec<String>,
    /// What the labels of its arrows say, for a picture that has no room for those.
    pub(super) notes: Vec<String>,
    pub(super) centre: Point,
    pub(super) size: Point,
}

pub(super) struct Arrow {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) label: Vec<String>,
    pub(super) both_ways: bool,
    pub(super) barrier: Option<Barrier>,
    pub(super) route: Route,
}

pub(super) enum Route {
    /// Between two rooms that lie as the exit says.
    Straight,
    /// Between any other two rooms. A note in the first says where it leads.
    Indirect,
    /// Through these points, two to a layer. Its label is in the second layer.
    Through(Vec<Point>),
    /// The same, but it ends at the label, which names a card too far away for a line.
    Tag(Vec<Point>),
}

impl Figure {
    pub(super) fn new(title: &str) -> Self {
        let title = crate::grid::wrap(title, 80, 1).concat();
        let size = [MARGIN + width_of(std::slice::from_ref(&title)) * 1.6, MARGIN + LINE];
        Self { title, groups: Vec::new(), cards: Vec::new(), arrows: Vec::new(), key: None, size }
    }

    /// Opens a group below all that there is, and returns the corner of its space.
    pub(super) fn open(&mut self, name: &str, cards: usize) -> Point {
        let at = [MARGIN, self.size[1] + 2.0 * LINE];
        let cards = self.cards.len()..self.cards.len() + cards;
        self.groups.push(Group { name: name.into(), at, cards });
        [MARGIN, at[1] + LINE]
    }

    pub(super) fn cover(&mut self, corner: Point) {
        self.size = [0, 1].map(|axis| self.size[axis].max(corner[axis]));
    }
}

impl Style {
    pub(super) const ALL: [Self; 7] =
        [Self::Room, Self::Dark, Self::Scene, Self::Table, Self::Win, Self::Lose, Self::Neutral];

    pub(super) fn name(self) -> &'static str {
        ["room", "dark", "scene", "table", "win", "lose", "neutral"][self as usize]
    }

    /// Its fill on a light page, and on a dark one.
    pub(super) fn fills(self) -> [&'static str; 2] {
        match self {
            Self::Room => ["#fdf8ec", "#2e2a22"],
            Self::Dark => ["#d5d7e0", "#0c0d12"],
            Self::Scene => ["#e6f0fc", "#1d2d42"],
            Self::Table => ["#f1e9fb", "#322645"],
            Self::Win => ["#dcf3e1", "#193824"],
            Self::Lose => ["#fce4e2", "#452120"],
            Self::Neutral => ["#eeeeee", "#303236"],
        }
    }
}

impl Card {
    /// The least size that holds its text.
    pub(super) fn fit(&mut self) {
        let rest = [&self.remarks, &self.lines, &self.notes];
        let widest = rest.iter().map(|lines| width_of(lines)).fold(0.0, f64::max);
        let lines = self.title.len() + rest.iter().map(|lines| lines.len()).sum::<usize>();
        let text = [widest.max(width_of(&self.title) * 1.2).max(60.0), lines as f64 * LINE];
        self.size = text.map(|extent| extent + 2.0 * PADDING);
    }

    /// All its text but for the notes.
    pub(super) fn text(&self) -> impl Iterator<Item = &String> {
        self.title.iter().chain(&self.remarks).chain(&self.lines)
    }
}

/// How wide lines of text come out at most, in any usual sans-serif font.
pub(super) fn width_of(lines: &[String]) -> f64 {
    let width = |line: &String| {
        let broad = line.chars().filter(|&c| c.is_uppercase() || "mw%@".contains(c)).count();
        line.width() as f64 * 6.7 + broad as f64 * 3.0
    };
    lines.iter().map(width).fold(0.0, f64::max).ceil()
}
