use super::Value;

/// An index into one of a pack's tables.
pub(crate) trait Id: Copy {
    fn new(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(pub(crate) u32);

        impl Id for $name {
            fn new(index: usize) -> Self {
                Self(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    DirectionId,
    EndingId,
    FormulaId,
    KindId,
    /// One action of a game, as guarded effects.
    OperatorId,
    /// A piece of a pack that play can reach: a text, choice, rule, row or ending.
    PointId,
    PropertyId,
    /// Holds a `let`, a parameter or a command's noun during one step. Nothing in a pack can call
    /// itself, so each gets a register of its own and there is no stack.
    Register,
    /// Guarded effects that several places share.
    RoutineId,
    SceneId,
    ScriptId,
    /// One value of the state.
    Slot,
    TableId,
    /// A condition or a value of guarded effects.
    TermId,
    TextId,
    /// Holds a value during one step of guarded effects.
    VariableId,
    VerbId,
}

impl SceneId {
    /// The scene that is waiting, or none, as [`Slot::SCENE`] holds it.
    pub(crate) fn stored(scene: Option<Self>) -> Value {
        Value(scene.map_or(0, |scene| i64::from(scene.0) + 1))
    }
}

impl EndingId {
    /// The ending that was reached, or none, as [`Slot::ENDING`] holds it.
    pub(crate) fn stored(ending: Option<Self>) -> Value {
        Value(ending.map_or(0, |ending| i64::from(ending.0) + 1))
    }
}

impl KindId {
    /// The kind of plain items, whose properties and rules every item shares.
    pub(crate) const ITEMS: Self = Self(0);
    pub(crate) const ROOMS: Self = Self(1);
}

impl Register {
    pub(crate) const ITEM: Self = Self(0);
    pub(crate) const OTHER: Self = Self(1);
    pub(crate) const ROOM: Self = Self(2);
    pub(crate) const NUMBER: Self = Self(3);
    pub(crate) const TOPIC: Self = Self(4);
    pub(crate) const ANSWER: Self = Self(5);
    /// How many registers the engine itself fills.
    pub(crate) const FIXED: u32 = 6;
}

impl Slot {
    /// The scene that is waiting, plus one; 0 in a room.
    pub(crate) const SCENE: Self = Self(0);
    pub(crate) const HERE: Self = Self(1);
    /// The ending that was reached, plus one; 0 while the game goes on.
    pub(crate) const ENDING: Self = Self(2);
    pub(crate) const TURNS: Self = Self(3);
    pub(crate) const EQUIPPED: Self = Self(4);
    /// Where the first item is. The other items' places follow it.
    pub(crate) const FIRST_PLACE: Self = Self(5);

    pub(crate) fn plus(self, offset: usize) -> Self {
        Self(self.0 + offset as u32)
    }
}
