//! The warnings that reading a pack is enough to find. Each pass is linear in the pack's size,
//! and stays silent where it cannot be sure.

mod flow;
mod items;
mod never_waits;
mod same_words;
mod stopping;
mod unreachable;

pub(crate) use unreachable::cut_off;

use crate::diagnostic::Diagnostic;
use crate::pack::Pack;

/// Every warning that needs no search and that no `allow` silences, in reading order.
pub(crate) fn by_reading(pack: &Pack) -> Vec<Diagnostic> {
    let (mut found, stopping) = (pack.warnings.clone(), stopping::Stopping::of(pack));
    unreachable::find(pack, &mut found);
    never_waits::find(pack, &stopping, &mut found);
    stopping.find_what_follows(&mut found);
    items::find_lost(pack, &mut found);
    items::find_twins(pack, &mut found);
    same_words::find(pack, &mut found);
    found.retain(|warning| !pack.allows(warning));
    found.sort();
    found.dedup_by(|a, b| (a.span, a.code) == (b.span, b.code));
    found
}
