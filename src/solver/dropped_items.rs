//! The searches for a game whose items can be dropped anywhere, which multiplies its states.
//!
//! One search never drops them, and so bounds the game from below. Another forgets where they were
//! dropped, and so bounds it from above. Where the two agree, the answer is exact.

use super::Question;
use super::context::{Fidelity, SIDE_SEARCH, Solver};
use super::judge::{Quotient, Recovery, Walk};
use super::search::{Loose, Reduction, Search};
use crate::value::{Base, Id, Thing};

impl Solver<'_, '_> {
    pub(super) fn with_portables(&mut self) {
        let portables = &self.slice.portables;
        if self.is_done() && !self.wants_shorter_routes() || portables.plain.is_empty() {
            return;
        }
        let is_small = portables.plain.len() <= Loose::MOST_ITEMS
            && portables.spots.len() <= Loose::MOST_SPOTS;
        let fidelity = if portables.idle.len() == portables.plain.len() {
            Fidelity::ButForDeadEnds
        } else {
            Fidelity::Partial
        };
        let mut kept =
            self.search(Reduction { kept: portables.plain.clone(), ..Reduction::default() });
        let states = if is_small { 5 * SIDE_SEARCH } else { SIDE_SEARCH / 2 };
        if self
            .advance(&mut kept, ("searching without putting things down", 0.4), states, fidelity)
            .is_err()
            || !is_small
        {
            return;
        }
        if self.bound_with_loose_items(&portables.plain, &mut kept) == Some(false) {
            // Some item cannot always be fetched again. Following each in turn exactly shows which.
            for &suspect in &portables.plain {
                let others: Vec<_> =
                    portables.plain.iter().copied().filter(|&item| item != suspect).collect();
                let mut kept =
                    self.search(Reduction { kept: others.clone(), ..Reduction::default() });
                if self.is_done()
                    || self
                        .advance(
                            &mut kept,
                            ("following one item exactly", 0.1),
                            SIDE_SEARCH,
                            Fidelity::Partial,
                        )
                        .is_err()
                {
                    break;
                }
                self.bound_with_loose_items(&others, &mut kept);
            }
        }
        self.prove_shortest();
    }

    /// Bounds from above a search in which some items are kept, by one in which they are loose.
    /// Says whether that settled the dead ends, if it could be finished.
    fn bound_with_loose_items(&mut self, items: &[Thing], kept: &mut Search) -> Option<bool> {
        let open =
            [Question::Winnable, Question::Probability, Question::Endings, Question::DeadEnds];
        if items.is_empty() || !open.into_iter().any(|question| self.wants(question)) {
            return None;
        }
        let mut search = self.search(Reduction {
            loose: items.to_vec(),
            loose_from_start: true,
            ..Reduction::default()
        });
        self.explore(&mut search, ("searching with things left lying about", 0.6), 3 * SIDE_SEARCH)
            .ok()?;
        self.budget.stage("drawing conclusions", 0.8);
        let wins: Vec<_> =
            (0..search.graph.unknown()).filter(|&node| self.is_goal(&search.graph, node)).collect();
        let recovery = Recovery::new(&search.graph, &search.loose, &wins, self.budget);
        let recovery = recovery.inspect_err(|&limit| self.answers.limit = Some(limit)).ok()?;
        self.rule_out(search.seen(), |ending| recovery.reached[ending.index()]);
        if recovery.is_safe(&search.graph) {
            (self.answers.dead_end_free, self.answers.has_all_dead_ends) = (Some(true), true);
        }
        // Two searches number their texts and lists differently.
        let is_comparable = self
            .slice
            .keyed
            .iter()
            .map(|&slot| self.pack.slots[slot].of)
            .all(|of| !of.list && of.base != Base::Text);
        if is_comparable
            && !self.answers.has_all_dead_ends
            && self.questions.contains(&Question::DeadEnds)
        {
            let waiting = kept.graph.root() + 1..kept.graph.len() as u32;
            let is_lost = |&node: &u32| {
                search
                    .locate(kept.state_of(node))
                    .is_some_and(|(own, _)| !recovery.hopeful[own as usize])
            };
            let lost: fixedbitset::FixedBitSet =
                waiting.filter(is_lost).map(|node| node as usize).collect();
            let _ = self
                .dead_ends_among(kept, &lost)
                .inspect_err(|&limit| self.answers.limit = Some(limit));
        }
        if self.wants(Question::Probability)
            && self
                .odds(&search.graph, &Quotient::of(&search.graph), 1.0)
                .is_ok_and(|most| most - self.odds_at_least < 1e-11)
        {
            self.answers.probability = Some(self.odds_at_least);
        }
        self.conclude();
        Some(self.answers.dead_end_free.is_some())
    }

    /// A loose item costs nothing to fetch, so no real route is shorter than the shortest with loose
    /// items. If that is as long as the walkthrough, the walkthrough is proved shortest.
    fn prove_shortest(&mut self) {
        let portables = &self.slice.portables;
        let Some(length) = self
            .answers
            .walkthrough
            .as_ref()
            .map(|route| route.commands.len())
            .filter(|_| self.wants(Question::Shortest))
        else {
            return;
        };
        let loose =
            portables.plain.iter().copied().filter(|item| !portables.idle.contains(item)).collect();
        let mut search = self.search(Reduction {
            loose,
            kept: portables.idle.clone(),
            stops_at_a_win: true,
            ..Reduction::default()
        });
        let _ = self.explore(&mut search, ("looking for a shorter route", 0.5), 2 * SIDE_SEARCH);
        let mut first = None;
        let wins: Vec<_> =
            (0..search.graph.unknown()).map(|node| self.is_win(&search.graph, node)).collect();
        let (walk, _) = Walk::new(
            &search.graph,
            self.budget,
            |_, _| true,
            |visit| {
                first = Some(visit).filter(|visit| wins.get(visit.leg.to as usize) == Some(&true));
                first.is_some()
            },
        );
        // A path has the opening in it, which is no command.
        self.answers.shortest =
            first.map_or(usize::MAX, |visit| walk.path(visit).len()).min(walk.horizon) > length;
    }
}
