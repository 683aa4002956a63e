//! What every action does, lowered to guarded effects: when these conditions hold, these slots may
//! take these values, after these draws, and it may refuse or fault.
//!
//! The solver, the lints and the maps read this form, and never a script or a verb. What it cannot
//! express is [`Term::Opaque`], which may be any value. Imports `game` and what it imports.

mod effect;
mod lower;
mod lowered;
mod term;
mod terms;
#[cfg(test)]
mod tests;

pub(crate) use effect::{
    Block, Effect, Operator, Origin, Routine, Stop, Target, Trigger, each_effect,
};
pub(crate) use lower::Written;
pub(crate) use lowered::Effects;
pub(crate) use term::{Opaque, Term};
pub(crate) use terms::Terms;
