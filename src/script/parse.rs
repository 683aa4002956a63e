//! Turns what `grammar/script.pest` matched into [`syntax`](super::syntax).

#![expect(clippy::unnested_or_patterns, reason = "the groups of rules are macros")]

use std::cell::RefCell;
use std::sync::LazyLock;

use pest::Parser as _;
use pest::iterators::{Pair, Pairs};
use pest::pratt_parser::{Assoc, Op, PrattParser};
use smallvec::SmallVec;

use super::grammar::{Grammar, Rule};
use super::rule_groups::{
    hole_rule, infix_rule, part_rule, primary_rule, prose_rule, statement_rule, tag_rule,
};
use super::syntax::{At, Expression, Form, Line, LineKind, Name, Segment, height, highest};
use super::syntax_error::Parsed;
use super::template::{Opening, Tag, Template};
use super::{Arithmetic, Comparison, Mistake, SyntaxError, nesting};
use crate::value::limits;

static PRECEDENCE: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    let left = |rule| Op::infix(rule, Assoc::Left);
    PrattParser::new()
        .op(left(Rule::or))
        .op(left(Rule::and))
        .op(Op::prefix(Rule::not))
        .op(left(Rule::equal)
            | left(Rule::not_equal)
            | left(Rule::less)
            | left(Rule::less_or_equal)
            | left(Rule::greater)
            | left(Rule::greater_or_equal))
        .op(left(Rule::range))
        .op(left(Rule::add) | left(Rule::subtract))
        .op(left(Rule::multiply) | left(Rule::divide) | left(Rule::remainder))
        .op(Op::prefix(Rule::negate))
        .op(Op::postfix(Rule::property) | Op::postfix(Rule::index))
});

pub(crate) fn parse_script(source: &str) -> Parsed<Vec<Line<'_>>> {
    lines(matched(Rule::whole_script, source)?)
}

pub(crate) fn parse_expression(source: &str) -> Parsed<Expression<'_>> {
    Children(matched(Rule::whole_expression, source)?).expression()
}

pub(crate) fn parse_text(source: &str) -> Parsed<Vec<Segment<'_>>> {
    // Most text has no holes, and a large pack is mostly text.
    if !source.contains('{') && !source.contains("}}") {
        return Ok(vec![Segment::Prose(source)]);
    }
    segments(matched(Rule::whole_text, source)?.flat_map(Pair::into_inner))
}

fn matched(rule: Rule, source: &str) -> Parsed<Pairs<'_, Rule>> {
    nesting::check(source, rule == Rule::whole_text)?;
    Grammar::parse(rule, source).map_err(|error| SyntaxError::explain(&error, source, rule))
}

fn position(pair: &Pair<'_, Rule>) -> At {
    let start = pair.as_span().start();
    // A rule that ends in something optional has also taken the spaces and the comment before it.
    let mut last = pair.clone();
    if pair.as_str().contains('#') {
        while let Some(inner) = last.clone().into_inner().next_back() {
            last = inner;
        }
    }
    start..last.as_span().start() + last.as_str().trim_end().len()
}

/// The parts of one rule, taken in the order that the grammar gives them.
struct Children<'s>(Pairs<'s, Rule>);

impl<'s> Children<'s> {
    fn take(&mut self, rules: &[Rule]) -> Pair<'s, Rule> {
        let found = self.0.find(|pair| rules.contains(&pair.as_rule()));
        found.expect("the grammar requires this part")
    }

    fn name(&mut self) -> Name<'s> {
        let pair = self.take(&[Rule::name, Rule::label]);
        Name { text: pair.as_str(), at: position(&pair) }
    }

    fn expression(&mut self) -> Parsed<Expression<'s>> {
        expression(self.take(&[Rule::expression]))
    }

    /// All the remaining expressions, inside an argument list too.
    fn expressions(self) -> Parsed<Vec<Expression<'s>>> {
        let mut all = Vec::new();
        for pair in self.0 {
            match pair.as_rule() {
                Rule::expression => all.push(expression(pair)?),
                Rule::arguments => all.extend(Self(pair.into_inner()).expressions()?),
                _ => {}
            }
        }
        Ok(all)
    }
}

