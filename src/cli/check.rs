//! `tallow check`

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::failure::{Done, Failure};
use super::output::{look, write};
use super::packs::Origin;
use crate::diagnostic::{Diagnostic, Record, Severity, Sources};
use crate::effects::Written;
use crate::load::{self, Refusal};
use crate::pack::Pack;
use crate::render::diagnostics;
use crate::words::markup::printable;
use crate::{lint, solver};

#[derive(clap::Args)]
pub(super) struct Check {
    /// The packs to check
    #[arg(required = true, value_name = "PACK")]
    packs: Vec<PathBuf>,
    /// How to show what is found
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
    /// Fail on warnings as well as errors
    #[arg(long)]
    deny_warnings: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// With source lines and help
    Human,
    /// One line each: file, line, column, severity, code and message
    Short,
    /// One object, with every diagnostic of every pack
    Json,
}

#[derive(Default, serde::Serialize)]
struct Json {
    diagnostics: Vec<Entry>,
    errors: usize,
    warnings: usize,
}

#[derive(serde::Serialize)]
struct Entry {
    #[serde(flatten)]
    record: Record,
    pack: String,
}

impl Check {
    pub(super) fn run(self) -> Done {
        let (mut json, mut unread) = (Json::default(), Vec::new());
        for argument in &self.packs {
            let (sources, found) = match examine(argument) {
                Ok(examined) => examined,
                // Report it at the end, and go on to check the other packs.
                Err(Failure::Call(message)) => {
                    unread.push(message);
                    continue;
                }
                Err(other) => return Err(other),
            };
            let pack = printable(&argument.to_string_lossy()).replace('\n', " ");
            let count = |severity| found.iter().filter(|one| one.severity() == severity).count();
            json.errors += count(Severity::Error);
            json.warnings += count(Severity::Warning);
            match self.format {
                Format::Human => write(&in_full(&sources, &found, &pack))?,
                Format::Short => write(&diagnostics::short(&sources, &found, &pack))?,
                Format::Json => json.diagnostics.extend(found.iter().map(|one| Entry {
                    record: diagnostics::record(&sources, one, &pack),
                    pack: pack.clone(),
                })),
            }
        }
        // An empty list would tell a program that a pack which was never read is sound.
        if self.format == Format::Json && unread.len() < self.packs.len() {
            write(&(serde_json::to_string(&json).map_err(io::Error::from)? + "\n"))?;
        }
        if !unread.is_empty() {
            Err(Failure::Call(unread.join("\nerror: ")))
        } else if json.errors > 0 || self.deny_warnings && json.warnings > 0 {
            Err(Failure::Pack)
        } else {
            Ok(())
        }
    }
}

/// Everything that there is to say about one pack, in reading order.
fn examine(argument: &Path) -> Done<(Sources, Vec<Diagnostic>)> {
    match load::load(Origin::find(argument)?.files()?, &[]) {
        Ok(pack) => Ok((pack.sources.clone(), warnings_of(&Arc::new(pack)))),
        Err(Refusal::Mistakes(sources, mistakes)) => Ok((sources, mistakes)),
        Err(Refusal::Override(message)) => Err(Failure::Call(message)),
    }
}

fn warnings_of(pack: &Arc<Pack>) -> Vec<Diagnostic> {
    let written = Written::of(pack);
    let mut found = lint::by_reading(pack, &written);
    found.extend(solver::by_searching(pack, &written, &found));
    found.sort();
    found
}

fn in_full(sources: &Sources, found: &[Diagnostic], pack: &str) -> String {
    let Some(gravest) = found.iter().min_by_key(|one| one.severity()) else {
        return format!("{pack}: no mistakes found\n");
    };
    format!(
        "{}\n{pack}: {}. For an example, try `tallow explain {}`.\n",
        diagnostics::human(sources, found, look(&io::stdout())),
        diagnostics::tally(found.iter()),
        gravest.code.name()
    )
}
