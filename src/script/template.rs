//! Pairs a text's `{if}`, `{for}` and `{pre}` with their `{end}`. The grammar reads tags one by
//! one, so that a missing `{end}` can be reported where its block was opened.

use super::syntax::{At, Expression, Form, Name, Segment};
use super::syntax_error::Parsed;
use super::{Mistake, SyntaxError};
use crate::value::limits;

pub(super) enum Opening<'s> {
    /// The finished arms, and the condition of the one being read.
    If(Vec<(Option<Expression<'s>>, Vec<Segment<'s>>)>, Option<Expression<'s>>),
    For(Name<'s>, Expression<'s>),
    Preformatted,
}

struct Open<'s> {
    opening: Opening<'s>,
    at: At,
    outside: Vec<Segment<'s>>,
}

/// What stands between one pair of braces.
pub(super) enum Tag<'s> {
    Value(Expression<'s>),
    Opening(Opening<'s>),
    Else(Option<Expression<'s>>),
    End,
}

/// A text that is being read from left to right.
#[derive(Default)]
pub(super) struct Template<'s> {
    /// The segments so far of the innermost open block.
    current: Vec<Segment<'s>>,
    open: Vec<Open<'s>>,
}

impl<'s> Template<'s> {
    pub(super) fn push_prose(&mut self, prose: &'s str) {
        self.current.push(Segment::Prose(prose));
    }

    pub(super) fn push_tag(&mut self, tag: Tag<'s>, at: At) -> Parsed<()> {
        let Self { current, open } = self;
        let wrong = |mistake| SyntaxError { mistake, at: at.clone() };
        match tag {
            Tag::Value(Expression {
                form: Form::Name(Name { text: "endif" | "endfor", at }),
                ..
            }) if !open.is_empty() => {
                return Err(SyntaxError { mistake: Mistake::Foreign("end"), at });
            }
            Tag::Value(value) => current.push(Segment::Value(value)),
            Tag::Opening(_) if open.len() >= limits::NESTING => {
                return Err(wrong(Mistake::TooDeep));
            }
            Tag::Opening(opening) => {
                open.push(Open { opening, at, outside: std::mem::take(current) });
            }
            Tag::Else(next) => {
                let Some(Open { opening: Opening::If(arms, condition @ Some(_)), .. }) =
                    open.last_mut()
                else {
                    return Err(wrong(Mistake::StrayElse));
                };
                arms.push((std::mem::replace(condition, next), std::mem::take(current)));
            }
            Tag::End => {
                let Open { opening, outside, .. } =
                    open.pop().ok_or_else(|| wrong(Mistake::StrayEnd))?;
                let body = std::mem::replace(current, outside);
                current.push(match opening {
                    Opening::If(mut arms, condition) => {
                        arms.push((condition, body));
                        Segment::If(arms)
                    }
                    Opening::For(name, list) => Segment::For(name, list, body),
                    Opening::Preformatted => Segment::Preformatted(body),
                });
            }
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Parsed<Vec<Segment<'s>>> {
        match self.open.pop() {
            Some(Open { at, .. }) => Err(SyntaxError { mistake: Mistake::UnclosedBlock, at }),
            None => Ok(self.current),
        }
    }
}
