use super::{Key, Rules};
use crate::value::{Value, VerbId};
use crate::words::{Blank, Blanks, Pattern};

#[derive(Debug, Default)]
pub(crate) struct Verb {
    pub(crate) key: Key,
    /// What the engine does for it. `None` if it has a `say` or `do` instead.
    pub(crate) standard: Option<Standard>,
    pub(crate) patterns: Vec<Pattern>,
    /// Each different set of blanks among the patterns.
    pub(crate) forms: Vec<Blanks>,
    pub(crate) default: Rules,
    pub(crate) free: bool,
    /// Whether the author gave it behaviour, here or in any rule.
    pub(crate) authored: bool,
    /// Whether its `say` and `do` are the author's, and not the standard polite answer.
    pub(crate) own_default: bool,
}

/// What the list of actions on offer is drawn from.
#[derive(Debug, Default)]
pub(crate) struct Offered {
    /// The verbs that take a turn.
    pub(crate) turns: Vec<VerbId>,
    /// The verbs that take none, but for those like `save`.
    pub(crate) free: Vec<VerbId>,
    /// Those of them that the author gave behaviour.
    pub(crate) free_with_rules: Vec<VerbId>,
    /// Every text that the pack can compare an answer with, and two that are none of those.
    pub(crate) texts: Vec<Value>,
    /// Every number that the pack compares a `{number}` with, and those on either side.
    pub(crate) numbers: Vec<Value>,
}

impl Verb {
    /// Whether `instead.any` and `after.any` cover it.
    pub(crate) fn answers_to_any(&self) -> bool {
        !self.free && self.standard != Some(Standard::Go)
    }

    pub(crate) fn takes(&self, blank: Blank) -> bool {
        self.forms.iter().any(|form| form.has(blank))
    }

    /// Whether a second thing only says where the first is, as in "take key from box".
    pub(crate) fn ignores_other(&self) -> bool {
        self.standard == Some(Standard::Take)
    }

    /// Whether it acts on the play and not in the game, as `save` and `undo` do.
    pub(crate) fn is_meta(&self) -> bool {
        self.standard.is_some_and(|standard| standard >= Standard::Help)
    }
}

macro_rules! standard {
    ($($verb:ident = $id:literal,)*) => {
        /// The verbs whose behaviour is the engine's. Their words are in `content/standard/`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Standard {
            $($verb,)*
        }

        impl Standard {
            pub(crate) const ALL: &[(Self, &str)] = &[$((Self::$verb, $id),)*];
        }
    };
}

standard! {
    Look = "look",
    Examine = "examine",
    Inventory = "inventory",
    Stats = "stats",
    Exits = "exits",
    Go = "go",
    Take = "take",
    Drop = "drop",
    Put = "put",
    Open = "open",
    Close = "close",
    Lock = "lock",
    Unlock = "unlock",
    Wear = "wear",
    TakeOff = "take_off",
    Equip = "equip",
    Unequip = "unequip",
    Read = "read",
    Search = "search",
    Use = "use",
    Give = "give",
    Wait = "wait",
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
}

impl Standard {
    pub(crate) fn id(self) -> VerbId {
        VerbId(self as u32)
    }
}
