//! Finds the things that a list of noun phrases stands for: names, "all", plurals and counts.

use smallvec::smallvec;

use super::fit::{Fit, fit};
use super::nouns::{Role, Things, prefer};
use crate::command::lex::token::Token;
use crate::command::parser::Parser;
use crate::command::question::Question;
use crate::command::reading::Problem;
use crate::command::syntax::noun_phrases::{NounPhrase, Selector};
use crate::pack::{Flag, Message, Naming, Preference, Standard, WordClass};
use crate::value::{Number, Thing};
use crate::words::Blank;

/// Some things, and whether the words were for several.
pub(in crate::command) type Meant = Result<(Things, bool), Problem>;

impl Parser<'_, '_> {
    /// A name, a list of names, or "all" with its exceptions. Says too whether it meant several.
    pub(in crate::command) fn things(&self, tokens: &[Token], role: Role<'_>) -> Meant {
        let found = self.in_view(tokens);
        if !found.is_empty() {
            return Ok((smallvec![self.choose(found, tokens, role)?], false));
        }
        // "salt and vinegar" may be a name that is elsewhere, but the words are read as a list first.
        self.listed_things(tokens, role).map_err(|problem| match problem {
            Problem::Say(Message::NotHere, _) => self.seen_elsewhere(tokens).unwrap_or(problem),
            _ => problem,
        })
    }

    fn listed_things(&self, tokens: &[Token], role: Role<'_>) -> Meant {
        let phrases = self.noun_phrases(tokens).ok_or_else(|| self.misread(tokens, role))?;
        let (mut things, mut several) = (Things::new(), phrases.wanted.len() > 1);
        for phrase in &phrases.wanted {
            let (found, group) = self.noun_phrase(tokens, phrase, role)?;
            several |= group;
            things.extend(
                found.into_iter().filter(|thing| !things.contains(thing)).collect::<Things>(),
            );
        }
        for phrase in &phrases.left_out {
            // "except key" spares every key, so there is nothing to ask.
            let name = &tokens[phrase.head.clone()];
            let mut spared = if phrase.place.is_none() { self.plural(name) } else { Things::new() };
            prefer(&mut spared, |thing| self.fit(thing, name) >= Some(Fit::Head));
            if spared.is_empty() {
                spared = self.noun_phrase(tokens, phrase, role)?.0;
            }
            things.retain(|thing| !spared.contains(thing));
        }
        if things.is_empty() && !self.lit && role.verb == Standard::Take.id() {
            return Err(Problem::plain(Message::TooDark));
        } else if things.is_empty() {
            let verb = self.pack.verbs[role.verb].patterns[0]
                .written
                .split('{')
                .next()
                .unwrap_or_default();
            return Err(Problem::quoting(Message::NothingToActOn, verb.trim()));
        }
        Ok((things, several))
    }

    fn noun_phrase(&self, tokens: &[Token], phrase: &NounPhrase, role: Role<'_>) -> Meant {
        let (head, name) = (&tokens[phrase.head.clone()], &tokens[phrase.name.clone()]);
        let mut found = match phrase.selector {
            Selector::Player if role.verb == Standard::Examine.id() => {
                return Err(Problem::plain(Message::AboutPlayer));
            }
            Selector::Player => return Err(Problem::plain(Message::NotYourself)),
            Selector::Pronoun(at) => self.referents(&tokens[at], role)?,
            Selector::AllOf(at)
                if tokens[at].is(WordClass::Them) && self.context.them.len() > 1 =>
            {
                return Ok((self.referents(&tokens[at], role)?, true));
            }
            _ if name.is_empty() => self.scope.iter().copied().collect(),
            _ => Some(self.plural(name))
                .filter(|found| !found.is_empty())
                .ok_or_else(|| self.misread(name, role))?,
        };
        if let Some(at) = phrase.owner {
            let (world, owners) = (self.reader.world(), self.owners(&tokens[at]));
            prefer(&mut found, |thing| world.surroundings(thing).any(|it| owners.contains(&it)));
        }
        let role = self.keep_those_in_place(&mut found, tokens, phrase, role)?;
        match phrase.selector {
            Selector::All | Selector::AllOf(_) => {
                found.retain(|thing| self.is_among_all(*thing, role));
                Ok((found, true))
            }
            Selector::Name if self.names_something(name) => {
                Ok((smallvec![self.choose(found, name, role)?], false))
            }
            Selector::Pronoun(at) => {
                let several = tokens[at].is(WordClass::Them) && self.context.them.len() > 1;
                Ok((found, several))
            }
            Selector::Name | Selector::Player => {
                prefer(&mut found, |thing| self.suits(thing, role));
                let several = found.len() > 1;
                Ok((found, several))
            }
            Selector::Count(_) | Selector::Ordinal(_) | Selector::Whichever | Selector::Other => {
                prefer(&mut found, |thing| self.fit(thing, name) >= Some(Fit::Head));
                let chosen = self.picked_out(found, tokens, phrase.selector, head, role)?;
                let several = chosen.len() > 1;
                Ok((chosen, several))
            }
        }
    }

