//! The conditions and values that guarded effects are made of.

use crate::script::{Arithmetic, Comparison, Rounding};
use crate::value::{PropertyId, Slot, TermId, Thing, Value, VariableId};

/// A value as it is worked out at the point where an effect uses it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Term {
    Constant(Value),
    Slot(Slot),
    Variable(VariableId),
    /// A property of a thing that is known only in play.
    Property(PropertyId, TermId),

    /// The `{number}` that the player typed.
    TypedNumber,
    /// The `{topic}`, or the answer to a question for text.
    TypedText,
    /// The answer to a question for a whole number, which lies between these two.
    Answer([TermId; 2]),

    Not(TermId),
    /// Worked out in order, up to the first that is false.
    All(Box<[TermId]>),
    /// Worked out in order, up to the first that is true.
    Any(Box<[TermId]>),
    /// A constant side, if there is one, is the second.
    Compare(Comparison, [TermId; 2]),
    SameText([TermId; 2]),
    /// Whether a text has the words of a phrase.
    Mentions([TermId; 2]),
    /// A condition, the value if it holds, and the value if it does not.
    Select([TermId; 3]),
    Arithmetic(Arithmetic, [TermId; 2]),
    Round(Rounding, TermId),
    /// How many of these conditions hold.
    Count(Box<[TermId]>),

    /// Whether the first thing is in or on the second, at any depth. `has(x)` is within the player.
    Within([TermId; 2]),
    /// Whether the player can reach an item: it is carried, or in the room and can be found.
    InReach(Thing),
    /// The same for seeing it, in a pack where something is transparent.
    InView(Thing),
    /// Whether an item is shut inside something locked, at any depth.
    LockedIn(Thing),
    /// Whether an item in scope gives light.
    HasLight,
    /// The same for any room.
    LightIn(TermId),
    /// The list of what is directly in a place, without its parts.
    Contents(TermId),
    /// The list of those members whose condition holds.
    Filtered(Box<[(Value, TermId)]>),
    /// Some member of a list.
    Member(TermId),

    /// A draw that is true so many times in so many.
    Chance([TermId; 2]),
    /// A draw of a whole number between these two.
    Random([TermId; 2]),
    /// A draw of a member of a list.
    Draw(TermId),

    /// The second, after the first has been worked out for its draws and faults.
    Then([TermId; 2]),
    /// What the lowering cannot express: any value at all, which depends only on these.
    Opaque(Opaque, Box<[TermId]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Opaque {
    Safe,
    MayFault,
    /// The length of a list, or a position in it that may be 0.
    Length,
    /// A position in a list, from 1.
    Position,
    /// A fault in one of the engine's sentences, which may depend on anything that play describes.
    Narration,
    /// A text that is put together in play.
    Text,
    /// Whether two texts are equal to the letter. A constant is kept among the two.
    SameLetters,
    /// The number that a text spells.
    NumberIn,
    /// A list with a member for each round of a `while`.
    Rounds,
}

impl Term {
    /// The terms directly inside this one.
    pub(crate) fn children(&self) -> impl Iterator<Item = TermId> + '_ {
        let (plain, filtered): (&[TermId], &[(Value, TermId)]) = match self {
            Self::Constant(_)
            | Self::Slot(_)
            | Self::Variable(_)
            | Self::TypedNumber
            | Self::TypedText
            | Self::InReach(_)
            | Self::InView(_)
            | Self::LockedIn(_)
            | Self::HasLight => (&[], &[]),
            Self::Property(_, one)
            | Self::Not(one)
            | Self::Round(_, one)
            | Self::LightIn(one)
            | Self::Contents(one)
            | Self::Member(one)
            | Self::Draw(one) => (std::slice::from_ref(one), &[]),
            Self::Answer(two)
            | Self::Compare(_, two)
            | Self::SameText(two)
            | Self::Mentions(two)
            | Self::Arithmetic(_, two)
            | Self::Within(two)
            | Self::Chance(two)
            | Self::Random(two)
            | Self::Then(two) => (two, &[]),
            Self::Select(three) => (three, &[]),
            Self::All(many) | Self::Any(many) | Self::Count(many) | Self::Opaque(_, many) => {
                (many, &[])
            }
            Self::Filtered(members) => (&[], members),
        };
        plain.iter().copied().chain(filtered.iter().map(|&(_, condition)| condition))
    }

    /// Whether this term itself uses the dice.
    pub(crate) fn is_draw(&self) -> bool {
        matches!(self, Self::Chance(_) | Self::Random(_) | Self::Draw(_))
    }
}
