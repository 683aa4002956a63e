//! The templates and bundled games, as the files of a new game.

use include_dir::{Dir, include_dir};
use uuid::Uuid;

use crate::load::{self, File};

static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");

/// The title of every template, which gives way to the new game's own.
pub(super) const TITLE: &str = "My Game";

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Template {
    /// Rooms to explore, with items and puzzles
    Rooms,
    /// A story that is told through menus
    Choices,
    /// A conversation, written as an outline
    Story,
    /// People to question and give orders to, and a boat
    People,
    /// Stats, dice and a fight
    Survival,
}

impl Template {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Rooms => "rooms",
            Self::Choices => "choices",
            Self::Story => "story",
            Self::People => "people",
            Self::Survival => "survival",
        }
    }
}

/// The files of the template or the bundled folder of this name, or of both, in path order.
pub(super) fn files(name: &str, title: &str, ifid: Uuid) -> Vec<File> {
    let mut files = load::files_under(&TEMPLATES, name, |_| true).unwrap_or_default();
    for (_, bytes) in &mut files {
        *bytes = String::from_utf8_lossy(bytes).replace(TITLE, title).into();
    }
    files.extend(load::bundled_files(name).unwrap_or_default());
    // Only the built-in dictionary is ever read, so a copy would mislead.
    files.retain(|(path, _)| path != "standard/dictionary.txt");
    for (path, _) in &mut files {
        path.drain(..=name.len());
    }
    for (_, bytes) in files.iter_mut().filter(|(path, _)| path == "pack.toml") {
        *bytes = with_ifid(&String::from_utf8_lossy(bytes), ifid).into();
    }
    files.sort();
    files
}

fn with_ifid(pack: &str, ifid: Uuid) -> String {
    const FORMAT: &str = "\nformat = 1\n";
    pack.replacen(
        FORMAT,
        &format!("{FORMAT}ifid = \"{ifid:X}\" # this game's own: leave it as it is\n"),
        1,
    )
}
