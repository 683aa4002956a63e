//! `--debug`: the author's commands. Each is a script, which the one loader compiles as part of a
//! copy of the pack, so it has the language's own checks and suggestions.

use std::sync::Arc;

use serde_json::Value as Json;

use super::source::Source;
use super::turn::Turn;
use crate::diagnostic::Diagnostic;
use crate::game::Event;
use crate::load::Refusal;
use crate::pack::{Pack, PointKind};
use crate::play::{Reply, Session};
use crate::value::limits;
use crate::words::markup::{PREFORMATTED, printable};

/// The id of the script or choice that holds what was typed.
const ID: &str = "typed_while_debugging";
/// The most lines of trace for one turn, since a loop can reach a rule a great many times.
const MOST_TRACED: usize = 200;

const HELP: &str = "\
/go PLACE: go to any room or scene
/take ITEM: take any item, wherever it is
/set NAME VALUE: set a stat, a local or a property
/eval EXPRESSION: show its value
/do SCRIPT: run any statements
/trace: show each rule and draw with its file and line, or stop showing them";

/// The rules and draws since the last call, one to a line.
pub(super) fn take_trace(session: &mut Session) -> String {
    let (events, pack) = (session.trace.as_mut().map(std::mem::take), &session.pack);
    let line = |event| {
        let (span, what) = match event {
            Event::Reached(point) if pack.points[point].kind != PointKind::Text => {
                (pack.points[point].span, pack.points[point].path.clone())
            }
            Event::Drew { at, roll, total } => (at, format!("drew {roll} of {total}")),
            _ => return None,
        };
        let at = pack.sources.locate(span);
        let line = printable(&format!("{}:{}: {what}", at.file, at.line)).into_owned();
        Some(format!("{PREFORMATTED}{line}{PREFORMATTED}"))
    };
    let mut lines: Vec<_> = events.into_iter().flatten().filter_map(line).collect();
    if lines.len() > MOST_TRACED {
        let more = lines.drain(MOST_TRACED..).count();
        lines.push(format!("and {more} more"));
    }
    lines.join("\n")
}

fn answer(text: &str, understood: bool) -> Turn {
    Reply { text: printable(text).into_owned(), understood, ..Reply::default() }.into()
}

fn explain(mistake: &Diagnostic) -> String {
    format!("error: {}\nhelp: {}", mistake.message, mistake.help)
}

/// The id of the thing that has this name. Anything else is left for the loader to judge.
fn id_for<'a>(pack: &'a Pack, typed: &'a str) -> &'a str {
    let is_id =
        pack.thing_named(typed).is_some() || pack.scenes.iter().any(|scene| scene.key.id == typed);
    let words = crate::words::split(typed);
    let mut things = words.first().map_or(&[][..], |word| pack.things_called(word)).iter();
    let named = things.find(|&&thing| !is_id && pack.naming(thing).names.contains(&words));
    named.map_or(typed, |&thing| pack.id_of(thing))
}

/// Runs the author's commands on a game in progress.
pub(super) struct Debugger<'a> {
    pub(super) session: &'a mut Session,
    pub(super) source: &'a Source,
}

impl Debugger<'_> {
    /// Carries out a line that began with `/`.
    pub(super) fn run(&mut self, line: &str) -> Turn {
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (pack, rest) = (&self.session.pack, rest.trim());
        let script = match command {
            _ if line.chars().count() > limits::LINE_CHARS => {
                return answer("That is too long to read.", false);
            }
            "trace" => {
                let is_on = rest == "on" || rest != "off" && self.session.trace.is_none();
                self.session.trace = is_on.then(Vec::new);
                return answer(if is_on { "Tracing is on." } else { "Tracing is off." }, true);
            }
            _ if rest.is_empty() => return answer(HELP, command == "help"),
            "go" | "goto" => format!("goto {}", id_for(pack, rest)),
            "take" | "give" => format!("give {}", id_for(pack, rest)),
            "set" => match rest.split_once(char::is_whitespace) {
                Some((name, value)) if !rest.contains('=') => format!("{name} = {value}"),
                _ => rest.to_owned(),
            },
            "eval" => format!("say \"{{({rest})}}\""),
            "do" => rest.to_owned(),
            _ => return answer(HELP, false),
        };
        let typed = printable(&format!("/{line}")).into_owned();
        self.perform(&script, (command != "eval").then_some(&typed))
            .unwrap_or_else(|why| answer(&why, false))
    }

    /// Without a `command` to undo it by, the script leaves the game and its dice as they were.
    fn perform(&mut self, script: &str, command: Option<&String>) -> Result<Turn, String> {
        let is_over = self.session.state.ending().is_some();
        if is_over && command.is_some() {
            return Err("The game is over: undo first.".into());
        }
        let extended = self.extended_with(script)?;
        let choices = extended.scenes.iter().flat_map(|scene| &scene.choices);
        let mut bodies = choices
            .map(|choice| (&choice.key, &choice.rule.body))
            .chain(extended.scripts.iter().map(|script| (&script.key, &script.body)));
        let (_, body) = bodies.find(|(key, _)| key.id == ID).ok_or("Nothing was run.")?;
        let rehearsed = self.session.rehearse(&extended, body);
        let (mut copy, said) = rehearsed.map_err(|error| self.session.reason(&error))?;
        if let Some(fault) = said.fault {
            return Err(explain(&fault.diagnostic()));
        }
        let mut turn = Turn::from(match command.filter(|_| said.changed) {
            Some(command) => {
                let text = if said.text.is_empty() { "Done." } else { &said.text };
                let adopted = self.session.adopt(&copy, text, command);
                adopted.map_err(|error| self.session.reason(&error))?
            }
            None => Reply { changed: false, ..said },
        });
        turn.reply.preface(&take_trace(&mut copy));
        Ok(turn)
    }

    /// In a scene the script is a hidden choice, so that it sees the scene's params and locals.
    fn extended_with(&self, script: &str) -> Result<Arc<Pack>, String> {
        let heading = match self.session.scene() {
            Some(scene) => {
                format!("[scenes.{}.choices.{ID}]\nif = \"false\"", Json::from(&*scene.key.id))
            }
            None => format!("[scripts.{ID}]"),
        };
        let file = format!("{heading}\ndo = {}\n", Json::from(printable(script)));
        let files = self.source.files.iter().cloned().chain([("typed".into(), file.into_bytes())]);
        self.source.load(files.collect()).map_err(|refusal| match refusal {
            Refusal::Mistakes(_, mistakes) => {
                mistakes.iter().min_by_key(|one| one.severity()).map(explain).unwrap_or_default()
            }
            Refusal::Override(why) => why,
        })
    }
}
