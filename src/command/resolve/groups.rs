//! Words for several things, or for a thing by something other than its name: lists, "all",
//! plurals, counts and pronouns.

use smallvec::smallvec;

use super::fit::{Fit, fit};
use super::nouns::{Role, Things, prefer};
use crate::command::lex::token::{Break, Token, opens_with};
use crate::command::parser::Parser;
use crate::command::question::Question;
use crate::command::reading::Problem;
use crate::pack::{Flag, Message, Preference, Standard, WordClass};
use crate::value::Thing;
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
        let language = &self.pack.language;
        let except = (1..tokens.len()).find_map(|at| {
            Some((at, at + opens_with(&tokens[at..], WordClass::Except, language)?))
        });
        let (wanted, left_out) =
            except.map_or((tokens, &[][..]), |(end, start)| (&tokens[..end], &tokens[start..]));
        let (mut things, mut several) = (Things::new(), false);
        for (position, member) in self.members(wanted).into_iter().enumerate() {
            let (found, group) = self.member(member, role)?;
            several |= group || position > 0;
            things.extend(
                found.into_iter().filter(|thing| !things.contains(thing)).collect::<Things>(),
            );
        }
        for member in self.members(left_out) {
            // "except key" spares every key, so there is nothing to ask.
            let mut spared = self.in_view(member);
            prefer(&mut spared, |thing| fit(self.pack, thing, member) >= Some(Fit::Head));
            if spared.is_empty() {
                spared = self.member(member, role)?.0;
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

    /// Divides a list at each "and" and comma that is not part of a name in view.
    fn members<'t>(&self, mut tokens: &'t [Token]) -> Vec<&'t [Token]> {
        let mut members = Vec::new();
        while !tokens.is_empty() {
            let is_end = |&at: &usize| {
                tokens
                    .get(at)
                    .is_none_or(|token| token.is(WordClass::And) || token.after != Break::None)
            };
            let ends = || (1..=tokens.len()).filter(is_end);
            let named = ends().take(4).filter(|&end| self.names_something(&tokens[..end])).last();
            let (member, rest) =
                tokens.split_at(named.or_else(|| ends().next()).unwrap_or(tokens.len()));
            members.push(member);
            tokens = &rest[rest.iter().take_while(|token| token.is(WordClass::And)).count()..];
        }
        members
    }

    fn member(&self, tokens: &[Token], role: Role<'_>) -> Meant {
        let found = self.in_view(tokens);
        if !found.is_empty() {
            return Ok((smallvec![self.choose(found, tokens, role)?], false));
        }
        let is_pronoun = |token: &Token| token.is(WordClass::It) || token.is(WordClass::Them);
        let is_article = |token: &&Token| token.is(WordClass::Article);
        let bare = &tokens[tokens[..tokens.len() - 1].iter().take_while(is_article).count()..];
        match bare {
            [only] if is_pronoun(only) => self.pronoun(only),
            [only] if only.is(WordClass::Me) => {
                let examining = role.verb == Standard::Examine.id();
                Err(Problem::plain(if examining {
                    Message::AboutPlayer
                } else {
                    Message::NotYourself
                }))
            }
            [all, rest @ ..] if all.is(WordClass::All) => self.all(rest, role),
            [them, all] if is_pronoun(them) && all.is(WordClass::All) => {
                if them.is(WordClass::Them) && self.context.them.len() > 1 {
                    self.pronoun(them)
                } else {
                    self.all(&[], role)
                }
            }
            [first, rest @ ..] if !rest.is_empty() && self.picks_out(first) => {
                self.picked_out(tokens, first, rest, role)
            }
            _ => {
                let mut things = self.plural(bare);
                prefer(&mut things, |thing| self.suits(thing, role));
                let several = things.len() > 1;
                if things.is_empty() { Err(self.missing(bare)) } else { Ok((things, several)) }
            }
        }
    }

    /// "all", "all of them" or "all the keys", given what follows the first word.
    fn all(&self, rest: &[Token], role: Role<'_>) -> Meant {
        let slight = |token: &&Token| {
            [WordClass::Of, WordClass::Them, WordClass::It].iter().any(|&class| token.is(class))
        };
        let rest = &rest[rest.iter().take_while(slight).count()..];
        let mut things =
            if rest.is_empty() { self.scope.iter().copied().collect() } else { self.plural(rest) };
        if things.is_empty() && !rest.is_empty() {
            return Err(self.missing(rest));
        }
        things.retain(|thing| self.is_among_all(*thing, role));
        Ok((things, true))
    }

    fn picks_out(&self, token: &Token) -> bool {
        token.is(WordClass::Any)
            || token.is(WordClass::Other)
            || self.ordinal(token).is_some()
            || self.number(std::slice::from_ref(token)).is_some()
    }

    /// "any key", "the other key", "the second key" or "two keys".
    fn picked_out(&self, tokens: &[Token], first: &Token, rest: &[Token], role: Role<'_>) -> Meant {
        let rest = &rest[usize::from(rest.len() > 1 && rest[0].is(WordClass::Of))..];
        let mut found = self.plural(rest);
        prefer(&mut found, |thing| fit(self.pack, thing, rest) >= Some(Fit::Head));
        if first.is(WordClass::Other) {
            found.retain(|thing| *thing != self.context.it);
        }
        prefer(&mut found, |thing| self.suits(thing, role));
        let counted =
            || usize::try_from(self.number(std::slice::from_ref(first))?.as_whole()?).ok();
        let (skipped, wanted) = match self.ordinal(first) {
            Some(nth) => (nth.wrapping_sub(1), 1),
            None => (0, counted().unwrap_or(1)),
        };
        let chosen: Things = found.iter().copied().skip(skipped).take(wanted).collect();
        let name = |thing: Thing| &self.pack.things[thing].name;
        let is_settled = first.is(WordClass::Any)
            || self.ordinal(first).is_some()
            || found.len() == wanted
            || found.iter().all(|&thing| name(thing) == name(found[0]));
        match chosen.len() {
            length if length < wanted.max(1) => Err(self.missing(tokens)),
            length if is_settled => Ok((chosen, length > 1)),
            _ => Err(Problem::Ask(Question::which_thing(self, role.command, tokens, &found))),
        }
    }

    /// Everything in view that the words name, with or without a plural ending on the last.
    fn plural(&self, tokens: &[Token]) -> Things {
        let (language, mut things) = (&self.pack.language, self.in_view(tokens));
        let Some((last, rest)) = tokens.split_last() else { return things };
        for stem in language
            .list(WordClass::PluralEnding)
            .iter()
            .filter_map(|ending| last.word.strip_suffix(ending.as_str()))
        {
            let singular = [rest, &[last.respelled(stem, language)]].concat();
            if things.is_empty() {
                things.extend(
                    self.scope
                        .iter()
                        .copied()
                        .filter(|&thing| fit(self.pack, thing, &singular) >= Some(Fit::Head)),
                );
            }
        }
        things
    }

    fn pronoun(&self, token: &Token) -> Meant {
        let Self { context, .. } = self;
        let several = token.is(WordClass::Them) && !context.them.is_empty();
        let meant: Things =
            if several { context.them.into() } else { context.it.some().into_iter().collect() };
        let present: Things =
            meant.iter().copied().filter(|thing| self.scope.contains(thing)).collect();
        match meant.first() {
            None => Err(Problem::quoting(
                Message::UnclearPronoun,
                self.line.typed(std::slice::from_ref(token)),
            )),
            Some(&gone) if present.is_empty() => Err(self.not_here(gone)),
            Some(_) => Ok((present, meant.len() > 1)),
        }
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
