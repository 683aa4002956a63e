//! A scene's `story` as a tree. `grammar/outline.pest` reads the lines, and this nests them by their
//! indentation. It never fails: the tree comes back beside its mistakes.

use std::iter::Peekable;

use pest::Parser as _;
use pest::iterators::Pair;

use super::syntax::At;
use crate::value::limits;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/outline.pest"]
struct Grammar;

#[derive(Debug)]
pub(crate) struct Outline {
    pub(crate) passages: Vec<Passage>,
    pub(crate) mistakes: Vec<(OutlineMistake, At)>,
}

/// One of the things that follow each other at one depth of an outline.
#[derive(Debug)]
pub(crate) enum Passage {
    Text(At),
    /// What follows a `~`.
    Script(At),
    /// Choices in a row. Never empty.
    Menu(Vec<Branch>),
}

/// A choice, and the lines under it.
#[derive(Debug)]
pub(crate) struct Branch {
    pub(crate) line: At,
    pub(crate) once: bool,
    pub(crate) condition: Option<At>,
    pub(crate) label: At,
    pub(crate) passages: Vec<Passage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OutlineMistake {
    /// A line is further in than the one above, which is not a choice.
    UnderNoChoice,
    /// A line comes back out to a depth that no line above it has.
    OutOfLine,
    TabsAndSpaces,
    NoLabel,
    UnclosedCondition,
    /// `** `, as ink writes a choice within a choice.
    RepeatedMark,
    TooDeep,
}

impl Passage {
    /// Its first line.
    pub(crate) fn line(&self) -> &At {
        match self {
            Self::Text(at) | Self::Script(at) => at,
            Self::Menu(branches) => &branches[0].line,
        }
    }
}

/// A line that is not blank, before it is nested.
struct Line<'s> {
    indent: &'s str,
    /// All of it but the indentation.
    at: At,
    passage: Passage,
}

struct Nester<'s> {
    source: &'s str,
    lines: Peekable<std::vec::IntoIter<Line<'s>>>,
    /// The indentation of the line that was taken last.
    previous: &'s str,
    mistakes: Vec<(OutlineMistake, At)>,
}

pub(crate) fn parse_outline(source: &str) -> Outline {
    let mut mistakes = Vec::new();
    let pairs = Grammar::parse(Rule::outline, source).into_iter().flatten();
    let lines: Vec<_> = pairs.filter_map(|pair| line(pair, &mut mistakes)).collect();
    let mut nester = Nester { source, lines: lines.into_iter().peekable(), previous: "", mistakes };
    let passages = nester.passages(None, 0);
    Outline { passages, mistakes: nester.mistakes }
}

fn trimmed(pair: &Pair<'_, Rule>) -> At {
    let start = pair.as_span().start();
    start..start + pair.as_str().trim_end().len()
}

fn line<'s>(pair: Pair<'s, Rule>, mistakes: &mut Vec<(OutlineMistake, At)>) -> Option<Line<'s>> {
    let (whole, end) = (pair.as_str().trim(), trimmed(&pair).end);
    let mut parts = pair.into_inner();
    let indent = parts.next().filter(|_| !whole.is_empty())?;
    let (at, content) = (indent.as_span().end()..end, parts.next()?);
    let marks = whole.len() - whole.trim_start_matches(['*', '+', ' ']).len();
    let marks = whole[..marks].rfind(' ').map_or("", |gap| whole[..gap].trim_end());
    if marks.len() > 1 {
        mistakes.push((OutlineMistake::RepeatedMark, at.start..at.start + marks.len()));
    }
    let passage = match content.as_rule() {
        Rule::choice => Passage::Menu(vec![branch(content, &at, mistakes)]),
        Rule::code => Passage::Script(trimmed(&content)),
        // It is read as the choice that was meant, so that the lines under it are no further mistake.
        _ if marks.len() > 1 => Passage::Menu(vec![Branch {
            line: at.clone(),
            once: true,
            condition: None,
            label: at.end..at.end,
            passages: Vec::new(),
        }]),
        _ => Passage::Text(at.clone()),
    };
    Some(Line { indent: indent.as_str(), at, passage })
}

fn branch(pair: Pair<'_, Rule>, line: &At, mistakes: &mut Vec<(OutlineMistake, At)>) -> Branch {
    let parts: Vec<_> = pair.into_inner().flatten().collect();
    let part = |rule| parts.iter().find(|part| part.as_rule() == rule).map(trimmed);
    let label = part(Rule::label).unwrap_or_default();
    if let (Some(condition), None) = (part(Rule::condition), part(Rule::close)) {
        mistakes.push((OutlineMistake::UnclosedCondition, condition.start..condition.start + 1));
    } else if label.is_empty() {
        mistakes.push((OutlineMistake::NoLabel, line.clone()));
    }
    Branch {
        line: line.clone(),
        once: part(Rule::once).is_some(),
        condition: part(Rule::close).and(part(Rule::test)),
        label,
        passages: Vec::new(),
    }
}

fn is_deeper(indent: &str, than: &str) -> bool {
    indent.len() > than.len() && indent.starts_with(than)
}

impl Nester<'_> {
    /// Takes the lines that are further in than a choice with this indentation, or else all lines.
    fn passages(&mut self, under: Option<&str>, depth: usize) -> Vec<Passage> {
        let own = self.lines.peek().map_or("", |line| line.indent);
        let mut passages = Vec::new();
        while let Some(line) =
            self.lines.next_if(|line| under.is_none_or(|outer| is_deeper(line.indent, outer)))
        {
            self.check_indent(&line, own, depth);
            match (line.passage, passages.last_mut()) {
                (Passage::Menu(mut one), last) => {
                    if depth < limits::NESTING {
                        one[0].passages = self.passages(Some(line.indent), depth + 1);
                    }
                    match last {
                        Some(Passage::Menu(branches)) => branches.extend(one),
                        _ => passages.push(Passage::Menu(one)),
                    }
                }
                (Passage::Script(at), _) => passages.push(self.script(at, line.indent)),
                (text @ Passage::Text(_), _) => passages.push(text),
            }
        }
        passages
    }

    /// Lines that are out of place together are one mistake.
    fn check_indent(&mut self, line: &Line<'_>, wanted: &str, depth: usize) {
        let start = line.at.start - line.indent.len();
        let previous = std::mem::replace(&mut self.previous, &self.source[start..line.at.start]);
        if line.indent == wanted || line.indent == previous {
            return;
        }
        let mistake = if !line.indent.starts_with(wanted) && !wanted.starts_with(line.indent) {
            OutlineMistake::TabsAndSpaces
        } else if !is_deeper(line.indent, previous) {
            OutlineMistake::OutOfLine
        } else if depth == limits::NESTING {
            OutlineMistake::TooDeep
        } else {
            OutlineMistake::UnderNoChoice
        };
        self.mistakes.push((mistake, line.at.clone()));
    }

    /// A statement with a `{` still open goes on over the lines under it, and the one with its `}`.
    fn script(&mut self, mut at: At, indent: &str) -> Passage {
        let source = self.source;
        let count = |at: &At, mark| source[at.clone()].matches(mark).count();
        let (mut opened, mut closed) = (count(&at, '{'), count(&at, '}'));
        while let Some(line) = self.lines.next_if(|line| {
            opened > closed
                && (is_deeper(line.indent, indent) || source[line.at.clone()].starts_with('}'))
        }) {
            opened += count(&line.at, '{');
            closed += count(&line.at, '}');
            at.end = line.at.end;
        }
        Passage::Script(at)
    }
}
