//! Runs the stages of loading in order.

use super::compile::compile;
use super::file::File;
use super::index::Index;
use super::indexing;
use super::problems::Problems;
use super::resolve::reporter::Reporter;
use super::resolve::{resolve, shapes, version};
use super::toml::overrides::{self, Override};
use super::toml::{decode, document};
use crate::diagnostic::{Diagnostic, Severity, Sources};
use crate::pack::Pack;
use crate::value::Register;

/// Why a pack did not load.
#[derive(Debug)]
pub(crate) enum Refusal {
    /// Every mistake that was found, in reading order.
    Mistakes(Sources, Vec<Diagnostic>),
    /// An [`Override`] names nothing in the pack.
    Override(String),
}

/// Loads the files in the order given.
pub(crate) fn load(files: Vec<File>, overrides: &[Override]) -> Result<Pack, Refusal> {
    accept(analyse((files, decode::text_of), overrides, None)?)
}

/// The same for files that are text already. An exported game then carries no tables of encodings.
#[cfg(feature = "page")]
pub(crate) fn load_text(
    files: &[(String, String)],
    overrides: &[Override],
) -> Result<Pack, Refusal> {
    let files = files.iter().map(|(name, text)| (name.clone(), text.clone().into_bytes()));
    accept(analyse((files.collect(), decode::known_text), overrides, None)?)
}

fn accept((mut pack, diagnostics): (Pack, Vec<Diagnostic>)) -> Result<Pack, Refusal> {
    if diagnostics.iter().any(|one| one.severity() == Severity::Error) {
        return Err(Refusal::Mistakes(pack.sources, diagnostics));
    }
    pack.warnings = diagnostics;
    Ok(pack)
}

/// For an editor: what [`analyse`] gives, and where each name is defined and used.
#[cfg(feature = "page")]
pub(crate) fn inspect(files: Vec<File>) -> (Pack, Vec<Diagnostic>, Index) {
    let mut index = Index::default();
    // Only an override can be refused.
    let (pack, diagnostics) =
        analyse((files, decode::text_of), &[], Some(&mut index)).unwrap_or_default();
    (pack, diagnostics, index)
}

/// As much of the pack as could be resolved, with its diagnostics. With an error among those, the
/// pack's tables may be incomplete, and it must not be played.
fn analyse(
    files: (Vec<File>, decode::Decoder),
    overrides: &[Override],
    index: Option<&mut Index>,
) -> Result<(Pack, Vec<Diagnostic>), Refusal> {
    let mut problems = Problems::default();
    let sources = decode::decode(files, overrides, &mut problems);
    let mut pack =
        Pack { sources: sources.clone(), registers: Register::FIXED as usize, ..Pack::default() };
    if problems.has_errors() {
        return Ok((pack, problems.into_sorted()));
    }

    let mut documents = document::parse_all(&sources, &mut problems);
    let values = std::mem::take(&mut documents.overrides);
    overrides::apply(&mut documents.pack, overrides, values).map_err(Refusal::Override)?;
    if let Some(newer) = version::newer_format(&documents.pack) {
        return Ok((pack, vec![newer]));
    }

    let mut report =
        Reporter::new(sources.clone(), problems, std::mem::take(&mut documents.damage));
    if report.proceed().is_ok() {
        shapes::check(
            &mut documents.pack,
            &mut report.damage,
            &report.speller,
            &mut report.problems,
        );
    }
    report.notes.is_on = index.is_some();
    // A stage that gives up has reported why, so there is nothing more to do with its error.
    if let Ok(names) = resolve(&documents, &mut pack, &mut report) {
        let _ = compile(&documents, &names, &mut pack, &mut report);
        if let Some(index) = index {
            *index = indexing::build(&documents, &names, &pack, &mut report);
        }
    }
    let (diagnostics, allowances) = report.finish();
    pack.allowances = allowances;
    Ok((pack, diagnostics))
}
