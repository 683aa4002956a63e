use super::lex::line::{Line, Sort, Token};
use super::phrasing::read_exactly;
use super::resolve::nouns::fit;
use super::{MenuLine, Parser};
use crate::pack::{Message, WordClass};
use crate::value::Thing;
use crate::words::{Blank, Pattern, Piece, is_slip, is_unspaced, markup, split};

/// Something that the parser has asked. The answer goes into a gap in the line that prompted it,
/// which is then read again. It is all text, so a save can hold it.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Question {
    pub(crate) before: String,
    after: String,
    /// Empty if any words may fill the gap.
    pub(crate) options: Vec<Alternative>,
    #[serde(default)]
    wants_place: bool,
    /// Whether the gap is a topic, which any words may be.
    #[serde(default)]
    wants_words: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Alternative {
    /// What the player types to pick it.
    pub(crate) number: usize,
    pub(crate) label: String,
    /// What then goes into the gap.
    filling: String,
}

impl Question {
    const MOST_OPTIONS: usize = 20;

    fn among(options: impl Iterator<Item = (String, String)>) -> Self {
        let alternative = |((label, filling), number)| Alternative { number, label, filling };
        Self {
            options: options.zip(1..=Self::MOST_OPTIONS).map(alternative).collect(),
            ..Self::default()
        }
    }

    pub(super) fn which_thing(
        parser: &Parser<'_, '_>,
        command: &[Token],
        noun: &[Token],
        things: &[Thing],
    ) -> Self {
        let (pack, first, last) =
            (parser.pack, noun[0].bytes.start, noun[noun.len() - 1].bytes.end);
        let (start, end) = (command[0].bytes.start, command[command.len() - 1].bytes.end);
        let respelled = |range| parser.line.as_read(command, range);
        let options = things
            .iter()
            .map(|&thing| (pack.things[thing].name.clone(), format!("#{}", pack.id_of(thing))));
        Self {
            before: respelled(start..first),
            after: respelled(last..end),
            ..Self::among(options)
        }
    }

    /// The options keep their numbers from the menu, which is still on the screen.
    pub(super) fn which_choice(menu: &[MenuLine], meant: &[MenuLine]) -> Self {
        let numbered = menu
            .iter()
            .zip(1..)
            .filter(|(line, _)| meant.iter().any(|meant| meant.entry == line.entry));
        let options = numbered.map(|(line, number)| Alternative {
            number,
            label: markup::plain(&line.label).trim_end_matches(['.', '!', '?']).to_owned(),
            filling: format!("#{number}"),
        });
        Self { options: options.take(Self::MOST_OPTIONS).collect(), ..Self::default() }
    }

    pub(super) fn which_line(lines: Vec<String>) -> Self {
        Self::among(lines.into_iter().map(|line| (line.clone(), line)))
    }

    /// Asks for the next blank of a pattern that the typed words left off at, if it has one.
    pub(super) fn what(typed: &str, pattern: &Pattern, reached: usize) -> Option<Self> {
        let left = &pattern.pieces[reached..];
        let blank = left.iter().position(|piece| matches!(piece, Piece::Blank(_)))?;
        let words = |pieces: &[Piece]| -> String {
            pieces
                .iter()
                .map_while(|piece| {
                    if let Piece::Word(word) = piece { Some(format!(" {word}")) } else { None }
                })
                .collect()
        };
        Some(Self {
            before: format!("{typed}{} ", words(&left[..blank])),
            after: words(&left[blank + 1..]),
            options: Vec::new(),
            wants_words: left[blank] == Piece::Blank(Blank::Topic),
            wants_place: matches!(left[blank], Piece::Blank(Blank::Direction | Blank::Room)),
        })
    }

    /// Keeps the rest of a chain of commands, for when this one has been settled.
    pub(super) fn continue_with(&mut self, rest: &str) {
        if !rest.is_empty() {
            self.after = format!("{}. {rest}", self.after);
        }
    }

    pub(crate) fn message(&self) -> Message {
        match (self.options.is_empty(), self.wants_place) {
            (false, _) => Message::Which,
            (true, false) => Message::What,
            (true, true) => Message::Where,
        }
    }
}