fn lines(pairs: Pairs<'_, Rule>) -> Parsed<Vec<Line<'_>>> {
    let statements = pairs.filter(|pair| pair.as_rule() == Rule::statement);
    statements.flat_map(Pair::into_inner).map(line).collect()
}

fn line(pair: Pair<'_, Rule>) -> Parsed<Line<'_>> {
    let (rule, at) = (pair.as_rule(), position(&pair));
    let mut parts = Children(pair.into_inner());
    let kind = match rule {
        Rule::assign => {
            let target = expression(parts.take(&[Rule::target]))?;
            let operator = match parts.take(&[Rule::assignment]).as_str() {
                "+=" => Some(Arithmetic::Add),
                "-=" => Some(Arithmetic::Subtract),
                "*=" => Some(Arithmetic::Multiply),
                "/=" => Some(Arithmetic::Divide),
                _ => None,
            };
            LineKind::Assign(target, operator, parts.expression()?)
        }
        Rule::define => LineKind::Let(parts.name(), parts.expression()?),
        Rule::branch => {
            let (mut arms, mut condition) = (Vec::new(), None);
            for part in parts.0 {
                match part.as_rule() {
                    Rule::expression => condition = Some(expression(part)?),
                    Rule::block => arms.push((condition.take(), lines(part.into_inner())?)),
                    _ => {}
                }
            }
            LineKind::If(arms)
        }
        Rule::repeat => {
            let (name, list) = (parts.name(), parts.expression()?);
            LineKind::For(name, list, lines(parts.take(&[Rule::block]).into_inner())?)
        }
        Rule::while_loop => {
            LineKind::While(parts.expression()?, lines(parts.take(&[Rule::block]).into_inner())?)
        }
        Rule::break_loop => LineKind::Break,
        Rule::say => LineKind::Say(parts.expression()?),
        Rule::fail => LineKind::Fail(parts.expressions()?.pop()),
        Rule::roll => LineKind::Roll(parts.name()),
        Rule::run => LineKind::Run(parts.name(), parts.expressions()?),
        Rule::try_verb => LineKind::Try(parts.name(), parts.expressions()?),
        Rule::move_to => LineKind::Move(parts.expression()?, parts.expression()?),
        Rule::give => LineKind::Give(parts.expression()?),
        Rule::remove => LineKind::Remove(parts.expression()?),
        Rule::equip => LineKind::Equip(parts.expression()?),
        Rule::unequip => LineKind::Unequip,
        Rule::goto => LineKind::Goto(parts.expression()?),
        Rule::call_scene => LineKind::Call(parts.name(), parts.expressions()?),
        Rule::go_back => LineKind::Return,
        Rule::again => LineKind::Again,
        Rule::leave => LineKind::Leave,
        Rule::end => LineKind::End(parts.name()),
        infix_rule!()
        | primary_rule!()
        | prose_rule!()
        | hole_rule!()
        | tag_rule!()
        | part_rule!() => unreachable!("`{rule:?}` is not a statement"),
    };
    Ok(Line { kind, at })
}

/// Refuses an expression whose tree is too high for later passes to recurse over. A long chain of
/// operators has no brackets, so the check of nesting does not catch it.
fn measured(form: Form<'_>, at: At, height: usize) -> Parsed<Expression<'_>> {
    if height > limits::DEPTH {
        return Err(SyntaxError { mistake: Mistake::TooLong, at });
    }
    Ok(Expression { form, height, at })
}

fn expression(pair: Pair<'_, Rule>) -> Parsed<Expression<'_>> {
    let (at, parts) = (position(&pair), pair.into_inner());
    // The operands are built first, so that their recursion does not add to the Pratt parser's.
    let (mut operands, mut prefixes) = (SmallVec::<[_; 2]>::new(), 0);
    for part in parts.clone() {
        match part.as_rule() {
            Rule::not | Rule::negate => prefixes += 1,
            Rule::and | Rule::or => prefixes = 0,
            Rule::index => operands.push(Children(part.into_inner()).expression()?),
            primary_rule!() => operands.push(primary(part)?),
            _ => {}
        }
        if prefixes > limits::DEPTH {
            return Err(SyntaxError { mistake: Mistake::TooLong, at });
        }
    }
    combine(parts, operands.into_iter())
}

/// Joins the operands, which are given in written order, by the precedence of their operators.
fn combine<'s>(
    parts: Pairs<'s, Rule>,
    operands: impl Iterator<Item = Expression<'s>>,
) -> Parsed<Expression<'s>> {
    let operands = RefCell::new(operands);
    let next = || operands.borrow_mut().next().expect("there is one for each operand");
    let mut parser = PRECEDENCE
        .map_primary(|_| Ok(next()))
        .map_prefix(|operator, operand: Parsed<Expression<'s>>| {
            let operand = Box::new(operand?);
            let (at, height) = (position(&operator).start..operand.at.end, operand.height + 1);
            let not = operator.as_rule() == Rule::not;
            measured(if not { Form::Not(operand) } else { Form::Negate(operand) }, at, height)
        })
        .map_postfix(|operand, operator| {
            let index = (operator.as_rule() == Rule::index).then(next);
            let operand = operand?;
            let at = operand.at.start..position(&operator).end;
            let height = index.as_ref().map_or(0, |index| index.height).max(operand.height) + 1;
            let form = match index {
                Some(index) => Form::Index(Box::new([operand, index])),
                None => Form::Property(Box::new(operand), Children(operator.into_inner()).name()),
            };
            measured(form, at, height)
        })
        .map_infix(|left, operator, right| infix(left?, operator.as_rule(), right?));
    parser.parse(parts)
}

fn infix<'s>(
    left: Expression<'s>,
    operator: Rule,
    right: Expression<'s>,
) -> Parsed<Expression<'s>> {
    let (left_height, right_height) = (left.height, right.height);
    let at = left.at.start..right.at.end;
    let mut height = left_height.max(right_height) + 1;
    let mut extend = |mut terms: Vec<_>, term| {
        height = left_height.max(right_height + 1);
        terms.push(term);
        terms
    };
    let both = |left, right| Box::new([left, right]);
    let form = match operator {
        Rule::and => match left.form {
            Form::And(terms) => Form::And(extend(terms, right)),
            _ => Form::And(vec![left, right]),
        },
        Rule::or => match left.form {
            Form::Or(terms) => Form::Or(extend(terms, right)),
            _ => Form::Or(vec![left, right]),
        },
        Rule::equal => Form::Compare(Comparison::Equal, both(left, right)),
        Rule::not_equal => Form::Compare(Comparison::NotEqual, both(left, right)),
        Rule::less => Form::Compare(Comparison::Less, both(left, right)),
        Rule::less_or_equal => Form::Compare(Comparison::LessOrEqual, both(left, right)),
        Rule::greater => Form::Compare(Comparison::Greater, both(left, right)),
        Rule::greater_or_equal => Form::Compare(Comparison::GreaterOrEqual, both(left, right)),
        Rule::add => Form::Arithmetic(Arithmetic::Add, both(left, right)),
        Rule::subtract => Form::Arithmetic(Arithmetic::Subtract, both(left, right)),
        Rule::multiply => Form::Arithmetic(Arithmetic::Multiply, both(left, right)),
        Rule::divide => Form::Arithmetic(Arithmetic::Divide, both(left, right)),
        Rule::remainder => Form::Arithmetic(Arithmetic::Remainder, both(left, right)),
        Rule::range => Form::Range(both(left, right)),
        statement_rule!()
        | primary_rule!()
        | prose_rule!()
        | hole_rule!()
        | tag_rule!()
        | part_rule!() => unreachable!("`{operator:?}` is not an infix operator"),
    };
    measured(form, at, height)
}

