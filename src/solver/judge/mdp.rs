//! The greatest probability of winning from each state of a small Markov decision process (MDP):
//! one strongly connected component of the graph that has chance in its cycles.
//!
//! Each maximal end component, a set of states in which a player can stay for ever and reach every
//! one, is first collapsed to one state. The Bellman equations then have one fixed point, so
//! interval iteration (value iteration from 0 and from 1 at once) converges to it from both sides.
//! Where that is slow, as in a long random walk, policy iteration finds the exact values.

use std::collections::{BTreeMap, BTreeSet};

use super::components::Components;
use crate::solver::budget::{Budget, Limit};

/// The gap between the bounds at which interval iteration stops. It is far below the 1e-10 that the
/// manual promises, because the errors of successive components add up.
const PRECISION: f64 = 1e-14;
/// Sweeps of interval iteration after which policy iteration is tried.
const SWEEPS_BEFORE_POLICY_ITERATION: usize = 500;

/// One of the player's options in the state `from`: an action of the MDP.
#[derive(Clone, Debug, Default)]
struct Move {
    from: u32,
    /// The chance of leaving the component, and of leaving it and winning.
    leaves: f64,
    wins: f64,
    /// Each successor within the component, with its probability.
    inner: Vec<(u32, f64)>,
}

impl Move {
    /// The probability of winning after this move, given that of each state.
    fn odds(&self, values: &[f64]) -> f64 {
        self.inner.iter().fold(self.wins, |odds, &(to, chance)| odds + chance * values[to as usize])
    }
}

pub(super) struct Mdp {
    states: usize,
    moves: Vec<Move>,
}

impl Mdp {
    pub(super) fn new(states: usize) -> Self {
        Self { states, moves: Vec::new() }
    }

    /// Starts a move. `add_inner` and `add_exit` then add its outcomes.
    pub(super) fn add_move(&mut self, from: u32) {
        self.moves.push(Move { from, ..Move::default() });
    }

    pub(super) fn add_inner(&mut self, to: u32, chance: f64) {
        self.moves.last_mut().into_iter().for_each(|action| action.inner.push((to, chance)));
    }

    /// An outcome that leaves the component, for a state that wins with probability `odds`.
    pub(super) fn add_exit(&mut self, chance: f64, odds: f64) {
        if let Some(action) = self.moves.last_mut() {
            (action.leaves, action.wins) = (action.leaves + chance, action.wins + chance * odds);
        }
    }

    /// The probability of winning from each state under best play.
    pub(super) fn solve(self, budget: &mut Budget<'_>) -> Result<Vec<f64>, Limit> {
        let groups = self.end_components(budget)?;
        let mut states = vec![Vec::new(); groups.len() as usize];
        let size: usize = self.moves.iter().map(|action| 1 + action.inner.len()).sum();
        // Collapse the end components. A move that loops back can be repeated until it does not, so
        // its other outcomes are scaled to add up to 1.
        for mut action in self.moves {
            let own = groups.of[action.from as usize];
            action.inner.iter_mut().for_each(|(to, _)| *to = groups.of[*to as usize]);
            action.inner.retain(|&(to, _)| to != own);
            let escapes =
                action.leaves + action.inner.iter().map(|(_, chance)| chance).sum::<f64>();
            if escapes > 0.0 {
                action.inner.iter_mut().for_each(|(_, chance)| *chance /= escapes);
                states[own as usize].push(Move {
                    leaves: action.leaves / escapes,
                    wins: action.wins / escapes,
                    ..action
                });
            }
        }
        let (mut lower, mut upper) = (vec![0.0; states.len()], vec![1.0; states.len()]);
        for sweep in 1.. {
            budget.spend(size)?;
            let mut gap: f64 = 0.0;
            // Gauss-Seidel sweeps, in alternate directions so that values spread quickly both ways.
            for step in 0..states.len() {
                let state = if sweep % 2 == 0 { step } else { states.len() - 1 - step };
                for bound in [&mut lower, &mut upper] {
                    bound[state] =
                        states[state].iter().map(|action| action.odds(bound)).fold(0.0, f64::max);
                }
                gap = gap.max(upper[state] - lower[state]);
            }
            // The tolerance grows with the sweeps, as rounding errors do.
            if gap < PRECISION * (1.0 + sweep as f64 / 100.0).min(1_000.0) {
                // Take the midpoint, but keep an exact 0 or 1 exact.
                lower.iter_mut().zip(&upper).for_each(|(lower, upper)| {
                    *lower = if *upper >= 1.0 {
                        1.0
                    } else {
                        lower.midpoint(*upper) * f64::from(*lower > 0.0)
                    }
                });
                break;
            }
            if sweep == SWEEPS_BEFORE_POLICY_ITERATION
                && let Some(exact) = solve_exactly(&states, &lower, &upper, budget)?
            {
                lower = exact;
                break;
            }
        }
        Ok(groups.of.iter().map(|&group| lower[group as usize].min(1.0)).collect())
    }

    /// The maximal end components, with every other state in a group of its own. It alternates
    /// between finding strongly connected components and dropping the moves that can leave theirs,
    /// until a fixed point.
    fn end_components(&self, budget: &mut Budget<'_>) -> Result<Components, Limit> {
        let mut staying: Vec<_> = self.moves.iter().filter(|action| action.leaves == 0.0).collect();
        loop {
            let mut successors = vec![Vec::new(); self.states];
            for action in &staying {
                successors[action.from as usize].extend(action.inner.iter().map(|&(to, _)| to));
            }
            let groups = Components::by_tarjan(self.states, |state| {
                successors[state as usize].iter().copied()
            });
            let before = staying.len();
            budget.spend(10 * (before + self.states))?;
            staying.retain(|action| {
                action
                    .inner
                    .iter()
                    .all(|&(to, _)| groups.of[to as usize] == groups.of[action.from as usize])
            });
            if staying.len() == before {
                return Ok(groups);
            }
        }
    }
}

