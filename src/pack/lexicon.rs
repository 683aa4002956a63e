use std::sync::OnceLock;

use super::{Direction, Identity, Naming, Verb};
use crate::value::{DirectionId, HashMap, HashSet, IdVec, OrderedMap, OrderedSet, Thing, VerbId};
use crate::words::{Piece, split};

/// Indexes from folded words to what they can mean. The parts that grow with the pack are built
/// when first asked for, so that checking a large pack does not pay for playing it.
#[derive(Debug, Default)]
pub(crate) struct Lexicon {
    /// Patterns by their first word, or by `""` if they open with a blank; the first to try first.
    openers: OrderedMap<String, Vec<(VerbId, usize)>>,
    verb_words: OrderedSet<String>,
    secret_words: OrderedSet<String>,
    /// By their words, joined with spaces.
    directions: OrderedMap<String, Vec<DirectionId>>,
    /// The first word of each direction that has several.
    direction_openers: OrderedSet<String>,
    ids: OrderedMap<String, Thing>,
    pub(super) namings: OnceLock<IdVec<Thing, OnceLock<Naming>>>,
    pub(super) thing_words: OnceLock<HashMap<String, Vec<Thing>>>,
    pub(super) prose_words: OnceLock<HashSet<String>>,
}

impl Lexicon {
    pub(crate) fn new(
        verbs: &IdVec<VerbId, Verb>,
        directions: &IdVec<DirectionId, Direction>,
        things: &IdVec<Thing, Identity>,
    ) -> Self {
        let mut lexicon = Self::default();
        for (id, verb) in verbs.entries() {
            for (index, pattern) in verb.patterns.iter().enumerate() {
                let first = match pattern.pieces.first() {
                    Some(Piece::Word(word)) => word,
                    _ => "",
                };
                lexicon.openers.entry(first.to_owned()).or_default().push((id, index));
                let words =
                    if verb.secret { &mut lexicon.secret_words } else { &mut lexicon.verb_words };
                words.extend(pattern.words().map(str::to_owned));
            }
        }
        for patterns in lexicon.openers.values_mut() {
            patterns.sort_by_cached_key(|&(verb, index)| {
                let (verb, pattern) = (&verbs[verb], &verbs[verb].patterns[index]);
                let is_standard = index + verb.own_patterns < verb.patterns.len();
                // A blank of an unasked verb must not take a line that an ordinary verb can read.
                let yields =
                    verb.is_unasked() && verb.fallback.is_none() && pattern.blanks.count() > 0;
                (is_standard, yields, std::cmp::Reverse(pattern.words().count()))
            });
        }
        for (id, direction) in directions.entries() {
            for written in &direction.words {
                let words = split(written);
                lexicon.directions.entry(words.join(" ")).or_default().push(id);
                lexicon
                    .direction_openers
                    .extend(words.first().filter(|_| words.len() > 1).cloned());
                lexicon.verb_words.extend(words.into_iter().filter(|_| id.opposite().is_some()));
            }
        }
        let named = things.entries().skip(2);
        lexicon.ids = named.map(|(thing, identity)| (identity.key.id.clone(), thing)).collect();

        lexicon
    }

    #[inline]
    pub(crate) fn patterns_opening(&self, word: &str) -> &[(VerbId, usize)] {
        self.openers.get(word).map_or(&[], Vec::as_slice)
    }

    /// Whether it is one of [`Self::verb_words`], or a word of a secret verb.
    pub(crate) fn is_verb_word(&self, word: &str) -> bool {
        self.verb_words.contains(word) || self.secret_words.contains(word)
    }

    /// The words of every compass direction, and of every verb that is not secret.
    pub(crate) fn verb_words(&self) -> &OrderedSet<String> {
        &self.verb_words
    }

    pub(crate) fn directions_called(&self, phrase: &str) -> &[DirectionId] {
        self.directions.get(phrase).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn opens_direction(&self, word: &str) -> bool {
        self.direction_openers.contains(word)
    }

    pub(super) fn thing_by_id(&self, id: &str) -> Option<Thing> {
        self.ids.get(id).copied()
    }
}
