use super::stride::{Recorder, Stride, Write};
use crate::command::{Command, line_for, read_exactly};
use crate::game::{self, Action, Dice, Reader, SeededDice, State, Step};
use crate::pack::Pack;
use crate::play::Route;
use crate::solver::budget::{Budget, Limit};

/// What one step costs besides its statements.
const STEP_COST: usize = 60;

/// Takes steps, takes them back, and takes them again without running them. It keeps one state
/// throughout, so the texts and lists of every stride keep their numbers.
pub(crate) struct Walker<'a, 'b> {
    pub(crate) pack: &'a Pack,
    pub(crate) state: State,
    pub(crate) budget: &'a mut Budget<'b>,
}

impl<'a, 'b> Walker<'a, 'b> {
    pub(crate) fn new(pack: &'a Pack, budget: &'a mut Budget<'b>) -> Self {
        Self { pack, state: State::new(pack), budget }
    }

    /// The steps of a route, the opening first, without any that are refused.
    pub(crate) fn read(&mut self, route: &Route) -> Result<Vec<Stride>, Limit> {
        self.state.rewind(0);
        let mut dice = SeededDice::new(0, &route.rolls);
        let mut trail = vec![self.record(None, &mut dice, false)?.ok_or(Limit::Replay)?];
        for line in &route.commands {
            let Some(Command::One(action)) = read_exactly(&mut self.reader(), line) else {
                return Err(Limit::Replay);
            };
            let before = dice.clone();
            match self.record(Some(action), &mut dice, true)? {
                Some(stride) => trail.push(stride),
                None => dice = before,
            }
        }
        self.state.rewind(0);
        Ok(trail)
    }

    /// The lines to type for some strides from the start of the game. It leaves the state be.
    pub(crate) fn route<'s>(&self, strides: impl Iterator<Item = &'s Stride>) -> Route {
        let (mut route, mut state) = (Route::default(), self.state.clone());
        state.rewind(0);
        for stride in strides {
            let mut reader = Reader { pack: self.pack, state: &mut state };
            route.commands.extend(stride.action.map(|action| line_for(&mut reader, action)));
            route.rolls.extend(stride.draws.iter().map(|[roll, _]| roll));
            stride.writes().for_each(|write| state.set(write.slot, write.new));
        }
        route
    }

    /// `None` if it is refused or meets a fault, and so changes nothing.
    pub(crate) fn take(
        &mut self,
        action: Option<Action>,
        dice: &mut impl Dice,
    ) -> Result<Option<Stride>, Limit> {
        self.record(action, dice, false)
    }

    fn record(
        &mut self,
        action: Option<Action>,
        dice: &mut impl Dice,
        wants_reply: bool,
    ) -> Result<Option<Stride>, Limit> {
        let (work, mut recorder) =
            (self.state.work, Recorder::new(action, &self.state, wants_reply));
        let step = match action {
            Some(action) => game::step(self.pack, &mut self.state, action, dice, &mut recorder),
            None => game::begin(self.pack, &mut self.state, dice, &mut recorder),
        };
        self.budget.spend(STEP_COST + (self.state.work - work) as usize)?;
        Ok((step == Step::Done).then(|| recorder.finish(&self.state)))
    }

    pub(crate) fn redo<'w>(&mut self, writes: impl IntoIterator<Item = &'w Write>) {
        for write in writes {
            self.state.set(write.slot, write.new);
        }
    }

    /// For `state.rewind`.
    pub(crate) fn mark(&self) -> usize {
        self.state.journal().len()
    }

    pub(crate) fn reader(&mut self) -> Reader<'_> {
        Reader { pack: self.pack, state: &mut self.state }
    }

    pub(crate) fn is_in_a_room(&self) -> bool {
        self.state.scene().is_none() && self.state.ending().is_none()
    }
}
