//! Where a map lists each item.

use crate::effects::{Effect, Origin, Target, Written, each_effect};
use crate::pack::Pack;
use crate::value::{HashMap, HashSet, Thing};

/// What is in each place, and whether it is there from the start.
pub(super) struct Items(HashMap<Thing, Vec<(Thing, bool)>>);

impl Items {
    /// An item that starts nowhere is listed where a rule of a room or an item first brings it in.
    pub(super) fn new(pack: &Pack, written: &Written) -> Self {
        let (mut brought, mut followed) = (HashMap::new(), HashSet::new());
        for (owner, identity) in pack.things.entries() {
            let entering = pack.is_room(owner).then(|| pack.room(owner).arrival_rules());
            let reacting = identity.reactions.iter().flat_map(|reaction| &reaction.rules);
            let rules = reacting.chain(entering.into_iter().flatten());
            let mut blocks: Vec<_> = rules.map(|rule| &rule.body).collect();
            while let Some(block) = blocks.pop() {
                each_effect(written.block(block), &mut |effect, _| {
                    if let Effect::Call(routine) = *effect
                        && let Origin::Script(script) = written.routines[routine].origin
                        && followed.insert(script)
                    {
                        blocks.push(&pack.scripts[script].body);
                    }
                    let Effect::Set(Target::Slot(slot), place) = *effect else { return };
                    let (item, place) = (pack.layout.placed_by(slot), written.terms.thing(place));
                    if let Some(item) = item.filter(|_| place != Some(Thing::NOTHING)) {
                        let place = place.filter(|&place| place != Thing::PLAYER);
                        brought.entry(item).or_insert(place.unwrap_or(owner));
                    }
                });
            }
        }
        let mut contents: HashMap<_, Vec<_>> = HashMap::new();
        for item in pack.all_items() {
            let start = pack.start_of(item).some();
            if let Some(place) = start.or(brought.get(&item).copied()) {
                contents.entry(place).or_default().push((item, start.is_some()));
            }
        }
        Self(contents)
    }

    /// Scenery, doors and parts are left out, but what they hold is not.
    pub(super) fn list(&self, pack: &Pack, room: Thing) -> Vec<String> {
        let (mut lines, mut places) = (Vec::new(), vec![room]);
        while let Some(place) = places.pop() {
            let holder = &pack.things[place].name;
            for &(item, at_start) in self.0.get(&place).into_iter().flatten() {
                places.push(item);
                let facts = pack.item(item);
                if facts.scenery
                    || facts.door
                    || facts.whole == place
                    || pack.original(item) != item
                {
                    continue;
                }
                let name = &pack.things[item].name;
                let name = &match pack.things[item].copies {
                    Some((_, count)) => format!("{count} {}", pack.plural_name(item, name)),
                    None => name.clone(),
                };
                lines.push(match (pack.is_item(place), at_start) {
                    (false, true) => name.clone(),
                    (false, false) => format!("{name} (later)"),
                    (true, false) => format!("{name} (from {holder})"),
                    (true, true) if pack.pronoun(place).is_some() => {
                        format!("{name} (with {holder})")
                    }
                    (true, true) if pack.item(place).surface => format!("{name} (on {holder})"),
                    (true, true) => format!("{name} (in {holder})"),
                });
            }
        }
        lines
    }
}
