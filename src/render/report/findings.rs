use maud::{Markup, html};

use crate::effects::Written;
use crate::load::Override;
use crate::pack::Pack;
use crate::render::Look;
use crate::simulate::Tally;
use crate::solver::{Answers, Chart, Limit};

/// All that the page shows.
pub(crate) struct Findings<'a> {
    pub(crate) pack: &'a Pack,
    /// For the map and the warnings.
    pub(crate) written: Written,
    pub(crate) overrides: &'a [Override],
    pub(crate) seed: u64,
    pub(crate) answers: Answers,
    /// The puzzle chart of the walkthrough, if there is one.
    pub(crate) chart: Option<Chart>,
    /// Best play, then random play. Each has at least one game, or is left out.
    pub(crate) samples: Vec<Sample>,
    /// What stopped the search for best play.
    pub(crate) no_policy: Option<Limit>,
    /// Whether some of the games that were wanted were not played.
    pub(crate) has_fewer_games: bool,
    pub(crate) interrupted: bool,
    /// How to draw diagnostics. A page cannot show a terminal's colours.
    pub(crate) look: Look,
}

/// The games of one style of play.
pub(crate) struct Sample {
    /// `best` or `random`, which is also its class in the page.
    pub(crate) style: &'static str,
    pub(crate) tally: Tally,
}

impl Sample {
    /// For the head of a column or a chart, in the style's colour.
    pub(super) fn heading(&self) -> Markup {
        let name = if self.style == "best" { "Best play" } else { "Random play" };
        html! { span class=(self.style) { (name) } }
    }
}
