//! Lowers a whole game, with what the step does around every action, as `game::step` runs it.

use super::lowering::{Context, Lowering};
use super::operators::Operators;
use crate::effects::{Effect, Effects, Origin, Stop};
use crate::pack::{Outcome, Pack};
use crate::value::{EndingId, RoutineId, Slot};

const EXIT_WORK: usize = 4;

impl Effects {
    /// `None` if that takes more than so much work, which is counted in terms and effects.
    /// Otherwise also the work that it took.
    pub(crate) fn of(pack: &Pack, work: usize) -> Option<(Self, usize)> {
        let mut lowering = Lowering::new(pack, false, work);
        let it = &mut lowering;
        // An exit takes more work than the few effects that it leaves. It is paid for first, so that
        // a map that is too large is given up at once.
        it.spend(EXIT_WORK * pack.rooms.iter().map(|room| room.exits.len()).sum::<usize>());
        let opening = it.root(|it| it.statements(&pack.header.opening));
        let each_turn = it.root(|it| pack.each_turn.iter().for_each(|rules| it.fire_first(rules)));
        let at_goto = it.root(|it| it.test_endings(true));
        let at_wait = it.root(|it| {
            it.test_endings(false);
            it.say(pack.header.status);
        });
        let leaving = it.root(Lowering::leave_scene);
        let (mut room_arrivals, mut darkness) = (Vec::new(), Vec::new());
        for room in pack.all_rooms() {
            room_arrivals.push(it.arrival(room).routine?);
            let here = it.terms.constant(room.value());
            darkness.push(it.within(Context::Here, here, |it| it.is_dark(room)));
        }
        let scene_arrivals = pack.scenes.ids().map(|id| it.root(|it| it.enter_scene(id))).collect();
        let menus = pack.scenes.ids().map(|id| it.root(|it| it.menu(id))).collect();
        let endings = pack.endings.ids().map(|id| it.root(|it| it.end(id))).collect();
        let operators = Operators::of(it);
        let steps = operators.all.iter().map(|operator| it.steps(&operator.body));
        let most_steps = steps.chain(it.routines.iter().map(|it| it.steps)).fold(0.0, f64::max);
        let effects = Self {
            terms: lowering.terms,
            routines: lowering.routines,
            variables: lowering.variables as usize,
            operators: operators.all,
            idle_guards: operators.idle_guards.into_iter().collect(),
            read_by_listing: operators.read_by_listing,
            darkness,
            opening,
            each_turn,
            at_goto,
            at_wait,
            leaving,
            room_arrivals,
            scene_arrivals,
            menus,
            endings,
            most_steps,
        };
        (lowering.work_left > 0).then(|| (effects, work - lowering.work_left))
    }
}

impl Lowering<'_> {
    fn root(&mut self, lower: impl FnOnce(&mut Self)) -> RoutineId {
        let ((body, _), _) = self.frame(|lowering| lowering.block(lower));
        self.routine(Origin::Engine, body)
    }

    fn test_endings(&mut self, losing_only: bool) {
        let pack = self.pack;
        for &id in &pack.watched_endings {
            let ending = &pack.endings[id];
            if !losing_only || ending.outcome == Outcome::Lose {
                self.span = ending.when.as_ref().map_or(ending.key.span, |(_, span)| *span);
                let is_due = self.condition(ending.when.as_ref());
                self.stop_if(is_due, Stop::End(id));
            }
        }
    }

    fn end(&mut self, id: EndingId) {
        let ending = &self.pack.endings[id];
        self.span = ending.key.span;
        self.set_slot(Slot::ENDING, EndingId::stored(Some(id)));
        self.emit(Effect::Reach(ending.point));
        self.say(ending.text);
        self.narrate();
    }
}
