//! `tallow simulate`

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use super::failure::{Done, Failure};
use super::games;
use super::options::{Format, LimitOptions};
use super::output;
use super::packs::Origin;
use super::progress::Meter;
use super::seed::random_seed;
use crate::load::Override;
use crate::render::simulation::{Games, describe, figures};
use crate::simulate::Player;
use crate::solver::{Limit, Policy};

#[derive(clap::Args)]
pub(super) struct Simulate {
    /// The pack to play
    pack: PathBuf,
    /// How many games to play [default: 100,000, or fewer if they would take minutes]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Seeds all the games: the same seed gives the same figures on any number of threads
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How to pick each action
    #[arg(long, value_enum, default_value_t = Style::Random)]
    policy: Style,
    /// How many threads to play on [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// How to show the figures
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
    #[command(flatten)]
    limits: LimitOptions,
    /// Tries a value without editing the pack
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<Override>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    /// Any action that takes a turn and is not refused, all alike
    Random,
    /// The one with the best odds, as the solver finds them
    Best,
}

impl Simulate {
    pub(super) fn run(self) -> Done {
        let pack = Arc::new(Origin::find(&self.pack)?.load(&self.set)?);
        let meter = Meter::start();
        let policy = (self.policy == Style::Best).then(|| {
            Policy::new(&pack, None, self.limits.limits(), &mut |progress| meter.pulse(progress))
        });
        let policy = policy.transpose().map_err(|limit| {
            Failure::Call(format!(
                "best play is unknown: {}. `--policy random` needs no search",
                limit.explanation()
            ))
        })?;
        let seed = self.seed.unwrap_or_else(random_seed);
        let deadline = self.limits.deadline(1.0, &meter);
        let affordable = || {
            Player::new(&pack, policy.as_ref(), seed, false)
                .affordable(100_000, &|| meter.is_past(deadline))
        };
        let games = Games {
            pack: &pack,
            policy: policy.as_ref(),
            seed,
            count: self.games.unwrap_or_else(affordable),
            detailed: false,
        };
        let started = meter.elapsed();
        let tally = games::play(&games, self.threads, deadline, &meter);
        let seconds = meter.elapsed().saturating_sub(started).as_secs_f64();
        drop(meter);
        let limit = if Meter::is_interrupted() { Limit::Interrupted } else { Limit::Time };
        let limit = (tally.games < games.count).then_some(limit);
        let shown = match self.format {
            Format::Human => describe(&games, &tally, limit, seconds, output::look(&io::stdout())),
            Format::Json => {
                serde_json::to_string(&figures(&games, &tally, limit)).map_err(io::Error::from)?
                    + "\n"
            }
        };
        output::deliver(None, &shown)
    }
}
