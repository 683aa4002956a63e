//! Lowers entering and leaving scenes, choices and answers, as `game::scenes` runs them.

use super::lowering::{Lowering, Shared};
use crate::effects::{Opaque, Stop, Target, Term};
use crate::pack::{Ask, Choice, Message, Scene};
use crate::script::Expr;
use crate::value::{HashMap, Register, SceneId, Slot, TermId, Thing, Value, VerbId};

impl Lowering<'_> {
    pub(super) fn is_in(&mut self, scene: Option<SceneId>) -> TermId {
        let held = self.slot(Slot::SCENE);
        self.terms.equals(held, SceneId::stored(scene))
    }

    pub(super) fn drop_scene(&mut self) {
        let dropping = self.share(Shared::DroppingScene, |lowering| {
            let mut arms = lowering.arms();
            for (id, scene) in lowering.pack.scenes.entries() {
                if !scene.variables.is_empty() {
                    let is_in = lowering.is_in(Some(id));
                    lowering.arm(&mut arms, is_in, |lowering| {
                        scene
                            .variables
                            .iter()
                            .for_each(|&(_, slot)| lowering.set_slot(slot, Value::ZERO));
                    });
                }
            }
            lowering.close(arms);
            TermId::UNKNOWN
        });
        self.call(dropping);
        self.set_slot(Slot::SCENE, SceneId::stored(None));
    }

    pub(super) fn leave_scene(&mut self) {
        let is_in_a_room = self.is_in(None);
        let is_in_a_scene = self.terms.not(is_in_a_room);
        self.when(is_in_a_scene, |lowering| {
            lowering.drop_scene();
            lowering.forget_calls();
            lowering.look();
        });
    }

    pub(super) fn enter_scene(&mut self, id: SceneId) {
        let scene = &self.pack.scenes[id];
        self.span = scene.key.span;
        self.drop_scene();
        self.set_slot(Slot::SCENE, SceneId::stored(Some(id)));
        let (parameters, locals) = scene.variables.split_at(scene.parameters.len());
        for (position, &(_, slot)) in parameters.iter().enumerate() {
            let argument = self.terms.add(Term::Variable(self.argument_of(id, position)));
            self.set(Target::Slot(slot), argument);
        }
        if scene.ends_calls {
            self.forget_calls();
        }
        self.statements(&scene.counting);
        for (&(_, slot), start) in locals.iter().zip(&scene.locals) {
            let start = self.term(start);
            self.set(Target::Slot(slot), start);
        }
        self.say_and_do(&scene.entry);
        self.fall_back(id);
    }

    /// Takes the fallbacks of the scene that the game is in.
    pub(super) fn fall_back(&mut self, id: SceneId) {
        let scene = &self.pack.scenes[id];
        if !scene.has_fallback || self.is_past_reach() {
            return;
        }
        let fallbacks = self.share(Shared::Fallbacks(id), |lowering| {
            for fallback in scene.choices.iter().filter(|choice| choice.fallback) {
                lowering.span = fallback.key.span;
                let shows_any = lowering.shows_any(scene);
                let parts = [lowering.terms.not(shows_any), lowering.applies(&fallback.rule)];
                let is_due = lowering.terms.all(&parts);
                lowering.when(is_due, |lowering| {
                    for slot in fallback.rule.spent.into_iter().chain([fallback.chosen]) {
                        lowering.set_slot(slot, Value::TRUE);
                    }
                    lowering.say_and_do(&fallback.rule);
                });
            }
            TermId::UNKNOWN
        });
        self.call(fallbacks);
    }

    /// Takes the fallbacks of whichever scene has allowed a verb that takes a turn.
    pub(super) fn fall_back_after(&mut self, verb: VerbId) {
        let mut arms = self.arms();
        for (id, scene) in self.pack.scenes.entries() {
            if scene.has_fallback && scene.verbs.contains(&verb) {
                let is_in = self.is_in(Some(id));
                self.arm(&mut arms, is_in, |lowering| lowering.fall_back(id));
            }
        }
        self.close(arms);
    }

    /// The step works out every choice's condition, so a fault in any of them is met.
    fn shows_any(&mut self, scene: &Scene) -> TermId {
        let mut shown = Vec::new();
        for choice in scene.choices.iter().filter(|choice| !choice.fallback) {
            let (items, list) = self.items_of(choice);
            list.inspect(|&list| self.evaluate(list));
            for (item, is_listed) in items {
                let parts = [is_listed, self.shows(choice, item)];
                let is_shown = self.terms.all(&parts);
                self.evaluate(is_shown);
                shown.push(is_shown);
            }
        }
        self.terms.any(&shown)
    }

    /// Each item that a choice may be repeated for, and the condition under which it is. Also the
    /// list, if it has one.
    pub(super) fn items_of(&mut self, choice: &Choice) -> (Vec<(Thing, TermId)>, Option<TermId>) {
        let Some(each) = &choice.each else { return (vec![(Thing::NOTHING, TermId::TRUE)], None) };
        let list = self.term(each);
        if !self.spend(self.pack.layout.items / 4) {
            return (Vec::new(), Some(list));
        }
        let members = self.members(list).filter(|_| self.terms.is_pure(list)).map(|members| {
            let mut conditions: HashMap<Value, Vec<TermId>> = HashMap::new();
            for (member, is_there) in members {
                conditions.entry(member).or_default().push(is_there);
            }
            conditions
        });
        let items = self.pack.all_items().filter_map(|item| {
            let is_listed = match &members {
                Some(conditions) => self.terms.any(conditions.get(&item.value())?),
                None => self.terms.opaque(Opaque::Safe, &[list]),
            };
            (is_listed != TermId::FALSE).then_some((item, is_listed))
        });
        (items.collect(), Some(list))
    }

    fn shows(&mut self, choice: &Choice, item: Thing) -> TermId {
        if choice.fallback {
            return TermId::FALSE;
        }
        let term = self.terms.constant(item.value());
        self.bind(Register::ITEM, term);
        self.unspent_and_holds(choice.spent(item), &choice.rule)
    }

    pub(super) fn choose(&mut self, choice: &Choice, item: Thing) {
        self.span = choice.key.span;
        let mut shows = self.shows(choice, item);
        // The step tests this before it counts the turn, which effects have no way to say.
        if self.terms.inside([shows]).iter().any(|&it| self.terms[it] == Term::Slot(Slot::TURNS)) {
            shows = self.terms.opaque(Opaque::Safe, &[shows]);
        }
        let is_hidden = self.terms.not(shows);
        self.stop_if(is_hidden, Stop::Refuse);
        let needs = self.condition(choice.needs.as_ref());
        self.require(needs, choice.otherwise, Message::Refused);
        for slot in choice.spent(item).into_iter().chain([choice.chosen]) {
            self.set_slot(slot, Value::TRUE);
        }
        self.say_and_do(&choice.rule);
    }

    /// Returns what listing the answers works out: the question's bounds and its options.
    pub(super) fn answer(&mut self, ask: &Ask) -> impl Iterator<Item = TermId> + use<> {
        self.span = ask.span;
        let bounds = ask.bounds.as_ref().map(|bounds| self.pair(bounds));
        let answer = match bounds {
            Some(bounds) => {
                let (any, variable) = (self.terms.add(Term::Answer(bounds)), self.new_variable());
                self.set(Target::Variable(variable), any);
                self.terms.add(Term::Variable(variable))
            }
            None if ask.options.is_some() => TermId::UNKNOWN,
            None => self.terms.add(Term::TypedText),
        };
        self.bind(Register::ANSWER, answer);
        let options = ask.options.as_ref().map(|options| self.require_option(ask, options, answer));
        let needs = self.condition(ask.needs.as_ref());
        self.require(needs, ask.otherwise, Message::Refused);
        self.say_and_do(&ask.rule);
        bounds.into_iter().flatten().chain(options)
    }

    /// Refuses unless the answer is in the list, which it returns.
    fn require_option(&mut self, ask: &Ask, options: &Expr, answer: TermId) -> TermId {
        let listed = self.term(options);
        let is_option = self.terms.opaque(Opaque::Safe, &[listed, answer]);
        self.require(is_option, ask.otherwise, Message::NoSuchChoice);
        let option = self.terms.add(Term::Member(listed));
        let option = self.hold(option);
        self.bind(Register::ANSWER, option);
        listed
    }

    /// Meets any fault in what a scene shows while it waits.
    pub(super) fn menu(&mut self, id: SceneId) {
        let scene = &self.pack.scenes[id];
        self.span = scene.key.span;
        if !scene.waits() {
            return self.stop(Stop::Fault);
        }
        if !scene.risky {
            return;
        }
        self.say(scene.text);
        for choice in &scene.choices {
            let (items, list) = self.items_of(choice);
            list.inspect(|&list| self.evaluate(list));
            for (item, is_listed) in items {
                let parts = [is_listed, self.shows(choice, item)];
                let is_shown = self.terms.all(&parts);
                self.when(is_shown, |lowering| lowering.say(Some(choice.text)));
            }
        }
        let limits =
            scene.ask.iter().flat_map(|ask| ask.bounds.iter().flatten().chain(&ask.options));
        let limits: Vec<_> = limits.map(|limit| self.term(limit)).collect();
        if !limits.is_empty() {
            let sort = if scene.choices.is_empty() { Opaque::MayFault } else { Opaque::Safe };
            let has_no_answer = self.terms.opaque(sort, &limits);
            self.evaluate(has_no_answer);
        }
    }
}
