//! The integration tests, as one binary. Each module holds the tests of one subject.

mod ask;
mod author_tools;
mod bad_saves;
mod camping;
mod chains;
mod check;
mod dialogue;
mod dice;
mod disk;
mod docs;
mod edited_packs;
mod embedding;
mod explain;
mod faults;
mod files;
mod findings;
mod fixtures;
mod frames;
mod fuzz;
mod generated;
mod habits;
#[cfg(unix)]
mod hotkeys;
mod languages;
mod limits;
mod maps;
mod message_arguments;
mod mistake_kinds;
mod mistakes;
mod names;
mod parser;
mod player;
#[cfg(unix)]
mod pty;
mod questions;
mod report;
mod requiring;
mod running_out;
mod schema;
mod scripts;
mod simulating;
mod snake;
mod solving;
mod starting;
mod structure;
mod support;
#[cfg(unix)]
mod terminal;
mod transcripts;
mod typos;
mod undo;
mod verdicts;
mod warnings;
mod world;
