use crate::effects::{Effect, Effects, Target, Term, each_effect};
use crate::game::Action;
use crate::pack::{Meaning, Pack};
use crate::solver::trail::{Stride, Write};
use crate::value::{EndingId, HashSet, OrderedMap, PointId, Slot, Thing, Type};

/// What one action, or one `each_turn` rule after it, changed.
pub(super) struct Deed {
    pub(super) doer: Doer,
    /// By position in the route.
    pub(super) stride: usize,
    /// The room that the stride began in.
    pub(super) room: Thing,
    /// One for each slot that it left with another value.
    pub(super) changes: Vec<Write>,
    pub(super) has_rule: bool,
    pub(super) has_draws: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Doer {
    Player(Option<Action>),
    EachTurn(PointId),
    /// The game ends. It may need more than the last action did.
    Ending,
}

impl Deed {
    /// Those of one stride, the player's first.
    pub(super) fn all_of(
        pack: &Pack,
        stride: &Stride,
        (position, room): (usize, Thing),
    ) -> Vec<Self> {
        let new = |doer, changes| Self {
            doer,
            stride: position,
            room,
            changes,
            has_rule: false,
            has_draws: false,
        };
        let (mut deeds, mut ending) = (Vec::new(), None);
        for parts in stride.parts.chunk_by(|a, b| a.each_turn == b.each_turn) {
            let mut net = OrderedMap::<Slot, Write>::default();
            for write in parts.iter().flat_map(|part| &part.writes) {
                net.entry(write.slot).or_insert(*write).new = write.new;
            }
            ending = net.shift_remove(&Slot::ENDING).or(ending);
            let changes = net.into_values().filter(|it| {
                it.old != it.new
                    && it.slot != Slot::TURNS
                    && !matches!(
                        pack.slots[it.slot].meaning,
                        Meaning::Visited(_) | Meaning::Moved(_)
                    )
            });
            let doer = parts[0].each_turn.map_or(Doer::Player(stride.action), Doer::EachTurn);
            deeds.push(Self {
                has_rule: parts.iter().any(|part| part.rule.is_some()),
                has_draws: parts.iter().any(|part| part.draws > 0),
                ..new(doer, changes.collect())
            });
        }
        if let Some(ending) = ending {
            // An ending with no `when` is the doing of the script that names it.
            let is_named = pack
                .endings
                .entries()
                .any(|(id, it)| EndingId::stored(Some(id)) == ending.new && it.when.is_none());
            if is_named && stride.parts.iter().all(|part| part.each_turn.is_none()) {
                deeds[0].changes.push(ending);
            }
            deeds.push(new(Doer::Ending, vec![ending]));
        }
        deeds
    }

    pub(super) fn action(&self) -> Option<Action> {
        if let Doer::Player(action) = self.doer { action } else { None }
    }

    pub(super) fn change_of(&self, slot: Slot) -> Option<&Write> {
        self.changes.iter().find(|change| change.slot == slot)
    }

    /// Whether it is a wandering monster or the like, which the player cannot plan for.
    pub(super) fn is_accident(&self) -> bool {
        matches!(self.doer, Doer::EachTurn(_)) && self.has_draws
    }

    /// Whether it is a move that opens no lock or door, and starts no scene.
    pub(super) fn is_footstep(&self, pack: &Pack) -> bool {
        let is_notable = |change: &Write| {
            change.slot == Slot::SCENE
                || matches!(pack.slots[change.slot].meaning, Meaning::Lock(_) | Meaning::Flag(..))
        };
        self.action().is_some()
            && self.change_of(Slot::HERE).is_some()
            && !self.changes.iter().any(is_notable)
    }
}

/// The numbers that are worked out from their own old value, such as a score. The deeds that add
/// to one can come in any order.
pub(super) fn counters(pack: &Pack, effects: &Effects) -> HashSet<Slot> {
    let mut counters = HashSet::new();
    for block in effects.blocks() {
        each_effect(block, &mut |effect, _| {
            if let Effect::Set(Target::Slot(slot), value) = *effect
                && pack.slots[slot].of == Type::NUMBER
                && effects
                    .terms
                    .inside([value])
                    .iter()
                    .any(|&it| effects.terms[it] == Term::Slot(slot))
            {
                counters.insert(slot);
            }
        });
    }
    counters
}
