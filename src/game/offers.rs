//! The actions on offer in a state.

use smallvec::{SmallVec, smallvec};

use super::listed_forms::{Form, ListedForms, Reason};
use super::{Action, Invocation, Reader, Sense, World};
use crate::pack::{Ask, Message, Pack, Standard};
use crate::value::{Number, OrderedSet, Thing, Value, VerbId};
use crate::words::{Blank, Blanks};

const NONE: Thing = Thing::NOTHING;

/// Lists what a player can do in the games of one pack. It keeps its buffers, so listing allocates nothing.
///
/// A verb is listed where the engine has something to do, or the pack has a rule for it. What
/// would only get a polite answer passes a turn as `wait` does, and is left out while `wait` is
/// there to stand for it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Offers {
    pub(crate) actions: Vec<Action>,
    /// Whether a question's range was too wide, or the commands too many, to list whole.
    pub(crate) abridged: bool,
    /// Whether to leave out whatever takes no turn.
    turns_only: bool,
    /// The numbers and the texts to fill blanks with, where those are not the pack's own.
    pub(crate) typed: Option<Typed>,
    forms: ListedForms,
    scope: Vec<Thing>,
    /// The things in scope that may fill `{other}`, and those of them that may without a rule.
    others: [Vec<Thing>; 2],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Typed {
    pub(crate) numbers: Vec<Value>,
    pub(crate) texts: Vec<Value>,
}

impl Offers {
    const MOST_ANSWERS: i64 = 100_000;
    const MOST_ACTIONS: usize = 250_000;

