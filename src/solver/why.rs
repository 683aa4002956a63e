//! Why a game cannot be won, in the author's terms.

use super::reduce::Slice;
use super::seen::Seen;
use crate::diagnostic::{Code, Diagnostic};
use crate::effects::{Effect, Stop, Written, each_effect};
use crate::pack::{Flag, Layout, Lock, Outcome, Pack};
use crate::value::{EndingId, HashMap, Id, Span, Thing};

#[derive(Clone, Debug, Default)]
pub(crate) struct Why {
    pub(crate) rooms_never_entered: Vec<Thing>,
    /// Only those that something depends on.
    pub(crate) items_never_held: Vec<Thing>,
    /// What stands in the way, the first causes first.
    pub(crate) obstacles: Vec<(Span, String)>,
}

impl Why {
    pub(super) fn new(pack: &Pack, slice: &Slice, seen: &Seen) -> Self {
        let never = |thing: &Thing| !seen.things[thing.index()];
        let start = |item| pack.start_of(item);
        // A search does not pick up an item that cannot matter, so it proves nothing about one.
        let is_proved = |item: Thing| {
            slice.keyed.contains(&Layout::place(item))
                || slice.at_most.as_ref().is_some_and(|it| !it.things[item.index()])
        };
        let is_wanted = |&item: &Thing| {
            (slice.portables.wanted.contains(item.index())
                || is_key_or_light(pack, item) && is_proved(item))
                && !pack.item(item).fixed
                && start(item) != Thing::PLAYER
        };
        let mut why = Self {
            rooms_never_entered: pack.all_rooms().filter(never).collect(),
            items_never_held: pack.all_items().filter(never).filter(is_wanted).collect(),
            obstacles: Vec::new(),
        };
        let whereabouts = |item| match start(item).some() {
            Some(place) if never(&place) && pack.is_room(place) => {
                format!("it lies in `{}`, which is never entered", pack.id_of(place))
            }
            Some(place) => format!("it starts in `{}`", pack.id_of(place)),
            None => "it starts nowhere".into(),
        };
        for room in pack.all_rooms().filter(|room| !never(room)) {
            for exit in &pack.room(room).exits {
                let Some(to) = exit.to.filter(never).map(|to| pack.id_of(to)) else { continue };
                let key = match exit.lock {
                    Some(Lock::Key { key, .. }) => Some(key),
                    Some(Lock::Door(door)) => pack.item(door).key,
                    None => None,
                };
                why.obstacles.push(
                    match (key.filter(never), exit.needs.as_deref().or(exit.condition())) {
                        (Some(key), _) => (
                            exit.span,
                            format!(
                                "the way to `{to}` needs `{}`, but {}",
                                pack.id_of(key),
                                whereabouts(key)
                            ),
                        ),
                        // A door that never opens may be the cause as well as the condition.
                        (None, Some((_, span))) if !matches!(exit.lock, Some(Lock::Door(_))) => {
                            (*span, format!("this is never true here, so `{to}` is never entered"))
                        }
                        (None, _) => (exit.span, format!("this never gets the player into `{to}`")),
                    },
                );
            }
        }
        let held = why.items_never_held.iter().map(|&item| {
            (
                pack.things[item].key.span,
                format!("`{}` is never held: {}", pack.id_of(item), whereabouts(item)),
            )
        });
        why.obstacles.extend(held.collect::<Vec<_>>());
        let written = Written::of(pack);
        for (id, _) in pack.endings.entries().filter(|(_, ending)| ending.outcome == Outcome::Win) {
            why.obstacles.extend(ways_to(pack, &written, id, Some(seen)));
        }
        why
    }

    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub(crate) fn diagnostic(&self, pack: &Pack) -> Diagnostic {
        const MOST_SHOWN: usize = 4;
        let names = |things: &[Thing]| {
            let shown = things
                .iter()
                .take(8)
                .map(|&thing| format!("`{}`", pack.id_of(thing)))
                .collect::<Vec<_>>()
                .join(", ");
            if things.len() > 8 { format!("{shown} and {} more", things.len() - 8) } else { shown }
        };
        let lists =
            [("Never entered", &self.rooms_never_entered), ("Never held", &self.items_never_held)];
        let facts = lists
            .into_iter()
            .filter(|(_, things)| !things.is_empty())
            .map(|(title, things)| format!("\n{title}: {}.", names(things)));
        let help = std::iter::once("no order of commands and no luck reaches a winning ending. Start with the first place marked.".to_owned()).chain(facts);
        let ending = pack
            .endings
            .iter()
            .find(|ending| ending.outcome == Outcome::Win)
            .map(|ending| (ending.key.span, "never reached".to_owned()));
        // The last obstacle is the winning condition itself, which is worth its place.
        let shown = self
            .obstacles
            .iter()
            .take(MOST_SHOWN - 1)
            .chain(self.obstacles.iter().skip(MOST_SHOWN - 1).last());
        let mut places = shown.cloned().chain(ending.filter(|_| self.obstacles.is_empty()));
        let (span, label) = places.next().unzip();
        let problem = Diagnostic {
            label,
            ..Diagnostic::new(
                Code::Unwinnable,
                span,
                "this game cannot be won",
                help.collect::<String>(),
            )
        };
        places.fold(problem, |problem, (span, label)| problem.also(span, label))
    }
}

/// Each place that would lead to an ending that is never reached, and what is wrong there.
pub(super) fn ways_to(
    pack: &Pack,
    written: &Written,
    id: EndingId,
    seen: Option<&Seen>,
) -> Vec<(Span, String)> {
    let (ending, mut ways) = (&pack.endings[id], Vec::new());
    ways.extend(ending.when.as_ref().map(|(_, span)| {
        (*span, format!("this is never true in time, so `{}` is never reached", ending.key.id))
    }));
    let choices = pack.scenes.iter().flat_map(|scene| &scene.choices);
    let needs: HashMap<_, _> =
        choices.filter_map(|choice| Some((choice.rule.point?, choice.needs.as_ref()?))).collect();
    for rule in pack.rules() {
        let ran = seen.zip(rule.point).is_some_and(|(seen, point)| seen.points[point.index()]);
        let guard = rule
            .condition
            .as_ref()
            .or(rule.point.and_then(|point| needs.get(&point).copied()))
            .filter(|_| !ran);
        each_effect(written.block(&rule.body), &mut |effect, span| {
            if matches!(effect, Effect::Stop(Stop::End(own)) if *own == id) {
                ways.push(guard.map_or((span, "this never runs".into()), |(_, span)| {
                    (
                        *span,
                        format!(
                            "this is never true when it is tested, so `{}` is never reached",
                            ending.key.id
                        ),
                    )
                }));
            }
        });
    }
    ways.dedup();
    ways
}

fn is_key_or_light(pack: &Pack, item: Thing) -> bool {
    let mut exits = pack.rooms.iter().flat_map(|room| &room.exits);
    let shines = pack.slots[pack.layout.flag(Flag::Light, item)].start.is_true();
    shines && pack.rooms.iter().any(|room| room.dark.is_some())
        || pack.items.iter().any(|locked| locked.key == Some(item))
        || exits.any(|exit| matches!(exit.lock, Some(Lock::Key { key, .. }) if key == item))
}
