//! `tallow report`: solves and simulates a pack, and writes what it finds as one page.

use std::path::PathBuf;
use std::sync::Arc;

use super::failure::Done;
use super::options::LimitOptions;
use super::packs::Origin;
use super::progress::Meter;
use super::{evidence, games, output};
use crate::effects::Written;
use crate::load::Override;
use crate::pack::Pack;
use crate::play::Route;
use crate::render::Look;
use crate::render::report::{self, Findings, Sample};
use crate::render::simulation::Games;
use crate::simulate::Player;
use crate::solver::{self, Chart, Policy, Question, Request};

/// Without `--games`, as many are played as take about this many steps, within these bounds.
const STEPS: u64 = 2_000_000;
const GAMES: [u64; 2] = [100, 20_000];

#[derive(clap::Args)]
pub(super) struct Report {
    /// The pack to report on
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    pack: PathBuf,
    /// The page to write, such as report.html
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How many games to play in each style [default: 20,000, or fewer if they are long]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Seeds all the games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    limits: LimitOptions,
    /// Tries a value without editing the pack
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<Override>,
}

impl Report {
    pub(super) fn run(self) -> Done {
        output::check_page(self.output.as_deref(), "report")?;
        let origin = Origin::find(&self.pack)?;
        let pack = Arc::new(origin.load(&self.set)?);
        let known = evidence::routes(&origin, &pack);
        output::deliver(self.output.as_deref(), &report::page(&self.find(&pack, known)))
    }

    fn find<'a>(&'a self, pack: &'a Arc<Pack>, mut known: Vec<Route>) -> Findings<'a> {
        let meter = Meter::start();
        // Each stage gets a part of the time that is left, and the last keeps some for the page.
        let stage = |part| self.limits.for_stage(part, &meter);
        // Random play needs no search, so it comes first and is there after a Ctrl-C.
        let (random, is_random_cut) = self.sample("random", pack, None, 0.25, &meter);
        let firsts = random
            .iter()
            .flat_map(|sample| sample.tally.endings.iter().filter_map(|(_, first)| *first));
        let replays =
            firsts.map(|game| Player::new(pack, None, self.seed, false).replay(game, None));
        known.extend(replays.filter_map(|it| Route::played(pack, it.seed, &it.commands)));
        let clock = || meter.pulse_from_now();
        let request = Request { evidence: &known, ..Request::new(&Question::ALL, stage(0.6)) };
        let answers = solver::solve(pack, request, &mut clock());
        let route = answers.walkthrough.as_ref();
        let chart = route.and_then(|route| Chart::of(pack, route, stage(0.3), &mut clock()).ok());
        let has_odds = answers.winnable == Some(true) && answers.probability.is_some();
        let policy = has_odds.then(|| Policy::new(pack, None, stage(0.7), &mut clock()));
        let best = policy.iter().flatten().next();
        let (best, is_best_cut) =
            best.map_or((None, false), |it| self.sample("best", pack, Some(it), 0.9, &meter));
        Findings {
            pack,
            written: Written::of(pack),
            overrides: &self.set,
            seed: self.seed,
            answers,
            chart,
            samples: best.into_iter().chain(random).collect(),
            no_policy: policy.and_then(Result::err),
            has_fewer_games: is_random_cut || is_best_cut,
            interrupted: Meter::is_interrupted(),
            look: Look { colour: false, columns: output::columns() },
        }
    }

    /// Plays for a part of the time that is left. Says too whether it was stopped early.
    fn sample(
        &self,
        style: &'static str,
        pack: &Pack,
        policy: Option<&Policy>,
        part: f64,
        meter: &Meter,
    ) -> (Option<Sample>, bool) {
        let deadline = self.limits.deadline(part, meter);
        let play = |count| {
            games::play(
                &Games { pack, policy, seed: self.seed, count, detailed: true },
                None,
                deadline,
                meter,
            )
        };
        let mut wanted = self.games.unwrap_or(GAMES[0]);
        let mut tally = play(wanted);
        let most = Player::new(pack, policy, self.seed, false)
            .affordable(GAMES[1], &|| meter.is_past(deadline));
        let affordable = (STEPS * GAMES[0] / tally.steps.max(1)).min(most) / 100 * 100;
        if self.games.is_none() && tally.games == wanted && affordable > wanted {
            wanted = affordable;
            tally = Some(play(wanted)).filter(|more| more.games > tally.games).unwrap_or(tally);
        }
        let is_cut = tally.games < wanted;
        ((tally.games > 0).then_some(Sample { style, tally }), is_cut)
    }
}
