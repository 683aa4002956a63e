//! Which of a pack's texts, choices, rules, table rows and endings some games have reached.

use fixedbitset::FixedBitSet;

use crate::game::Event;
use crate::pack::{Pack, Point};
use crate::value::{HashMap, Id};

pub(crate) struct Coverage<'p> {
    pack: &'p Pack,
    reached: FixedBitSet,
}

impl<'p> Coverage<'p> {
    pub(crate) fn new(pack: &'p Pack) -> Self {
        Self { pack, reached: FixedBitSet::with_capacity(pack.points.len()) }
    }

    /// Adds the trace of a game of `played`: this pack, or the same files with some values set.
    pub(crate) fn add(&mut self, played: &Pack, trace: &[Event]) {
        let reached = trace.iter().filter_map(|event| match *event {
            Event::Reached(point) => Some(point),
            _ => None,
        });
        if std::ptr::eq(played, self.pack) {
            return self.reached.extend(reached.map(Id::index));
        }
        // A value that is set may add or remove a text, and so renumber those after it.
        let own: HashMap<_, _> =
            self.pack.points.entries().map(|(id, point)| (place(self.pack, point), id)).collect();
        let known = reached.filter_map(|point| own.get(&place(played, &played.points[point])));
        self.reached.extend(known.map(|id| id.index()));
    }

    pub(crate) fn total(&self) -> usize {
        self.pack.points.len()
    }

    /// What no game has reached, in reading order.
    pub(crate) fn missed(&self) -> Vec<&'p Point> {
        let missed = self.pack.points.entries().filter(|(id, _)| !self.reached[id.index()]);
        let mut missed: Vec<_> = missed.map(|(_, point)| point).collect();
        missed.sort_by_key(|point| point.span);
        missed
    }
}

fn place<'p>(pack: &'p Pack, point: &Point) -> (&'p str, std::ops::Range<usize>, u8) {
    (&pack.sources.file(point.span).name, point.span.range(), point.kind as u8)
}
