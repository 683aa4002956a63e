//! `tallow new`

use std::fs;
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use uuid::Uuid;

use super::failure::{Done, Failure};
use super::starters::{self, TITLE, Template};
use crate::load::{self, File, STANDARD, schema};
use crate::words::markup::{capitalise, printable};

const SCHEMA: &str = "schema.json";

#[derive(clap::Args)]
pub(super) struct New {
    /// The folder to write, which must be new, or have none but hidden files
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,
    /// The sort of game to start from
    #[arg(long, default_value = "rooms")]
    template: Template,
    /// Copy out a bundled game to change, or the `standard` words to translate
    #[arg(
        long,
        value_name = "NAME",
        conflicts_with = "template",
        value_parser = PossibleValuesParser::new(load::bundled_names().chain([STANDARD])),
    )]
    from: Option<String>,
}

impl New {
    pub(super) fn run(self) -> Done {
        self.check_folder()?;
        let name = self.from.as_deref().unwrap_or(self.template.name());
        let files = with_schema(starters::files(name, &title(&self.folder), Uuid::new_v4()))?;
        let mut made = Vec::new();
        write(&self.folder, &files, &mut made).inspect_err(|_| {
            // Half a game would only stand in the way of the next try.
            for path in made.iter().rev() {
                let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
            }
        })?;
        Ok(io::stdout().write_all(printable(&self.advice(&files)).as_bytes())?)
    }

    /// Hidden files such as `.git` are no part of a pack, so a folder of those counts as empty.
    fn check_folder(&self) -> Done {
        let refuse = |why| {
            let folder = self.folder.display();
            Err(Failure::Call(format!(
                "`{folder}` {why}, so nothing was written: name a new folder"
            )))
        };
        match fs::read_dir(&self.folder) {
            Ok(entries) => {
                let mut names = entries.flatten().map(|entry| entry.file_name());
                if names.all(|name| name.as_encoded_bytes().starts_with(b".")) {
                    return Ok(());
                }
                refuse("already has files in it")
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            Err(_) if self.folder.is_file() => refuse("is a file"),
            Err(error) => Err(Failure::io("write to", &self.folder)(error)),
        }
    }

    fn advice(&self, files: &[File]) -> String {
        let folder = self.folder.to_string_lossy();
        let plain = |letter: char| letter.is_alphanumeric() || "/._-".contains(letter);
        let dashed = if folder.starts_with('-') { "./" } else { "" };
        let typed = if folder.chars().all(plain) {
            format!("{dashed}{folder}")
        } else {
            format!("'{dashed}{}'", folder.replace('\'', r"'\''"))
        };
        let mut lines = vec![format!("Wrote {folder}:")];
        lines.extend(files.iter().map(|(path, _)| format!("  {path}")));
        lines.push("\nOpen pack.toml in any text editor, and try:".into());
        let mut next = vec![
            (format!("play {typed} --watch"), "play it, and see each change as you save"),
            (format!("check {typed}"), "find mistakes"),
            (format!("solve {typed}"), "find out whether it can be won"),
        ];
        if files.iter().any(|(path, _)| path.starts_with("tests/")) {
            next.push((format!("test {typed}"), "replay the games under tests/"));
        }
        let width = next[0].0.chars().count();
        lines.extend(next.iter().map(|(call, does)| format!("  tallow {call:width$}  # {does}")));
        lines.join("\n") + "\n"
    }
}

/// `the-old_mill` gives "The Old Mill". Only letters and digits are kept, so it needs no escaping.
fn title(folder: &Path) -> String {
    let whole = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
    let name: String =
        whole.file_name().unwrap_or_default().to_string_lossy().chars().take(60).collect();
    let words = name.split(|letter| letter == '_' || !load::is_id(&String::from(letter)));
    let words = words.filter(|word| !word.is_empty()).map(|word| {
        let mut word = word.to_owned();
        capitalise(&mut word, 0);
        word
    });
    let title = words.collect::<Vec<_>>().join(" ");
    if title.contains(char::is_alphanumeric) { title } else { TITLE.into() }
}

/// Adds the pack's schema, and to each of its files the line by which editors find it.
fn with_schema(mut files: Vec<File>) -> Done<Vec<File>> {
    let sources = files.iter().filter(|(path, _)| load::is_pack_file(path)).cloned().collect();
    let pack = load::load(sources, &[]).map_err(|_| {
        Failure::Call("this copy of Tallow was built with a template that has mistakes".into())
    })?;
    for (path, bytes) in files.iter_mut().filter(|(path, _)| load::is_pack_file(path)) {
        let up = match path.matches('/').count() {
            0 => "./".into(),
            depth => "../".repeat(depth),
        };
        bytes.splice(..0, format!("#:schema {up}{SCHEMA}\n\n").into_bytes());
    }
    files.push((SCHEMA.into(), format!("{:#}\n", schema::for_pack(&pack)).into()));
    Ok(files)
}

/// Notes each file and folder that it makes.
fn write(folder: &Path, files: &[File], made: &mut Vec<PathBuf>) -> Done {
    for (name, bytes) in files {
        let path = folder.join(name);
        let missing = |above: &&Path| !above.as_os_str().is_empty() && !above.exists();
        for above in
            path.ancestors().skip(1).take_while(missing).collect::<Vec<_>>().into_iter().rev()
        {
            if !above.exists() {
                fs::create_dir(above).map_err(Failure::io("make the folder", above))?;
                made.push(above.into());
            }
        }
        let mut file = fs::File::create_new(&path).map_err(Failure::io("write", &path))?;
        made.push(path.clone());
        file.write_all(bytes).map_err(Failure::io("write", &path))?;
    }
    Ok(())
}
