//! `tallow test`

mod generate;
mod show;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::failure::{Done, Failure};
use super::options::LimitOptions;
use super::output::{self, write};
use super::packs::Origin;
use super::transcripts::{self, TestFile};
use crate::pack::Pack;
use crate::play::Transcript;
use crate::play::coverage::Coverage;
use crate::render::phrases::counted;
use crate::words::markup::one_line;

#[derive(clap::Args)]
pub(super) struct Test {
    /// The pack whose tests folder holds the transcripts
    pack: PathBuf,
    /// Accepts what the game says now, and writes it into the transcripts
    #[arg(long)]
    update: bool,
    /// Lists each text, choice, rule, table row and ending that no transcript reaches
    #[arg(long)]
    coverage: bool,
    /// Has the solver write a transcript for each ending
    #[arg(long)]
    generate: bool,
    #[command(flatten)]
    limits: LimitOptions,
    /// Saves and restores between every two commands, which tests the engine and not the pack
    #[arg(long, hide = true, conflicts_with = "update")]
    through_saves: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Passed,
    Updated,
    Differs,
    /// It could not be played, which `--update` does not mend.
    Broken,
}

impl Test {
    pub(super) fn run(self) -> Done {
        let origin = Origin::find(&self.pack)?;
        if let (Origin::Bundled(name), true) = (&origin, self.update || self.generate) {
            return Err(Failure::Call(format!(
                "a bundled game cannot be changed: copy it out with `tallow new my-game --from {name}`"
            )));
        }
        let pack = Arc::new(origin.load(&[])?);
        if self.generate {
            generate::run(&pack, &origin, self.limits.limits())?;
        }
        let (name, files) = (one_line(&self.pack.to_string_lossy()), transcripts::read(&origin)?);
        if files.is_empty() {
            let folder = one_line(&transcripts::folder(&origin).to_string_lossy());
            write(&format!(
                "{name} has no tests: there is no .txt file in {folder}.\n\
                 Record one with `tallow play {name} --record {folder}/first.txt`, \
                 or have them written with `tallow test {name} --generate`.\n"
            ))?;
            return Err(Failure::Pack);
        }
        let (mut coverage, mut verdicts) = (Coverage::new(&pack), Vec::new());
        for file in &files {
            verdicts.push(self.replay(file, &origin, &pack, &mut coverage)?);
        }
        write(&summary(&verdicts, &name, &origin))?;
        if self.coverage {
            write(&show::coverage(&pack, &coverage))?;
        }
        let is_sound = |verdict: &Verdict| matches!(verdict, Verdict::Passed | Verdict::Updated);
        if verdicts.iter().all(is_sound) { Ok(()) } else { Err(Failure::Pack) }
    }

    fn replay(
        &self,
        file: &TestFile,
        origin: &Origin,
        pack: &Arc<Pack>,
        coverage: &mut Coverage<'_>,
    ) -> Done<Verdict> {
        let name = one_line(&file.path.to_string_lossy());
        let broken = |line: usize, why: &str| {
            write(&format!("FAILED  {name}\n\n  {name}:{line}: {}\n\n", one_line(why)))
                .map(|()| Verdict::Broken)
        };
        let transcript = match Transcript::read(&file.bytes) {
            Ok(transcript) => transcript,
            Err(unreadable) => return broken(unreadable.line, &unreadable.message),
        };
        let played = match &transcript.overrides[..] {
            [] => Arc::clone(pack),
            overrides => match origin.load(overrides) {
                Ok(played) => Arc::new(played),
                Err(Failure::Call(why)) => return broken(1, &format!("`@set`: {why}")),
                Err(_) => return broken(1, "the pack does not load with this transcript's `@set`"),
            },
        };
        let replay = match transcript.replay(&played, self.through_saves) {
            Ok(replay) => replay,
            Err(why) => return broken(1, &format!("the game cannot begin: {why}")),
        };
        coverage.add(&played, &replay.trace);
        let differences = transcript.differences(&replay.now);
        let verdict = if differences.is_empty() {
            write(&format!(
                "ok      {name} ({})\n",
                counted(transcript.commands(), "command", "commands")
            ))?;
            Verdict::Passed
        } else if self.update {
            file.replace(&replay.now.to_string())?;
            write(&format!(
                "updated {name} ({})\n",
                counted(differences.len(), "reply", "replies")
            ))?;
            Verdict::Updated
        } else {
            let colour = output::wants_colour(&io::stdout());
            write(&format!("FAILED  {name}\n{}", show::differences(&name, &differences, colour)))?;
            Verdict::Differs
        };
        // A transcript may hold a fault on purpose, but none should pass unseen.
        if let Some((line, fault)) = replay.faults.first() {
            let (message, place) = (fault.diagnostic().message, played.sources.locate(fault.span));
            write(&format!(
                "  {name}:{line}: warning: {}\n",
                one_line(&format!("{message}, at {place}"))
            ))?;
        }
        Ok(verdict)
    }
}

fn summary(verdicts: &[Verdict], name: &str, origin: &Origin) -> String {
    let number = |wanted| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
    let counts = [
        (number(Verdict::Passed), "passed"),
        (number(Verdict::Updated), "updated"),
        (number(Verdict::Differs) + number(Verdict::Broken), "failed"),
    ];
    let counts = counts.iter().filter(|(number, _)| *number > 0);
    let counts: Vec<_> = counts.map(|(number, verdict)| format!("{number} {verdict}")).collect();
    let advice = if number(Verdict::Differs) > 0 && !matches!(origin, Origin::Bundled(_)) {
        format!(
            "`-` is what the transcript has, and `+` what the game says now. \
             If the game is right, run `tallow test {name} --update`.\n"
        )
    } else {
        String::new()
    };
    format!(
        "{}: {}\n{advice}",
        counted(verdicts.len(), "transcript", "transcripts"),
        counts.join(", ")
    )
}
