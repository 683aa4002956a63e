//! The functions on lists.

use super::scope::{Binding, settled};
use super::unit::{INVALID, Typed, Unit};
use crate::diagnostic::Code;
use crate::script::syntax::{At, Expression};
use crate::script::{Comparison, Expr, ListFunction};
use crate::value::{Base, Type, Value};

impl Unit<'_, '_> {
    pub(super) fn list_of_any(&mut self, syntax: &Expression<'_>) -> Typed {
        self.typed(syntax, Type::list_of(Base::Any))
    }

    pub(super) fn on_list(
        &mut self,
        function: ListFunction,
        arguments: Vec<Expr>,
        at: &At,
    ) -> Expr {
        self.compiler.facts.risky |= function.can_fault();
        Expr::List(function, arguments.into(), self.span(at))
    }

    pub(super) fn filter(
        &mut self,
        list: &Expression<'_>,
        keep: &Expression<'_>,
        at: &At,
    ) -> Typed {
        let ((list, of), register, outer) =
            (self.list_of_any(list), self.compiler.register(), self.scope.clone());
        self.scope.chance = false;
        self.scope.add("it", Binding::Given(register), of.member());
        let keep = self.expect(keep, Type::CONDITION);
        self.scope.truncate(outer.locals.len());
        self.scope.chance = outer.chance;
        (Expr::Filter(register, Box::new([list, keep]), self.span(at)), of)
    }

    fn map(&mut self, list: &Expression<'_>, value: &Expression<'_>, at: &At) -> Typed {
        let ((list, of), register) = (self.list_of_any(list), self.compiler.register());
        let names = self.scope.locals.len();
        self.scope.add("it", Binding::Given(register), of.member());
        let (member, gives) = self.any(value);
        self.scope.truncate(names);
        if gives.list {
            let message = "this gives a list for each member, and lists do not nest";
            let help = "give one value for each `it`. To join lists, use `for` with `+=`";
            return self.error(Code::WrongType, &value.at, message, help);
        } else if gives == Type::ANY && self.compiler.report.problems.has_errors() {
            return INVALID;
        }
        let mapped = Expr::Map(register, Box::new([list, member]), self.span(at));
        (mapped, Type::list_of(settled(gives).base))
    }

    /// Adds a member or another list at the end, or takes out the first of a member.
    pub(super) fn change_list(
        &mut self,
        add: bool,
        (list, of): Typed,
        syntax: &Expression<'_>,
        at: &At,
    ) -> Typed {
        let typed = self.any(syntax);
        let whole = add && typed.1.list;
        let wanted = if whole { of } else { of.member() };
        let (other, found) = if of.base.is_thing() && wanted.join(typed.1).is_some() {
            typed
        } else {
            self.require(typed, wanted, syntax)
        };
        let joined = Type::list_of(found.base)
            .join(of)
            .filter(|_| found != Type::ANY && (whole || !found.list));
        let Some(joined) = joined else {
            return self.require((other, found), Type::NUMBER, syntax);
        };
        if !add {
            return (self.on_list(ListFunction::Without(of.base), vec![list, other], at), of);
        }
        let tail = if whole { other } else { self.on_list(ListFunction::Literal, vec![other], at) };
        (self.on_list(ListFunction::Join, vec![list, tail], at), joined)
    }

    pub(super) fn on_lists(
        &mut self,
        name: &str,
        arguments: &[Expression<'_>],
        at: &At,
    ) -> Option<Typed> {
        let (function, gives) = match (name, arguments) {
            ("filter", [list, keep]) => return Some(self.filter(list, keep, at)),
            ("map", [list, value]) => return Some(self.map(list, value, at)),
            ("add" | "remove", [list, member]) => {
                let list = self.list_of_any(list);
                return Some(if list.1.list {
                    self.change_list(name == "add", list, member, at)
                } else {
                    INVALID
                });
            }
            ("contains" | "position", [list, member]) => {
                let (list, of) = self.list_of_any(list);
                if name == "contains" {
                    self.ignore_order(&list, of);
                }
                let member =
                    self.expect(member, if of.base.is_thing() { Type::PLACE } else { of.member() });
                let position =
                    self.on_list(ListFunction::Position(of.base), vec![list, member], at);
                if name == "position" {
                    return Some((position, Type::NUMBER));
                }
                return Some((
                    Expr::Compare(
                        Comparison::Greater,
                        Box::new([position, Expr::Constant(Value::ZERO)]),
                    ),
                    Type::CONDITION,
                ));
            }
            ("first" | "last", [list]) => {
                let (list, of) = self.list_of_any(list);
                let function =
                    if name == "first" { ListFunction::First } else { ListFunction::Last };
                return Some((self.on_list(function, vec![list], at), of.member()));
            }
            ("slice", [list, from, to]) => {
                let (list, of) = self.list_of_any(list);
                let arguments =
                    vec![list, self.expect(from, Type::NUMBER), self.expect(to, Type::NUMBER)];
                return Some((self.on_list(ListFunction::Slice, arguments, at), of));
            }
            ("length", [list]) => {
                let (list, of) = self.list_of_any(list);
                self.ignore_order(&list, of);
                return Some((self.on_list(ListFunction::Length, vec![list], at), Type::NUMBER));
            }
            ("sum", [_]) => (ListFunction::Sum, Type::NUMBER),
            ("sort", [_]) => (ListFunction::Sort, Type::list_of(Base::Number)),
            _ => return None,
        };
        let numbers = self.expect(&arguments[0], Type::list_of(Base::Number));
        Some((self.on_list(function, vec![numbers], at), gives))
    }
}
