//! One reading of a pack's files, and the look-ups that every question shares.

use std::sync::{Arc, OnceLock};

use super::offsets::Offsets;
use super::place::Place;
use super::tree::Tree;
use crate::diagnostic::{Diagnostic, Severity};
use crate::load;
use crate::load::index::{Class, Definition, Index, Mention};
use crate::pack::Pack;
use crate::value::Span;

/// A pack as an editor holds it. Each edit makes a new one.
pub(crate) struct Analysis {
    files: Vec<File>,
    /// With errors, its tables may be incomplete.
    pub(super) partial: Arc<Pack>,
    pub(super) index: Index,
    /// The positions of the properties among the definitions.
    pub(super) properties: Vec<usize>,
    /// In reading order.
    pub(super) errors: Vec<Diagnostic>,
    /// Worked out when they are first asked for, as completion has no need of them.
    pub(super) warnings: OnceLock<Vec<Diagnostic>>,
}

struct File {
    name: String,
    text: String,
    offsets: OnceLock<Offsets>,
    tree: OnceLock<Tree>,
}

impl Analysis {
    /// Loads the files, each a name and its text, in the order given.
    pub(crate) fn new(files: Vec<(String, String)>) -> Self {
        let bytes = files.iter().map(|(name, text)| (name.clone(), text.clone().into_bytes()));
        let (mut pack, diagnostics, index) = load::inspect(bytes.collect());
        let errors;
        (errors, pack.warnings) =
            diagnostics.into_iter().partition(|one| one.severity() == Severity::Error);
        let file =
            |(name, text)| File { name, text, offsets: OnceLock::new(), tree: OnceLock::new() };
        let files = files.into_iter().map(file).collect();
        let is_property = |&position: &usize| index.definitions[position].class == Class::Property;
        let properties = (0..index.definitions.len()).filter(is_property).collect();
        Self {
            files,
            partial: Arc::new(pack),
            index,
            properties,
            errors,
            warnings: OnceLock::new(),
        }
    }

    /// The same pack with other texts in some of its files.
    pub(super) fn with_texts(&self, text_of: impl Fn(usize) -> String) -> Self {
        let files = self.files.iter().enumerate();
        Self::new(files.map(|(position, file)| (file.name.clone(), text_of(position))).collect())
    }

    /// The pack, if it has no errors.
    pub(crate) fn pack(&self) -> Option<&Arc<Pack>> {
        self.errors.is_empty().then_some(&self.partial)
    }

    /// A file's text as it was given.
    pub(crate) fn text(&self, file: usize) -> &str {
        self.files.get(file).map_or("", |file| &file.text)
    }

    pub(super) fn files(&self) -> impl Iterator<Item = u32> + use<> {
        0..self.files.len() as u32
    }

    /// A file's text as the loader read it.
    pub(super) fn source(&self, file: u32) -> &str {
        self.partial.sources.0.get(file as usize).map_or("", |source| &source.text)
    }

    pub(super) fn written(&self, span: Span) -> &str {
        self.source(span.file).get(span.range()).unwrap_or_default()
    }

    pub(super) fn tree(&self, file: u32) -> &Tree {
        self.files[file as usize].tree.get_or_init(|| Tree::new(self.source(file)))
    }

    fn offsets(&self, file: usize) -> Option<&Offsets> {
        let File { text, offsets, .. } = self.files.get(file)?;
        Some(offsets.get_or_init(|| Offsets::new(text, self.source(file as u32))))
    }

    /// `None` in the standard words.
    pub(crate) fn place(&self, span: Span) -> Option<Place> {
        let file = span.file as usize;
        let (offsets, text) = (self.offsets(file)?, self.text(file));
        let [start, end] = [span.start, span.end]
            .map(|offset| text.floor_char_boundary(offsets.in_given(offset as usize)));
        Some(Place { file, start, end: end.max(start) })
    }

    /// `None` if there is no such file.
    pub(super) fn span(&self, place: Place) -> Option<Span> {
        let (offsets, file) = (self.offsets(place.file)?, place.file as u32);
        let [start, end] = [place.start, place.end]
            .map(|offset| self.source(file).floor_char_boundary(offsets.in_tidy(offset)));
        Some(Span::new(file, start..end.max(start)))
    }

    pub(super) fn cursor(&self, file: usize, offset: usize) -> Option<Span> {
        self.span(Place { file, start: offset, end: offset })
    }

    /// The meanings of the name that holds a span, or touches it.
    pub(super) fn mentions_at(&self, span: Span) -> &[Mention] {
        let all = &self.index.mentions;
        let end = all.partition_point(|it| (it.at.file, it.at.start) <= (span.file, span.start));
        match all[..end].last().filter(|last| last.at.contains(span)) {
            Some(last) => &all[all.partition_point(|it| it.at < last.at)..end],
            None => &[],
        }
    }

    pub(super) fn definition_of(&self, mention: &Mention) -> Option<&Definition> {
        mention.definition.map(|position| &self.index.definitions[position])
    }

    /// A key or a string without its quotes.
    pub(super) fn unquoted(&self, span: Span) -> Span {
        let written = self.written(span);
        let start = written.len() - written.trim_start_matches(['"', '\'']).len();
        let end = written.trim_end_matches(['"', '\'']).len();
        if start < end {
            Span { start: span.start + start as u32, end: span.start + end as u32, ..span }
        } else {
            span
        }
    }
}
