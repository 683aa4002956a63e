//! The standard verbs that act in the game. Each is a table in a file of its own, and this file
//! registers it. Their words are in `content/standard/verbs.toml` and their sentences in
//! `content/standard/messages.toml`. A verb that lacks either does not compile.

mod common;
mod definition;
mod fallbacks;

pub(crate) use definition::{Definition, Listing, Noun, Preference, Refusal, Step, Test, View};
pub(crate) use fallbacks::Fallback;
pub(crate) use unlock::UNLOCK_FIRST;

use super::standard_words::require_verb;
use crate::value::VerbId;

macro_rules! register {
    ($($verb:ident = $file:ident,)*) => {
        $(mod $file;)*

        $(const _: () = require_verb($file::VERB.id);)*

        /// A verb whose behaviour is the engine's.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Standard {
            $($verb,)*
        }

        impl Standard {
            /// Every pack's verbs begin with these, and `help` lists them in this order.
            pub(crate) const ALL: &[Self] = &[$(Self::$verb,)*];

            #[inline]
            pub(crate) const fn definition(self) -> &'static Definition {
                static DEFINITIONS: &[Definition] = &[$($file::VERB,)*];
                &DEFINITIONS[self as usize]
            }
        }
    };
}

register! {
    Look = look,
    Examine = examine,
    Inventory = inventory,
    Stats = stats,
    Exits = exits,
    Go = go,
    Take = take,
    Drop = drop,
    Put = put,
    Open = open,
    Close = close,
    Lock = lock,
    Unlock = unlock,
    Wear = wear,
    TakeOff = take_off,
    Equip = equip,
    Unequip = unequip,
    Read = read,
    Search = search,
    Use = use_item,
    Give = give,
    Wait = wait,
    Enter = enter,
    Climb = climb,
    Exit = exit,
    Sit = sit,
    Stand = stand,
    Ride = ride,
    SwitchOn = switch_on,
    SwitchOff = switch_off,
}

impl Standard {
    pub(crate) fn id(self) -> VerbId {
        VerbId(self as u32)
    }
}

impl Definition {
    /// Its place among a pack's verbs.
    pub(crate) fn verb(&self) -> VerbId {
        let before = Standard::ALL.iter().take_while(|verb| verb.definition().id != self.id);
        VerbId(before.count() as u32)
    }
}
