//! Which phrases a typed text must mention together, to do all that any text can.
//!
//! Leaving a phrase out of a text can only turn a `mentions` from true to false. So a text does
//! what the text does that has just the phrases whose being there decided something. For a list of
//! topics those are single phrases; for `mentions(…) and mentions(…)` they are pairs.

use std::collections::BTreeSet;

use super::relevance::Relevance;
use crate::effects::{Block, Effect, Term, Terms};
use crate::value::{HashMap, Id, OperatorId, TermId, Value};

/// More sets than this are not tried, and the search then proves nothing to be impossible.
const MOST_SETS: usize = 1024;

type Phrases = BTreeSet<Value>;

/// The sets of phrases to try. Whatever a text can do, so can one that has only one of these sets.
#[derive(Clone)]
pub(super) struct Witnesses {
    pub(super) sets: BTreeSet<Phrases>,
    /// `false` if some were left out.
    pub(super) is_whole: bool,
}

impl Witnesses {
    /// Of all that the relevant effects can do. `None` if none of them looks for a phrase in a
    /// text that may have been typed.
    pub(super) fn of(found: &Relevance<'_, '_>) -> Option<Self> {
        let effects = found.effects;
        let mut survey = Survey {
            terms: &effects.terms,
            keeps_text: found.uses_text,
            of_terms: HashMap::new(),
            of_routines: Vec::new(),
            later: Self::nothing(),
        };
        found.terms.ones().for_each(|id| survey.add_term(TermId::new(id)));
        if survey.of_terms.is_empty() && survey.later.is_nothing() {
            return None;
        }
        for routine in effects.routines.iter() {
            let witnesses = survey.block(&routine.body);
            survey.of_routines.push(witnesses);
        }
        let operators = found.active.ones().map(|id| &effects.operators[OperatorId::new(id)]);
        let each = operators.map(|operator| {
            let needs = operator.needs.iter().map(|&need| survey.when(need, true));
            needs.fold(survey.block(&operator.body), |all, one| all.and(&one))
        });
        Some(each.fold(Self::nothing(), |all, one| all.or(&one)).and(&survey.later))
    }

    /// For what needs no phrase.
    fn nothing() -> Self {
        Self::only(Phrases::new())
    }

    fn only(phrases: Phrases) -> Self {
        Self { sets: BTreeSet::from([phrases]), is_whole: true }
    }

    fn is_nothing(&self) -> bool {
        self.is_whole && self.sets.iter().all(Phrases::is_empty)
    }

    fn gather(sets: impl Iterator<Item = Phrases>, is_whole: bool) -> Self {
        let mut all = Self { sets: BTreeSet::new(), is_whole };
        for (tried, set) in sets.enumerate() {
            if all.sets.len() == MOST_SETS || tried == 8 * MOST_SETS {
                all.is_whole = false;
                break;
            }
            all.sets.insert(set);
        }
        all
    }

    fn or(&self, other: &Self) -> Self {
        Self::gather(self.sets.union(&other.sets).cloned(), self.is_whole && other.is_whole)
    }

    fn and(&self, other: &Self) -> Self {
        let pairs = self.sets.iter().flat_map(|one| other.sets.iter().map(move |two| one | two));
        Self::gather(pairs, self.is_whole && other.is_whole)
    }
}

struct Survey<'a> {
    terms: &'a Terms,
    /// Whether a typed text may be stored.
    keeps_text: bool,
    /// For the terms that look for a phrase in the typed text: when false, and when true.
    of_terms: HashMap<TermId, [Witnesses; 2]>,
    of_routines: Vec<Witnesses>,
    /// For the phrases that may be looked for in a stored text, in any later turn.
    later: Witnesses,
}

impl Survey<'_> {
    /// The terms inside it have been added already.
    fn add_term(&mut self, id: TermId) {
        let term = &self.terms[id];
        if let Term::Mentions([text, phrase]) = *term {
            self.add_mention(id, text, phrase);
        }
        if !term.children().any(|child| self.of_terms.contains_key(&child)) {
            return;
        }
        let every = |value| {
            term.children().fold(Witnesses::nothing(), |all, it| all.and(&self.when(it, value)))
        };
        let some = |value| {
            let each = term.children().map(|child| self.when(child, value));
            each.reduce(|all, one| all.or(&one)).unwrap_or_else(Witnesses::nothing)
        };
        // One part settles `All` or `Any`, unless the parts before it can draw or fault.
        let both = match (term, self.terms.is_pure(id)) {
            (Term::Not(_), _) => [every(true), every(false)],
            (Term::All(_), true) => [some(false), every(true)],
            (Term::Any(_), true) => [every(false), some(true)],
            _ => {
                let all = self.values(term.children());
                [all.clone(), all]
            }
        };
        self.of_terms.insert(id, both);
    }

    fn add_mention(&mut self, id: TermId, text: TermId, phrase: TermId) {
        let is_typed = |side| self.terms[side] == Term::TypedText;
        match self.terms.value(phrase).map(|phrase| Witnesses::only([phrase].into())) {
            Some(phrase) if is_typed(text) => {
                self.of_terms.insert(id, [Witnesses::nothing(), phrase]);
            }
            Some(phrase) if self.keeps_text => {
                self.later = self.later.and(&phrase.or(&Witnesses::nothing()));
            }
            Some(_) => {}
            None => self.later.is_whole &= !(self.keeps_text || is_typed(text) || is_typed(phrase)),
        }
    }

    fn when(&self, term: TermId, holds: bool) -> Witnesses {
        let both = self.of_terms.get(&term);
        both.map_or_else(Witnesses::nothing, |both| both[usize::from(holds)].clone())
    }

    /// For any values of these terms.
    fn values(&self, terms: impl Iterator<Item = TermId>) -> Witnesses {
        let each = terms.filter_map(|term| self.of_terms.get(&term));
        each.fold(Witnesses::nothing(), |all, [no, yes]| all.and(&no.or(yes)))
    }

    fn block(&self, block: &Block) -> Witnesses {
        // From the end, as what follows an arm that stops is no part of that arm's way through.
        block.iter().rev().fold(Witnesses::nothing(), |rest, (effect, _)| match effect {
            Effect::When(arms) => {
                arms.iter().rev().fold(rest.clone(), |otherwise, (guard, arm)| {
                    let stops = matches!(arm.last(), Some((Effect::Stop(_), _)));
                    let taken = self.when(*guard, true).and(&self.block(arm));
                    let taken = if stops { taken } else { taken.and(&rest) };
                    taken.or(&self.when(*guard, false).and(&otherwise))
                })
            }
            Effect::Repeat(list, body) => {
                // Each time round may look for other phrases.
                let once = self.block(body);
                let phrases: Phrases = once.sets.iter().flatten().copied().collect();
                let any = phrases.into_iter().map(|it| Witnesses::only([it].into()));
                let start = Witnesses { is_whole: once.is_whole, ..Witnesses::nothing() };
                let all = any.fold(start, |all, one| all.or(&all.and(&one)));
                all.and(&self.values(std::iter::once(*list))).and(&rest)
            }
            Effect::Call(routine) => self.of_routines[routine.index()].and(&rest),
            Effect::Set(..) | Effect::Evaluate(_) | Effect::Reach(_) | Effect::Stop(_) => {
                self.values(effect.terms()).and(&rest)
            }
        })
    }
}
