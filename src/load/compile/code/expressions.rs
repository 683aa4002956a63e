//! Names, operators and properties.

use super::unit::{INVALID, Typed, Unit};
use crate::diagnostic::Code;
use crate::script::syntax::{At, Expression, Form, Segment};
use crate::script::{Arithmetic, Comparison, Expr, ListFunction};
use crate::value::{Base, Number, NumberError, Register, Type, Value, limits};

pub(super) fn constant(value: Value, of: Type) -> Typed {
    (Expr::Constant(value), of)
}

impl Unit<'_, '_> {
    /// Compiles an expression that must have a type, and returns the type that it does have.
    pub(super) fn typed(&mut self, syntax: &Expression<'_>, wanted: Type) -> Typed {
        let list = if wanted.list { self.named_list(syntax) } else { None };
        let typed = list.unwrap_or_else(|| self.any(syntax));
        self.require(typed, wanted, syntax)
    }

    pub(super) fn expect(&mut self, syntax: &Expression<'_>, wanted: Type) -> Expr {
        self.typed(syntax, wanted).0
    }

    pub(super) fn require(
        &mut self,
        (expr, found): Typed,
        wanted: Type,
        syntax: &Expression<'_>,
    ) -> Typed {
        if found.fits(wanted) {
            return (expr, found);
        }
        let written = self.compiler.pack.sources.text(self.span(&syntax.at));
        let shown = if written.len() <= 40 && !written.contains('\n') { written } else { "…" };
        let (is, should) = (self.compiler.describe(found), self.compiler.describe(wanted));
        let help = match (found.list || wanted.list, found.base, wanted.base) {
            (false, Base::Number, Base::Condition) => {
                format!("compare it with something, as in `{shown} > 0`")
            }
            (false, Base::Item(_), Base::Condition) => {
                format!("ask something about it, as in `has({shown})` or `{shown} != nothing`")
            }
            (false, Base::Room, Base::Condition) => {
                format!("ask something about it, as in `here == {shown}` or `visited({shown})`")
            }
            (false, Base::Condition, Base::Number) if expr.constant().is_none() => {
                format!("to count it, write `if {shown} then 1 else 0`")
            }
            (false, Base::Text, _) if matches!(syntax.form, Form::String(_)) => {
                let word = self
                    .compiler
                    .pack
                    .sources
                    .text(self.span(&syntax.at))
                    .trim_matches(['"', '\'']);
                if wanted == Type::NUMBER
                    && Number::parse(word).is_err()
                    && self.compiler.names.globals.get(word).is_none()
                {
                    "to hold text, a stat must start as text. `[]` is a list of numbers, and one of texts is `{ type = \"list of text\" }`".into()
                } else {
                    "leave out the quotes".into()
                }
            }
            (false, _, Base::Text) => format!("put it in quotes: `'{{{shown}}}'`"),
            (false, Base::Place, Base::Item(_)) if shown == "player" => {
                "to move the player, write `goto` and a room".into()
            }
            (true, ..) if !wanted.list => {
                format!("take one member with `{shown}[1]`, or count them with `length({shown})`")
            }
            _ => format!("write {should} here"),
        };
        let subject = if shown == "…" { "this".into() } else { format!("`{shown}`") };
        self.error(
            Code::WrongType,
            &syntax.at,
            format!("expected {should}, but {subject} is {is}"),
            help,
        )
    }

    pub(super) fn any(&mut self, syntax: &Expression<'_>) -> Typed {
        self.deeper(&syntax.at, |unit| unit.form(syntax)).unwrap_or(INVALID)
    }

    fn form(&mut self, syntax: &Expression<'_>) -> Typed {
        let at = &syntax.at;
        match &syntax.form {
            Form::Number(digits) => self.number(digits, at),
            Form::Boolean(truth) => constant((*truth).into(), Type::CONDITION),
            Form::String(segments) => self.string(segments, at),
            Form::List(members) => self.list(members, at),
            Form::Name(name) => self.name(name),
            Form::Call(name, arguments) => self.call(name, arguments, at),
            Form::Property(owner, name) => self.property(owner, name, at),
            Form::Index(parts) => {
                let ((list, of), position) =
                    (self.list_of_any(&parts[0]), self.expect(&parts[1], Type::NUMBER));
                (self.on_list(ListFunction::Index, vec![list, position], at), of.member())
            }
            Form::Not(inner) => match self.expect(inner, Type::CONDITION) {
                Expr::Constant(truth) => constant(Value::from(!truth.is_true()), Type::CONDITION),
                inner => (Expr::Not(Box::new(inner)), Type::CONDITION),
            },
            Form::Negate(inner) => {
                let inner = self.typed(inner, Type::NUMBER);
                self.arithmetic(
                    Arithmetic::Subtract,
                    constant(Value::ZERO, Type::NUMBER),
                    inner,
                    at,
                )
            }
            Form::And(terms) => (Expr::And(self.conditions(terms)), Type::CONDITION),
            Form::Or(terms) => (Expr::Or(self.conditions(terms)), Type::CONDITION),
            Form::Compare(how, sides) => (self.compare(*how, sides, at), Type::CONDITION),
            Form::Arithmetic(operator, sides) => {
                let left = self.any(&sides[0]);
                self.operate(*operator, left, sides, at)
            }
            Form::Range(ends) => {
                let ends = ends.iter().map(|end| self.expect(end, Type::NUMBER)).collect();
                (self.on_list(ListFunction::Range, ends, at), Type::list_of(Base::Number))
            }
            Form::Conditional(arms, otherwise) => self.conditional(arms, otherwise),
        }
    }

