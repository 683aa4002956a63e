//! Commits or rolls back a command, and undoes and redoes turns.

use super::Session;
use super::history::Turn;
use super::memory::Recall;
use crate::command::{menu_lines, without_ids};
use crate::game::{Change, SeededDice};
use crate::pack::Meaning;

/// How things stood before a command.
pub(super) struct Before {
    dice: SeededDice,
    notes: usize,
}

impl Session {
    pub(super) fn before(&self) -> Before {
        Before { dice: self.dice.clone(), notes: self.memory.notes.len() }
    }

    /// Takes back a command that is under way.
    pub(super) fn roll_back(&mut self, before: Before) {
        self.state.rewind(0);
        self.dice = before.dice;
        self.memory.rewind(&self.pack, before.notes);
    }

    /// Finishes a command, and says whether it changed anything.
    pub(super) fn keep(&mut self, before: Before, command: &str, recall: Recall) -> bool {
        let dice = (before.dice != self.dice).then(|| Box::new(before.dice));
        let recall = std::mem::replace(&mut self.recall, recall);
        // Only a slot's first value is needed, and only if it has not come back to it.
        let mut changes = self.state.journal().to_vec();
        changes.sort_by_key(|&(slot, _)| slot);
        changes.dedup_by_key(|&mut (slot, _)| slot);
        changes.retain(|&(slot, old)| self.state.get(slot) != old);
        if changes.capacity() > 32 {
            changes.shrink_to_fit();
        }
        self.state.commit();
        // A command that only sets a choice's `chosen` slot is not a turn of its own: undo takes
        // that change back together with the turn before.
        let is_mark = |&(slot, _): &Change| match self.pack.slots[slot].meaning {
            // But the player must be able to undo one that changes the game: that of a `once` choice,
            // or one that a script reads.
            Meaning::Chosen(scene, choice) => {
                self.pack.scenes[scene].choices[choice].rule.spent != Some(slot)
                    && !self.pack.rarities.asked_choices.contains(&slot)
            }
            _ => false,
        };
        if dice.is_none() && changes.iter().all(is_mark) {
            self.history.done.last_mut().into_iter().for_each(|turn| turn.changes.extend(&changes));
            return !changes.is_empty();
        }
        self.history.undone.clear();
        self.history.done.push(Turn {
            command: command.to_owned(),
            changes,
            dice,
            recall,
            mark: before.notes,
        });
        true
    }

    /// Exchanges the game's values with a turn's, which undoes it or redoes it.
    fn exchange(&mut self, turn: &mut Turn) {
        for (slot, value) in &mut turn.changes {
            let now = self.state.get(*slot);
            self.state.overwrite(*slot, std::mem::replace(value, now));
        }
        if let Some(dice) = &mut turn.dice {
            std::mem::swap(&mut **dice, &mut self.dice);
        }
        std::mem::swap(&mut turn.recall, &mut self.recall);
    }

    /// How undo and redo show a command: as typed, or for a menu number the label that it picks.
    fn named(&mut self, command: &str) -> String {
        let is_menu = self.scene().is_some_and(|scene| scene.ask.is_none());
        let number = command.trim_start_matches('#').parse::<usize>().ok().filter(|_| is_menu);
        let line = number.and_then(|number| {
            menu_lines(&mut self.reader()).into_iter().nth(number.checked_sub(1)?)
        });
        line.map_or_else(|| without_ids(&self.pack, command), |line| line.label)
    }

    /// Returns the command that was undone.
    pub(super) fn undo(&mut self) -> Option<String> {
        let mut turn = self.history.done.pop()?;
        self.exchange(&mut turn);
        let (command, notes) =
            (self.named(&turn.command), self.memory.rewind(&self.pack, turn.mark));
        self.history.undone.push((turn, notes));
        Some(command)
    }

    pub(super) fn redo(&mut self) -> Option<String> {
        let (mut turn, notes) = self.history.undone.pop()?;
        let command = self.named(&turn.command);
        self.exchange(&mut turn);
        turn.mark = self.memory.notes.len();
        for note in notes {
            self.memory.note(&self.pack, note);
        }
        self.history.done.push(turn);
        Some(command)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use crate::play::{MemoryHost, Session};

    #[test]
    fn commands_that_change_nothing_leave_nothing_in_the_heap() {
        let toml = r#"
            pack = { format = 1, title = "Riddle", start = "door" }
            stats.tries = [0]
            scenes.door.ask.type = "text"
            scenes.door.ask.do = "tries += 7; if answer == 'fault' { say tries[99] }; fail"
        "#;
        let pack = crate::load::load(vec![("game.toml".into(), toml.into())], &[]).unwrap();
        let (mut session, mut host) = (Session::new(Arc::new(pack), 0, &[]), MemoryHost::default());
        session.begin().unwrap();
        let before = session.state.heap.mark();
        for line in ["one guess", "another", "fault"] {
            let reply = session.send(line, &mut host);
            assert_eq!((reply.understood, reply.fault.is_some()), (true, line == "fault"));
            assert_eq!(session.state.heap.mark(), before);
        }
    }
}