    #[cfg_attr(not(feature = "page"), expect(dead_code))]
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
            // A search must also meet any fault in the words that refuse an answer.
            let refusal = ask.otherwise.unwrap_or(reader.pack.message(Message::NoSuchChoice));
            let wants_refusal = keeps_hidden && reader.pack.texts[refusal].risky;
            if ask.options.is_some() {
                self.actions.extend(reader.options(ask).into_iter().map(Action::Answer));
            }
            if ask.options.is_none() || wants_refusal {
                self.list_answers(reader, ask);
            }
        }
    }

    /// Adds every exit, and every verb with every filling of its blanks from the scope.
    pub(crate) fn add_every_command(&mut self, world: World<'_>, scope: &[Thing]) {
        let (pack, here) = (world.pack, world.state.here());
        let verbs = pack.offered.turns.iter().chain(&pack.offered.free);
        for &verb in verbs.filter(|&&verb| pack.allows_verb(world.state, verb)) {
            if verb == Standard::Go.id() {
                let exits = pack.exits_of(here).iter();
                self.actions.extend(exits.map(|exit| Action::Go(exit.direction)));
                continue;
            }
            for form in pack.verbs[verb].typed_forms() {
                let filling = |blank| if form.has(blank) { scope } else { &[NONE] };
                for &item in filling(Blank::Item) {
                    if self.actions.len() > Self::MOST_ACTIONS {
                        self.abridged = true;
                        return;
                    }
                    for &other in filling(Blank::Other) {
                        Self::fill(
                            pack,
                            Invocation::new(verb, item, other),
                            form,
                            self.typed.as_ref(),
                            &mut self.actions,
                        );
                    }
                }
            }
        }
    }

    /// Further texts to try an action with. The last text on offer matches none in the pack. If the
    /// action has that one, this gives the action with each new text that the step compared it with.
    pub(crate) fn other_answers(
        &self,
        reader: &mut Reader<'_>,
        action: Action,
        compared: &OrderedSet<[Value; 2]>,
    ) -> Vec<Action> {
        let (pack, asks_text) = (reader.pack, action.takes_text(reader.pack, reader.state));
        let offered = self.typed.as_ref().map_or(&pack.offered.texts, |it| &it.texts);
        let own = offered.last().filter(|&&text| asks_text && action.with_text(text) == action);
        let mut texts = offered.clone();
        for pair in compared.iter().filter(|pair| own.is_some_and(|own| pair.contains(own))) {
            for &text in pair {
                reader.add_typeable(text, &mut texts);
            }
        }
        texts[offered.len()..].iter().map(|&text| action.with_text(text)).collect()
    }

    /// Adds an invocation with every number and topic that its form takes.
    #[inline]
    pub(crate) fn add_with_input(&mut self, pack: &Pack, invocation: Invocation, form: Blanks) {
        Self::fill(
            pack,
            invocation,
            form.without(Blank::Room),
            self.typed.as_ref(),
            &mut self.actions,
        );
    }

    fn list_verbs(&mut self, reader: &mut Reader<'_>, verbs: [&[VerbId]; 2]) {
        let (pack, lit) = (reader.pack, reader.lit());
        self.scope.clear();
        reader.world().scope(lit, &mut self.scope);
        let (here, wait) = (reader.state.here(), Standard::Wait.id());
        let mut forms = std::mem::take(&mut self.forms);
        forms.prepare(pack, self.scope.iter().copied().chain([here]));
        let can_wait = verbs[0].contains(&wait)
            && pack.verbs[wait].is_built_in()
            && !forms.is_ruled(here, wait);
        for verbs in verbs {
            for &verb in verbs {
                if verb == Standard::Go.id() {
                    let exits = pack.exits_of(here).iter().filter(|exit| reader.is_there(exit));
                    self.actions.extend(exits.map(|exit| Action::Go(exit.direction)));
                }
                if pack.verbs[verb].order.is_some_and(|it| !self.scope.contains(&it.person)) {
                    continue;
                }
                for form in &forms.by_verb[verb] {
                    self.list_form(reader.world(), &forms, form, can_wait);
                }
            }
        }
        self.forms = forms;
        if pack.rarities.has_transparent {
            let world = reader.world();
            self.actions.retain(|action| {
                let Action::Do(it) = action else { return true };
                let sense = Sense::of(&pack.verbs[it.verb]);
                [it.item, it.other].into_iter().all(|it| it == NONE || world.senses(it, sense, lit))
            });
        }
    }

    fn list_answers(&mut self, reader: &mut Reader<'_>, ask: &Ask) {
        let Some([min, max]) = reader.bounds(ask) else {
            let texts = self.typed.as_ref().map_or(&reader.pack.offered.texts, |it| &it.texts);
            return self.actions.extend(texts.iter().map(|&text| Action::Answer(text)));
        };
        let (min, max) = (min.as_whole().unwrap_or(0), max.as_whole().unwrap_or(0));
        self.abridged = max - min >= Self::MOST_ANSWERS;
        let numbers = (min..=max).take(Self::MOST_ANSWERS as usize);
        self.actions.extend(numbers.map(|number| Action::Answer(Number::whole(number).value())));
    }

    #[inline]
    fn list_form(&mut self, world: World<'_>, forms: &ListedForms, form: &Form, can_wait: bool) {
        let (verb, reason) = (form.verb, &form.reasons[usize::from(can_wait)]);
        let ruled = |thing| form.has_rules && forms.is_ruled(thing, verb);
        let always = form.is_always_listed || ruled(world.state.here());
        let only_with_rules = matches!(reason, Reason::Never) && !always;
        if only_with_rules && !(form.has_rules && self.scope.iter().any(|&item| ruled(item))) {
            return;
        }
        let is_ready =
            |item, other| world.not_yet_carried(Invocation::new(verb, item, other)).is_none();
        let items = if form.blanks.has(Blank::Item) { &self.scope[..] } else { &[NONE] };
        if !form.blanks.has(Blank::Other) {
            for &item in items {
                // Each item may come with every room, number or topic.
                if self.actions.len() > Self::MOST_ACTIONS && form.blanks.count() > 1 {
                    self.abridged = true;
                    return;
                }
                let invocation = Invocation::new(verb, item, NONE);
                if (always || ruled(item) || reason.lists(world, invocation))
                    && is_ready(item, NONE)
                {
                    Self::fill(
                        world.pack,
                        invocation,
                        form.blanks,
                        self.typed.as_ref(),
                        &mut self.actions,
                    );
                }
            }
            return;
        }
        // Pairs are many, and most are ruled out by one of their things alone.
        // Where the verb is listed only to pass a turn, one partner will do for each item.
        let (passes_turn, reason) = (matches!(reason, Reason::Always), &form.reasons[1]);
        let [all, likely] = &mut self.others;
        all.clear();
        all.extend(self.scope.iter().filter(|&&other| is_ready(NONE, other)));
        likely.clear();
        likely.extend(
            all.iter().filter(|&&other| ruled(other) || form.may_need(*reason, world, other)),
        );
        for &item in items {
            if self.actions.len() > Self::MOST_ACTIONS {
                self.abridged = true;
                return;
            }
            let wanted = always || ruled(item);
            let others = if wanted { &*all } else { &*likely };
            if others.is_empty() && !passes_turn || !is_ready(item, NONE) {
                continue;
            }
            let pair = |other| Invocation::new(verb, item, other);
            let is_needed = |other| wanted || ruled(other) || reason.lists(world, pair(other));
            let needed = others.iter().filter(|&&other| other != item && is_needed(other));
            let idle = if passes_turn && !wanted { &all[..] } else { &[] };
            let idle = idle.iter().find(|&&other| other != item && !is_needed(other));
            for &other in needed.chain(idle) {
                let typed = self.typed.as_ref();
                Self::fill(world.pack, pair(other), form.blanks, typed, &mut self.actions);
            }
        }
    }

    /// Lists an invocation with every filling of its other blanks that the pack can tell apart.
    #[inline]
    fn fill(
        pack: &Pack,
        invocation: Invocation,
        form: Blanks,
        typed: Option<&Typed>,
        actions: &mut Vec<Action>,
    ) {
        if form.without(Blank::Item).without(Blank::Other) == Blanks::default() {
            actions.push(Action::Do(invocation));
        } else {
            Self::fill_values(pack, invocation, form, typed, actions);
        }
    }

    fn fill_values(
        pack: &Pack,
        invocation: Invocation,
        form: Blanks,
        typed: Option<&Typed>,
        actions: &mut Vec<Action>,
    ) {
        let values = |blank, all: &[Value]| -> SmallVec<[_; 8]> {
            if form.has(blank) { all.iter().copied().map(Some).collect() } else { smallvec![None] }
        };
        let rooms: SmallVec<[_; 8]> = if form.has(Blank::Room) {
            pack.all_rooms().collect()
        } else {
            smallvec![invocation.room]
        };
        let (numbers, topics) = (
            values(Blank::Number, typed.map_or(&pack.offered.numbers, |it| &it.numbers)),
            values(Blank::Topic, typed.map_or(&pack.offered.texts, |it| &it.texts)),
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
