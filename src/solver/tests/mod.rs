//! Tests every reduction against the unreduced search, judged by the plainest methods there are.
//! `TALLOW_ORACLE_PACKS` sets how many packs are tried.

mod oracle;

use std::sync::Arc;
use std::time::Duration;

use super::budget::Budget;
use super::context::Solver;
use super::reduce::Slice;
use super::search::{Graph, Node, Reduction, Search};
use super::{Answers, Limits, Policy, Question, solve};
use crate::pack::Pack;
use crate::testing::random_pack;
use crate::value::Span;

#[derive(Debug)]
struct Truth {
    /// The fewest actions to each ending.
    distances: Vec<Option<usize>>,
    shortest: Option<usize>,
    probability: f64,
    dead_end_free: bool,
    faults: Vec<Span>,
}

fn successors(graph: &Graph, node: Node) -> impl Iterator<Item = usize> {
    graph.moves(node).flat_map(|index| graph.edges(index)).map(|edge| edge.to as usize)
}

/// `None` if the pack is too large to search without reductions.
fn truth(pack: &Arc<Pack>) -> Option<Truth> {
    // No game would have an end of states if the count of turns were always among them.
    let (effects, _) = crate::effects::Effects::of(pack, usize::MAX)?;
    let turns = crate::effects::Term::Slot(crate::value::Slot::TURNS);
    let reads_turns = effects.terms.ids().any(|term| effects.terms[term] == turns);
    let mut slice = Slice::whole(pack);
    slice.covers_input = true;
    slice.keyed.retain(|&slot| reads_turns || slot != crate::value::Slot::TURNS);
    let mut search = Search::new(pack, &Arc::new(slice), Reduction::default(), None);
    search
        .explore(3_000, &mut Budget::new(Limits::default(), &mut |_| Some(Duration::ZERO)))
        .ok()?;
    let graph = &search.graph;
    let mut distances = vec![None; graph.len()];
    distances[graph.root() as usize] = Some(0);
    for node in graph.root()..graph.len() as Node {
        let next = distances[node as usize].map(|distance| distance + 1);
        successors(graph, node).for_each(|to| distances[to] = distances[to].or(next));
    }
    let is_win = |node| graph.ending(node).is_some_and(|ending| pack.is_win(ending));
    let mut odds: Vec<_> = graph.nodes().map(|node| f64::from(is_win(node))).collect();
    loop {
        let mut settled = true;
        for node in (graph.root()..graph.len() as Node).rev() {
            let of_move =
                |index| graph.edges(index).map(|edge| edge.chance * odds[edge.to as usize]).sum();
            let best = graph.moves(node).map(of_move).fold(0.0, f64::max);
            settled &=
                best - odds[node as usize] < 1e-14 && (best > 0.0) == (odds[node as usize] > 0.0);
            odds[node as usize] = best;
        }
        if settled {
            break;
        }
    }
    let distances: Vec<_> = distances[..pack.endings.len()]
        .iter()
        .map(|distance| distance.map(|distance| distance - 1))
        .collect();
    let mut faults: Vec<_> = graph.faults.iter().map(|(fault, _)| fault.span).collect();
    faults.sort();
    Some(Truth {
        shortest: distances
            .iter()
            .zip(0..)
            .filter(|&(_, node)| is_win(node))
            .filter_map(|(distance, _)| *distance)
            .min(),
        distances,
        probability: odds[graph.root() as usize],
        dead_end_free: graph
            .nodes()
            .all(|node| !graph.is_waiting(node) || odds[node as usize] > 0.0),
        faults,
    })
}

/// What is wrong with whatever the answers claim to have proved.
fn disagreement(answers: &Answers, truth: &Truth) -> Option<&'static str> {
    let length = answers.walkthrough.as_ref().map(|route| route.commands.len());
    let endings = answers.endings.iter().zip(&truth.distances);
    let checks = [
        ("winnable", answers.winnable.is_none_or(|winnable| winnable == truth.shortest.is_some())),
        (
            "probability",
            answers.probability.is_none_or(|odds| (odds - truth.probability).abs() < 1e-10),
        ),
        (
            "endings",
            endings.into_iter().all(|((reachable, _), distance)| {
                reachable.is_none_or(|reachable| reachable == distance.is_some())
            }),
        ),
        ("dead ends", answers.dead_end_free.is_none_or(|free| free == truth.dead_end_free)),
        ("witnesses", answers.dead_ends.is_empty() || !truth.dead_end_free),
        ("shortest", !answers.shortest || length == truth.shortest),
        ("faults", answers.faults.iter().all(|(fault, _)| truth.faults.contains(&fault.span))),
        ("replay", answers.limit != Some(super::Limit::Replay)),
    ];
    checks.into_iter().find(|(_, holds)| !holds).map(|(name, _)| name)
}

type Stage = fn(&mut Solver<'_, '_>);

const STAGES: [(&str, Stage); 4] = [
    ("relaxed", |solver| solver.bound_from_above()),
    ("portables", |solver| solver.with_portables()),
    ("greedy", |solver| solver.search_greedily()),
    ("accumulator", |solver| solver.with_accumulator()),
];

#[test]
fn every_reduction_agrees_with_the_unreduced_search() {
    let count: u64 =
        std::env::var("TALLOW_ORACLE_PACKS").map_or(120, |count| count.parse().unwrap());
    let (mut judged, mut proofs) = (0, [0; STAGES.len()]);
    // The last is a game that ends as it opens, which few seeds give.
    for seed in (0..count).chain([2_179]) {
        let text = random_pack(seed);
        let pack = Arc::new(
            crate::load::load(vec![("random.toml".into(), text.clone().into())], &[])
                .unwrap_or_else(|refusal| panic!("{text}\n{refusal:?}")),
        );
        let Some(truth) = truth(&pack) else { continue };
        judged += 1;
        let check = |name: &str, answers: &Answers| {
            if let Some(question) = disagreement(answers, &truth) {
                panic!(
                    "pack {seed}: `{name}` is wrong about {question}\n{text}\n{truth:?}\n{answers:?}"
                );
            }
        };
        let whole = solve(&pack, &Question::ALL, Limits::default(), &mut |_| Some(Duration::ZERO));
        check("solve", &whole);
        let is_complete = Question::ALL.iter().all(|&question| whole.is_answered(question));
        assert!(is_complete, "pack {seed} is small, but was not fully answered\n{text}\n{whole:?}");
        let policy =
            Policy::new(&pack, None, Limits::default(), &mut |_| Some(Duration::ZERO)).unwrap();
        check(
            "policy",
            &Answers { probability: Some(policy.odds_at_start()), ..Answers::default() },
        );
        // A small pack is answered at the first look, so each later stage is also run alone.

        for ((name, stage), proofs) in STAGES.into_iter().zip(&mut proofs) {
            let mut pulse = |_| Some(Duration::ZERO);
            let mut budget = Budget::new(Limits::default(), &mut pulse);
            let effects = budget.lower(&pack);
            let slice = Arc::new(Slice::new(&pack, effects.as_ref(), None, &mut budget));
            let mut solver = Solver::new(&pack, &slice, None, &Question::ALL, &mut budget);
            stage(&mut solver);
            check(name, &solver.answers);
            *proofs += u64::from(solver.answers.winnable.is_some());
        }
    }
    assert!(
        judged > count / 2 && proofs.iter().all(|&proofs| proofs > count / 30),
        "too few packs were judged: {judged}, {proofs:?}"
    );
}
