//! Files become either diagnostics or a [`Pack`]. [`load`] is a list of passes, one to a file.
//! Imports `pack` and what it imports. Reads no disk: its caller hands it the bytes.

mod bundled;
mod compile;
mod format;
mod problems;
mod resolve;
mod speller;
mod toml;

pub(crate) use bundled::{
    DEFAULT_PACK, STANDARD, bundled_files, bundled_names, bundled_pack, files_under,
};
pub(crate) use format::schema;
pub(crate) use resolve::shapes::is_id;
pub(crate) use toml::decode::is_pack_file;
pub(crate) use toml::overrides::Override;

use crate::diagnostic::{Code, Diagnostic, Severity, Sources};
use crate::pack::Pack;
use compile::code::{routines, rules};
use compile::compiler::Loader;
use compile::{endings, exits, header, offered, scenes, stats, stuck_scenes, things};
use problems::Problems;
use resolve::{language, shapes, verbs};
use speller::Speller;
use toml::{decode, document, overrides};

/// The pack format that this version reads and writes.
pub(crate) const FORMAT: i64 = 1;

/// One file of a pack: its name, as diagnostics should show it, and its bytes.
pub(crate) type File = (String, Vec<u8>);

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
    let (mut problems, speller) = (Problems::default(), Speller::default());
    let sources = decode::decode(files, overrides, &mut problems);
    if problems.has_errors() {
        return Err(Refusal::Mistakes(sources, problems.into_sorted()));
    }
    let mut documents = document::parse_all(&sources, &mut problems);
    overrides::apply(&mut documents, overrides).map_err(Refusal::Override)?;
    if let Some(newer) = header::newer_format(&documents.pack) {
        return Err(Refusal::Mistakes(sources.clone(), vec![newer]));
    }
    if !problems.has_given_up() {
        shapes::check(&mut documents.pack, &mut documents.damage, &speller, &mut problems);
    }

    let mut loader = Loader::new(&sources, &documents, speller, problems);
    let passes = [
        language::words,
        resolve::things::entries,
        stats::declare,
        things::declare_properties,
        verbs::declare,
        scenes::declare,
        stats::define,
        things::define,
        scenes::define_variables,
        header::define,
        verbs::define,
        rules::reactions,
        exits::define,
        things::describe,
        scenes::define,
        rules::each_turn,
        endings::define,
        language::messages,
        routines::leftovers,
        stuck_scenes::check,
        offered::define,
    ];
    for pass in passes {
        if !loader.problems.has_given_up() {
            pass(&mut loader);
        }
    }
    let Loader { mut pack, problems, .. } = loader;
    pack.allowances.finish();
    let (refused, mut problems) = (problems.has_errors(), problems.into_sorted());
    problems.retain(|problem| problem.severity() == Severity::Error || !pack.allows(problem));
    if refused {
        // A line that is wrong may be what uses a name, leads back, or holds a rule's condition.
        let doubtful = [Code::Unused, Code::CrookedExit, Code::NeverRuns];
        problems.retain(|problem| !doubtful.contains(&problem.code));
        return Err(Refusal::Mistakes(sources.clone(), problems));
    }
    pack.warnings = problems;
    Ok(pack)
}
