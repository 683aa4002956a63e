use smallvec::SmallVec;

use super::lex::line::{Line, Token, opens_with};
use super::{MenuLine, Question};
use crate::game::{Action, Reader};
use crate::pack::{Message, Meta, Pack, WordClass};
use crate::value::{Thing, limits};

/// What the parser is told of the conversation so far.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) it: Thing,
    pub(crate) them: &'a [Thing],
    pub(crate) seen: &'a dyn Fn(Thing) -> bool,
}

impl Context<'_> {
    pub(crate) const NONE: Self = Self { it: Thing::NOTHING, them: &[], seen: &|_| false };
}

/// One command of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    One(Action),
    /// One action for each thing of a list, or of "all".
    Each(Vec<Action>),
    /// Walk to a room that has been visited.
    Travel(Thing),
    /// A verb such as `save`, and what was typed after it.
    Meta(Meta, String),
}

/// Why a command cannot be carried out as typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Problem {
    /// A message, with its `{item}`, `{words}` and `{list}`.
    Say(Message, Thing, [String; 2]),
    Ask(Question),
}

impl Problem {
    pub(super) fn plain(message: Message) -> Self {
        Self::Say(message, Thing::NOTHING, Default::default())
    }

    pub(super) fn quoting(message: Message, words: &str) -> Self {
        const MOST: usize = 60;
        let cut = words.char_indices().nth(MOST).map(|(at, _)| format!("{}…", &words[..at]));
        Self::Say(message, Thing::NOTHING, [cut.unwrap_or_else(|| words.to_owned()), String::new()])
    }
}

pub(super) type Parsed = Result<Command, Problem>;

#[derive(Debug)]
pub(crate) struct Reading<'l> {
    pub(crate) command: Parsed,
    /// The command as it was typed.
    pub(crate) typed: &'l str,
    /// How it was read, if that took a guess at what was meant.
    pub(crate) read_as: Option<String>,
    /// The word at which the next command starts.
    pub(crate) next: usize,
}

impl Reading<'_> {
    /// Whether the words themselves are the trouble, so that other words might do.
    pub(super) fn is_unread(&self) -> bool {
        use Message::{AboutPlayer, IsClosed, NotInside, NotYourself, NothingToActOn, RightHere};
        matches!(self.command, Err(Problem::Say(message, ..))
            if !matches!(message, NothingToActOn | AboutPlayer | NotYourself | IsClosed | NotInside | RightHere))
    }
}

/// Reads commands in one state.
pub(crate) struct Parser<'p, 'l> {
    pub(super) pack: &'p Pack,
    pub(super) reader: Reader<'p>,
    pub(super) context: Context<'p>,
    pub(super) line: &'p Line<'l>,
    pub(super) lit: bool,
    pub(super) scope: SmallVec<[Thing; 16]>,
    /// Worked out when first needed: a number or an id needs no labels.
    pub(super) menu: Option<Vec<MenuLine>>,
}

impl<'p, 'l> Parser<'p, 'l> {
    pub(crate) fn new(mut reader: Reader<'p>, context: Context<'p>, line: &'p Line<'l>) -> Self {
        let (lit, mut scope) = (reader.lit(), SmallVec::new());
        reader.world().scope(lit, &mut scope);
        Self { pack: reader.pack, reader, context, line, lit, scope, menu: None }
    }

    /// Reads the command that starts at a word of the line.
    pub(crate) fn read(&mut self, from: usize) -> Reading<'l> {
        let line = self.line;
        let rest = &line.tokens[from..];
        let whole = |command| Reading {
            command,
            typed: line.typed(rest),
            read_as: None,
            next: line.tokens.len(),
        };
        if let Some(command) = self.whole_line(rest) {
            return whole(command);
        }
        if rest.is_empty() && matches!(line.text.trim(), "?" | "？") {
            return whole(Ok(Command::Meta(Meta::Help, String::new())));
        } else if rest.is_empty() {
            return whole(Err(Problem::plain(Message::EmptyLine)));
        }
        let (length, next) = self.first_command(rest);
        let tokens = &rest[..length];
        let mut reading = Reading {
            command: self.politely(tokens),
            typed: line.typed(tokens),
            read_as: None,
            next: from + next,
        };
        if reading.is_unread()
            && !self.run_on(tokens, from, &mut reading)
            && !self.excuse(&mut reading)
        {
            self.guess(tokens, &mut reading);
        }
        if let Err(Problem::Ask(question)) = &mut reading.command {
            question.continue_with(line.typed(&rest[next..]));
        }
        reading
    }

    /// The line's command, if it is one command and needs no guess.
    pub(super) fn read_exactly(&mut self) -> Option<Command> {
        let tokens = &self.line.tokens[..];
        let single = |parser: &mut Self| {
            (!tokens.is_empty() && parser.first_command(tokens).1 == tokens.len()).then(|| {
                let (length, _) = parser.first_command(tokens);
                parser.politely(&tokens[..length])
            })
        };
        self.whole_line(tokens).or_else(|| single(self))?.ok()
    }

    /// Reads one command, and failing that reads it without its "please" and "I want to".
    pub(super) fn politely(&mut self, tokens: &[Token]) -> Parsed {
        let as_typed = self.exactly(tokens);
        let bare = if as_typed.is_ok() { tokens } else { self.without_fillers(tokens) };
        match bare.len() {
            0 if matches!(as_typed, Err(Problem::Say(Message::UnknownVerb, ..))) => {
                Err(Problem::plain(Message::EmptyLine))
            }
            length if length == 0 || length == tokens.len() => as_typed,
            _ => self.exactly(bare),
        }
    }

    pub(super) fn without_fillers<'t>(&self, mut tokens: &'t [Token]) -> &'t [Token] {
        let filler = |tokens: &[Token]| opens_with(tokens, WordClass::Filler, &self.pack.language);
        while let Some(length) = filler(tokens) {
            tokens = &tokens[length..];
        }
        while let Some(length) = (1..=tokens.len().min(3))
            .find(|&length| filler(&tokens[tokens.len() - length..]) == Some(length))
        {
            tokens = &tokens[..tokens.len() - length];
        }
        tokens
    }

    fn exactly(&mut self, tokens: &[Token]) -> Parsed {
        if tokens.len() > limits::COMMAND_WORDS {
            return Err(Problem::plain(Message::LineTooLong));
        }
        if let Some(parsed) = self.number_answer(tokens).or_else(|| self.choice_in_full(tokens)) {
            return parsed;
        }
        let parsed = self.verb(tokens);
        match parsed {
            Ok(_) => parsed,
            Err(Problem::Ask(_)) => self.choice_in_part(tokens).unwrap_or(parsed),
            Err(_) => self.choice_in_part(tokens).or_else(|| self.idiom(tokens)).unwrap_or(parsed),
        }
    }
}
