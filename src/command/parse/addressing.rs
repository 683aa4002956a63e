//! Commands that speak to someone.

use super::blanks::Filling;
use crate::command::lex::token::Token;
use crate::command::parser::Parser;
use crate::command::question::Question;
use crate::command::reading::{Command, Parsed, Problem, Reading};
use crate::game::{Action, Invocation};
use crate::value::{Thing, VerbId};
use crate::words::{Blank, Blanks, Piece};

impl Parser<'_, '_> {
    /// "guard, open the gate" is an order, and "guard, hello" is "say hello to guard".
    pub(super) fn addressed(
        &mut self,
        command: &[Token],
        addressee: &[Token],
        clause: &[Token],
    ) -> Option<Parsed> {
        if let Some(order) = self.order(command, addressee, clause) {
            return Some(order);
        }
        let ask = self.asking_verb().filter(|_| !self.is_list(addressee, clause))?;
        let mut filling = Filling::default();
        (filling[Blank::Item as usize], filling[Blank::Topic as usize]) = (addressee, clause);
        Some(self.fill(ask, command, &filling))
    }

    /// Whether the words are two things, as in "lamp, key", and not someone and a topic.
    fn is_list(&self, first: &[Token], second: &[Token]) -> bool {
        self.names_something(second) && !self.in_view(first).iter().any(|&it| self.is_someone(it))
    }

    fn asking_verb(&self) -> Option<VerbId> {
        let (pack, form) = (self.pack, Blanks::default().with(Blank::Item).with(Blank::Topic));
        let (ask, verb) = pack.verbs.entries().find(|(_, verb)| verb.key.id == "ask")?;
        (verb.forms.contains(&form) && pack.allows_verb(self.reader.state, ask)).then_some(ask)
    }

    /// "ask about the radio" is put to the one person in view, or else asks who is meant. Says
    /// whether the command was of that kind.
    pub(super) fn supply_listener(&mut self, tokens: &[Token], reading: &mut Reading<'_>) -> bool {
        let Some((verb, gap, start)) = self.pattern_lacking_item(tokens) else { return false };
        let is_asking = |ask| verb == ask || self.pack.verbs[verb].fallback == Some(ask);
        let mut people = self.scope.iter().copied().filter(|&thing| self.is_someone(thing));
        match (people.next(), people.next()) {
            (Some(listener), None) if self.asking_verb().is_some_and(is_asking) => {
                let topic = Some(self.topic(&tokens[start..]));
                let invocation = Invocation::new(verb, listener, Thing::NOTHING);
                let command = Command::One(Action::Do(Invocation { topic, ..invocation }));
                reading.read_as = Some(self.shown(&command, tokens));
                reading.command = Ok(command);
            }
            _ => {
                let [before, after] =
                    [&tokens[..gap], &tokens[gap..]].map(|it| self.line.typed(it));
                reading.command = Err(Problem::Ask(Question::between(before, after)));
            }
        }
        true
    }

    /// The verb of a pattern such as "ask {item} about {topic}" that fits but for its item, with
    /// the positions at which the item is missing and the topic starts.
    fn pattern_lacking_item(&self, tokens: &[Token]) -> Option<(VerbId, usize, usize)> {
        let pack = self.pack;
        pack.lexicon.patterns_opening(&tokens.first()?.word).iter().find_map(|&(verb, pattern)| {
            let pattern = &pack.verbs[verb].patterns[pattern];
            let gap = pattern.pieces.iter().position(|it| *it == Piece::Blank(Blank::Item))?;
            let start = pattern.words().count();
            let fits = pattern.blanks.count() == 2
                && pattern.pieces.last() == Some(&Piece::Blank(Blank::Topic))
                && (gap + 1..tokens.len()).contains(&start)
                && pattern.words().eq(tokens[..start].iter().map(|token| &token.word))
                && pack.allows_verb(self.reader.state, verb);
            fits.then_some((verb, gap, start))
        })
    }
}
