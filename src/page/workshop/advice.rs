//! The answers of `ide` and the map, with their places counted as the editor counts them.

use serde::Serialize;

use super::project::{Cursor, Project};
use crate::effects::Written;
use crate::ide::{Completions, Edit, Fix, Highlight, Hover, Place, Problem};
use crate::render::map::Map;

#[derive(Serialize)]
pub(super) struct Checked {
    /// `None` while the pack has errors.
    title: Option<String>,
    problems: Vec<Fixable>,
}

#[derive(Serialize)]
pub(super) struct Fixable {
    #[serde(flatten)]
    problem: Problem,
    fixes: Vec<Fix>,
}

#[derive(Serialize)]
pub(super) struct Drawing {
    svg: String,
    cards: Vec<Card>,
}

#[derive(Serialize)]
struct Card {
    name: String,
    bounds: [f64; 4],
    place: Place,
}

/// Fixes are worked out at every edit, so only the first problems get theirs.
const MOST_FIXED: usize = 20;

impl Project {
    pub(super) fn check(&self) -> Checked {
        Checked {
            title: self.analysis.pack().map(|pack| pack.header.title.clone()),
            problems: self.with_fixes(self.analysis.problems()),
        }
    }

    pub(super) fn with_fixes(&self, problems: Vec<Problem>) -> Vec<Fixable> {
        let fixable = |(position, problem): (usize, Problem)| {
            let fixes = if position < MOST_FIXED { self.analysis.fixes(&problem) } else { vec![] };
            let fixes = fixes.into_iter().map(|fix| Fix { edits: self.edits(fix.edits), ..fix });
            let place = self.in_units(problem.place);
            let problem = Problem { place, related: Vec::new(), ..problem };
            Fixable { problem, fixes: fixes.collect() }
        };
        problems.into_iter().enumerate().map(fixable).collect()
    }

    pub(super) fn completions(&self, at: Cursor) -> Option<Completions> {
        let found = self.analysis.complete(at.file, self.offset(at))?;
        Some(Completions { place: self.in_units(found.place), ..found })
    }

    pub(super) fn hover(&self, at: Cursor) -> Option<Hover> {
        let found = self.analysis.hover(at.file, self.offset(at), None)?;
        Some(Hover { place: self.in_units(found.place), ..found })
    }

    pub(super) fn definitions(&self, at: Cursor) -> Vec<Place> {
        self.places(self.analysis.definitions(at.file, self.offset(at)))
    }

    pub(super) fn references(&self, at: Cursor) -> Vec<Place> {
        self.places(self.analysis.references(at.file, self.offset(at)))
    }

    pub(super) fn renameable(&self, at: Cursor) -> Result<Place, String> {
        self.analysis.renameable(at.file, self.offset(at)).map(|place| self.in_units(place))
    }

    pub(super) fn rename(&self, at: Cursor, name: &str) -> Result<Vec<Edit>, String> {
        self.analysis.rename(at.file, self.offset(at), name).map(|edits| self.edits(edits))
    }

    pub(super) fn highlights(&self, file: usize) -> Vec<Highlight> {
        let in_units = |Highlight { start, end, sort }| {
            let Place { start, end, .. } = self.in_units(Place { file, start, end });
            Highlight { start, end, sort }
        };
        self.analysis.highlights(file).into_iter().map(in_units).collect()
    }

    pub(super) fn drawing(&self) -> Result<Drawing, String> {
        let pack = self.pack()?;
        let (svg, spots) = Map::new(pack, &Written::of(pack)).svg_with_spots();
        let cards = spots.into_iter().filter_map(|spot| {
            let place = self.in_units(self.analysis.place(spot.written)?);
            Some(Card { name: spot.name, bounds: spot.bounds, place })
        });
        Ok(Drawing { svg, cards: cards.collect() })
    }

    fn places(&self, places: Vec<Place>) -> Vec<Place> {
        places.into_iter().map(|place| self.in_units(place)).collect()
    }

    fn edits(&self, edits: Vec<Edit>) -> Vec<Edit> {
        edits.into_iter().map(|edit| Edit { place: self.in_units(edit.place), ..edit }).collect()
    }
}
