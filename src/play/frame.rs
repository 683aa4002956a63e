//! A reply and the position after it, as `play --json` writes them.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::value::RawValue;

use super::save::to_json;
use super::{Reply, Session};
use crate::command::line_for;
use crate::game::Offers;
use crate::pack::Outcome;
use crate::value::Thing;
use crate::words::markup;

/// What one line led to, and how the game then stands.
///
/// Its `Serialize` keeps numbers exact in a way that only `serde_json` understands.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Frame {
    /// What the player reads, without the status line and the menu.
    pub text: String,
    /// Whether the text belongs on a fresh screen.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    clear: bool,
    /// Whether the line could be read. A command that was refused was still understood.
    pub understood: bool,
    /// The id of the scene that is waiting.
    pub scene: Option<String>,
    /// The id of the room that the player is in, also during a scene that was entered from it.
    pub room: Option<String>,
    /// The menu.
    pub choices: Vec<Choice>,
    stats: IndexMap<String, Box<RawValue>>,
    /// The ids of all that the player carries and can reach.
    pub inventory: Vec<String>,
    /// The id of the item that is equipped.
    pub equipped: Option<String>,
    /// How the game ended, once it has.
    pub ending: Option<Ending>,
    /// The pack's status line.
    pub status: Option<String>,
    /// The question that the scene asks, if it asks one.
    pub ask: Option<Ask>,
    /// What to type for each of the question's `options`, if it has any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) options: Vec<String>,
    /// How many turns have been taken.
    pub turns: u64,
    /// The seed of the dice.
    pub seed: u64,
    /// A mistake in the pack for which the command was taken back, with its file and line.
    pub fault: Option<String>,
    /// Whether the player has asked to stop.
    pub quit: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) actions: Option<Vec<String>>,
}

/// A line of a menu.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// Its place in the menu, from 1.
    pub number: usize,
    /// Its id, with `.` and an item's id if it is repeated for each item.
    pub id: String,
    /// What the menu shows.
    pub text: String,
}

/// An ending that was reached.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Ending {
    /// Its id.
    pub id: String,
    /// Whether it is a win.
    pub outcome: Outcome,
}

/// What a scene asks for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ask {
    /// A whole number.
    #[non_exhaustive]
    Number {
        /// The least that is accepted.
        min: i64,
        /// The greatest that is accepted.
        max: i64,
    },
    /// A line of text.
    Text,
}

/// The value of a stat.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// The nearest float to the game's exact number, which [`Frame::to_json`] gives in full.
    Number(f64),
    /// True or false.
    Condition(bool),
    /// A text, or the id of an item or a room.
    Text(String),
    /// No item or room.
    Nothing,
    /// Values of one type.
    List(Vec<Value>),
}

impl Value {
    fn from_json(json: serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match json {
            Json::Number(number) => number.as_f64().map_or(Self::Nothing, Self::Number),
            Json::Bool(holds) => Self::Condition(holds),
            Json::String(text) => Self::Text(text),
            Json::Array(members) => Self::List(members.into_iter().map(Self::from_json).collect()),
            Json::Null | Json::Object(_) => Self::Nothing,
        }
    }
}

impl Frame {
    /// The value of the stat with this id, unless it is secret.
    #[must_use]
    pub fn stat(&self, id: &str) -> Option<Value> {
        serde_json::from_str(self.stats.get(id)?.get()).ok().map(Value::from_json)
    }

    /// Each stat's id and value, in written order, but for the secret ones.
    pub fn stats(&self) -> impl Iterator<Item = (&str, Value)> {
        self.stats.keys().filter_map(|id| Some((id.as_str(), self.stat(id)?)))
    }

    /// The frame as `tallow play --json` writes it, without a line end.
    #[must_use]
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}

impl Session {
    pub(crate) fn frame(&mut self, reply: &Reply) -> Frame {
        let pack = std::sync::Arc::clone(&self.pack);
        let id = |thing: Thing| thing.some().map(|thing| pack.id_of(thing).to_owned());
        let scene = self
            .state
            .scene()
            .filter(|_| self.state.ending().is_none())
            .map(|scene| &pack.scenes[scene]);
        let mut carried = Vec::new();
        self.reader().world().gather(Thing::PLAYER, &mut carried);
        let whole = |number: crate::value::Number| number.as_whole().unwrap_or(0);
        let bounds =
            scene.and_then(|scene| scene.ask.as_ref()).map(|ask| self.reader().bounds(ask));
        let fault = reply.fault.map(|fault| fault.locate(&pack));
        Frame {
            text: markup::plain(&reply.text),
            clear: reply.text.contains(markup::CLEAR),
            understood: reply.understood,
            scene: scene.map(|scene| scene.key.id.clone()),
            room: id(self.state.here()),
            choices: self
                .menu()
                .into_iter()
                .zip(1..)
                .map(|(line, number)| Choice {
                    number,
                    id: line.id,
                    text: markup::plain(&line.label),
                })
                .collect(),
            stats: pack
                .visible_stats()
                .map(|stat| (stat.key.id.clone(), to_json(&pack, &self.state, stat.slot)))
                .collect(),
            inventory: carried.into_iter().filter_map(id).collect(),
            equipped: id(self.state.equipped()),
            ending: self.state.ending().map(|ending| Ending {
                id: pack.endings[ending].key.id.clone(),
                outcome: pack.endings[ending].outcome,
            }),
            status: self.status().map(|status| markup::plain(&status)),
            ask: bounds.map(|bounds| {
                bounds.map_or(Ask::Text, |[min, max]| Ask::Number {
                    min: whole(min),
                    max: whole(max),
                })
            }),
            options: scene
                .and_then(|scene| scene.ask.as_ref())
                .map_or_else(Vec::new, |ask| self.reader().written_options(ask)),
            turns: whole(self.state.get(crate::value::Slot::TURNS).number()) as u64,
            seed: self.seed,
            fault,
            quit: reply.quit,
            actions: None,
        }
    }

    /// A line to type for each action on offer, but for those of secret verbs.
    pub(crate) fn actions(&mut self) -> Vec<String> {
        let (mut offers, mut reader) = (Offers::default(), self.reader());
        offers.list(&mut reader);
        let verbs = &reader.pack.verbs;
        offers.actions.retain(|action| action.verb().is_none_or(|verb| !verbs[verb].secret));
        offers.actions.iter().map(|&action| line_for(&mut reader, action)).collect()
    }
}
