//! Pairs a text's `{if}`, `{for}` and `{pre}` with their `{end}`. The grammar reads tags one by
//! one, so that a missing `{end}` can be reported where its block was opened.

use pest::iterators::Pair;

use super::parse::{Children, Parsed, Rule, highest, position};
use super::syntax::{At, Expression, Form, Name, Segment};
use super::{Mistake, SyntaxError};
use crate::value::limits;

enum Opening<'s> {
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

pub(super) fn segments<'s>(
    pairs: impl Iterator<Item = Pair<'s, Rule>>,
) -> Parsed<Vec<Segment<'s>>> {
    let (mut current, mut open) = (Vec::new(), Vec::new());
    for pair in pairs {
        let text = pair.as_str();
        match pair.as_rule() {
            Rule::prose | Rule::double_prose | Rule::single_prose => {
                current.push(Segment::Prose(text));
            }
            Rule::escape if text == "\\n" => current.push(Segment::Prose("\n")),
            Rule::brace | Rule::escape => current.push(Segment::Prose(&text[1..])),
            Rule::hole => hole(pair, &mut current, &mut open)?,
            _ => {}
        }
    }
    match open.pop() {
        Some(Open { at, .. }) => Err(SyntaxError { mistake: Mistake::UnclosedBlock, at }),
        None => Ok(current),
    }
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

fn hole<'s>(
    pair: Pair<'s, Rule>,
    current: &mut Vec<Segment<'s>>,
    open: &mut Vec<Open<'s>>,
) -> Parsed<()> {
    let at = position(&pair);
    let wrong = |mistake| SyntaxError { mistake, at: at.clone() };
    let inside = pair.into_inner();
    let tag = inside.peek().expect("the grammar has no empty hole");
    if !open.is_empty() && matches!(tag.as_str().trim(), "endif" | "endfor") {
        return Err(SyntaxError { mistake: Mistake::Foreign("end"), at: position(&tag) });
    }
    if tag.as_rule() == Rule::tag_name {
        let name = Name { text: tag.as_str(), at: position(&tag) };
        current.push(Segment::Value(Expression {
            at: name.at.clone(),
            form: Form::Name(name),
            height: 1,
        }));
        return Ok(());
    }
    let (rule, mut parts) = (tag.as_rule(), Children(tag.into_inner()));
    let opening = match rule {
        Rule::tag_if => match <[_; 3]>::try_from(parts.expressions()?) {
            Ok(three) => {
                let (height, [condition, yes, no]) = (highest(&three) + 1, three);
                let form = Form::Conditional(vec![[condition, yes]], Box::new(no));
                current.push(Segment::Value(Expression { form, height, at }));
                return Ok(());
            }
            Err(mut condition) => Opening::If(Vec::new(), condition.pop()),
        },
        Rule::tag_for => Opening::For(parts.name(), parts.expression()?),
        Rule::tag_pre => Opening::Preformatted,
        Rule::tag_or => {
            let Some(Open { opening: Opening::If(arms, condition @ Some(_)), .. }) =
                open.last_mut()
            else {
                return Err(wrong(Mistake::StrayElse));
            };
            let finished = std::mem::replace(condition, parts.expressions()?.pop());
            arms.push((finished, std::mem::take(current)));
            return Ok(());
        }
        Rule::tag_end => {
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
            return Ok(());
        }
        _ => {
            current.push(Segment::Value(Children(inside).expression()?));
            return Ok(());
        }
    };
    if open.len() >= limits::NESTING {
        return Err(wrong(Mistake::TooDeep));
    }
    open.push(Open { opening, at, outside: std::mem::take(current) });
    Ok(())
}
