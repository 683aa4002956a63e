//! `tallow map`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::failure::{Done, Failure};
use super::options::LimitOptions;
use super::packs::Origin;
use super::progress::Meter;
use super::{evidence, output};
use crate::effects::Written;
use crate::pack::Pack;
use crate::render::map::Map;
use crate::solver::{self, Chart, Limit, Question, Request};

/// The width of a text map that no terminal shows.
const WIDTH: usize = 100;

#[derive(clap::Args)]
pub(super) struct Draw {
    /// The pack to draw
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    pack: PathBuf,
    /// Write to a file, in the format that its name ends in: .svg, .dot, .gv, .mmd, .md or .txt
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format, whatever the file is called
    #[arg(long)]
    format: Option<Format>,
    /// Draw one half of a pack that has both rooms and scenes
    #[arg(long)]
    only: Option<Half>,
    /// Draw what must be done before what, in a route that wins
    #[arg(long, conflicts_with = "only")]
    puzzles: bool,
    /// The width of a text map [default: the terminal's, or 100]
    #[arg(long, value_name = "COLUMNS", value_parser = clap::value_parser!(u16).range(40..))]
    width: Option<u16>,
    #[command(flatten, next_help_heading = "Limits on the search for --puzzles")]
    limits: LimitOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Svg,
    Dot,
    Mermaid,
    Markdown,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Half {
    Rooms,
    Scenes,
}

impl Draw {
    pub(super) fn run(self) -> Done {
        let format = match (self.format, &self.output) {
            (Some(format), _) => format,
            (None, Some(path)) => Format::of(path)?,
            (None, None) => Format::Text,
        };
        let origin = Origin::find(&self.pack)?;
        let pack = Arc::new(origin.load(&[])?);
        let map = if self.puzzles {
            self.output.as_deref().map(output::check).transpose()?;
            Map::of_puzzles(&pack, &self.chart(&origin, &pack)?)
        } else {
            Map::new(&pack, &Written::of(&pack))
        };
        let lacking = |half| Failure::Call(format!("this pack has no {half}: leave out `--only`"));
        let map = match self.only {
            None => map,
            Some(Half::Rooms) => map.only_rooms().ok_or_else(|| lacking("rooms"))?,
            Some(Half::Scenes) => map.only_scenes().ok_or_else(|| lacking("scenes or tables"))?,
        };
        let drawing = match format {
            Format::Text => map.text(self.width()),
            Format::Svg => map.svg(),
            Format::Dot => map.dot(),
            Format::Mermaid => mermaid(&map),
            Format::Markdown => format!("```mermaid\n{}```\n", mermaid(&map)),
        };
        output::deliver(self.output.as_deref(), &drawing)
    }

    fn chart(&self, origin: &Origin, pack: &Arc<Pack>) -> Done<Chart> {
        if !pack.has_win() {
            return Err(Failure::Call(
                "this pack has no winning ending: leave out `--puzzles`".into(),
            ));
        }
        let (meter, known) = (Meter::start(), evidence::routes(origin, pack));
        let limits = self.limits.for_stage(0.75, &meter);
        let request = Request { evidence: &known, ..Request::new(&[Question::Winnable], limits) };
        let answers = solver::solve(pack, request, &mut meter.pulse_from_now());
        let chart = answers.walkthrough.as_ref().map(|route| {
            Chart::of(pack, route, self.limits.for_stage(1.0, &meter), &mut meter.pulse_from_now())
        });
        drop(meter);
        let complaint = match chart {
            Some(Ok(chart)) => return Ok(chart),
            Some(Err(limit)) => {
                format!("the puzzles could not be worked out: {}", limit.explanation())
            }
            None if answers.is_broken(pack) => {
                "this game cannot be won, so there are no puzzles to draw: `tallow solve` says why"
                    .into()
            }
            None => format!(
                "no win is known, so there are no puzzles to draw: {}\n\
                 A transcript that wins, in the pack's `tests` folder, will do instead",
                answers.limit.map_or("the search found none", Limit::explanation)
            ),
        };
        output::remark(&format!("error: {complaint}\n"));
        Err(Failure::Pack)
    }

    fn width(&self) -> usize {
        let screen = super::output::columns().filter(|_| self.output.is_none());
        self.width.or(screen).map_or(WIDTH, |columns| usize::from(columns).max(40))
    }
}

fn mermaid(map: &Map) -> String {
    let (chart, warning) = map.mermaid();
    if let Some(warning) = warning {
        output::remark(&format!("warning: {warning}. `--format svg` draws a map of any size\n"));
    }
    chart
}

impl Format {
    fn of(path: &Path) -> Done<Self> {
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "txt" => Ok(Self::Text),
            "svg" => Ok(Self::Svg),
            "dot" | "gv" => Ok(Self::Dot),
            "mmd" | "mermaid" => Ok(Self::Mermaid),
            "md" => Ok(Self::Markdown),
            _ => Err(Failure::Call(format!(
                "cannot tell a format from the name `{}`: end it in .svg, .dot, .mmd, .md or .txt, or give `--format`",
                path.display()
            ))),
        }
    }
}