/// Policy iteration from the lower bounds, and then a check for gains that it cannot see.
///
/// A long shot that can be tried for ever gains less in one step than rounding loses, however much it
/// gains in the end. Its upper bound stays high, so the check breaks near ties by the upper bounds.
fn solve_exactly(
    states: &[Vec<Move>],
    lower: &[f64],
    upper: &[f64],
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<f64>>, Limit> {
    const WEIGHT_OF_UPPER: f64 = 1e-4;
    const LEAST_GAIN: f64 = 1e-11;
    // What any policy achieves is a lower bound, so the greater of two is one too.
    let greater = |one: &[f64], other: &[f64]| -> Vec<f64> {
        one.iter().zip(other).map(|(one, other)| one.max(*other)).collect()
    };
    let Some(values) = iterate_policies(states, lower, budget)? else { return Ok(None) };
    let hopes: Vec<_> =
        values.iter().zip(upper).map(|(own, most)| own + (most - own) * WEIGHT_OF_UPPER).collect();
    let patient = states
        .iter()
        .map(|moves| moves.iter().max_by(|a, b| a.odds(&hopes).total_cmp(&b.odds(&hopes))));
    match evaluate_policy(patient.collect(), budget)? {
        Some(other) if other.iter().zip(&values).any(|(new, old)| new - old > LEAST_GAIN) => {
            let best = greater(&values, &other);
            Ok(iterate_policies(states, &best, budget)?.map(|last| greater(&best, &last)))
        }
        _ => Ok(Some(values)),
    }
}

/// Policy iteration, starting from the policy that is best for `guess`. `None` if the equations grow
/// too dense to solve, or the policy is still changing after `MOST_ROUNDS`.
fn iterate_policies(
    states: &[Vec<Move>],
    guess: &[f64],
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<f64>>, Limit> {
    const MOST_ROUNDS: usize = 2_000;
    let (mut policy, mut values) = (vec![0; states.len()], guess.to_vec());
    for round in 0..MOST_ROUNDS {
        let mut improved = round == 0;
        for (moves, taken) in states.iter().zip(&mut policy) {
            for (index, action) in moves.iter().enumerate() {
                if action.odds(&values) > moves[*taken].odds(&values) * (1.0 + 1e-14) {
                    (*taken, improved) = (index, true);
                }
            }
        }
        if !improved {
            return Ok(Some(values));
        }
        let chosen = states.iter().zip(&policy).map(|(moves, &taken)| moves.get(taken));
        let Some(solved) = evaluate_policy(chosen.collect(), budget)? else { break };
        values = solved;
    }
    Ok(None)
}

/// One state's linear equation under a fixed policy. The fields are those of [`Move`].
#[derive(Clone)]
struct Equation {
    leaves: f64,
    wins: f64,
    inner: BTreeMap<u32, f64>,
}

/// Policy evaluation by state elimination, then back-substitution. This is Gaussian elimination in
/// the Grassmann-Taksar-Heyman form, which never subtracts and so suffers no cancellation. `None` if
/// it takes more than `MOST_WORK`.
fn evaluate_policy(
    policy: Vec<Option<&Move>>,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<f64>>, Limit> {
    const MOST_WORK: usize = 20_000_000;
    let mut rows: Vec<Equation> = Vec::new();
    let mut predecessors = vec![BTreeSet::new(); policy.len()];
    for (action, state) in policy.into_iter().zip(0_u32..) {
        let mut row = Equation {
            leaves: action.map_or(1.0, |action| action.leaves),
            wins: action.map_or(0.0, |action| action.wins),
            inner: BTreeMap::new(),
        };
        for &(to, chance) in action.iter().flat_map(|action| &action.inner) {
            *row.inner.entry(to).or_default() += chance;
            predecessors[to as usize].insert(state);
        }
        rows.push(row);
    }
    let mut work = 0;
    for state in 0..rows.len() as u32 {
        let Equation { leaves, wins, inner } = &mut rows[state as usize];
        inner.remove(&state);
        let escapes = (*leaves + inner.values().sum::<f64>()).max(f64::MIN_POSITIVE);
        inner.values_mut().chain([leaves, wins]).for_each(|chance| *chance /= escapes);
        let Equation { leaves, wins, inner } = rows[state as usize].clone();
        for predecessor in std::mem::take(&mut predecessors[state as usize])
            .into_iter()
            .filter(|&predecessor| predecessor > state)
        {
            let row = &mut rows[predecessor as usize];
            let share = row.inner.remove(&state).unwrap_or(0.0);
            (row.leaves, row.wins) = (row.leaves + share * leaves, row.wins + share * wins);
            for (&to, chance) in &inner {
                *row.inner.entry(to).or_default() += share * chance;
                predecessors[to as usize].insert(predecessor);
            }
            work += 1 + inner.len();
            budget.spend(10 * (1 + inner.len()))?;
            if work > MOST_WORK {
                return Ok(None);
            }
        }
    }
    let mut values = vec![0.0; rows.len()];
    for (state, Equation { wins, inner, .. }) in rows.iter().enumerate().rev() {
        values[state] =
            inner.iter().fold(*wins, |odds, (&to, chance)| odds + chance * values[to as usize]);
    }
    Ok(Some(values))
}
