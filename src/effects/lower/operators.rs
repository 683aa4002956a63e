//! Finds every action that can do anything, and lowers each to an operator.

use super::lowering::Lowering;
use super::rules::Command;
use crate::effects::{Block, Effect, Operator, Term, Trigger, each_effect};
use crate::game::Invocation;
use crate::pack::{Standard, Step};
use crate::value::{IdVec, OperatorId, OrderedSet, RoutineId, Slot, TermId, Thing, VerbId};
use crate::words::{Blank, Blanks};

#[derive(Default)]
pub(super) struct Operators {
    pub(super) all: IdVec<OperatorId, Operator>,
    pub(super) idle_guards: OrderedSet<TermId>,
    pub(super) read_by_listing: Vec<TermId>,
    /// The routines whose guards are already among the idle ones.
    idle_routines: OrderedSet<RoutineId>,
}

impl Operators {
    pub(super) fn of(lowering: &mut Lowering<'_>) -> Self {
        let (pack, mut operators) = (lowering.pack, Self::default());
        operators.scenes(lowering);
        for &verb in pack.offered.turns.iter().chain(&pack.offered.free) {
            let available = allows(lowering, verb);
            if verb == Standard::Go.id() {
                operators.exits(lowering, available);
            } else if available != TermId::FALSE {
                for form in pack.verbs[verb].typed_forms() {
                    operators.form(lowering, verb, form, available);
                }
            }
        }
        operators
    }

    fn scenes(&mut self, lowering: &mut Lowering<'_>) {
        for (id, scene) in lowering.pack.scenes.entries() {
            let available = lowering.is_in(Some(id));
            for (choice, position) in scene.choices.iter().zip(0..).filter(|(it, _)| !it.fallback) {
                let (items, list) = lowering.items_of(choice);
                self.read_by_listing.extend(list);
                for (item, is_listed) in items {
                    let trigger = Trigger::Choice(id, position, item);
                    self.all.push(operator(
                        lowering,
                        trigger,
                        available,
                        !choice.free,
                        |lowering| {
                            lowering.choose(choice, item);
                            lowering.fall_back(id);
                            vec![is_listed]
                        },
                    ));
                }
            }
            if let Some(ask) = &scene.ask {
                self.all.push(operator(
                    lowering,
                    Trigger::Answer(id),
                    available,
                    true,
                    |lowering| {
                        self.read_by_listing.extend(lowering.answer(ask));
                        lowering.fall_back(id);
                        Vec::new()
                    },
                ));
            }
        }
    }

    fn exits(&mut self, lowering: &mut Lowering<'_>, allowed: TermId) {
        let (pack, here) = (lowering.pack, lowering.slot(Slot::HERE));
        let takes_turn = !pack.verbs[Standard::Go.id()].free;
        for room in pack.all_rooms() {
            let is_here = lowering.terms.equals(here, room.value());
            let available = lowering.terms.all(&[is_here, allowed]);
            for exit in
                pack.room(room).exits.iter().filter(|_| lowering.work_left > 0).collect::<Vec<_>>()
            {
                let trigger = Trigger::Exit(room, exit.direction);
                self.all.push(operator(lowering, trigger, available, takes_turn, |lowering| {
                    lowering.go(room, exit);
                    Vec::new()
                }));
            }
        }
    }

    /// Pairs of things are many, and most do nothing. So each thing is first tried beside an
    /// unknown partner that has no rules, and only the pairs that this leaves open are lowered.
    fn form(&mut self, lowering: &mut Lowering<'_>, verb: VerbId, form: Blanks, available: TermId) {
        let pack = lowering.pack;
        let filling = |blank| if form.has(blank) { None } else { Some(Thing::NOTHING) };
        let try_with = |this: &mut Self, lowering: &mut Lowering<'_>, item, other, room| {
            if lowering.work_left == 0 {
                return false;
            }
            let operator = verb_operator(lowering, (verb, form, available), [item, other, room]);
            let is_whole = item.is_some() && other.is_some() && room.is_some();
            let is_active = lowering.is_active(&operator.body);
            if is_whole && (is_active || form == Blanks::default()) {
                this.all.push(operator);
            } else if !is_active {
                this.idle_guards.extend(operator.needs.iter().copied());
                this.note_idle(lowering, &operator.body);
            }
            is_active && lowering.work_left > 0
        };
        let (item, other, room) =
            (filling(Blank::Item), filling(Blank::Other), filling(Blank::Room));
        if item.is_some() && room.is_some() {
            try_with(self, lowering, item, other, room);
            return;
        }
        if !lowering.spend(pack.things.len() / 16) {
            return;
        }
        let rooms: Vec<_> = room.map_or_else(|| pack.all_rooms().collect(), |none| vec![none]);
        let is_general = try_with(self, lowering, item, other, room);
        let is_special = |thing: Thing| is_special(pack, thing, verb);
        let candidates = || pack.all_items().filter(|&thing| is_general || is_special(thing));
        let items: Vec<_> = item.map_or_else(|| candidates().collect(), |none| vec![none]);
        let mut pairs = Vec::new();
        if other.is_some() {
            pairs.extend(items.into_iter().map(|item| (item, Thing::NOTHING)));
        } else {
            let items: OrderedSet<_> = items
                .into_iter()
                .filter(|&item| try_with(self, lowering, Some(item), None, room))
                .collect();
            let others: Vec<_> = candidates()
                .filter(|&other| try_with(self, lowering, None, Some(other), room))
                .collect();
            let special_others: Vec<_> =
                others.iter().copied().filter(|&it| is_special(it)).collect();
            let all: Vec<_> = pack.all_items().collect();
            for &item in &all {
                let partners = match (items.contains(&item), is_special(item)) {
                    (true, true) => &all,
                    (true, false) => &others,
                    (false, _) => &special_others,
                };
                pairs.extend(partners.iter().map(|&other| (item, other)));
                if pairs.len() > MOST_PAIRS {
                    lowering.work_left = 0;
                    return;
                }
            }
        }
        for (item, other) in pairs {
            for &room in &rooms {
                try_with(self, lowering, Some(item), Some(other), Some(room));
                if lowering.work_left == 0 {
                    return;
                }
            }
        }
    }

    fn note_idle(&mut self, lowering: &Lowering<'_>, block: &Block) {
        let mut blocks = vec![block];
        while let Some(block) = blocks.pop() {
            each_effect(block, &mut |effect, _| {
                self.idle_guards.extend(effect.terms());
                if let Effect::Call(routine) = *effect
                    && self.idle_routines.insert(routine)
                {
                    blocks.push(&lowering.routines[routine].body);
                }
            });
        }
    }
}