impl Parser<'_, '_> {
    /// The line to read in place of the one typed, if that answers the question.
    pub(crate) fn answering(&mut self, question: &Question) -> Option<String> {
        let line = self.line;
        let (length, next) =
            if line.tokens.is_empty() { return None } else { self.first_command(&line.tokens) };
        let tokens = Some(self.without_fillers(&line.tokens[..length]))
            .filter(|tokens| !tokens.is_empty())?;
        let filling = if question.options.is_empty() {
            let is_verb = !self.pack.lexicon.patterns_opening(&tokens[0].word).is_empty();
            let is_verb = is_verb
                || !question.wants_words
                    && (tokens[0].is(WordClass::Unused)
                        || tokens.len() > 1 && self.is_misspelt_verb(&tokens[0]));
            let moves_on =
                self.politely(tokens).is_ok() || is_verb && !self.names_something(tokens);
            (!moves_on).then(|| line.typed(tokens).to_owned())?
        } else {
            self.picked(question, tokens)?
        };
        let rest = line.typed(&line.tokens[next..]);
        // "Put lamp in what?" may be answered with "on the table".
        let is_linking = |word: &str| {
            self.pack.lexicon.verb_words().contains(word)
                && !self.pack.language.is(WordClass::Article, word)
        };
        let relinked = question.options.is_empty()
            && tokens.len() > 1
            && is_linking(&tokens[0].word)
            && !self.names_something(tokens);
        let before = match question.before.trim_end().rsplit_once(' ') {
            Some((kept, word)) if relinked && is_linking(word) => &question.before[..=kept.len()],
            _ => &question.before,
        };
        // An id runs on into the next word of a script without spaces.
        let space = if question.after.starts_with(is_unspaced) { " " } else { "" };
        let filled = |filling: &str| format!("{before}{filling}{space}{}", question.after);
        let mut answered = filled(&filling);
        // Undo shows the line, so it has the thing's name where that reads the same.
        if let Some(thing) = filling.strip_prefix('#').and_then(|id| self.pack.thing_named(id)) {
            let named = filled(&self.pack.things[thing].name);
            let reading = read_exactly(&mut self.reader, &named);
            if reading.is_some() && reading == read_exactly(&mut self.reader, &answered) {
                answered = named;
            }
        }
        if !rest.is_empty() {
            answered.extend([". ", rest]);
        }
        Line::new(&answered, &self.pack.language).is_ok().then_some(answered)
    }

    fn picked(&mut self, question: &Question, tokens: &[Token]) -> Option<String> {
        let slight = |token: &&Token| {
            token.is(WordClass::Article) || token.is(WordClass::One) && tokens.len() > 1
        };
        let words: Vec<_> = tokens.iter().filter(|token| !slight(token)).cloned().collect();
        let thing = |option: &Alternative| self.pack.thing_named(option.filling.strip_prefix('#')?);
        let options = || question.options.iter();
        let numbered = self.number(&words).and_then(|number| {
            options().find(|option| Some(option.number as i64) == number.as_whole())
        });
        if let Some(option) = numbered.filter(|_| words[0].sort == Sort::Number) {
            return Some(option.filling.clone());
        }
        let named = |option: &&Alternative, near: bool| {
            let label = split(&option.label);
            let known = |token: &Token| {
                label.iter().any(|word| {
                    *word == token.word
                        || near
                            && (is_slip(&token.word, word)
                                || token.word.len() > 2 && word.starts_with(&token.word))
                })
            };
            !words.is_empty() && words.iter().all(known)
                || thing(option).is_some_and(|thing| fit(self.pack, thing, &words).is_some())
        };
        let is_verb =
            words.first().is_some_and(|first| self.pack.lexicon.verb_words().contains(&first.word));
        let mut meant: Vec<_> = options().filter(|option| named(option, false)).collect();
        if meant.is_empty() && !is_verb {
            meant = options().filter(|option| named(option, true)).collect();
        }
        match (&meant[..], &words[..]) {
            ([only], _) => Some(only.filling.clone()),
            // Words that fit several things narrow the question, which is then asked again.
            ([first, ..], _) => thing(first).map(|_| self.line.typed(tokens).to_owned()),
            (_, [all])
                if all.is(WordClass::All) && options().all(|option| thing(option).is_some()) =>
            {
                Some(options().map(|option| option.filling.as_str()).collect::<Vec<_>>().join(", "))
            }
            (_, [any]) if any.is(WordClass::Any) => {
                options().next().map(|option| option.filling.clone())
            }
            (_, [word]) => self
                .ordinal(word)
                .and_then(|number| options().nth(number.checked_sub(1)?))
                .or(numbered)
                .map(|option| option.filling.clone()),
            _ => None,
        }
    }
}
