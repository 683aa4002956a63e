//! Text with holes in it.

use super::emphasis;
use super::instances::Compiled;
use super::scope::Binding;
use super::unit::Unit;
use crate::load::resolve::lookup::Wanted;
use crate::pack::PointKind;
use crate::script::syntax::{At, Expression, Form, Name, Segment};
use crate::script::{Arithmetic, Article, Comparison, Expr, Part, Rounding, Text};
use crate::value::{Base, Number, Span, TextId, Type};
use crate::words::markup::{CLEAR, PREFORMATTED, printable};

impl Unit<'_, '_> {
    /// A whole text, to be read by a player.
    pub(super) fn prose(&mut self, segments: &[Segment<'_>]) -> Vec<Part> {
        self.parts(segments, false)
    }

    /// With `verbatim`, a `*` is only a star.
    pub(super) fn parts(&mut self, segments: &[Segment<'_>], verbatim: bool) -> Vec<Part> {
        let mut parts = Vec::with_capacity(segments.len());
        for segment in segments {
            let names = self.scope.locals.len();
            match segment {
                Segment::Prose(prose) => parts.push(Part::Prose(printable(prose).into())),
                Segment::Value(value) => parts.push(self.hole(value)),
                Segment::If(arms) => {
                    let mut compiled = Vec::with_capacity(arms.len());
                    for (condition, body) in arms {
                        let condition = condition.as_ref().map_or(Expr::TRUE, |condition| {
                            self.expect(condition, Type::CONDITION)
                        });
                        compiled.push((condition, self.inner(body, verbatim)));
                    }
                    parts.push(Part::If(compiled));
                }
                Segment::For(name, list, body) => {
                    let (member, list) = self.each(name, list);
                    parts.push(Part::For(member, list, self.inner(body, verbatim)));
                }
                Segment::Preformatted(body) => {
                    let mark = || Part::Prose(PREFORMATTED.to_string().into());
                    let inside = [mark()].into_iter().chain(self.inner(body, true)).chain([mark()]);
                    parts.push(Part::If(vec![(Expr::TRUE, inside.collect())]));
                }
            }
            self.scope.truncate(names);
        }
        if !verbatim {
            emphasis::mark(&mut parts);
        }
        parts
    }

    fn inner(&mut self, segments: &[Segment<'_>], verbatim: bool) -> Vec<Part> {
        self.deeper(&(0..0), |unit| unit.parts(segments, verbatim)).unwrap_or_default()
    }

    pub(super) fn hole(&mut self, syntax: &Expression<'_>) -> Part {
        let direct = match &syntax.form {
            Form::Name(name) if name.text == "clear" && !self.is_declared(name.text) => {
                Some(Part::If(vec![(Expr::TRUE, vec![Part::Prose(CLEAR.to_string().into())])]))
            }
            Form::Name(name) => self.argument(name),
            Form::Call(name, arguments) => self.wording(name.text, arguments),
            Form::String(segments) => {
                Some(Part::If(vec![(Expr::TRUE, self.inner(segments, false))]))
            }
            Form::Property(owner, name) if self.names_text(owner, name) => {
                Some(self.named_text(name).map_or(Part::Prose("".into()), Part::Text))
            }
            _ => None,
        };
        direct.unwrap_or_else(|| {
            let (value, of) = self.any(syntax);
            Part::Value { value, of, article: Article::None }
        })
    }

    /// Whether the pack gives this name a meaning, which wins over that of a tag.
    fn is_declared(&self, name: &str) -> bool {
        self.is_value(name) || self.compiler.names.kinds.ids.contains_key(name)
    }

    /// A message's `{words}` or `{list}`, which a capital letter capitalises.
    fn argument(&mut self, name: &Name<'_>) -> Option<Part> {
        let mut locals = self.scope.locals.iter().rev();
        let local = locals.find(|local| match local.binding {
            Binding::Argument(_) => local.name.eq_ignore_ascii_case(name.text),
            _ => *local.name == *name.text,
        })?;
        let Binding::Argument(argument) = local.binding else { return None };
        self.compiler.check_argument_is_given(local, self.source_map.span(&name.at));
        Some(if *local.name == *name.text {
            Part::Argument(argument)
        } else {
            Part::Capitalised(vec![Part::Argument(argument)])
        })
    }

    /// The functions that give words: articles and plurals.
    pub(super) fn wording(&mut self, name: &str, arguments: &[Expression<'_>]) -> Option<Part> {
        match (name, arguments) {
            ("the" | "The" | "a" | "A", [thing]) => {
                let typed = self.any(thing);
                let wanted = if typed.1.list { Type::list_of(Base::Place) } else { Type::PLACE };
                let (value, of) = self.require(typed, wanted, thing);
                let article = if name.len() == 1 { Article::Indefinite } else { Article::Definite };
                let part = Part::Value { value, of, article };
                Some(if name.starts_with(char::is_uppercase) {
                    Part::Capitalised(vec![part])
                } else {
                    part
                })
            }
            ("plural", [count, one, many]) => {
                let is_one = reads_as_one(self.expect(count, Type::NUMBER), self.span(&count.at));
                Some(Part::If(vec![
                    (is_one, vec![self.hole(one)]),
                    (Expr::TRUE, vec![self.hole(many)]),
                ]))
            }
            _ => None,
        }
    }

    pub(super) fn named_text(&mut self, name: &Name<'_>) -> Option<TextId> {
        match self.named_routine(name, Wanted::Text)? {
            Compiled::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Adds a text that is written inside a script or an expression. Coverage counts one that is said.
    pub(super) fn inline_text(
        &mut self,
        at: &At,
        said: bool,
        parts: impl FnOnce(&mut Self) -> Vec<Part>,
    ) -> TextId {
        let chance = std::mem::take(&mut self.scope.chance);
        let outer = std::mem::take(&mut self.compiler.facts.risky);
        let variants = vec![self.deeper(at, parts).unwrap_or_default()];
        let (risky, span) = (self.compiler.facts.risky, self.span(at));
        self.compiler.facts.risky |= outer;
        self.scope.chance = chance;
        let point = said.then(|| self.compiler.point(PointKind::Text, self.path, span)).flatten();
        self.compiler.pack.texts.push(Text { variants, span, point, risky, ..Text::default() })
    }
}

/// Whether a number is shown as "1", as 0.999 is. Bounding it first keeps the product in range.
fn reads_as_one(count: Expr, span: Span) -> Expr {
    let whole = |number| Expr::Constant(Number::whole(number).value());
    let steps = [(Arithmetic::Max, 0), (Arithmetic::Min, 2), (Arithmetic::Multiply, 100)];
    let hundredths = steps.into_iter().fold(count, |left, (operator, right)| {
        Expr::Arithmetic(operator, Box::new([left, whole(right)]), span)
    });
    let shown = Expr::Round(Rounding::Round, Box::new(hundredths));
    Expr::Compare(Comparison::Equal, Box::new([shown, whole(100)]))
}
