//! The open buffers, and the packs that they belong to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use gen_lsp_types::{
    DidChangeTextDocumentParams, Position, TextDocumentContentChangeEvent as Change,
    TextDocumentItem, Uri,
};

use super::membership::{self, Members, Survey};
use super::project::{File, Project};
use super::uri::{path_of, uri_of};
use crate::ide::{Encoding, Ruler};

struct Buffer {
    uri: Uri,
    text: String,
    version: i32,
    /// What [`membership::signs_in`] gave when its pack was last looked for.
    signs: (bool, Vec<String>),
    is_edited: bool,
    pack: Option<Rc<Members>>,
}

pub(super) struct Workspace {
    encoding: Encoding,
    buffers: BTreeMap<PathBuf, Buffer>,
    /// By the file that holds `[pack]`. Each has an open buffer.
    pub(super) projects: BTreeMap<PathBuf, Project>,
    /// Whether files may have come or gone since the last refresh.
    needs_survey: bool,
}

impl Workspace {
    pub(super) fn new(encoding: Encoding) -> Self {
        Self { encoding, buffers: BTreeMap::new(), projects: BTreeMap::new(), needs_survey: false }
    }

    pub(super) fn open(&mut self, TextDocumentItem { uri, text, version, .. }: TextDocumentItem) {
        let (path, signs) = (path_of(&uri), membership::signs_in(&text));
        self.buffers
            .insert(path, Buffer { uri, text, version, signs, is_edited: false, pack: None });
        self.needs_survey = true;
    }

    pub(super) fn close(&mut self, uri: &Uri) {
        self.buffers.remove(&path_of(uri));
        self.needs_survey = true;
    }

    pub(super) fn disk_changed(&mut self) {
        self.needs_survey = true;
    }

    pub(super) fn edit(&mut self, edit: DidChangeTextDocumentParams) {
        let path = path_of(&edit.text_document.text_document_identifier.uri);
        let Some(buffer) = self.buffers.get_mut(&path) else { return };
        for change in edit.content_changes {
            match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => buffer.text = whole.text,
                Change::TextDocumentContentChangePartial(part) => {
                    let ruler = Ruler::new(&buffer.text, self.encoding);
                    let [start, end] =
                        [part.range.start, part.range.end].map(|Position { line, character }| {
                            buffer.text.floor_char_boundary(
                                ruler.offset_at(line as usize, character as usize),
                            )
                        });
                    buffer.text.replace_range(start..end.max(start), &part.text);
                }
            }
        }
        (buffer.version, buffer.is_edited) = (edit.text_document.version, true);
    }

    /// The pack that a file belongs to, and its position there. `None` for any other TOML file.
    pub(super) fn find(&self, uri: &Uri) -> Option<(&Project, usize)> {
        let path = path_of(uri);
        self.projects.values().find_map(|project| {
            Some((project, project.files.iter().position(|file| file.path == path)?))
        })
    }

    /// Loads again each pack whose files have changed, which also cancels its search.
    pub(super) fn refresh(&mut self) {
        let mut is_stale = self.needs_survey;
        for buffer in self.buffers.values_mut().filter(|buffer| buffer.is_edited) {
            let signs = membership::signs_in(&buffer.text);
            self.needs_survey |= signs != buffer.signs;
            (buffer.signs, buffer.is_edited, is_stale) = (signs, false, true);
        }
        if std::mem::take(&mut self.needs_survey) {
            self.survey();
        }
        if !is_stale {
            return;
        }
        let mut old = std::mem::take(&mut self.projects);
        for members in self.buffers.values().filter_map(|buffer| buffer.pack.as_deref()) {
            if self.projects.contains_key(&members.head) {
                continue;
            }
            let (files, texts): (Vec<_>, Vec<_>) =
                members.files.iter().filter_map(|it| self.read(it)).unzip();
            let project =
                match old.remove(&members.head).filter(|it| it.is_made_from(&files, &texts)) {
                    Some(mut same) => {
                        let is_same = |(one, other): (&File, &File)| one.version == other.version;
                        same.is_published &= same.files.iter().zip(&files).all(is_same);
                        same.files = files;
                        same
                    }
                    None => Project::new(files, texts, self.encoding),
                };
            self.projects.insert(members.head.clone(), project);
        }
    }

    fn read(&self, path: &Path) -> Option<(File, String)> {
        let (uri, version, text) = match self.buffers.get(path) {
            Some(buffer) => (buffer.uri.clone(), Some(buffer.version), buffer.text.clone()),
            None => (uri_of(path), None, membership::read(path)?),
        };
        Some((File { path: path.into(), uri, version }, text))
    }

    fn survey(&mut self) {
        let open = self.buffers.iter().map(|(path, buffer)| (&**path, &*buffer.text));
        let mut survey = Survey::new(open.collect());
        let pack_of = |(path, buffer): (&PathBuf, &Buffer)| {
            // A pack is still one while its `[pack]` is being typed again.
            let was = buffer
                .pack
                .clone()
                .filter(|old| self.buffers.contains_key(&old.head) && !survey.is_head(&old.head));
            was.or_else(|| survey.pack_of(path))
        };
        let packs: Vec<_> = self.buffers.iter().map(pack_of).collect();
        for (buffer, pack) in self.buffers.values_mut().zip(packs) {
            buffer.pack = pack;
        }
    }
}
