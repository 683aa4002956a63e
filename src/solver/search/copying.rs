//! Expands a node in a scene from memory. Where it agrees with an earlier node on an action's
//! footprint, that action's moves are copied and the step is not run. The same goes for listing the
//! actions. The states are met in the same order, and a copy is charged the steps of its original.

use super::precedents::Trial;
use super::recall::{Group, MOST_RUNS, Menu, Recall};
use super::{Node, Search, Shortfall};
use crate::game::Reader;
use crate::solver::budget::Budget;
use crate::value::{Id, SceneId, Slot};

/// See `Group::patience`.
const TRIALS_PAID_BY_A_COPY: i64 = 3;
/// All is forgotten when it fills one part in so many of the memory, and when the search stops.
const SHARE_OF_MEMORY: usize = 16;

impl Search {
    /// Says whether it could. If not, it has added nothing.
    pub(super) fn expand_from_memory(
        &mut self,
        node: Node,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Shortfall> {
        let Some(menu) = self.plain_scene(node).and_then(|scene| self.menu(node, scene)) else {
            return Ok(false);
        };
        budget.spend(self.steps_to_load() + Self::STEPS_TO_LIST * menu.actions)?;
        for position in menu.groups {
            self.recall_group(node, self.recall.listed[position], budget)?;
        }
        if self.recall.bytes > budget.limits.bytes / SHARE_OF_MEMORY {
            self.recall = Recall::default();
        }
        Ok(true)
    }

    /// The scene of a node, if footprints tell all about it.
    fn plain_scene(&self, node: Node) -> Option<SceneId> {
        // A footprint presumes that no ending is due, which nothing checks of a position in play.
        let is_plain = !self.slice.footprints.is_empty()
            && !self.slice.input.reads_text
            && node > self.graph.root() + 1
            && self.reduction.loose.is_empty()
            && self.pinned.split(node).1.is_empty();
        let scene = is_plain.then(|| self.codec.read(self.key_of(node), Slot::SCENE))??;
        (scene.0 as usize).checked_sub(1).map(SceneId::new)
    }

    /// `None` if the actions on offer are not all that could be typed.
    fn menu(&mut self, node: Node, scene: SceneId) -> Option<Menu> {
        let Recall { listings, menu_keys, menus, key, case, .. } = &mut self.recall;
        let mask = listings.entry(scene).or_insert_with(|| {
            self.slice.footprints.of_listing(scene).and_then(|covers| self.codec.mask(covers))
        });
        key.clear();
        key.extend(self.keys.get(node - self.graph.root() - 1, self.codec.words()));
        Recall::cut(case, key, mask.as_ref()?);
        if let Some(number) = menu_keys.find(case) {
            return Some(menus[number as usize].clone());
        }
        self.load(node);
        let mut reader = Reader { pack: &self.pack, state: &mut self.state };
        self.actions.list(&mut reader);
        let masked = self.actions.offers.actions.iter().map(|&action| {
            let mask = self.slice.footprints.of(scene, action).and_then(|it| self.codec.mask(it));
            self.actions.covers(action, &reader).then_some((action, mask))
        });
        Some(self.recall.add_menu(scene, &masked.collect::<Option<Vec<_>>>()?))
    }

    /// Adds a group's moves from its precedent, if it has one.
    #[inline]
    fn recall_group(
        &mut self,
        node: Node,
        group: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Shortfall> {
        let Recall { groups, key, case, .. } = &mut self.recall;
        let Group { mask, precedents, patience, .. } = &mut groups[group];
        if *patience > 0 {
            Recall::cut(case, key, mask);
            if let Some((number, steps)) = precedents.find(case) {
                *patience += TRIALS_PAID_BY_A_COPY;
                budget.spend(steps)?;
                precedents.copy(number, (key, mask), &mut self.graph, &mut self.pending);
                return Ok(());
            }
            *patience -= 1;
        }
        self.try_group(node, group, budget)
    }

    /// Runs the step, and keeps the moves as a precedent if that is all that it left behind.
    #[inline(never)]
    fn try_group(
        &mut self,
        node: Node,
        group: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Shortfall> {
        self.resolve_pending();
        self.load(node);
        self.dice.pins.clear();
        self.recall.met.clear();
        self.recall.has_faulted = false;
        let (first_move, spent) = (self.graph.moves.len() as u32, budget.spent());
        for position in 0..self.recall.groups[group].actions.len() {
            self.try_with_any_text(node, self.recall.groups[group].actions[position], 0, budget)?;
        }
        let Recall { groups, case, met, has_faulted, bytes, .. } = &mut self.recall;
        let Group { mask, precedents, patience, .. } = &mut groups[group];
        let is_plain = |&node: &Node| {
            self.graph.ending(node).is_some()
                || self.graph.is_waiting(node) && self.pinned.split(node).1.is_empty()
        };
        if *patience > 0
            && !*has_faulted
            && met.len() <= MOST_RUNS
            && met.iter().all(is_plain)
            && let Ok(steps) = u32::try_from(budget.spent() - spent)
        {
            let before = precedents.bytes();
            precedents.add(
                (case, mask),
                &Trial { first_move, met, steps },
                &self.graph,
                &self.keys,
            );
            *bytes += precedents.bytes() - before;
        }
        Ok(())
    }
}
