//! Lowers rules: `{ if, once, say, do }`, and the `before`, `instead` and `after` around a verb.

use super::lowering::{Arms, Lowered, Lowering, Shared};
use crate::effects::{Effect, Stop, Target, Term};
use crate::pack::{Message, Reaction, Rule, Timing};
use crate::script::Expr;
use crate::value::{KindId, Register, Slot, Span, TermId, TextId, Thing, Value, VerbId};

/// A verb with its blanks as terms. A thing that is not a constant is taken to have no rules.
#[derive(Clone, Copy)]
pub(super) struct Command {
    pub(super) verb: VerbId,
    pub(super) item: TermId,
    pub(super) other: TermId,
    pub(super) room: TermId,
    pub(super) number: TermId,
    pub(super) topic: TermId,
}

impl Command {
    pub(super) fn new(verb: VerbId, item: TermId, other: TermId) -> Self {
        let blank = TermId::FALSE;
        Self { verb, item, other, room: blank, number: blank, topic: blank }
    }
}

impl<'p> Lowering<'p> {
    pub(super) fn condition(&mut self, condition: Option<&(Expr, Span)>) -> TermId {
        condition.map_or(TermId::TRUE, |(condition, _)| self.term(condition))
    }

    pub(super) fn applies(&mut self, rule: &Rule) -> TermId {
        self.unspent_and_holds(rule.spent, rule)
    }

    pub(super) fn unspent_and_holds(&mut self, spent: Option<Slot>, rule: &Rule) -> TermId {
        let is_spent = spent.map_or(TermId::FALSE, |spent| self.slot(spent));
        let parts = [self.terms.not(is_spent), self.condition(rule.condition.as_ref())];
        self.terms.all(&parts)
    }

    pub(super) fn fire(&mut self, rule: &Rule) {
        if let Some(spent) = rule.spent {
            self.set_slot(spent, Value::TRUE);
        }
        self.say_and_do(rule);
    }

    pub(super) fn say_and_do(&mut self, rule: &Rule) {
        if let Some(point) = rule.point {
            self.span = self.pack.points[point].span;
            self.emit(Effect::Reach(point));
        }
        self.say(rule.say);
        self.statements(&rule.body);
    }

    /// Fires the first of some rules that applies.
    pub(super) fn fire_first(&mut self, rules: &[Rule]) {
        let mut arms = self.arms();
        for rule in rules {
            let guard = self.applies(rule);
            self.arm(&mut arms, guard, |lowering| lowering.fire(rule));
        }
        self.close(arms);
    }

    /// Refuses unless a `needs` holds.
    pub(super) fn require(&mut self, holds: TermId, otherwise: Option<TextId>, message: Message) {
        let fails = self.terms.not(holds);
        self.when(fails, |lowering| match otherwise {
            Some(text) => {
                lowering.say(Some(text));
                lowering.stop(Stop::Refuse);
            }
            None => lowering.refuse(message),
        });
    }

    pub(super) fn refuse(&mut self, message: Message) {
        self.tell(message);
        self.stop(Stop::Refuse);
    }

    pub(super) fn bind_command(&mut self, command: Command) {
        self.bind(Register::ITEM, command.item);
        self.bind(Register::OTHER, command.other);
        self.bind(Register::ROOM, command.room);
        self.bind(Register::NUMBER, command.number);
        self.bind(Register::TOPIC, command.topic);
    }

    /// The reactions of the item, of the other item, and of the room if that is known. Otherwise
    /// also the rules of whichever room it is. Both are found before any is lowered, because
    /// lowering an item's rule may make the room known.
    fn reactions(
        &mut self,
        timing: Timing,
        command: Command,
    ) -> (Vec<&'p Reaction>, Option<Lowered>) {
        let (pack, here) = (self.pack, self.slot(Slot::HERE));
        let other = if command.other == command.item { TermId::FALSE } else { command.other };
        let owners = [command.item, other, here].map(|owner| self.terms.thing(owner));
        let all = owners.into_iter().flatten().flat_map(|it| pack.reactions(it, command.verb));
        let reactions = all.filter(|reaction| reaction.timing == timing).collect();
        (reactions, self.of_unknown_room(timing, command))
    }

    /// Runs every `before` rule that applies.
    pub(super) fn before_rules(&mut self, command: Command) {
        if !(self.pack.has_before && self.pack.verbs[command.verb].authored) {
            return;
        }
        let (reactions, rooms) = self.reactions(Timing::Before, command);
        for reaction in reactions {
            let mut arms = self.arms();
            self.rule_arms(&mut arms, command, &reaction.rules, None);
            self.close(arms);
        }
        if let Some(rooms) = rooms {
            self.call(rooms);
        }
    }

