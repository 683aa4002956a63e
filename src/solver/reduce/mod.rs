//! Works out, from the guarded effects alone, what a search can leave out. Every finding errs
//! towards keeping a value. No file here walks a script or names a verb.

mod candidates;
mod dominance;
mod faults;
mod footprints;
mod guards;
mod input;
mod liveness;
mod outlook;
mod phrases;
mod portables;
mod relaxation;
mod relevance;
mod slice;
mod symmetry;
mod values;

pub(super) use candidates::{Candidate, Candidates};
#[cfg(all(test, feature = "cli"))]
pub(super) use footprints::Footprints;
pub(super) use outlook::may_win;
pub(super) use relaxation::Relaxation;
pub(super) use slice::Slice;
pub(super) use symmetry::{is_redundant, stand_in};
pub(super) use values::Values;
