//! The line to type for an action.

use super::lex::line::Line;
use super::menu::menu_lines;
use super::parser::{Context, Parser};
use super::reading::Command;
use crate::game::{Action, Invocation, Reader};
use crate::pack::{Pack, Standard};
use crate::value::Thing;
use crate::words::{Blank, Blanks, QUOTES, TokenKind, markup, split, tokenize};

/// The most natural line that, in this state, is read as exactly this action. Each wording is
/// tried on the parser, and the last resort is by ids, which no pack's words can hide.
pub(crate) fn line_for(reader: &mut Reader<'_>, action: Action) -> String {
    let mut wordings = wordings(reader, action);
    let last_resort = wordings.pop().unwrap_or_default();
    wordings
        .into_iter()
        .find(|text| read_exactly(reader, text) == Some(Command::One(action)))
        .unwrap_or(last_resort)
}

/// The same for a player to read: a choice goes by its id only if its text has those words too.
pub(crate) fn line_to_show(reader: &mut Reader<'_>, action: Action) -> String {
    let line = line_for(reader, action);
    let Some((shown, number)) =
        menu_lines(reader).into_iter().zip(1_u32..).find(|(shown, _)| shown.action() == action)
    else {
        return line;
    };
    let known: Vec<_> = shown.phrases().flatten().collect();
    let is_known = split(&line).iter().all(|word| known.contains(word));
    let label = if is_known { line } else { markup::plain(&shown.label).to_lowercase() };
    let label = label.trim_matches(|c: char| QUOTES.contains(&c) || ".!?".contains(c));
    let is_read = read_exactly(reader, label) == Some(Command::One(action));
    if is_read { label.to_owned() } else { number.to_string() }
}

/// A line with the name of each thing in place of its `#id`.
pub(crate) fn without_ids(pack: &Pack, line: &str) -> String {
    let (mut named, mut copied) = (String::new(), 0);
    for (_, bytes) in tokenize(line).filter(|(kind, _)| *kind == TokenKind::Id) {
        if let Some(thing) = pack.thing_named(&line[bytes.start + 1..bytes.end]) {
            named.extend([&line[copied..bytes.start], &pack.things[thing].name]);
            copied = bytes.end;
        }
    }
    named + &line[copied..]
}

/// The line's command, if it is one command and needs no guess and no memory.
pub(crate) fn read_exactly(reader: &mut Reader<'_>, text: &str) -> Option<Command> {
    let line = Line::new(text, &reader.pack.language).ok()?;
    let reader = Reader { pack: reader.pack, state: reader.state };
    Parser::new(reader, Context::NONE, &line).read_exactly()
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

fn wordings(reader: &mut Reader<'_>, action: Action) -> Vec<String> {
    let pack = reader.pack;
    match action {
        Action::Choose(position, item) => {
            let Some((line, number)) = menu_lines(reader)
                .into_iter()
                .zip(1_u32..)
                .find(|(line, _)| line.entry == (position, item))
            else {
                return Vec::new();
            };
            let mut all = line.words;
            all.truncate(1);
            let (label, id) =
                (markup::plain(&line.label).to_lowercase(), line.id.replace(['_', '.'], " "));
            all.extend(if item == Thing::NOTHING { [id, label] } else { [label, id] });
            all.extend([number.to_string(), format!("#{number}")]);
            all
        }
        Action::Answer(answer) => {
            match reader.state.scene().and_then(|scene| pack.scenes[scene].ask.as_ref()) {
                Some(ask) if ask.bounds.is_none() => vec![
                    reader.state.heap.text(answer).to_owned(),
                    quoted(reader.state.heap.text(answer)),
                ],
                _ => vec![answer.number().exact().to_string()],
            }
        }
        Action::Go(direction) => {
            let name = &pack.directions[direction].words[0];
            let patterns = pack.verbs[Standard::Go.id()]
                .patterns
                .iter()
                .filter(|pattern| pattern.blanks.has(Blank::Direction));
            let exits = reader.state.here().some().map_or(&[][..], |here| &pack.room(here).exits);
            let number = exits
                .iter()
                .position(|exit| exit.direction == direction)
                .map_or(0, |position| position + 1);
            patterns
                .take(3)
                .map(|pattern| pattern.fill(|_| name.clone()))
                .chain([format!("#go {number}")])
                .collect()
        }
        Action::Do(invocation) => invocation_wordings(
            pack,
            invocation,
            invocation.topic.map_or("", |topic| reader.state.heap.text(topic)),
        ),
    }
}

fn invocation_wordings(pack: &Pack, invocation: Invocation, topic: &str) -> Vec<String> {
    let filled = [
        invocation.item.some().is_some(),
        invocation.other.some().is_some(),
        invocation.room.some().is_some(),
        invocation.number.is_some(),
        invocation.topic.is_some(),
    ];
    let used = || {
        Blank::ALL
            .into_iter()
            .zip(filled)
            .filter(|(_, filled)| *filled)
            .map(|((blank, _), _)| blank)
    };
    let filling = |blank, by_id: bool| {
        let thing = match blank {
            Blank::Item => invocation.item,
            Blank::Other => invocation.other,
            Blank::Room => invocation.room,
            Blank::Number => {
                return invocation.number.unwrap_or_default().number().exact().to_string();
            }
            _ => return if by_id { quoted(topic) } else { topic.to_owned() },
        };
        if by_id {
            format!("#{}", pack.id_of(thing))
        } else {
            pack.things[thing].name.to_lowercase()
        }
    };
    let verb = &pack.verbs[invocation.verb];
    let mut patterns: Vec<_> = verb
        .patterns
        .iter()
        .filter(|pattern| pattern.blanks == used().fold(Blanks::default(), Blanks::with))
        .take(8)
        .collect();
    // The standard words for `put` have "in" first and "on" second.
    if verb.is(Standard::Put) && patterns.len() > 1 && !pack.item(invocation.other).container {
        patterns.swap(0, 1);
    }
    let worded = [false, true].into_iter().flat_map(|by_id| {
        patterns.iter().map(move |pattern| pattern.fill(|blank| filling(blank, by_id)))
    });
    let by_ids = used().fold(format!("#{}", verb.key.id), |line, blank| {
        format!("{line} {}", filling(blank, true))
    });
    worded.chain([by_ids]).collect()
}
