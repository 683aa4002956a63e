//! Pairs the menus, calls and choices of a story as it was saved with those of the story as it is.

use std::cmp::Reverse;

use crate::pack::{Landmark, RuleName};
use crate::value::HashMap;

/// How many of the landmarks that share a line are compared, which keeps the work linear.
const MOST_ALIKE: usize = 32;

/// For each saved landmark, the position of the one that it has become.
///
/// Two are the same if they share half the lines of the smaller, or any line under the same choice.
/// The matching is greedy, most shared lines first, so that a menu which was removed is not taken
/// for a similar one that was always there.
pub(super) fn match_landmarks(saved: &[Landmark], now: &[Landmark]) -> Vec<Option<usize>> {
    if saved == now {
        return (0..saved.len()).map(Some).collect();
    }
    let (mut holders, mut sizes) = (HashMap::<_, Vec<_>>::new(), Vec::new());
    for (position, landmark) in now.iter().enumerate() {
        let marks = marks(landmark);
        sizes.push(marks.len());
        for mark in marks {
            holders.entry((landmark.is_menu(), mark)).or_default().push(position);
        }
    }
    let mut pairs = Vec::new();
    for (old, landmark) in saved.iter().enumerate() {
        let (marks, mut shared) = (marks(landmark), HashMap::<_, usize>::new());
        for all in marks.iter().filter_map(|&mark| holders.get(&(landmark.is_menu(), mark))) {
            let nearest = all.partition_point(|&new| new < old).saturating_sub(MOST_ALIKE / 2);
            for &new in all[nearest..].iter().take(MOST_ALIKE) {
                *shared.entry(new).or_default() += 1;
            }
        }
        for (new, count) in shared {
            let in_place = choice_above(saved, landmark) == choice_above(now, &now[new]);
            if in_place || 2 * count >= marks.len().min(sizes[new]) {
                pairs.push((Reverse((count, in_place)), old, new));
            }
        }
    }
    pairs.sort_unstable();
    pair_off(pairs.into_iter().map(|(_, old, new)| (old, new)), saved.len(), now.len())
}

/// For each saved choice of a menu, the position of the one that it has become: the one with the
/// same text, or else with the same line under it, or else in the same place with no line under it.
pub(super) fn match_choices(saved: &[[u32; 2]], now: &[[u32; 2]]) -> Vec<Option<usize>> {
    let mut pairs = Vec::new();
    let mut add_pairs = |key: fn(usize, [u32; 2]) -> Option<u64>| {
        let mut waiting = HashMap::<_, Vec<_>>::new();
        for (new, &marks) in now.iter().enumerate() {
            key(new, marks).inspect(|&key| waiting.entry(key).or_default().push(new));
        }
        for (old, &marks) in saved.iter().enumerate() {
            let alike = key(old, marks).and_then(|key| waiting.get(&key)).into_iter().flatten();
            pairs.extend(alike.take(MOST_ALIKE).map(|&new| (old, new)));
        }
    };
    add_pairs(|_, [text, reply]| Some(u64::from(text) << 32 | u64::from(reply)));
    add_pairs(|_, [text, _]| Some(text.into()));
    add_pairs(|_, [_, reply]| (reply != RuleName::ABSENT).then_some(reply.into()));
    add_pairs(|position, [text, reply]| {
        (text != RuleName::ABSENT && reply == RuleName::ABSENT).then_some(position as u64)
    });
    pair_off(pairs, saved.len(), now.len())
}

/// Takes each pair in turn, unless one of the two is already in a pair.
fn pair_off(
    pairs: impl IntoIterator<Item = (usize, usize)>,
    olds: usize,
    news: usize,
) -> Vec<Option<usize>> {
    let (mut matched, mut is_taken) = (vec![None; olds], vec![false; news]);
    for (old, new) in pairs {
        if matched[old].is_none() && !is_taken[new] {
            (matched[old], is_taken[new]) = (Some(new), true);
        }
    }
    matched
}

/// The checksums of all its lines, each once.
fn marks(landmark: &Landmark) -> Vec<u32> {
    let mut marks = [&landmark.lines, landmark.choices.as_flattened()].concat();
    marks.retain(|&mark| mark != RuleName::ABSENT);
    marks.sort_unstable();
    marks.dedup();
    marks
}

/// The checksum of the text of the choice that a landmark is under.
fn choice_above(all: &[Landmark], landmark: &Landmark) -> Option<u32> {
    let [menu, choice] = landmark.under?;
    Some(all.get(menu)?.choices.get(choice)?[0])
}
