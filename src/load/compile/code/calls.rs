//! The built-in functions.

use super::expressions::constant;
use super::unit::{INVALID, Typed, Unit};
use crate::diagnostic::Code;
use crate::load::format::id::RESERVED;
use crate::load::index::{Among, Class};
use crate::load::resolve::globals::Global;
use crate::load::resolve::lookup::Wanted;
use crate::load::speller::listing;
use crate::script::syntax::{At, Expression, Form, Name};
use crate::script::{Arithmetic, Expr, Rounding};
use crate::value::{Base, KindId, Type, Value};

/// How many of [`FUNCTIONS`], at its end, give words for a text. Help does not list them.
const WORDING_FUNCTIONS: usize = 5;

/// How each function is written. The name is what stands before the bracket.
const FUNCTIONS: &[&str] = &[
    "min(a, b)",
    "max(a, b)",
    "abs(number)",
    "floor(number)",
    "ceil(number)",
    "round(number)",
    "has(item)",
    "count(kind)",
    "visited(room)",
    "lit(room)",
    "visits(scene)",
    "adjacent(room, room)",
    "chosen(scene.choice)",
    "contents(place)",
    "mentions(topic, 'red hat')",
    "chance(3, 10)",
    "random(1, 6)",
    "draw(kind)",
    "length(list)",
    "contains(list, member)",
    "position(list, member)",
    "add(list, member)",
    "remove(list, member)",
    "slice(list, from, to)",
    "first(list)",
    "last(list)",
    "sum(list)",
    "sort(list)",
    "filter(list, condition)",
    "map(list, value)",
    "number(text)",
    "same(text, text)",
    "the(item)",
    "The(item)",
    "a(item)",
    "A(item)",
    "plural(n, 'mile', 'miles')",
];

#[cfg(test)]
pub(crate) fn function_names() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.iter().copied().map(name_of)
}

#[cfg(feature = "page")]
pub(crate) fn function_usages() -> impl Iterator<Item = (&'static str, &'static str)> {
    FUNCTIONS.iter().map(|&usage| (name_of(usage), usage))
}

fn name_of(usage: &str) -> &str {
    usage.split('(').next().unwrap_or(usage)
}

