//! The exits and the things around the player, with lines to play, for a screen to make into buttons.
//! They follow from what the player can see, and never from the pack's rules, so they spoil nothing.

use std::sync::Arc;

use serde::Serialize;

use super::completion::named_things;
use super::{SeenWords, Session};
use crate::command::{Command, Line, line_for};
use crate::game::{Action, Invocation, Reader};
use crate::pack::{Listing, Standard};
use crate::value::{HashSet, Thing};
use crate::words::{Blank, Blanks};

/// More would not fit on any screen, and each costs a few runs of the parser.
const MOST_THINGS: usize = 60;

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Surroundings {
    exits: Vec<ExitButton>,
    in_view: Vec<ThingButton>,
    carried: Vec<ThingButton>,
}

#[derive(Debug, Serialize)]
struct ExitButton {
    label: String,
    line: String,
}

#[derive(Debug, Serialize)]
struct ThingButton {
    name: String,
    commands: Vec<String>,
}

impl Session {
    pub(crate) fn surroundings(&mut self, seen_words: &mut SeenWords) -> Surroundings {
        let mut around = Surroundings::default();
        if self.state.ending().is_some() {
            return around;
        }
        let (things, mut names) = (named_things(self, seen_words), HashSet::new());
        let (mut reader, go) = (self.reader(), Standard::Go.id());
        let pack = reader.pack;
        let here = reader.state.here().some().filter(|_| pack.allows_verb(reader.state, go));
        for exit in pack.exits_of(here.unwrap_or_default()) {
            if exit.to.is_some() && reader.is_there(exit) {
                let label = pack.directions[exit.direction].words[0].clone();
                let line = line_for(&mut reader, Action::Go(exit.direction));
                around.exits.push(ExitButton { label, line });
            }
        }
        let is_in_scene = reader.state.scene().is_some();
        for (thing, name) in things {
            let is_carried = reader.world().has(thing);
            if (is_carried || !is_in_scene)
                && names.len() < MOST_THINGS
                && names.insert((is_carried, name.clone()))
            {
                let row = if is_carried { &mut around.carried } else { &mut around.in_view };
                row.push(ThingButton { name, commands: plain_commands(&mut reader, thing) });
            }
        }
        around
    }

    /// The line that walks to a visited room, if there is one.
    pub(crate) fn line_to(&mut self, room: Thing) -> Option<String> {
        let pack = Arc::clone(&self.pack);
        let go = Standard::Go.id();
        if self.state.ending().is_some() || !pack.allows_verb(&self.state, go) {
            return None;
        }
        let pattern = pack.verbs[go].patterns.iter().find(|it| it.blanks.has(Blank::Room))?;
        let text = pattern.fill(|_| pack.things[room].name.clone());
        let line = Line::new(&text, &pack.language).ok()?;
        let read = self.parse(&line, |parser| parser.read(0).command);
        (read == Ok(Command::Travel(room))).then(|| text.clone())
    }
}

/// `examine`, and each standard verb that needs only this thing and that the engine would carry out.
fn plain_commands(reader: &mut Reader<'_>, thing: Thing) -> Vec<String> {
    let (pack, mut lines) = (reader.pack, Vec::new());
    let takes_one_thing =
        |form: &Blanks| form.has(Blank::Item) && form.without(Blank::Item) == Blanks::default();
    for &standard in Standard::ALL {
        let (id, definition) = (standard.id(), standard.definition());
        let invocation = Invocation::new(id, thing, Thing::NOTHING);
        let would_work = matches!(definition.listing, Listing::Unrefused)
            && reader.world().refusal(invocation).is_none();
        if (standard == Standard::Examine || would_work)
            && pack.verbs[id].is(standard)
            && !pack.verbs[id].secret
            && pack.verbs[id].forms.iter().any(takes_one_thing)
            && pack.allows_verb(reader.state, id)
        {
            lines.push(line_for(reader, Action::Do(invocation)));
        }
    }
    lines
}
