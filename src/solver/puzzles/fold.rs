//! Makes few cards of many deeds, and leaves out each arrow that others imply.

use fixedbitset::FixedBitSet;

use super::deed::Deed;
use crate::game::Action;
use crate::value::{OrderedMap, Slot, Thing, Value};

/// Fewer like deeds than this are clearer apart, unless they are the very same.
const FEWEST_ALIKE: usize = 3;

pub(super) struct Card<'d> {
    pub(super) deeds: Vec<&'d Deed>,
    /// Whether its deeds can come in any order, or are one run.
    pub(super) is_any_order: bool,
    /// Every card that must come before it. They are all earlier in the list.
    before: FixedBitSet,
}

/// Each card, with those that come straight before it.
pub(super) fn cards<'d>(
    deeds: impl Iterator<Item = (&'d Deed, FixedBitSet)>,
) -> Vec<(Card<'d>, Vec<usize>)> {
    let card = |(deed, before)| Card { deeds: vec![deed], is_any_order: false, before };
    let mut cards: Vec<_> = deeds.map(card).collect();
    for (find, is_any_order) in
        [(runs as Finder, false), (alike_in_a_room, true), (alike_in_needs, true)]
    {
        let groups = find(&cards, &Arrows::of(&cards));
        cards = merged(cards, &groups, is_any_order);
    }
    let arrows = Arrows::of(&cards);
    cards.into_iter().zip(arrows.into).collect()
}

/// Gives the groups of cards to merge, each in order.
type Finder = fn(&[Card<'_>], &Arrows) -> Vec<Vec<usize>>;

/// The transitive reduction: for each card, those straight before it and straight after it.
struct Arrows {
    into: Vec<Vec<usize>>,
    out_of: Vec<Vec<usize>>,
}

impl Arrows {
    fn of(cards: &[Card<'_>]) -> Self {
        let (mut into, mut out_of) = (Vec::new(), vec![Vec::new(); cards.len()]);
        for (number, card) in cards.iter().enumerate() {
            let mut direct = card.before.clone();
            card.before.ones().for_each(|it| direct.difference_with(&cards[it].before));
            direct.ones().for_each(|it| out_of[it].push(number));
            into.push(direct.ones().collect());
        }
        Self { into, out_of }
    }
}

/// A command again and again, a string of magic words, or questions and answers.
fn runs(cards: &[Card<'_>], arrows: &Arrows) -> Vec<Vec<usize>> {
    let is_word =
        |deed: &Deed| matches!(deed.action(), Some(Action::Do(it)) if it.item == Thing::NOTHING);
    let goes_on = |&first: &usize, &second: &usize| {
        let (a, b) = (cards[first].deeds[0], cards[second].deeds[0]);
        let is_answer = a.change_of(Slot::SCENE).is_some()
            && b.change_of(Slot::SCENE).is_some_and(|it| it.new == Value::ZERO);
        let is_dialogue = [a, b].iter().all(|it| matches!(it.action(), Some(Action::Answer(_))));
        let is_one_breath =
            a.stride + 1 == b.stride && (is_word(a) && is_word(b) || is_answer || is_dialogue);
        arrows.out_of[first] == [second] && (a.doer == b.doer || is_one_breath)
    };
    (0..cards.len()).collect::<Vec<_>>().chunk_by(goes_on).map(<[_]>::to_vec).collect()
}

/// One verb in one room, such as putting down each treasure at home.
fn alike_in_a_room(cards: &[Card<'_>], arrows: &Arrows) -> Vec<Vec<usize>> {
    alike(cards, arrows, |card| cards[card].deeds[0].room)
}

/// One verb with the same needs, such as taking each thing that lies behind a door.
fn alike_in_needs(cards: &[Card<'_>], arrows: &Arrows) -> Vec<Vec<usize>> {
    alike(cards, arrows, |card| &arrows.into[card])
}

/// Cards with the same arrows out have none between them, so merging them makes no cycle.
fn alike<K: std::hash::Hash + Eq>(
    cards: &[Card<'_>],
    arrows: &Arrows,
    key: impl Fn(usize) -> K,
) -> Vec<Vec<usize>> {
    let mut groups = OrderedMap::<_, Vec<usize>>::default();
    for (number, card) in cards.iter().enumerate() {
        if let [deed] = card.deeds[..]
            && let Some(action) = deed.action().filter(|it| !matches!(it, Action::Go(_)))
        {
            let kind = action.verb().ok_or(action);
            groups.entry((kind, &arrows.out_of[number], key(number))).or_default().push(number);
        }
    }
    let doer = |card: usize| cards[card].deeds[0].doer;
    let is_worth_it = |group: &Vec<_>| {
        group.len() >= FEWEST_ALIKE || matches!(group[..], [a, b] if doer(a) == doer(b))
    };
    groups.into_values().filter(is_worth_it).collect()
}

/// Each group takes the place of its last card.
fn merged<'d>(cards: Vec<Card<'d>>, groups: &[Vec<usize>], is_any_order: bool) -> Vec<Card<'d>> {
    let mut heads: Vec<_> = (0..cards.len()).collect();
    for group in groups {
        for &card in group {
            heads[card] = group[group.len() - 1];
        }
    }
    let left: Vec<_> = (0..cards.len()).filter(|&card| heads[card] == card).collect();
    let place = |card: usize| left.partition_point(|&head| head < heads[card]);
    let empty = |_| Card { deeds: Vec::new(), is_any_order: false, before: FixedBitSet::new() };
    let mut all: Vec<_> = left.iter().map(empty).collect();
    for (number, card) in cards.into_iter().enumerate() {
        let (own, into) = (place(number), &mut all[place(number)]);
        into.is_any_order = if into.deeds.is_empty() { card.is_any_order } else { is_any_order };
        into.deeds.extend(card.deeds);
        into.before.extend(card.before.ones().map(place).filter(|&it| it != own));
    }
    all
}
