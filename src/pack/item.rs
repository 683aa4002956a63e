use super::{Flag, Key, Pronoun, Reactions};
use crate::value::{HashSet, IdVec, KindId, PropertyId, Slot, TextId, Thing, Type, Value};

/// What never changes about an item, besides its [`Identity`](super::Identity).
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Item {
    /// Also true of scenery and doors.
    pub(crate) fixed: bool,
    /// Whether its `at` is a list. While it is in the first of those rooms, it is in all of them.
    pub(crate) backdrop: bool,
    pub(crate) transparent: bool,
    /// Also true of a vehicle.
    pub(crate) enterable: bool,
    pub(crate) vehicle: bool,
    pub(crate) in_dark: bool,
    pub(crate) has_parts: bool,
    /// Its `part_of`, or `nothing`. It is a part for as long as that is its place.
    pub(crate) whole: Thing,
    pub(crate) capacity: Option<u32>,
    /// The slot of its `on`.
    pub(crate) switch: Option<Slot>,
    pub(crate) initial: Option<Initial>,
    pub(crate) scenery: bool,
    pub(crate) wearable: bool,
    pub(crate) container: bool,
    pub(crate) surface: bool,
    pub(crate) openable: bool,
    /// Whether some exit has it as its `door`.
    pub(crate) door: bool,
    pub(crate) key: Option<Thing>,
    /// `None` unless it is a person.
    pub(crate) pronoun: Option<Pronoun>,
}

/// The paragraph that stands for an item until it is first moved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Initial {
    pub(crate) text: TextId,
    pub(crate) moved: Slot,
}

/// The items that use the rarer keys, so that a pack without any spends no time on them.
#[derive(Debug, Default)]
pub(crate) struct Rarities {
    pub(crate) enterables: Vec<Thing>,
    pub(crate) initials: Vec<(Thing, Initial)>,
    /// Items and rooms.
    pub(crate) changing_names: Vec<(Thing, TextId)>,
    /// The first of each set of copies that scripts use without regard to their order.
    pub(crate) unordered_copies: Vec<Thing>,
    /// The slots of the choices that some `chosen(…)` reads.
    pub(crate) asked_choices: HashSet<Slot>,
    /// Whether `==` is used on lists of texts, which are equal only to the letter.
    pub(crate) compares_text_lists: bool,
    pub(crate) has_in_dark: bool,
    pub(crate) has_transparent: bool,
    pub(crate) has_switches: bool,
}

impl Item {
    /// Whether it can stand in rooms other than its place.
    #[inline]
    pub(crate) fn spans_rooms(&self) -> bool {
        self.door || self.backdrop
    }

    /// Whether what is `at` it can ever be seen.
    #[inline]
    pub(crate) fn holds_things(&self) -> bool {
        self.container || self.surface || self.pronoun.is_some()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Kind {
    pub(crate) key: Key,
    /// For `items` and `rooms`, every item or room.
    pub(crate) members: Vec<Thing>,
    pub(crate) reactions: Reactions,
}

/// Something about a thing that can change.
#[derive(Debug)]
pub(crate) enum Property {
    Place,
    Flag(Flag),
    On,
    Visited,
    Declared {
        key: Key,
        of: Type,
        /// Its value for `nothing`, and for things of a kind that lacks it.
        default: Value,
        /// For each kind that has it, how far into a member's properties it lies.
        offsets: IdVec<KindId, Option<usize>>,
    },
}

impl Property {
    /// Every pack's first property is [`Self::On`].
    pub(crate) const ON: PropertyId = PropertyId(0);

    pub(crate) fn default(&self) -> Value {
        match self {
            Self::Declared { default, .. } => *default,
            _ => Value::ZERO,
        }
    }
}
