//! What the list of actions on offer is made from: the verbs, and the texts and numbers worth trying.

use super::code::compiler::Uses;
use crate::pack::{Offered, Pack, WordClass};
use crate::value::OrderedSet;
use crate::words::{as_typed, same_answer, split};

pub(super) fn collect(uses: &Uses, pack: &mut Pack) -> Offered {
    let verbs = |wanted: &dyn Fn(&crate::pack::Verb) -> bool| {
        pack.verbs
            .entries()
            .filter(|(_, verb)| !verb.is_meta() && wanted(verb))
            .map(|(id, _)| id)
            .collect()
    };
    let mut offered = Offered {
        turns: verbs(&|verb| !verb.free),
        free: verbs(&|verb| verb.free),
        ..Offered::default()
    };

    let typed: OrderedSet<_> =
        uses.literals.iter().filter_map(|&text| as_typed(pack.heap.text(text))).collect();
    offered.texts =
        typed.iter().filter(|text| !text.is_empty()).map(|text| pack.heap.add_text(text)).collect();
    let is_article = |word: &str| pack.language.is(WordClass::Article, word);
    let known: Vec<_> = offered
        .texts
        .iter()
        .map(|&text| pack.heap.text(text))
        .filter(|text| split(text).len() <= 2)
        .collect();
    // Two, so that the solver can also answer two questions differently.
    let unknown = (1..)
        .map(|length| "x".repeat(length + 2))
        .filter(|text| !known.iter().any(|known| same_answer(known, text, is_article)));
    for text in unknown.take(2).collect::<Vec<_>>() {
        offered.texts.push(pack.heap.add_text(&text));
    }

    offered.numbers = Offered::numbers_around(&uses.numbers.iter().copied().collect());
    offered
}
