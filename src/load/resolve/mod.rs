//! Checks the tree against the format, and gives every entry its index, so that code can name
//! entries in any order. It compiles no code. May import `toml` and `format`.

mod checker;
mod endings;
pub(crate) mod globals;
pub(crate) mod kinds;
mod language;
pub(crate) mod lookup;
pub(crate) mod names;
pub(crate) mod properties;
pub(crate) mod reporter;
pub(crate) mod routines;
pub(crate) mod scenes;
pub(crate) mod shapes;
pub(crate) mod slots;
mod stats;
pub(crate) mod things;
pub(crate) mod types;
mod unknown_keys;
pub(crate) mod verbs;
pub(crate) mod version;
mod written_order;

use crate::load::toml::document::Documents;
use crate::pack::Pack;
use globals::Globals;
use names::Names;
use reporter::{GaveUp, Reporter};

/// Adds a row to the pack's tables for every entry, and returns what each id means.
pub(super) fn resolve<'a>(
    documents: &'a Documents<'a>,
    pack: &mut Pack,
    report: &mut Reporter,
) -> Result<Names<'a>, GaveUp> {
    let root = &documents.pack;
    report.proceed()?;
    pack.language = language::read(documents, report);
    report.proceed()?;

    let mut globals = Globals::default();
    let kinds = kinds::declare(root, &mut pack.kinds, report);
    written_order::check(root, &kinds, report);
    let things = things::declare(root, &kinds, pack, &mut globals, report);
    let routines = routines::declare(root, &mut globals, report);
    let scenes = scenes::declare(root, &globals, pack, report);
    let endings = endings::declare(root, pack, report);
    report.proceed()?;
    stats::declare(root, &kinds, pack, &mut globals, report);
    report.proceed()?;
    let properties = properties::declare(&kinds, &things, pack, report);
    report.proceed()?;
    let verbs::Verbs { ids: verbs, fallbacks } = verbs::declare(documents, &mut pack.verbs, report);
    report.proceed()?;
    let choices = scenes::declare_slots(root, &kinds, &globals, pack, report);
    report.proceed()?;
    Ok(Names {
        globals,
        kinds,
        things,
        properties,
        routines,
        scenes,
        choices,
        endings,
        verbs,
        fallbacks,
    })
}
