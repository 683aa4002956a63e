//! The slots that the lowered form says a step may read.

use fixedbitset::FixedBitSet;

use crate::effects::{Block, Effect, Effects, Operator, Stop, Term, each_effect};
use crate::pack::{Flag, Layout, Pack};
use crate::value::{Id, RoutineId, SceneId, Slot, TermId};

pub(super) struct Reads<'a> {
    pack: &'a Pack,
    effects: &'a Effects,
    of_term: Vec<FixedBitSet>,
    /// What decides whether an item is in reach, with every room's darkness.
    of_scope: FixedBitSet,
}

impl<'a> Reads<'a> {
    pub(super) fn new(pack: &'a Pack, effects: &'a Effects) -> Self {
        let places = || pack.all_items().map(Layout::place);
        let flags = |flag| pack.all_items().map(move |item| pack.layout.flag(flag, item));
        let fittings =
            || pack.items.iter().filter_map(|it| it.switch).chain(pack.seat.map(|it| it.within));
        let scope = || {
            places()
                .chain(flags(Flag::Open))
                .chain(flags(Flag::Light))
                .chain(fittings())
                .map(Id::index)
        };
        let mut of_term: Vec<FixedBitSet> = Vec::new();
        for id in effects.terms.ids() {
            let (term, mut own) = (&effects.terms[id], FixedBitSet::new());
            match *term {
                Term::Slot(slot) => own.extend([slot.index()]),
                Term::Property(property, _) => own.extend(
                    pack.things
                        .ids()
                        .filter_map(|it| pack.property_slot(property, it))
                        .map(Id::index),
                ),
                Term::Within(_) | Term::Contents(_) => own.extend(places().map(Id::index)),
                Term::InReach(_) | Term::InView(_) | Term::HasLight | Term::LightIn(_) => {
                    own.extend(scope());
                }
                Term::LockedIn(_) => {
                    own.extend(scope().chain(
                        pack.all_items().map(|it| pack.layout.flag(Flag::Locked, it).index()),
                    ));
                }
                _ => {}
            }
            term.children().for_each(|child| own.union_with(&of_term[child.index()]));
            of_term.push(own);
        }
        let mut of_scope: FixedBitSet = scope().collect();
        for room in pack.all_rooms() {
            of_scope.union_with(&of_term[effects.is_dark(pack, room).index()]);
        }
        Self { pack, effects, of_term, of_scope }
    }

    /// For a step that starts in `scene`. `None` stands for the actions that have no operator.
    pub(super) fn of(&self, operator: Option<&Operator>, scene: Option<SceneId>) -> FixedBitSet {
        let effects = self.effects;
        // The step itself reads these, to count the turn and to know where the game waits.
        let own = [Slot::TURNS, Slot::ENDING, Slot::SCENE, Slot::HERE];
        let mut slots: FixedBitSet =
            own.into_iter().chain(self.pack.seat.map(|it| it.within)).map(Id::index).collect();
        let mut pending = vec![effects.each_turn, effects.at_wait];
        pending.extend(scene.map(|scene| effects.menus[scene]));
        let guards = operator.map_or(&effects.idle_guards[..], |operator| &operator.needs);
        for guard in guards {
            slots.union_with(&self.of_term[guard.index()]);
        }
        let asks_reach =
            |&need: &TermId| matches!(effects.terms[need], Term::InReach(_) | Term::InView(_));
        if operator.is_none() || guards.iter().any(asks_reach) {
            slots.union_with(&self.of_scope);
        }
        operator.inspect(|operator| self.add(&operator.body, &mut slots, &mut pending));
        let mut seen = FixedBitSet::with_capacity(effects.routines.len());
        while let Some(routine) = pending.pop() {
            if !seen.put(routine.index()) {
                self.add(effects.body(routine), &mut slots, &mut pending);
            }
        }
        slots
    }

    /// Adds what a block reads to `slots`, and the routines that can follow it to `pending`.
    fn add(&self, block: &Block, slots: &mut FixedBitSet, pending: &mut Vec<RoutineId>) {
        let (pack, effects) = (self.pack, self.effects);
        each_effect(block, &mut |effect, _| {
            effect.terms().for_each(|term| slots.union_with(&self.of_term[term.index()]));
            match *effect {
                Effect::Call(routine) => pending.push(routine),
                Effect::Stop(Stop::Room(room)) => {
                    let known = effects.terms.thing(room);
                    let rooms = pack.all_rooms().filter(|&it| known.is_none_or(|room| room == it));
                    pending.extend(rooms.map(|room| effects.room_arrival(pack, room)));
                    pending.push(effects.at_goto);
                }
                Effect::Stop(Stop::Scene(id)) => {
                    pending.extend([
                        effects.at_goto,
                        effects.scene_arrivals[id],
                        effects.menus[id],
                    ]);
                }
                Effect::Stop(Stop::Leave) => pending.push(effects.leaving),
                Effect::Stop(Stop::End(ending)) => pending.push(effects.endings[ending]),
                _ => {}
            }
        });
    }
}
