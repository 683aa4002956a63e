//! Which things some words name.

use smallvec::SmallVec;

use super::fit::Fit;
use crate::command::lex::token::{Token, TokenKind};
use crate::command::parser::Parser;
use crate::command::question::Question;
use crate::command::reading::Problem;
use crate::game::{Invocation, Page};
use crate::pack::{Preference, Standard, Timing, WordClass};
use crate::value::{HashSet, Number, Thing, VerbId};
use crate::words::{Blank, differs_in_accents, split};

pub(in crate::command) type Things = SmallVec<[Thing; 4]>;

/// What a noun is wanted for.
#[derive(Clone, Copy)]
pub(in crate::command) struct Role<'t> {
    pub(in crate::command) verb: VerbId,
    pub(in crate::command) blank: Blank,
    /// The whole command, to ask a question about.
    pub(in crate::command) command: &'t [Token],
    /// The other thing of the command, if it is known by now.
    pub(in crate::command) other: Thing,
}

/// Keeps the things that pass a test, unless none does.
pub(in crate::command) fn prefer(things: &mut Things, test: impl Fn(Thing) -> bool) {
    if things.len() > 1 && things.iter().any(|&thing| test(thing)) {
        things.retain(|thing| test(*thing));
    }
}

impl Parser<'_, '_> {
    pub(in crate::command) fn in_view(&self, tokens: &[Token]) -> Things {
        self.scope.iter().copied().filter(|&thing| self.fit(thing, tokens).is_some()).collect()
    }

    pub(in crate::command) fn names_something(&self, tokens: &[Token]) -> bool {
        self.scope.iter().any(|&thing| self.fit(thing, tokens).is_some())
    }

    /// The things, wherever they are, that some words fit.
    pub(in crate::command) fn anywhere(&self, tokens: &[Token]) -> Things {
        if let [id @ Token { kind: TokenKind::Id, .. }] = tokens {
            return self.pack.thing_named(&id.word).into_iter().collect();
        }
        let words = tokens.iter().flat_map(|token| token.word.split(' '));
        let rarest = words
            .map(|word| self.pack.things_called(word))
            .filter(|things| !things.is_empty())
            .min_by_key(|things| things.len());
        let indexed = rarest.unwrap_or_default();
        let renamed = self.renamed.iter().map(|(thing, _)| thing);
        (indexed.iter().chain(renamed.filter(|thing| !indexed.contains(thing))))
            .copied()
            .filter(|&thing| self.fit(thing, tokens).is_some())
            .collect()
    }

    /// "second" and "2nd" are 2.
    pub(in crate::command) fn ordinal(&self, token: &Token) -> Option<usize> {
        let listed =
            self.pack.language.list(WordClass::Ordinal).iter().position(|word| *word == token.word);
        let digits = token.word.trim_end_matches(char::is_alphabetic);
        listed
            .map(|position| position + 1)
            .or_else(|| digits.parse().ok().filter(|_| digits.len() < token.word.len()))
    }

    /// One of several things that some words fit, or else a question.
    pub(in crate::command) fn choose(
        &self,
        mut things: Things,
        tokens: &[Token],
        role: Role<'_>,
    ) -> Result<Thing, Problem> {
        let typed = self.line.typed(tokens);
        prefer(&mut things, |thing| {
            !self.naming(thing).written.iter().any(|name| differs_in_accents(typed, name))
        });
        prefer(&mut things, |thing| self.fit(thing, tokens) >= Some(Fit::Head));
        if role.blank != Blank::Room {
            prefer(&mut things, |thing| self.suits(thing, role));
        }
        prefer(&mut things, |thing| self.fit(thing, tokens) == Some(Fit::Exact));
        match self.one_of_each(&things)[..] {
            [only] => Ok(self.last_taken(only, &things)),
            _ => Err(Problem::Ask(Question::which_thing(self, role.command, tokens, &things))),
        }
    }

    /// Of several copies in the hands, a name means the last, so that `drop` undoes `take`.
    fn last_taken(&self, thing: Thing, alike: &[Thing]) -> Thing {
        let (pack, world) = (self.pack, self.reader.world());
        let is_held = |it: Thing| pack.is_item(it) && world.state.place(it) == Thing::PLAYER;
        let is_held_copy = |&it: &Thing| is_held(it) && pack.original(it) == pack.original(thing);
        alike.iter().copied().rfind(is_held_copy).filter(|_| is_held(thing)).unwrap_or(thing)
    }

    /// Leaves out each thing that the player cannot tell from an earlier one. Two doors with one
    /// name still differ in where they stand.
    pub(in crate::command) fn one_of_each(&self, things: &[Thing]) -> Things {
        let pack = self.pack;
        let mut seen = HashSet::new();
        let is_new = |&thing: &Thing| {
            let is_placed = !pack.is_item(thing) || pack.item(thing).fixed;
            things.len() == 1
                || seen.insert((self.name(thing), is_placed.then(|| pack.original(thing))))
        };
        things.iter().copied().filter(is_new).collect()
    }

    /// Whether the verb can do anything with a thing, as far as the player can tell.
    pub(in crate::command) fn suits(&self, thing: Thing, role: Role<'_>) -> bool {
        let (world, pack) = (self.reader.world(), self.pack);
        let ruled = pack
            .reactions(thing, role.verb)
            .any(|reaction| reaction.timing == Timing::Instead && reaction.verb.is_some());
        let (verb, item) = (&pack.verbs[role.verb], pack.item(thing));
        if thing == role.other || verb.is(Standard::Go) {
            return thing != role.other && item.door;
        }
        if verb.ignores_other() && role.blank == Blank::Item {
            return match role.other.some() {
                Some(source) => world.state.place(thing) == source,
                None => !world.has(thing) && (ruled || !item.fixed),
            };
        }
        let alone = Invocation::new(role.verb, thing, Thing::NOTHING);
        match verb.preference(role.blank) {
            Preference::Anything => true,
            Preference::Carried => world.has(thing),
            Preference::Unrefused => ruled || world.refusal(alone).is_none(),
            Preference::Passing(test) => ruled || world.passes(&test, alone),
        }
    }

    /// A number in digits or in a word.
    pub(in crate::command) fn number(&self, tokens: &[Token]) -> Option<Number> {
        match tokens {
            [only] if only.kind == TokenKind::Number => Number::parse(&only.word).ok(),
            [only] => self
                .pack
                .language
                .list(WordClass::Cardinal)
                .iter()
                .position(|word| *word == only.word)
                .map(|count| Number::whole(count as i64)),
            _ => None,
        }
    }

    /// Whether these words, in this order, are in what the player can now read of a room or an item.
    pub(in crate::command) fn describes(&mut self, thing: Thing, words: &[String]) -> bool {
        let mut text = String::new();
        if let Some(id) = self.pack.things[thing].text.filter(|_| self.lit && !words.is_empty()) {
            let _ = self.reader.write(id, &mut Page::new(&mut text));
        }
        !text.is_empty() && split(&text).windows(words.len()).any(|window| window == words)
    }
}
