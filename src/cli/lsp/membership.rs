//! Works out which pack a file belongs to, if any. The command line is told where a pack is, but an
//! editor only opens files, and some of those are other programs' TOML.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::cli::files::read_up_to;
use crate::cli::packs::is_visible;
use crate::ide::sections_of;
use crate::load::is_pack_file;
use crate::load::keys::ROOT;
use crate::value::limits;

/// The usual name of the file that holds `[pack]`.
pub(super) const USUAL_HEAD: &str = "pack.toml";

const OTHER_PROGRAMS: [&str; 4] = ["Cargo.toml", "pyproject.toml", "rustfmt.toml", "book.toml"];

/// How many folders are searched for a `[pack]`, from a file's own upwards.
const MOST_LEVELS: usize = 4;

/// How many entries of a folder are looked at. A game may have been saved in the home folder.
const MOST_ENTRIES: usize = 10_000;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Members {
    /// The file that holds `[pack]`.
    pub(super) head: PathBuf,
    /// In path order, the head included.
    pub(super) files: Vec<PathBuf>,
}

/// A file's sections, each with its keys.
type Sections = Rc<[(String, Vec<String>)]>;

/// One look at the disk, with the open buffers laid over it.
pub(super) struct Survey<'s> {
    open: BTreeMap<&'s Path, &'s str>,
    sections: BTreeMap<PathBuf, Sections>,
    found: Vec<Rc<Members>>,
}

/// A file's text as an editor would show it: decoded by its byte order mark or else as UTF-8, and
/// without that mark.
pub(super) fn read(path: &Path) -> Option<String> {
    let bytes = read_up_to(path, limits::FILE_BYTES).ok()?;
    Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

impl<'s> Survey<'s> {
    pub(super) fn new(open: BTreeMap<&'s Path, &'s str>) -> Self {
        Self { open, sections: BTreeMap::new(), found: Vec::new() }
    }

    pub(super) fn pack_of(&mut self, file: &Path) -> Option<Rc<Members>> {
        let has_file = |members: &Rc<Members>| members.files.iter().any(|own| own == file);
        if let Some(known) = self.found.iter().find(|members| has_file(members)) {
            return Some(Rc::clone(known));
        }
        let alone = Members { head: file.into(), files: vec![file.into()] };
        let members = if file.is_absolute() && is_candidate(file) {
            let mut folders = file.ancestors().skip(1).take(MOST_LEVELS);
            let heads =
                folders.find_map(|it| Some(self.heads_in(it)).filter(|all| !all.is_empty()));
            match &heads?[..] {
                [head] => self.around(head),
                // These are packs of one file each.
                _ => self.is_head(file).then_some(alone)?,
            }
        } else {
            (!is_other_programs(file) && self.is_head(file)).then_some(alone)?
        };
        self.found.push(Rc::new(members));
        self.found.last().cloned().filter(has_file)
    }

    fn sections(&mut self, file: &Path) -> Sections {
        let sections =
            self.sections.entry(file.into()).or_insert_with(|| match self.open.get(file) {
                Some(text) => sections_of(text).into(),
                None => sections_of(&read(file).unwrap_or_default()).into(),
            });
        Rc::clone(sections)
    }

    pub(super) fn is_head(&mut self, file: &Path) -> bool {
        let sections = self.sections(file);
        // A `pack.toml` may not have its `[pack]` yet, or it may be another program's.
        let is_ours = || self.is_new(file) || sections.iter().any(|it| ROOT.key(&it.0).is_some());
        sections.iter().any(|(name, _)| name == "pack") || file.ends_with(USUAL_HEAD) && is_ours()
    }

    /// Whether a file is open, and has too little in it to tell whose it is.
    fn is_new(&self, file: &Path) -> bool {
        self.open.get(file).is_some_and(|text| is_blank(text))
    }

    fn heads_in(&mut self, folder: &Path) -> Vec<PathBuf> {
        self.files_in(folder, 1).into_iter().filter(|file| self.is_head(file)).collect()
    }

    /// In path order, with the buffers that are not on disk yet.
    fn files_in(&self, folder: &Path, depth: usize) -> Vec<PathBuf> {
        let walk =
            walkdir::WalkDir::new(folder).max_depth(depth).into_iter().filter_entry(is_visible);
        let on_disk = walk.take(MOST_ENTRIES).flatten().map(walkdir::DirEntry::into_path);
        let is_within = |path: &&&Path| path.ancestors().skip(1).take(depth).any(|it| it == folder);
        let unsaved = self.open.keys().filter(is_within).map(|&path| path.to_owned());
        let mut all: Vec<_> = on_disk.filter(|path| is_candidate(path) && path.is_file()).collect();
        all.extend(unsaved.filter(|path| is_candidate(path)));
        all.sort();
        all.dedup();
        all
    }

    /// The pack of the folder that a head is alone in, without the packs in its subfolders.
    fn around(&mut self, head: &Path) -> Members {
        let folder = head.parent().unwrap_or(head);
        let mut files = self.files_in(folder, MOST_LEVELS);
        // A walk that was cut short may not have come to all of the folder's own files.
        files.extend(self.files_in(folder, 1));
        files.sort();
        files.dedup();
        let others = files.iter().filter(|file| *file != head && self.is_head(file));
        let others: Vec<_> = others.filter_map(|file| Some(file.parent()?.to_owned())).collect();
        files.retain(|file| !others.iter().any(|other| file.starts_with(other)));
        if !head.ends_with(USUAL_HEAD) {
            // The folder may be one that the game only happens to lie in.
            let all: Vec<_> = files.iter().map(|file| self.sections(file)).collect();
            let kinds = all.iter().flat_map(|it| it.iter()).filter(|(name, _)| name == "kinds");
            let kinds: Vec<_> = kinds.flat_map(|(_, kinds)| kinds).collect();
            let is_known = |name: &String| ROOT.key(name).is_some() || kinds.contains(&name);
            files.retain(|file| {
                self.is_new(file) || self.sections(file).iter().any(|(name, _)| is_known(name))
            });
        }
        Members { head: head.into(), files }
    }
}

/// Whether a text has no `key = value` yet.
fn is_blank(text: &str) -> bool {
    !text.contains('=')
}

/// All of a text that can change which pack its file belongs to: whether it is blank, and the names
/// of its sections.
pub(super) fn signs_in(text: &str) -> (bool, Vec<String>) {
    (is_blank(text), sections_of(text).into_iter().map(|(name, _)| name).collect())
}

fn is_other_programs(file: &Path) -> bool {
    OTHER_PROGRAMS.iter().any(|name| file.ends_with(name))
}

fn is_candidate(file: &Path) -> bool {
    is_pack_file(&file.to_string_lossy()) && !is_other_programs(file)
}
