//! The parser's index from words to verbs, directions and things.

use crate::load::resolve::names::Names;
use crate::load::toml::node::Field;
use crate::pack::{Lexicon, Pack};
use crate::value::HashMap;

/// `entries` are those of the pack's own `[verbs]`.
pub(super) fn build(entries: &[Field<'_>], names: &Names<'_>, pack: &Pack) -> Lexicon {
    // A verb's own words follow any standard ones that it keeps.
    let first_own = |entry: &Field<'_>| {
        let verb = names.verbs[&*entry.key];
        let added = entry.node.strings("words").chain(entry.node.strings("more_words")).count();
        (verb, pack.verbs[verb].patterns.len().saturating_sub(added))
    };
    let first_own: HashMap<_, _> = entries.iter().map(first_own).collect();
    let own = |verb, index: usize| first_own.get(&verb).is_some_and(|&first| index >= first);
    Lexicon::new(&pack.verbs, &pack.directions, &pack.things, own)
}
