//! Which numbers and texts stand for all that a player could type.

use super::relevance::Relevance;
use super::values::Values;
use crate::effects::{Opaque, Term};
use crate::pack::Offered;
use crate::value::{Id, OrderedSet, TermId, Value};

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
    /// game that puts texts together in play.
    pub(crate) covers_text: bool,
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
        let builds_text = relevant().any(|term| matches!(term, Term::Opaque(Opaque::Text, _)));
        Self {
            numbers,
            covers_numbers,
            reads_text: relevant().any(|term| *term == Term::TypedText),
            covers_text: !(builds_text && found.uses_text),
        }
    }
}
