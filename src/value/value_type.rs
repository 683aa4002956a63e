use super::KindId;

/// The type of a single value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Base {
    Number,
    Condition,
    Text,
    /// An item or `nothing`, and its kind where that is known.
    Item(Option<KindId>),
    Room,
    /// A room, an item, the player or `nothing`.
    Place,
    Nothing,
    /// The members of `[]`, and whatever has already been reported as wrong: it fits anywhere.
    Any,
}

impl Base {
    pub(crate) fn is_thing(self) -> bool {
        matches!(self, Self::Item(_) | Self::Room | Self::Place | Self::Nothing)
    }

    /// Whether a value of this type may stand where `wanted` is asked for.
    fn fits(self, wanted: Self) -> bool {
        match (self, wanted) {
            (Self::Item(Some(have)), Self::Item(Some(want))) => have == want,
            (Self::Any, _)
            | (_, Self::Any)
            | (Self::Nothing | Self::Item(_), Self::Item(_))
            | (Self::Nothing, Self::Room) => true,
            (have, Self::Place) => have.is_thing(),
            (have, want) => have == want,
        }
    }

    /// The narrowest type that holds both.
    fn join(self, other: Self) -> Option<Self> {
        match (self, other) {
            (a, b) if a == b => Some(a),
            (Self::Any, one) | (one, Self::Any) => Some(one),
            (Self::Nothing, one) | (one, Self::Nothing) if one.is_thing() => Some(one),
            (Self::Item(_), Self::Item(_)) => Some(Self::Item(None)),
            (a, b) if a.is_thing() && b.is_thing() => Some(Self::Place),
            _ => None,
        }
    }
}

/// A single value, or a list of them. Lists do not nest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Type {
    pub(crate) base: Base,
    pub(crate) list: bool,
}

impl Type {
    pub(crate) const NUMBER: Self = Self::one(Base::Number);
    pub(crate) const CONDITION: Self = Self::one(Base::Condition);
    pub(crate) const TEXT: Self = Self::one(Base::Text);
    pub(crate) const ITEM: Self = Self::one(Base::Item(None));
    pub(crate) const ROOM: Self = Self::one(Base::Room);
    pub(crate) const PLACE: Self = Self::one(Base::Place);
    pub(crate) const ANY: Self = Self::one(Base::Any);

    pub(crate) const fn one(base: Base) -> Self {
        Self { base, list: false }
    }

    pub(crate) const fn list_of(base: Base) -> Self {
        Self { base, list: true }
    }

    pub(crate) fn member(self) -> Self {
        Self::one(self.base)
    }

    pub(crate) fn fits(self, wanted: Self) -> bool {
        self == Self::ANY
            || wanted == Self::ANY
            || (self.list == wanted.list && self.base.fits(wanted.base))
    }

    pub(crate) fn join(self, other: Self) -> Option<Self> {
        if self == Self::ANY || other == Self::ANY {
            return Some(Self::ANY);
        }
        let base = self.base.join(other.base).filter(|_| self.list == other.list)?;
        Some(Self { base, list: self.list })
    }
}
