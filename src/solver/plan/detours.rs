//! Iterated local search, for a game whose relaxed plan misleads. Where the search for an ending
//! stalls, it sets out for some fact that has not yet been true, and searches again from there. So
//! it solves the puzzles that the relaxed plan does not know to be needed.

use fixedbitset::FixedBitSet;

use super::best_first::{BestFirst, Effort, Verdict};
use super::guide::NodeId;

/// The nodes in a row that may be no better before a search counts as stalled.
const PATIENCE: usize = 150;

/// A node that a detour can start from.
struct Base {
    node: usize,
    /// The facts that have been true on the way to it.
    achieved: FixedBitSet,
    /// How often a detour has started from it.
    uses: usize,
}

pub(super) struct Detours<'d, 's, 'g> {
    search: &'d mut BestFirst<'s, 'g>,
    bases: Vec<Base>,
    /// For each fact, how often it has been set out for or come upon.
    tries: Vec<usize>,
}

impl<'d, 's, 'g> Detours<'d, 's, 'g> {
    pub(super) fn run(search: &'d mut BestFirst<'s, 'g>, effort: Effort<'_>) -> Verdict {
        let tries = vec![0; search.estimator.guide.len()];
        let mut detours = Self { search, bases: Vec::new(), tries };
        detours.wander(effort).err().unwrap_or(Verdict::Exhausted)
    }

    fn wander(&mut self, effort: Effort<'_>) -> Result<(), Verdict> {
        /// The bases in a row that may have nothing left to set out for.
        const MOST_IDLE: usize = 20;
        let first = self.search.run(PATIENCE, effort)?;
        if first == 0 {
            // Not even the opening gave a state from which a win seems possible.
            return Ok(());
        }
        self.add_base(first, None);
        let (mut base, mut idle) = (0, 0);
        while idle < MOST_IDLE {
            let (from, known) = (self.bases[base].node, self.bases.len());
            self.bases[base].uses += 1;
            idle += 1;
            if let Some(fact) = self.pick_fact(base) {
                idle = 0;
                if let Some(there) = self.search.restart(from, Some(fact), PATIENCE / 2, effort)?
                    && let Some(best) = self.search.restart(there, None, PATIENCE, effort)?
                {
                    self.add_base(best, Some(base));
                }
            }
            if !effort(1) {
                return Err(Verdict::GaveUp);
            }
            base = self.pick_base((self.bases.len() > known).then_some(known));
        }
        Ok(())
    }

    fn add_base(&mut self, node: usize, earlier: Option<usize>) {
        let earlier = earlier.map(|it| &self.bases[it]);
        let (last, mut achieved) = earlier.map_or_else(
            || (usize::MAX, FixedBitSet::with_capacity(self.tries.len())),
            |it| (it.node, it.achieved.clone()),
        );
        let way: Vec<_> = self.search.lineage(node).take_while(|&it| it != last).collect();
        for node in way {
            self.search.load(node);
            for fact in self.search.estimator.subgoals_in(&self.search.runner.state) {
                self.tries[fact as usize] += usize::from(!achieved.put(fact as usize));
            }
        }
        self.bases.push(Base { node, achieved, uses: 0 });
    }

    /// One of the least tried of the facts that a base has yet to achieve.
    fn pick_fact(&mut self, base: usize) -> Option<NodeId> {
        self.search.load(self.bases[base].node);
        let (runner, estimator) = (&mut *self.search.runner, &mut *self.search.estimator);
        let facts = estimator.subgoals_from(&runner.state).into_iter();
        let fact = facts
            .filter(|&fact| !self.bases[base].achieved[fact as usize])
            .min_by_key(|&fact| (self.tries[fact as usize], runner.luck.below(1_000)))?;
        self.tries[fact as usize] += 1;
        Some(fact)
    }

    /// Often the base that was just made. Else the best of a few picked at random: either by its
    /// estimate, or by having achieved much and been used little.
    fn pick_base(&mut self, latest: Option<usize>) -> usize {
        let luck = &mut self.search.runner.luck;
        if let Some(latest) = latest.filter(|_| luck.below(2) == 0) {
            return latest;
        }
        let rivals = [(); 4].map(|()| luck.below(self.bases.len())).into_iter();
        let best = if luck.below(5) < 2 {
            rivals.min_by_key(|&base| self.search.estimate_of(self.bases[base].node))
        } else {
            rivals.max_by_key(|&base| {
                self.bases[base].achieved.count_ones(..).saturating_sub(self.bases[base].uses)
            })
        };
        best.unwrap_or(0)
    }
}
