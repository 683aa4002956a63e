//! What one search's graph proves.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::Question;
use super::budget::Limit;
use super::context::{Fidelity, Solver};
use super::judge::{Components, Odds, Quotient, Region, Visit, Walk};
use super::search::{Graph, Interval, Leg, Node, Search};
use crate::value::{EndingId, HashMap, Id};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Target {
    Ending(Node),
    /// By position among the graph's faults.
    Fault(usize),
}

/// A target, and a path to it.
type Found = (Target, Vec<Leg>);

impl Solver<'_, '_> {
    pub(super) fn is_win(&self, graph: &Graph, node: Node) -> bool {
        graph.ending(node).is_some_and(|ending| self.pack.is_win(ending))
    }

    pub(super) fn draw_conclusions(
        &mut self,
        search: &mut Search,
        fidelity: Fidelity,
    ) -> Result<(), Limit> {
        let graph = &search.graph;
        let components = graph.origin.map(|_| Arc::new(Components::new(graph)));
        let mut quotient = components.clone().and_then(|it| Quotient::new(graph, it));
        if components.is_some() && quotient.is_none() {
            return Ok(());
        }
        let origin = graph.origin.unwrap_or(0);
        let openings =
            graph.moves(graph.root()).filter(|&index| graph.guard(index).contains(origin));
        self.ever_waits |=
            openings.flat_map(|index| graph.edges(index)).any(|edge| graph.is_waiting(edge.to));
        let is_whole = !graph.is_partial && fidelity != Fidelity::Partial;
        let plain = components.map(Quotient::plain);
        let routes = self.routes(
            search,
            plain.as_ref().zip(quotient.as_ref()),
            fidelity != Fidelity::Partial,
        );
        if let Ok(found) = &routes
            && is_whole
        {
            self.rule_out(search.seen(), |ending| found[ending.index()]);
        }
        self.conclude();
        if self.wants(Question::Probability) && self.answers.winnable == Some(true) {
            let quotient = quotient.get_or_insert_with(|| Quotient::of(&search.graph));
            let least = self.odds(&search.graph, quotient, 0.0)?;
            self.odds_at_least = self.odds_at_least.max(least);
            if is_whole
                || fidelity != Fidelity::Partial
                    && least > 0.0
                    && self.odds(&search.graph, quotient, 1.0)? - least < 1e-11
            {
                self.answers.probability = Some(least);
            }
            self.conclude();
        }
        if fidelity == Fidelity::Exact
            && self.questions.contains(&Question::DeadEnds)
            && !self.answers.has_all_dead_ends
        {
            let quotient = quotient.unwrap_or_else(|| Quotient::of(&search.graph));
            self.dead_ends(search, &quotient)?;
        }
        routes.map(drop)
    }

    /// The odds from the root, if whatever is unexplored is worth `open`.
    pub(super) fn odds(
        &mut self,
        graph: &Graph,
        quotient: &Quotient,
        open: f64,
    ) -> Result<f64, Limit> {
        self.budget.progress.doing = "working out the odds";
        let odds = Odds::of_winning(self.pack, graph, quotient, open, self.budget)?;
        Ok(odds.at(graph.root(), graph.origin.unwrap_or(0)).unwrap_or(0.0))
    }

