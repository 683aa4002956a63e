//! The puzzles that a plain relaxed plan gets wrong.

use std::sync::Arc;

use super::attempts::Planner;
use super::best_first::{BestFirst, Verdict};
use super::detours::Detours;
use super::guide::{Estimator, Guide};
use super::runner::Runner;
use super::style::Style;
use super::successors::{self, Errand};
use crate::command::line_for;
use crate::effects::Effects;
use crate::game::{Reader, State};
use crate::pack::Pack;
use crate::play::Route;
use crate::solver::budget::{Budget, Limits};
use crate::solver::reduce::{Relaxation, Slice};

const HALL_AND_DEN: &str = r#"
[pack]
format = 1
title = "Den"
start = "hall"
[rooms]
hall.exits.north = "den"
den = {}
[endings]
won = { outcome = "win", text = "Won.", when = "has(gem)" }
eaten = { outcome = "lose", text = "Eaten." }
"#;

struct Subject {
    pack: Arc<Pack>,
    effects: Effects,
    slice: Arc<Slice>,
    guide: Guide,
}

fn with_budget<T>(work: impl FnOnce(&mut Budget<'_>) -> T) -> T {
    work(&mut Budget::new(Limits::default(), &mut |_| Some(std::time::Duration::ZERO)))
}

impl Subject {
    fn new(rest: &str) -> Self {
        let source = format!("{HALL_AND_DEN}{rest}");
        let pack = Arc::clone(crate::Pack::load([("game.toml", source)]).unwrap().tables());
        with_budget(|budget| {
            let (effects, fresh) = (budget.lower(&pack).unwrap(), State::new(&pack));
            let slice = Arc::new(Slice::new(&pack, Some(&effects), None, budget));
            let mut relaxation = Relaxation::new((&pack, &effects), &fresh, true, budget).unwrap();
            let guide = Guide::new(&mut relaxation, &slice.keyed);
            Self { pack: Arc::clone(&pack), effects, slice, guide }
        })
    }

    fn tools(&self) -> (Runner, Estimator<'_>) {
        let estimator = Estimator::new(&self.guide, &self.pack, &self.effects.terms);
        (Runner::new(&self.pack, &self.slice, None, 0), estimator)
    }

    /// What the relaxed plan asks for first, after the opening.
    fn first_errands(&self) -> Vec<String> {
        let (mut runner, mut estimator) = self.tools();
        runner.step(None, &[]);
        estimator.estimate(&runner.state, &self.guide.goals(&self.pack.wins())).unwrap();
        let all = successors::of_estimate(&estimator, &self.effects, &mut runner, false);
        let mut reader = Reader { pack: &self.pack, state: &mut runner.state };
        let helpful = all.iter().filter(|it| it.helps.is_some());
        let lines = helpful.filter_map(|it| match it.errand {
            Errand::Take(action) => Some(line_for(&mut reader, action)),
            _ => None,
        });
        lines.collect()
    }
}

const BONE: &str = r#"
[items]
bone.at = "hall"
dog = { at = "den", fixed = true }
[verbs.feed]
words = ["feed"]
do = "if has(bone) and dog.at == here { remove dog } else { fail 'No.' }"
"#;

#[test]
fn a_guard_must_be_got_away_from_what_it_guards() {
    let gem = r#"
[items.gem]
at = "den"
instead.take = { if = "not has(gem)", do = "fail 'It growls.'" }
[verbs.grab]
words = ["grab"]
do = "if gem.at == here and dog.at != here { give gem } else { fail 'No.' }"
"#;
    assert_eq!(Subject::new(&format!("{BONE}{gem}")).first_errands(), ["take bone"]);
}

#[test]
fn a_creature_that_kills_on_a_countdown_is_dealt_with_first() {
    let rest = r#"
[items.gem]
at = "den"
[stats]
patience = 2
[each_turn.dog]
do = "if dog.at == here { patience -= 1; if patience == 0 { end eaten } } else { patience = 2 }"
"#;
    assert_eq!(Subject::new(&format!("{BONE}{rest}")).first_errands(), ["take bone"]);
}

#[test]
fn detours_reach_facts_on_the_way_and_then_the_ending() {
    let rest = r#"
[items.gem]
at = "den"
instead.take = { if = "dog.at == den", do = "fail 'No.'" }
"#;
    let subject = Subject::new(&format!("{BONE}{rest}"));
    let ((mut runner, mut estimator), wins) = (subject.tools(), subject.pack.wins());
    let (game, style) = ((&subject.effects, &*subject.slice), Style::WITHOUT_LUCK);
    let mut search = BestFirst::new(&mut runner, &mut estimator, game, &wins, style, 1 << 24);
    assert!(search.run(usize::MAX, &mut |_| false).is_err(), "it stops after the opening");
    search.load(1);
    let fed = search.estimator.subgoals_from(&search.runner.state).into_iter().any(|fact| {
        let reached = search.restart(1, Some(fact), 50, &mut |_| true).ok().flatten();
        reached.is_some_and(|node| {
            search.load(node);
            search.runner.state.place(subject.pack.thing_named("dog").unwrap()).some().is_none()
        })
    });
    assert!(fed, "no detour got rid of the dog");
    let mut search = BestFirst::new(&mut runner, &mut estimator, game, &wins, style, 1 << 24);
    assert!(matches!(Detours::run(&mut search, &mut |_| true), Verdict::Reached(_)));
}

/// Without `knock`, going north leads to a scene that has no third choice.
#[test]
fn shortening_a_route_takes_no_choice_in_the_wrong_scene() {
    let rest = r#"
[stats]
knocked = false
[items.gem]
at = "vault"
[rooms.vault]
[verbs]
knock = { words = ["knock"], do = "knocked = true" }
descend = { words = ["descend"], do = "if knocked { goto porter } else { goto dark }" }
[scenes.dark]
choices.back = { text = "Back", do = "goto hall" }
[scenes.porter.choices]
stay = { text = "Stay", do = "goto hall" }
sulk = { text = "Sulk", do = "goto hall" }
pass = { text = "Pass", do = "goto vault" }
"#;
    let Subject { pack, effects, slice, .. } = Subject::new(rest);
    let commands = ["knock", "descend", "pass", "take gem"].map(String::from).to_vec();
    let route = Route { commands, ..Route::default() };
    let polished = with_budget(|budget| {
        let planner = Planner::new((&pack, &effects, &slice), None, budget).unwrap();
        planner.polish(&route, &pack.wins(), budget).unwrap()
    });
    assert_eq!(polished.route.commands.len(), 4, "{:?}", polished.route.commands);
}

#[test]
fn a_known_way_is_rejoined_after_fetching_what_was_dropped() {
    let rest = r#"
[items.gem]
at = "den"
instead.take = { if = "dog.at == den", do = "fail 'It growls.'" }
[rooms.yard]
exits.east = "hall"
"#;
    let Subject { pack, effects, slice, .. } = Subject::new(&format!("{BONE}{rest}"));
    let route = |lines: &[&str]| Route {
        commands: lines.iter().map(ToString::to_string).collect(),
        ..Route::default()
    };
    let mut player = Runner::new(&pack, &slice, None, 0);
    player.moves(&route(&["take bone", "west", "drop bone", "east"])).unwrap();
    let rejoined = with_budget(|budget| {
        let (game, wins) = ((&pack, &effects, &slice), pack.wins());
        let known = route(&["take bone", "north", "feed", "take gem"]);
        let known = Planner::new(game, None, budget).unwrap().itinerary(&known, &wins, budget)?;
        Planner::new(game, Some(&player.state), budget).unwrap().rejoin(&[known], &wins, budget)
    });
    let expected = ["west", "take bone", "east", "north", "feed", "take gem"];
    assert_eq!(rejoined.unwrap().route.commands, expected);
}
