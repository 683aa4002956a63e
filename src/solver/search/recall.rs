//! What a search remembers of the actions in scenes, so that it can copy their moves.

use std::ops::Range;

use super::Node;
use super::keys::Keys;
use super::precedents::Precedents;
use crate::game::Action;
use crate::value::{HashMap, SceneId};

/// What takes more runs of the step than this is not remembered.
pub(super) const MOST_RUNS: usize = 1_000;
/// A group is given up on once it has been tried this many times, besides those that its copies
/// have paid for.
const PATIENCE: i64 = 30_000;

/// The bits of a key that a footprint covers.
type Mask = Box<[u64]>;

#[derive(Debug, Default)]
pub(super) struct Recall {
    /// For each scene so far, what listing its actions reads, if that is known.
    pub(super) listings: HashMap<SceneId, Option<Mask>>,
    /// Numbers the `menus`, each by a key under its scene's mask.
    pub(super) menu_keys: Keys,
    pub(super) menus: Vec<Menu>,
    /// The groups of every menu, end to end, by position in `groups`.
    pub(super) listed: Vec<usize>,
    pub(super) groups: Vec<Group>,
    group_of: HashMap<(SceneId, Box<[Action]>), usize>,
    /// Roughly the memory that all this takes.
    pub(super) bytes: usize,
    /// The key of the node being expanded, and the part of it that is being looked up.
    pub(super) key: Vec<u64>,
    pub(super) case: Vec<u64>,
    /// Where each run of the present trial has led, and whether any met a fault.
    pub(super) met: Vec<Node>,
    pub(super) has_faulted: bool,
}

/// The actions to try in a node.
#[derive(Clone, Debug)]
pub(super) struct Menu {
    /// Its part of `Recall::listed`.
    pub(super) groups: Range<usize>,
    pub(super) actions: usize,
}

/// Actions that are listed next to each other and have the same footprint, so that one look-up
/// serves them all.
#[derive(Debug)]
pub(super) struct Group {
    pub(super) actions: Box<[Action]>,
    pub(super) mask: Mask,
    pub(super) precedents: Precedents,
    /// At 0 it is always tried afresh.
    pub(super) patience: i64,
}

impl Recall {
    /// Takes note of where the runs of an action led. Outside a trial that is never read, and it
    /// stops growing once there are too many.
    #[inline]
    pub(super) fn note_runs(&mut self, met: impl Iterator<Item = Node>, has_faulted: bool) {
        if self.met.len() <= MOST_RUNS {
            self.met.extend(met);
        }
        self.has_faulted |= has_faulted;
    }

    /// Takes the part of the node's key under a mask as the case.
    #[inline]
    pub(super) fn cut(case: &mut Vec<u64>, key: &[u64], mask: &[u64]) {
        case.clear();
        case.extend(key.iter().zip(mask).map(|(word, mask)| word & mask));
    }

    /// Files the menu of the present case. An action has no mask if nothing can be left out.
    pub(super) fn add_menu(&mut self, scene: SceneId, actions: &[(Action, Option<Mask>)]) -> Menu {
        let first = self.listed.len();
        for same in actions.chunk_by(|(_, one), (_, next)| one == next) {
            let (actions, mask): (Box<[_]>, _) = (same.iter().map(|it| it.0).collect(), &same[0].1);
            let group = *self.group_of.entry((scene, actions.clone())).or_insert_with(|| {
                self.bytes += 2 * (size_of::<Group>() + size_of_val(&*actions));
                self.groups.push(Group {
                    actions,
                    mask: mask.clone().unwrap_or_default(),
                    precedents: Precedents::default(),
                    patience: if mask.is_some() { PATIENCE } else { 0 },
                });
                self.groups.len() - 1
            });
            self.listed.push(group);
        }
        let menu = Menu { groups: first..self.listed.len(), actions: actions.len() };
        self.bytes +=
            2 * size_of::<Menu>() + size_of_val(&self.listed[first..]) + size_of_val(&*self.key);
        self.menu_keys.intern(&self.case);
        self.menus.push(menu.clone());
        menu
    }
}
