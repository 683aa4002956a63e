//! Turns the words in a pattern's blanks into a command.

use crate::command::lex::token::{Token, TokenKind};
use crate::command::parser::Parser;
use crate::command::reading::{Command, Parsed, Problem};
use crate::command::resolve::groups::Meant;
use crate::command::resolve::nouns::Role;
use crate::game::{Action, Invocation};
use crate::pack::{Lock, Message, Standard};
use crate::value::{Thing, Value, VerbId};
use crate::words::Blank;

/// The words in each blank, by [`Blank`].
pub(super) type Filling<'t> = [&'t [Token]; Blank::ALL.len()];

impl Parser<'_, '_> {
    pub(super) fn fill(
        &mut self,
        verb: VerbId,
        command: &[Token],
        filling: &Filling<'_>,
    ) -> Parsed {
        let typed =
            |blank: Blank| Some(filling[blank as usize]).filter(|tokens| !tokens.is_empty());
        let role = |blank| Role { verb, blank, command, other: Thing::NOTHING };
        let definition = &self.pack.verbs[verb];
        let mut invocation = Invocation { verb, ..Invocation::default() };
        if let Some(tokens) = typed(Blank::Number) {
            invocation.number =
                Some(self.number(tokens).ok_or(Problem::plain(Message::NotANumber))?.value());
        }
        if let Some(meta) = definition.meta() {
            let count = invocation.number.map(|number| number.number().to_string());
            let name = typed(Blank::Topic).map(|tokens| self.line.verbatim(tokens));
            return Ok(Command::Meta(meta, count.or(name).unwrap_or_default()));
        }
        if let Some(tokens) = typed(Blank::Direction) {
            let direction = self.exit_called(tokens).or_else(|| {
                self.directions(tokens).iter().copied().find(|way| way.opposite().is_some())
            });
            return direction
                .map(|direction| Command::One(Action::Go(direction)))
                .ok_or(Problem::plain(Message::NoWay));
        }
        if let Some(tokens) = typed(Blank::Room) {
            if verb == Standard::Go.id() {
                return self.go_to(tokens, role(Blank::Room));
            }
            invocation.room = self.room(tokens, role(Blank::Room))?;
        }
        let items = match typed(Blank::Item) {
            Some(tokens) => {
                Some(self.items(&mut invocation, tokens, typed(Blank::Other), role(Blank::Item))?)
            }
            None => None,
        };
        if let Some(tokens) = typed(Blank::Topic) {
            invocation.topic = Some(self.topic(tokens));
        }
        match items {
            Some((items, true)) => items
                .into_iter()
                .map(|item| self.action(Invocation { item, ..invocation }))
                .collect::<Result<_, _>>()
                .map(Command::Each),
            Some((items, false)) => {
                self.action(Invocation { item: items[0], ..invocation }).map(Command::One)
            }
            None => self.action(invocation).map(Command::One),
        }
    }

    /// The text of a topic. It keeps its "please" only if the pack looks for that, as in "pretty please".
    pub(super) fn topic(&mut self, tokens: &[Token]) -> Value {
        let (pack, subject, mut text) =
            (self.pack, self.subject(tokens), self.line.verbatim(tokens));
        let is_expected =
            |&known: &Value| pack.language.is_same_answer(pack.heap.text(known), &text);
        if subject.len() < tokens.len() && !pack.offered.texts.iter().any(is_expected) {
            text = self.line.verbatim(subject);
        }
        self.reader.state.heap.add_text(&text)
    }

