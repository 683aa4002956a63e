//! Rules that no command can run.

use crate::diagnostic::{Code, Diagnostic};
use crate::effects::Written;
use crate::pack::{Noun, Pack, Reaction, Rule, Standard, Test, Timing, Verb};
use crate::value::{HashMap, HashSet, IdVec, KindId, Span, Thing, Value, VerbId};
use crate::words::Blank;

/// The rules of one thing or kind that always end a command, by their timing and their verb.
type Blockers = HashMap<(Timing, Option<VerbId>), Span>;

pub(super) fn find(pack: &Pack, written: &Written, found: &mut Vec<Diagnostic>) {
    let search = Search::new(pack, written);
    let unreachable = found.iter().filter(|it| it.code == Code::UnreachableRoom);
    let unreachable: HashSet<_> = unreachable.filter_map(|it| it.span).collect();
    for (kind, entry) in pack.kinds.entries() {
        let blockers = search.inherited(kind);
        for reaction in entry.reactions.iter().filter(|it| is_for_commands(it)) {
            let on_item = kind != KindId::ROOMS;
            found.extend(
                search.unusable(reaction, on_item).or_else(|| search.blocked(reaction, &blockers)),
            );
        }
    }
    for (thing, entry) in pack.things.entries().filter(|(_, it)| !it.reactions.is_empty()) {
        let own = blockers(pack, written, &entry.reactions);
        let mut blockers = search.inherited(entry.kind);
        blockers.insert(0, &own);
        for reaction in entry.reactions.iter().filter(|it| is_for_commands(it)) {
            let on_item = pack.is_item(thing);
            let unfit = || {
                if on_item {
                    always_refused(pack, thing, reaction)
                } else {
                    search
                        .no_exit(thing, reaction)
                        .filter(|_| !unreachable.contains(&entry.key.span))
                }
            };
            let warning = search.unusable(reaction, on_item).or_else(unfit);
            found.extend(warning.or_else(|| search.blocked(reaction, &blockers)));
        }
    }
    found.extend(pack.rules().filter_map(|rule| never_holds(pack, rule)));
    let turns = pack.each_turn.iter().flatten().filter(|_| pack.rooms.is_empty());
    found.extend(turns.filter_map(|rule| rule.point).map(|point| {
        let help = "`each_turn` follows only the turns taken in a room. In a scene, use its `do`, or a script that each choice runs";
        dead(pack.points[point].span, "the game has no rooms", help)
    }));
}

/// An order is no command of the player's, so the reasons here do not hold for its rules.
fn is_for_commands(reaction: &Reaction) -> bool {
    reaction.timing != Timing::Order
}

fn dead(at: Span, why: &str, help: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::NeverRuns, at, format!("this rule can never run, as {why}"), help)
}

struct Search<'p> {
    pack: &'p Pack,
    of_kinds: IdVec<KindId, Blockers>,
    /// The verbs that are off, and whose rules no other verb runs.
    gone: HashSet<VerbId>,
    /// The verbs whose rules a free verb falls back on, without meeting those for `any`.
    run_for_free: HashSet<VerbId>,
    /// The rooms that an exit leads to.
    entered: HashSet<Thing>,
}

impl<'p> Search<'p> {
    fn new(pack: &'p Pack, written: &Written) -> Self {
        let mut gone: HashSet<_> = pack.verbs.ids().filter(|&id| pack.verbs[id].off).collect();
        for fallback in pack.verbs.iter().filter(|it| !it.off).filter_map(|it| it.fallback) {
            gone.remove(&fallback);
        }
        gone.retain(|&verb| !is_run_by_the_engine(pack, verb));
        let exits = pack.rooms.iter().flat_map(|room| &room.exits);
        Self {
            pack,
            of_kinds: pack.kinds.iter().map(|it| blockers(pack, written, &it.reactions)).collect(),
            gone,
            run_for_free: pack
                .verbs
                .iter()
                .filter(|it| it.free)
                .filter_map(|it| it.fallback)
                .collect(),
            entered: exits.filter_map(|exit| exit.to).collect(),
        }
    }

    /// The blockers that apply to every member of a kind.
    fn inherited(&self, kind: KindId) -> Vec<&Blockers> {
        let shared = (kind != KindId::ROOMS).then_some(KindId::ITEMS);
        [kind].into_iter().chain(shared).map(|kind| &self.of_kinds[kind]).collect()
    }

    fn unusable(&self, reaction: &Reaction, on_item: bool) -> Option<Diagnostic> {
        let verb = reaction.verb?;
        let (id, timing) = (&self.pack.verbs[verb].key.id, reaction.timing.key());
        if self.gone.contains(&verb) {
            let help = "remove the rule, or the verb's `off`";
            Some(dead(reaction.span, &format!("`{id}` is off"), help))
        } else if on_item && self.pack.verbs[verb].is(Standard::Go) {
            let help = format!(
                "for getting into a thing, write `{timing}.enter`. For leaving a room, write the rule on the room or its exit"
            );
            Some(dead(reaction.span, "`go` runs only the rules of rooms", help))
        } else {
            None
        }
    }

