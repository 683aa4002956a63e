//! Scripts as written, before any name is looked up. Positions count bytes of the decoded string.

use std::ops::Range;

use super::{Arithmetic, Comparison};

pub(crate) type At = Range<usize>;

#[derive(Clone, Debug)]
pub(crate) struct Name<'s> {
    pub(crate) text: &'s str,
    pub(crate) at: At,
}

#[derive(Debug)]
pub(crate) struct Expression<'s> {
    pub(crate) form: Form<'s>,
    /// The levels of this tree.
    pub(super) height: usize,
    pub(crate) at: At,
}

#[derive(Debug)]
pub(crate) enum Form<'s> {
    Number(&'s str),
    Boolean(bool),
    String(Vec<Segment<'s>>),
    List(Vec<Expression<'s>>),
    Name(Name<'s>),
    Call(Name<'s>, Vec<Expression<'s>>),
    Property(Box<Expression<'s>>, Name<'s>),
    Index(Box<[Expression<'s>; 2]>),
    Not(Box<Expression<'s>>),
    Negate(Box<Expression<'s>>),
    And(Vec<Expression<'s>>),
    Or(Vec<Expression<'s>>),
    Compare(Comparison, Box<[Expression<'s>; 2]>),
    Arithmetic(Arithmetic, Box<[Expression<'s>; 2]>),
    Range(Box<[Expression<'s>; 2]>),
    /// Conditions with their values, then the value when none holds.
    Conditional(Vec<[Expression<'s>; 2]>, Box<Expression<'s>>),
}

/// A piece of text.
#[derive(Debug)]
pub(crate) enum Segment<'s> {
    Prose(&'s str),
    Value(Expression<'s>),
    /// The last arm has no condition if it is the `{else}`.
    If(Vec<(Option<Expression<'s>>, Vec<Segment<'s>>)>),
    For(Name<'s>, Expression<'s>, Vec<Segment<'s>>),
    Preformatted(Vec<Segment<'s>>),
}

#[derive(Debug)]
pub(crate) struct Line<'s> {
    pub(crate) kind: LineKind<'s>,
    pub(crate) at: At,
}

/// Which statement a line is, with its parts.
#[derive(Debug)]
pub(crate) enum LineKind<'s> {
    Assign(Expression<'s>, Option<Arithmetic>, Expression<'s>),
    Let(Name<'s>, Expression<'s>),
    /// The last arm has no condition if it is the `else`.
    If(Vec<(Option<Expression<'s>>, Vec<Line<'s>>)>),
    For(Name<'s>, Expression<'s>, Vec<Line<'s>>),
    While(Expression<'s>, Vec<Line<'s>>),
    Break,
    Say(Expression<'s>),
    Fail(Option<Expression<'s>>),
    Roll(Name<'s>),
    Run(Name<'s>, Vec<Expression<'s>>),
    Try(Name<'s>, Vec<Expression<'s>>),
    Move(Expression<'s>, Expression<'s>),
    Give(Expression<'s>),
    Remove(Expression<'s>),
    Equip(Expression<'s>),
    Unequip,
    Goto(Expression<'s>),
    Call(Name<'s>, Vec<Expression<'s>>),
    Return,
    Again,
    Leave,
    End(Name<'s>),
}

/// The greatest height among some expressions.
pub(super) fn highest(all: &[Expression<'_>]) -> usize {
    all.iter().map(|one| one.height).max().unwrap_or(0)
}

/// The levels of the deepest hole or block.
pub(super) fn height(segments: &[Segment<'_>]) -> usize {
    let of_one = |segment: &Segment<'_>| match segment {
        Segment::Prose(_) => 0,
        Segment::Value(value) => value.height,
        Segment::If(arms) => arms.iter().fold(0, |most, (condition, body)| {
            most.max(highest(condition.as_slice())).max(height(body) + 1)
        }),
        Segment::For(_, list, body) => list.height.max(height(body) + 1),
        Segment::Preformatted(body) => height(body) + 1,
    };
    segments.iter().map(of_one).max().unwrap_or(0)
}
