//! Puts together what the deeds need, and keeps those that lead to the win.

use fixedbitset::FixedBitSet;

use super::deed::{Deed, Doer};
use super::trials::Findings;
use crate::pack::Pack;
use crate::value::{Slot, Thing};

/// The deeds worth showing, in order and with the ending last. Each comes with all those of them,
/// by position in this list, that must come before it.
pub(super) fn leading_to_the_win(
    pack: &Pack,
    found: &Findings,
    gates: &[[usize; 2]],
) -> Vec<(usize, FixedBitSet)> {
    let (deeds, mut needs) = (&found.deeds, found.needs.clone());
    for &[gate, deed] in gates {
        needs[deed].push(gate);
    }
    let mut kept = FixedBitSet::with_capacity(deeds.len());
    keep(deeds.len().checked_sub(1), &needs, &mut kept);
    // The relaxation does not see a way that closes again, such as the way back over a bridge.
    for footstep in (0..deeds.len()).filter(|&deed| deeds[deed].is_footstep(pack)) {
        for &opener in &found.needs[footstep] {
            if !kept[opener] {
                for deed in served_by(pack, found, &kept, footstep) {
                    needs[deed].push(opener);
                }
                keep(Some(opener), &needs, &mut kept);
            }
        }
    }
    for &[earlier, later] in found.undone.iter().filter(|[earlier, _]| kept[*earlier]) {
        needs[later].push(earlier);
    }
    let shown: Vec<_> = kept.ones().filter(|&deed| is_shown(pack, &deeds[deed])).collect();
    let mut before = vec![FixedBitSet::new(); deeds.len()];
    for deed in kept.ones() {
        let mut all = FixedBitSet::with_capacity(shown.len());
        for &need in &needs[deed] {
            all.union_with(&before[need]);
            all.extend(shown.binary_search(&need));
        }
        before[deed] = all;
    }
    shown.iter().map(|&deed| (deed, std::mem::take(&mut before[deed]))).collect()
}

fn is_shown(pack: &Pack, deed: &Deed) -> bool {
    !matches!(deed.doer, Doer::EachTurn(_)) && !deed.is_footstep(pack)
}

/// Keeps a deed and all that it needs.
fn keep(deed: Option<usize>, needs: &[Vec<usize>], kept: &mut FixedBitSet) {
    let mut stack = Vec::from_iter(deed);
    while let Some(deed) = stack.pop() {
        if !kept.put(deed) {
            stack.extend(&needs[deed]);
        }
    }
}

/// The later deeds that a footstep is taken for. If it leads back to a room, they are those that
/// use what was done while away from there. Otherwise it is the next.
fn served_by(pack: &Pack, found: &Findings, kept: &FixedBitSet, footstep: usize) -> Vec<usize> {
    let deeds = &found.deeds;
    let room = deeds[footstep].change_of(Slot::HERE).map(|it| Thing::from_value(it.new));
    let left = deeds[..footstep].iter().rposition(|deed| Some(deed.room) == room);
    let away = left.map_or(0..0, |left| left + 1..footstep);
    let mut later = kept.ones().filter(|&deed| deed > footstep && is_shown(pack, &deeds[deed]));
    let next = later.next();
    let is_served = |&deed: &usize| found.needs[deed].iter().any(|need| away.contains(need));
    let served: Vec<_> = next.into_iter().chain(later).filter(is_served).collect();
    if served.is_empty() { Vec::from_iter(next) } else { served }
}
