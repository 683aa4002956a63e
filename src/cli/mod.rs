//! The command line: one file for each subcommand, and the only code that touches the terminal,
//! the clock or the disk. It reads options and files, and prints what `render` formats. It may
//! import anything.

mod built;
mod check;
mod completions;
mod evidence;
mod explain;
mod export;
mod failure;
mod files;
mod games;
mod list;
mod lsp;
mod map;
mod new;
mod options;
mod output;
mod packs;
mod play;
mod progress;
mod report;
mod requirement;
mod schema;
mod seed;
mod simulate;
mod solve;
mod starters;
mod test;
mod transcripts;
mod workshop;

use std::process::ExitCode;

use clap::{CommandFactory as _, Parser, Subcommand};

use failure::Failure;

/// Plays text adventures written as TOML, and proves whether they can be won.
///
/// PACK is a path to a .toml file or a folder of them, or the name of a bundled game.
#[derive(Parser)]
#[command(name = "tallow", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game
    Play(play::Play),
    /// Find the mistakes in packs
    Check(check::Check),
    /// Show a wrong and a right example for a diagnostic's code
    Explain(explain::Explain),
    /// Replay a pack's transcripts, and show what has changed
    Test(test::Test),
    /// Prove whether a game can be won, with what odds, and where players get stuck
    Solve(solve::Solve),
    /// Play a game many times, and count how it goes
    Simulate(simulate::Simulate),
    /// Write a web page of a pack's verdicts, odds and charts, for balancing it
    Report(report::Report),
    /// Draw a pack's rooms, and the flow between its scenes
    Map(map::Draw),
    /// Write a game as one web page, which anyone can play in a browser
    Export(export::Export),
    /// Start a game of your own
    New(new::New),
    /// Write a web page in which anyone can make, prove and publish a game
    Workshop(workshop::Workshop),
    /// Show the bundled games
    List,
    /// Run the language server, which an editor starts to help with writing packs
    Lsp(lsp::Lsp),
    /// Print a JSON Schema, with which editors complete and explain a pack's keys
    Schema(schema::Schema),
    /// Print a script with which a shell completes these commands
    Completions(completions::Completions),
}

/// Runs the `tallow` command. It is public only for the binary, and is no part of the library's API.
#[must_use]
pub fn main() -> ExitCode {
    output::settle_colour();
    // Plain `tallow` need not wait for the whole command line to be described.
    let command = (std::env::args_os().len() > 1).then(|| Arguments::parse().command).flatten();
    let result = match command {
        Some(Command::Check(check)) => check.run(),
        Some(Command::Explain(explain)) => explain.run(),
        Some(Command::Test(test)) => test.run(),
        Some(Command::Solve(solve)) => solve.run(),
        Some(Command::Simulate(simulate)) => simulate.run(),
        Some(Command::Report(report)) => report.run(),
        Some(Command::Map(map)) => map.run(),
        Some(Command::Export(export)) => export.run(),
        Some(Command::New(new)) => new.run(),
        Some(Command::Workshop(workshop)) => workshop.run(),
        Some(Command::List) => list::run(),
        Some(Command::Lsp(lsp)) => lsp.run(),
        Some(Command::Schema(schema)) => schema.run(),
        Some(Command::Completions(completions)) => completions.run(Arguments::command()),
        Some(Command::Play(play)) => play.run(),
        None => play::Play::default().run(),
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