    /// The things that an invocation is done to. It also fills in the invocation's other thing.
    fn items(
        &self,
        invocation: &mut Invocation,
        tokens: &[Token],
        other: Option<&[Token]>,
        role: Role<'_>,
    ) -> Meant {
        let Some(other) = other else { return self.things(tokens, role) };
        // In "take all from the box except the key", the exception is to the first blank.
        let may_except = other.len() > 2 && tokens[0].bytes.start < other[0].bytes.start;
        if let Some(at) = may_except.then(|| self.noun_phrases(other)?.except).flatten() {
            return self.items(
                invocation,
                &[tokens, &other[at..]].concat(),
                Some(&other[..at]),
                role,
            );
        }
        let verb = &self.pack.verbs[invocation.verb];
        match self.things(other, Role { blank: Blank::Other, ..role }) {
            Ok((things, _)) if things.len() == 1 => invocation.other = things[0],
            Ok(_) => return Err(Problem::plain(Message::OneAtATime)),
            Err(Problem::Say(Message::NotYourself, _)) if self.is_order => {}
            Err(Problem::Say(..))
                if (verb.ignores_other() || verb.is(Standard::Put)) && self.is_here(other) =>
            {
                if verb.is(Standard::Put) {
                    invocation.verb = Standard::Drop.id();
                }
            }
            // If both blanks have a problem, the first blank's is reported, unless it is only a
            // question and the second names nothing.
            Err(problem) => {
                return Err(match (self.things(tokens, role), problem) {
                    (Ok(_), problem)
                    | (Err(Problem::Ask(_)), problem @ Problem::Say(..))
                    | (Err(problem), _) => problem,
                });
            }
        }
        if verb.ignores_other()
            && invocation.other != Thing::NOTHING
            && self.reader.world().is_closed(invocation.other)
        {
            return Err(Problem::about(Message::IsClosed, invocation.other));
        }
        self.things(tokens, Role { verb: invocation.verb, other: invocation.other, ..role })
    }

    fn action(&mut self, mut invocation: Invocation) -> Result<Action, Problem> {
        let pack = self.pack;
        if invocation.verb == Standard::Go.id() {
            let exits = pack.exits_of(self.reader.state.here());
            let through = exits.iter().find(|exit| exit.lock == Some(Lock::Door(invocation.item)));
            return through
                .map(|exit| Action::Go(exit.direction))
                .ok_or(Problem::plain(Message::NoWay));
        }
        if pack.verbs[invocation.verb].ignores_other() && invocation.other != Thing::NOTHING {
            let holder = std::mem::take(&mut invocation.other);
            if !self.reader.world().surroundings(invocation.item).any(|outer| outer == holder) {
                return Err(Problem::about(Message::NotInside, invocation.item));
            }
        }
        Ok(Action::Do(invocation))
    }

    /// `#take #brass_key`: an action by ids alone, for when the pack's words hide each other.
    /// The things come first, then a number, then a quoted topic. `#go 2` is this room's second exit.
    pub(super) fn by_ids(&mut self, tokens: &[Token]) -> Option<Parsed> {
        let (pack, state) = (self.pack, &*self.reader.state);
        let (verb, definition) = pack.verbs.entries().find(|(id, verb)| {
            verb.key.id == tokens[0].word && !verb.is_meta() && pack.allows_verb(state, *id)
        })?;
        if verb == Standard::Go.id() {
            let position = self.number(&tokens[1..])?.as_whole()?.checked_sub(1)?;
            let exit =
                pack.room(state.here().some()?).exits.get(usize::try_from(position).ok()?)?;
            return Some(Ok(Command::One(Action::Go(exit.direction))));
        }
        let (mut filling, mut blanks) = (Filling::default(), crate::words::Blanks::default());
        for token in &tokens[1..] {
            let blank = match token.kind {
                TokenKind::Id
                    if pack.thing_named(&token.word).is_some_and(|thing| pack.is_room(thing)) =>
                {
                    Blank::Room
                }
                TokenKind::Id if blanks.has(Blank::Item) => Blank::Other,
                TokenKind::Id => Blank::Item,
                TokenKind::Number => Blank::Number,
                TokenKind::Quoted => Blank::Topic,
                TokenKind::Word | TokenKind::Comma | TokenKind::Stop => return None,
            };
            (filling[blank as usize], blanks) = (std::slice::from_ref(token), blanks.with(blank));
        }
        definition.forms.contains(&blanks).then(|| self.fill(verb, tokens, &filling))
    }
}
