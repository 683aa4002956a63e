//! Notices a menu that has run out, where the player would otherwise wait in silence.

use super::Session;
use crate::game::{self, Action, Offers, Silent, Step};

impl Session {
    /// Whether the waiting scene shows no choice, asks nothing and allows no verb that could go on.
    pub(super) fn has_run_out(&mut self) -> bool {
        let pack = std::sync::Arc::clone(&self.pack);
        let scene = self.state.scene().filter(|_| self.state.ending().is_none());
        let Some(scene) = scene.map(|scene| &pack.scenes[scene]) else { return false };
        let mut reader = self.reader();
        if scene.verbs.iter().any(|&verb| !pack.verbs[verb].free)
            || !reader.menu().is_empty()
            || scene.ask.iter().any(|ask| match ask.options {
                Some(_) => !reader.options(ask).is_empty(),
                None => reader.bounds(ask).is_none_or(|[min, max]| min <= max),
            })
        {
            return false;
        }
        let mut offers = Offers::default();
        offers.list(&mut reader);
        !offers.actions.into_iter().any(|action| self.could_go_on(action))
    }

    /// Tries a free action and takes it back. Any change or draw may bring a choice back, and so
    /// may a topic or a number other than those on offer.
    fn could_go_on(&mut self, action: Action) -> bool {
        if let Action::Do(invocation) = action
            && invocation.topic.or(invocation.number).is_some()
            && self.pack.verbs[invocation.verb].authored
        {
            return true;
        }
        let (state, mut dice) = (&mut self.state, self.dice.clone());
        let (mark, heap) = (state.journal().len(), state.heap.mark());
        let step = game::step(&self.pack, state, action, &mut dice, &mut Silent);
        let has_changed = state.journal()[mark..].iter().any(|&(slot, old)| state.get(slot) != old);
        state.rewind(mark);
        state.heap.truncate(heap);
        step == Step::Done && (has_changed || dice != self.dice)
    }
}
