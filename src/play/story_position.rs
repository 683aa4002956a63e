//! Finds where a save stands in a pack whose stories may have been edited since.

use super::save::{Position, Save, Values};
use super::story_match::{match_choices, match_landmarks};
use crate::pack::{Caller, Landmark, Pack, Story};
use crate::value::{HashMap, SceneId, Slot};

/// A save's stories, each matched with the pack's.
pub(super) struct Stories<'s> {
    pack: &'s Pack,
    save: &'s Save,
    /// For each saved story, what each of its landmarks has become.
    matched: HashMap<&'s str, Vec<Option<usize>>>,
}

/// Where a restored game goes on.
pub(super) struct Standing<'p> {
    /// `None` in a room.
    pub(super) scene: Option<SceneId>,
    pub(super) variables: &'p Values,
    /// One for each of the save's first `calls`.
    pub(super) callers: Vec<Caller>,
    /// Whether this is somewhere else than the save says.
    pub(super) has_moved: bool,
    /// The choice that led from here to where the save was, which is offered again.
    pub(super) way_in: Option<Slot>,
}

impl<'s> Stories<'s> {
    pub(super) fn new(pack: &'s Pack, save: &'s Save) -> Self {
        let matched = save.stories.iter().filter_map(|(id, saved)| {
            let now = &pack.scenes[pack.scene_named(id)?].story;
            Some((id.as_str(), match_landmarks(&saved.landmarks, &now.landmarks)))
        });
        Self { pack, save, matched: matched.collect() }
    }

    fn story(&self, id: &str) -> Option<&'s Story> {
        Some(&self.pack.scenes[self.pack.scene_named(id)?].story)
    }

    fn saved_landmarks(&self, id: &str) -> &'s [Landmark] {
        self.save.stories.get(id).map_or(&[], |saved| &saved.landmarks)
    }

    /// The position among the pack's landmarks of a saved one.
    fn landmark(&self, id: &str, saved: usize) -> Option<usize> {
        *self.matched.get(id)?.get(saved)?
    }

    /// For each choice of a saved menu, the slot that says whether it has been taken.
    pub(super) fn choices(&self, id: &str, menu: usize) -> Vec<Option<Slot>> {
        let Some((story, now)) = self.story(id).zip(self.landmark(id, menu)) else {
            return Vec::new();
        };
        let choices = &self.pack.scenes[story.pieces[now]].choices;
        let matched =
            match_choices(&self.saved_landmarks(id)[menu].choices, &story.landmarks[now].choices);
        matched.into_iter().map(|position| Some(choices[position?].chosen)).collect()
    }

    /// The scene or piece that a position names, if the pack still has it.
    pub(super) fn exactly(&self, position: &Position) -> Option<SceneId> {
        let id = position.scene.as_ref()?;
        let whole = self.pack.scene_named(id)?;
        Some(match position.landmark {
            Some(saved) => self.story(id)?.pieces[self.landmark(id, saved)?],
            None if position.entering => whole,
            None => self.pack.menu_of(whole),
        })
    }

    /// `None` if there is no menu left to go on from. `positions` are the callers, then the game's own.
    pub(super) fn standing<'p>(&self, positions: &[&'p Position]) -> Option<Standing<'p>> {
        let (pack, (&own, waiting)) = (self.pack, positions.split_last()?);
        let whole = own.scene.as_ref().and_then(|id| pack.scene_named(id));
        let needs_callers =
            own.scene.is_some() && whole.is_none_or(|whole| !pack.scenes[whole].ends_calls);
        let caller = |position: &&Position| match position.scene {
            Some(_) => {
                self.exactly(position).filter(|&it| pack.scenes[it].resume.is_some()).map(Some)
            }
            None => self.save.room.as_ref().map(|_| None),
        };
        let fitting = waiting.iter().take(pack.calls.stack.len());
        let mut callers: Vec<_> = fitting.map_while(caller).map(Caller).collect();
        if !needs_callers {
            return self.nearest(own, Vec::new(), false);
        }
        // Where a call is gone, the game goes on from its caller.
        loop {
            let has_moved = callers.len() < waiting.len();
            if let Some(found) = self.nearest(positions[callers.len()], callers.clone(), has_moved)
            {
                return Some(found);
            }
            callers.pop()?;
        }
    }

    /// The menu or the room at a position, or else the nearest menu around it.
    fn nearest<'p>(
        &self,
        at: &'p Position,
        callers: Vec<Caller>,
        has_moved: bool,
    ) -> Option<Standing<'p>> {
        let here =
            |scene| Standing { scene, variables: &at.variables, callers, has_moved, way_in: None };
        let Some(id) = &at.scene else { return self.save.room.as_ref().map(|_| here(None)) };
        let waits = |&scene: &SceneId| self.pack.scenes[scene].waits();
        if let Some(scene) = self.exactly(at).filter(waits) {
            return Some(here(Some(scene)));
        }
        let (story, saved) = (self.story(id)?, self.saved_landmarks(id));
        let mut inner = at.landmark.unwrap_or(0);
        // A menu comes before whatever is under it, unless the save is damaged.
        while let Some([menu, choice]) =
            saved.get(inner).and_then(|it| it.under).filter(|&[menu, _]| menu < inner)
        {
            if let Some(scene) = self.landmark(id, menu).map(|it| story.pieces[it]).filter(waits) {
                let way_in = self.choices(id, menu).get(choice).copied().flatten();
                return Some(Standing { has_moved: true, way_in, ..here(Some(scene)) });
            }
            inner = menu;
        }
        // No menu is around it, so the next outermost one after what has been played will do.
        let played = (0..inner.min(saved.len())).rev().find_map(|it| self.landmark(id, it));
        let outermost = || {
            let all = story.landmarks.iter().enumerate();
            all.filter(|(_, it)| it.is_menu() && it.under.is_none()).map(|(position, _)| position)
        };
        let next = outermost().find(|&it| Some(it) > played).map(|it| story.pieces[it]);
        let own_menu = self.pack.scene_named(id).map(|it| self.pack.menu_of(it)).filter(waits);
        let scene = next.or(own_menu).or_else(|| Some(story.pieces[outermost().next_back()?]))?;
        Some(Standing { has_moved: true, ..here(Some(scene)) })
    }
}
