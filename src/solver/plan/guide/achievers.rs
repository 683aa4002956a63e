//! The ways in which each fact of the guide can come about.

use super::build::{Builder, Fact};
use super::condition::{Atom, ConditionId};
use super::graph::{Guide, NodeId};
use super::rules::{Change, Rule};
use crate::effects::Term;
use crate::pack::{Flag, Layout};
use crate::solver::reduce::Values;
use crate::value::{Slot, Thing, Value};

impl Builder<'_, '_, '_> {
    /// The nodes of the rules that can leave a slot with a value that passes a test. `copied` gives
    /// what a rule that copies another slot needs of that one.
    fn changing(
        &mut self,
        slot: Slot,
        passes: impl Fn(Value) -> bool,
        mut copied: impl FnMut(&mut Self, Rule, Slot) -> NodeId,
    ) -> Vec<NodeId> {
        let (rules, mut nodes) = (self.rules, Vec::new());
        for (&value, rules) in
            rules.constants.get(&slot).into_iter().flatten().filter(|(value, _)| passes(**value))
        {
            for &rule in rules {
                nodes.push(self.rule(
                    rule,
                    None,
                    (slot == Slot::HERE).then(|| Thing::from_value(value)),
                ));
            }
        }
        for &(rule, ref change) in rules.others.get(&slot).into_iter().flatten() {
            nodes.push(match change {
                Change::Copy(source) => copied(self, rule, *source),
                Change::SetToOneOf(Values::Set(all)) if !all.iter().any(|&it| passes(it)) => {
                    continue;
                }
                Change::SetToOneOf(_) => self.rule(rule, None, None),
                Change::Add(_) => continue,
            });
        }
        nodes
    }

    fn rule_given(&mut self, rule: Rule, also: ConditionId) -> NodeId {
        let condition = self.symbolic.conditions.all(&[rule.condition, also]);
        if condition == ConditionId::FALSE {
            Guide::FALSE
        } else {
            self.rule(Rule { condition, ..rule }, None, None)
        }
    }

    fn setting(&mut self, slot: Slot, value: Value, holds: bool) -> Vec<NodeId> {
        self.changing(
            slot,
            |own| (own == value) == holds,
            |builder, rule, source| {
                let is_so = builder.symbolic.is(source, value, holds);
                builder.rule_given(rule, is_so)
            },
        )
    }

    /// The ways in which a fact can come about.
    pub(super) fn achievers(&mut self, fact: Fact, node: NodeId) -> Vec<NodeId> {
        let pack = self.symbolic.relaxation.pack;
        match fact {
            Fact::Literal(Atom::Is(slot, value), holds) if self.symbolic.is_counter(slot) => {
                let mut nodes = self.changing(
                    slot,
                    |own| (own == value) == holds,
                    |it, rule, _| it.rule(rule, None, None),
                );
                let adding = self
                    .rules
                    .others
                    .get(&slot)
                    .into_iter()
                    .flatten()
                    .filter(|(_, it)| matches!(it, Change::Add(_)));
                nodes.extend(adding.map(|&(rule, _)| self.rule(rule, None, None)));
                nodes
            }
            Fact::Literal(Atom::Is(slot, value), holds) => self.setting(slot, value, holds),
            Fact::Literal(Atom::Reaches(slot, least), holds) => {
                let mut nodes = self.changing(
                    slot,
                    |own| (own >= least) == holds,
                    |it, rule, _| it.rule(rule, None, None),
                );
                for &(rule, ref change) in self.rules.others.get(&slot).into_iter().flatten() {
                    if let Change::Add(amount) = *change
                        && (amount > 0) == holds
                    {
                        let adding = self.rule(rule, None, None);
                        self.guide.strides.insert([node, adding], amount.saturating_abs());
                        nodes.push(adding);
                    }
                }
                nodes
            }
            Fact::Literal(Atom::Holds(term), _) => {
                let (terms, rules) = (self.symbolic.terms, self.rules);
                let slots = terms.inside([term]).into_iter().filter_map(|it| {
                    if let Term::Slot(slot) = terms[it] { Some(slot) } else { None }
                });
                let changers = slots.flat_map(|slot| {
                    let constants =
                        rules.constants.get(&slot).into_iter().flat_map(|it| it.values().flatten());
                    constants
                        .chain(rules.others.get(&slot).into_iter().flatten().map(|(rule, _)| rule))
                });
                // Nothing says that one of these makes it true, so it costs as much as luck.
                let changers = changers.map(|&rule| self.rule(rule, None, None)).collect();
                let parts = [self.gate(changers, 1), Guide::LUCK];
                vec![self.all(&parts)]
            }
            Fact::Literal(Atom::Has(item), holds) => {
                let (place, player) = (Layout::place(item), Thing::PLAYER.value());
                let mut nodes = if holds {
                    vec![self.is(place, player)]
                } else {
                    let is_away = |it| it != player && !pack.is_item(Thing::from_value(it));
                    self.changing(place, is_away, |it, rule, _| it.rule(rule, None, None))
                };
                for holder in self.symbolic.relaxation.holders(item) {
                    let parts = [
                        self.is(place, holder.value()),
                        self.fact(Fact::Literal(Atom::Has(holder), holds)),
                    ];
                    nodes.push(self.all(&parts));
                }
                nodes
            }
            Fact::Literal(Atom::Apart(items), _) => {
                let moving = |item| {
                    self.changing(
                        Layout::place(item),
                        |_| true,
                        |it, rule, _| it.rule(rule, None, None),
                    )
                };
                items.map(moving).concat()
            }
            Fact::Literal(Atom::Near(item), _) => self.bringing(item, false),
            Fact::InSight(item) => self.bringing(item, true),
            Fact::Literal(Atom::InReach(item), _) => self.reaching(item, None),
            Fact::InReach(item, room) => self.reaching(item, room),
        }
    }

    /// The ways in which an item comes to lie where the player is, other than by their going to it.
    fn bringing(&mut self, item: Thing, needs_light: bool) -> Vec<NodeId> {
        let (pack, place) = (self.symbolic.relaxation.pack, Layout::place(item));
        let mut nodes = self.changing(
            place,
            |_| false,
            |builder, rule, source| match pack.layout.placed_by(source) {
                Some(other) => {
                    let is_near = builder.symbolic.conditions.literal(Atom::Near(other), true);
                    builder.rule_given(rule, is_near)
                }
                None => builder.rule(rule, None, None),
            },
        );
        for (&room, rules) in self.rules.constants.get(&place).into_iter().flatten() {
            let room = Thing::from_value(room);
            for &rule in rules.iter().filter(|_| pack.is_room(room)) {
                let parts = [
                    self.rule(rule, None, None),
                    if needs_light { self.in_lit(room) } else { self.is_in(room) },
                ];
                nodes.push(self.all(&parts));
            }
        }
        nodes
    }

    fn reaching(&mut self, item: Thing, room: Option<Thing>) -> Vec<NodeId> {
        let (pack, place) = (self.symbolic.relaxation.pack, Layout::place(item));
        let mut nodes = vec![self.is(place, Thing::PLAYER.value())];
        let is_felt = pack.item(item).in_dark;
        let has_door =
            |room: &Thing| pack.item(item).spans_rooms() && pack.room(*room).shared.contains(&item);
        if let Some(room) = room {
            let parts = [
                if has_door(&room) { Guide::TRUE } else { self.is(place, room.value()) },
                if is_felt { Guide::TRUE } else { self.is_lit(room) },
            ];
            nodes.push(self.all(&parts));
        } else if is_felt {
            nodes.push(self.fact(Fact::Literal(Atom::Near(item), true)));
            nodes.extend(
                pack.all_rooms().filter(has_door).map(|it| self.is_in(it)).collect::<Vec<_>>(),
            );
        } else {
            nodes.push(self.fact(Fact::InSight(item)));
            nodes.extend(
                pack.all_rooms().filter(has_door).map(|room| self.in_lit(room)).collect::<Vec<_>>(),
            );
        }
        for holder in self.symbolic.relaxation.holders(item) {
            let facts = pack.item(holder);
            let is_open = if pack.item(item).whole == holder {
                Guide::TRUE
            } else if facts.container && facts.openable {
                self.is(pack.layout.flag(Flag::Open, holder), Value::TRUE)
            } else if facts.holds_things() {
                Guide::TRUE
            } else {
                continue;
            };
            let parts =
                [self.is(place, holder.value()), is_open, self.fact(Fact::InReach(holder, room))];
            nodes.push(self.all(&parts));
        }
        nodes
    }
}
