//! Every line worth typing, made from the pack's words alone.

use std::collections::BTreeSet;

use super::Specimen;
use super::identity::Identity;
use crate::game::State;
use crate::pack::{Pack, Standard, Verb};
use crate::value::{Base, Number, Value};
use crate::words::{Blank, Blanks, Pattern};
use crate::{Ask, Frame};

const ONE: i64 = Number::ONE.0;
const FRESH_NUMBER: i64 = 977 * ONE;
/// Between them they hold every mix of the phrases that `features.txt` looks for.
const SENTENCES: [&str; 6] = [
    "rain or not",
    "some sun today",
    "sun and rain",
    "that cold rain",
    "cold rain, no sun",
    "rain cold",
];

pub(super) struct Lines {
    /// Those that are the same in every state.
    pub(super) fixed: Vec<String>,
    /// The verbs' words with a `{number}` or a `{topic}` still to fill.
    open: Vec<String>,
    numbers: Vec<i64>,
    pub(super) texts: Vec<String>,
}

impl Lines {
    pub(super) fn new(specimen: &Specimen) -> Self {
        let all = patterns(specimen).into_iter().flat_map(|it| fillings(specimen, &it.written));
        let (open, fixed) = all.chain(orders(specimen)).partition(|line| line.contains('{'));
        let words = specimen.source.split(|c: char| !c.is_alphanumeric() && c != '.');
        let numbers = words.flat_map(|word| word.split("..")).flat_map(Number::parse);
        Self { fixed, open, numbers: numbers.map(|it| it.0).collect(), texts: texts(specimen) }
    }

    /// The lines that depend on the state: choices, answers, numbers and topics.
    pub(super) fn varying(&self, identity: &Identity, state: &State, frame: &Frame) -> Vec<String> {
        let (mut lines, texts) = (Vec::new(), self.quoted_texts(identity, state));
        // Where a scene asks, a bare number is an answer.
        let mark = if frame.ask.is_some() { "#" } else { "" };
        lines.extend(frame.choices.iter().map(|choice| format!("{mark}{}", choice.number)));
        match frame.ask {
            Some(Ask::Number { min, max }) => {
                lines.extend((min - 1..=max + 1).map(|number| number.to_string()));
            }
            Some(Ask::Text) => lines.extend(texts.iter().cloned()),
            None => {}
        }
        lines.extend(
            frame
                .options
                .iter()
                .map(|option| format!("\"{option}\""))
                .filter(|_| frame.ask == Some(Ask::Text)),
        );
        let mut open = self.open.clone();
        if open.iter().any(|line| line.contains("{number}")) {
            open = fill(open, "{number}", &self.numbers(identity, state));
        }
        lines.extend(fill(open, "{topic}", &texts));
        lines
    }

    fn quoted_texts(&self, identity: &Identity, state: &State) -> Vec<String> {
        let held = identity.values(state, Base::Text);
        let held = held.iter().map(|&text| state.heap.text(text).to_owned());
        let mut texts: BTreeSet<_> = held.chain(self.texts.iter().cloned()).collect();
        let fresh = (0..=texts.len()).map(|n| format!("zork{n}")).find(|it| !texts.contains(it));
        texts.extend(fresh);
        texts.iter().map(|text| format!("\"{}\"", text.replace('"', "\"\""))).collect()
    }

    fn numbers(&self, identity: &Identity, state: &State) -> Vec<String> {
        let held = identity.values(state, Base::Number);
        // A pack may compare the number with the sum of two stats.
        let sums = held.iter().flat_map(|a| held.iter().map(move |b| a.0 + b.0));
        let near = |number: i64| [-ONE, -ONE / 2, 0, ONE / 2, ONE].map(|by| number + by);
        let numbers = held.iter().map(|value| value.0).chain(self.numbers.iter().copied());
        let numbers = numbers.chain([0]).flat_map(near).chain(sums);
        let numbers: BTreeSet<_> = numbers.chain([FRESH_NUMBER, -FRESH_NUMBER]).collect();
        numbers.into_iter().map(written).collect()
    }
}

fn written(millionths: i64) -> String {
    (millionths as f64 / ONE as f64).to_string()
}

