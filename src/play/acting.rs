//! Carries out one command in the game, and takes it back if it goes wrong.

use std::sync::Arc;

use super::Session;
use super::intent::intended;
use super::memory::Recall;
use super::step_log::fingerprint;
use crate::command::{Command, Details, Problem, line_for, route};
use crate::game::{self, Action, Event, Invocation, Step};
use crate::pack::{Message, Standard};
use crate::value::Thing;

impl Session {
    /// Says whether it succeeded. `read_as` is the guess that the parser made, if it made one.
    pub(super) fn act(&mut self, command: &Command, typed: &str, read_as: Option<&str>) -> bool {
        let (before, text, gap, room) =
            (self.before(), self.reply.text.len(), self.gap, self.state.here());
        read_as.inspect(|read_as| self.say(Message::ReadAs.words(read_as)));
        let narration = self.reply.text.len();
        let step = match command {
            Command::One(action) => {
                let action = intended(&mut self.reader(), *action);
                self.attempt(action)
            }
            Command::Each(actions) => self.attempt_each(actions),
            Command::Travel(room) => self.travel(*room),
            Command::Meta(..) => Step::Refused,
        };
        let guessed_an_ending = read_as.filter(|_| self.state.ending().is_some());
        if matches!(step, Step::Fault(_)) || guessed_an_ending.is_some() {
            self.roll_back(before);
            self.reply.text.truncate(text);
            self.gap = gap;
            match step {
                Step::Fault(fault) => {
                    self.reply.fault = Some(fault);
                    self.say(Message::Fault);
                }
                _ => self.explain(Problem::Say(
                    Message::DidYouMean,
                    Details { words: read_as.unwrap_or_default().into(), ..Details::default() },
                )),
            }
            return false;
        }
        self.hear(narration, Some(command));
        let recall = self.recall_after(command, read_as.unwrap_or(typed), room);
        if self.keep(before, read_as.unwrap_or(typed), recall) {
            (self.reply.changed, self.is_fresh_turn, self.recall.nudged) = (true, true, false);
            self.notice_surroundings();
        }
        step == Step::Done && self.state.ending().is_none()
    }

    fn recall_after(&self, command: &Command, typed: &str, room: Thing) -> Recall {
        let item = |action: &Action| action.item().some();
        let mut recall = Recall {
            last_command: typed.to_owned(),
            earlier: self.recall.earlier.clone(),
            them: self.recall.them.clone(),
            ..self.recall
        };
        match command {
            Command::Each(actions) => recall.them = actions.iter().filter_map(item).collect(),
            Command::One(action) => {
                if let Action::Do(Invocation { other, .. }) = *action {
                    other.some().inspect(|&other| recall.name(other));
                }
                item(action).inspect(|&item| recall.name(item));
                if item(action).is_some_and(|item| self.pack.things[item].plural) {
                    recall.them = vec![recall.it];
                }
            }
            _ => {}
        }
        if self.state.here() != room {
            recall.previous_room = room;
        }
        recall
    }

    /// One step. Says too whether the author's rules had anything to say.
    fn step(&mut self, action: Action, passing: bool) -> (Step, bool) {
        let (pack, dice, text) = (Arc::clone(&self.pack), self.dice.clone(), self.reply.text.len());
        let light = self.light();
        let start = self
            .log
            .is_some()
            .then(|| (fingerprint(&pack, &self.state), line_for(&mut self.reader(), action)));
        let timed = self.scene().and_then(|scene| Some(scene.timer.as_ref()?.choice));
        self.draws.clear();
        let (mut narrator, state, own_dice) = self.parts();
        narrator.passing = passing;
        let step = game::step(&pack, state, action, own_dice, &mut narrator);
        if step == Step::Refused {
            narrator.retract_tries();
        }
        let rules_spoke = narrator.rules_spoke;
        self.reply.took_timed_choice |= step == Step::Done
            && matches!(action, Action::Choose(choice, _) if Some(choice as usize) == timed);
        if step != Step::Done && !self.draws.is_empty() {
            self.put_back.take_if(|(_, earlier)| *earlier != dice);
            let (seen, _) = self.put_back.get_or_insert_with(|| (Vec::new(), dice.clone()));
            if !seen.contains(&self.draws) {
                seen.push(self.draws.clone());
            }
        }
        if let Some(log) = self.log.as_mut().filter(|_| step == Step::Done) {
            log.add(start, &self.draws, &pack, &self.state);
        }
        if step == Step::Refused {
            self.dice = dice;
            if self.reply.text.len() == text {
                self.say(Message::Refused);
            }
        }
        if light.is_some_and(|(room, lit)| self.light() == Some((room, !lit))) {
            self.narrate(|narrator, reader| narrator.tell(reader, Event::Look));
        }
        (step, rules_spoke)
    }

    /// The room and whether it is lit, while the game waits in one. When the light comes or goes,
    /// the room is shown again.
    fn light(&mut self) -> Option<(Thing, bool)> {
        let in_room = self.state.scene().is_none() && self.state.ending().is_none();
        in_room.then(|| (self.state.here(), self.reader().lit()))
    }

    /// An action, after picking up what it needs to be holding.
    pub(super) fn attempt(&mut self, action: Action) -> Step {
        if let Action::Do(invocation) = action
            && let Some(item) = self.reader().world().not_yet_carried(invocation)
            && self.reader().world().refusal_before_taking(invocation).is_none()
            && self.pack.allows_verb(&self.state, Standard::Take.id())
        {
            let (mark, dice) = (self.state.journal().len(), self.dice.clone());
            let (start, gap) = (self.reply.text.len(), self.gap);
            self.narrate(|narrator, reader| narrator.line(reader, Message::FirstTaking.item(item)));
            let (taking, _) =
                self.step(Action::Do(Invocation::standard(Standard::Take, item)), false);
            if taking != Step::Done
                || self.state.ending().is_some()
                || !self.reader().world().has(item)
            {
                return taking;
            }
            let taken = self.reply.text.len();
            let (step, _) = self.step(action, false);
            // A refused command changes nothing, and that includes what was done to prepare for it.
            if step == Step::Refused {
                self.state.rewind(mark);
                let refusal = self.reply.text.split_off(taken);
                self.reply.text.truncate(start);
                (self.dice, self.gap) = (dice, gap);
                self.narrate(|narrator, _| narrator.verbatim(&refusal));
            }
            return step;
        }
        self.step(action, false).0
    }

    /// Walks to a visited room, and stops if anything happens on the way.
    fn travel(&mut self, goal: Thing) -> Step {
        let moves = route(&mut self.reader(), goal);
        let Some(moves) = moves.as_ref().filter(|moves| !moves.is_empty()) else {
            self.say(if moves.is_some() { Message::AlreadyThere } else { Message::NoRoute });
            return Step::Refused;
        };
        for &(direction, room) in moves {
            let from = self.state.here();
            let (step, rules_spoke) = self.step(Action::Go(direction), room != goal);
            let is_walking = self.state.scene().is_none() && self.state.ending().is_none();
            if step == Step::Done
                && is_walking
                && room != goal
                && !rules_spoke
                && self.state.here() == room
            {
                self.notice_surroundings();
                continue;
            }
            if step == Step::Done && is_walking && room != goal && self.state.here() != from {
                self.narrate(|narrator, reader| narrator.tell(reader, Event::Look));
            }
            return if step == Step::Done && self.state.here() != goal {
                Step::Refused
            } else {
                step
            };
        }
        Step::Done
    }
}
