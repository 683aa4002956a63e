//! A breadth-first search over typed lines, and what its graph says by the plainest methods.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use super::Specimen;
use super::identity::{Identity, Key};
use super::lines::Lines;
use super::pins::{Draw, Pins};
use super::typist::{Outcome, Typist, openings};
use crate::Frame;
use crate::game::State;
use crate::value::Id as _;

/// The nodes that one line can lead to, each with its chance.
type Move = Vec<(usize, f64)>;

pub(super) struct Node {
    pub(super) state: State,
    pub(super) pins: Pins,
    /// The lines of a shortest way here.
    pub(super) route: Vec<String>,
    /// Whether the goal can be reached: a win, or in a pack without one, any ending.
    pub(super) has_hope: bool,
    frame: Frame,
    moves: Vec<Move>,
    /// Where the lines that draw nothing lead.
    certain: Vec<usize>,
}

impl Node {
    pub(super) fn is_dead_end(&self) -> bool {
        self.state.ending().is_none() && !self.has_hope
    }
}

pub(super) struct Graph {
    pub(super) nodes: Vec<Node>,
    /// The nodes with the same slots, which differ in their pins.
    by_key: HashMap<Key, Vec<usize>>,
    /// The place of each.
    pub(super) faults: BTreeSet<String>,
    /// Whether a draw is put back that deals several rolls to one outcome. The search then knows
    /// the roll, which is more than a player can see.
    pub(super) sees_too_much: bool,
}

pub(super) struct Truth {
    pub(super) identity: Identity,
    pub(super) graph: Graph,
    /// The fewest actions to each ending.
    pub(super) distances: Vec<Option<usize>>,
    /// The fewest actions that win.
    pub(super) shortest: Option<usize>,
    pub(super) odds: f64,
    /// The odds from each node.
    pub(super) odds_from: Vec<f64>,
}

impl Truth {
    /// `None` if the pack is too large.
    pub(super) fn of(specimen: &Specimen, most_states: usize) -> Option<Self> {
        let (pack, lines) = (specimen.tables(), Lines::new(specimen));
        let identity = Identity::new(specimen, lines.texts.clone());
        let (mut graph, opening) = Graph::explore(specimen, &lines, &identity, most_states)?;
        let is_win = |node: &Node| node.state.ending().is_some_and(|ending| pack.is_win(ending));
        let is_goal = |node: &Node| is_win(node) || !pack.has_win() && node.frame.ending.is_some();
        graph.spread_hope(is_goal);
        let mut distances = vec![None; pack.endings.len()];
        for node in &graph.nodes {
            if let Some(ending) = node.state.ending() {
                distances[ending.index()].get_or_insert(node.route.len());
            }
        }
        let shortest = graph.nodes.iter().find(|node| is_win(node)).map(|node| node.route.len());
        let odds_from = graph.odds(is_win);
        let odds = expected(&opening, &odds_from);
        Some(Self { identity, graph, distances, shortest, odds, odds_from })
    }

    pub(super) fn dead_end(&self) -> Option<&Node> {
        self.graph.nodes.iter().find(|node| node.is_dead_end())
    }

    /// Whether some line that draws nothing takes all hope away.
    pub(super) fn has_certain_dead_end(&self) -> bool {
        let nodes = &self.graph.nodes;
        let hopeful = nodes.iter().filter(|node| node.has_hope);
        hopeful.flat_map(|node| &node.certain).any(|&to| nodes[to].is_dead_end())
    }

    /// The nodes of a state, whatever their pins.
    pub(super) fn nodes_of(&self, state: &State) -> impl Iterator<Item = &Node> + use<'_> {
        let found = self.graph.by_key.get(&self.identity.key(state));
        found.into_iter().flatten().map(|&node| &self.graph.nodes[node])
    }
}

impl Graph {
    /// The graph, and the move that the opening is.
    fn explore(
        specimen: &Specimen,
        lines: &Lines,
        identity: &Identity,
        most_states: usize,
    ) -> Option<(Self, Move)> {
        let (by_key, faults) = (HashMap::new(), BTreeSet::new());
        let mut graph = Self { nodes: Vec::new(), by_key, faults, sees_too_much: false };
        let (mut opening, mut typist) = (Move::new(), None);
        for (chance, begun) in openings(specimen)? {
            match begun {
                Err(fault) => graph.note_fault(Some(&fault)),
                Ok((mut game, frame)) => {
                    graph.note_fault(frame.fault.as_deref());
                    let state = game.session().state.clone();
                    let node = graph.node(identity, state, Pins::default(), frame, Vec::new());
                    opening.push((node, chance));
                    typist = Some(Typist::new(game, identity));
                }
            }
        }
        let mut next = 0;
        while let (Some(node), Some(typist)) = (graph.nodes.get(next), &mut typist) {
            if node.frame.ending.is_none() {
                typist.stand_at(&node.state);
                let (varying, pins) =
                    (lines.varying(identity, &node.state, &node.frame), node.pins.clone());
                for line in varying.iter().chain(&lines.fixed) {
                    let outcomes = typist.outcomes(line, &pins)?;
                    // That is two actions, and each is typed on its own too.
                    if !typist.takes_first(line, &outcomes) {
                        graph.add_move(specimen, identity, next, line, outcomes);
                    }
                }
            }
            if graph.nodes.len() > most_states {
                return None;
            }
            next += 1;
        }
        Some((graph, opening))
    }

