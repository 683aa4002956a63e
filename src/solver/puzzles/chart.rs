use super::deed::{Deed, counters};
use super::{fold, gates, needs, trials};
use crate::game::Action;
use crate::pack::Pack;
use crate::play::Route;
use crate::solver::budget::{Budget, Limit, Limits, Pulse};
use crate::solver::trail::{Stride, Walker};
use crate::value::{EndingId, SceneId, Slot, Thing};

/// What must be done before what, to win as one route does.
#[derive(Debug)]
pub(crate) struct Chart {
    /// Each comes after all that it needs. The last is the win, and has no acts.
    pub(crate) puzzles: Vec<Puzzle>,
    pub(crate) ending: EndingId,
}

#[derive(Debug)]
pub(crate) struct Puzzle {
    pub(crate) acts: Vec<Act>,
    /// Whether its acts can come in any order, or are one run.
    pub(crate) is_any_order: bool,
    /// The puzzles that come straight before it, by position.
    pub(crate) after: Vec<usize>,
}

/// One command of the route.
#[derive(Debug)]
pub(crate) struct Act {
    pub(crate) command: String,
    pub(crate) action: Action,
    /// The scene that it is typed in.
    pub(crate) scene: Option<SceneId>,
    /// Where it must be typed, unless anywhere will do.
    pub(crate) room: Option<Thing>,
    /// Where it leads, if it is an exit.
    pub(crate) to: Option<Thing>,
    /// The first thing that the pack says to it.
    pub(crate) reply: Option<String>,
}

impl Chart {
    /// The route must win.
    pub(crate) fn of(
        pack: &Pack,
        route: &Route,
        limits: Limits,
        pulse: Pulse<'_>,
    ) -> Result<Self, Limit> {
        let mut budget = Budget::new(limits, pulse);
        budget.stage("working out what each step needs", 1.0);
        let effects = budget.lower(pack);
        let counters = effects.as_ref().map(|it| counters(pack, it)).unwrap_or_default();
        let mut walker = Walker::new(pack, &mut budget);
        let trail = walker.read(route)?;
        let found = trials::run(&mut walker, &trail, &counters)?;
        let ending = walker.state.ending().ok_or(Limit::Replay)?;
        walker.state.rewind(0);
        walker.redo(trail[0].writes());
        let gates = match &effects {
            Some(effects) => {
                gates::find((pack, effects), &walker.state, (&found, &counters), walker.budget)?
            }
            None => Vec::new(),
        };
        let commands = walker.route(trail.iter()).commands;
        walker.state.rewind(0);
        let scene_after = |stride: &Stride| {
            walker.redo(stride.writes());
            walker.state.scene()
        };
        let scenes: Vec<_> = trail.iter().map(scene_after).collect();
        let act = |deed: &Deed| {
            let action = deed.action()?;
            let is_exit = matches!(action, Action::Go(_));
            let own = found.deeds.partition_point(|earlier| earlier.stride < deed.stride);
            Some(Act {
                command: commands[deed.stride - 1].clone(),
                action,
                scene: scenes[deed.stride - 1],
                room: found.is_local[own].then_some(deed.room),
                to: deed
                    .change_of(Slot::HERE)
                    .filter(|_| is_exit)
                    .map(|it| Thing::from_value(it.new)),
                reply: trail[deed.stride]
                    .reply
                    .clone()
                    .filter(|_| deed.change_of(Slot::ENDING).is_none()),
            })
        };
        let shown = needs::leading_to_the_win(pack, &found, &gates).into_iter();
        let cards = fold::cards(shown.map(|(deed, before)| (&found.deeds[deed], before)));
        let puzzles = cards.into_iter().map(|(card, after)| Puzzle {
            acts: card.deeds.into_iter().filter_map(act).collect(),
            is_any_order: card.is_any_order,
            after,
        });
        let mut puzzles: Vec<_> = puzzles.collect();
        // A game that is won by its opening has no deeds at all.
        if puzzles.is_empty() {
            puzzles.push(Puzzle { acts: Vec::new(), is_any_order: false, after: Vec::new() });
        }
        Ok(Self { puzzles, ending })
    }
}
