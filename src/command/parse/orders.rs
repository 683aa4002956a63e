//! Reads what follows "guard," or "tell the guard to" as something for the guard to do.

use crate::command::lex::token::Token;
use crate::command::parser::Parser;
use crate::command::reading::{Command, Parsed, Problem};
use crate::command::resolve::nouns::Role;
use crate::game::{Action, Invocation};
use crate::pack::{Message, Standard};
use crate::value::{OrderedSet, Thing};
use crate::words::Blank;

impl Parser<'_, '_> {
    /// `None` if the addressee is no person, or if the clause is better taken as something to say.
    pub(super) fn order(
        &mut self,
        command: &[Token],
        addressee: &[Token],
        clause: &[Token],
    ) -> Option<Parsed> {
        if self.pack.people.is_empty() {
            return None;
        }
        let verb = Standard::Examine.id();
        let role = Role { verb, blank: Blank::Item, command, other: Thing::NOTHING };
        let person = match self.things(addressee, role) {
            Ok((people, _)) if people.len() > 1 => {
                return Some(Err(Problem::plain(Message::OneAtATime)));
            }
            Ok((people, _)) => people[0],
            Err(problem) => return Some(Err(problem)),
        };
        self.pack.pronoun(person)?;

        self.is_order = true;
        let parsed = self.verb(clause);
        self.is_order = false;
        match parsed {
            Ok(asked) => self.ordered(person, asked, clause),
            Err(Problem::Ask(mut question)) => {
                let opening = command[0].bytes.start..clause[0].bytes.start;
                question.before.insert_str(0, &self.line.as_read(command, opening));
                Some(Err(Problem::Ask(question)))
            }
            // "guard, tell me about the hat" and "guard, the hat" are questions.
            Err(Problem::Say(Message::NotYourself | Message::AboutPlayer, _)) => None,
            Err(_)
                if self.raises_topic(person, clause) && !self.is_command_word(&clause[0].word) =>
            {
                None
            }
            Err(problem) => (self.is_command_word(&clause[0].word)
                || self.is_misspelt_verb(&clause[0]))
            .then_some(Err(problem)),
        }
    }

    fn ordered(&self, person: Thing, asked: Command, clause: &[Token]) -> Option<Parsed> {
        let pack = self.pack;
        let going =
            |room| Invocation { room, ..Invocation::standard(Standard::Go, Thing::NOTHING) };
        let invocation = |action| match action {
            Action::Do(invocation) => Some(invocation),
            Action::Go(way) => pack.room(self.reader.state.here().some()?).exit(way)?.to.map(going),
            Action::Choose(..) | Action::Answer(_) => None,
        };
        let (asked, is_list): (Option<Vec<_>>, _) = match asked {
            Command::One(action) => (invocation(action).map(|it| vec![it]), false),
            Command::Each(actions) => (actions.into_iter().map(invocation).collect(), true),
            Command::Travel(room) => (Some(vec![going(room)]), false),
            Command::Meta(..) => return None,
        };
        let Some(asked) = asked else { return Some(Err(Problem::plain(Message::NoWay))) };
        let orders: OrderedSet<_> =
            asked.iter().filter_map(|it| it.ordered(pack, person)).collect();
        let is_ruled = pack.verbs[orders.first()?.verb].order?.is_ruled;
        let is_remark = asked[0].item == Thing::NOTHING
            && (self.raises_topic(person, clause)
                || ["hello", "yes", "no", "sorry"].contains(&&*pack.verbs[asked[0].verb].key.id));
        if is_remark && !is_ruled {
            return None;
        }
        let actions: Vec<_> = orders.into_iter().map(Action::Do).collect();
        let is_list = is_list && actions[0] != actions[actions.len() - 1];
        Some(Ok(if is_list { Command::Each(actions) } else { Command::One(actions[0]) }))
    }

    /// Whether the words hold a phrase of one of the person's topics.
    fn raises_topic(&self, person: Thing, tokens: &[Token]) -> bool {
        let topics = &self.pack.topics;
        let words: Vec<_> = tokens.iter().map(|token| token.word.clone()).collect();
        let own = || topics.all.iter().filter(|it| it.owner == person).flat_map(|it| &it.phrases);
        topics.phrases_in(&words).any(|phrase| own().any(|(_, own)| *own == phrase))
    }
}
