//! Picking from a menu: by number, by id, by words or by text.

use crate::command::lex::token::{Token, TokenKind};
use crate::command::menu::{MenuLine, choice_of, menu_lines};
use crate::command::parser::Parser;
use crate::command::question::Question;
use crate::command::reading::{Command, Parsed, Problem};
use crate::game::{Action, Entry};
use crate::pack::{Message, WordClass};
use crate::value::Thing;
use crate::words::split;

fn picked((position, item): Entry) -> Command {
    Command::One(Action::Choose(position, item))
}

impl Parser<'_, '_> {
    pub(super) fn menu(&mut self) -> &[MenuLine] {
        self.menu.get_or_insert_with(|| menu_lines(&mut self.reader))
    }

    /// Every word that can go towards naming a line of the menu.
    pub(super) fn words_of(&self, line: &MenuLine) -> Vec<String> {
        let of_item = line
            .entry
            .1
            .some()
            .into_iter()
            .flat_map(|item| self.pack.naming(item).words.iter().cloned());
        let parts = split(&line.label.replace(['-', '\'', '’'], " "));
        line.phrases().flatten().chain(of_item).chain(parts).collect()
    }

    pub(super) fn is_in_menu(&mut self, word: &String) -> bool {
        self.menu().iter().any(|line| line.phrases().any(|phrase| phrase.contains(word)))
    }

    pub(super) fn opens_choice(&mut self, token: &Token) -> bool {
        self.menu()
            .iter()
            .any(|line| line.phrases().any(|phrase| phrase.first() == Some(&token.word)))
    }

    /// A choice's number, or all of its id, one of its `words`, or its text.
    pub(super) fn choice_in_full(&mut self, tokens: &[Token]) -> Option<Parsed> {
        self.reader.state.scene()?;
        // `#inventory` is the verb, for when a choice has taken all its words.
        if tokens[0].kind == TokenKind::Tag
            && !tokens[0].word.bytes().all(|byte| byte.is_ascii_digit())
        {
            return None;
        }
        let entries = self.reader.menu();
        if let [only] = tokens {
            let is_digits = only
                .word
                .trim_start_matches('-')
                .bytes()
                .all(|byte| byte.is_ascii_digit() || byte == b'.');
            if is_digits && matches!(only.kind, TokenKind::Number | TokenKind::Tag)
                || only.kind == TokenKind::Word && is_digits && !only.word.is_empty()
            {
                let numbered = only
                    .word
                    .parse::<usize>()
                    .ok()
                    .and_then(|number| entries.get(number.checked_sub(1)?));
                return Some(
                    numbered.map_or(Err(Problem::plain(Message::NoSuchChoice)), |&entry| {
                        Ok(picked(entry))
                    }),
                );
            }
            let by_id = |&&entry: &&Entry| {
                entry.1 == Thing::NOTHING && choice_of(&self.reader, entry).key.id == only.word
            };
            if let Some(&entry) = entries.iter().find(by_id) {
                return Some(Ok(picked(entry)));
            }
        }
        let typed = || tokens.iter().flat_map(|token| token.word.split(' '));
        let named: Vec<_> = self
            .menu()
            .iter()
            .filter(|line| line.phrases().any(|phrase| phrase.iter().eq(typed())))
            .cloned()
            .collect();
        self.one_of(&named).or_else(|| {
            let by_key = |&&entry: &&Entry| matches!(tokens, [only] if choice_of(&self.reader, entry).hotkey.is_some_and(|key| key.name() == only.word));
            entries.iter().find(by_key).map(|&entry| Ok(picked(entry)))
        })
    }

    /// Some of the words of one choice, or the word for its number.
    pub(super) fn choice_in_part(&mut self, tokens: &[Token]) -> Option<Parsed> {
        self.reader.state.scene()?;
        let menu = self.menu().to_vec();
        let is_slight = |token: &Token| {
            [WordClass::Article, WordClass::It, WordClass::Them, WordClass::One]
                .iter()
                .any(|&class| token.is(class))
        };
        let fits = |line: &&MenuLine| {
            let words = self.words_of(line);
            let known = |token: &Token| {
                token.word.split(' ').all(|word| words.iter().any(|known| known == word))
            };
            tokens.iter().all(|token| known(token) || is_slight(token))
                && tokens.iter().any(|token| !is_slight(token))
        };
        // "light the candle" is the choice with the words "light candle", whatever else has them.
        let is_firm = |word: &&String| !self.pack.language.is(WordClass::Article, word);
        let typed = || tokens.iter().map(|token| &token.word).filter(is_firm);
        let whole = |line: &&MenuLine| {
            line.phrases().any(|phrase| phrase.iter().filter(is_firm).eq(typed()))
        };
        let mut meant: Vec<_> = menu.iter().filter(fits).cloned().collect();
        if meant.iter().any(|line| whole(&line)) {
            meant.retain(|line| whole(&line));
        }
        self.one_of(&meant).or_else(|| {
            let start = tokens.iter().take_while(|token| token.is(WordClass::Article)).count();
            let number = match &tokens[start..] {
                [word] | [word, _]
                    if word.is(WordClass::Ordinal)
                        && tokens.last().is_some_and(Token::is_function_word) =>
                {
                    self.ordinal(word)?
                }
                words => usize::try_from(self.number(words)?.as_whole()?).ok()?,
            };
            menu.get(number.checked_sub(1)?).map(|line| Ok(picked(line.entry)))
        })
    }

    fn one_of(&mut self, lines: &[MenuLine]) -> Option<Parsed> {
        match lines {
            [] => None,
            [only] => Some(Ok(picked(only.entry))),
            _ => Some(Err(Problem::Ask(Question::which_choice(self.menu(), lines)))),
        }
    }
}
