use std::collections::BTreeMap;

use crate::game::{Change, State};
use crate::pack::Pack;
use crate::value::Thing;

/// The roll and the total of each draw of one step.
pub(crate) type Draws = Vec<[u64; 2]>;

/// What a session asks of the world outside the game. An error is a few words for the player.
pub(crate) trait Host {
    /// The name has been checked: it is letters, digits, spaces, `-` and `_`, in lower case.
    fn store(&mut self, name: &str, save: &str) -> Result<(), String>;

    /// `None` if there is no save of that name.
    fn fetch(&mut self, name: &str) -> Result<Option<String>, String>;

    fn names(&mut self) -> Vec<String>;

    fn hint(&mut self, position: &Position<'_>) -> Hint;

    /// A seed for `restart`. Without one, the same dice are drawn again.
    fn fresh_seed(&mut self) -> Option<u64> {
        None
    }
}

/// Where a player stands, and how they came there.
pub(crate) struct Position<'a> {
    pub(crate) pack: &'a std::sync::Arc<Pack>,
    pub(crate) state: &'a State,
    /// For each turn that can be undone, the latest first, each slot that it changed and its value before.
    pub(crate) turns: Vec<&'a [Change]>,
    /// What each refused command has shown of the next rolls.
    pub(crate) put_back: &'a [Draws],
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Hint {
    /// The next step of a way to win that needs no luck, or whose odds are beyond working out.
    Step {
        command: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        aim: Option<Aim>,
    },
    /// The best choice and the chance of a win from here; or without odds, a choice that can win.
    Gamble {
        command: String,
        odds: Option<f64>,
    },
    /// The game cannot be won, but perhaps could so many turns ago.
    Lost {
        undo: Option<usize>,
    },
    /// The next step depends on a secret stat or property.
    Hidden,
    /// No win was found for any of the values that were tried in place of the secret ones.
    SeemsLost,
    Unknown,
}

/// The next thing to do on a way to win, other than walking, by its id.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Aim {
    Item(String),
    /// Something that is about no item is to be done in another room.
    Room(String),
}

impl Aim {
    /// For an action on an item, or on `nothing`, in a room. `here` is where the player stands now.
    pub(crate) fn of(pack: &Pack, item: Thing, room: Thing, here: Thing) -> Option<Self> {
        match item.some() {
            Some(item) => Some(Self::Item(pack.id_of(item).into())),
            None => (room != here).then(|| Self::Room(pack.id_of(room).into())),
        }
    }
}

/// Keeps saves for as long as it lives, and has no hints.
#[derive(Debug, Default)]
pub(crate) struct MemoryHost {
    pub(crate) saves: BTreeMap<String, String>,
}

impl Host for MemoryHost {
    fn store(&mut self, name: &str, save: &str) -> Result<(), String> {
        self.saves.insert(name.to_owned(), save.to_owned());
        Ok(())
    }

    fn fetch(&mut self, name: &str) -> Result<Option<String>, String> {
        Ok(self.saves.get(name).cloned())
    }

    fn names(&mut self) -> Vec<String> {
        self.saves.keys().cloned().collect()
    }

    fn hint(&mut self, _: &Position<'_>) -> Hint {
        Hint::Unknown
    }
}
