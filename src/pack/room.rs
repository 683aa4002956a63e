use super::{Rule, Rules};
use crate::script::{Block, Expr};
use crate::value::{DirectionId, Slot, Span, TextId, Thing};

/// What never changes about a room, besides its [`Identity`](super::Identity).
#[derive(Debug, Default)]
pub(crate) struct Room {
    /// The written exits, then the implied ways back.
    pub(crate) exits: Vec<Exit>,
    /// What stands in this room and in others too: its backdrops, and the doors of its exits.
    pub(crate) shared: Vec<Thing>,
    pub(crate) maze: bool,
    pub(crate) dark: Option<Expr>,
    pub(crate) enter: Rules,
    /// Tried after `enter`, which is then usually the kind's.
    pub(crate) also_enter: Rules,
    /// Counts a visit, if any code asks for the count.
    pub(crate) counting: Block,
}

#[derive(Debug)]
pub(crate) struct Exit {
    pub(crate) direction: DirectionId,
    /// Without one, the exit is unlisted and only says and does.
    pub(crate) to: Option<Thing>,
    pub(crate) lock: Option<Lock>,
    /// Its condition hides the exit. Most exits have no rule, and a large pack is mostly exits.
    pub(crate) rule: Option<Box<Rule>>,
    pub(crate) needs: Option<Box<(Expr, Span)>>,
    pub(crate) otherwise: Option<TextId>,
    /// Whether it is the way back of a written exit, whose span it then has.
    pub(crate) implied: bool,
    pub(crate) one_way: bool,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lock {
    /// The slot is true while locked, and is shared with the way back.
    Key {
        key: Thing,
        locked: Slot,
    },
    Door(Thing),
}

impl Room {
    /// Every rule that an arrival may run.
    pub(crate) fn arrival_rules(&self) -> impl Iterator<Item = &Rule> {
        self.enter.iter().chain(&self.also_enter)
    }

    /// The first exit that has this item as its door.
    pub(crate) fn exit_through(&self, door: Thing) -> Option<&Exit> {
        self.exits.iter().find(|exit| exit.lock == Some(Lock::Door(door)))
    }

    pub(crate) fn exit(&self, direction: DirectionId) -> Option<&Exit> {
        self.exits.iter().find(|exit| exit.direction == direction)
    }
}

impl Exit {
    pub(crate) fn condition(&self) -> Option<&(Expr, Span)> {
        self.rule.as_ref()?.condition.as_ref()
    }
}
