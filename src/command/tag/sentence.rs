//! Tags the start of a line for the grammar's `line`, and a topic for its `spoken`.

use crate::command::lex::token::{Break, Token, TokenKind, opens_with};
use crate::command::parser::Parser;
use crate::command::syntax::sentence::{Sentence, subject_length};
use crate::command::syntax::tags::{Tag, Tags};
use crate::pack::WordClass;
use crate::value::{Thing, limits};
use crate::words::{Blank, Piece};

/// What the tokens so far mean for the tag of the next.
#[derive(Default)]
struct Progress {
    /// The position of the first word of the clause.
    clause: Option<usize>,
    /// Whether "and" or a comma has come since the last word.
    is_after_joiner: bool,
    /// Whether a full stop or "then" has ended the clause.
    is_after_stop: bool,
    is_in_topic: bool,
    has_addressee: bool,
}

fn is_joint(token: &Token) -> bool {
    token.after != Break::None || token.is(WordClass::And) || token.is(WordClass::Then)
}

/// The tokens up to the next punctuation, "and" or "then".
fn first_phrase(tokens: &[Token]) -> &[Token] {
    &tokens[..tokens.iter().skip(1).position(is_joint).map_or(tokens.len(), |at| at + 1)]
}

impl Parser<'_, '_> {
    /// The first command of some tokens.
    pub(in crate::command) fn sentence(&mut self, tokens: &[Token]) -> Sentence {
        let window = &tokens[..tokens.len().min(limits::COMMAND_WORDS + 2)];
        let tags = self.tag_sentence(window);
        let sentence = Sentence::parse(&tags);
        // One that fills the window is too long, and is refused with the rest of its line.
        if sentence.length == window.len() && window.len() < tokens.len() {
            return Sentence::plain(tokens.len());
        }
        sentence
    }

