//! A transcript in memory.

use super::outside::Answer;
use crate::load::Override;

/// The transcript format that this version writes, and the newest that it reads.
pub(super) const FORMAT: u64 = 1;

/// What starts a command, a comment, a note, a fault and an escaped line, in that order.
pub(super) const SIGNS: [char; 5] = ['>', '#', '@', '!', '\\'];

/// Its text is given by `to_string`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Transcript {
    /// The comments above the opening, each with its `#`.
    pub(super) preface: Vec<String>,
    pub(super) seed: u64,
    pub(super) rolls: Vec<u64>,
    /// What the pack must be loaded with.
    pub(crate) overrides: Vec<Override>,
    /// The save that the game began from, in place of its opening.
    pub(super) save: Option<String>,
    pub(super) opening: Passage,
    pub(super) exchanges: Vec<Exchange>,
    /// The comments below the last reply.
    pub(super) postscript: Vec<String>,
}

/// A typed line and what came of it.
#[derive(Clone, Debug, Default)]
pub(super) struct Exchange {
    /// The comments above it.
    pub(super) comments: Vec<String>,
    pub(super) typed: String,
    pub(super) answers: Vec<Answer>,
    pub(super) reply: Passage,
}

/// What the game wrote, as it stands in the file: escaped, with no spaces at the end of a line and
/// no blank lines around it.
#[derive(Clone, Debug, Default)]
pub(super) struct Passage {
    /// Where it was read: the line of its command, or the opening's first.
    pub(super) line: usize,
    pub(super) text: String,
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
