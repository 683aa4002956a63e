//! Takes an `implied` choice for a player who has typed one from the menu after it.

use std::sync::Arc;

use super::Session;
use crate::command::{Command, Reading, line_to_show, read_exactly};
use crate::game::{self, Action, Silent, Step};

impl Session {
    /// Carries out both choices, if the reading is a failure or a guess that this would mend. Says
    /// whether the rest of the line should be carried out, or `None` if it did nothing.
    pub(super) fn obey_through_implied(&mut self, reading: &Reading<'_>) -> Option<bool> {
        let pack = Arc::clone(&self.pack);
        let scene = &pack.scenes[self.state.scene().filter(|_| self.state.ending().is_none())?];
        let is_plain = reading.command.is_ok() && reading.read_as.is_none();
        if is_plain || !scene.choices.iter().any(|choice| choice.implied) {
            return None;
        }
        let menu = self.reader().menu();
        let (first, second) = menu
            .into_iter()
            .filter(|&(choice, _)| scene.choices[choice as usize].implied)
            .map(|(choice, item)| Action::Choose(choice, item))
            .find_map(|first| Some((first, self.choice_after(first, reading.typed)?)))?;
        let line = line_to_show(&mut self.reader(), first);
        Some(
            self.act(&Command::One(first), &line, None)
                && self.act(&Command::One(second), reading.typed, None),
        )
    }

    /// The choice that a line would be after an action. The action is taken back.
    fn choice_after(&mut self, action: Action, typed: &str) -> Option<Action> {
        let (mark, heap) = (self.state.journal().len(), self.state.heap.mark());
        let dice = &mut self.dice.clone();
        let step = game::step(&self.pack, &mut self.state, action, dice, &mut Silent);
        let goes_on = step == Step::Done && self.state.ending().is_none();
        let command = goes_on.then(|| read_exactly(&mut self.reader(), typed)).flatten();
        self.state.rewind(mark);
        self.state.heap.truncate(heap);
        // A number refers to the menu that was shown, and never to the next.
        match command? {
            Command::One(choice @ Action::Choose(..)) if !typed.contains(char::is_numeric) => {
                Some(choice)
            }
            _ => None,
        }
    }
}
