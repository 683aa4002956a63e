//! Lowers a verb from its definition, as `game::perform` runs it.

use super::lowering::Lowering;
use super::rules::Command;
use crate::effects::{Opaque, Target, Term};
use crate::pack::{Noun, Property, Step, Test, View};
use crate::script::{Comparison, Trait};
use crate::value::{Slot, TermId, Thing};

/// The steps that are still to run: these, and then those of the blocks around them.
struct Rest<'a> {
    steps: &'a [Step],
    outer: Option<&'a Rest<'a>>,
}

impl Lowering<'_> {
    /// A verb with its rules.
    pub(super) fn perform(&mut self, command: Command) {
        self.with_seat(command, |lowering, command| {
            let addressed = lowering.addressed(command);
            lowering.before_then(addressed, |lowering| lowering.carry_out(command));
        });
    }

    /// All that follows a verb's `before` rules.
    fn carry_out(&mut self, command: Command) {
        let verb = &self.pack.verbs[command.verb];
        let addressed = self.addressed(command);
        let after: &dyn Fn(&mut Self) = &|lowering| {
            lowering.after(addressed);
        };
        self.instead_or(addressed, |lowering| {
            let Some(definition) = verb.definition() else {
                let mut arms = lowering.reply_arms(command, after);
                for rule in lowering.pack.default_of(command.verb) {
                    lowering.bind_command(command);
                    let guard = lowering.applies(rule);
                    lowering.arm(&mut arms, guard, |lowering| {
                        lowering.fire(rule);
                        after(lowering);
                    });
                }
                lowering
                    .arm(&mut arms, TermId::TRUE, |it| it.follow(Step::UNANSWERED, command, after));
                return lowering.close(arms);
            };
            for refusal in definition.refusals {
                if lowering.is_past_reach() {
                    return;
                }
                let holds = lowering.test(&refusal.when, command);
                lowering.when(holds, |it| it.refuse(refusal.message));
            }
            lowering.follow(definition.steps, command, after);
        });
    }

    /// Lowers steps, and then `finish` on each way through them that is not stopped.
    pub(super) fn follow(&mut self, steps: &[Step], command: Command, finish: &dyn Fn(&mut Self)) {
        self.follow_rest(&Rest { steps, outer: None }, command, finish);
    }

    fn follow_rest(&mut self, rest: &Rest<'_>, command: Command, finish: &dyn Fn(&mut Self)) {
        for (position, step) in rest.steps.iter().enumerate() {
            if self.is_past_reach() {
                return;
            }
            match *step {
                Step::If(test, yes, no) => {
                    let stops = [yes, no].into_iter().flatten().any(Step::may_end_verb);
                    // Effects have no "end the verb", so what follows is lowered inside each arm.
                    let later = Rest { steps: &rest.steps[position + 1..], outer: rest.outer };
                    let mut arms = self.arms();
                    for (guard, steps) in [(self.test(&test, command), yes), (TermId::TRUE, no)] {
                        self.arm(&mut arms, guard, |lowering| {
                            if stops {
                                lowering.follow_rest(
                                    &Rest { steps, outer: Some(&later) },
                                    command,
                                    finish,
                                );
                            } else {
                                lowering.follow(steps, command, &|_| {});
                            }
                        });
                    }
                    self.close(arms);
                    if stops {
                        return;
                    }
                }
                Step::Move(item, place) => {
                    let (item, place) = (self.noun(item, command), self.noun(place, command));
                    self.relocate(item, place);
                }
                Step::Set(item, flag, value) => {
                    let (item, value) =
                        (self.noun(item, command), self.terms.constant(value.into()));
                    self.set(self.target(self.built_in(Some(flag)), item), value);
                }
                Step::Switch(on) => {
                    let on = self.terms.constant(on.into());
                    self.set(self.target(Property::ON, command.item), on);
                }
                Step::Seat(seat, posture) => {
                    let seat = self.noun(seat, command);
                    self.take_seat(seat, posture);
                }
                Step::Reply => {
                    self.bind_command(command);
                    self.fire_first(self.pack.default_of(command.verb));
                }
                Step::Equip(item) => {
                    let item = self.noun(item, command);
                    self.set(Target::Slot(Slot::EQUIPPED), item);
                }
                Step::Tell(message, ..) => self.tell(message),
                Step::Show(view) => self.show(view, command.item),
                Step::Perform(verb, item, other) => {
                    let (item, other) = (self.noun(item, command), self.noun(other, command));
                    self.perform(Command::new(verb.verb(), item, other));
                }
                Step::GoThrough => self.go_through(command.item),
                Step::Refuse(message) => self.refuse(message),
                Step::Stop => return,
                Step::AfterRulesOr(steps) => {
                    let applied = self.after(command);
                    let none_applied = self.terms.not(applied);
                    return self.when(none_applied, |it| it.follow(steps, command, &|_| {}));
                }
            }
        }
        match rest.outer {
            Some(outer) => self.follow_rest(outer, command, finish),
            None => finish(self),
        }
    }

    fn show(&mut self, view: View, item: TermId) {
        self.narrate();
        match view {
            View::Room => self.look(),
            View::Item => self.say(self.terms.thing(item).and_then(|it| self.pack.things[it].text)),
            View::Contents | View::Inventory | View::Stats | View::Exits => {}
        }
    }

    /// What must hold before the player can try a verb on these things at all.
    pub(super) fn prerequisites(&mut self, command: Command) -> Vec<TermId> {
        let is_seen = self.pack.rarities.has_transparent && self.pack.verbs[command.verb].by_sight;
        let sense = if is_seen { Term::InView } else { Term::InReach };
        let things =
            [command.item, command.other].map(|it| self.terms.thing(it).and_then(Thing::some));
        let person = self.pack.verbs[command.verb].order.map(|order| order.person);
        let things = things.into_iter().flatten().chain(person);
        let mut needs: Vec<_> = things.map(|item| self.terms.add(sense(item))).collect();
        if let Some(carried) = self.pack.verbs[command.verb].definition().and_then(|it| it.carried)
        {
            let thing = self.noun(carried.noun, command);
            let applies = self.test(&carried.only_if, command);
            let excuses = [
                self.terms.equals(thing, Thing::NOTHING.value()),
                self.has_trait(thing, Trait::Fixed),
                self.terms.not(applies),
                self.has(thing),
            ];
            needs.push(self.terms.any(&excuses));
        }
        needs
    }

    pub(super) fn has_key(&mut self, key: TermId) -> TermId {
        let is_locked_in = match self.terms.thing(key) {
            Some(key) if !self.pack.is_item(key) => return TermId::FALSE,
            Some(key) => self.terms.add(Term::LockedIn(key)),
            None => TermId::UNKNOWN,
        };
        let parts = [self.has(key), self.terms.not(is_locked_in)];
        self.terms.all(&parts)
    }

    pub(super) fn noun(&mut self, noun: Noun, command: Command) -> TermId {
        let key_of = |lowering: &mut Self, thing| match lowering.terms.thing(thing) {
            Some(thing) => lowering.terms.constant(lowering.pack.key_of(thing).value()),
            None => lowering.terms.opaque(Opaque::Safe, &[thing]),
        };
        match noun {
            Noun::Item => command.item,
            Noun::Other => command.other,
            Noun::ItemKey => key_of(self, command.item),
            Noun::OtherKey => key_of(self, command.other),
            // Only messages name it.
            Noun::Owner => TermId::UNKNOWN,
            Noun::Equipped => self.slot(Slot::EQUIPPED),
            Noun::Seat => self.seat(),
            Noun::Here => self.slot(Slot::HERE),
            Noun::Player => self.terms.constant(Thing::PLAYER.value()),
            Noun::Nothing => self.terms.constant(Thing::NOTHING.value()),
        }
    }

    pub(super) fn test(&mut self, test: &Test, command: Command) -> TermId {
        let pack = self.pack;
        self.spend(1);
        match *test {
            Test::Not(test) => {
                let holds = self.test(test, command);
                self.terms.not(holds)
            }
            Test::All(tests) => self.in_turn(tests, true, |it, test| it.test(test, command)),
            Test::Any(tests) => self.in_turn(tests, false, |it, test| it.test(test, command)),
            Test::Same(a, b) => {
                let (a, b) = (self.noun(a, command), self.noun(b, command));
                self.terms.compare(Comparison::Equal, a, b)
            }
            Test::Missing(noun) => {
                let thing = self.noun(noun, command);
                self.terms.equals(thing, Thing::NOTHING.value())
            }
            Test::Trait(noun, asked) => {
                let thing = self.noun(noun, command);
                self.has_trait(thing, asked)
            }
            Test::Openable(noun) => {
                let thing = self.noun(noun, command);
                self.fact(thing, |thing| pack.is_item(thing) && pack.item(thing).openable)
            }
            Test::Flag(noun, flag) => {
                let thing = self.noun(noun, command);
                self.property(self.built_in(Some(flag)), thing)
            }
            Test::At(noun, place) => {
                let (thing, place) = (self.noun(noun, command), self.noun(place, command));
                let own = self.property(self.built_in(None), thing);
                let parts = [
                    self.fact(thing, |it| pack.is_item(it)),
                    self.terms.compare(Comparison::Equal, own, place),
                ];
                self.terms.all(&parts)
            }
            Test::Within(inner, outer) => {
                let (inner, outer) = (self.noun(inner, command), self.noun(outer, command));
                self.is_within(inner, outer)
            }
            Test::Full(noun) => {
                let holder = self.noun(noun, command);
                self.is_full(holder)
            }
            Test::HandsFull => {
                let player = self.noun(Noun::Player, command);
                self.is_full(player)
            }
            Test::Attached(noun) => {
                let thing = self.noun(noun, command);
                let Some(item) = self.terms.thing(thing) else { return TermId::UNKNOWN };
                let whole = pack.is_item(item).then(|| pack.item(item).whole).and_then(Thing::some);
                whole.map_or(TermId::FALSE, |whole| {
                    let whole = self.terms.constant(whole.value());
                    self.is_at(item, whole)
                })
            }
            Test::On(noun) => {
                let thing = self.noun(noun, command);
                self.property(Property::ON, thing)
            }
            Test::KeyAtHand(noun) => {
                let key = self.noun(noun, command);
                self.has_key(key)
            }
            Test::LeadsOut(noun) => {
                let thing = self.noun(noun, command);
                let ways = self.exits_through(thing);
                self.terms.any(&ways.iter().map(|&(is_here, ..)| is_here).collect::<Vec<_>>())
            }
            Test::Owned(noun) => {
                let thing = self.noun(noun, command);
                self.is_owned(thing)
            }
            Test::Occupied(noun) => {
                let thing = self.noun(noun, command);
                let contents = self.terms.add(Term::Contents(thing));
                self.terms.opaque(Opaque::Safe, &[contents])
            }
        }
    }
}
