use fixedbitset::FixedBitSet;

use crate::value::{Id, Thing, VerbId};

/// Narrows the actions on offer to those that a search has a use for: where the engine has
/// something to do, or where some rule has an effect.
#[derive(Clone, Debug, Default)]
pub(crate) struct Focus {
    /// The verbs to list at all.
    pub(crate) verbs: FixedBitSet,
    /// Those that have an effect wherever they are used, and on whatever.
    pub(crate) everywhere: FixedBitSet,
    /// For each item and room, the verbs that its own rules give an effect.
    pub(crate) effects: Vec<FixedBitSet>,
    /// The items to list verbs for.
    pub(crate) items: FixedBitSet,
    /// Those of them that there is no more use for once they are held.
    pub(crate) spare: FixedBitSet,
}

impl Focus {
    #[inline]
    pub(crate) fn has_effect(&self, thing: Thing, verb: VerbId) -> bool {
        self.effects[thing.index()].contains(verb.index())
    }
}