/// One pattern for each verb and set of blanks. The verbs that have only a polite answer, and that
/// the pack never names, differ in nothing but that answer, so one of them stands for the rest.
fn patterns(specimen: &Specimen) -> Vec<&Pattern> {
    let (mut patterns, mut polite) = (Vec::new(), Vec::new());
    for verb in specimen.tables().verbs.iter().filter(|verb| !verb.is_meta()) {
        let mut own: Vec<Blanks> = Vec::new();
        let sees_further = verb.by_sight && specimen.tables().rarities.has_transparent;
        let is_polite = !verb.is_built_in() && !sees_further && !specimen.mentions(&verb.key.id);
        let seen = if is_polite { &mut polite } else { &mut own };
        for pattern in verb.patterns.iter().filter(|pattern| !is_travel(verb, pattern)) {
            if !seen.contains(&pattern.blanks) {
                seen.push(pattern.blanks);
                patterns.push(pattern);
            }
        }
    }
    patterns
}

/// `go to ROOM` is many actions.
fn is_travel(verb: &Verb, pattern: &Pattern) -> bool {
    verb.is(Standard::Go) && pattern.blanks.has(Blank::Room)
}

/// Each order to each person, by its id.
fn orders(specimen: &Specimen) -> Vec<String> {
    let verbs = specimen.tables().verbs.iter().filter(|verb| verb.order.is_some());
    let written = verbs.flat_map(|verb| {
        verb.forms.iter().map(|form| {
            let blanks = Blank::ALL.into_iter().filter(|&(blank, _)| form.has(blank));
            blanks.fold(format!("#{}", verb.key.id), |line, (_, name)| format!("{line} {{{name}}}"))
        })
    });
    written.flat_map(|written| fillings(specimen, &written)).collect()
}

/// A pattern with every thing and every direction in its blanks.
fn fillings(specimen: &Specimen, written: &str) -> Vec<String> {
    let pack = specimen.tables();
    let name = |thing| format!("#{}", pack.id_of(thing));
    let items: Vec<_> = pack.all_items().map(name).collect();
    let rooms: Vec<_> = pack.all_rooms().map(name).collect();
    let directions: Vec<_> =
        pack.directions.iter().filter_map(|it| it.words.first().cloned()).collect();
    [("{item}", &items), ("{other}", &items), ("{room}", &rooms), ("{direction}", &directions)]
        .into_iter()
        .fold(vec![written.to_owned()], |lines, (blank, all)| fill(lines, blank, all))
}

fn fill(lines: Vec<String>, blank: &str, values: &[String]) -> Vec<String> {
    let each = |line: String| {
        if line.contains(blank) {
            values.iter().map(|value| line.replace(blank, value)).collect()
        } else {
            vec![line]
        }
    };
    lines.into_iter().flat_map(each).collect()
}

/// The pack's constant texts, which include the empty one, and those that it builds from a number:
/// one word in single quotes, such as `'b{n}'`.
fn texts(specimen: &Specimen) -> Vec<String> {
    let pack = specimen.tables();
    let constants = (0..pack.heap.mark()[0]).map(|at| pack.heap.text(Value(at as i64)).to_owned());
    // The loader adds some for the solver to try.
    let constants = constants.filter(|text| specimen.source.contains(text));
    let is_word = |it: &&str| it.chars().all(|c| c.is_alphanumeric() || "{}".contains(c));
    let quoted = specimen.source.lines().flat_map(|line| line.split('\'').skip(1).step_by(2));
    let mut built: Vec<_> = quoted.filter(is_word).map(str::to_owned).collect();
    for stat in pack.stats.iter().filter(|stat| pack.is_number_stat(stat.slot)) {
        built = fill(built, &format!("{{{}}}", stat.key.id), &range_of(pack, stat.slot));
    }
    built.retain(|text| !text.contains('{'));
    let mut texts: BTreeSet<_> = constants.chain(built).collect();
    if specimen.mentions("mentions") || specimen.mentions("topics") {
        texts.extend(SENTENCES.map(str::to_owned));
    }
    if specimen.source.contains("same(") {
        texts.extend(texts.clone().into_iter().map(|text| text.to_uppercase()));
    }
    if specimen.source.contains("number(") {
        texts.extend((-1..=3).map(|number| number.to_string()));
    }
    texts.into_iter().collect()
}

/// Each whole value of a stat with narrow bounds, or else the one that it starts with.
fn range_of(pack: &Pack, slot: crate::value::Slot) -> Vec<String> {
    let info = &pack.slots[slot];
    if info.max.0.saturating_sub(info.min.0) > 10 * ONE {
        return vec![written(info.start.0)];
    }
    (info.min.0..=info.max.0).step_by(ONE as usize).map(written).collect()
}
