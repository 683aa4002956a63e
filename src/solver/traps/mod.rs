//! Finds dead ends in a game that is too large to search in full, and proves each one.
//!
//! `hunt` tries actions along a winning route and, by a `tour`, in the rooms around it. The delete
//! relaxation proves that the game is lost after one. That it could be won before is proved by the
//! route itself, or by `rejoin`. `loss` keeps the same experiment from being made twice.

mod hunt;
mod loss;
mod rejoin;
mod stage;
mod tour;
