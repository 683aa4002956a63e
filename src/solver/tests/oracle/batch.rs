//! Judges many packs, and keeps the smallest that shows each sort of disagreement.

use std::collections::BTreeMap;
use std::fmt::Write as _;

use super::comparison::STAGES;
use super::generator::random_pack;
use super::{Comparison, Specimen, Truth};

const MOST_STATES: usize = 150;

/// A part of the solver, and the question that it gets wrong.
type Group = (&'static str, &'static str);

#[derive(Default)]
pub(super) struct Batch {
    counts: BTreeMap<&'static str, usize>,
    /// The seeds of each group, each after the size of its pack.
    groups: BTreeMap<Group, Vec<(usize, u64)>>,
}

impl Batch {
    pub(super) fn judge(&mut self, seed: u64) {
        let source = random_pack(seed);
        self.count("tried", true);
        // Rare features can clash, which is no reason to stop a long run.
        let Ok(specimen) = Specimen::load(source.clone()) else {
            return self.count("not loaded", true);
        };
        let judged = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            let truth = Truth::of(&specimen, MOST_STATES)?;
            Some((Comparison::of(&specimen, &truth), truth))
        }));
        let judged = judged.unwrap_or_else(|_| panic!("pack {seed} panics\n{source}"));
        self.count("too large", judged.is_none());
        let Some((comparison, truth)) = judged else { return };
        self.count("judged", true);
        self.count("fully answered", comparison.is_complete);
        self.count("won in three actions or more", truth.shortest >= Some(3));
        self.count("unwinnable", truth.shortest.is_none());
        self.count("left to luck", truth.odds > 1e-9 && truth.odds < 1.0 - 1e-9);
        self.count("won but for a dead end", truth.shortest.and(truth.dead_end()).is_some());
        self.count("faulty", !truth.graph.faults.is_empty());
        self.count("dice put back", truth.graph.nodes.iter().any(|node| !node.pins.is_empty()));
        for (stage, _) in STAGES {
            self.count(stage, comparison.provers.contains(&stage));
        }
        for found in comparison.disagreements {
            let seeds = self.groups.entry((found.subject, found.question)).or_default();
            seeds.push((source.len(), seed));
        }
    }

    fn count(&mut self, name: &'static str, holds: bool) {
        *self.counts.entry(name).or_default() += usize::from(holds);
    }

    /// How many packs were of each sort. A stage's name counts its proofs.
    pub(super) fn tally(&self) -> String {
        format!("{:?}", self.counts)
    }

    pub(super) fn assert_not_vacuous(&self) {
        let least = [("judged", 70), ("fully answered", 60), ("won in three actions or more", 10)];
        let rare = ["unwinnable", "left to luck", "won but for a dead end", "faulty"];
        let rare = rare.into_iter().chain(STAGES.map(|(stage, _)| stage)).map(|name| (name, 2));
        for (name, percent) in least.into_iter().chain(rare) {
            let is_enough = self.counts[name] * 100 >= self.counts["tried"] * percent;
            assert!(is_enough, "too few are `{name}`: {}", self.tally());
        }
    }

    pub(super) fn all_agree(&self) -> bool {
        self.groups.is_empty()
    }

    pub(super) fn disagreements(&self) -> String {
        let (mut out, mut shown) = (String::new(), BTreeMap::new());
        for (&group, seeds) in &self.groups {
            let (_, seed) = *seeds.iter().min().expect("a group has a pack");
            let some: Vec<_> = seeds.iter().take(12).map(|(_, seed)| seed).collect();
            let (subject, question, count) = (group.0, group.1, seeds.len());
            writeln!(out, "\n== `{subject}` is wrong about {question} in {count}: {some:?}")
                .unwrap();
            if let Some(earlier) = shown.get(&seed) {
                writeln!(out, "The smallest is seed {seed}, as for {earlier:?}").unwrap();
                continue;
            }
            shown.insert(seed, group);
            let source = shrink(random_pack(seed), group);
            let both = both_answers(&source, group).unwrap_or_default();
            writeln!(out, "Seed {seed}, shrunk:\n{source}{both}").unwrap();
        }
        out
    }
}

/// `None` unless the pack shows this disagreement.
fn both_answers(source: &str, group: Group) -> Option<String> {
    let specimen = Specimen::load(source.to_owned()).ok()?;
    let truth = Truth::of(&specimen, MOST_STATES)?;
    let mut found = Comparison::of(&specimen, &truth).disagreements.into_iter();
    let said = found.find(|it| (it.subject, it.question) == group)?.said;
    Some(format!("# said: {said}\n# {truth}"))
}

/// Drops each line that the disagreement does not need.
fn shrink(mut source: String, group: Group) -> String {
    loop {
        let size = source.len();
        for dropped in (0..source.lines().count()).rev() {
            let kept = source.split_inclusive('\n').enumerate().filter(|(at, _)| *at != dropped);
            let smaller: String = kept.map(|(_, line)| line).collect();
            if both_answers(&smaller, group).is_some() {
                source = smaller;
            }
        }
        if source.len() == size {
            return source;
        }
    }
}
