use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use crate::pack::Pack;
use crate::script::Order;
use crate::value::{HashMap, Id, TextId, Thing};

/// How many things a pronoun can reach back to, besides the last.
const MOST_EARLIER: usize = 6;

/// What pronouns, `back` and `again` refer to.
#[derive(Clone, Debug, Default)]
pub(super) struct Recall {
    pub(super) it: Thing,
    /// The things that were named before `it`, the latest first.
    pub(super) earlier: SmallVec<[Thing; MOST_EARLIER]>,
    pub(super) them: Vec<Thing>,
    /// The room for `back`.
    pub(super) previous_room: Thing,
    /// The command for `again`.
    pub(super) last_command: String,
    /// Whether `hint` has given its nudge in this position, so that the next gives the command.
    pub(super) nudged: bool,
}

impl Recall {
    /// Makes a thing the last one named.
    pub(super) fn name(&mut self, thing: Thing) {
        let before = std::mem::replace(&mut self.it, thing);
        if before != thing && before != Thing::NOTHING {
            self.earlier.retain(|earlier| *earlier != thing);
            self.earlier.truncate(MOST_EARLIER - 1);
            self.earlier.insert(0, before);
        }
    }
}

/// One change to the [`Memory`], logged so that undo can reverse it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Note {
    Seen(Thing),
    /// An item is seen in another place than it last was.
    Placed {
        item: Thing,
        from: Thing,
        to: Thing,
    },
    Told(TextId),
    /// One of the phrases of the pack's topics, by position.
    Heard(usize),
}

/// What the player has seen and been told. No rule can read it, so it is no part of the state.
#[derive(Debug, Default)]
pub(super) struct Memory {
    pub(super) seen: FixedBitSet,
    /// For each item, the room in which it was last seen, or the player if it was carried.
    pub(super) last_places: Vec<Thing>,
    /// The phrases of topics that the game has used, by position.
    pub(super) heard: FixedBitSet,
    /// How often each text with variants has been told, by its path.
    pub(super) told: HashMap<String, u64>,
    /// All that was learnt since the game was begun or restored, oldest first.
    pub(super) notes: Vec<Note>,
    /// Whether a room that has been seen is entered without its description.
    pub(super) is_brief: bool,
}

impl Memory {
    pub(super) fn new(pack: &Pack) -> Self {
        Self {
            seen: FixedBitSet::with_capacity(pack.things.len()),
            last_places: vec![Thing::NOTHING; pack.things.len()],
            heard: FixedBitSet::with_capacity(pack.topics.phrases.len()),
            ..Self::default()
        }
    }

    pub(super) fn has_seen(&self, thing: Thing) -> bool {
        self.seen[thing.index()]
    }

    /// Whether a visited room may be named. A dark one's name may never have been shown.
    pub(super) fn knows_name(&self, pack: &Pack, room: Thing) -> bool {
        pack.room(room).dark.is_none() || self.has_seen(room)
    }

    /// Notes that an item is in view, in a room or with the player.
    pub(super) fn see(&mut self, pack: &Pack, item: Thing, place: Thing) {
        self.note(pack, Note::Seen(item));
        let from = self.last_places[item.index()];
        if from != place {
            self.note(pack, Note::Placed { item, from, to: place });
        }
    }

    pub(super) fn note(&mut self, pack: &Pack, note: Note) {
        match note {
            Note::Seen(thing) if self.seen.put(thing.index()) => return,
            Note::Heard(phrase) if self.heard.put(phrase) => return,
            Note::Seen(_) | Note::Heard(_) => {}
            Note::Placed { item, to, .. } => self.last_places[item.index()] = to,
            Note::Told(text) => {
                let count = self.told.entry_ref(pack.texts[text].path.as_str()).or_default();
                *count = count.wrapping_add(1);
            }
        }
        self.notes.push(note);
    }

    /// Forgets every note after the first `mark`, and returns them.
    pub(super) fn rewind(&mut self, pack: &Pack, mark: usize) -> Vec<Note> {
        let forgotten = self.notes.split_off(mark);
        for &note in forgotten.iter().rev() {
            match note {
                Note::Seen(thing) => self.seen.remove(thing.index()),
                Note::Placed { item, from, .. } => self.last_places[item.index()] = from,
                Note::Heard(phrase) => self.heard.remove(phrase),
                Note::Told(text) => self
                    .told
                    .get_mut(&pack.texts[text].path)
                    .into_iter()
                    .for_each(|count| *count = count.wrapping_sub(1)),
            }
        }
        forgotten
    }

    /// Variants come in turn, so none repeats until all have been heard.
    /// With `advance_variants` false, it is the one that was told last.
    pub(super) fn variant(
        &mut self,
        pack: &Pack,
        text: TextId,
        seed: u64,
        advance_variants: bool,
    ) -> usize {
        let variants = pack.texts[text].variants.len() as u64;
        if variants == 1 {
            return 0;
        }
        if advance_variants {
            self.note(pack, Note::Told(text));
        }
        let path = &pack.texts[text].path;
        let told = self.told.get(path).copied().unwrap_or(0);
        let variant = match pack.texts[text].order {
            Order::Sequence => told.saturating_sub(1).min(variants - 1),
            Order::Cycle => told.saturating_sub(1) % variants,
            Order::Seeded => {
                let first = path.bytes().fold(seed, |mixed, byte| {
                    (mixed ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
                }) >> 32;
                first.wrapping_add(told) % variants
            }
        };
        variant as usize
    }
}
