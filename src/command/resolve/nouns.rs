//! Which things some words name.

use smallvec::SmallVec;

use crate::command::lex::line::{Break, Sort, Token};
use crate::command::{Parser, Problem, Question};
use crate::game::Invocation;
use crate::pack::{Message, Pack, Preference, Standard, Timing, WordClass};
use crate::value::{Thing, VerbId};
use crate::words::Blank;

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

/// How well some words fit a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::command) enum Fit {
    /// They are among its words: "key" for a key ring.
    Part,
    /// They include the word for what it is: "key" for an iron key.
    Head,
    Exact,
}

pub(in crate::command) fn fit(pack: &Pack, thing: Thing, tokens: &[Token]) -> Option<Fit> {
    if let [tag @ Token { sort: Sort::Tag, .. }] = tokens {
        return (pack.id_of(thing) == tag.word).then_some(Fit::Exact);
    }
    let naming = pack.naming(thing);
    // Most things in view share no word with a command, and are ruled out at once.
    if let [.., last @ Token { sort: Sort::Word, .. }] = tokens
        && !last.is_small()
        && !naming.words.contains(&last.word)
        && naming.names.last().is_none_or(|id| id.last() != Some(&last.word))
    {
        return None;
    }
    let is_joint = |token: &Token| token.is(WordClass::And) || token.after == Break::Comma;
    if tokens.iter().skip(1).any(is_joint) {
        return fit_joined(pack, thing, tokens);
    }
    let words = || tokens.iter().flat_map(|token| token.word.split(' '));
    let skipped = tokens.iter().take_while(|token| token.is(WordClass::Article)).count();
    if naming.names.iter().any(|name| {
        name.iter().eq(words()) || skipped < tokens.len() && name.iter().eq(words().skip(skipped))
    }) {
        return Some(Fit::Exact);
    }
    let mut best = None;
    for token in tokens {
        for word in token.word.split(' ') {
            let linking = [WordClass::Article, WordClass::Of, WordClass::And]
                .iter()
                .any(|&class| token.is(class));
            if naming.heads.iter().any(|head| head == word) {
                best = Some(Fit::Head);
            } else if naming.words.iter().any(|known| known == word) {
                best = best.or((!linking).then_some(Fit::Part));
            } else if !token.is(WordClass::Article) && !token.is(WordClass::One) {
                return None;
            }
        }
    }
    best
}

/// Words with "and" or a comma among them are a list, unless a name has the same words in the same
/// order, joined in the same way.
fn fit_joined(pack: &Pack, thing: Thing, tokens: &[Token]) -> Option<Fit> {
    let is_firm = |word: &&String| {
        pack.language.classes_of(word) & (WordClass::And.bit() | WordClass::Article.bit()) == 0
    };
    let typed: SmallVec<[_; 8]> = tokens.iter().map(|token| &token.word).filter(is_firm).collect();
    let has_comma = tokens.iter().skip(1).any(|token| token.after == Break::Comma);
    let identity = &pack.things[thing];
    let written = std::iter::once(&identity.name).chain(&identity.aliases);
    let fits = written.zip(&pack.naming(thing).names).filter_map(|(written, name)| {
        let has_and = || {
            written.contains('&') || name.iter().any(|word| pack.language.is(WordClass::And, word))
        };
        let is_joined = if has_comma { written.contains([',', '、', '，']) } else { has_and() };
        let name: SmallVec<[_; 8]> = name.iter().filter(is_firm).collect();
        let is_within = is_joined
            && !typed.is_empty()
            && name.windows(typed.len()).any(|words| *words == *typed);
        is_within.then_some(if name == typed { Fit::Exact } else { Fit::Head })
    });
    fits.max()
}

/// Keeps the things that pass a test, unless none does.
pub(in crate::command) fn prefer(things: &mut Things, test: impl Fn(Thing) -> bool) {
    if things.len() > 1 && things.iter().any(|&thing| test(thing)) {
        things.retain(|thing| test(*thing));
    }
}

impl Parser<'_, '_> {
    pub(in crate::command) fn in_view(&self, tokens: &[Token]) -> Things {
        self.scope
            .iter()
            .copied()
            .filter(|&thing| fit(self.pack, thing, tokens).is_some())
            .collect()
    }

    pub(in crate::command) fn names_something(&self, tokens: &[Token]) -> bool {
        self.scope.iter().any(|&thing| fit(self.pack, thing, tokens).is_some())
    }

    /// The things, wherever they are, that some words fit.
    pub(in crate::command) fn anywhere(&self, tokens: &[Token]) -> Things {
        if let [tag @ Token { sort: Sort::Tag, .. }] = tokens {
            return self.pack.thing_named(&tag.word).into_iter().collect();
        }
        let words = tokens.iter().flat_map(|token| token.word.split(' '));
        let rarest = words
            .map(|word| self.pack.things_called(word))
            .filter(|things| !things.is_empty())
            .min_by_key(|things| things.len());
        rarest
            .unwrap_or_default()
            .iter()
            .copied()
            .filter(|&thing| fit(self.pack, thing, tokens).is_some())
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

    pub(in crate::command) fn not_here(&self, thing: Thing) -> Problem {
        Problem::Say(
            if self.lit { Message::NotHereNow } else { Message::TooDark },
            thing,
            Default::default(),
        )
    }

    /// What to say of words that name nothing in view. It names only what has been seen.
    pub(in crate::command) fn missing(&self, tokens: &[Token]) -> Problem {
        let mut known = self.anywhere(tokens);
        known.retain(|thing| self.pack.is_item(*thing) && (self.context.seen)(*thing));
        match known[..] {
            [thing] => self.not_here(thing),
            _ if !self.lit => Problem::plain(Message::TooDark),
            _ => Problem::quoting(Message::NotHere, self.line.typed(tokens)),
        }
    }

    /// One of several things that some words fit, or else a question.
    pub(in crate::command) fn choose(
        &self,
        mut things: Things,
        tokens: &[Token],
        role: Role<'_>,
    ) -> Result<Thing, Problem> {
        prefer(&mut things, |thing| fit(self.pack, thing, tokens) >= Some(Fit::Head));
        if role.blank != Blank::Room {
            prefer(&mut things, |thing| self.suits(thing, role));
        }
        prefer(&mut things, |thing| fit(self.pack, thing, tokens) == Some(Fit::Exact));
        match things[..] {
            [only] => Ok(only),
            _ => Err(Problem::Ask(Question::which_thing(self, role.command, tokens, &things))),
        }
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
}
