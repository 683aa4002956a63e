//! Tokens become a command: a choice, an answer, or a verb's pattern with its blanks filled.
//! Idioms and spelling corrections are tried only after those fail. May import all of `command`.

mod addressing;
mod answers;
mod blanks;
mod choices;
mod fallbacks;
mod orders;
mod patterns;
mod read;
mod replies;
mod secrets;
mod spelling;