    /// Finds a route to each ending and fault that needs one. Says which endings the graph reaches.
    /// With an accumulator, `quotients` are the plain one and the merged one.
    fn routes(
        &mut self,
        search: &mut Search,
        quotients: Option<(&Quotient, &Quotient)>,
        is_thorough: bool,
    ) -> Result<Vec<bool>, Limit> {
        let graph = &search.graph;

        let faults = graph
            .faults
            .iter()
            .enumerate()
            .filter(|(_, (fault, _))| self.answers.lacks(*fault))
            .map(|(position, _)| Target::Fault(position));
        let is_needed = |&node: &Node| {
            self.answers.endings[EndingId(node)].0 != Some(false)
                && !self.searched_for[node as usize]
                || self.is_win(graph, node) && !self.answers.shortest
        };
        let targets: Vec<_> =
            (0..graph.unknown()).filter(is_needed).map(Target::Ending).chain(faults).collect();
        let mut reached: Vec<_> =
            self.answers.endings.iter().map(|(reachable, _)| *reachable == Some(true)).collect();
        let mut horizon = usize::MAX;
        // With an accumulator there are too many states to walk them all, so each target gets a
        // walk of its own through only the states that can reach it.
        for group in targets.chunks(if quotients.is_some() { 1 } else { targets.len().max(1) }) {
            // Merging keeps the endings, but not the moves that meet a fault.
            let quotient = quotients.map(|(plain, merged)| match group {
                [Target::Ending(_)] => merged,
                _ => plain,
            });
            let (paths, seen_to) = self.paths(&search.graph, quotient, group)?;
            horizon = horizon.min(seen_to);
            for (target, path) in paths {
                if let Target::Ending(node) = target {
                    reached[node as usize] = true;
                }
                self.note_route(search, target, &path);
            }
        }
        let is_replayed = |node: Node| {
            !self.is_win(&search.graph, node)
                || !reached[node as usize]
                || self.answers.endings[EndingId(node)].1.is_some()
        };
        // A walkthrough that needs no luck may have taken the place of a shorter win.
        let wins = self.pack.wins();
        let is_unbeaten = self.answers.walkthrough.as_ref().is_some_and(|route| {
            let mut others = wins.iter().filter_map(|&id| self.answers.endings[id].1.as_ref());
            route.commands.len() < horizon
                && others.all(|other| route.commands.len() <= other.commands.len())
        });
        self.answers.shortest |= is_thorough
            && is_unbeaten
            && !self.has_failed_replay
            && (0..search.graph.unknown()).all(is_replayed);
        Ok(reached)
    }

    /// A shortest path to each target that has one, and the length up to which none was missed.
    fn paths(
        &mut self,
        graph: &Graph,
        quotient: Option<&Quotient>,
        targets: &[Target],
    ) -> Result<(Vec<Found>, usize), Limit> {
        let mut faulty: HashMap<u32, Vec<Target>> = HashMap::new();
        let mut endings = FixedBitSet::with_capacity(graph.unknown() as usize);
        for &target in targets {
            match target {
                Target::Ending(node) => endings.insert(node as usize),
                Target::Fault(position) => graph.faults[position]
                    .1
                    .iter()
                    .for_each(|&index| faulty.entry(index).or_default().push(target)),
            }
        }
        let seed = |graph: &Graph, node: Node, found: &mut Vec<Interval>| {
            found.extend(
                (endings.contains(node as usize) || graph.is_open(node)).then_some(Interval::ALL),
            );
            found.extend(
                graph
                    .moves(node)
                    .filter(|index| !faulty.is_empty() && faulty.contains_key(index))
                    .map(|index| graph.guard(index)),
            );
        };
        let region = quotient
            .map(|quotient| Region::reaching(graph, quotient, self.budget, seed))
            .transpose()?;
        let mut first: HashMap<Target, Visit> = HashMap::new();
        let enters =
            |node, value| region.as_ref().is_none_or(|region| region.contains(node, value));
        let (walk, walked) = Walk::new(graph, self.budget, enters, |visit| {
            let Leg { index, to: node, .. } = visit.leg;
            let met = faulty.get(&index).into_iter().flatten().copied();
            for target in met.chain(endings.contains(node as usize).then_some(Target::Ending(node)))
            {
                first.entry(target).or_insert(visit);
            }
            first.len() == targets.len()
        });
        walked?;
        Ok((
            targets
                .iter()
                .filter_map(|target| Some((*target, walk.path(*first.get(target)?))))
                .collect(),
            walk.horizon,
        ))
    }

    fn note_route(&mut self, search: &mut Search, target: Target, path: &[Leg]) {
        // A path is one longer than its route, as it has the opening in it. On a tie it replaces a
        // route that no search found.
        let is_shorter = |node: Node| {
            let tie = usize::from(!self.searched_for[node as usize]);
            let known = self.answers.endings[EndingId(node)].1.as_ref();
            known.is_none_or(|known| path.len() <= known.commands.len() + tie)
        };
        let fault = match target {
            Target::Fault(position) => Some(search.graph.faults[position].0.span),
            Target::Ending(node) if is_shorter(node) => None,
            Target::Ending(node) => return self.searched_for.insert(node as usize),
        };
        match (search.route(path, fault), target) {
            (None, _) => self.has_failed_replay = true,
            (Some((route, finish)), Target::Fault(_)) => {
                self.answers.faults.extend(finish.fault.map(|fault| (fault, route)));
            }
            (Some((route, _)), Target::Ending(node)) => {
                self.searched_for.insert(node as usize);
                self.note_ending(EndingId(node), route);
            }
        }
    }
}
