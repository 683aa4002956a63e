//! Pairs a text's `{if}`, `{for}` and `{pre}` with their `{end}`. The grammar reads tags one by
//! one, so that a missing `{end}` can be reported where its block was opened.

use pest::iterators::{Pair, Pairs};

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
            Rule::short_hole
            | Rule::short_if
            | Rule::short_else
            | Rule::short_end
            | Rule::long_hole => {
                hole(pair, &mut current, &mut open)?;
            }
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

/// What stands between one pair of braces.
enum Tag<'s> {
    Value(Expression<'s>),
    Opening(Opening<'s>),
    Else(Option<Expression<'s>>),
    End,
}

fn hole<'s>(
    pair: Pair<'s, Rule>,
    current: &mut Vec<Segment<'s>>,
    open: &mut Vec<Open<'s>>,
) -> Parsed<()> {
    let at = position(&pair);
    let wrong = |mistake| SyntaxError { mistake, at: at.clone() };
    match tag(pair)? {
        Tag::Value(Expression {
            form: Form::Name(Name { text: "endif" | "endfor", at }), ..
        }) if !open.is_empty() => {
            return Err(SyntaxError { mistake: Mistake::Foreign("end"), at });
        }
        Tag::Value(value) => current.push(Segment::Value(value)),
        Tag::Opening(_) if open.len() >= limits::NESTING => return Err(wrong(Mistake::TooDeep)),
        Tag::Opening(opening) => open.push(Open { opening, at, outside: std::mem::take(current) }),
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

fn tag(hole: Pair<'_, Rule>) -> Parsed<Tag<'_>> {
    let (rule, at) = (hole.as_rule(), position(&hole));
    let inside = hole.into_inner();
    let first = match rule {
        Rule::short_end => return Ok(Tag::End),
        Rule::short_else => return Ok(Tag::Else(None)),
        Rule::short_hole => return Ok(Tag::Value(short(inside))),
        Rule::short_if => return Ok(Tag::Opening(Opening::If(Vec::new(), Some(short(inside))))),
        _ => inside.peek().expect("the grammar has no empty hole"),
    };
    let (rule, mut parts) = (first.as_rule(), Children(first.into_inner()));
    Ok(match rule {
        Rule::tag_if => match <[_; 3]>::try_from(parts.expressions()?) {
            Ok(three) => {
                let (height, [condition, yes, no]) = (highest(&three) + 1, three);
                let form = Form::Conditional(vec![[condition, yes]], Box::new(no));
                Tag::Value(Expression { form, height, at })
            }
            Err(mut condition) => Tag::Opening(Opening::If(Vec::new(), condition.pop())),
        },
        Rule::tag_for => Tag::Opening(Opening::For(parts.name(), parts.expression()?)),
        Rule::tag_pre => Tag::Opening(Opening::Preformatted),
        Rule::tag_or => Tag::Else(parts.expressions()?.pop()),
        Rule::tag_end => Tag::End,
        _ => Tag::Value(Children(inside).expression()?),
    })
}

/// `name`, `name(name)` or `name.property`.
fn short<'s>(mut parts: Pairs<'s, Rule>) -> Expression<'s> {
    let name = |pair: &Pair<'s, Rule>| Name { text: pair.as_str(), at: position(pair) };
    let alone =
        |name: Name<'s>| Expression { at: name.at.clone(), form: Form::Name(name), height: 1 };
    let first = name(&parts.next().expect("the grammar requires a name"));
    let Some(second) = parts.next() else { return alone(first) };
    let (start, end) = (first.at.start, position(&second).end);
    let (form, end) = match second.as_rule() {
        Rule::property => {
            (Form::Property(Box::new(alone(first)), Children(second.into_inner()).name()), end)
        }
        _ => (Form::Call(first, vec![alone(name(&second))]), end + ")".len()),
    };
    Expression { form, height: 2, at: start..end }
}
