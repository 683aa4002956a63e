//! Fills in the rows that `resolve` made: one pass for each section of a pack, then the checks and
//! indexes that need all its code. May import the rest of `load`. No pass imports another.

mod calls;
mod code;
mod containment;
mod descriptions;
mod directions;
mod each_turn;
mod endings;
mod exits;
mod extra_verbs;
mod fitted_verbs;
mod fittings;
mod header;
mod messages;
mod misfits;
mod offered;
mod orders;
mod people;
mod reactions;
mod scenes;
mod stats;
mod stuck_scenes;
mod things;
mod topics;
mod unused;
mod verbs;
mod verbs_off;

#[cfg(test)]
pub(crate) use code::function_names;
#[cfg(feature = "page")]
pub(crate) use code::{function_usages, trait_names};

use crate::load::resolve::names::Names;
use crate::load::resolve::reporter::{GaveUp, Reporter};
use crate::load::toml::document::Documents;
use crate::pack::{Lexicon, Pack};
use code::compiler::{Compiler, Uses};
use code::finder::Finder;

pub(super) fn compile(
    documents: &Documents<'_>,
    names: &Names<'_>,
    pack: &mut Pack,
    report: &mut Reporter,
) -> Result<(), GaveUp> {
    let uses = sections(documents, Compiler::new(names, pack, report))?;
    unused::stats(&pack.stats, &uses.stats, report);
    verbs_off::remove_from_scenes(pack);
    stuck_scenes::check(pack, report);
    report.proceed()?;
    extra_verbs::settle(documents, names, pack);
    fitted_verbs::give_behaviour(pack);
    verbs_off::remove_words(pack);
    orders::add_verbs(pack);
    pack.offered = offered::collect(&uses, pack);
    pack.lexicon = Lexicon::new(&pack.verbs, &pack.directions, &pack.things);
    Ok(())
}

fn sections<'a>(documents: &'a Documents<'a>, mut compiler: Compiler<'a>) -> Result<Uses, GaveUp> {
    let (root, code) = (&documents.pack, &mut compiler);

    // Starting values come first, since they settle the types that all other code is checked against.
    stats::compile(root.entries("stats"), code);
    code.report.proceed()?;
    things::compile(code);
    fittings::compile(code);
    people::compile(code);
    containment::check(code.names, code.pack, code.report);
    code.report.proceed()?;
    scenes::compile_locals(root.entries("scenes"), code);
    code.report.proceed()?;

    directions::compile(documents, code);
    verbs_off::check_ids(root.entries("verbs"), code);
    if let Some(entry) = root.field("pack") {
        code.pack.header = header::compile(entry, code);
    }
    code.report.proceed()?;
    verbs::compile(documents, code);
    fitted_verbs::mark_named(code.pack);
    code.report.proceed()?;
    reactions::compile(code);
    topics::compile(code);
    orders::compile(code);
    code.report.proceed()?;
    exits::compile(documents, code);
    code.report.proceed()?;
    descriptions::compile(code);
    code.report.proceed()?;
    code.calls = Finder::of_calls_by_any_way(code.pack);
    scenes::compile(root.entries("scenes"), code);
    code.report.proceed()?;
    code.pack.each_turn = each_turn::compile(root.entries("each_turn"), code);
    code.report.proceed()?;
    code.pack.watched_endings = endings::compile(root.entries("endings"), code);
    code.report.proceed()?;
    code.pack.messages = messages::compile(documents, code);
    code.report.proceed()?;

    // A routine is compiled where it is first used, so only now is it known which are left.
    unused::routines(code);
    misfits::check(root.field("pack"), code);
    code.pack.rarities.unordered_copies = code.unordered_copies();
    code.report.proceed()?;
    calls::link(code);
    code.report.proceed()?;
    Ok(compiler.uses)
}