    fn add_move(
        &mut self,
        specimen: &Specimen,
        identity: &Identity,
        from: usize,
        line: &str,
        outcomes: Vec<Outcome>,
    ) {
        let mut edges = Move::new();
        for Outcome { chance, pins, state, frame, draws, puts_dice_back } in outcomes {
            self.note_fault(frame.fault.as_deref());
            self.sees_too_much |= puts_dice_back && !draws.iter().all(|it| is_even(specimen, it));
            let origin = &self.nodes[from];
            if state.is_none() && draws.is_empty() {
                return;
            }
            let state = state.unwrap_or_else(|| origin.state.clone());
            let route = origin.route.iter().cloned().chain([line.to_owned()]).collect();
            let to = self.node(identity, state, pins, frame, route);
            self.nodes[from].certain.extend(draws.is_empty().then_some(to));
            edges.push((to, chance));
        }
        if !self.nodes[from].moves.contains(&edges) {
            self.nodes[from].moves.push(edges);
        }
    }

    fn node(
        &mut self,
        identity: &Identity,
        state: State,
        pins: Pins,
        frame: Frame,
        route: Vec<String>,
    ) -> usize {
        // Nothing follows an ending, so one node for each is enough.
        let (key, pins) = match state.ending() {
            Some(ending) => (vec![ending.index() as i64], Pins::default()),
            None => (identity.key(&state), pins),
        };
        let alike = self.by_key.entry(key).or_default();
        alike.iter().copied().find(|&node| self.nodes[node].pins == pins).unwrap_or_else(|| {
            alike.push(self.nodes.len());
            let (moves, certain) = (Vec::new(), Vec::new());
            self.nodes.push(Node { state, pins, route, has_hope: false, frame, moves, certain });
            self.nodes.len() - 1
        })
    }

    fn note_fault(&mut self, fault: Option<&str>) {
        self.faults.extend(fault.map(|fault| place_of(fault).to_owned()));
    }

    fn spread_hope(&mut self, is_goal: impl Fn(&Node) -> bool) {
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for at in (0..self.nodes.len()).rev() {
                let node = &self.nodes[at];
                let leads_on = node.moves.iter().flatten().any(|&(to, _)| self.nodes[to].has_hope);
                if !node.has_hope && (leads_on || is_goal(node)) {
                    (self.nodes[at].has_hope, is_settled) = (true, false);
                }
            }
        }
    }

    /// Value iteration, from below.
    fn odds(&self, is_win: impl Fn(&Node) -> bool) -> Vec<f64> {
        let mut odds: Vec<_> = self.nodes.iter().map(|node| f64::from(is_win(node))).collect();
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            for (at, node) in self.nodes.iter().enumerate().rev() {
                let best = node.moves.iter().map(|it| expected(it, &odds)).fold(odds[at], f64::max);
                is_settled &= best - odds[at] < 1e-14;
                odds[at] = best;
            }
        }
        odds
    }
}

fn expected(edges: &Move, odds: &[f64]) -> f64 {
    edges.iter().map(|&(to, chance)| chance * odds[to]).sum()
}

/// Whether each roll of a draw is sure to have an outcome of its own.
fn is_even(specimen: &Specimen, draw: &Draw) -> bool {
    let at = specimen.tables().sources.locate(draw.at);
    let line = specimen.source.lines().nth(at.line - 1).unwrap_or_default();
    let written: String = line.chars().skip(at.column - 1).collect();
    draw.total == 1 || ["random(", "draw(", "chance(1, 2)"].iter().any(|it| written.starts_with(it))
}

/// The file, line and column in a fault as a frame gives it.
pub(super) fn place_of(fault: &str) -> &str {
    fault.split_once(": ").map_or(fault, |(place, _)| place)
}

impl fmt::Display for Truth {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { graph, distances, shortest, odds, .. } = self;
        write!(out, "typed play: {} states, shortest win {shortest:?}, ", graph.nodes.len())?;
        write!(out, "odds {odds:.6}, actions to each ending {distances:?}, ")?;
        let dead_end = self.dead_end().map(|node| &node.route);
        write!(out, "dead end {dead_end:?}, faults {:?}", graph.faults)?;
        let ended = graph.nodes.iter().filter_map(|it| Some((it.frame.ending.as_ref()?, it)));
        ended.into_iter().try_for_each(|(it, node)| write!(out, ", {} by {:?}", it.id, node.route))
    }
}
