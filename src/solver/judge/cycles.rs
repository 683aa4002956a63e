//! The odds within one strongly connected component that has chance in its cycles.
//!
//! First each end component, in which a player can stay for ever and go anywhere, becomes one
//! state. Then every way of playing leaves in the end, so bounds from below and from above meet.
//! Where they close slowly, as in a long random walk, policy iteration finishes the job exactly.

use std::collections::{BTreeMap, BTreeSet};

use super::Components;
use crate::solver::budget::{Budget, Limit};

/// Far within the 1e-10 that is promised, since components follow each other and errors add up.
const PRECISION: f64 = 1e-14;
const SWEEPS_BEFORE_SOLVING: usize = 500;

#[derive(Clone, Debug, Default)]
struct Choice {
    from: u32,
    /// The chance of leaving the component, and of leaving it and winning.
    leaves: f64,
    wins: f64,
    inner: Vec<(u32, f64)>,
}

impl Choice {
    fn odds(&self, values: &[f64]) -> f64 {
        self.inner.iter().fold(self.wins, |odds, &(to, chance)| odds + chance * values[to as usize])
    }
}

pub(super) struct Cycle {
    states: usize,
    choices: Vec<Choice>,
}

impl Cycle {
    pub(super) fn new(states: usize) -> Self {
        Self { states, choices: Vec::new() }
    }

    pub(super) fn add_move(&mut self, from: u32) {
        self.choices.push(Choice { from, ..Choice::default() });
    }

    pub(super) fn add_inner(&mut self, to: u32, chance: f64) {
        self.choices.last_mut().into_iter().for_each(|choice| choice.inner.push((to, chance)));
    }

    pub(super) fn add_exit(&mut self, chance: f64, odds: f64) {
        if let Some(choice) = self.choices.last_mut() {
            (choice.leaves, choice.wins) = (choice.leaves + chance, choice.wins + chance * odds);
        }
    }

    pub(super) fn solve(self, budget: &mut Budget<'_>) -> Result<Vec<f64>, Limit> {
        let groups = self.end_components(budget)?;
        let mut states = vec![Vec::new(); groups.len() as usize];
        let size: usize = self.choices.iter().map(|choice| 1 + choice.inner.len()).sum();
        for mut choice in self.choices {
            let own = groups.of[choice.from as usize];
            choice.inner.iter_mut().for_each(|(to, _)| *to = groups.of[*to as usize]);
            choice.inner.retain(|&(to, _)| to != own);
            let moves_on =
                choice.leaves + choice.inner.iter().map(|(_, chance)| chance).sum::<f64>();
            if moves_on > 0.0 {
                choice.inner.iter_mut().for_each(|(_, chance)| *chance /= moves_on);
                states[own as usize].push(Choice {
                    leaves: choice.leaves / moves_on,
                    wins: choice.wins / moves_on,
                    ..choice
                });
            }
        }
        let (mut lower, mut upper) = (vec![0.0; states.len()], vec![1.0; states.len()]);
        for sweep in 1.. {
            budget.spend(size)?;
            let mut gap: f64 = 0.0;
            for step in 0..states.len() {
                let state = if sweep % 2 == 0 { step } else { states.len() - 1 - step };
                for bound in [&mut lower, &mut upper] {
                    bound[state] =
                        states[state].iter().map(|choice| choice.odds(bound)).fold(0.0, f64::max);
                }
                gap = gap.max(upper[state] - lower[state]);
            }
            if gap < PRECISION * (1.0 + sweep as f64 / 100.0).min(1_000.0) {
                lower.iter_mut().zip(&upper).for_each(|(lower, upper)| {
                    *lower = if *upper >= 1.0 {
                        1.0
                    } else {
                        lower.midpoint(*upper) * f64::from(*lower > 0.0)
                    }
                });
                break;
            }
            if sweep == SWEEPS_BEFORE_SOLVING
                && let Some(exact) = iterate_policies(&states, &lower, budget)?
            {
                lower = exact;
                break;
            }
        }
        Ok(groups.of.iter().map(|&group| lower[group as usize].min(1.0)).collect())
    }