    fn conditions(&mut self, terms: &[Expression<'_>]) -> Box<[Expr]> {
        let mut after_comparison = false;
        let compile = |term: &Expression<'_>| {
            let typed = self.any(term);
            let is_bare = matches!(term.form, Form::Number(_) | Form::String(_))
                || typed.1 == Type::ROOM && typed.0.constant().is_some();
            if after_comparison && is_bare {
                let help = "write each comparison in full, as in `gold == 1 or gold == 2`";
                return self
                    .error(Code::WrongType, &term.at, "this is compared with nothing", help)
                    .0;
            }
            after_comparison = matches!(term.form, Form::Compare(..));
            self.require(typed, Type::CONDITION, term).0
        };
        terms.iter().map(compile).collect()
    }

    fn number(&mut self, digits: &str, at: &At) -> Typed {
        match Number::parse(digits) {
            Ok(number) => constant(number.value(), Type::NUMBER),
            Err(NumberError::TooPrecise) => self.error(
                Code::OutOfRange,
                at,
                "this has more than six decimal places",
                "round it to six",
            ),
            Err(_) => self.error(
                Code::OutOfRange,
                at,
                "this number is too large",
                format!("the largest is {}", Number::MAX),
            ),
        }
    }

    fn string(&mut self, segments: &[Segment<'_>], at: &At) -> Typed {
        let prose = |segment: &Segment<'_>| match segment {
            Segment::Prose(prose) => Some((*prose).to_owned()),
            _ => None,
        };
        match segments.iter().map(prose).collect::<Option<String>>() {
            Some(text) => constant(self.compiler.text_literal(&text), Type::TEXT),
            None => (
                Expr::Text(self.inline_text(at, false, |unit| unit.parts(segments, true))),
                Type::TEXT,
            ),
        }
    }

