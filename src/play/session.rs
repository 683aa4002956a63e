use std::sync::Arc;

use super::Host;
use super::history::History;
use super::host::Draws;
use super::memory::{Memory, Note, Recall};
use super::narrate::{Gap, Narrator};
use super::sentence::Sentence;
use super::step_log::StepLog;
use crate::command::{
    Command, Context, Details, Line, Parser, Problem, Question, Reading, without_ids,
};
use crate::game::{self, Event, Fault, Reader, SeededDice, State, Step};
use crate::pack::{Message, Pack};
use crate::value::{Id, Thing, limits};

/// One player's game of a pack.
#[derive(Debug)]
pub(crate) struct Session {
    pub(crate) pack: Arc<Pack>,
    pub(crate) state: State,
    pub(crate) seed: u64,
    /// When set, it collects each point that is reached and each draw.
    pub(crate) trace: Option<Vec<Event>>,
    /// When set, it collects each step that is taken.
    pub(crate) log: Option<StepLog>,
    pub(super) dice: SeededDice,
    /// The rolls of the latest step, each with its total.
    pub(super) draws: Vec<[u64; 2]>,
    /// The draws of the steps that were taken back, and the dice that will make them again.
    pub(super) put_back: Option<(Vec<Draws>, SeededDice)>,
    /// The scripted rolls that the game began with, for `restart`.
    pub(super) first_rolls: Vec<u64>,
    pub(super) memory: Memory,
    pub(super) recall: Recall,
    pub(super) question: Option<Question>,
    /// The last line from where it could not be read, for "oops".
    pub(super) failed: String,
    pub(super) history: History,
    pub(super) reply: Reply,
    pub(super) gap: Gap,
    /// Whether this line has taken a step, so that the scene's text moves on to its next variant.
    pub(super) is_fresh_turn: bool,
}

/// What a line led to.
#[derive(Debug, Default)]
pub(crate) struct Reply {
    /// The narration, with [`markup`](crate::words::markup), ending in the scene's own text.
    pub(crate) text: String,
    /// Where in the text the scene's own text starts, if the menu is to be shown.
    pub(crate) prompt: Option<usize>,
    /// Whether every command that was reached could be read. One that was refused was understood.
    pub(crate) understood: bool,
    /// Whether the game is anywhere other than where it was.
    pub(crate) changed: bool,
    /// A mistake in the pack, for which the command was taken back.
    pub(crate) fault: Option<Fault>,
    /// Whether a turn was undone or redone.
    pub(crate) rewound: bool,
    /// Whether a scene's timer had its choice taken, by the clock or by the player.
    pub(crate) took_timed_choice: bool,
    pub(crate) quit: bool,
}

#[cfg(feature = "page")]
impl Reply {
    /// Puts a paragraph before it.
    pub(crate) fn preface(&mut self, text: &str) {
        let gap = if text.is_empty() || self.text.is_empty() { "" } else { "\n\n" };
        self.text.insert_str(0, &format!("{text}{gap}"));
        self.prompt = self.prompt.map(|at| at + text.len() + gap.len());
    }
}

impl Session {
    /// A game at its starting values, to [`begin`](Self::begin) or to restore into.
    pub(crate) fn new(pack: Arc<Pack>, seed: u64, rolls: &[u64]) -> Self {
        Self {
            state: State::new(&pack),
            seed,
            trace: None,
            log: None,
            draws: Vec::new(),
            put_back: None,
            dice: SeededDice::new(seed, rolls),
            first_rolls: rolls.to_vec(),
            memory: Memory::new(&pack),
            recall: Recall::default(),
            question: None,
            failed: String::new(),
            history: History::default(),
            reply: Reply::default(),
            gap: Gap::default(),
            is_fresh_turn: false,
            pack,
        }
    }

    /// Runs the opening. After a fault there is no game to play.
    pub(crate) fn begin(&mut self) -> Result<Reply, Fault> {
        self.open()?;
        self.reply.understood = true;
        Ok(self.finish(true))
    }

    pub(super) fn open(&mut self) -> Result<(), Fault> {
        let pack = Arc::clone(&self.pack);
        let header = &pack.header;
        self.narrate(|narrator, reader| {
            narrator.heading(&header.title);
            if let Some(author) = &header.author {
                narrator.line(reader, Message::Byline.words(author))?;
            }
            narrator.space();
            Ok(())
        });
        self.draws.clear();
        let (mut narrator, state, dice) = self.parts();
        if let Step::Fault(fault) = game::begin(&pack, state, dice, &mut narrator) {
            return Err(fault);
        }
        if let Some(log) = &mut self.log {
            log.add(None, &self.draws, &pack, &self.state);
        }
        self.state.commit();
        (self.reply.changed, self.is_fresh_turn) = (true, true);
        self.notice_surroundings();
        self.hear(0, None);
        Ok(())
    }

