use serde::{Deserialize, Serialize};

use crate::load::{self, Override, Refusal};
use crate::pack::Pack;
use crate::play::Route;

/// A pack as a page carries it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Bundle {
    /// Each file's name and text.
    files: Vec<(String, String)>,
    /// Each `--set`, as it was typed.
    #[serde(default)]
    set: Vec<String>,
    /// Ways to win, for hints to follow in a game that is too large to search.
    #[serde(default)]
    pub(super) routes: Vec<Route>,
}

impl Bundle {
    /// More would only slow down the first hint.
    const MOST_ROUTES: usize = 3;

    /// `rename` gives each file the name that the page knows it by. Of the routes, it keeps the
    /// shortest that win.
    pub(crate) fn of(
        pack: &std::sync::Arc<Pack>,
        overrides: &[Override],
        mut routes: Vec<Route>,
        rename: impl Fn(&str) -> String,
    ) -> Self {
        let own = pack.sources.0.iter().filter(|it| !it.standard && it.name != Override::FILE);
        routes.retain(|route| pack.header.hints && route.wins(pack));
        routes.sort_by_key(|route| route.commands.len());
        routes.truncate(Self::MOST_ROUTES);
        Self {
            files: own.map(|source| (rename(&source.name), source.text.clone())).collect(),
            set: overrides.iter().map(ToString::to_string).collect(),
            routes,
        }
    }

    pub(super) fn overrides(&self) -> Result<Vec<Override>, String> {
        self.set.iter().map(|set| set.parse()).collect()
    }

    /// The pack, or its first mistake.
    pub(super) fn load(&self) -> Result<Pack, String> {
        load::load_text(&self.files, &self.overrides()?).map_err(|refusal| match refusal {
            Refusal::Mistakes(_, mistakes) => {
                mistakes.into_iter().next().map(|first| first.message).unwrap_or_default()
            }
            Refusal::Override(why) => why,
        })
    }
}