impl Unit<'_, '_> {
    pub(super) fn call(&mut self, name: &Name<'_>, arguments: &[Expression<'_>], at: &At) -> Typed {
        let usage = FUNCTIONS.iter().copied().find(|usage| name_of(usage) == name.text);
        if let Some(Global::Formula(formula)) = self.compiler.names.globals.get(name.text)
            && (usage.is_none() || self.compiler.names.routines.has_parameters(formula))
        {
            return self.formula(formula, name, arguments, at);
        }
        let Some(usage) = usage else { return self.unknown_function(name) };
        let typed = self
            .on_numbers(name.text, arguments, at)
            .or_else(|| self.on_things(name.text, arguments, at))
            .or_else(|| self.by_chance(name.text, arguments, at))
            .or_else(|| self.on_lists(name.text, arguments, at))
            .or_else(|| self.on_letters(name.text, arguments, at))
            .or_else(|| {
                let mut found = false;
                let text = self.inline_text(at, false, |unit| {
                    unit.wording(name.text, arguments)
                        .inspect(|_| found = true)
                        .into_iter()
                        .collect()
                });
                found.then_some((Expr::Text(text), Type::TEXT))
            });
        typed.unwrap_or_else(|| self.wrong_count(name, arguments.len(), usage, at))
    }

    fn unknown_function(&mut self, name: &Name<'_>) -> Typed {
        if self.compiler.report.damage.mentions(name.text) {
            return INVALID;
        }
        let formulas = self.compiler.names.routines.formula_ids();
        let help = self
            .compiler
            .report
            .speller
            .suggest(name.text, FUNCTIONS.iter().copied().map(name_of).chain(formulas));
        let is_length = ["len", "size"].contains(&name.text);
        let help =
            is_length.then(|| "did you mean `length`?".to_owned()).or(help).unwrap_or_else(|| {
                format!(
                    "the functions are {}",
                    listing(
                        FUNCTIONS[..FUNCTIONS.len() - WORDING_FUNCTIONS]
                            .iter()
                            .map(|usage| name_of(usage)),
                        "and"
                    )
                )
            });
        self.error(
            Code::UnknownFunction,
            &name.at,
            format!("there is no function called `{}`", name.text),
            help,
        )
    }

    fn on_numbers(&mut self, name: &str, arguments: &[Expression<'_>], at: &At) -> Option<Typed> {
        let rounding = match (name, arguments) {
            ("min" | "max", all) if (2..=64).contains(&all.len()) => {
                let operator = if name == "min" { Arithmetic::Min } else { Arithmetic::Max };
                return Some(self.extreme(operator, all, at));
            }
            ("abs", [_]) => Rounding::Abs,
            ("floor", [_]) => Rounding::Floor,
            ("ceil", [_]) => Rounding::Ceil,
            ("round", [_]) => Rounding::Round,
            _ => return None,
        };
        Some(match self.typed(&arguments[0], Type::NUMBER) {
            (Expr::Constant(value), of) => constant(rounding.apply(value), of),
            (inner, of) => (Expr::Round(rounding, Box::new(inner)), of),
        })
    }

    /// `min` or `max` as a balanced tree, so that many values add few levels of depth.
    fn extreme(&mut self, operator: Arithmetic, values: &[Expression<'_>], at: &At) -> Typed {
        if let [only] = values {
            return self.typed(only, Type::NUMBER);
        }
        let halves = <[_; 2]>::from(values.split_at(values.len() / 2));
        let both = |unit: &mut Self| {
            let [left, right] = halves.map(|half| unit.extreme(operator, half, at));
            unit.arithmetic(operator, left, right, at)
        };
        self.deeper(at, both).unwrap_or(INVALID)
    }

    /// A room, or something such as `ghost.at` that may be one.
    pub(super) fn room(&mut self, syntax: &Expression<'_>) -> Expr {
        self.thing(syntax, Wanted::Room, Type::ROOM)
    }

    pub(super) fn item(&mut self, syntax: &Expression<'_>) -> Expr {
        self.thing(syntax, Wanted::Item, Type::ITEM)
    }

    pub(super) fn thing(&mut self, syntax: &Expression<'_>, wanted: Wanted, of: Type) -> Expr {
        if let Form::Name(name) = &syntax.form
            && !self.is_value(name.text)
            && !RESERVED.contains(&name.text)
        {
            return self.unknown(wanted, name).0;
        }
        match self.any(syntax) {
            (place, Type::PLACE) if place.constant().is_none() => place,
            typed => self.require(typed, of, syntax).0,
        }
    }

    fn on_things(&mut self, name: &str, arguments: &[Expression<'_>], at: &At) -> Option<Typed> {
        let condition = match (name, arguments) {
            ("has", [item]) => match self.copies_in(item) {
                Some(first) => self.has_any_copy(first),
                None => Expr::Has(Box::new(self.item(item))),
            },
            ("lit", [room]) => {
                // Any room's `dark` may fault.
                (self.compiler.facts.asks_light, self.compiler.facts.risky) = (true, true);
                Expr::Lit(Box::new(self.room(room)))
            }
            ("visited", [room]) => {
                let (room, all) = (self.room(room), &self.compiler.names.properties["visited"]);
                self.read_property(*all.last()?, room)
            }
            ("adjacent", [from, to]) => Expr::Adjacent(Box::new([self.room(from), self.room(to)])),
            ("mentions", [text, phrase]) => self.mentions(text, phrase),
            ("chosen", [choice]) => self.chosen(choice),
            ("visits", [place]) => return Some((self.visits(place, at), Type::NUMBER)),
            ("count", [kind]) => return Some(self.count(kind)),
            ("contents", [place]) => {
                let place = self.thing(place, Wanted::Place, Type::PLACE);
                return Some((Expr::Contents(Box::new(place)), Type::list_of(Base::Item(None))));
            }
            _ => return None,
        };
        Some((condition, Type::CONDITION))
    }

    fn mentions(&mut self, text: &Expression<'_>, phrase: &Expression<'_>) -> Expr {
        let (text, (wanted, of)) = (self.expect(text, Type::TEXT), self.typed(phrase, Type::TEXT));
        let pack = &self.compiler.pack;
        let has_no_words = |phrase| pack.phrase_words(pack.heap.text(phrase)).is_empty();
        if of == Type::TEXT && wanted.constant().is_some_and(has_no_words) {
            let message = "this has no words, so no text can mention it";
            self.error(Code::BadWords, &phrase.at, message, "to compare signs, use `==`");
        }
        Expr::Mentions(Box::new([text, wanted]))
    }

    fn count(&mut self, syntax: &Expression<'_>) -> Typed {
        if let Some(first) = self.copies_in(syntax) {
            return (self.count_copies(first, &syntax.at), Type::NUMBER);
        }
        let written = if let Form::Name(name) = &syntax.form { name.text } else { "" };
        self.note(&Name { text: written, at: syntax.at.clone() }, &[Class::Kind]);
        let kinds = &self.compiler.names.kinds.ids;
        match kinds.get(if written == "carried" { "items" } else { written }) {
            Some(&kind) if kind != KindId::ROOMS => (Expr::Count(kind), Type::NUMBER),
            None if self.compiler.report.damage.mentions(written) => INVALID,
            _ => {
                let help = self
                    .compiler
                    .report
                    .speller
                    .suggest(written, kinds.keys().copied().filter(|kind| *kind != "rooms"));
                let help = help.unwrap_or_else(|| "`count` says how many of a kind are carried. For one item use `has`, and for a list `length`".into());
                let message = if written.is_empty() {
                    "this is not a kind".into()
                } else {
                    format!("there is no kind of item called `{written}`")
                };
                self.error(Code::UnknownType, &syntax.at, message, help)
            }
        }
    }

    fn chosen(&mut self, syntax: &Expression<'_>) -> Expr {
        let names = match &syntax.form {
            Form::Property(owner, choice) => {
                if let Form::Name(scene) = &owner.form {
                    Some((scene, choice))
                } else {
                    None
                }
            }
            _ => None,
        };
        let Some((scene, choice)) = names else {
            return self
                .error(
                    Code::WrongArguments,
                    &syntax.at,
                    "this does not name a choice",
                    "write `chosen(scene.choice)`",
                )
                .0;
        };
        let Some(&id) = self.compiler.names.scenes.get(scene.text) else {
            return self.unknown(Wanted::Scene, scene).0;
        };
        self.note(scene, &[Class::Scene]);
        self.note_among(choice, Among::Choices(id));
        let choices = &self.compiler.names.choices[id];
        if let Some(&slot) = choices.get(choice.text) {
            self.compiler.pack.rarities.asked_choices.insert(slot);
            return Expr::Slot(slot);
        }
        if self.compiler.report.damage.mentions(choice.text) {
            return INVALID.0;
        }

        let known = || choices.keys().copied();
        let help = self.compiler.report.speller.suggest(choice.text, known());
        let help = help.unwrap_or_else(|| match known().next() {
            Some(_) => format!("its choices are {}", listing(known(), "and")),
            None => "it has no `choices`. Those of a story have no ids: set a stat under one, as in `~ asked = true`".into(),
        });
        self.error(
            Code::UnknownChoice,
            &choice.at,
            format!("the scene `{}` has no choice called `{}`", scene.text, choice.text),
            help,
        )
        .0
    }

    fn by_chance(&mut self, name: &str, arguments: &[Expression<'_>], at: &At) -> Option<Typed> {
        let span = self.span(at);
        let typed = match (name, arguments) {
            ("chance" | "random", [first, second]) => {
                let ends = [first, second].map(|end| self.typed(end, Type::NUMBER));
                self.check_draw(name == "chance", &ends, at);
                let ends = Box::new(ends.map(|(end, _)| end));
                if name == "chance" {
                    (Expr::Chance(ends, span), Type::CONDITION)
                } else {
                    (Expr::Random(ends, span), Type::NUMBER)
                }
            }
            ("draw", [list] | [list, _]) => {
                let (list, of) = match arguments.get(1) {
                    Some(keep) => self.filter(list, keep, at),
                    None => self.list_of_any(list),
                };
                self.ignore_order(&list, of);
                (Expr::Draw(Box::new(list), span), of.member())
            }
            _ => return None,
        };
        if !self.scope.chance {
            let help = "conditions, formulas and text are worked out again and again, and must give the same answer each time. \
                        Draw in a `do`, as in `lucky = chance(1, 2)`, and use the stat or variable here";
            return Some(self.error(
                Code::MisplacedChance,
                at,
                format!(
                    "`{name}` cannot be used here: chance belongs in a `do`, a script or a local"
                ),
                help,
            ));
        }
        self.compiler.facts.drew.get_or_insert(span);
        Some(typed)
    }

    fn check_draw(&mut self, is_chance: bool, ends: &[Typed; 2], at: &At) {
        let [Some(first), Some(second)] = ends
            .each_ref()
            .map(|(end, of)| end.constant().filter(|_| *of != Type::ANY).map(Value::number))
        else {
            return;
        };
        let (message, help) = match (first.as_whole(), second.as_whole()) {
            (Some(some), Some(all)) if is_chance && (all < 1 || some < 0 || some > all) => (
                "these odds are out of range",
                "`chance(3, 10)` holds 3 times in 10: the first number runs from 0 to the second",
            ),
            (Some(low), Some(high)) if !is_chance && low > high => {
                ("this range is empty", "put the lower number first")
            }
            (Some(_), Some(_)) => return,
            _ => {
                ("a draw takes whole numbers", "scale them up: for a quarter, write `chance(1, 4)`")
            }
        };
        self.error(Code::OutOfRange, at, message, help);
    }
}