    /// Narrows "the key in the box" to what is in the box. For `take`, the box is then the source.
    fn keep_those_in_place<'t>(
        &self,
        found: &mut Things,
        tokens: &[Token],
        phrase: &NounPhrase,
        mut role: Role<'t>,
    ) -> Result<Role<'t>, Problem> {
        let Some(place) = phrase.place.clone() else { return Ok(role) };
        let (whole, place) = (&tokens[phrase.head.start..place.end], &tokens[place]);
        let world = self.reader.world();
        if self.is_here(place) && !self.names_something(place) {
            found.retain(|thing| world.state.place(*thing) == world.state.here());
        } else {
            let examining = Role { verb: Standard::Examine.id(), other: Thing::NOTHING, ..role };
            let (holders, _) = self.things(place, examining)?;
            found.retain(|thing| world.surroundings(*thing).any(|it| holders.contains(&it)));
            if self.pack.verbs[role.verb].ignores_other() && role.other == Thing::NOTHING {
                role.other = holders[0];
            }
        }
        // "rub the key on the box" says what to do with the key, and not where it is.
        if !self.reads_places || found.is_empty() && phrase.selector != Selector::All {
            return Err(self.suggesting(&tokens[phrase.head.clone()], whole, role));
        }
        Ok(role)
    }

    /// "any key", "the other key", "the second key" or "two keys".
    fn picked_out(
        &self,
        mut found: Things,
        tokens: &[Token],
        selector: Selector,
        head: &[Token],
        role: Role<'_>,
    ) -> Result<Things, Problem> {
        if selector == Selector::Other && found.len() > 1 {
            found.retain(|thing| *thing != self.context.it);
        } else if selector == Selector::Other && found[0] == self.context.it {
            return Err(Problem::plain(Message::TooFew));
        }
        prefer(&mut found, |thing| self.suits(thing, role));
        let (skipped, wanted) = match selector {
            Selector::Ordinal(at) => (self.ordinal(&tokens[at]).unwrap_or(0).wrapping_sub(1), 1),
            Selector::Count(at) => {
                let count = self.number(&tokens[at..=at]).and_then(Number::as_whole);
                let count = count.and_then(|it| usize::try_from(it).ok()).filter(|&it| it > 0);
                (0, count.ok_or(Problem::plain(Message::NotANumber))?)
            }
            _ => (0, 1),
        };
        let chosen: Things = found.iter().copied().skip(skipped).take(wanted).collect();
        let is_settled = matches!(selector, Selector::Whichever | Selector::Ordinal(_))
            || found.len() == wanted
            || found.iter().all(|&thing| self.name(thing) == self.name(found[0]));
        if chosen.len() < wanted {
            Err(Problem::plain(Message::TooFew))
        } else if is_settled {
            Ok(chosen)
        } else {
            Err(Problem::Ask(Question::which_thing(self, role.command, head, &found)))
        }
    }

    /// Everything in view that the words name, as they stand or with one of them made singular.
    pub(in crate::command) fn plural(&self, tokens: &[Token]) -> Things {
        let (language, mut things) = (&self.pack.language, self.in_view(tokens));
        for (at, token) in tokens.iter().enumerate().rev() {
            for word in language.singulars(&token.word) {
                let is_known =
                    !(self.pack.things_called(&word).is_empty() && self.renamed.is_empty());
                if things.is_empty() && is_known {
                    let mut singular = tokens.to_vec();
                    singular[at] = token.respelled(&word, language);
                    let fits = |&thing: &Thing| self.fit(thing, &singular) >= Some(Fit::Head);
                    things.extend(self.scope.iter().copied().filter(fits));
                }
            }
        }
        if things.is_empty() {
            things
                .extend(self.scope.iter().copied().filter(|&it| self.fits_plural_name(it, tokens)));
        }
        things
    }

    fn fits_plural_name(&self, thing: Thing, tokens: &[Token]) -> bool {
        let (identity, language) = (&self.pack.things[thing], &self.pack.language);
        identity.plural_name.as_ref().is_some_and(|plural| {
            fit(language, &Naming::of(plural, identity, language), tokens) >= Some(Fit::Head)
        })
    }

    fn is_among_all(&self, thing: Thing, role: Role<'_>) -> bool {
        let (world, item) = (self.reader.world(), self.pack.item(thing));
        let held = world.state.place(thing) == Thing::PLAYER && !world.flag(Flag::Worn, thing);
        let verb = &self.pack.verbs[role.verb];
        if verb.is(Standard::Take) {
            !item.fixed
                && self.suits(thing, role)
                && (role.other != Thing::NOTHING || self.is_outside_portables(thing))
        } else if matches!(verb.preference(Blank::Item), Preference::Carried) {
            held && !item.fixed && thing != role.other
        } else {
            !item.scenery && self.suits(thing, role)
        }
    }

    /// What is inside something portable comes along with it, and is not taken out.
    fn is_outside_portables(&self, thing: Thing) -> bool {
        self.reader
            .world()
            .surroundings(thing)
            .all(|outer| !self.pack.is_item(outer) || self.pack.item(outer).fixed)
    }
}
