use crate::value::{
    Base, FormulaId, KindId, Number, PropertyId, Register, Slot, Span, TextId, Value,
};

/// A typed expression, with every name resolved.
#[derive(Clone, Debug)]
pub(crate) enum Expr {
    Constant(Value),
    Slot(Slot),
    Register(Register),
    /// A property of a thing that is known only in play.
    Property(PropertyId, Box<Expr>),
    Trait(Trait, Box<Expr>),
    Formula(FormulaId, Box<[Expr]>, Span),
    Not(Box<Expr>),
    And(Box<[Expr]>),
    Or(Box<[Expr]>),
    Compare(Comparison, Box<[Expr; 2]>),
    /// Whether two texts say the same.
    SameText(Box<[Expr; 2]>),
    /// Whether a text has the words of a phrase.
    Mentions(Box<[Expr; 2]>),
    /// Whether two texts are equal to the letter.
    SameLetters(Box<[Expr; 2]>),
    /// The number that a text spells, and the value if it spells none. Without one, that faults.
    NumberIn(Box<Expr>, Option<Box<Expr>>, Span),
    Arithmetic(Arithmetic, Box<[Expr; 2]>, Span),
    Round(Rounding, Box<Expr>),
    /// Conditions with their values, then the value when none holds.
    Conditional(Box<[[Expr; 2]]>, Box<Expr>),
    Has(Box<Expr>),
    /// Whether one can see in a room.
    Lit(Box<Expr>),
    /// How many of a kind are carried.
    Count(KindId),
    Adjacent(Box<[Expr; 2]>),
    /// The list of what is directly in a place.
    Contents(Box<Expr>),
    /// A text with its holes filled in, as a value.
    Text(TextId),
    List(ListFunction, Box<[Expr]>, Span),
    /// The members of a list that, put in the register, meet a condition.
    Filter(Register, Box<[Expr; 2]>, Span),
    /// The list of a value for each member of a list, which is put in the register.
    Map(Register, Box<[Expr; 2]>, Span),
    Chance(Box<[Expr; 2]>, Span),
    Random(Box<[Expr; 2]>, Span),
    Draw(Box<Expr>, Span),
}

impl Expr {
    pub(crate) const TRUE: Self = Self::Constant(Value::TRUE);

    pub(crate) fn constant(&self) -> Option<Value> {
        match self {
            Self::Constant(value) => Some(*value),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Comparison {
    pub(crate) fn holds(self, left: Value, right: Value) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::LessOrEqual => left <= right,
            Self::Greater => left > right,
            Self::GreaterOrEqual => left >= right,
        }
    }

    /// The comparison that holds just when this one does not.
    pub(crate) fn negated(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::GreaterOrEqual,
            Self::LessOrEqual => Self::Greater,
            Self::Greater => Self::LessOrEqual,
            Self::GreaterOrEqual => Self::Less,
        }
    }

    /// The same comparison with its sides exchanged.
    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::LessOrEqual => Self::GreaterOrEqual,
            Self::Greater => Self::Less,
            Self::GreaterOrEqual => Self::LessOrEqual,
            same => same,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
}

impl Arithmetic {
    /// `None` for a division by zero, or a result out of range.
    #[inline]
    pub(crate) fn apply(self, left: Value, right: Value) -> Option<Value> {
        let (left, right) = (left.number(), right.number());
        let result = match self {
            Self::Add => left.plus(right),
            Self::Subtract => left.minus(right),
            Self::Multiply => left.times(right),
            Self::Divide => left.divided_by(right),
            Self::Remainder => left.remainder(right),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
        };
        result.map(Number::value)
    }

    pub(crate) fn divides(self) -> bool {
        matches!(self, Self::Divide | Self::Remainder)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rounding {
    Abs,
    Floor,
    Ceil,
    Round,
}

impl Rounding {
    pub(crate) fn apply(self, value: Value) -> Value {
        match self {
            Self::Abs => Value(value.0.abs()),
            Self::Floor => value.number().floor().value(),
            Self::Ceil => value.number().ceil().value(),
            Self::Round => value.number().round().value(),
        }
    }
}

/// A fact about an item that never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trait {
    Enterable,
    Vehicle,
    Transparent,
    Switchable,
    Fixed,
    Scenery,
    Wearable,
    Container,
    Surface,
    Plural,
    Person,
}

/// A function whose arguments, after the list itself, are members or positions from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ListFunction {
    /// Its arguments are the members.
    Literal,
    /// Its arguments are the first and the last number.
    Range,
    Length,
    Index,
    First,
    Last,
    /// The position of a member, or 0. The type says how members are compared.
    Position(Base),
    Without(Base),
    Join,
    Slice,
    Replace,
    Sum,
    Sort,
}

impl ListFunction {
    pub(crate) fn can_fault(self) -> bool {
        match self {
            Self::Literal | Self::Length | Self::Position(_) | Self::Without(_) | Self::Sort => {
                false
            }
            Self::Range
            | Self::Index
            | Self::First
            | Self::Last
            | Self::Join
            | Self::Slice
            | Self::Replace
            | Self::Sum => true,
        }
    }
}

/// How a thing's name is introduced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Article {
    None,
    Definite,
    Indefinite,
}
