//! In these packs, `‸` marks the cursor.

mod any_text;
mod completing;
mod fixing;
mod navigating;
mod renaming;

use std::path::{Path, PathBuf};

use super::{Analysis, Edit, Place};

const HEADER: &str = "[pack]\nformat = 1\ntitle = 'T'\nstart = 'hall'\n";

const WORLD: &str = r#"
[stats]
gold = 5
[kinds]
foods = { heal = 1 }
rooms = { depth = 0 }
[foods.apple]
at = "hall"
heal = 3
[items.lamp]
at = "cellar"
[rooms.hall]
exits.down = "cellar"
[rooms.cellar]
text = "{gold}"
[scenes.shop]
locals.price = 2
choices.buy = { do = "gold -= price; roll luck; run pay; say bye" }
choices.quit = { do = "end rich" }
[tables.luck]
good = { weight = 3, say = "Good." }
bad = "Bad."
[scripts]
pay = "gold += 1"
[text]
bye = "Bye."
[endings.rich]
outcome = "win"
"#;

/// The position of the file that a test writes, after the header and the world.
const OWN: usize = 1;

/// The world, with another file, and the offset of that file's cursor.
fn with(text: &str) -> (Analysis, usize) {
    let files = [("pack.toml", format!("{HEADER}{WORLD}")), ("own.toml", text.replace('‸', ""))];
    let files = files.into_iter().map(|(name, text)| (name.into(), text)).collect();
    (Analysis::new(files), text.find('‸').unwrap_or_default())
}

fn text_at(analysis: &Analysis, place: Place) -> &str {
    &analysis.text(place.file)[place.start..place.end]
}

fn after(analysis: &Analysis, edits: &[Edit]) -> String {
    analysis.edited(edits).text(OWN).into()
}

/// The bundled games, the templates, and the packs that use every key.
fn real_packs() -> Vec<Vec<(String, String)>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let entries = |folder: &Path| {
        let mut all: Vec<_> = folder.read_dir().unwrap().map(|it| it.unwrap().path()).collect();
        all.sort();
        all
    };
    let read =
        |path: &PathBuf| (path.display().to_string(), std::fs::read_to_string(path).unwrap());
    let is_toml = |path: &&PathBuf| path.extension().is_some_and(|it| it == "toml");
    let folders = ["content", "templates"].into_iter().flat_map(|name| entries(&root.join(name)));
    let folders = folders.filter(|folder| folder.join("pack.toml").exists());
    let mut packs: Vec<Vec<_>> =
        folders.map(|it| entries(&it).iter().filter(is_toml).map(read).collect()).collect();
    packs.extend(
        entries(&root.join("tests/packs")).iter().filter(is_toml).map(|path| vec![read(path)]),
    );
    packs.push(vec![read(&root.join("tests/games/interview.toml"))]);
    packs.retain(|files| Analysis::new(files.clone()).pack().is_some());
    assert!(packs.len() > 8);
    packs
}
