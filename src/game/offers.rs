//! The actions on offer in a state.

use smallvec::{SmallVec, smallvec};

use super::{Action, Invocation, Reader, World};
use crate::pack::{Ask, Listing, Pack, Standard, Test, Verb};
use crate::value::{Number, Thing, Value, VerbId};
use crate::words::{Blank, Blanks};

const NONE: Thing = Thing::NOTHING;

/// Lists what a player can do. It keeps its buffers, so listing allocates nothing.
///
/// A verb is listed where the engine has something to do, or the pack has a rule for it. What
/// would only get a polite answer passes a turn as `wait` does, and is left out while `wait` is
/// there to stand for it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Offers {
    pub(crate) actions: Vec<Action>,
    /// Whether a question's range was too wide to list whole.
    pub(crate) abridged: bool,
    /// Whether to leave out whatever takes no turn.
    turns_only: bool,
    scope: Vec<Thing>,
}

impl Offers {
    const MOST_ANSWERS: i64 = 100_000;

    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn turns_only() -> Self {
        Self { turns_only: true, ..Self::default() }
    }

    #[inline]
    pub(crate) fn list(&mut self, reader: &mut Reader<'_>) {
        let pack = reader.pack;
        self.list_menu(reader, false);
        let turns = reader.state.scene().map_or(&pack.offered.turns, |it| &pack.scenes[it].verbs);
        let free = if self.turns_only { &[][..] } else { &pack.offered.free };
        if reader.state.ending().is_none() && !(turns.is_empty() && free.is_empty()) {
            self.list_verbs(reader, [turns, free]);
        }
    }

    /// Starts the list afresh with the choices and answers. A search also wants the choices that
    /// their `if` hides, so that the step tests that condition and refuses them.
    #[inline]
    pub(crate) fn list_menu(&mut self, reader: &mut Reader<'_>, keeps_hidden: bool) {
        self.actions.clear();
        self.abridged = false;
        let scene = reader.state.scene().filter(|_| reader.state.ending().is_none());
        let Some(scene) = scene.map(|scene| &reader.pack.scenes[scene]) else { return };
        reader.visit_menu(keeps_hidden, |(choice, item)| {
            if !(self.turns_only && scene.choices[choice as usize].free) {
                self.actions.push(Action::Choose(choice, item));
            }
        });
        if let Some(ask) = &scene.ask {
            self.list_answers(reader, ask);
        }
    }

    /// Adds every exit, and every verb with every filling of its blanks from the scope.
    pub(crate) fn add_every_command(&mut self, world: World<'_>, scope: &[Thing]) {
        let (pack, here) = (world.pack, world.state.here());
        let verbs = pack.offered.turns.iter().chain(&pack.offered.free);
        for &verb in verbs.filter(|&&verb| pack.allows_verb(world.state, verb)) {
            if verb == Standard::Go.id() {
                let exits = here.some().into_iter().flat_map(|here| &pack.room(here).exits);
                self.actions.extend(exits.map(|exit| Action::Go(exit.direction)));
                continue;
            }
            for form in pack.verbs[verb].typed_forms() {
                let filling = |blank| if form.has(blank) { scope } else { &[NONE] };
                for &item in filling(Blank::Item) {
                    for &other in filling(Blank::Other) {
                        Self::fill(
                            pack,
                            Invocation::new(verb, item, other),
                            form,
                            &mut self.actions,
                        );
                    }
                }
            }
        }
    }

    /// Adds an invocation with every number and topic that its form takes.
    #[inline]
    pub(crate) fn add_with_input(&mut self, pack: &Pack, invocation: Invocation, form: Blanks) {
        Self::fill(pack, invocation, form.without(Blank::Room), &mut self.actions);
    }

    fn list_verbs(&mut self, reader: &mut Reader<'_>, verbs: [&[VerbId]; 2]) {
        let (pack, lit) = (reader.pack, reader.lit());
        self.scope.clear();
        reader.world().scope(lit, &mut self.scope);
        let (here, wait) = (reader.state.here(), Standard::Wait.id());
        let can_wait = verbs[0].contains(&wait)
            && pack.verbs[wait].is_built_in()
            && pack.reactions(here, wait).next().is_none();
        for &verb in verbs.into_iter().flatten() {
            if verb != Standard::Go.id() {
                for &form in &pack.verbs[verb].forms {
                    self.list_form(reader.world(), verb, form, can_wait);
                }
            } else if here != NONE {
                let exits = pack.room(here).exits.iter().filter(|exit| reader.is_there(exit));
                self.actions.extend(exits.map(|exit| Action::Go(exit.direction)));
            }
        }
    }

    fn list_answers(&mut self, reader: &mut Reader<'_>, ask: &Ask) {
        let Some([min, max]) = reader.bounds(ask) else {
            return self
                .actions
                .extend(reader.pack.offered.texts.iter().map(|&text| Action::Answer(text)));
        };
        let (min, max) = (min.as_whole().unwrap_or(0), max.as_whole().unwrap_or(0));
        self.abridged = max - min >= Self::MOST_ANSWERS;
        let numbers = (min..=max).take(Self::MOST_ANSWERS as usize);
        self.actions.extend(numbers.map(|number| Action::Answer(Number::whole(number).value())));
    }

