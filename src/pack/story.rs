//! What ties the scenes that the loader makes to the scene that the author wrote.

use crate::value::{SceneId, TextId};

/// Marks a scene as a piece of a written one: a menu of its story, some lines between two menus,
/// or its own `choices`. A piece has the id of the whole, and shares the slots of its variables.
#[derive(Debug)]
pub(crate) struct Piece {
    pub(crate) whole: SceneId,
    /// Set on a menu of a story.
    pub(crate) menu: Option<StoryMenu>,
}

#[derive(Debug)]
pub(crate) struct StoryMenu {
    /// The line that leads up to it, or else its first choice, as written.
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub(crate) line: String,
    /// The line that leads up to it, for a player who looks again.
    pub(crate) reminder: Option<TextId>,
    /// Whether the outline itself shows that its choices can run out: it has an `again`, or every
    /// choice has a condition.
    pub(crate) can_run_out: bool,
}

/// A menu or a `call` of a story: a place at which a save can stand. These have no ids, so a save
/// knows them by checksums of the lines around them.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Landmark {
    /// The menu that it is under, by position among the landmarks, and which of its choices.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) under: Option<[usize; 2]>,
    /// The lines before and after it, and a call's own.
    pub(crate) lines: Vec<u32>,
    /// For each choice, its text and the first line under it. Empty for a call.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) choices: Vec<[u32; 2]>,
}

/// A scene's story. Empty if it has none.
#[derive(Debug, Default)]
pub(crate) struct Story {
    /// In reading order.
    pub(crate) landmarks: Vec<Landmark>,
    /// For each landmark, the piece that waits or calls there.
    pub(crate) pieces: Vec<SceneId>,
}

impl Landmark {
    pub(crate) fn is_menu(&self) -> bool {
        !self.choices.is_empty()
    }
}
