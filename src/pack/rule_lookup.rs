//! Finds a pack's rules: all of them, or those that answer a verb.

use super::{Pack, Reaction, Rule, Scene, Timing};
use crate::value::{KindId, Thing, VerbId};

impl Pack {
    /// Whether a reaction is for this verb, by name, as its fallback or as `any`.
    #[inline]
    pub(crate) fn covers(&self, reaction: &Reaction, verb: VerbId) -> bool {
        if reaction.timing == Timing::Order {
            let is_for =
                |own| self.verbs[verb].order.is_some_and(|it| it.is_ruled && it.verb == own);
            return reaction.verb.map_or(self.verbs[verb].order.is_some(), is_for);
        }
        let Some(own) = reaction.verb else { return self.verbs[verb].answers_to_any() };
        own == verb || self.verbs[verb].fallback == Some(own) && !reaction.not_for.contains(&verb)
    }

    /// The `say` and `do` of a verb that has no definition.
    pub(crate) fn default_of(&self, verb: VerbId) -> &[Rule] {
        let own = &self.verbs[verb];
        &own.fallback.filter(|_| own.acts_as_fallback).map_or(own, |it| &self.verbs[it]).default
    }

    /// Every rule: those of commands, scenes, choices, questions and rows.
    pub(crate) fn rules(&self) -> impl Iterator<Item = &Rule> {
        let of_tables = self.tables.iter().flat_map(|table| &table.rows).map(|row| &row.rule);
        self.rules_of_commands().chain(self.scenes.iter().flat_map(Scene::rules)).chain(of_tables)
    }

    /// The rules that a verb can set off: reactions, `enter`, exits, verbs and `each_turn`.
    pub(crate) fn rules_of_commands(&self) -> impl Iterator<Item = &Rule> {
        let of_things = self.things.iter().flat_map(|thing| &thing.reactions);
        let reactions = of_things.chain(self.kinds.iter().flat_map(|kind| &kind.reactions));
        let of_rooms = self.rooms.iter().flat_map(|room| {
            room.arrival_rules().chain(room.exits.iter().filter_map(|exit| exit.rule.as_deref()))
        });
        reactions
            .flat_map(|reaction| &reaction.rules)
            .chain(of_rooms)
            .chain(self.verbs.iter().flat_map(|verb| &verb.default))
            .chain(self.each_turn.iter().flatten())
    }

    /// A thing's reactions to a verb, in the order in which they are tried: its own, its kind's,
    /// then those of every item.
    #[inline]
    pub(crate) fn reactions(&self, thing: Thing, verb: VerbId) -> impl Iterator<Item = &Reaction> {
        let identity = &self.things[thing];
        let kind = identity.kind;
        let of_kind = |kind, applies| if applies { &self.kinds[kind].reactions[..] } else { &[] };
        let shared = kind != KindId::ITEMS && kind != KindId::ROOMS;
        let all = identity.reactions.iter().chain(of_kind(kind, thing >= Thing::FIRST_ITEM));
        all.chain(of_kind(KindId::ITEMS, shared))
            .filter(move |reaction| self.covers(reaction, verb))
    }
}
