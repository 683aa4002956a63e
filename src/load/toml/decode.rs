//! Bytes, as people save them, become text.

use encoding_rs::UTF_8;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::overrides::Override;
use crate::diagnostic::{Code, Diagnostic, Source, Sources};
use crate::load::bundled::standard_words;
use crate::load::file::File;
use crate::load::problems::Problems;
use crate::value::{Span, limits};
use crate::words::markup::{one_line, printable};

const RESAVE: &str = "save it as UTF-8: look for \"Encoding\" in your editor's Save As window";
const HOW_TO_START: &str =
    "a pack is a `.toml` file, or a folder of them: `tallow new my-game` starts one";

/// Makes text of a file's bytes, given its name and number.
pub(crate) type Decoder = fn(&[u8], &str, u32) -> (String, Option<Diagnostic>);

/// The pack's files, then one for each override, then the standard words.
pub(crate) fn decode(
    (files, decoder): (Vec<File>, Decoder),
    overrides: &[Override],
    problems: &mut Problems,
) -> Sources {
    if let Some(problem) = check_amount(&files) {
        problems.push(problem);
        return Sources::default();
    }
    let mut sources = Vec::new();
    for (name, bytes) in files {
        let name = one_line(&name);
        let (text, problem) = decoder(&bytes, &name, sources.len() as u32);
        problems.extend(problem);
        sources.push(Source::new(name, text, false));
    }
    sources.extend(
        overrides.iter().map(|set| Source::new(Override::FILE.into(), set.as_toml(), false)),
    );
    for (name, bytes) in standard_words() {
        let (text, _) = known_text(bytes, &name, 0);
        sources.push(Source::new(name, text, true));
    }
    Sources(sources.into())
}

/// One file's text as the loader would read it, or why it cannot be read.
#[cfg(feature = "page")]
pub(crate) fn decode_file(name: &str, bytes: &[u8]) -> Result<String, String> {
    match text_of(bytes, name, 0) {
        (text, None) => Ok(text),
        (_, Some(Diagnostic { message, help, .. })) => Err(format!("{name}: {message}\n\n{help}")),
    }
}

fn check_amount(files: &[File]) -> Option<Diagnostic> {
    let too = |message: String, help: &str| Some(Diagnostic::new(Code::Limit, None, message, help));
    let megabytes = |bytes: usize| bytes >> 20;
    if files.is_empty() {
        Some(Diagnostic::new(Code::NoPack, None, "there is no `.toml` file here", HOW_TO_START))
    } else if files.len() > limits::FILES {
        too(
            format!("this pack has more than {} files", limits::FILES),
            "check that this is the pack's own folder, or join some files",
        )
    } else if let Some((name, _)) = files.iter().find(|(_, bytes)| bytes.len() > limits::FILE_BYTES)
    {
        let message =
            format!("`{}` is larger than {} MiB", printable(name), megabytes(limits::FILE_BYTES));
        too(message, "split it into several files in one folder")
    } else if files.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > limits::PACK_BYTES {
        let message = format!("this pack is larger than {} MiB", megabytes(limits::PACK_BYTES));
        too(message, "check that this is the pack's own folder, or split the game in two")
    } else {
        None
    }
}

/// For bytes that were text already.
pub(crate) fn known_text(bytes: &[u8], _: &str, _: u32) -> (String, Option<Diagnostic>) {
    (tidy(String::from_utf8_lossy(bytes).into_owned()), None)
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark.
pub(crate) fn text_of(bytes: &[u8], name: &str, file: u32) -> (String, Option<Diagnostic>) {
    let (text, encoding, malformed) = UTF_8.decode(bytes);
    let refusal = if encoding == UTF_8 {
        other_format(bytes)
    } else {
        (malformed || text.contains('\0')).then_some(("starts like UTF-16, but is not", RESAVE))
    };
    if let Some((what, help)) = refusal {
        let problem = Diagnostic::new(
            Code::Encoding,
            Span::new(file, 0..0),
            format!("`{name}` {what}"),
            help,
        );
        return (String::new(), Some(problem));
    }
    let text = tidy(text.into_owned());
    let problem = malformed.then(|| first_bad_byte(bytes, &text, file));
    (text, problem)
}

/// What a file is instead of plain text, and what to do about it.
fn other_format(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    match bytes {
        [1..=127, 0, 1..=127, 0, ..] | [0, 1..=127, 0, 1..=127, ..] => {
            Some(("is saved as UTF-16 without a byte-order mark", RESAVE))
        }
        _ if bytes.starts_with(b"{\\rtf") => {
            Some(("is rich text, not plain text", "save it as plain text, in UTF-8"))
        }
        _ => bytes.contains(&0).then_some(("is not a text file", HOW_TO_START)),
    }
}

/// `text` is what the bytes were decoded and tidied to.
fn first_bad_byte(bytes: &[u8], text: &str, file: u32) -> Diagnostic {
    let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let at = tidy(valid.to_owned()).len();
    let line = text[..at].matches('\n').count() + 1;
    let message =
        format!("line {line} is not UTF-8: the file seems to be saved as Windows-1252 (\"ANSI\")");
    let span = Span::new(file, at..text.ceil_char_boundary(at + 1));
    Diagnostic::new(Code::Encoding, span, message, RESAVE).label("this character")
}

/// Removes the differences that no editor shows.
fn tidy(mut text: String) -> String {
    while text.starts_with('\u{feff}') {
        text.remove(0);
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    // Files that were joined into one each bring their byte-order mark along.
    if !text.is_ascii() && text.contains("\n\u{feff}") {
        text = text.replace("\n\u{feff}", "\n");
    }
    if !text.is_ascii() && is_nfc_quick(text.chars()) != IsNormalized::Yes {
        text = text.nfc().collect();
    }
    text
}