    /// Groups the states, each end component together and every other state alone.
    fn end_components(&self, budget: &mut Budget<'_>) -> Result<Components, Limit> {
        let mut staying: Vec<_> =
            self.choices.iter().filter(|choice| choice.leaves == 0.0).collect();
        loop {
            let mut successors = vec![Vec::new(); self.states];
            for choice in &staying {
                successors[choice.from as usize].extend(choice.inner.iter().map(|&(to, _)| to));
            }
            let groups = Components::by_tarjan(self.states, |state, nth| {
                successors[state as usize].get(nth).copied()
            });
            let before = staying.len();
            budget.spend(10 * (before + self.states))?;
            staying.retain(|choice| {
                choice
                    .inner
                    .iter()
                    .all(|&(to, _)| groups.of[to as usize] == groups.of[choice.from as usize])
            });
            if staying.len() == before {
                return Ok(groups);
            }
        }
    }
}

/// Improves a policy until no choice beats it. `None` if the equations grow too dense to solve.
fn iterate_policies(
    states: &[Vec<Choice>],
    guess: &[f64],
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<f64>>, Limit> {
    const MOST_ROUNDS: usize = 2_000;
    let (mut policy, mut values) = (vec![0; states.len()], guess.to_vec());
    for round in 0..MOST_ROUNDS {
        let mut improved = round == 0;
        for (choices, taken) in states.iter().zip(&mut policy) {
            for (index, choice) in choices.iter().enumerate() {
                if choice.odds(&values) > choices[*taken].odds(&values) * (1.0 + 1e-14) {
                    (*taken, improved) = (index, true);
                }
            }
        }
        if !improved {
            return Ok(Some(values));
        }
        let chosen = states.iter().zip(&policy).map(|(choices, &taken)| choices.get(taken));
        let Some(solved) = eliminate(chosen.collect(), budget)? else { break };
        values = solved;
    }
    Ok(None)
}

/// The odds under one policy, by removing states one at a time. It never subtracts, so it loses
/// no precision.
fn eliminate(
    policy: Vec<Option<&Choice>>,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<f64>>, Limit> {
    const MOST_WORK: usize = 20_000_000;
    let mut rows: Vec<(f64, f64, BTreeMap<u32, f64>)> = Vec::new();
    let mut users = vec![BTreeSet::new(); policy.len()];
    for (choice, state) in policy.into_iter().zip(0_u32..) {
        let mut row = (
            choice.map_or(1.0, |choice| choice.leaves),
            choice.map_or(0.0, |choice| choice.wins),
            BTreeMap::new(),
        );
        for &(to, chance) in choice.iter().flat_map(|choice| &choice.inner) {
            *row.2.entry(to).or_default() += chance;
            users[to as usize].insert(state);
        }
        rows.push(row);
    }
    let mut work = 0;
    for state in 0..rows.len() as u32 {
        let (leaves, wins, inner) = &mut rows[state as usize];
        inner.remove(&state);
        let moves_on = (*leaves + inner.values().sum::<f64>()).max(f64::MIN_POSITIVE);
        inner.values_mut().chain([leaves, wins]).for_each(|chance| *chance /= moves_on);
        let (leaves, wins, inner) = rows[state as usize].clone();
        for user in
            std::mem::take(&mut users[state as usize]).into_iter().filter(|&user| user > state)
        {
            let row = &mut rows[user as usize];
            let share = row.2.remove(&state).unwrap_or(0.0);
            (row.0, row.1) = (row.0 + share * leaves, row.1 + share * wins);
            for (&to, chance) in &inner {
                *row.2.entry(to).or_default() += share * chance;
                users[to as usize].insert(user);
            }
            work += 1 + inner.len();
            budget.spend(10 * (1 + inner.len()))?;
            if work > MOST_WORK {
                return Ok(None);
            }
        }
    }
    let mut values = vec![0.0; rows.len()];
    for (state, (_, wins, inner)) in rows.iter().enumerate().rev() {
        values[state] =
            inner.iter().fold(*wins, |odds, (&to, chance)| odds + chance * values[to as usize]);
    }
    Ok(Some(values))
}
