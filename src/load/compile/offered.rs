//! What the list of actions on offer is made from: the verbs, and the texts and numbers worth trying.

use super::code::compiler::Uses;
use crate::pack::{Offered, Pack, Standard, Verb, WordClass};
use crate::value::{OrderedSet, VerbId};
use crate::words::{Blank, Blanks, as_typed, same_answer, split};

pub(super) fn collect(uses: &Uses, pack: &mut Pack) -> Offered {
    let (free, turns) = verbs(pack).into_iter().partition(|&verb| pack.verbs[verb].free);
    let mut offered = Offered { turns, free, ..Offered::default() };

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
    // Add texts that match none of the pack's: two, so that two wrong answers can differ.
    let unknown = (1..)
        .map(|length| "x".repeat(length + 2))
        .filter(|text| !known.iter().any(|known| same_answer(known, text, is_article)));
    for text in unknown.take(2).collect::<Vec<_>>() {
        offered.texts.push(pack.heap.add_text(&text));
    }

    offered.numbers = Offered::numbers_around(&uses.numbers.iter().copied().collect());
    offered
}

/// The verbs that between them can do all that the player can.
///
/// A polite verb is one that only replies, such as `sing`, and that the pack does not name. It
/// passes a turn, or meets a rule for `any`. All such verbs do the same to the same things, so an
/// extra one is offered only for a set of blanks that no other covers.
fn verbs(pack: &Pack) -> Vec<VerbId> {
    let may_fault =
        |id| pack.default_of(id).iter().filter_map(|it| it.say).any(|it| pack.texts[it].risky);
    let is_polite = |&(id, verb): &(VerbId, &Verb)| {
        !(verb.is_built_in() || verb.named || verb.free || may_fault(id))
    };
    let has_risky_messages = pack.has_risky_messages();
    let is_distinct = |(id, verb): (VerbId, &Verb)| {
        !verb.is_unasked() || if verb.is_built_in() { has_risky_messages } else { may_fault(id) }
    };
    let playable = || pack.verbs.entries().filter(|(_, it)| !it.is_meta() && !it.forms.is_empty());
    let mut offered: Vec<_> = playable().filter(|&it| is_distinct(it)).map(|(id, _)| id).collect();

    let has_any = playable().filter(is_polite).any(|(_, verb)| verb.authored);
    let wait = &pack.verbs[Standard::Wait.id()];
    let (none, item) = (Blanks::default(), Blanks::default().with(Blank::Item));
    let forms = match (has_any || wait.off, wait.named) {
        (true, _) => &[none, item, item.with(Blank::Other)][..],
        (false, true) => &[none],
        (false, false) => &[],
    };
    for form in forms {
        let able = || playable().filter(is_polite).filter(|(_, verb)| verb.forms.contains(form));
        if !able().any(|(id, _)| offered.contains(&id)) {
            offered.extend(able().min_by_key(|(_, verb)| verb.forms.len()).map(|(id, _)| id));
        }
    }
    offered
}
