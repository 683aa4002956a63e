//! The extra verbs that only reply until a pack has something for them to act on: `sit`, `stand`,
//! `ride` and `exit` once it has something enterable, and `switch_on` and `switch_off` once something
//! has an `on`. Their `say` is then the reply for every other thing.

use crate::pack::{Behaviour, Pack, Standard};

const POSTURES: [Standard; 2] = [Standard::Sit, Standard::Stand];

/// Those of these verbs that the pack has something for.
fn verbs_in_use(pack: &Pack) -> Vec<Standard> {
    let has_vehicle = pack.rarities.enterables.iter().any(|&it| pack.item(it).vehicle);
    let all = [
        (pack.seat.is_some(), &[Standard::Exit, Standard::Sit, Standard::Stand][..]),
        (has_vehicle, &[Standard::Ride]),
        (pack.rarities.has_switches, &[Standard::SwitchOn, Standard::SwitchOff]),
    ];
    all.into_iter().filter(|(is_used, _)| *is_used).flat_map(|(_, verbs)| verbs).copied().collect()
}

/// Runs before the rules are compiled, as their order depends on which verb falls back on which.
pub(super) fn mark_named(pack: &mut Pack) {
    for verb in verbs_in_use(pack) {
        pack.verbs[verb.id()].named = true;
    }
    if pack.seat.is_some() {
        for verb in [Standard::Enter, Standard::Climb] {
            pack.verbs[verb.id()].named = true;
        }
        for verb in POSTURES {
            pack.verbs[verb.id()].fallback = Some(Standard::Enter.id());
        }
    } else {
        // "exit" and "get out" are then the direction `out`.
        pack.verbs[Standard::Exit.id()].retain_standard(|pattern| pattern.blanks.count() > 0);
    }
}

/// Runs once the extra verbs have been settled.
pub(super) fn give_behaviour(pack: &mut Pack) {
    for standard in verbs_in_use(pack) {
        let fallback = pack.verbs[standard.id()].fallback.map(|it| &pack.verbs[it]);
        let (is_authored, has_reply) =
            fallback.map_or((false, false), |it| (it.authored, !it.default.is_empty()));
        let verb = &mut pack.verbs[standard.id()];
        verb.behaviour = Behaviour::Standard(standard);
        verb.authored |= is_authored;
        verb.acts_as_fallback &= has_reply;
        if POSTURES.contains(&standard) || standard == Standard::Exit {
            pack.allow_in_scenes(standard.id(), Standard::Enter.id());
        }
    }
}
