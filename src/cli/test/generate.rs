//! `--generate`: the solver writes a transcript for each ending.

use std::fs;
use std::sync::Arc;

use crate::cli::failure::{Done, Failure};
use crate::cli::output::write;
use crate::cli::packs::Origin;
use crate::cli::progress::Meter;
use crate::cli::{evidence, files, transcripts};
use crate::pack::Pack;
use crate::play::Transcript;
use crate::render::phrases::counted;
use crate::solver::{self, Limit, Limits, Question, Request};
use crate::words::markup::one_line;

/// A file that is already there is left alone, as its author may have added to it.
pub(super) fn run(pack: &Arc<Pack>, origin: &Origin, limits: Limits) -> Done {
    let (folder, known) = (&transcripts::folder(origin), evidence::routes(origin, pack));
    let meter = Meter::start();
    let request = Request { evidence: &known, ..Request::new(&[Question::Endings], limits) };
    let answers = solver::solve(pack, request, &mut |progress| meter.pulse(progress));
    drop(meter);
    for (ending, found) in pack.endings.iter().zip(answers.endings.iter()) {
        let id = &ending.key.id;
        let path = folder.join(format!("ending-{id}.txt"));
        let name = one_line(&path.to_string_lossy());
        write(&match found {
            _ if path.exists() => format!("kept    {name} (delete it to have it written again)\n"),
            (_, Some(route)) => {
                let comment = format!("A way to the ending `{id}`, found by the solver.");
                let commands = Transcript::of_commands(&comment, &route.rolls, &route.commands);
                let replay = commands.replay(pack, false).map_err(Failure::Call)?;
                fs::create_dir_all(folder)
                    .and_then(|()| files::create(&path, replay.now.to_string().as_bytes()))
                    .map_err(Failure::io("write", &path))?;
                format!(
                    "wrote   {name} ({})\n",
                    counted(route.commands.len(), "command", "commands")
                )
            }
            (Some(false), None) => format!("skipped `{id}`: no play reaches this ending\n"),
            (_, None) => {
                let why = answers.limit.map_or("no way to it was found", Limit::explanation);
                format!("skipped `{id}`: {why}\n")
            }
        })?;
    }
    Ok(())
}