    /// Runs the first `instead` rule that applies, or else `otherwise`.
    pub(super) fn instead_or(&mut self, command: Command, otherwise: impl FnOnce(&mut Self)) {
        let mut arms = self.arms();
        if self.pack.verbs[command.verb].authored {
            let (reactions, rooms) = self.reactions(Timing::Instead, command);
            for reaction in reactions {
                self.rule_arms(&mut arms, command, &reaction.rules, None);
            }
            if let Some(rooms) = rooms {
                self.arm(&mut arms, rooms.value, |lowering| lowering.call(rooms));
            }
        }
        self.arm(&mut arms, TermId::TRUE, otherwise);
        self.close(arms);
    }

    /// `applied` is set when one of the rules fires.
    fn rule_arms(
        &mut self,
        arms: &mut Arms,
        command: Command,
        rules: &[Rule],
        applied: Option<Target>,
    ) {
        for rule in rules {
            if arms.is_closed() {
                return;
            }
            self.bind_command(command);
            let guard = self.reaction_applies(rule);
            self.arm(arms, guard, |lowering| {
                applied.inspect(|&applied| lowering.set(applied, TermId::TRUE));
                lowering.fire_reaction(rule);
            });
        }
    }

    /// Runs every `after` rule that applies. Returns whether any did.
    pub(super) fn after(&mut self, command: Command) -> TermId {
        if !self.pack.verbs[command.verb].authored {
            return TermId::FALSE;
        }
        let (reactions, rooms) = self.reactions(Timing::After, command);
        if reactions.is_empty() && rooms.is_none() {
            return TermId::FALSE;
        }
        let variable = self.new_variable();
        let applied = Target::Variable(variable);
        self.set(applied, TermId::FALSE);
        for reaction in reactions {
            let mut arms = self.arms();
            self.rule_arms(&mut arms, command, &reaction.rules, Some(applied));
            self.close(arms);
        }
        if let Some(rooms) = rooms {
            self.when(rooms.value, |lowering| {
                lowering.set(applied, TermId::TRUE);
                lowering.call(rooms);
            });
        }
        let cell = self.terms.add(Term::Variable(variable));
        self.current(cell)
    }

    /// The rules of whichever room the player is in, and whether any of them applies. `None` if
    /// the room is known, or no room has any.
    fn of_unknown_room(&mut self, timing: Timing, command: Command) -> Option<Lowered> {
        let (pack, here) = (self.pack, self.slot(Slot::HERE));
        if self.terms.value(here).is_some() {
            return None;
        }
        self.bind_command(command);
        let lowered = self.share(Shared::RoomRules(command.verb, timing), |lowering| {
            lowering.spend(pack.rooms.len() / 16);
            let of = |reactions: &'p [Reaction]| {
                reactions.iter().filter(move |reaction| {
                    reaction.timing == timing && pack.covers(reaction, command.verb)
                })
            };
            let own = pack.all_rooms().flat_map(|room| {
                of(&pack.things[room].reactions).map(move |reaction| (Some(room), reaction))
            });
            let shared = of(&pack.kinds[KindId::ROOMS].reactions).map(|reaction| (None, reaction));
            lowering.room_rules(timing, own.chain(shared))
        });
        (lowered.value != TermId::FALSE).then_some(lowered)
    }

    /// Each reaction comes with its room, or with `None` if it is every room's.
    fn room_rules(
        &mut self,
        timing: Timing,
        reactions: impl Iterator<Item = (Option<Thing>, &'p Reaction)>,
    ) -> TermId {
        let (mut arms, mut guards) = (self.arms(), Vec::new());
        for (room, reaction) in reactions {
            for rule in &reaction.rules {
                let guard = self.in_turn(&[true, false], true, |lowering, &is_place| {
                    let here = lowering.slot(Slot::HERE);
                    let is_there = lowering.terms.equals(here, room.unwrap_or_default().value());
                    match (is_place, room) {
                        (true, Some(_)) => is_there,
                        (true, None) => lowering.terms.not(is_there),
                        (false, _) => lowering.reaction_applies(rule),
                    }
                });
                guards.push(guard);
                self.arm(&mut arms, guard, |lowering| lowering.fire_reaction(rule));
            }
            if matches!(timing, Timing::Before | Timing::After) {
                let finished = std::mem::replace(&mut arms, self.arms());
                self.close(finished);
                self.forget_everything();
            }
        }
        self.close(arms);
        self.terms.any(&guards)
    }
}
