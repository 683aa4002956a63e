//! Turns what `grammar/script.pest` matched into [`syntax`](super::syntax).

use std::cell::RefCell;
use std::sync::LazyLock;

use pest::Parser as _;
use pest::iterators::{Pair, Pairs};
use pest::pratt_parser::{Assoc, Op, PrattParser};
use smallvec::SmallVec;

use super::syntax::{At, Expression, Form, Line, Name, Order, Segment};
use super::{Arithmetic, Comparison, Mistake, SyntaxError, nesting, template};
use crate::value::limits;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/script.pest"]
struct Grammar;

pub(super) type Parsed<T> = Result<T, SyntaxError>;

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
    template::segments(matched(Rule::whole_text, source)?.flat_map(Pair::into_inner))
}

fn matched(rule: Rule, source: &str) -> Parsed<Pairs<'_, Rule>> {
    nesting::check(source, rule == Rule::whole_text)?;
    Grammar::parse(rule, source).map_err(|error| SyntaxError::explain(&error, source, rule))
}

pub(super) fn position(pair: &Pair<'_, Rule>) -> At {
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
pub(super) struct Children<'s>(pub(super) Pairs<'s, Rule>);

impl<'s> Children<'s> {
    fn take(&mut self, rules: &[Rule]) -> Pair<'s, Rule> {
        let found = self.0.find(|pair| rules.contains(&pair.as_rule()));
        found.expect("the grammar requires this part")
    }

    pub(super) fn name(&mut self) -> Name<'s> {
        let pair = self.take(&[Rule::name, Rule::label]);
        Name { text: pair.as_str(), at: position(&pair) }
    }

    pub(super) fn expression(&mut self) -> Parsed<Expression<'s>> {
        expression(self.take(&[Rule::expression]))
    }

    /// All the remaining expressions, inside an argument list too.
    pub(super) fn expressions(self) -> Parsed<Vec<Expression<'s>>> {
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
    let order = match rule {
        Rule::assign => {
            let target = expression(parts.take(&[Rule::target]))?;
            let operator = match parts.take(&[Rule::assignment]).as_str() {
                "+=" => Some(Arithmetic::Add),
                "-=" => Some(Arithmetic::Subtract),
                "*=" => Some(Arithmetic::Multiply),
                "/=" => Some(Arithmetic::Divide),
                _ => None,
            };
            Order::Assign(target, operator, parts.expression()?)
        }
        Rule::define => Order::Let(parts.name(), parts.expression()?),
        Rule::branch => {
            let (mut arms, mut condition) = (Vec::new(), None);
            for part in parts.0 {
                match part.as_rule() {
                    Rule::expression => condition = Some(expression(part)?),
                    Rule::block => arms.push((condition.take(), lines(part.into_inner())?)),
                    _ => {}
                }
            }
            Order::If(arms)
        }
        Rule::repeat => {
            let (name, list) = (parts.name(), parts.expression()?);
            Order::For(name, list, lines(parts.take(&[Rule::block]).into_inner())?)
        }
        Rule::say => Order::Say(parts.expression()?),
        Rule::fail => Order::Fail(parts.expressions()?.pop()),
        Rule::roll => Order::Roll(parts.name()),
        Rule::run => Order::Run(parts.name(), parts.expressions()?),
        Rule::move_to => Order::Move(parts.expression()?, parts.expression()?),
        Rule::give => Order::Give(parts.expression()?),
        Rule::remove => Order::Remove(parts.expression()?),
        Rule::equip => Order::Equip(parts.expression()?),
        Rule::unequip => Order::Unequip,
        Rule::goto => Order::Goto(parts.expression()?),
        Rule::leave => Order::Leave,
        _ => Order::End(parts.name()),
    };
    Ok(Line { order, at })
}

/// Each operator of a long chain adds a level that the brackets do not show, and everything that
/// later walks the tree recurses.
fn measured(form: Form<'_>, at: At, height: usize) -> Parsed<Expression<'_>> {
    if height > limits::DEPTH {
        return Err(SyntaxError { mistake: Mistake::TooLong, at });
    }
    Ok(Expression { form, height, at })
}

fn expression(pair: Pair<'_, Rule>) -> Parsed<Expression<'_>> {
    let (at, parts) = (position(&pair), pair.into_inner());
    // What is inside brackets is read first, so that it does not pile on the operators' stack.
    let (mut operands, mut prefixes) = (SmallVec::<[_; 2]>::new(), 0);
    for part in parts.clone() {
        match part.as_rule() {
            Rule::not | Rule::negate => prefixes += 1,
            Rule::and | Rule::or => prefixes = 0,
            Rule::index => operands.push(Children(part.into_inner()).expression()?),
            rule if PRIMARIES.contains(&rule) => operands.push(primary(part)?),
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
    let form = match (operator, left) {
        (Rule::and, Expression { form: Form::And(terms), .. }) => Form::And(extend(terms, right)),
        (Rule::or, Expression { form: Form::Or(terms), .. }) => Form::Or(extend(terms, right)),
        (Rule::and, left) => Form::And(vec![left, right]),
        (Rule::or, left) => Form::Or(vec![left, right]),
        (_, left) => {
            let both = Box::new([left, right]);
            match operator {
                Rule::equal => Form::Compare(Comparison::Equal, both),
                Rule::not_equal => Form::Compare(Comparison::NotEqual, both),
                Rule::less => Form::Compare(Comparison::Less, both),
                Rule::less_or_equal => Form::Compare(Comparison::LessOrEqual, both),
                Rule::greater => Form::Compare(Comparison::Greater, both),
                Rule::greater_or_equal => Form::Compare(Comparison::GreaterOrEqual, both),
                Rule::add => Form::Arithmetic(Arithmetic::Add, both),
                Rule::subtract => Form::Arithmetic(Arithmetic::Subtract, both),
                Rule::multiply => Form::Arithmetic(Arithmetic::Multiply, both),
                Rule::divide => Form::Arithmetic(Arithmetic::Divide, both),
                Rule::remainder => Form::Arithmetic(Arithmetic::Remainder, both),
                _ => Form::Range(both),
            }
        }
    };
    measured(form, at, height)
}

const PRIMARIES: [Rule; 8] = [
    Rule::number,
    Rule::boolean,
    Rule::name,
    Rule::string,
    Rule::list,
    Rule::group,
    Rule::conditional,
    Rule::call,
];

fn primary(pair: Pair<'_, Rule>) -> Parsed<Expression<'_>> {
    let (rule, text, at) = (pair.as_rule(), pair.as_str(), position(&pair));
    let mut parts = Children(pair.into_inner());
    let form = match rule {
        Rule::number => Form::Number(text),
        Rule::boolean => Form::Boolean(text == "true"),
        Rule::name => Form::Name(Name { text, at: at.clone() }),
        Rule::string => Form::String(template::segments(parts.0)?),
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
        _ => match (parts.name(), parts.0.peek()) {
            (name, None) => Form::Name(name),
            (name, Some(_)) => Form::Call(name, parts.expressions()?),
        },
    };
    let height = 1 + match &form {
        Form::String(segments) => template::height(segments),
        Form::List(inner) | Form::Call(_, inner) => highest(inner),
        Form::Conditional(arms, last) => highest(arms.as_flattened()).max(last.height),
        _ => 0,
    };
    measured(form, at, height)
}

pub(super) fn highest(all: &[Expression<'_>]) -> usize {
    all.iter().map(|one| one.height).max().unwrap_or(0)
}
