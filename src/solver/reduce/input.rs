//! Which numbers and texts stand for all that a player could type.

use super::phrases::Witnesses;
use super::relevance::Relevance;
use super::values::Values;
use crate::effects::{Opaque, Term};
use crate::pack::{Offered, Pack, WordClass};
use crate::value::{Id, OrderedSet, TermId, Value, limits};
use crate::words::split;

#[derive(Debug, Default)]
pub(crate) struct Input {
    /// Every value that a typed number is compared with, and one from each gap between those.
    pub(crate) numbers: Vec<Value>,
    /// Whether those stand for every number. They do unless one is stored or calculated with.
    pub(crate) covers_numbers: bool,
    /// Whether it matters what text is typed.
    pub(crate) reads_text: bool,
    /// Whether it is enough to try the pack's texts, the state's, a new one, and any that the new
    /// one is compared with. That fails only if a typed text is kept, or built into another, in a
    /// game that puts texts together in play or reads them letter by letter.
    pub(crate) covers_text: bool,
    /// The texts to try for the phrases that they mention, besides each phrase alone.
    pub(crate) phrasings: Vec<String>,
    /// Whether a typed text may be stored, so that each of those must also be unlike any that is.
    pub(crate) keeps_text: bool,
    /// Whether it matters how a text is spelt, so that each must also be tried in another spelling.
    pub(crate) reads_spelling: bool,
}

impl Input {
    /// For a game of which nothing is known.
    pub(super) fn unknown(offered: &Offered) -> Self {
        Self { numbers: offered.numbers.clone(), reads_text: true, ..Self::default() }
    }

    pub(super) fn new(found: &mut Relevance<'_, '_>) -> Self {
        const MOST_THRESHOLDS: usize = 200;
        let terms = &found.effects.terms;
        let relevant = || found.terms.ones().map(|id| &terms[TermId::new(id)]);
        let (mut thresholds, mut covers_numbers) = (OrderedSet::default(), !found.uses_number);
        for term in relevant() {
            let other = match *term {
                Term::Compare(_, [typed, other] | [other, typed])
                    if terms[typed] == Term::TypedNumber =>
                {
                    other
                }
                _ => continue,
            };
            match found.relaxation.values(other) {
                Values::Set(all) if all.len() <= MOST_THRESHOLDS => thresholds.extend(all),
                Values::Set(_) | Values::Interval(..) => covers_numbers = false,
            }
        }
        let mut numbers = Offered::numbers_around(&thresholds);
        if !covers_numbers {
            numbers.extend(&found.relaxation.pack.offered.numbers);
            numbers.sort_unstable();
            numbers.dedup();
        }
        let has = |sort| relevant().any(|term| matches!(term, Term::Opaque(it, _) if *it == sort));
        let pack = found.relaxation.pack;
        let reads_spelling =
            has(Opaque::SameLetters) || found.uses_text && pack.rarities.compares_text_lists;
        let has_endless_texts = has(Opaque::Text) || has(Opaque::NumberIn) || reads_spelling;
        let compares_text = found.uses_text || relevant().any(|it| matches!(it, Term::SameText(_)));
        let witnesses = Witnesses::of(found);
        // A built text is found by typing a new one, which mentions nothing and may not get that far.
        let covers_phrases = witnesses.as_ref().is_none_or(|it| {
            it.is_whole
                && !reads_spelling
                && !(compares_text && (has_endless_texts || looks_for_article(pack, it)))
        });
        let phrasings = witnesses.map_or(Vec::new(), |it| phrasings(pack, &it, compares_text));
        let are_typeable = phrasings.iter().all(|text| text.len() < limits::LINE_CHARS / 2);
        Self {
            numbers,
            covers_numbers,
            phrasings,
            keeps_text: found.uses_text,
            reads_text: relevant().any(|term| *term == Term::TypedText),
            covers_text: !(has_endless_texts && found.uses_text) && covers_phrases && are_typeable,
            reads_spelling,
        }
    }
}

/// Whether a phrase can tell apart two texts that `==` takes for the same.
fn looks_for_article(pack: &Pack, witnesses: &Witnesses) -> bool {
    let phrases = witnesses.sets.iter().flatten().map(|&it| pack.phrase_words(pack.heap.text(it)));
    phrases
        .filter_map(|words| words.into_iter().next())
        .any(|it| pack.language.is(WordClass::Article, &it))
}

/// Each set of phrases as a text. A word that the pack does not know stands between them, and also
/// at the end if a text may be compared whole.
fn phrasings(pack: &Pack, witnesses: &Witnesses, is_compared: bool) -> Vec<String> {
    let known =
        pack.offered.spelt_out().iter().flat_map(|&it| pack.phrase_words(pack.heap.text(it)));
    let longest = known.filter(|word| word.bytes().all(|it| it == b'x')).map(|it| it.len()).max();
    let filler = format!(" {}", "x".repeat(longest.unwrap_or(0).max(2) + 1));
    // A phrase alone is among the pack's own texts, but there it may have an article.
    let has_article = |&phrase: &Value| {
        pack.phrase_words(pack.heap.text(phrase)) != split(pack.heap.text(phrase))
    };
    let sets = witnesses.sets.iter();
    let sets =
        sets.filter(|set| set.len() > usize::from(!is_compared) || set.iter().any(has_article));
    sets.map(|set| {
        let phrases = set.iter().map(|&it| pack.phrase_words(pack.heap.text(it)).join(" "));
        let text = phrases.collect::<Vec<_>>().join(&format!("{filler} "));
        if is_compared { text + &filler } else { text }
    })
    .collect()
}
