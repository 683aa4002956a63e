//! The delete relaxation: the game played as if nothing were ever lost or undone, so that a slot
//! may at any time hold any value that it once held. What is out of reach even then is proved out
//! of reach, in time that grows with the pack and not with its states.

mod fixed_point;
mod places;
mod terms;

pub(crate) use fixed_point::Relaxation;
