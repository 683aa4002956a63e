use std::sync::Arc;

use super::{MemoryHost, Session};
use crate::game::State;
use crate::pack::Pack;
use crate::value::Base;

/// Commands, and a roll for each draw that they meet, the opening's included.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Route {
    pub(crate) commands: Vec<String>,
    pub(crate) rolls: Vec<u64>,
}

impl Route {
    /// The route to the ending that some commands reach with a seed, if they reach one.
    #[cfg(feature = "cli")]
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

/// The commands with commas between, and the rolls if there are any. A long route loses its middle.
impl std::fmt::Display for Route {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        const ENDS: usize = 30;
        match &self.commands[..] {
            [] => write!(out, "start the game")?,
            all if all.len() <= 2 * ENDS || out.alternate() => write!(out, "{}", all.join(", "))?,
            all => write!(
                out,
                "{}, … {} more …, {}",
                all[..ENDS].join(", "),
                all.len() - 2 * ENDS,
                all[all.len() - ENDS..].join(", ")
            )?,
        }
        let rolls: Vec<_> = self.rolls.iter().map(u64::to_string).collect();
        if rolls.is_empty() { Ok(()) } else { write!(out, " (with --rolls {})", rolls.join(",")) }
    }
}
