//! The warnings that reading a pack is enough to find. Each pass is linear in the pack's size,
//! and stays silent where it cannot be sure. Scripts are read only as `effects::Written`.

mod bypassed;
mod control_flow;
mod dead_rules;
mod items;
mod never_runs;
mod never_waits;
mod same_words;
mod unreachable;

#[cfg(feature = "page")]
pub(crate) use unreachable::cut_off;

use crate::diagnostic::Diagnostic;
use crate::effects::Written;
use crate::pack::Pack;

/// Every warning that needs no search and that no `allow` silences, in reading order.
pub(crate) fn by_reading(pack: &Pack, written: &Written) -> Vec<Diagnostic> {
    let mut found = pack.warnings.clone();
    unreachable::find(pack, written, &mut found);
    never_waits::find(pack, written, &mut found);
    never_runs::find(pack, written, &mut found);
    dead_rules::find(pack, written, &mut found);
    bypassed::find(pack, written, &mut found);
    items::find_lost(pack, &mut found);
    items::find_twins(pack, &mut found);
    same_words::find(pack, &mut found);
    found.retain(|warning| !pack.allows(warning));
    found.sort();
    found.dedup_by(|a, b| (a.span, a.code) == (b.span, b.code));
    found
}