    fn list_form(&mut self, world: World<'_>, verb: VerbId, form: Blanks, can_wait: bool) {
        let (pack, here) = (world.pack, world.state.here());
        let definition = &pack.verbs[verb];
        let is_ruled = |thing, verb: VerbId| {
            pack.verbs[verb].authored && pack.reactions(thing, verb).next().is_some()
        };
        let fallback = match definition.definition().map(|standard| standard.listing) {
            Some(Listing::PoliteLike(performed)) => Some(performed.verb()),
            _ => None,
        };
        let ruled =
            |thing| is_ruled(thing, verb) || fallback.is_some_and(|verb| is_ruled(thing, verb));
        let always = definition.own_default
            || definition.free
            || ruled(here)
            || fallback.is_some_and(|verb| pack.verbs[verb].own_default);
        let is_authored =
            definition.authored || fallback.is_some_and(|verb| pack.verbs[verb].authored);
        let works = Work::of(definition, form, can_wait);
        // "take key from box" names the box only to be clear, and is the same invocation without it.
        if form.has(Blank::Other) && definition.ignores_other() {
            return;
        }
        if matches!(works, Work::Never)
            && !always
            && !(is_authored && self.scope.iter().any(|&item| ruled(item)))
        {
            return;
        }
        let filling = |blank| if form.has(blank) { &self.scope[..] } else { &[NONE] };
        // Pairs are many, and most are ruled out by their second thing alone.
        let is_likely =
            |&other: &Thing| other == NONE || ruled(other) || works.may_need(world, verb, other);
        let likely: SmallVec<[Thing; 8]> =
            filling(Blank::Other).iter().copied().filter(is_likely).collect();
        for &item in filling(Blank::Item) {
            let wanted = always || ruled(item);
            let others = if wanted { filling(Blank::Other) } else { &likely };
            if others.is_empty()
                || world.not_yet_carried(Invocation::new(verb, item, NONE)).is_some()
            {
                continue;
            }
            for &other in others.iter().filter(|&&other| other == NONE || other != item) {
                let invocation = Invocation::new(verb, item, other);
                let useful =
                    wanted || other != NONE && ruled(other) || works.lists(world, invocation);
                if useful && world.not_yet_carried(invocation).is_none() {
                    Self::fill(pack, invocation, form, &mut self.actions);
                }
            }
        }
    }

    /// Lists an invocation with every filling of its other blanks that the pack can tell apart.
    fn fill(pack: &Pack, invocation: Invocation, form: Blanks, actions: &mut Vec<Action>) {
        if !(form.has(Blank::Room) || form.has(Blank::Number) || form.has(Blank::Topic)) {
            return actions.push(Action::Do(invocation));
        }
        let values = |blank, all: &[Value]| -> SmallVec<[_; 8]> {
            if form.has(blank) { all.iter().copied().map(Some).collect() } else { smallvec![None] }
        };
        let rooms: SmallVec<[_; 8]> = if form.has(Blank::Room) {
            pack.all_rooms().collect()
        } else {
            smallvec![invocation.room]
        };
        let (numbers, topics) = (
            values(Blank::Number, &pack.offered.numbers),
            values(Blank::Topic, &pack.offered.texts),
        );
        for room in rooms {
            for &number in &numbers {
                actions.extend(
                    topics
                        .iter()
                        .map(|&topic| Action::Do(Invocation { room, number, topic, ..invocation })),
                );
            }
        }
    }
}

/// When a form of a verb is worth listing though no rule is written for it.
#[derive(Clone, Copy)]
enum Work {
    Never,
    Always,
    Unrefused,
    Passing(Test),
}

impl Work {
    fn of(verb: &Verb, form: Blanks, can_wait: bool) -> Self {
        let stands_in_for_wait = !can_wait && !verb.free;
        let polite = if stands_in_for_wait { Self::Always } else { Self::Never };
        let Some(definition) = verb.definition() else { return polite };
        let is_spelt_out =
            |blank| form.has(blank) && verb.forms.iter().any(|form| !form.has(blank));
        match definition.listing {
            Listing::PoliteUnless(test) if can_wait && form.has(Blank::Other) => {
                Self::Passing(test)
            }
            Listing::Polite | Listing::PoliteUnless(_) | Listing::PoliteLike(_) => polite,
            Listing::Unrefused if !definition.redundant.is_some_and(is_spelt_out) => {
                Self::Unrefused
            }
            Listing::Unrefused | Listing::WithRules => Self::Never,
        }
    }

    /// `false` if the second thing alone rules the verb out, whatever the first is.
    #[inline]
    fn may_need(self, world: World<'_>, verb: VerbId, other: Thing) -> bool {
        let is = |test: &Test, wanted| {
            !test.mentions_item()
                && world.passes(test, Invocation::new(verb, NONE, other)) == wanted
        };
        match self {
            Self::Never => false,
            Self::Unrefused => {
                let refusals =
                    world.pack.verbs[verb].definition().map_or(&[][..], |it| it.refusals);
                !refusals.iter().any(|refusal| is(&refusal.when, true))
            }
            Self::Passing(Test::All(tests)) => !tests.iter().any(|test| is(test, false)),
            Self::Always | Self::Passing(_) => true,
        }
    }

    #[inline]
    fn lists(self, world: World<'_>, invocation: Invocation) -> bool {
        match self {
            Self::Never => false,
            Self::Always => true,
            Self::Unrefused => world.refusal(invocation).is_none(),
            Self::Passing(test) => world.passes(&test, invocation),
        }
    }
}
