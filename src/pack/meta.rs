use super::Standard;
use crate::value::VerbId;

macro_rules! meta_verbs {
    ($($verb:ident = $id:literal,)*) => {
        /// A verb that acts on the play and not in the game, so that no rule can be written for it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Meta {
            $($verb,)*
        }

        impl Meta {
            /// Each with its key under `[verbs]`. In a pack's verbs they follow the standard ones.
            pub(crate) const ALL: &[(Self, &str)] = &[$((Self::$verb, $id),)*];
        }
    };
}

meta_verbs! {
    Help = "help",
    Map = "map",
    Back = "back",
    Again = "again",
    Hint = "hint",
    Undo = "undo",
    Redo = "redo",
    Save = "save",
    Restore = "restore",
    Saves = "saves",
    Restart = "restart",
    Quit = "quit",
    About = "about",
    Verbose = "verbose",
    Brief = "brief",
    Topics = "topics",
}

impl Meta {
    #[inline]
    pub(crate) fn id(self) -> VerbId {
        VerbId(Standard::ALL.len() as u32 + self as u32)
    }
}
