//! The lowering itself. Each file mirrors the part of `game` that runs the same thing, and the
//! test in `effects/tests` holds the two together.

mod before;
mod calls;
mod expressions;
mod game;
mod limits;
mod lists;
mod loops;
mod lowering;
mod measure;
mod operators;
mod people;
mod rooms;
mod rules;
mod scenes;
mod seats;
mod statements;
mod text;
mod tries;
mod verbs;
mod written;

pub(crate) use written::Written;
