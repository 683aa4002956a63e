//! A search that copies moves by their footprints must build the graph that running them builds.

use std::sync::Arc;
use std::time::Duration;

use super::Specimen;
use super::answers::Wrong;
use crate::solver::Limits;
use crate::solver::budget::Budget;
use crate::solver::reduce::{Footprints, Slice};
use crate::solver::search::{Reduction, Search};

const MOST_STATES: usize = 1_000;

pub(super) fn wrong_copies(specimen: &Specimen) -> Wrong {
    let (pack, mut pulse) = (specimen.tables(), |_| Some(Duration::ZERO));
    let mut budget = Budget::new(Limits { time: None, ..Limits::default() }, &mut pulse);
    let effects = budget.lower(pack);
    let mut slice = || Slice::new(pack, effects.as_ref(), None, &mut budget);
    let (copying, mut running) = (slice(), slice());
    if copying.footprints.is_empty() {
        return Wrong::new();
    }
    running.footprints = Footprints::default();
    let (slices, mut wrong) = ([copying, running].map(Arc::new), Wrong::new());
    for accumulator in [None].into_iter().chain(slices[0].accumulators.iter().copied().map(Some)) {
        let [copied, run] = slices.each_ref().map(|slice| {
            let reduction = Reduction { accumulator, ..Reduction::default() };
            let mut search = Search::new(pack, slice, reduction, None);
            let explored = search.explore(MOST_STATES, &mut budget);
            let states: Vec<_> = (search.graph.root()..search.graph.len() as u32)
                .map(|node| (search.whereabouts(node), search.graph.is_open(node)))
                .collect();
            // A comparison outside the slice can split a move in two, and its copies with it.
            (
                explored,
                states,
                accumulator.is_none().then_some((search.graph.spans, search.graph.edges)),
            )
        });
        if copied != run {
            wrong.push(("the graph", format!("another, with the accumulator {accumulator:?}")));
        }
    }
    wrong
}
