//! A game written down so that it can be played again exactly: a bug report, or an author's test.
//! The format is described in `docs/testing.md`, and is kept for good.

mod outside;
mod read;
mod record;
mod replay;
mod write;

pub(crate) use record::Recorder;
pub(crate) use replay::Difference;

use crate::load::Override;
use outside::Answer;

/// The transcript format that this version writes, and the newest that it reads.
const FORMAT: u64 = 1;

/// What starts a command, a comment, a note, a fault and an escaped line, in that order.
const SIGNS: [char; 5] = ['>', '#', '@', '!', '\\'];

/// Its text is given by `to_string`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Transcript {
    /// The comments above the opening, each with its `#`.
    preface: Vec<String>,
    seed: u64,
    rolls: Vec<u64>,
    /// What the pack must be loaded with.
    pub(crate) overrides: Vec<Override>,
    /// The save that the game began from, in place of its opening.
    save: Option<String>,
    opening: Passage,
    exchanges: Vec<Exchange>,
    /// The comments below the last reply.
    postscript: Vec<String>,
}

/// A typed line and what came of it.
#[derive(Clone, Debug, Default)]
struct Exchange {
    /// The comments above it.
    comments: Vec<String>,
    typed: String,
    answers: Vec<Answer>,
    reply: Passage,
}

/// What the game wrote, as it stands in the file: escaped, with no spaces at the end of a line and
/// no blank lines around it.
#[derive(Clone, Debug, Default)]
struct Passage {
    /// Where it was read: the line of its command, or the opening's first.
    line: usize,
    text: String,
}

impl Transcript {
    /// Commands with no replies as yet, which a [`replay`](Self::replay) fills in.
    pub(crate) fn of_commands(comment: &str, rolls: &[u64], commands: &[String]) -> Self {
        let exchange = |typed: &String| Exchange { typed: typed.clone(), ..Exchange::default() };
        Self {
            preface: comment.lines().map(|line| format!("# {line}")).collect(),
            rolls: rolls.to_vec(),
            exchanges: commands.iter().map(exchange).collect(),
            ..Self::default()
        }
    }

    pub(crate) fn commands(&self) -> usize {
        self.exchanges.len()
    }
}
