//! What `tallow solve --require` insists on.

use clap::ValueEnum;

use crate::pack::Pack;
use crate::solver::{Answers, Limit, Question};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Requirement {
    /// Some commands and some luck reach a winning ending
    Winnable,
    /// Until it ends, the game can always be won or, if it has no winning ending, ended
    NoDeadEnds,
    /// Every ending can be reached
    AllEndings,
}

impl Requirement {
    pub(super) fn question(self) -> Question {
        match self {
            Self::Winnable => Question::Winnable,
            Self::NoDeadEnds => Question::DeadEnds,
            Self::AllEndings => Question::Endings,
        }
    }

    /// A line for standard error, unless it is proved.
    pub(super) fn complaint(self, pack: &Pack, answers: &Answers) -> Option<String> {
        let unknown = || {
            let why = answers.limit.map_or("the search did not settle it", Limit::explanation);
            format!("is not proved: {why}")
        };
        let verdict = |answer: Option<bool>, [with_win, without]: [&str; 2]| match answer {
            Some(true) => None,
            Some(false) => {
                Some(format!("does not hold: {}", if pack.has_win() { with_win } else { without }))
            }
            None => Some(unknown()),
        };
        let endings = |wanted: Option<bool>| {
            let all = pack.endings.iter().zip(answers.endings.iter());
            let ids: Vec<_> = all
                .filter(|(_, (reachable, _))| *reachable == wanted)
                .map(|(ending, _)| format!("`{}`", ending.key.id))
                .collect();
            (!ids.is_empty()).then(|| ids.join(", "))
        };
        let why = match self {
            Self::Winnable => verdict(
                answers.winnable,
                ["the game cannot be won", "the game has no winning ending"],
            ),
            Self::NoDeadEnds => verdict(
                answers.dead_end_free,
                [
                    "the game can go on when it can no longer be won",
                    "the game can go on when no ending can be reached",
                ],
            ),
            Self::AllEndings => endings(Some(false))
                .map(|ids| format!("does not hold: no play reaches {ids}"))
                .or_else(|| {
                    Some(format!("{}. No route was found to {}", unknown(), endings(None)?))
                }),
        }?;
        Some(format!("error: `{}` is required, and {why}\n", self.to_possible_value()?.get_name()))
    }
}
