//! What the id of an item with `copies` means in a script: any of them in a test, a suitable one
//! in a statement, and all of them where a list is wanted. Each is spelt out copy by copy.

use super::compiler::Compiler;
use super::expressions::constant;
use super::unit::{Typed, Unit};
use crate::load::resolve::globals::Global;
use crate::load::resolve::lookup::Wanted;
use crate::pack::Layout;
use crate::script::syntax::{At, Expression, Form, Name};
use crate::script::{Comparison, Expr, ListFunction, Statement};
use crate::value::{Base, HashSet, Slot, Thing, Type, Value};

fn thing(thing: Thing) -> Expr {
    Expr::Constant(thing.value())
}

fn is_at(copy: Thing, place: Expr) -> Expr {
    Expr::Compare(Comparison::Equal, Box::new([Expr::Slot(Layout::place(copy)), place]))
}

fn has(copy: Thing) -> Expr {
    Expr::Has(Box::new(thing(copy)))
}

impl Unit<'_, '_> {
    /// The first of the copies that a name stands for, if it stands for several.
    pub(super) fn copies_called(&mut self, name: &Name<'_>) -> Option<Thing> {
        let Global::Thing(first) = self.compiler.names.globals.get(name.text)? else { return None };
        let (_, count) = self.compiler.pack.things[first]
            .copies
            .filter(|_| self.scope.find(name.text).is_none())?;
        self.note(name, Wanted::Name.classes());
        self.compiler.mention(first);
        self.compiler.can_compile(count as usize / 4).then_some(first)
    }

    pub(super) fn copies_in(&mut self, syntax: &Expression<'_>) -> Option<Thing> {
        if let Form::Name(name) = &syntax.form { self.copies_called(name) } else { None }
    }

    fn type_of_copy(&self, first: Thing) -> Base {
        Base::Item(Some(self.compiler.pack.things[first].kind))
    }

    fn list_value(&mut self, first: Thing) -> Value {
        let all: Vec<_> = self.compiler.pack.copies_of(first).map(Thing::value).collect();
        self.compiler.pack.heap.add_list(&all)
    }

    pub(super) fn all_copies(&mut self, first: Thing) -> Typed {
        let list = self.list_value(first);
        self.note_order(list);
        constant(list, Type::list_of(self.type_of_copy(first)))
    }

    /// One that is carried, or else one that lies here, or else the first.
    pub(super) fn nearest_copy(&mut self, first: Thing) -> Typed {
        self.all_copies(first);
        let copies = self.compiler.pack.copies_of(first);
        let carried = copies.clone().map(|copy| [has(copy), thing(copy)]);
        let lying = copies.map(|copy| [is_at(copy, Expr::Slot(Slot::HERE)), thing(copy)]);
        let nearest = Expr::Conditional(carried.chain(lying).collect(), Box::new(thing(first)));
        (nearest, Type::one(self.type_of_copy(first)))
    }

    pub(super) fn has_any_copy(&self, first: Thing) -> Expr {
        Expr::Or(self.compiler.pack.copies_of(first).map(has).collect())
    }

    pub(super) fn count_copies(&mut self, first: Thing, at: &At) -> Expr {
        let (list, member) = (Expr::Constant(self.list_value(first)), self.compiler.register());
        let is_carried = Expr::Has(Box::new(Expr::Register(member)));
        let carried = Expr::Filter(member, Box::new([list, is_carried]), self.span(at));
        self.on_list(ListFunction::Length, vec![carried], at)
    }

