//! What listing the actions needs to know of each form of each verb, worked out once.

use fixedbitset::FixedBitSet;

use super::{Invocation, World};
use crate::pack::{Listing, Pack, Standard, Test, Verb};
use crate::value::{Id, IdVec, Thing, VerbId};
use crate::words::{Blank, Blanks};

#[derive(Clone, Debug, Default)]
pub(super) struct ListedForms {
    pub(super) by_verb: IdVec<VerbId, Vec<Form>>,
    /// For each thing that has been in scope, the verbs that a rule of its covers.
    ruled: Vec<FixedBitSet>,
}

#[derive(Clone, Debug)]
pub(super) struct Form {
    pub(super) verb: VerbId,
    pub(super) blanks: Blanks,
    /// Whether it is listed with whatever is in scope.
    pub(super) is_always_listed: bool,
    /// Whether any rule is written for it.
    pub(super) has_rules: bool,
    /// When it is listed without a rule: first if `wait` cannot pass a turn, then if it can.
    pub(super) reasons: [Reason; 2],
    /// Tests of `{other}` alone, each with the answer that rules the verb out.
    bars: Vec<(Test, bool)>,
}

/// When a form of a verb is worth listing though no rule is written for it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reason {
    Never,
    Always,
    /// When the engine would not refuse it.
    Unrefused,
    /// When it passes this test.
    Passing(Test),
}

/// A verb, and the one that it performs if that one's rules count as its own.
fn with_fallback(pack: &Pack, verb: VerbId) -> impl Iterator<Item = VerbId> {
    let fallback = pack.verbs[verb].definition().and_then(|definition| match definition.listing {
        Listing::PoliteLike(performed) => Some(performed.verb()),
        Listing::WithRules
        | Listing::Unrefused
        | Listing::Passing(_)
        | Listing::Polite
        | Listing::PoliteUnless(_) => None,
    });
    std::iter::once(verb).chain(fallback)
}

impl ListedForms {
    /// Works out the forms, and the rules of these things, unless it already has. So it must always
    /// be given the same pack.
    #[inline]
    pub(super) fn prepare(&mut self, pack: &Pack, things: impl Iterator<Item = Thing>) {
        if self.by_verb.is_empty() {
            self.by_verb = pack.verbs.ids().map(|verb| Form::all_of(pack, verb)).collect();
            self.ruled = vec![FixedBitSet::new(); pack.things.len()];
        }
        for thing in things {
            if self.ruled[thing.index()].is_empty() {
                let is_ruled = |verb| {
                    pack.verbs[verb].authored && pack.reactions(thing, verb).next().is_some()
                };
                let ruled =
                    pack.verbs.ids().filter(|&verb| with_fallback(pack, verb).any(is_ruled));
                self.ruled[thing.index()] = ruled.map(Id::index).collect();
                self.ruled[thing.index()].grow(pack.verbs.len());
            }
        }
    }

    #[inline]
    pub(super) fn is_ruled(&self, thing: Thing, verb: VerbId) -> bool {
        self.ruled[thing.index()].contains(verb.index())
    }
}

impl Form {
    fn all_of(pack: &Pack, id: VerbId) -> Vec<Self> {
        let verb = &pack.verbs[id];
        // "take key from box" names the box only to be clear, and is the same action without it.
        let is_listed = |form: &&Blanks| {
            !(verb.is(Standard::Go) || form.has(Blank::Other) && verb.ignores_other())
        };
        let form = |&blanks: &Blanks| {
            let reasons = [false, true].map(|can_wait| Reason::of(verb, blanks, can_wait));
            let tests: Vec<_> = match reasons[1] {
                Reason::Unrefused => verb
                    .definition()
                    .iter()
                    .flat_map(|it| it.refusals)
                    .map(|it| (it.when, true))
                    .collect(),
                Reason::Passing(Test::All(tests)) => {
                    tests.iter().map(|&test| (test, false)).collect()
                }
                Reason::Never | Reason::Always | Reason::Passing(_) => Vec::new(),
            };
            Self {
                verb: id,
                blanks,
                is_always_listed: verb.free
                    || with_fallback(pack, id).any(|it| pack.verbs[it].own_default),
                has_rules: with_fallback(pack, id).any(|it| pack.verbs[it].authored),
                reasons,
                bars: tests.into_iter().filter(|(test, _)| !test.mentions_item()).collect(),
            }
        };
        verb.forms.iter().filter(is_listed).map(form).collect()
    }

    /// `false` if the second thing alone rules the verb out, whatever the first is.
    #[inline]
    pub(super) fn may_need(&self, reason: Reason, world: World<'_>, other: Thing) -> bool {
        let invocation = Invocation::new(self.verb, Thing::NOTHING, other);
        match reason {
            Reason::Never => false,
            Reason::Always => true,
            Reason::Unrefused | Reason::Passing(_) => {
                self.bars.iter().all(|(test, bars)| world.passes(test, invocation) != *bars)
            }
        }
    }
}

impl Reason {
    fn of(verb: &Verb, form: Blanks, can_wait: bool) -> Self {
        let stands_in_for_wait = !can_wait && !verb.free;
        let polite = if stands_in_for_wait { Self::Always } else { Self::Never };
        let Some(definition) = verb.definition() else { return polite };
        let is_spelt_out =
            |blank| form.has(blank) && verb.forms.iter().any(|form| !form.has(blank));
        match definition.listing {
            Listing::PoliteUnless(test) if can_wait && form.has(Blank::Other) => {
                Self::Passing(test)
            }
            Listing::Passing(test) => Self::Passing(test),
            Listing::Polite | Listing::PoliteUnless(_) | Listing::PoliteLike(_) => polite,
            Listing::Unrefused if !definition.redundant.is_some_and(is_spelt_out) => {
                Self::Unrefused
            }
            Listing::Unrefused | Listing::WithRules => Self::Never,
        }
    }

    #[inline]
    pub(super) fn lists(&self, world: World<'_>, invocation: Invocation) -> bool {
        match self {
            Self::Never => false,
            Self::Always => true,
            Self::Unrefused => world.refusal(invocation).is_none(),
            Self::Passing(test) => world.passes(test, invocation),
        }
    }
}
