//! Reads a line as the reply to a [`Question`].

use crate::command::lex::line::Line;
use crate::command::lex::token::{Token, TokenKind};
use crate::command::parser::Parser;
use crate::command::phrasing::read_exactly;
use crate::command::question::{Alternative, Question};
use crate::command::syntax::sentence::Sentence;
use crate::pack::WordClass;
use crate::words::{is_near, is_unspaced, split};

impl Parser<'_, '_> {
    /// The line to read in place of the one typed, if that answers the question.
    pub(crate) fn answering(&mut self, question: &Question) -> Option<String> {
        let line = self.line;
        let Sentence { bare, next, .. } = self.sentence(&line.tokens);
        let tokens = Some(&line.tokens[bare]).filter(|tokens| !tokens.is_empty())?;
        let filling = if question.options.is_empty() {
            let opening = self.pack.lexicon.patterns_opening(&tokens[0].word);
            let is_verb = !opening.is_empty();
            let is_only_extra = is_verb
                && question.wants_words
                && opening.iter().all(|&(verb, _)| self.pack.verbs[verb].is_unasked());
            let is_verb = is_verb
                || !question.wants_words
                    && (tokens[0].is(WordClass::Unused)
                        || tokens.len() > 1 && self.is_misspelt_verb(&tokens[0]));
            let moves_on =
                self.single_command(tokens).is_ok() || is_verb && !self.names_something(tokens);
            (!moves_on || is_only_extra).then(|| line.typed(tokens).to_owned())?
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
            let named = filled(self.name(thing));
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
        if let Some(option) = numbered.filter(|_| words[0].kind == TokenKind::Number) {
            return Some(option.filling.clone());
        }
        let named = |option: &&Alternative, near: bool| {
            let label = split(&option.label);
            let known = |token: &Token| {
                label.iter().any(|word| {
                    *word == token.word
                        || near
                            && self.is_plain_slip(&token.word, word)
                            && (is_near(&token.word, word)
                                || token.word.len() > 2 && word.starts_with(&token.word))
                })
            };
            !words.is_empty() && words.iter().all(known)
                || thing(option).is_some_and(|thing| self.fit(thing, &words).is_some())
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
