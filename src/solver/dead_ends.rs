//! Finds in a graph the states from which the game goes on, but can no longer be won.

use fixedbitset::FixedBitSet;

use super::DeadEnd;
use super::answers::MOST_DEAD_ENDS;
use super::budget::Limit;
use super::context::{FatalAction, Solver};
use super::judge::{Quotient, Region, Visit, Walk};
use super::search::{Graph, Interval, Leg, Node, Search};
use crate::game::Action;
use crate::value::Value;

/// The dead ends that one walk through a graph has found.
struct Witnesses {
    dead_ends: Vec<DeadEnd>,
    /// Whether a limit stopped the walk.
    is_cut_short: bool,
}

/// Adds to a list of dead ends. If that overfills it, those that take bad luck are the first to go.
fn extend_list(listed: &mut Vec<DeadEnd>, found: Vec<DeadEnd>) {
    listed.extend(found);
    while listed.len() > MOST_DEAD_ENDS {
        let spare = listed.iter().rposition(|it| !it.certain).unwrap_or(listed.len() - 1);
        listed.remove(spare);
    }
}

impl Solver<'_, '_> {
    /// The states from which one of some endings can be reached; or, with `or_open`, whatever has
    /// not been explored.
    fn reaching<'q>(
        &mut self,
        graph: &Graph,
        quotient: &'q Quotient,
        endings: &[bool],
        or_open: bool,
    ) -> Result<Region<'q>, Limit> {
        Region::reaching(graph, quotient, self.budget, |graph, node, found| {
            let is_target =
                endings.get(node as usize) == Some(&true) || or_open && graph.is_open(node);
            found.extend(is_target.then_some(Interval::ALL));
        })
    }

    pub(super) fn goals(&self, graph: &Graph) -> Vec<bool> {
        (0..graph.unknown()).map(|node| self.is_goal(graph, node)).collect()
    }

    pub(super) fn dead_ends(
        &mut self,
        search: &mut Search,
        quotient: &Quotient,
    ) -> Result<(), Limit> {
        self.budget.progress.doing = "looking for dead ends";
        let (goals, is_whole) = (self.goals(&search.graph), !search.graph.is_partial);
        // An action that lost only by chance in a part of the graph may lose for certain in the
        // rest. With an accumulator the walk can be cut short, so what is known is kept.
        let starts_afresh = is_whole
            && search.graph.origin.is_none()
            && self.answers.dead_ends.iter().any(|it| !it.certain);
        let mut fatal = if starts_afresh { Vec::new() } else { self.fatal.clone() };
        let found = self.ways_to_lose(search, quotient, &goals, &mut fatal)?;
        self.fatal = fatal;
        let is_cut_short = found.as_ref().is_some_and(|it| it.is_cut_short);
        match found {
            Some(found) => {
                self.answers.dead_end_free = Some(false);
                if starts_afresh {
                    self.answers.dead_ends.clear();
                }
                extend_list(&mut self.answers.dead_ends, found.dead_ends);
                // `check` warns of a dead end by chance only if it leaves no ending at all.
                if goals.contains(&false)
                    || self.pack.has_win() && self.answers.dead_ends.iter().any(|it| !it.certain)
                {
                    let any_ending = vec![true; goals.len()];
                    let stuck =
                        self.ways_to_lose(search, quotient, &any_ending, &mut Vec::new())?;
                    self.answers.stuck.clear();
                    if let Some(stuck) = stuck {
                        extend_list(&mut self.answers.stuck, stuck.dead_ends);
                    }
                }
            }
            None if is_whole => self.answers.dead_end_free = Some(true),
            None => {}
        }
        let is_full = self.fatal.len() >= MOST_DEAD_ENDS
            && self.answers.dead_ends.iter().any(|it| it.certain);
        self.answers.has_all_dead_ends = is_whole && !is_cut_short || is_full;
        Ok(())
    }

    /// `None` if no state is known from which none of these endings can be reached.
    fn ways_to_lose(
        &mut self,
        search: &mut Search,
        quotient: &Quotient,
        endings: &[bool],
        fatal: &mut Vec<FatalAction>,
    ) -> Result<Option<Witnesses>, Limit> {
        let graph = &search.graph;
        let hopeful = self.reaching(graph, quotient, endings, true)?;
        let at_risk = Region::reaching(graph, quotient, self.budget, |graph, node, found| {
            if graph.is_waiting(node) {
                hopeful.gaps(node, found);
            }
        })?;
        if !at_risk.contains(graph.root(), graph.origin.unwrap_or(0)) {
            return Ok(None);
        }
        let sure =
            graph.is_partial.then(|| self.reaching(graph, quotient, endings, false)).transpose()?;
        let can_win = |node, value| sure.as_ref().unwrap_or(&hopeful).contains(node, value);
        let is_before = |node, value| can_win(node, value) && at_risk.contains(node, value);
        Ok(Some(
            self.witnesses(search, fatal, is_before, |node, value| !hopeful.contains(node, value)),
        ))
    }

    /// Takes note of the nodes of a real graph that another search has proved lost.
    pub(super) fn dead_ends_among(
        &mut self,
        search: &mut Search,
        lost: &FixedBitSet,
    ) -> Result<(), Limit> {
        if lost.is_clear() {
            return Ok(());
        }
        self.answers.dead_end_free = Some(false);
        let goals = self.goals(&search.graph);
        let quotient = Quotient::of(&search.graph);
        let sure = self.reaching(&search.graph, &quotient, &goals, false)?;
        let mut fatal = std::mem::take(&mut self.fatal);
        let found = self.witnesses(
            search,
            &mut fatal,
            |node, value| sure.contains(node, value),
            |node, _| lost.contains(node as usize),
        );
        self.fatal = fatal;
        extend_list(&mut self.answers.dead_ends, found.dead_ends);
        Ok(())
    }

    /// A route for each action, not yet among the `fatal` ones, that leads from a state that can
    /// be won to one that is lost.
    fn witnesses(
        &mut self,
        search: &mut Search,
        fatal: &mut Vec<FatalAction>,
        can_win: impl Fn(Node, i64) -> bool,
        is_lost: impl Fn(Node, i64) -> bool,
    ) -> Witnesses {
        let (graph, known, mut visits) = (&search.graph, fatal.len(), Vec::new());
        let has_each_turn = !self.pack.each_turn.is_empty();
        // A bad roll is bad luck even if it was put back. The draws of `each_turn` rules are not,
        // where every outcome is lost alike.
        let is_certain = |search: &Search, visit: Visit| {
            let (graph, (from, value)) = (&search.graph, visit.from);
            let mut edges = graph.edges(visit.leg.index);
            let is_in_a_room = search.whereabouts(from)[0] == Value::ZERO;
            (edges.len() == 1 || has_each_turn && is_in_a_room)
                && edges.all(|edge| {
                    graph.is_waiting(edge.to)
                        && is_lost(edge.to, value + edge.shift)
                        && !search.uses_pins(from, edge.to)
                })
        };
        // A full list of losses by chance must not hide one that is certain.
        let mut has_certain = false;
        let (walk, walked) = Walk::new(graph, self.budget, &can_win, |visit| {
            let Leg { index, to, value } = visit.leg;
            if graph.is_waiting(to)
                && is_lost(to, value)
                && can_win(visit.from.0, visit.from.1)
                && (fatal.len() < MOST_DEAD_ENDS || is_certain(search, visit))
            {
                let (action, [scene, room]) =
                    (graph.action(index), search.whereabouts(visit.from.0));
                let place = match action {
                    Some(Action::Go(_)) => room,
                    Some(Action::Choose(..) | Action::Answer(_)) => scene,
                    Some(Action::Do(_)) | None => Value::ZERO,
                };
                match fatal.iter().position(|it| *it == FatalAction { place, action }) {
                    None => {
                        fatal.push(FatalAction { place, action });
                        visits.push(visit);
                        has_certain |= is_certain(search, visit);
                    }
                    // `check` warns only of a loss that takes no bad luck, so that route is the one to keep.
                    Some(at)
                        if at >= known
                            && is_certain(search, visit)
                            && !is_certain(search, visits[at - known]) =>
                    {
                        visits[at - known] = visit;
                        has_certain = true;
                    }
                    Some(_) => {}
                }
            }
            fatal.len() >= MOST_DEAD_ENDS && has_certain
        });
        self.answers.limit = walked.err().or(self.answers.limit);
        let witness = |visit: Visit| {
            let certain = is_certain(search, visit);
            let (route, finish) = search.route(&walk.path(visit), None)?;
            Some(DeadEnd { route, span: finish.span, certain })
        };
        let dead_ends = visits.into_iter().filter_map(witness).collect();
        Witnesses { dead_ends, is_cut_short: walked.is_err() }
    }
}
