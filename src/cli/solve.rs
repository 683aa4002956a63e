//! `tallow solve`

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use clap::ValueEnum as _;

use super::failure::{Done, Failure};
use super::options::{Format, LimitOptions};
use super::packs::Origin;
use super::progress::Meter;
use super::requirement::Requirement;
use super::{evidence, output};
use crate::load::Override;
use crate::render::solution::Solution;
use crate::solver::{self, Answers, Question, Request};

#[derive(clap::Args)]
pub(super) struct Solve {
    /// The pack to solve
    pack: PathBuf,
    /// How to show the answers
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
    /// Answers only this question, and those that --require needs
    #[arg(long, value_enum, value_name = "QUESTION")]
    only: Option<Only>,
    /// Exits with 1 unless each of these is proved, as in winnable,no-dead-ends
    #[arg(long, value_enum, value_name = "CLAIMS", value_delimiter = ',')]
    require: Vec<Requirement>,
    #[command(flatten)]
    limits: LimitOptions,
    /// Tries a value without editing the pack
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<Override>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Only {
    /// Whether some commands and some luck reach a winning ending
    Winnable,
    /// The chance of a win under best play
    Probability,
    /// Which endings can be reached
    Endings,
    /// Where the game goes on but can no longer be won
    DeadEnds,
    /// The fewest actions that win
    Shortest,
}

impl Solve {
    pub(super) fn run(self) -> Done {
        let origin = Origin::find(&self.pack)?;
        let pack = Arc::new(origin.load(&self.set)?);
        let known = evidence::routes(&origin, &pack);
        let questions = &self.questions();
        let meter = Meter::start();
        let mut solution = Solution::new(&pack, questions);
        let mut show = |answers: &Answers| {
            let fresh =
                if self.format == Format::Human { solution.so_far(answers) } else { String::new() };
            if !fresh.is_empty() {
                // A closed pipe is met again by what is written last.
                let _ = meter.aside(|| output::deliver(None, &fresh));
            }
        };
        let request = Request {
            evidence: &known,
            onlooker: Some(&mut show),
            ..Request::new(questions, self.limits.limits())
        };
        let answers = solver::solve(&pack, request, &mut |progress| meter.pulse(progress));
        let elapsed = meter.elapsed();
        drop(meter);
        let shown = match self.format {
            Format::Human => solution.rest(&answers, elapsed, output::look(&io::stdout())),
            Format::Json => {
                serde_json::to_string(&answers.verdict(&pack, questions))
                    .map_err(io::Error::from)?
                    + "\n"
            }
        };
        let delivered = output::deliver(None, &shown);
        let complaints: String = Requirement::value_variants()
            .iter()
            .filter(|requirement| self.require.contains(requirement))
            .filter_map(|requirement| requirement.complaint(&pack, &answers))
            .collect();
        output::remark(&complaints);
        if answers.is_broken(&pack) || !complaints.is_empty() {
            Err(Failure::Pack)
        } else {
            delivered
        }
    }

    fn questions(&self) -> Vec<Question> {
        let is_asked = |&question: &Question| {
            self.only.is_none_or(|only| Question::ALL[only as usize] == question)
                || self.require.iter().any(|requirement| requirement.question() == question)
        };
        Question::ALL.into_iter().filter(is_asked).collect()
    }
}
