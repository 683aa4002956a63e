//! Which parts of the state a search must tell apart, worked out from what the compiled rules read
//! and write. Every finding here errs towards keeping a value.

mod effects;
mod liveness;
mod portables;
mod reads;
pub(super) mod relaxation;
mod relevance;

use fixedbitset::FixedBitSet;

use crate::game::{Focus, Invocation};
use crate::pack::{Flag, Lock, Meaning, Pack, Standard};
use crate::script::Expr;
use crate::value::{HashSet, Id, Slot, Thing, Value, VerbId};
use crate::words::Blank;

pub(super) use liveness::Liveness;
pub(super) use portables::Portables;

#[derive(Debug)]
pub(crate) struct Slice {
    /// The slots that can change, and that can affect an ending, a draw, a fault or what is on offer.
    pub(super) keyed: Vec<Slot>,
    /// The keys, the lights, and the items of which a script asks whether they are carried.
    pub(super) wanted: FixedBitSet,
    /// Stats that are only added to and compared.
    pub(super) accumulators: Vec<Slot>,
    pub(super) liveness: Liveness,
    pub(super) portables: Portables,
    /// Whether the answers on offer stand for every number and text that a player could type.
    pub(super) covers_input: bool,
    pub(super) has_chance: bool,
    focus: Focus,
    /// Whether a rule or the pack's words may call for naming an item that has no rule itself.
    shares_effects: bool,
}

impl Slice {
    pub(super) fn new(pack: &Pack) -> Self {
        let found = relevance::Relevance::new(pack);
        let keyed: Vec<_> = pack
            .slots
            .ids()
            .filter(|&slot| found.slots[slot.index()] && can_change(pack, &found.written, slot))
            .collect();
        let mut wanted = found.tested.clone();
        let exits = pack.rooms.iter().flat_map(|room| &room.exits);
        let keys = exits.filter_map(|exit| {
            if let Some(Lock::Key { key, .. }) = exit.lock { Some(key) } else { None }
        });
        let lights = pack
            .all_items()
            .filter(|&item| found.slots[pack.layout.flag(Flag::Light, item).index()]);
        wanted.extend(
            keys.chain(pack.items.iter().filter_map(|item| item.key)).chain(lights).map(Id::index),
        );
        let decides_offers = read_by_offers(pack);
        let names =
            |verb: VerbId, blank| verb != Standard::Go.id() && pack.verbs[verb].takes(blank);
        let needs_key_named =
            |verb: Standard| pack.verbs[verb.id()].forms.iter().all(|form| form.has(Blank::Other));
        let accumulates = |slot: &Slot| {
            let info = &pack.slots[*slot];
            matches!(info.meaning, Meaning::Stat(_))
                && info.of == crate::value::Type::NUMBER
                && info.max == Value::MAX
                && !found.opaque[slot.index()]
                && !decides_offers.contains(slot)
        };
        let accumulators: Vec<_> = keyed.iter().copied().filter(accumulates).collect();
        Self {
            liveness: Liveness::new(pack, &found, &keyed, accumulators.first().copied()),
            portables: Portables::new(pack, &found),
            covers_input: found.covers_input(),
            has_chance: found.has_chance,
            shares_effects: found.shared.ones().any(|verb| names(VerbId::new(verb), Blank::Item))
                || found.pairs.iter().any(|&(thing, verb)| {
                    names(verb, if pack.is_room(thing) { Blank::Item } else { Blank::Other })
                })
                || [Standard::Lock, Standard::Unlock].into_iter().any(needs_key_named),
            focus: found.into_focus(),
            keyed,
            accumulators,
            wanted,
        }
    }

    /// No reduction at all: the oracle that the others are tested against. It leaves out only the
    /// count of turns where no rule reads it, as no game would otherwise have an end of states.
    #[cfg(test)]
    pub(super) fn whole(pack: &Pack) -> Self {
        let mut reads_turns = false;
        crate::effects::visit::expressions(pack, |expr| {
            crate::effects::visit::within(expr, &mut |inner| {
                reads_turns |= matches!(inner, crate::script::Expr::Slot(Slot::TURNS));
            });
        });
        let all = |length| (0..length).collect::<FixedBitSet>();
        Self {
            keyed: pack.slots.ids().filter(|&slot| slot != Slot::TURNS || reads_turns).collect(),

            accumulators: Vec::new(),
            liveness: Liveness::default(),
            portables: Portables::default(),
            focus: Focus {
                verbs: all(pack.verbs.len()),
                everywhere: all(pack.verbs.len()),
                effects: vec![FixedBitSet::new(); pack.things.len()],
                items: all(pack.things.len()),
                spare: FixedBitSet::new(),
            },
            ..Self::new(pack)
        }
    }

    /// The actions to try, in a search that never puts some items down.
    pub(super) fn focus(&self, pack: &Pack, kept: &[Thing]) -> Focus {
        let is_spare = |item: &&Thing| {
            !self.shares_effects
                && self.focus.effects[item.index()].is_clear()
                && !pack.item(**item).openable
                && kept.contains(item)
        };
        Focus {
            spare: self.portables.idle.iter().filter(is_spare).map(|item| item.index()).collect(),
            ..self.focus.clone()
        }
    }

    /// Whether some rule for an invocation has an effect.
    pub(super) fn has_effect(&self, invocation: Invocation, here: Thing) -> bool {
        self.focus.everywhere[invocation.verb.index()]
            || [invocation.item, invocation.other, here]
                .iter()
                .any(|&thing| self.focus.has_effect(thing, invocation.verb))
    }
}

fn can_change(pack: &Pack, written: &FixedBitSet, slot: Slot) -> bool {
    let usable = |verb: Standard| {
        !pack.rooms.is_empty()
            || pack.verbs[verb.id()].free
            || pack.scenes.iter().any(|scene| scene.verbs.contains(&verb.id()))
    };
    match pack.slots[slot].meaning {
        _ if written[slot.index()] => true,
        Meaning::Place(item) => {
            (!pack.item(item).fixed || pack.item(item).wearable)
                && [Standard::Take, Standard::Put, Standard::Wear].into_iter().any(usable)
        }
        Meaning::Flag(Flag::Open, item) => pack.item(item).openable,
        Meaning::Flag(Flag::Locked, item) => pack.item(item).key.is_some(),
        Meaning::Flag(Flag::Worn, item) => pack.item(item).wearable,
        Meaning::Flag(Flag::Light, _) | Meaning::Stat(_) | Meaning::Property(..) => false,
        _ => true,
    }
}

/// The slots that listing the actions reads outside the step, where no comparison is watched.
fn read_by_offers(pack: &Pack) -> HashSet<Slot> {
    let choices =
        pack.scenes.iter().flat_map(|scene| &scene.choices).flat_map(|choice| &choice.each);
    let bounds =
        pack.scenes.iter().flat_map(|scene| &scene.ask).flat_map(|ask| ask.bounds.iter().flatten());
    let mut waiting: Vec<_> =
        choices.chain(bounds).chain(pack.rooms.iter().flat_map(|room| &room.dark)).collect();
    let (mut slots, mut formulas, mut texts) = (HashSet::new(), HashSet::new(), false);
    while let Some(expr) = waiting.pop() {
        waiting.extend(expr.children());
        match expr {
            Expr::Slot(slot) => drop(slots.insert(*slot)),
            Expr::Formula(formula, ..) if formulas.insert(*formula) => {
                waiting.push(&pack.formulas[*formula].value);
            }
            Expr::Text(_) => texts = true,
            _ => {}
        }
    }
    if texts { pack.slots.ids().collect() } else { slots }
}
