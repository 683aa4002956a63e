//! Rules that forbid a verb, where another verb does the same thing without asking them.

use crate::diagnostic::{Code, Diagnostic};
use crate::effects::{Effect, Stop, Written, each_effect};
use crate::pack::{Flag, Pack, Reaction, Rule, Standard, Timing};
use crate::value::{Thing, VerbId};

/// A verb that a rule may forbid, one that gets around it, and what that one achieves.
const DETOURS: [(Standard, Standard, &str); 3] = [
    (Standard::Drop, Standard::Put, "gets rid of"),
    (Standard::Unequip, Standard::Drop, "unequips"),
    (Standard::Unequip, Standard::Put, "unequips"),
];

pub(super) fn find(pack: &Pack, written: &Written, found: &mut Vec<Diagnostic>) {
    for (forbidden, detour, achieves) in DETOURS {
        let (verb, way) = (&pack.verbs[forbidden.id()], &pack.verbs[detour.id()]);
        if !verb.named || !way.is(detour) || way.off {
            continue;
        }
        let is_open = |thing: &Thing| guards(pack, *thing, detour.id()).next().is_none();
        let holds = |item: &Thing| pack.item(*item).container || pack.item(*item).surface;
        // Two are enough for one of them not to be the item itself.
        let holders: Vec<_> = pack.all_items().filter(holds).filter(is_open).take(2).collect();
        if !pack.all_rooms().any(|room| is_open(&room)) {
            continue;
        }
        for item in pack.all_items().filter(|&item| !pack.item(item).fixed).filter(is_open) {
            if detour == Standard::Put && holders.iter().all(|&holder| holder == item) {
                continue;
            }
            let forbidding = |verb: Standard| {
                guards(pack, item, verb.id()).find(|guard| {
                    guard.rules.iter().any(|rule| forbids(written, guard.timing, rule))
                })
            };
            // Both detours first take off what is worn, and so run the rules for that.
            let is_worn = pack.slots[pack.layout.flag(Flag::Worn, item)].start.is_true();
            if is_worn && forbidding(Standard::TakeOff).is_some() {
                continue;
            }
            let Some(guard) = forbidding(forbidden) else { continue };
            let (id, way, timing) = (pack.id_of(item), &way.key.id, guard.timing.key());
            let message = format!("`{way}` {achieves} the item `{id}` without running this rule");
            let help = format!(
                "write the same rule under `{timing}.{way}`. If that way is meant to be open, add `allow = [\"bypassed-rule\"]`"
            );
            found.push(Diagnostic::new(Code::BypassedRule, guard.span, message, help));
        }
    }
}

/// A thing's rules that can keep a verb from happening.
fn guards(pack: &Pack, thing: Thing, verb: VerbId) -> impl Iterator<Item = &Reaction> {
    pack.reactions(thing, verb).filter(|reaction| reaction.timing != Timing::After)
}

/// Whether a rule refuses, or only speaks in place of the verb. One that does more may well let go.
fn forbids(written: &Written, timing: Timing, rule: &Rule) -> bool {
    let mut refuses = false;
    each_effect(written.block(&rule.body), &mut |effect, _| {
        refuses |= matches!(effect, Effect::Stop(Stop::Refuse));
    });
    rule.spent.is_none() && (refuses || timing == Timing::Instead && rule.body.is_empty())
}
