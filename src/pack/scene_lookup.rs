//! Finds a written scene from its id or from one of its pieces, and the other way round.

use super::{Counted, Key, Pack};
use crate::value::{Id, SceneId};

impl Pack {
    /// The written scene that has this id, or that once had it.
    pub(crate) fn scene_named(&self, id: &str) -> Option<SceneId> {
        Key::find(self.scenes.iter().map(|scene| &scene.key), id).map(SceneId::new)
    }

    /// The written scene that this is, or is a piece of.
    pub(crate) fn whole_of(&self, scene: SceneId) -> SceneId {
        self.scenes[scene].piece.as_ref().map_or(scene, |piece| piece.whole)
    }

    /// What holds a written scene's own `choices` and `ask`.
    pub(crate) fn menu_of(&self, whole: SceneId) -> SceneId {
        self.scenes[whole].own_menu.unwrap_or(whole)
    }

    pub(crate) fn key_of_counted(&self, place: Counted) -> &Key {
        match place {
            Counted::Scene(scene) => &self.scenes[scene].key,
            Counted::Room(room) => &self.things[room].key,
        }
    }
}
