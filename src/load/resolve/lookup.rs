//! Looks up an id, and says what was probably meant by one that is unknown or of the wrong sort.

use super::globals::Global;
use super::names::Names;
use super::reporter::Reporter;
use crate::diagnostic::{Code, Diagnostic};
use crate::load::format::id::is_id;
use crate::load::index::Class;
use crate::load::toml::node::Node;
use crate::pack::{COMPASS, Pack};
use crate::value::{HashMap, Span, Thing};
use crate::words::Blank;

/// What a name was expected to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Name,
    Room,
    Item,
    Place,
    Destination,
    Scene,
    Table,
    Script,
    Text,
    Ending,
    Verb,
}

impl Wanted {
    pub(crate) fn classes(self) -> &'static [Class] {
        match self {
            Self::Name => &[Class::Stat, Class::Formula, Class::Item, Class::Room],
            Self::Room => &[Class::Room],
            Self::Item => &[Class::Item],
            Self::Place => &[Class::Room, Class::Item],
            Self::Destination => &[Class::Scene, Class::Room],
            Self::Scene => &[Class::Scene],
            Self::Table => &[Class::Table],
            Self::Script => &[Class::Script],
            Self::Text => &[Class::Text],
            Self::Ending => &[Class::Ending],
            Self::Verb => &[Class::Verb],
        }
    }

    /// The code, the noun with its article, and how to define one.
    fn words(self) -> (Code, &'static str, &'static str) {
        match self {
            Self::Name => (
                Code::UnknownName,
                "a stat, formula, item or room",
                "add it under `[stats]`, or put it in quotes if it is text",
            ),
            Self::Room => (Code::UnknownRoom, "a room", "add `[rooms.ID]`"),
            Self::Item => (Code::UnknownItem, "an item", "add `[items.ID]`"),
            Self::Place => (Code::UnknownPlace, "a place", "name a room, an item or `player`"),
            Self::Destination => {
                (Code::UnknownScene, "a scene or room", "add `[scenes.ID]` or `[rooms.ID]`")
            }
            Self::Scene => (Code::UnknownScene, "a scene", "add `[scenes.ID]`"),
            Self::Table => (Code::UnknownTable, "a table", "add `[tables.ID]`"),
            Self::Script => (Code::UnknownScript, "a script", "add `ID = \"…\"` under `[scripts]`"),
            Self::Text => (
                Code::UnknownText,
                "a text",
                "add `ID = \"…\"` under `[text]`, or put the words to say in quotes",
            ),
            Self::Ending => (Code::UnknownEnding, "an ending", "add `[endings.ID]`"),
            Self::Verb => (Code::UnknownVerb, "a verb", "add `[verbs.ID]` with its `words`"),
        }
    }
}

pub(crate) const USE_HERE: &str = "the room that the player is in is `here`";

/// What to write in place of a name that authors expect to be built in.
fn built_in_alternative(wanted: Wanted, name: &str) -> Option<&'static str> {
    match (wanted, name) {
        (Wanted::Name, "room" | "location" | "current_room") => Some(USE_HERE),
        (Wanted::Name, "topic") => Some(
            "no verb here has a `{topic}` in its words. `ask` does, so write `instead.ask`, or give the person `topics`",
        ),
        (Wanted::Name, "number") => Some("no verb here has a `{number}` in its words"),
        (Wanted::Destination, _) if COMPASS.contains(&name) => {
            Some("`goto` takes the id of a room or a scene, and not a direction")
        }
        _ => None,
    }
}

pub(crate) struct Lookup<'a> {
    pub(crate) names: &'a Names<'a>,
    pub(crate) pack: &'a Pack,
    pub(crate) report: &'a mut Reporter,
}

impl<'a> Lookup<'a> {
    /// The item, room or place that a string names.
    pub(crate) fn thing(&mut self, node: &Node<'_>, wanted: Wanted) -> Option<Thing> {
        let name = node.as_str()?;
        self.report.notes.name(node.span, wanted.classes());
        match self.names.globals.get(name) {
            Some(Global::Thing(thing)) if self.is_wanted(thing, wanted) => return Some(thing),
            None if name == "player" && wanted == Wanted::Place => return Some(Thing::PLAYER),
            None if name == "nothing" && wanted == Wanted::Place => {}
            _ => self.unknown(wanted, name, self.report.inside(node), &[]),
        }
        None
    }

    fn is_wanted(&self, thing: Thing, wanted: Wanted) -> bool {
        match wanted {
            Wanted::Room | Wanted::Destination => self.pack.is_room(thing),
            Wanted::Item => self.pack.is_item(thing),
            other => matches!(other, Wanted::Place | Wanted::Name),
        }
    }

