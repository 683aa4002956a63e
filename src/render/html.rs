//! The last step for the report and for SVG maps. They are built with `maud`, which escapes
//! all that is not marked `PreEscaped`. Only constants and generated CSS are marked so.

use maud::Markup;

use crate::words::markup::printable;

/// The finished document, with `�` for each character that XML forbids or a terminal would obey.
pub(super) fn finish(document: &Markup) -> String {
    printable(&document.0).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
