//! The functions that read a text letter by letter: `same` and `number`.

use super::expressions::constant;
use super::unit::{Typed, Unit};
use crate::diagnostic::Code;
use crate::pack::Offered;
use crate::script::Expr;
use crate::script::syntax::{At, Expression};
use crate::value::{Number, Type, Value};

impl Unit<'_, '_> {
    pub(super) fn on_letters(
        &mut self,
        name: &str,
        arguments: &[Expression<'_>],
        at: &At,
    ) -> Option<Typed> {
        Some(match (name, arguments) {
            ("same", [first, second]) => {
                let sides = [first, second].map(|side| self.expect(side, Type::TEXT));
                (Expr::SameLetters(Box::new(sides)), Type::CONDITION)
            }
            ("number", [text] | [text, _]) => self.number_in(text, arguments.get(1), at),
            _ => return None,
        })
    }

    fn number_in(
        &mut self,
        text: &Expression<'_>,
        otherwise: Option<&Expression<'_>>,
        at: &At,
    ) -> Typed {
        let (text, of) = self.typed(text, Type::TEXT);
        let otherwise = otherwise.map(|value| Box::new(self.expect(value, Type::NUMBER)));
        let known = text.constant().filter(|_| of == Type::TEXT);
        match known.map(|text| Number::parse(self.compiler.pack.heap.text(text).trim())) {
            Some(Ok(number)) => return constant(number.value(), Type::NUMBER),
            Some(Err(_)) if otherwise.is_none() => {
                let help = "write digits, as in `number('12.5')`";
                return self.error(Code::NotANumber, at, "this text is not a number", help);
            }
            Some(Err(_)) => {}
            None => self.offer_numerals(Value::ZERO),
        }
        self.compiler.facts.risky |= otherwise.is_none();
        (Expr::NumberIn(Box::new(text), otherwise, self.span(at)), Type::NUMBER)
    }

    /// Adds a number and its neighbours to the texts that the solver and the simulator type.
    pub(super) fn offer_numerals(&mut self, number: Value) {
        for near in Offered::numbers_around(&[number].into_iter().collect()) {
            self.compiler.text_literal(&near.number().exact().to_string());
        }
    }
}
