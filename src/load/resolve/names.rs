use super::globals::Globals;
use super::kinds::Kinds;
use super::properties::Properties;
use super::routines::Routines;
use super::scenes::Choices;
use super::things::Things;
use crate::value::{EndingId, HashMap, SceneId, VerbId};

/// What each id of the pack means. It does not change once code is being compiled.
pub(crate) struct Names<'a> {
    pub(crate) globals: Globals<'a>,
    pub(crate) kinds: Kinds<'a>,
    pub(crate) things: Things<'a>,
    pub(crate) properties: Properties<'a>,
    pub(crate) routines: Routines<'a>,
    pub(crate) scenes: HashMap<&'a str, SceneId>,
    pub(crate) choices: Choices<'a>,
    pub(crate) endings: HashMap<&'a str, EndingId>,
    pub(crate) verbs: HashMap<&'a str, VerbId>,
    /// Each extra verb that falls back, and on what. One whose id the pack has taken is here too.
    pub(crate) fallbacks: Vec<(VerbId, VerbId)>,
}
