//! Tallow in a browser. `document` writes a web page, and a [`Server`] answers that page's script,
//! from inside WebAssembly. The script is in `web/`, and knows nothing of any game's rules.
//! Imports everything but `api` and `cli`.
//!
//! It is public only for `web/engine`, and is no part of the library's API.

mod bundle;
pub(crate) mod document;
mod facts;
mod host;
mod map;
mod player;
mod server;
mod turn;
pub(crate) mod workshop;

pub(crate) use bundle::Bundle;
pub use server::Server;
pub use workshop::Workshop;

/// The time since some fixed moment.
pub type Clock = fn() -> std::time::Duration;

/// What a search calls to learn how long it has run.
fn stopwatch(clock: Clock) -> impl FnMut(crate::solver::Progress) -> Option<std::time::Duration> {
    let started = clock();
    move |_| Some(clock().saturating_sub(started))
}
