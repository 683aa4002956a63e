//! Runs the one loader on the bundled games, for `src/prebuilt.rs` to embed what it makes.

// The loader's modules also hold what only play and analysis use.
#![allow(dead_code, unused_imports)]

#[path = "src/diagnostic/mod.rs"]
mod diagnostic;
#[path = "src/load/mod.rs"]
mod load;
#[path = "src/pack/mod.rs"]
mod pack;
#[path = "src/script/mod.rs"]
mod script;
#[path = "src/value/mod.rs"]
mod value;
#[path = "src/words/mod.rs"]
mod words;

use std::error::Error;
use std::fmt::Write as _;
use std::fs;
use std::path::{Path, PathBuf};

/// From the disk, since this script is run again, but not built again, when a file is added.
fn files_of(game: &Path) -> Result<Vec<load::File>, Box<dyn Error>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(game) {
        let path = entry?.into_path();
        let name = path.strip_prefix("content")?.to_string_lossy().replace('\\', "/");
        if load::is_pack_file(&name) {
            files.push((name, fs::read(path)?));
        }
    }
    files.sort();
    Ok(files)
}

fn main() -> Result<(), Box<dyn Error>> {
    // `include_dir!` cannot ask for these itself.
    println!("cargo::rerun-if-changed=content");
    println!("cargo::rerun-if-changed=templates");

    let (out, mut games) = (PathBuf::from(std::env::var("OUT_DIR")?), String::new());
    for name in load::bundled_names() {
        if let Ok(pack) = load::load(files_of(&Path::new("content").join(name))?, &[]) {
            fs::write(out.join(name), postcard::to_allocvec(&pack)?)?;
            write!(games, "({name:?}, include_bytes!({name:?})),")?;
        }
    }
    Ok(fs::write(out.join("games.rs"), format!("&[{games}]"))?)
}
