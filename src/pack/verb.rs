use super::{Definition, Key, Meta, Order, Preference, Rules, Standard};
use crate::value::{Number, OrderedSet, Value, VerbId};
use crate::words::{Blank, Blanks, Pattern};

#[derive(Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub(crate) struct Verb {
    pub(crate) key: Key,
    pub(crate) behaviour: Behaviour,
    pub(crate) patterns: Vec<Pattern>,
    /// Each different set of blanks among the patterns.
    pub(crate) forms: Vec<Blanks>,
    pub(crate) default: Rules,
    pub(crate) free: bool,
    /// Whether the player must know it: it is never listed, completed or guessed at.
    pub(crate) secret: bool,
    /// Whether the game does without it. It then has no patterns.
    pub(crate) off: bool,
    /// Whether the author gave it behaviour, here or in any rule.
    pub(crate) authored: bool,
    /// Whether its `say` and `do` are the author's, and not the standard polite answer.
    pub(crate) own_default: bool,
    /// How many of the patterns the pack wrote. They come last.
    pub(crate) own_patterns: usize,
    /// Whether its things need only be seen, as through glass, and not touched.
    pub(crate) by_sight: bool,
    /// Whether it is one of `content/standard/extra_verbs.toml`.
    pub(crate) extra: bool,
    /// Whether the pack gives it a part by its id: in a rule, in a scene's `verbs`, or with a `do`.
    pub(crate) named: bool,
    /// The verb whose rules are tried after its own, on each thing.
    pub(crate) fallback: Option<VerbId>,
    /// Whether it does what its fallback does, in place of its own `say`.
    pub(crate) acts_as_fallback: bool,
    /// Whether what its author calls `item` is the invocation's `other`, and the other way round.
    /// The patterns are stored so too. An invocation then suits the fallback's rules as it is.
    pub(crate) swaps_things: bool,
    /// Set if it is no verb that the pack knows, but an order to one of its people.
    pub(crate) order: Option<Order>,
}

/// Who says what a verb does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Behaviour {
    /// Its own `say` and `do`.
    #[default]
    Written,
    Standard(Standard),
    Meta(Meta),
}

impl Behaviour {
    /// The engine's verbs with their keys, in the order in which every pack's verbs begin.
    pub(crate) fn built_in<'a>() -> impl Iterator<Item = (&'a str, Self)> {
        let standard =
            Standard::ALL.iter().map(|&verb| (verb.definition().id, Self::Standard(verb)));
        standard.chain(Meta::ALL.iter().map(|&(verb, id)| (id, Self::Meta(verb))))
    }
}

/// What the list of actions on offer is drawn from.
#[derive(Debug, Default)]
pub(crate) struct Offered {
    /// The verbs that take a turn, but for extra ones that can do nothing that these cannot.
    pub(crate) turns: Vec<VerbId>,
    /// The verbs that take none, but for those like `save`.
    pub(crate) free: Vec<VerbId>,
    /// Every text that the pack can compare an answer with, and two that are none of those.
    pub(crate) texts: Vec<Value>,
    /// Every number that the pack compares a `{number}` with, and those on either side.
    pub(crate) numbers: Vec<Value>,
}

impl Offered {
    /// The texts, without the two that stand for any other.
    pub(crate) fn spelt_out(&self) -> &[Value] {
        &self.texts[..self.texts.len().saturating_sub(2)]
    }

    /// Some thresholds, and at least one number from each stretch that they divide the numbers into.
    pub(crate) fn numbers_around(thresholds: &OrderedSet<Value>) -> Vec<Value> {
        let around = |&Value(number): &Value| {
            [Number(number - 1).floor(), Number(number), Number(number + 1).ceil()]
                .map(Number::value)
        };
        let all = thresholds.iter().flat_map(around).chain([Number::ONE.value()]);
        let mut numbers: Vec<_> = all.filter(|number| number.0.abs() <= Number::MAX.0).collect();
        numbers.sort_unstable();
        numbers.dedup();
        // Two whole numbers that follow each other still have others between them.
        let gaps =
            numbers.windows(2).filter(|pair| pair.iter().all(|end| thresholds.contains(end)));
        numbers.extend(gaps.map(|pair| Value(pair[0].0.midpoint(pair[1].0))).collect::<Vec<_>>());
        numbers
    }
}

