//! The line to type for an action.

use super::lex::line::Line;
use super::menu::menu_lines;
use super::parser::{Context, Parser};
use super::reading::Command;
use crate::game::{Action, Invocation, Reader};
use crate::pack::{Order, Pack, Standard, WordClass};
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
            let exits = pack.exits_of(reader.state.here());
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
        Action::Do(invocation) => {
            let mut all = match pack.verbs[invocation.verb].order {
                Some(order) => order_wordings(reader, order, invocation),
                None => pattern_wordings(reader, invocation, invocation.blanks(), ""),
            };
            let blanks = Blank::ALL.into_iter().map(|(blank, _)| blank);
            let used = blanks.filter(|&blank| invocation.blanks().has(blank));
            let verb = format!("#{}", pack.verbs[invocation.verb].key.id);
            all.push(used.fold(verb, |line, blank| {
                format!("{line} {}", filling(reader, invocation, blank, true))
            }));
            all
        }
    }
}

/// "guard, open gate".
fn order_wordings(reader: &mut Reader<'_>, order: Order, invocation: Invocation) -> Vec<String> {
    let (pack, asked) = (reader.pack, Invocation { verb: order.verb, ..invocation });
    let mut clauses = Vec::new();
    if order.verb == Standard::Go.id() {
        let exits = pack.exits_of(reader.state.here());
        let ways = exits.iter().filter(|exit| exit.to == Some(asked.room));
        clauses.extend(ways.map(|exit| pack.directions[exit.direction].words[0].clone()));
    } else {
        let me = pack.language.list(WordClass::Me).first().map_or("", String::as_str);
        for form in [asked.blanks(), asked.blanks().with(Blank::Other)] {
            clauses.extend(pattern_wordings(reader, asked, form, me));
        }
    }
    let names =
        [reader.name(order.person).to_lowercase(), format!("#{}", pack.id_of(order.person))];
    names.iter().flat_map(|name| clauses.iter().map(move |it| format!("{name}, {it}"))).collect()
}

/// The verb's patterns of one form, filled with names and then with ids. `absent` fills a blank that
/// the invocation lacks.
fn pattern_wordings(
    reader: &mut Reader<'_>,
    invocation: Invocation,
    form: Blanks,
    absent: &str,
) -> Vec<String> {
    let (pack, verb) = (reader.pack, &reader.pack.verbs[invocation.verb]);
    let mut patterns: Vec<_> =
        verb.patterns.iter().filter(|it| it.blanks == form).take(8).collect();
    // The standard words for `put` have "in" first and "on" second.
    let holder = invocation.other.some().filter(|_| verb.is(Standard::Put));
    if patterns.len() > 1 && holder.is_some_and(|it| !pack.item(it).container) {
        patterns.swap(0, 1);
    }
    let mut all = Vec::new();
    for by_id in [false, true] {
        let words = Blank::ALL.map(|(blank, _)| {
            let is_filled = invocation.blanks().has(blank);
            if is_filled { filling(reader, invocation, blank, by_id) } else { absent.to_owned() }
        });
        all.extend(patterns.iter().map(|it| it.fill(|blank| words[blank as usize].clone())));
    }
    all
}

fn filling(reader: &mut Reader<'_>, invocation: Invocation, blank: Blank, by_id: bool) -> String {
    let thing = match blank {
        Blank::Item => invocation.item,
        Blank::Other => invocation.other,
        Blank::Room => invocation.room,
        Blank::Number => return invocation.number.unwrap_or_default().number().exact().to_string(),
        Blank::Topic | Blank::Direction => {
            let topic = invocation.topic.map_or("", |topic| reader.state.heap.text(topic));
            return if by_id { quoted(topic) } else { topic.to_owned() };
        }
    };
    if by_id { format!("#{}", reader.pack.id_of(thing)) } else { reader.name(thing).to_lowercase() }
}