    fn candidates(&self, wanted: Wanted) -> Vec<&'a str> {
        let names = &self.names;
        let globals = names.globals.all.iter().filter(|(_, (global, _))| match global {
            Global::Thing(thing) => self.is_wanted(*thing, wanted),
            _ => wanted == Wanted::Name,
        });
        let mut all: Vec<_> = globals.map(|(name, _)| *name).collect();
        match wanted {
            Wanted::Name => all.extend(
                ["here", "equipped", "nothing", "player", "turns", "true", "false"]
                    .into_iter()
                    .chain(names.kinds.ids.keys().copied()),
            ),
            Wanted::Place => all.push("player"),
            Wanted::Destination | Wanted::Scene => all.extend(names.scenes.keys()),
            Wanted::Table => all.extend(names.routines.tables.keys()),
            Wanted::Script => all.extend(names.routines.scripts.keys()),
            Wanted::Text => all.extend(names.routines.texts.keys()),
            Wanted::Ending => all.extend(names.endings.keys()),
            Wanted::Verb => all.extend(
                names
                    .verbs
                    .iter()
                    .filter(|(_, verb)| !self.pack.verbs[**verb].is_meta())
                    .map(|(name, _)| name),
            ),
            Wanted::Room | Wanted::Item => {}
        }
        all
    }

    /// What a name is instead, where it is defined, and the word that uses one of those.
    fn other_meaning(&self, name: &str) -> Option<(&'static str, Span, Option<&'static str>)> {
        let (names, pack) = (&self.names, &self.pack);
        let global = names.globals.all.get(name).map(|&(global, span)| match global {
            Global::Stat(_) => ("a stat", span, None),
            Global::Formula(_) => ("a formula", span, None),
            Global::Thing(thing) if pack.is_room(thing) => ("a room", span, Some("goto ")),
            Global::Thing(_) => ("an item", span, None),
        });
        let routine = |map: &HashMap<&str, usize>, noun, word| {
            map.get(name).map(|&at| (noun, names.routines.all[at].entry.span, Some(word)))
        };
        global
            .or_else(|| {
                names
                    .scenes
                    .get(name)
                    .map(|&scene| ("a scene", pack.scenes[scene].key.span, Some("goto ")))
            })
            .or_else(|| {
                names
                    .endings
                    .get(name)
                    .map(|&ending| ("an ending", pack.endings[ending].key.span, Some("end ")))
            })
            .or_else(|| routine(&names.routines.tables, "a table", "roll "))
            .or_else(|| routine(&names.routines.scripts, "a script", "run "))
            .or_else(|| routine(&names.routines.texts, "a text", "text."))
    }

    /// Reports a name that is not what it should be, unless an earlier mistake may explain that.
    pub(crate) fn unknown(&mut self, wanted: Wanted, name: &str, span: Span, locals: &[&str]) {
        let other = self.other_meaning(name);
        if other.is_none() && self.report.damage.mentions(name)
            || self.names.globals.doubled.contains(name)
        {
            return;
        }
        let (mut code, mut noun, mut how) = wanted.words();
        if wanted == Wanted::Destination && self.names.scenes.is_empty() {
            (code, noun, how) = Wanted::Room.words();
        }
        let known = if self.report.speller.afford(self.names.globals.all.len() / 16, 0) {
            self.candidates(wanted)
        } else {
            Vec::new()
        };
        let hint = self.report.speller.suggest(
            name,
            known.into_iter().chain(locals.iter().copied()).filter(|known| *known != name),
        );
        let hint = built_in_alternative(wanted, name).map(str::to_owned).or(hint);
        let define = || {
            if is_id(name) { how.replace("ID", name) } else { how.replace("ID", "my_id") }
        };
        let problem = if let Some((is, defined, word)) = other {
            let in_script =
                !matches!(wanted, Wanted::Room | Wanted::Item | Wanted::Place | Wanted::Verb);
            let usage =
                word.filter(|_| in_script).map(|word| format!("to use it, write `{word}{name}`"));
            let help = usage.or(hint).unwrap_or_else(|| {
                if wanted == Wanted::Place { define() } else { format!("name {noun} here") }
            });
            Diagnostic::new(code, span, format!("`{name}` is {is}, not {noun}"), help)
                .also(defined, format!("{is}, defined here"))
        } else if wanted == Wanted::Name && ["item", "other", "it", "answer"].contains(&name) {
            let help = match name {
                "it" => "`it` stands for each member in `draw(list, …)` and `filter(list, …)`",
                "answer" => {
                    "`answer` can be used in the `needs`, `else`, `say` and `do` of a scene's `ask`"
                }
                _ => {
                    "the things of a command can be used in its verb's rules, and `item` in a choice with `each`"
                }
            };
            Diagnostic::new(code, span, format!("there is no `{name}` here"), help)
        } else if wanted == Wanted::Name
            && hint.is_none()
            && ["yes", "no", "on", "off"].contains(&name)
        {
            Diagnostic::new(
                code,
                span,
                format!("there is nothing called `{name}`"),
                "write `true` or `false`",
            )
        } else {
            let noun = if wanted == Wanted::Name {
                "nothing".into()
            } else {
                format!("no {}", noun.split_once(' ').map_or(noun, |(_, bare)| bare))
            };
            Diagnostic::new(
                code,
                span,
                format!("there is {noun} called `{name}`"),
                hint.unwrap_or_else(define),
            )
        };
        self.report.problems.push(problem);
    }

    /// Authors often write a rule for one of a verb's words, such as `get`, and not for its id.
    pub(crate) fn unknown_verb(&mut self, name: &str, span: Span) {
        let says = |verb: &&crate::pack::Verb| {
            // "get" is a word of `go` too, but only before a direction.
            let mut patterns =
                verb.patterns.iter().filter(|pattern| !pattern.blanks.has(Blank::Direction));
            patterns.any(|pattern| pattern.words().eq(name.split('_')))
        };
        let verbs = if self.report.speller.afford(self.pack.verbs.len() * 2, 0) {
            &*self.pack.verbs
        } else {
            &[]
        };
        match verbs.iter().find(says).map(|verb| verb.key.id.clone()) {
            Some(id) => self.report.error(
                Code::UnknownVerb,
                span,
                format!("`{name}` is one of the words of the verb `{id}`"),
                format!("write `{id}`: its rules apply to all its words"),
            ),
            None => self.unknown(Wanted::Verb, name, span, &["any"]),
        }
    }
}