impl Verb {
    pub(crate) fn is(&self, standard: Standard) -> bool {
        self.behaviour == Behaviour::Standard(standard)
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.behaviour != Behaviour::Written
    }

    /// What it does, if it is a standard verb that the pack has not replaced.
    #[inline]
    pub(crate) fn definition(&self) -> Option<&'static Definition> {
        match self.behaviour {
            Behaviour::Standard(standard) => Some(standard.definition()),
            Behaviour::Written | Behaviour::Meta(_) => None,
        }
    }

    pub(crate) fn meta(&self) -> Option<Meta> {
        match self.behaviour {
            Behaviour::Meta(meta) => Some(meta),
            Behaviour::Written | Behaviour::Standard(_) => None,
        }
    }

    /// What the parser prefers for a blank, when a name fits several things.
    pub(crate) fn preference(&self, blank: Blank) -> Preference {
        match (self.definition(), blank) {
            (Some(definition), Blank::Item) => definition.prefers[0],
            (Some(definition), Blank::Other) => definition.prefers[1],
            _ => Preference::Anything,
        }
    }

    /// Whether `instead.any` and `after.any` cover it.
    #[inline]
    pub(crate) fn answers_to_any(&self) -> bool {
        !self.free && !self.is_going()
    }

    /// Whether it is `go`, or a way to go into or out of a thing.
    #[inline]
    pub(crate) fn is_going(&self) -> bool {
        matches!(
            self.behaviour,
            Behaviour::Standard(Standard::Go | Standard::Enter | Standard::Climb | Standard::Exit)
        )
    }

    /// Whether it is an extra verb that the pack has no use for. Any other reading of a line wins
    /// over it, and help leaves it out.
    pub(crate) fn is_unasked(&self) -> bool {
        self.extra && !self.named
    }

    /// Whether help and completion may show it.
    pub(crate) fn is_advertised(&self) -> bool {
        !(self.is_unasked() || self.secret || self.off)
    }

    /// Replaces its patterns, and works out their forms.
    pub(crate) fn set_patterns(&mut self, patterns: Vec<Pattern>) {
        self.forms.clear();
        for pattern in &patterns {
            if !self.forms.contains(&pattern.blanks) {
                self.forms.push(pattern.blanks);
            }
        }
        self.patterns = patterns;
    }

    /// Keeps the pack's own patterns, and the standard ones that pass a test.
    pub(crate) fn retain_standard(&mut self, keeps: impl Fn(&Pattern) -> bool) {
        let standard = self.patterns.len() - self.own_patterns;
        let all = std::mem::take(&mut self.patterns).into_iter().enumerate();
        let kept = all.filter(|(at, pattern)| *at >= standard || keeps(pattern));
        self.set_patterns(kept.map(|(_, pattern)| pattern).collect());
    }

    pub(crate) fn takes(&self, blank: Blank) -> bool {
        self.forms.iter().any(|form| form.has(blank))
    }

    /// The different sets of blanks that an action of this verb can have filled.
    pub(crate) fn typed_forms(&self) -> impl Iterator<Item = Blanks> {
        let filled =
            |form: Blanks| if self.ignores_other() { form.without(Blank::Other) } else { form };
        let is_first = move |&(position, form): &(usize, &Blanks)| {
            self.forms[..position].iter().all(|&earlier| filled(earlier) != filled(*form))
        };
        self.forms.iter().enumerate().filter(is_first).map(move |(_, &form)| filled(form))
    }

    /// Whether a second thing only says where the first is, as in "take key from box".
    pub(crate) fn ignores_other(&self) -> bool {
        self.definition().is_some_and(|definition| definition.other_is_source)
    }

    /// Whether it acts on the play and not in the game, as `save` and `undo` do.
    pub(crate) fn is_meta(&self) -> bool {
        self.meta().is_some()
    }
}
