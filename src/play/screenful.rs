//! A reply as a screen shows it, which `{clear}` may start afresh.

use super::Reply;
use crate::words::markup;

pub(crate) struct Screenful {
    /// Whether all that is on the screen goes first.
    pub(crate) is_fresh: bool,
    /// What the turn said, with [`markup`].
    pub(crate) told: String,
    /// The waiting scene's own text, if its menu is to be shown.
    pub(crate) scene_text: Option<String>,
}

impl Reply {
    /// Leaves out what stands before a `{clear}`. One in the scene's own text spares what the turn
    /// said, or the player would never see a refusal or the answer to `help` there.
    pub(crate) fn screenful(&self) -> Screenful {
        let (told, scene_text) = self.text.split_at(self.prompt.unwrap_or(self.text.len()));
        Screenful {
            is_fresh: self.text.contains(markup::CLEAR),
            told: markup::after_clear(told),
            scene_text: self
                .prompt
                .map(|_| markup::after_clear(scene_text.trim_start_matches('\n'))),
        }
    }
}

impl Screenful {
    /// Both parts, as paragraphs.
    pub(crate) fn text(&self) -> String {
        let scene_text = self.scene_text.as_deref().unwrap_or_default();
        let gap = if self.told.is_empty() || scene_text.is_empty() { "" } else { "\n\n" };
        [&self.told, gap, scene_text].concat()
    }
}