fn primary(pair: Pair<'_, Rule>) -> Parsed<Expression<'_>> {
    let (rule, text, at) = (pair.as_rule(), pair.as_str(), position(&pair));
    let mut parts = Children(pair.into_inner());
    let form = match rule {
        Rule::number => Form::Number(text),
        Rule::boolean => Form::Boolean(text == "true"),
        Rule::name => Form::Name(Name { text, at: at.clone() }),
        Rule::string => Form::String(segments(parts.0)?),
        Rule::list => Form::List(parts.expressions()?),
        Rule::group => return Ok(Expression { at, ..parts.expression()? }),
        Rule::conditional => {
            let (mut all, mut arms) = (parts.expressions()?.into_iter(), Vec::new());
            loop {
                let first = all.next().expect("the grammar requires an `else`");
                match all.next() {
                    Some(value) => arms.push([first, value]),
                    None => break Form::Conditional(arms, Box::new(first)),
                }
            }
        }
        Rule::call => match (parts.name(), parts.0.peek()) {
            (name, None) => Form::Name(name),
            (name, Some(_)) => Form::Call(name, parts.expressions()?),
        },
        statement_rule!()
        | infix_rule!()
        | prose_rule!()
        | hole_rule!()
        | tag_rule!()
        | part_rule!() => unreachable!("`{rule:?}` is not an operand"),
    };
    let height = 1 + match &form {
        Form::String(segments) => height(segments),
        Form::List(inner) | Form::Call(_, inner) => highest(inner),
        Form::Conditional(arms, last) => highest(arms.as_flattened()).max(last.height),
        Form::Number(_) | Form::Boolean(_) | Form::Name(_) => 0,
        Form::Not(_)
        | Form::Negate(_)
        | Form::Index(_)
        | Form::Property(..)
        | Form::And(_)
        | Form::Or(_)
        | Form::Compare(..)
        | Form::Arithmetic(..)
        | Form::Range(_) => unreachable!("only `combine` makes operators"),
    };
    measured(form, at, height)
}

/// A text, or the inside of a quoted string.
fn segments<'s>(pairs: impl Iterator<Item = Pair<'s, Rule>>) -> Parsed<Vec<Segment<'s>>> {
    let mut template = Template::default();
    for pair in pairs {
        let text = pair.as_str();
        match pair.as_rule() {
            Rule::prose | Rule::double_prose | Rule::single_prose => template.push_prose(text),
            Rule::escape if text == "\\n" => template.push_prose("\n"),
            Rule::brace | Rule::escape => template.push_prose(&text[1..]),
            hole_rule!() => {
                let at = position(&pair);
                template.push_tag(tag(pair)?, at)?;
            }
            // A closing quote, or the end of the input.
            part_rule!() => {}
            rule @ (statement_rule!() | infix_rule!() | primary_rule!() | tag_rule!()) => {
                unreachable!("`{rule:?}` is not part of a text")
            }
        }
    }
    template.finish()
}

fn tag(hole: Pair<'_, Rule>) -> Parsed<Tag<'_>> {
    let (rule, at) = (hole.as_rule(), position(&hole));
    let inside = hole.into_inner();
    let first = match rule {
        Rule::short_end => return Ok(Tag::End),
        Rule::short_else => return Ok(Tag::Else(None)),
        Rule::short_hole => return Ok(Tag::Value(short(inside))),
        Rule::short_if => return Ok(Tag::Opening(Opening::If(Vec::new(), Some(short(inside))))),
        Rule::long_hole => inside.peek().expect("the grammar has no empty hole"),
        statement_rule!()
        | infix_rule!()
        | primary_rule!()
        | prose_rule!()
        | tag_rule!()
        | part_rule!() => unreachable!("`{rule:?}` is not a hole"),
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
        // The only such rule that a hole can start with is `expression`.
        part_rule!() => Tag::Value(Children(inside).expression()?),
        statement_rule!() | infix_rule!() | primary_rule!() | prose_rule!() | hole_rule!() => {
            unreachable!("`{rule:?}` is not a tag")
        }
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