    fn list(&mut self, members: &[Expression<'_>], at: &At) -> Typed {
        let (mut of, mut values) = (None, Vec::new());
        for member in members {
            let typed = self.any(member);
            if typed.1.list {
                return self.error(
                    Code::WrongType,
                    &member.at,
                    "a list cannot hold lists",
                    "keep a grid in one list, and find a cell as `y * width + x`",
                );
            }
            values.push(self.join(&mut of, typed, member));
        }
        let of = match of {
            Some(Type::ANY) => return INVALID,
            of => Type::list_of(of.map_or(Base::Any, |of| of.base)),
        };
        match values.iter().map(Expr::constant).collect::<Option<Vec<_>>>() {
            Some(values) if values.len() <= limits::LIST_LENGTH => {
                constant(self.compiler.pack.heap.add_list(&values), of)
            }
            _ => (self.on_list(ListFunction::Literal, values, at), of),
        }
    }

    /// Widens `so_far` to hold one more value.
    fn join(&mut self, so_far: &mut Option<Type>, typed: Typed, syntax: &Expression<'_>) -> Expr {
        // Where nothing is wrong, `Any` is a member of `[]`, and the other values decide the type.
        let has_errors = self.compiler.report.problems.has_errors();
        if typed.1 == Type::ANY && so_far.is_some() && !has_errors {
            return typed.0;
        }
        let earlier = so_far.filter(|&of| of != Type::ANY || has_errors).unwrap_or(typed.1);
        let (expr, of) = if earlier.join(typed.1).is_some() {
            typed
        } else {
            self.require(typed, earlier, syntax)
        };
        *so_far = Some(earlier.join(of).unwrap_or(Type::ANY));
        expr
    }

    fn conditional(&mut self, arms: &[[Expression<'_>; 2]], otherwise: &Expression<'_>) -> Typed {
        let (mut of, mut compiled) = (None, Vec::new());
        for [condition, value] in arms {
            let (condition, typed) = (self.expect(condition, Type::CONDITION), self.any(value));
            compiled.push([condition, self.join(&mut of, typed, value)]);
        }
        let typed = self.any(otherwise);
        let otherwise = self.join(&mut of, typed, otherwise);
        (Expr::Conditional(compiled.into(), Box::new(otherwise)), of.unwrap_or(Type::ANY))
    }

    fn compare(&mut self, how: Comparison, sides: &[Expression<'_>; 2], at: &At) -> Expr {
        let [left, right] = sides;
        if !matches!(how, Comparison::Equal | Comparison::NotEqual) {
            if matches!(left.form, Form::Compare(..)) {
                return self
                    .error(
                        Code::WrongType,
                        at,
                        "comparisons cannot be chained",
                        "join two with `and`, as in `1 < x and x < 5`",
                    )
                    .0;
            }
            let sides = [self.expect(left, Type::NUMBER), self.expect(right, Type::NUMBER)];
            return self.comparison(how, sides);
        }
        if let Some(equals) = self.equals_any_copy(sides, at) {
            return if how == Comparison::Equal { equals } else { Expr::Not(Box::new(equals)) };
        }
        let ((first, of), second) = (self.any(left), self.any(right));
        self.compiler.pack.rarities.compares_text_lists |=
            [of, second.1].contains(&Type::list_of(Base::Text));
        let crossed = matches!(
            (of.base, second.1.base),
            (Base::Item(_), Base::Room) | (Base::Room, Base::Item(_))
        );
        let second = if crossed || of.join(second.1).is_none() {
            self.require(second, of, right).0
        } else {
            second.0
        };
        match (of, how) {
            (Type::TEXT, Comparison::Equal) => Expr::SameText(Box::new([first, second])),
            (Type::TEXT, _) => Expr::Not(Box::new(Expr::SameText(Box::new([first, second])))),
            _ => self.comparison(how, [first, second]),
        }
    }

    fn comparison(&mut self, how: Comparison, mut sides: [Expr; 2]) -> Expr {
        if let [count, Expr::Constant(number)] | [Expr::Constant(number), count] = &mut sides {
            self.compiler.cap_visits(count, *number);
        }
        match &sides {
            [Expr::Constant(left), Expr::Constant(right)] => {
                return Expr::Constant(how.holds(*left, *right).into());
            }
            [Expr::Register(Register::NUMBER), Expr::Constant(number)]
            | [Expr::Constant(number), Expr::Register(Register::NUMBER)] => {
                self.compiler.uses.numbers.push(*number);
            }
            [Expr::NumberIn(..), Expr::Constant(number)]
            | [Expr::Constant(number), Expr::NumberIn(..)] => self.offer_numerals(*number),
            _ => {}
        }
        Expr::Compare(how, Box::new(sides))
    }

    /// `+` and `-` also add to and take from a list.
    pub(super) fn operate(
        &mut self,
        operator: Arithmetic,
        left: Typed,
        sides: &[Expression<'_>; 2],
        at: &At,
    ) -> Typed {
        if left.1.list && matches!(operator, Arithmetic::Add | Arithmetic::Subtract) {
            return self.change_list(operator == Arithmetic::Add, left, &sides[1], at);
        }
        if left.1 == Type::TEXT && operator == Arithmetic::Add {
            return self.error(
                Code::WrongType,
                at,
                "texts cannot be added",
                "put both in one, as in `'{first} {second}'`",
            );
        }
        let unknown = left.1 == Type::ANY;
        let left = self.require(left, Type::NUMBER, &sides[0]);
        let right = self.typed(&sides[1], if unknown { Type::ANY } else { Type::NUMBER });
        self.arithmetic(operator, left, right, at)
    }

    pub(super) fn arithmetic(
        &mut self,
        operator: Arithmetic,
        left: Typed,
        right: Typed,
        at: &At,
    ) -> Typed {
        if left.1 == Type::ANY || right.1 == Type::ANY {
            return INVALID;
        }
        let folded = left
            .0
            .constant()
            .zip(right.0.constant())
            .map(|(left, right)| operator.apply(left, right));
        if let Some(Some(value)) = folded {
            return constant(value, Type::NUMBER);
        }
        // A constant that faults, such as `1 / 0`, is no error at load: its branch may never run.
        self.compiler.facts.risky |= !matches!(operator, Arithmetic::Min | Arithmetic::Max);
        (Expr::Arithmetic(operator, Box::new([left.0, right.0]), self.span(at)), Type::NUMBER)
    }
}
