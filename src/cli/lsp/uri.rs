//! `file:` addresses and paths.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// Any other address, such as that of a buffer which was never saved, stands for itself. It is not
/// an absolute path, and so is never looked for on disk.
pub(super) fn path_of(uri: &Uri) -> PathBuf {
    let Some(rest) = uri.0.strip_prefix("file://") else { return uri.0.clone().into() };
    let path =
        percent_decode_str(rest.strip_prefix("localhost").unwrap_or(rest)).decode_utf8_lossy();
    match path.as_bytes() {
        [b'/', _drive, b':', ..] if cfg!(windows) => path[1..].into(),
        [b'/', ..] => (*path).into(),
        _ if cfg!(windows) => format!("//{path}").into(),
        _ => uri.0.clone().into(),
    }
}

pub(super) fn uri_of(path: &Path) -> Uri {
    let path = path.to_string_lossy();
    let path = if cfg!(windows) { path.replace('\\', "/") } else { path.into_owned() };
    let start = match path.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    Uri(format!("{start}{}", utf8_percent_encode(&path, ESCAPED)))
}