    /// `x == coin` or `coin.at == x`, either way round, which hold if they do of any copy.
    pub(super) fn equals_any_copy(
        &mut self,
        [left, right]: &[Expression<'_>; 2],
        at: &At,
    ) -> Option<Expr> {
        [[left, right], [right, left]].into_iter().find_map(|[own, other]| {
            let members = match &own.form {
                Form::Property(owner, name) if name.text == "at" => {
                    let first = self.copies_in(owner)?;
                    let place = self.expect(other, Type::PLACE);
                    let copies = self.compiler.pack.copies_of(first);
                    if matches!(place, Expr::Constant(_) | Expr::Slot(_) | Expr::Register(_)) {
                        return Some(Expr::Or(copies.map(|it| is_at(it, place.clone())).collect()));
                    }
                    // Anything else may draw, and so is worked out only once.
                    let places = copies.map(|it| Expr::Slot(Layout::place(it))).collect();
                    vec![self.on_list(ListFunction::Literal, places, at), place]
                }
                _ => {
                    let first = self.copies_in(own)?;
                    vec![Expr::Constant(self.list_value(first)), self.expect(other, Type::PLACE)]
                }
            };
            let position = self.on_list(ListFunction::Position(Base::Place), members, at);
            let sides = Box::new([position, Expr::Constant(Value::ZERO)]);
            Some(Expr::Compare(Comparison::Greater, sides))
        })
    }

    /// Moves an item, or one of its copies. The player is given one that they lack: from nowhere,
    /// from where they started, or from the floor. Any other move takes one of the player's first.
    pub(super) fn move_item(
        &mut self,
        item: &Expression<'_>,
        place: impl FnOnce(&mut Self) -> Expr,
    ) -> Statement {
        let Some(first) = self.copies_in(item) else {
            return Statement::Move(self.item(item), place(self));
        };
        let (place, span, pack) = (place(self), self.span(&item.at), &*self.compiler.pack);
        let [hands, start, nowhere] =
            [Thing::PLAYER, pack.start_of(first), Thing::NOTHING].map(|it| Some(thing(it)));
        let floor = Some(Expr::Slot(Slot::HERE));
        // `None` is anywhere among what the player carries.
        let mut sources = if place.constant() == Some(Thing::PLAYER.value()) {
            vec![nowhere, start, floor]
        } else {
            vec![hands, None, floor, start, nowhere]
        };
        let is_target = |source: &Expr| match (source, &place) {
            (Expr::Slot(a), Expr::Slot(b)) => a == b,
            _ => source.constant().is_some() && source.constant() == place.constant(),
        };
        sources.retain(|source| !source.as_ref().is_some_and(is_target));
        let mut arms = Vec::new();
        for source in sources {
            for copy in pack.copies_of(first) {
                let is_there = source.clone().map_or_else(|| has(copy), |it| is_at(copy, it));
                arms.push((is_there, [(Statement::Move(thing(copy), place.clone()), span)].into()));
            }
        }
        self.compiler.can_compile(arms.len());
        Statement::If(arms.into())
    }

    /// Notes a use of a constant list of things, whose order may matter.
    pub(super) fn note_order(&mut self, list: Value) {
        *self.compiler.uses.ordered_lists.entry(list).or_default() += 1;
    }

    /// Undoes [`Self::note_order`] for a list that is only counted, searched or drawn from.
    pub(super) fn ignore_order(&mut self, mut list: &Expr, of: Type) {
        // Values have no tag, so a list of texts can be the same value as a list of things.
        if !of.base.is_thing() {
            return;
        }
        while let Expr::Filter(_, parts, _) = list {
            list = &parts[0];
        }
        let uses = list.constant().and_then(|it| self.compiler.uses.ordered_lists.get_mut(&it));
        if let Some(uses) = uses {
            *uses = uses.saturating_sub(1);
        }
    }
}

impl Compiler<'_> {
    /// The first of each set of copies that is in no list whose order may matter.
    pub(crate) fn unordered_copies(&self) -> Vec<Thing> {
        let pack = &*self.pack;
        let lists = self.uses.ordered_lists.iter().filter(|(_, uses)| **uses > 0);
        let ordered: HashSet<_> =
            lists.flat_map(|(&list, _)| pack.heap.list(list).iter()).collect();
        let firsts = pack
            .all_items()
            .filter(|&it| pack.things[it].copies.is_some_and(|(first, _)| first == it));
        firsts.filter(|first| !ordered.contains(&first.value())).collect()
    }
}
