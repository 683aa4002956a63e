//! The resolved pack: tables, and no behaviour. Imports `script` and what it imports.

mod all_messages;
mod calls;
mod dictionary;
mod direction;
mod ending;
mod header;
mod identity;
mod item;
mod key;
mod language;
mod lexicon;
mod loaded;
mod message;
mod meta;
mod name_lookup;
mod naming;
mod people_lookup;
mod person;
mod real_words;
mod room;
mod routine;
mod rule;
mod rule_lookup;
mod scene;
mod scene_lookup;
mod seat;
mod slots;
mod standard_words;
mod stat;
mod story;
mod table;
mod verb;
mod verbs;

pub(crate) use calls::{Caller, Calls};
pub(crate) use direction::{COMPASS, Direction};
pub(crate) use ending::Ending;
pub use ending::Outcome;
pub(crate) use header::Header;
pub(crate) use identity::Identity;
pub(crate) use item::{Initial, Item, Kind, Property, Rarities};
pub(crate) use key::Key;
pub(crate) use language::{Language, WordClass};
pub(crate) use lexicon::Lexicon;
pub(crate) use loaded::Pack;
pub(crate) use message::{Argument, Message};
pub(crate) use meta::Meta;
pub(crate) use naming::Naming;
pub(crate) use person::{Order, Pronoun, Topic, Topics};
pub(crate) use room::{Exit, Lock, Room};
pub(crate) use routine::{Formula, Parameter, Script};
pub(crate) use rule::{Point, PointKind, Reaction, Reactions, Rule, Rules, Timing, Underway};
pub(crate) use scene::{Ask, Choice, Hotkey, Scene, Timer};
pub(crate) use seat::{Posture, SeatSlots};
pub(crate) use slots::{Counted, Flag, Layout, Meaning, RuleName, SlotInfo};
pub(crate) use stat::Stat;
pub(crate) use story::{Landmark, Piece, Story, StoryMenu};
pub(crate) use table::{Row, Table};
pub(crate) use verb::{Behaviour, Offered, Verb};
pub(crate) use verbs::{
    Definition, Fallback, Listing, Noun, Preference, Refusal, Standard, Step, Test, UNLOCK_FIRST,
    View,
};
