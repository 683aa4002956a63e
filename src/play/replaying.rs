//! Types a route into a new game.

use std::sync::Arc;

use super::{MemoryHost, Route, Session};
use crate::game::State;
use crate::pack::Pack;
use crate::value::Base;

impl Route {
    /// The route to the ending that some commands reach with a seed, if they reach one.
    #[cfg(feature = "page")]
    pub(crate) fn played(pack: &Arc<Pack>, seed: u64, commands: &[String]) -> Option<Self> {
        let (mut session, mut host) =
            (Session::new(Arc::clone(pack), seed, &[]), MemoryHost::default());
        session.log = Some(super::step_log::StepLog::default());
        session.begin().ok()?;
        for command in commands {
            session.send(command, &mut host);
        }
        session.log?.routes().pop()
    }

    /// Types the route into a new game. Returns that game and whether the last line met a fault,
    /// unless some line was not understood.
    pub(crate) fn replay(&self, pack: &Arc<Pack>) -> Option<(Session, bool)> {
        let (mut session, mut host) =
            (Session::new(Arc::clone(pack), 0, &self.rolls), MemoryHost::default());
        let Ok(mut reply) = session.begin() else {
            return self.commands.is_empty().then_some((session, true));
        };
        for command in &self.commands {
            reply = Some(session.send(command, &mut host)).filter(|reply| reply.understood)?;
        }
        Some((session, reply.fault.is_some()))
    }

    #[cfg(feature = "page")]
    pub(crate) fn wins(&self, pack: &Arc<Pack>) -> bool {
        let ending = self.replay(pack).and_then(|(session, _)| session.state.ending());
        ending.is_some_and(|ending| pack.is_win(ending))
    }

    /// Whether typing it leads to a state, whose texts and lists may be numbered differently.
    pub(crate) fn leads_to(&self, pack: &Arc<Pack>, state: &State, meets_a_fault: bool) -> bool {
        self.replay(pack).is_some_and(|(session, has_faulted)| {
            let mut plain =
                pack.slots.entries().filter(|(_, it)| !it.of.list && it.of.base != Base::Text);
            (has_faulted || !meets_a_fault)
                && plain.all(|(slot, _)| session.state.get(slot) == state.get(slot))
        })
    }
}
