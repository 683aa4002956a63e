//! Types a line into a game from a given state, once for every way that its draws can fall.

use std::sync::Arc;

use super::Specimen;
use super::identity::Identity;
use super::pins::{Draw, Pins};
use crate::command::{Command, read_exactly};
use crate::game::{Action, Event, State};
use crate::play::Session;
use crate::{Frame, Game};

const MOST_DRAWS: usize = 8;
const MOST_OUTCOMES: usize = 100;

/// One way that a line, or the opening, can turn out.
pub(super) struct Outcome {
    pub(super) chance: f64,
    pub(super) pins: Pins,
    /// The state after it, unless that is the state before.
    pub(super) state: Option<State>,
    pub(super) frame: Frame,
    pub(super) draws: Vec<Draw>,
    pub(super) puts_dice_back: bool,
}

pub(super) struct Typist<'s> {
    game: Game,
    identity: &'s Identity,
    origin: State,
}

impl<'s> Typist<'s> {
    /// The game may stand anywhere.
    pub(super) fn new(mut game: Game, identity: &'s Identity) -> Self {
        Self { origin: game.session().state.clone(), game, identity }
    }

    pub(super) fn stand_at(&mut self, state: &State) {
        self.origin = state.clone();
        self.game.session().state = state.clone();
    }

    /// Types lines one after another, takes them back, and gives the last frame.
    pub(super) fn peek(&mut self, lines: &[&str]) -> Option<Frame> {
        self.game.session().start_afresh(std::iter::empty());
        let frame = lines.iter().map(|line| self.game.play(line)).reduce(|_, last| last);
        self.go_back();
        frame
    }

    /// `None` if there are too many.
    pub(super) fn outcomes(&mut self, line: &str, pins: &Pins) -> Option<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        for_every_roll(|rolls| {
            let session = self.game.session();
            session.start_afresh(rolls.iter().copied());
            session.trace.get_or_insert_default().clear();
            let frame = self.game.play(line);
            let session = self.game.session();
            let (draws, used) = (draws_of(session), rolls.len() - session.rolls_left());
            if let Some((chance, pins)) = pins.after(&draws, used.min(draws.len())) {
                let is_same = self.identity.is_unchanged(&self.origin, &session.state);
                let state = (!is_same).then(|| session.state.clone());
                let (puts_dice_back, draws) = (used < draws.len(), draws.clone());
                outcomes.push(Outcome { chance, pins, state, frame, draws, puts_dice_back });
            }
            self.go_back();
            draws
        })?;
        Some(outcomes)
    }

    /// Whether the line picks something up as an action of its own. A `try` does so within one.
    /// If the line is then refused, the picking up is taken back with its words, and only its draws show.
    pub(super) fn takes_first(&mut self, line: &str, outcomes: &[Outcome]) -> bool {
        let mut reader = self.game.session().reader();
        let says_so = outcomes.iter().any(|outcome| outcome.frame.text.contains("(first taking"));
        (says_so || outcomes.iter().any(|outcome| outcome.puts_dice_back))
            && match read_exactly(&mut reader, line) {
                Some(Command::One(Action::Do(it))) => reader.world().not_yet_carried(it).is_some(),
                Some(Command::One(_)) => false,
                _ => says_so,
            }
    }

    /// Far quicker than a copy of the state.
    fn go_back(&mut self) {
        let Session { pack, state, .. } = self.game.session();
        for slot in pack.slots.ids() {
            if state.get(slot) != self.origin.get(slot) {
                state.overwrite(slot, self.origin.get(slot));
            }
        }
        state.heap.truncate(self.origin.heap.mark());
    }
}

/// A game that has just begun, or the fault that kept it from beginning, and the chance of that.
pub(super) type Opening = (f64, Result<(Game, Frame), String>);

/// `None` if there are too many.
pub(super) fn openings(specimen: &Specimen) -> Option<Vec<Opening>> {
    let mut openings = Vec::new();
    for_every_roll(|rolls| {
        // A `Game` has begun before it can be asked to note its draws.
        let mut session = Session::new(Arc::clone(specimen.tables()), 0, rolls);
        session.trace = Some(Vec::new());
        let fault = session.begin().err().map(|fault| fault.locate(specimen.tables()));
        let draws = draws_of(&session);
        let chance = draws.iter().map(|draw| 1.0 / draw.total as f64).product();
        let begin = || Ok(Game::start_with_rolls(&specimen.pack, 0, rolls).expect("no fault"));
        openings.push((chance, fault.map_or_else(begin, Err)));
        draws
    })?;
    Some(openings)
}

pub(super) fn draws_of(session: &Session) -> Vec<Draw> {
    let draw = |event: &Event| match *event {
        Event::Drew { at, roll, total } => Some(Draw { roll, total, at }),
        _ => None,
    };
    session.trace.iter().flatten().filter_map(draw).collect()
}

/// Counts through the rolls like an odometer. Each run says which draws it made.
fn for_every_roll(mut run: impl FnMut(&[u64]) -> Vec<Draw>) -> Option<()> {
    let mut rolls = [1; MOST_DRAWS];
    for _ in 0..MOST_OUTCOMES {
        let draws = run(&rolls);
        if draws.len() > MOST_DRAWS || !draws.iter().all(|draw| draw.can_be_pinned()) {
            return None;
        }
        let Some(last) = draws.iter().rposition(|draw| draw.roll < draw.total) else {
            return Some(());
        };
        rolls[last] += 1;
        rolls[last + 1..].fill(1);
    }
    None
}