    /// A room's `after.go` runs on arriving by an exit, and its other rules for `go` on taking one.
    fn no_exit(&self, room: Thing, reaction: &Reaction) -> Option<Diagnostic> {
        reaction.verb.filter(|&verb| self.pack.verbs[verb].is(Standard::Go))?;
        if reaction.timing == Timing::After {
            let help = "`after.go` follows a walk into the room. For any arrival, write `enter`";
            (!self.entered.contains(&room))
                .then(|| dead(reaction.span, "no exit leads to this room", help))
        } else {
            let help = "only an exit runs the rules for `go`. To answer a way that leads nowhere, write `exits.north = { say = \"…\" }`";
            let has_none = self.pack.room(room).exits.is_empty();
            has_none.then(|| dead(reaction.span, "this room has no exits", help))
        }
    }

    fn blocked(&self, reaction: &Reaction, blockers: &[&Blockers]) -> Option<Diagnostic> {
        let verb = reaction.verb.map(|verb| &self.pack.verbs[verb]);
        // Going runs the earlier rules of one room, and the `after` of another.
        if reaction.timing == Timing::After && verb.is_some_and(Verb::is_going) {
            return None;
        }
        let earlier: &[_] = match reaction.timing {
            Timing::Before | Timing::Order => &[],
            Timing::Instead => &[Timing::Before],
            Timing::After | Timing::Topic => &[Timing::Before, Timing::Instead],
        };
        let escapes_any = reaction.verb.is_some_and(|verb| self.run_for_free.contains(&verb));
        let any = (verb.is_some_and(Verb::answers_to_any) && !escapes_any).then_some(None);
        let verbs = || [reaction.verb].into_iter().chain(any);
        let keys = earlier.iter().flat_map(|&timing| verbs().map(move |verb| (timing, verb)));
        let (timing, &first) = keys
            .into_iter()
            .find_map(|key| Some((key.0, blockers.iter().find_map(|of| of.get(&key))?)))?;
        let why = if timing == Timing::Instead {
            "an `instead` always takes the verb's place"
        } else {
            "a `before` always stops the command"
        };
        let help = "give that rule an `if`, or move what this one does into it";
        Some(dead(reaction.span, why, help).also(first, "this always applies"))
    }
}

fn blockers(pack: &Pack, written: &Written, reactions: &[Reaction]) -> Blockers {
    let blocks = |reaction: &&Reaction| {
        let stops =
            |rule: &Rule| written.block(&rule.body).iter().any(|(it, _)| written.always_stops(it));
        // What a rule tries is not subject to that rule.
        let may_try = |rule: &Rule| pack.has_try && !rule.body.is_empty();
        let is_certain = |rule: &Rule| rule.condition.is_none() && rule.spent.is_none();
        let ends = |rule: &Rule| reaction.timing == Timing::Instead || stops(rule);
        reaction.not_for.is_empty()
            && reaction.rules.iter().any(is_certain)
            && reaction.rules.iter().all(|rule| ends(rule) && !may_try(rule))
    };
    let all = reactions.iter().filter(|it| it.timing != Timing::After).filter(blocks);
    all.map(|reaction| ((reaction.timing, reaction.verb), reaction.span)).collect()
}

/// Whether the engine may carry out a verb on the way to another, as it opens a door to go through.
fn is_run_by_the_engine(pack: &Pack, verb: VerbId) -> bool {
    let id = &pack.verbs[verb].key.id;
    let mut steps = Standard::ALL.iter().flat_map(|it| it.definition().steps);
    [Standard::Go.id(), Standard::Open.id()].contains(&verb)
        || steps.any(|step| step.performs(&|inner| inner.id == id))
}

/// An `after` for a verb that cannot be done to this item, such as `after.take` on scenery.
fn always_refused(pack: &Pack, item: Thing, reaction: &Reaction) -> Option<Diagnostic> {
    let verb = &pack.verbs[reaction.verb.filter(|_| reaction.timing == Timing::After)?];
    let may_be_second = verb.typed_forms().any(|form| form.has(Blank::Other));
    let mut refusals = verb.definition().filter(|_| !may_be_second)?.refusals.iter();
    refusals.find(|refusal| settled(pack, item, &refusal.when) == Some(true))?;
    let id = &verb.key.id;
    let help = format!(
        "`after` follows only a success. Write `instead.{id}`, or change the item's keys so that the verb works"
    );
    Some(dead(reaction.span, &format!("`{id}` is always refused for this item"), help))
}

/// The answer to a test, if it depends only on what never changes about the item.
fn settled(pack: &Pack, item: Thing, test: &Test) -> Option<bool> {
    let decided_by = |tests: &[Test], answer| {
        tests.iter().any(|test| settled(pack, item, test) == Some(answer)).then_some(answer)
    };
    match *test {
        Test::Trait(Noun::Item, asked) => Some(pack.has_trait(item, asked)),
        Test::Openable(Noun::Item) => Some(pack.item(item).openable),
        Test::Not(test) => settled(pack, item, test).map(|holds| !holds),
        Test::All(tests) => decided_by(tests, false),
        Test::Any(tests) => decided_by(tests, true),
        _ => None,
    }
}

/// A condition that names a formula is a setting, which `--set` or an edit may change.
fn never_holds(pack: &Pack, rule: &Rule) -> Option<Diagnostic> {
    let (condition, at) = rule.condition.as_ref()?;
    let mut names = pack.sources.text(*at).split(|c: char| !c.is_alphabetic());
    let is_never = condition.constant() == Some(Value::FALSE)
        && names.all(|name| ["", "true", "false", "not", "and", "or"].contains(&name));
    is_never.then(|| dead(*at, "its `if` never holds", "change the `if`, or remove the rule"))
}
