//! People: their pronouns, the topics that they answer, and the orders that they can be given.

use crate::value::{OrderedSet, Thing, VerbId};

/// What stands for a person's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pronoun {
    He,
    She,
    They,
    It,
}

impl Pronoun {
    /// From the value of an item's `person`.
    pub(crate) fn named(word: &str) -> Option<Self> {
        let all = [("he", Self::He), ("she", Self::She), ("they", Self::They), ("it", Self::It)];
        all.into_iter().find(|&(name, _)| name == word).map(|(_, pronoun)| pronoun)
    }
}

/// All that can be asked about, for the `topics` command.
#[derive(Debug, Default)]
pub(crate) struct Topics {
    /// Those of one owner are together, in written order.
    pub(crate) all: Vec<Topic>,
    /// The folded words of each different phrase.
    pub(crate) phrases: OrderedSet<Vec<String>>,
    /// How many words the phrases have.
    lengths: OrderedSet<usize>,
}

impl Topics {
    /// Returns its position.
    pub(crate) fn add_phrase(&mut self, words: Vec<String>) -> usize {
        self.lengths.insert(words.len());
        self.phrases.insert_full(words).0
    }

    /// The positions of the phrases that stand among these words.
    pub(crate) fn phrases_in(&self, words: &[String]) -> impl Iterator<Item = usize> {
        let runs = self.lengths.iter().flat_map(|&length| words.windows(length));
        runs.filter_map(|run| self.phrases.get_index_of(run))
    }
}

/// An entry of an item's `topics`, other than `any`.
#[derive(Debug)]
pub(crate) struct Topic {
    pub(crate) owner: Thing,
    /// Each as it was written, with its position in [`Topics::phrases`]. There is at least one.
    pub(crate) phrases: Vec<(String, usize)>,
    /// The position of its rules among its owner's reactions.
    pub(crate) reaction: usize,
}

/// Marks a verb as the telling of one person to do one thing. Such verbs have blanks but no words,
/// so that an order is an action like any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Order {
    pub(crate) person: Thing,
    /// What they are told to do.
    pub(crate) verb: VerbId,
    /// Whether they have rules for that verb. If not, it stands for every verb that has none.
    pub(crate) is_ruled: bool,
}
