//! Items that the player can never meet, or never name.

use crate::diagnostic::{Code, Diagnostic};
use crate::pack::Pack;
use crate::value::{HashMap, Thing};

pub(super) fn find_lost(pack: &Pack, found: &mut Vec<Diagnostic>) {
    for item in pack.all_items().filter(|&item| pack.original(item) == item) {
        let (key, is_named) = (&pack.things[item].key, pack.things[item].named);
        if pack.start_of(item) == Thing::NOTHING && !is_named {
            let id = &key.id;
            let message =
                format!("the item `{id}` is nowhere, and nothing brings it into the game");
            let help = format!("give it a place with `at = \"…\"`, or write `give {id}` in a `do`");
            found.push(Diagnostic::new(Code::LostItem, key.span, message, help));
        }
    }
}

/// The first items seen with one set of words.
#[derive(Default)]
struct Namesakes {
    any: Option<Thing>,
    portable: Option<Thing>,
    by_room: HashMap<Thing, Thing>,
}

/// Items that answer to the very same words, and that can be in view together. One that starts
/// nowhere is passed over: it usually replaces its namesake, as a lit lamp does an unlit one.
pub(super) fn find_twins(pack: &Pack, found: &mut Vec<Diagnostic>) {
    let mut seen: HashMap<Vec<&String>, Namesakes> = HashMap::new();
    let is_plain =
        |&item: &Thing| pack.original(item) == item && pack.things[item].changing_name.is_none();
    for item in pack.all_items().filter(is_plain) {
        // The item, then all that it is inside. The last is a room, the player or nothing.
        let outer = |&inner: &Thing| pack.is_item(inner).then(|| pack.start_of(inner));
        let chain: Vec<_> = std::iter::successors(Some(item), outer).collect();
        let room = chain[chain.len() - 1];
        if room == Thing::NOTHING {
            continue;
        }
        let mut words: Vec<_> = pack.naming(item).words.iter().collect();
        words.sort_unstable();
        words.dedup();
        let portable = room == Thing::PLAYER
            || chain.iter().any(|&thing| pack.is_item(thing) && !pack.item(thing).fixed);
        let earlier = seen.entry(words).or_default();
        let met = earlier.by_room.get(&room).copied();
        if let Some(twin) = met.or(if portable { earlier.any } else { earlier.portable }) {
            let (first, second) = (&pack.things[twin].key, &pack.things[item].key);
            let message =
                format!("no words can tell the items `{}` and `{}` apart", first.id, second.id);
            let help = "give one of them a `name` with a word that the other lacks. If they are alike, write one entry with `copies`";
            let label = format!("this is also called \"{}\"", pack.things[twin].name);
            found.push(
                Diagnostic::new(Code::SameWords, second.span, message, help)
                    .also(first.span, label),
            );
        }
        earlier.any.get_or_insert(item);
        earlier.portable = earlier.portable.or(portable.then_some(item));
        earlier.by_room.entry(room).or_insert(item);
    }
}
