//! The engine's side of the workshop, where a game is written in a browser. It passes the editor's
//! questions to `ide`, and the game's to the player's [`Server`](super::Server).
//! `web/src/workshop/protocol.ts` has the same requests and replies.

mod advice;
pub(crate) mod document;
mod project;
mod server;
mod verdicts;

pub use server::Workshop;