    /// The first command of some tokens, without its "please" and "I want to".
    pub(in crate::command) fn without_fillers<'t>(&mut self, tokens: &'t [Token]) -> &'t [Token] {
        &tokens[self.sentence(tokens).bare]
    }

    /// A topic without the "please" after it.
    pub(in crate::command) fn subject<'t>(&self, topic: &'t [Token]) -> &'t [Token] {
        let mut tags = Tags::default();
        while let rest @ [_, ..] = &topic[tags.tokens()..] {
            match opens_with(rest, WordClass::Courtesy, &self.pack.language) {
                Some(length) if tags.tokens() > 0 => tags.push(Tag::Courtesy, length),
                _ => tags.push(Tag::Word, 1),
            }
        }
        &topic[..subject_length(&tags)]
    }

    /// Stops at the first word after a full stop, as no later tag can change the first command.
    fn tag_sentence(&mut self, tokens: &[Token]) -> Tags {
        let (mut tags, mut progress) = (Tags::default(), Progress::default());
        let has_joints = tokens.iter().skip(1).any(is_joint);
        while let rest @ [token, ..] = &tokens[tags.tokens()..] {
            let at = tags.tokens();
            if at > 0 && token.after != Break::None && !self.is_within_name(&tokens[at - 1..=at]) {
                let is_stop = token.after == Break::Stop;
                progress.is_after_joiner |= !is_stop;
                progress.is_after_stop |=
                    is_stop && progress.clause.is_some() && !tags.ends_with(Tag::Abbreviation);
                tags.punctuate(if is_stop { Tag::FullStop } else { Tag::Comma });
            }
            if let Some((tag, length)) = self.small_word(tokens, at, &progress) {
                progress.is_after_joiner |= tag == Tag::And;
                progress.is_after_stop |= tag == Tag::Then && progress.clause.is_some();
                tags.push(tag, length);
                continue;
            }
            if progress.is_after_stop {
                tags.push(Tag::Word, 1);
                break;
            }
            if progress.clause.is_none()
                && !progress.has_addressee
                && self.tag_addressee(rest, &mut tags)
            {
                progress.has_addressee = true;
                continue;
            }
            let clause = *progress.clause.get_or_insert(at);
            let is_after_joiner = std::mem::take(&mut progress.is_after_joiner) && at > clause;
            let tag = if is_after_joiner && self.opens_command(rest, &tokens[clause..at]) {
                if self.is_lone_command(rest, &tokens[clause..at]) {
                    Tag::LoneVerb
                } else {
                    Tag::Verb
                }
            } else if progress.is_in_topic && self.is_abbreviation(rest) {
                Tag::Abbreviation
            } else if has_joints && !progress.is_in_topic && self.opens_topic(&tokens[clause..=at])
            {
                progress.is_in_topic = true;
                Tag::TopicMark
            } else {
                Tag::Word
            };
            tags.push(tag, 1);
        }
        tags
    }

    /// The "and", "then" or filler at a position, and how many tokens it has.
    fn small_word(&self, tokens: &[Token], at: usize, progress: &Progress) -> Option<(Tag, usize)> {
        let classes = [
            (WordClass::Then, Tag::Then),
            (WordClass::And, Tag::And),
            (WordClass::Filler, Tag::Filler),
        ];
        let (tag, length) = classes.into_iter().find_map(|(class, tag)| {
            Some((tag, opens_with(&tokens[at..], class, &self.pack.language)?))
        })?;
        let is_ordinary = if tag == Tag::Filler {
            // "again" is a filler in "look again", and a command in "look. again".
            let is_alone = tokens
                .get(at + 1)
                .is_none_or(|next| next.after == Break::Stop || next.is(WordClass::Then));
            length == 1
                && (progress.is_after_stop || progress.clause.is_none() && is_alone)
                && self.is_command_word(&tokens[at].word)
        } else {
            at > 0 && tokens.get(at - 1..=at + length).is_some_and(|it| self.is_within_name(it))
        };
        (!is_ordinary).then_some((tag, length))
    }

    /// Tags the start of "guard, …" or of "tell the guard to …". Says whether it was either.
    fn tag_addressee(&self, tokens: &[Token], tags: &mut Tags) -> bool {
        if tokens[0].is(WordClass::Tell) {
            let is_end =
                |token: &Token| token.is(WordClass::To) || token.is(WordClass::Preposition);
            let length = tokens[1..].iter().position(is_end).unwrap_or(0);
            let is_order = length > 0 && tokens[length + 1].is(WordClass::To) && {
                let name = &tokens[1..=length];
                !tokens[1..length + 2].iter().any(is_joint) || self.names_something(name)
            };
            if is_order {
                tags.push(Tag::Tell, 1);
                tags.push(Tag::Person, length);
                tags.push(Tag::To, 1);
                return true;
            }
        }
        let comma = tokens.iter().skip(1).position(|token| token.after == Break::Comma);
        let name = comma.map(|at| &tokens[..=at]).filter(|name| self.can_be_addressed(name));
        name.inspect(|name| tags.push(Tag::Person, name.len())).is_some()
    }

    /// "cook, hello" is said to the cook, but "look, take key" is two commands.
    fn can_be_addressed(&self, name: &[Token]) -> bool {
        let named = self.in_view(name);
        let is_person = |&thing: &Thing| self.pack.pronoun(thing).is_some();
        (self.reader.state.scene().is_none() || named.iter().any(is_person))
            && !named.is_empty()
            && (!self.is_command_word(&name[0].word)
                || !self.is_direction(name) && named.iter().any(|&thing| self.is_someone(thing)))
    }

    /// Whether these words, with a break between them, are part of one thing's name.
    fn is_within_name(&self, tokens: &[Token]) -> bool {
        let joined_by_word = tokens.len() > 2;
        self.pack.things_called(&tokens[0].word).iter().take(100).any(|&thing| {
            let naming = self.pack.naming(thing);
            naming.written.iter().zip(&naming.names).any(|(written, name)| {
                (joined_by_word || written.contains(['.', ',', '!', '?', ';']))
                    && name
                        .windows(tokens.len())
                        .any(|words| words.iter().eq(tokens.iter().map(|token| &token.word)))
            })
        })
    }

    /// After "and" or a comma: whether a new command follows, and not the next thing of a list.
    fn opens_command(&mut self, tokens: &[Token], before: &[Token]) -> bool {
        let first = &tokens[0];
        if self.reader.state.scene().is_some()
            && (first.kind == TokenKind::Number || self.opens_choice(first))
        {
            return true;
        }
        let is_verb = self.is_command_word(&first.word)
            || first.is(WordClass::Unused)
            || self.is_misspelt_verb(first);
        is_verb
            && (before.iter().filter(|token| !token.is(WordClass::And)).count() == 1
                || !self.names_something(first_phrase(tokens)))
    }

    /// Whether one word is a command that players often give. "south" is none after "north and".
    fn is_lone_command(&self, tokens: &[Token], before: &[Token]) -> bool {
        let (pack, word) = (self.pack, &tokens[..1]);
        if self.is_direction(word) {
            return !before.rchunks(1).take(2).any(|earlier| self.is_direction(earlier));
        }
        pack.lexicon.patterns_opening(&word[0].word).iter().any(|&(verb, pattern)| {
            !pack.verbs[verb].is_unasked() && pack.verbs[verb].patterns[pattern].pieces.len() == 1
        })
    }

    /// Whether a clause so far ends in the word that one of its verb's patterns has before `{topic}`.
    fn opens_topic(&self, clause: &[Token]) -> bool {
        let (pack, last) = (self.pack, &clause[clause.len() - 1].word);
        pack.lexicon.patterns_opening(&clause[0].word).iter().any(|&(verb, pattern)| {
            let verb = &pack.verbs[verb];
            !verb.is_meta()
                && matches!(
                    &verb.patterns[pattern].pieces[..],
                    [.., Piece::Word(word), Piece::Blank(Blank::Topic)] if word == last
                )
        })
    }

    /// "Mr." and the "J." of "J. Hartley", but not the "B." of "plan B. north".
    fn is_abbreviation(&self, tokens: &[Token]) -> bool {
        let [token, next, ..] = tokens else { return false };
        let [word, after] = [token.bytes.start..token.bytes.end, token.bytes.end..next.bytes.end]
            .map(|bytes| &self.line.text[bytes]);
        let is_initial = || {
            word.chars().count() == 1
                && word.starts_with(char::is_uppercase)
                && after[1..].trim_start().starts_with(char::is_uppercase)
        };
        after.starts_with('.') && (token.is(WordClass::Abbreviation) || is_initial())
    }
}