/// More pairs than this could not be lowered within any budget.
const MOST_PAIRS: usize = 4_000_000;

/// Whether naming this thing can bring a rule, a text or an exit into a verb, or into one that it performs.
fn is_special(pack: &crate::pack::Pack, thing: Thing, verb: VerbId) -> bool {
    let has_risky_text = pack.things[thing].text.is_some_and(|text| pack.texts[text].risky);
    let mut steps = pack.verbs[verb].definition().into_iter().flat_map(|it| it.steps);
    has_risky_text
        || pack.verbs[verb].authored && pack.reactions(thing, verb).next().is_some()
        || steps.any(|step: &Step| {
            pack.item(thing).door && step.may_go()
                || step.performs(&|inner| is_special(pack, thing, inner.verb()))
        })
}

/// Whether a verb can be used where the game waits.
fn allows(lowering: &mut Lowering<'_>, verb: VerbId) -> TermId {
    let pack = lowering.pack;
    if pack.verbs[verb].free {
        return TermId::TRUE;
    }
    if !lowering.spend(pack.scenes.len() / 16) {
        return TermId::FALSE;
    }
    let scenes = pack.scenes.entries().filter(|(_, scene)| scene.verbs.contains(&verb));
    let places =
        (!pack.rooms.is_empty()).then_some(None).into_iter().chain(scenes.map(|(id, _)| Some(id)));
    let places: Vec<_> = places.map(|scene| lowering.is_in(scene)).collect();
    lowering.terms.any(&places)
}

/// `things` are the item, the other and the room. `None` stands for any that has no rules.
fn verb_operator(
    lowering: &mut Lowering<'_>,
    (verb, form, available): (VerbId, Blanks, TermId),
    things: [Option<Thing>; 3],
) -> Operator {
    let [item, other, room] = things.map(Option::unwrap_or_default);
    let trigger = Trigger::Verb(Invocation { room, ..Invocation::new(verb, item, other) }, form);
    let [item, other, room] =
        things.map(|thing| thing.map_or(TermId::UNKNOWN, |it| lowering.terms.constant(it.value())));
    let mut typed =
        |blank, term| if form.has(blank) { lowering.terms.add(term) } else { TermId::FALSE };
    let (number, topic) =
        (typed(Blank::Number, Term::TypedNumber), typed(Blank::Topic, Term::TypedText));
    let command = Command { verb, item, other, room, number, topic };
    let definition = &lowering.pack.verbs[verb];
    operator(lowering, trigger, available, !definition.free, |lowering| {
        lowering.span = definition.key.span;
        let needs = lowering.prerequisites(command);
        lowering.perform(command);
        if lowering.has_fallbacks {
            lowering.fall_back_after(verb);
        }
        needs
    })
}

/// `lower` emits the body, and returns what the action needs before that runs.
fn operator(
    lowering: &mut Lowering<'_>,
    trigger: Trigger,
    available: TermId,
    takes_turn: bool,
    lower: impl FnOnce(&mut Lowering<'_>) -> Vec<TermId>,
) -> Operator {
    let mut needs = Vec::new();
    lowering.spend(1);
    let ((body, _), _) = lowering.frame(|lowering| {
        lowering.assume(available, true);
        lowering.block(|lowering| needs = lower(lowering))
    });
    // The plain refusals that a body opens with are its preconditions.
    let mut body = body.into_vec();
    let refusals = body
        .iter()
        .map_while(|(effect, _)| effect.refusal().filter(|&guard| lowering.terms.is_pure(guard)));
    let refusals: Vec<_> = refusals.collect();
    body.drain(..refusals.len());
    needs.extend(refusals.into_iter().map(|guard| lowering.terms.not(guard)));
    needs.retain(|&need| need != TermId::TRUE);
    Operator { trigger, available, needs: needs.into(), takes_turn, body: body.into() }
}
