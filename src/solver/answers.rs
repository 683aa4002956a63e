use super::Why;
use super::budget::Limit;
use crate::game::Fault;
use crate::pack::Pack;
use crate::play::Route;
use crate::value::{EndingId, IdVec, Span};

pub(super) const MOST_DEAD_ENDS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Question {
    Winnable,
    Probability,
    Endings,
    DeadEnds,
    Shortest,
}

impl Question {
    pub(crate) const ALL: [Self; 5] =
        [Self::Winnable, Self::Probability, Self::Endings, Self::DeadEnds, Self::Shortest];
}

/// What has been proved. `None` is "not known within the limits", and never a guess.
#[derive(Clone, Debug, Default)]
pub(crate) struct Answers {
    pub(crate) winnable: Option<bool>,
    pub(crate) probability: Option<f64>,
    /// The shortest win that was found, and whether none can be shorter.
    pub(crate) walkthrough: Option<Route>,
    pub(crate) shortest: bool,
    /// A longer win on which no draw made a difference, if the shortest needs luck.
    pub(crate) safest: Option<Route>,
    /// Whether the game is too large to search in full, so that later stages seldom better a route.
    pub(crate) is_large: bool,
    /// Whether each ending can be reached, and for those that can a route, replayed through the parser.
    pub(crate) endings: IdVec<EndingId, (Option<bool>, Option<Route>)>,
    /// Whether a win can always still be reached; in a game with no winning ending, some ending.
    pub(crate) dead_end_free: Option<bool>,
    pub(crate) dead_ends: Vec<DeadEnd>,
    /// Whether no other action leads to one.
    pub(crate) has_all_dead_ends: bool,
    /// In a game that can be won, the ways into a state from which not even a losing ending can be reached.
    pub(crate) stuck: Vec<DeadEnd>,
    pub(crate) faults: Vec<(Fault, Route)>,
    /// Set for a game that has a winning ending and cannot be won.
    pub(crate) why: Option<Why>,
    /// In the largest search.
    pub(crate) states: usize,
    /// What stopped the last search that fell short.
    pub(crate) limit: Option<Limit>,
}

/// A route whose last command leaves a game that could be won unwinnable, but not over.
#[derive(Clone, Debug)]
pub(crate) struct DeadEnd {
    pub(crate) route: Route,
    /// What the last command ran, or was about.
    pub(crate) span: Option<Span>,
    /// Whether the last command leads there without any bad luck.
    pub(crate) certain: bool,
}

impl Answers {
    /// Those of `stuck` that are not among the `dead_ends` as well.
    #[cfg(feature = "page")]
    pub(crate) fn other_stuck(&self) -> impl Iterator<Item = &DeadEnd> {
        self.stuck.iter().filter(|stuck| self.dead_ends.iter().all(|it| it.route != stuck.route))
    }

    /// How many dead ends there are: "3", or "3 or more" if the list may lack some.
    #[cfg(feature = "page")]
    pub(crate) fn count_of_dead_ends(&self) -> String {
        let count = self.dead_ends.len();
        let is_whole = self.has_all_dead_ends && count < MOST_DEAD_ENDS;
        format!("{count}{}", if is_whole { "" } else { " or more" })
    }

    /// The walkthrough, if it has draws and a win that needs no luck is not ruled out.
    pub(crate) fn lucky_walkthrough(&self) -> Option<&Route> {
        let may_be_sure = self.probability.is_none_or(|odds| odds > 1.0 - 1e-9);
        self.walkthrough.as_ref().filter(|it| may_be_sure && !it.rolls.is_empty())
    }

    /// Whether a fault is worth a route: there is none to its place yet, and not too many to others.
    pub(super) fn lacks(&self, fault: Fault) -> bool {
        self.faults.len() < 20 && self.faults.iter().all(|(known, _)| known.span != fault.span)
    }

    pub(crate) fn is_answered(&self, question: Question) -> bool {
        match question {
            Question::Winnable => self.winnable.is_some(),
            Question::Probability => self.probability.is_some(),
            Question::Endings => self.endings.iter().all(|(reachable, _)| reachable.is_some()),
            Question::DeadEnds => self.dead_end_free.is_some(),
            Question::Shortest => self.shortest || self.winnable == Some(false),
        }
    }

    /// Whether the pack is at fault: it has a winning ending, and that is proved out of reach.
    #[cfg_attr(not(feature = "page"), expect(dead_code))]
    pub(crate) fn is_broken(&self, pack: &Pack) -> bool {
        self.winnable == Some(false) && pack.has_win()
    }
}