    pub(crate) fn reader(&mut self) -> Reader<'_> {
        Reader { pack: &self.pack, state: &mut self.state }
    }

    pub(super) fn parts(&mut self) -> (Narrator<'_>, &mut State, &mut SeededDice) {
        let narrator = Narrator {
            out: &mut self.reply.text,
            gap: &mut self.gap,
            memory: &mut self.memory,
            trace: self.trace.as_mut(),
            draws: &mut self.draws,
            seed: self.seed,
            advance_variants: true,
            passing: false,
            rules_spoke: false,
            tries: Vec::new(),
            steps_left: limits::STEPS,
        };
        (narrator, &mut self.state, &mut self.dice)
    }

    /// Adds to the reply outside a step. A fault here is shown, but there is nothing to take back.
    pub(super) fn narrate<T: Default>(
        &mut self,
        tell: impl FnOnce(&mut Narrator<'_>, &mut Reader<'_>) -> Result<T, Fault>,
    ) -> T {
        let pack = Arc::clone(&self.pack);
        let (mut narrator, state, _) = self.parts();
        tell(&mut narrator, &mut Reader { pack: &pack, state }).unwrap_or_else(|fault| {
            self.reply.fault.get_or_insert(fault);
            T::default()
        })
    }

    pub(super) fn say<'s>(&mut self, sentence: impl Into<Sentence<'s>>) {
        self.narrate(|narrator, reader| narrator.line(reader, sentence));
    }

    /// One of the engine's sentences in the pack's words, with [`markup`](crate::words::markup).
    pub(crate) fn message<'s>(&mut self, sentence: impl Into<Sentence<'s>>) -> String {
        self.narrate(|narrator, reader| {
            narrator.advance_variants = false;
            narrator.words(reader, sentence)
        })
    }

    pub(super) fn notice_surroundings(&mut self) {
        let mut reader = Reader { pack: &self.pack, state: &mut self.state };
        let (lit, mut things) = (reader.lit(), smallvec::SmallVec::<[Thing; 16]>::new());
        reader.world().scope(lit, &mut things);
        let here = reader.state.here();
        for thing in things {
            let place = if reader.world().has(thing) { Thing::PLAYER } else { here };
            self.memory.see(&self.pack, thing, place);
        }
        if lit && here != Thing::NOTHING {
            self.memory.note(&self.pack, Note::Seen(here));
        }
    }

    pub(super) fn parse<'l, T>(
        &mut self,
        line: &Line<'l>,
        read: impl FnOnce(&mut Parser<'_, 'l>) -> T,
    ) -> T {
        let seen = |thing| self.memory.has_seen(thing);
        let last_place = |thing: Thing| self.memory.last_places[thing.index()];
        let Recall { it, earlier, them, .. } = &self.recall;
        let context = Context { it: *it, earlier, them, seen: &seen, last_place: &last_place };
        read(&mut Parser::new(Reader { pack: &self.pack, state: &mut self.state }, context, line))
    }

    /// Plays one typed line.
    pub(crate) fn send(&mut self, typed: &str, host: &mut dyn Host) -> Reply {
        // A fault left over from drawing the status line or the menu is not reported for this line.
        (self.reply.understood, self.reply.fault) = (true, None);
        match (Line::new(typed, &self.pack.language), self.question.take()) {
            (Err(why), _) => self.explain(Problem::plain(why)),
            (Ok(line), None) if self.failed.is_empty() => self.run(&line, host),
            (Ok(line), None) => {
                let failed = std::mem::take(&mut self.failed);
                let mended = self.parse(&line, |parser| parser.correcting(&failed));
                let mended =
                    mended.as_deref().and_then(|text| Line::new(text, &self.pack.language).ok());
                self.run(mended.as_ref().unwrap_or(&line), host);
            }
            (Ok(line), Some(question)) => {
                let heap = self.state.heap.mark();
                let answered = self.parse(&line, |parser| parser.answering(&question));
                self.state.heap.truncate(heap);
                let answered =
                    answered.as_deref().and_then(|text| Line::new(text, &self.pack.language).ok());
                // Only saving leaves the question open, since the save should hold it.
                self.question = answered.is_none().then_some(question);
                self.run(answered.as_ref().unwrap_or(&line), host);
            }
        }
        let show_menu = self.reply.understood || self.reply.changed;
        self.finish(show_menu && !self.reply.quit)
    }

    /// Carries out a line's commands until one fails.
    fn run(&mut self, line: &Line<'_>, host: &mut dyn Host) {
        let mut from = 0;
        loop {
            let (heap, changed) = (self.state.heap.mark(), std::mem::take(&mut self.reply.changed));
            let reading = self.parse(line, |parser| parser.read(from));
            if matches!(reading.command, Err(Problem::Say(..))) {
                line.rest(from).clone_into(&mut self.failed);
            }
            from = reading.next;
            let succeeded =
                self.obey_through_implied(&reading).unwrap_or_else(|| self.obey(reading, host));
            // Nothing refers to the texts and lists of a command that changed nothing.
            if !self.reply.changed {
                self.state.heap.truncate(heap);
            }
            self.reply.changed |= changed;
            if !succeeded || !line.goes_on(from) {
                return;
            }
            if self.reply.text.len() > crate::value::limits::OUTPUT_BYTES {
                return self.say(Message::LineTooLong);
            }
            self.gap = Gap::Paragraph;
        }
    }

    /// Says whether the rest of the line should be carried out.
    pub(super) fn obey(
        &mut self,
        Reading { command, typed, read_as, .. }: Reading<'_>,
        host: &mut dyn Host,
    ) -> bool {
        let is_saving = matches!(command, Ok(Command::Meta(crate::pack::Meta::Save, _)));
        self.question.take_if(|_| !is_saving);
        match command {
            Ok(Command::Meta(verb, argument)) => {
                read_as.inspect(|read_as| self.say(Message::ReadAs.words(read_as)));
                self.meta(verb, &argument, typed, host)
            }
            _ if self.state.ending().is_some() => {
                self.reply.understood = false;
                self.say(Message::GameOver);
                self.say(Message::AfterEnding);
                false
            }
            Ok(command) => self.act(&command, typed, read_as.as_deref()),
            Err(problem) => {
                self.explain(problem);
                false
            }
        }
    }

    pub(super) fn explain(&mut self, problem: Problem) {
        // These messages describe the world, so the command counts as understood.
        self.reply.understood &= matches!(
            problem,
            Problem::Say(
                Message::AboutPlayer | Message::IsClosed | Message::NotInside | Message::RightHere,
                ..
            )
        );
        let in_scene = self.state.scene().is_some() && self.state.ending().is_none();
        match problem {
            Problem::Say(message, Details { item, words, list }) => {
                let has_menu = !self.reader().menu().is_empty();
                let redundant = in_scene
                    && (message == Message::EmptyLine
                        || message == Message::NoSuchChoice && !has_menu);
                if !redundant {
                    self.narrate(|narrator, reader| {
                        narrator.line(reader, message.item(item).words(&words).list(&list))
                    });
                }
                if in_scene && message != Message::DidYouMean && !self.reply.understood {
                    self.say_what_is_valid();
                }
            }
            Problem::Ask(question) => {
                self.narrate(|narrator, reader| {
                    let mut options = Vec::new();
                    for option in &question.options {
                        options.push(narrator.words(
                            reader,
                            Message::Option.number(option.number).words(&option.label),
                        )?);
                    }
                    let list = narrator.list(reader, &options, Message::ListOr)?;
                    let before = without_ids(reader.pack, question.before.trim());
                    narrator.line(reader, question.message().words(&before).list(&list))
                });
                self.question = Some(question);
            }
        }
    }

    /// Ends the reply with the scene's own text, if its menu is to follow.
    pub(super) fn finish(&mut self, show_menu: bool) -> Reply {
        if let Some(scene) =
            self.state.scene().filter(|_| show_menu && self.state.ending().is_none())
        {
            // A question with no text of its own would otherwise answer `look` with nothing at all.
            let waiting = &self.pack.scenes[scene];
            if self.reply.text.is_empty() && waiting.text.is_none() && waiting.choices.is_empty() {
                self.say_what_is_valid();
            }
            self.reply.prompt = Some(self.reply.text.len());
            let start = self.reply.text.len();
            let (text, advance_variants) = (self.pack.scenes[scene].text, self.is_fresh_turn);
            // The line before a story's menu has just been said, unless the player is looking again.
            let reminder = self.pack.scenes[scene].story_menu().and_then(|menu| menu.reminder);
            let reminder = reminder.filter(|_| !self.is_fresh_turn);
            self.narrate(|narrator, reader| {
                narrator.advance_variants = advance_variants;
                narrator.space();
                reminder
                    .into_iter()
                    .chain(text)
                    .try_for_each(|text| narrator.paragraph(reader, text))
            });
            self.hear(start, None);
        }
        if !self.reply.quit && self.has_run_out() {
            self.say(Message::MenuRunOut);
        }
        (self.gap, self.is_fresh_turn) = (Gap::default(), false);
        let next = Reply { text: String::with_capacity(512), ..Reply::default() };
        std::mem::replace(&mut self.reply, next)
    }
}

#[cfg(test)]
impl Session {
    /// Forgets the lines so far, so that the next is read on its own, and scripts its rolls.
    pub(crate) fn start_afresh(&mut self, rolls: impl Iterator<Item = u64>) {
        (self.question, self.recall) = (None, Recall::default());
        self.failed.clear();
        self.history.done.clear();
        self.dice.rolls.clear();
        self.dice.rolls.extend(rolls);
    }

    pub(crate) fn rolls_left(&self) -> usize {
        self.dice.rolls.len()
    }
}
