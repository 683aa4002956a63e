//! Refuses a pack that is written in a later format.

use crate::diagnostic::{Code, Diagnostic};
use crate::load::format::keys::FORMAT;
use crate::load::toml::node::Node;

/// Nothing else is worth saying about a pack in a format that this version does not know.
pub(crate) fn newer_format(root: &Node<'_>) -> Option<Diagnostic> {
    let written = root.get("pack")?.get("format")?;
    let format = written.as_number()?.as_whole().filter(|&format| format > FORMAT)?;
    let message = format!("this pack is written for a newer Tallow: its format is {format}");
    let help = format!(
        "this version reads format {FORMAT}. Update Tallow, or write `format = {FORMAT}` if the number is a slip"
    );
    Some(Diagnostic::new(Code::NewerFormat, written.span, message, help))
}
