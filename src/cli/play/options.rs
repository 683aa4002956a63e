//! The options of `tallow play`.

use std::path::PathBuf;

use crate::load::Override;

#[derive(clap::Args, Clone, Default)]
pub(in crate::cli) struct Play {
    /// The pack to play
    pub(super) pack: Option<PathBuf>,
    /// Seeds the dice: the same seed and commands give the same game anywhere
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// The first draws, after which the seed takes over
    #[arg(long, value_name = "7,1,10", value_delimiter = ',')]
    pub(super) rolls: Vec<u64>,
    /// Tries a value without editing the pack
    #[arg(long, value_name = "NAME=VALUE")]
    pub(super) set: Vec<Override>,
    /// Starts from a saved game
    #[arg(long, value_name = "NAME")]
    pub(super) load: Option<String>,
    /// Keeps saves under this folder, and not in the platform's data folder
    #[arg(long, value_name = "DIR")]
    pub(super) save_dir: Option<PathBuf>,
    /// No colour, box drawing, redrawing or timers: suits a screen reader
    #[arg(long)]
    pub(super) plain: bool,
    /// Writes one line of JSON at the start, and one for each line read
    #[arg(long)]
    pub(super) json: bool,
    /// With --json, lists in each line what can be typed next
    #[arg(long, requires = "json")]
    pub(super) actions: bool,
    /// Reloads the pack whenever one of its files is saved, and keeps your place
    #[arg(long)]
    pub(super) watch: bool,
    /// Adds commands for the author: type /help
    #[arg(long)]
    pub(super) debug: bool,
    /// Writes a transcript that `tallow test` can replay
    #[arg(long, value_name = "FILE", conflicts_with_all = ["watch", "debug"])]
    pub(super) record: Option<PathBuf>,
}
