//! Picking from a menu: by number, by id, by words or by text.

use crate::command::lex::token::{Token, TokenKind};
use crate::command::menu::{MenuLine, choice_of, menu_lines};
use crate::command::parser::Parser;
use crate::command::question::Question;
use crate::command::reading::{Command, Parsed, Problem};
use crate::game::{Action, Entry};
use crate::pack::{Message, WordClass};
use crate::words::{differs_in_accents, split, split_finely};

fn picked((position, item): Entry) -> Command {
    Command::One(Action::Choose(position, item))
}

impl Parser<'_, '_> {
    pub(super) fn menu(&mut self) -> &[MenuLine] {
        self.menu.get_or_insert_with(|| menu_lines(&mut self.reader))
    }

    /// Every word that can go towards naming a line of the menu. An id is not shown, and counts only whole.
    pub(super) fn words_of(&self, line: &MenuLine) -> Vec<String> {
        let of_item = line
            .entry
            .1
            .some()
            .into_iter()
            .flat_map(|item| self.naming(item).words.iter().cloned());
        let parts = split_finely(&line.label);
        line.phrases().flatten().chain(of_item).chain(parts).collect()
    }

    pub(super) fn is_in_menu(&mut self, word: &String) -> bool {
        self.menu().iter().any(|line| line.phrases().any(|phrase| phrase.contains(word)))
    }

    pub(in crate::command) fn opens_choice(&mut self, token: &Token) -> bool {
        self.menu().iter().any(|line| {
            line.phrases()
                .chain([split(&line.id)])
                .any(|phrase| phrase.first() == Some(&token.word))
        })
    }

    /// A choice's number, or all of its id, one of its `words`, or its text.
    pub(super) fn choice_in_full(&mut self, tokens: &[Token]) -> Option<Parsed> {
        self.reader.state.scene()?;
        // `#inventory` is the verb, for when a choice has taken all its words.
        if tokens[0].kind == TokenKind::Id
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
            if is_digits && matches!(only.kind, TokenKind::Number | TokenKind::Id)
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
        }
        let typed: Vec<_> = tokens.iter().flat_map(|token| token.word.split(' ')).collect();
        let menu = self.menu().to_vec();
        let spelt = |wanted: &dyn Fn(&MenuLine) -> bool| -> Vec<_> {
            menu.iter().filter(|line| wanted(line)).cloned().collect()
        };
        let by_id = spelt(&|line| split(&line.id) == typed);
        let by_label = spelt(&|line| split(&line.label) == typed);
        // What is on the screen wins over an id that its own line does not bear out.
        let shows = |line: &MenuLine| self.fits_in_part(line, tokens, &split(&line.label));
        let is_denied = |line: &MenuLine| self.is_negated(line, tokens);
        let mut named = match &by_id[..] {
            [only] if by_label.iter().any(|line| line.entry == only.entry) => by_id,
            [only]
                if by_label.is_empty()
                    && (shows(only) || !is_denied(only) && !menu.iter().any(shows)) =>
            {
                by_id
            }
            _ => spelt(&|line| line.phrases().any(|phrase| phrase == typed)),
        };
        let is_exact = |line: &MenuLine| !differs_in_accents(self.line.typed(tokens), &line.label);
        if named.iter().any(is_exact) {
            named.retain(is_exact);
        }
        self.one_of(&named).or_else(|| {
            let by_key = |&&entry: &&Entry| matches!(tokens, [only] if choice_of(&self.reader, entry).hotkey.is_some_and(|key| key.name() == only.word));
            entries.iter().find(by_key).map(|&entry| Ok(picked(entry)))
        })
    }

    /// Some of the words of one choice, or the word for its number.
    pub(super) fn choice_in_part(&mut self, tokens: &[Token]) -> Option<Parsed> {
        self.reader.state.scene()?;
        let menu = self.menu().to_vec();
        let fits = |line: &&MenuLine| self.fits_in_part(line, tokens, &self.words_of(line));
        // An id is typed whole, but may have other words beside it, as in "eat the waffle".
        let fits_with_id = |line: &&MenuLine| {
            let id = split(&choice_of(&self.reader, line.entry).key.id);
            id.iter().all(|word| tokens.iter().any(|token| token.word == *word))
                && self.fits_in_part(line, tokens, &[split(&line.id), self.words_of(line)].concat())
        };
        // "light the candle" is the choice with the words "light candle", whatever else has them.
        let is_firm = |word: &&String| !self.pack.language.is(WordClass::Article, word);
        let typed = || tokens.iter().map(|token| &token.word).filter(is_firm);
        let whole = |line: &&MenuLine| {
            line.phrases().any(|phrase| phrase.iter().filter(is_firm).eq(typed()))
        };
        let mut meant: Vec<_> = menu.iter().filter(fits).cloned().collect();
        if meant.is_empty() {
            meant.extend(menu.iter().filter(fits_with_id).cloned());
        }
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

    /// Whether all that was typed is among these words of a line, and is not what the line refuses.
    fn fits_in_part(&self, line: &MenuLine, tokens: &[Token], words: &[String]) -> bool {
        let is_slight = |token: &Token| {
            token.is(WordClass::Article) || token.is(WordClass::One) || token.is_pronoun()
        };
        let is_known = |token: &Token| {
            token.word.split(' ').all(|word| words.iter().any(|known| known == word))
        };
        tokens.iter().all(|token| is_known(token) || is_slight(token))
            && !tokens.iter().all(is_slight)
            && !self.is_negated(line, tokens)
    }

    /// Whether the words say the opposite of a line, as "pay" does of "Don't pay".
    fn is_negated(&self, line: &MenuLine, tokens: &[Token]) -> bool {
        let negated = line.negated(&self.pack.language);
        !tokens.iter().any(|token| token.is(WordClass::Negation))
            && tokens.iter().any(|token| !token.is_function_word() && negated.contains(&token.word))
    }

    fn one_of(&mut self, lines: &[MenuLine]) -> Option<Parsed> {
        match lines {
            [] => None,
            [only] => Some(Ok(picked(only.entry))),
            _ => Some(Err(Problem::Ask(Question::which_choice(self.menu(), lines)))),
        }
    }
}
