//! All that a page shows after a line. `web/src/engine/protocol.ts` has the same types.

use std::collections::BTreeMap;

use serde::Serialize;

use super::map::RoomMap;
use crate::command::line_for;
use crate::pack::Hotkey;
use crate::play::styled::{Block, Run, blocks, runs};
use crate::play::{Keys, Reply, SeenWords, Session, Surroundings};

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Turn {
    told: Vec<Block>,
    /// The waiting scene's own text, if it is to be shown.
    scene: Option<Vec<Block>>,
    /// Whether the text starts a fresh screen.
    clears: bool,
    status: Vec<Run>,
    /// Each bar's label, and how many percent full it is.
    gauges: Vec<(String, u8)>,
    choices: Vec<Choice>,
    live: Option<Live>,
    #[serde(flatten)]
    surroundings: Surroundings,
    map: Option<RoomMap>,
    changed: bool,
    is_over: bool,
    /// Whether the player needs a moment before a clock runs.
    pub(super) waits: bool,
    /// Whether the timer's interval starts again, if the line was the player's.
    pub(super) restarts_timer: bool,
    /// Whether another game has taken this one's place.
    pub(super) replaced: bool,
    /// The game as a save, if it has changed.
    save: Option<String>,
    /// The saves that the player asked for, by name.
    pub(super) stored: BTreeMap<String, String>,
    /// A mistake in the pack, with its place.
    fault: Option<String>,
}

#[derive(Debug, Serialize)]
struct Choice {
    text: Vec<Run>,
    line: String,
    number: Option<usize>,
    key: Option<String>,
}

/// A scene that has hotkeys or a timer.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Live {
    timer: Option<Timer>,
    wants_line: bool,
}

#[derive(Debug, Serialize)]
struct Timer {
    seconds: f64,
    line: String,
}

impl Turn {
    pub(super) fn of(session: &mut Session, reply: &Reply, seen_words: &mut SeenWords) -> Self {
        seen_words.add(&reply.text);
        let screenful = reply.screenful();
        let (keys, is_over) = (Keys::of(session), session.state.ending().is_some());
        let choices = choices(session, keys.as_ref());
        let timer = |(time, entry): (std::time::Duration, usize)| Timer {
            seconds: time.as_secs_f64(),
            line: choices[entry].line.clone(),
        };
        Self {
            told: blocks(&screenful.told),
            scene: screenful.scene_text.as_deref().map(blocks),
            clears: screenful.is_fresh,
            status: session.status().map(|status| runs(&status)).unwrap_or_default(),
            gauges: session.gauges().map(|(label, percent)| (label.into(), percent)).collect(),
            live: keys
                .map(|keys| Live { timer: keys.timer.map(timer), wants_line: keys.wants_line }),
            choices,
            surroundings: session.surroundings(seen_words),
            map: RoomMap::of(session),
            changed: reply.changed,
            is_over,
            waits: reply.rewound || reply.fault.is_some(),
            restarts_timer: true,
            replaced: false,
            save: reply.changed.then(|| session.save()),
            stored: BTreeMap::new(),
            fault: reply.fault.map(|fault| fault.locate(&session.pack)),
        }
    }
}

fn choices(session: &mut Session, keys: Option<&Keys>) -> Vec<Choice> {
    let is_numbered = session.is_menu_numbered();
    let menu = if session.scene().is_some() { session.menu() } else { Vec::new() };
    let choice = |(index, line): (usize, crate::command::MenuLine)| Choice {
        text: runs(&line.label),
        line: line_for(&mut session.reader(), line.action()),
        number: is_numbered.then_some(index + 1),
        key: keys.and_then(|keys| keys.entries.get(index)?.1).map(Hotkey::name),
    };
    menu.into_iter().enumerate().map(choice).collect()
}
