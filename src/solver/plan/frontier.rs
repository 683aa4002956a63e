//! The states that still have successors to try, in several queues that take turns.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::luck::Luck;
use crate::value::OrderedMap;

/// How promising a state is.
#[derive(Clone, Copy)]
pub(super) struct Promise {
    pub(super) estimate: u32,
    /// The rooms entered, things held and flags set on the way to it.
    pub(super) progress: u32,
    /// Whether it was the first, among states with its estimate and progress, to give some slot its
    /// value: the novelty of Lipovetzky and Geffner's best-first width search.
    pub(super) is_novel: bool,
}

type Queue = BinaryHeap<Reverse<([u32; 3], usize)>>;

#[derive(Default)]
pub(super) struct Frontier {
    /// By estimate, for the successors that the relaxed plan asks for.
    helpful: Queue,
    /// By estimate; by novelty and then progress; by novelty and then estimate.
    others: [Queue; 3],
    /// By estimate and progress together, to be picked at random.
    buckets: OrderedMap<[u32; 2], Vec<usize>>,
    /// The states from which the relaxed plan is being followed, each with the tries that it has left.
    probes: Vec<(usize, usize)>,
    best_estimate: Option<u32>,
    /// The turns that `helpful` is owed for having just found a better state.
    boost: usize,
    turn: usize,
}

impl Frontier {
    pub(super) fn push(&mut self, state: usize, Promise { estimate, progress, is_novel }: Promise) {
        const BOOST: usize = 100;
        let (oldness, behind) = (u32::from(!is_novel), u32::MAX - progress);
        self.helpful.push(Reverse(([estimate, 0, 0], state)));
        let keys = [[estimate, 0, 0], [oldness, behind, estimate], [oldness, estimate, behind]];
        for (queue, key) in self.others.iter_mut().zip(keys) {
            queue.push(Reverse((key, state)));
        }
        self.buckets.entry([estimate / 4, progress]).or_default().push(state);
        if self.best_estimate.is_none_or(|best| estimate < best) {
            (self.best_estimate, self.boost) = (Some(estimate), BOOST);
        }
    }

    /// Has a state's first helpful successors tried before anything else: the lookahead of Vidal's
    /// YAHSP. It finds out at once whether a new state lets the relaxed plan go further.
    pub(super) fn probe(&mut self, state: usize) {
        const TRIES: usize = 2;
        self.probes.push((state, TRIES));
    }

    /// The state whose next successor is to be tried. `has_more` says whether a state has any left,
    /// or any helpful ones.
    pub(super) fn next(
        &mut self,
        luck: &mut Luck,
        has_more: impl Fn(usize, bool) -> bool,
    ) -> Option<usize> {
        while let Some((state, tries)) = self.probes.pop() {
            if tries > 0 && has_more(state, true) {
                self.probes.push((state, tries - 1));
                return Some(state);
            }
        }
        let first = |queue: &mut Queue, only_helpful| {
            while let Some(&Reverse((_, state))) = queue.peek() {
                if has_more(state, only_helpful) {
                    return Some(state);
                }
                queue.pop();
            }
            None
        };
        self.turn += usize::from(self.boost == 0);
        self.boost = self.boost.saturating_sub(1);
        let chosen = match self.turn % 6 {
            _ if self.boost > 0 => first(&mut self.helpful, true),
            0 | 3 => first(&mut self.helpful, true),
            1 => first(&mut self.others[1], false),
            2 => first(&mut self.others[2], false),
            4 => self.at_random(luck, &has_more),
            _ => None,
        };
        if chosen.is_none() {
            self.boost = 0;
        }
        chosen.or_else(|| first(&mut self.others[0], false))
    }

    fn at_random(
        &mut self,
        luck: &mut Luck,
        has_more: &impl Fn(usize, bool) -> bool,
    ) -> Option<usize> {
        while !self.buckets.is_empty() {
            let bucket = luck.below(self.buckets.len());
            let states = &mut self.buckets[bucket];
            let position = luck.below(states.len());
            if has_more(states[position], false) {
                return Some(states[position]);
            }
            states.swap_remove(position);
            if states.is_empty() {
                self.buckets.swap_remove_index(bucket);
            }
        }
        None
    }
}
