//! The words for each mistake in the shape of an outline.

use crate::diagnostic::{Code, Diagnostic};
use crate::script::outline::OutlineMistake;
use crate::value::{Span, limits};

pub(super) fn explain(mistake: OutlineMistake, span: Span) -> Diagnostic {
    let (message, help) = match mistake {
        OutlineMistake::UnderNoChoice => (
            "this line is indented under a line that is not a choice",
            "line it up with the line above, or start that one with `* ` or `+ `",
        ),
        OutlineMistake::OutOfLine => (
            "this line does not line up with any line above it",
            "indent it as far as the lines under its choice, or as far as the choices that it follows",
        ),
        OutlineMistake::TabsAndSpaces => (
            "this line and those above it mix tabs and spaces",
            "indent the whole story with spaces",
        ),
        OutlineMistake::NoLabel => (
            "this choice has no text",
            "write what the menu shows, as in `* Say nothing`. When no choice is left, play goes on at the line after the choices",
        ),
        OutlineMistake::UnclosedCondition => (
            "this `[` is never closed",
            "add `]` after the condition, as in `* [if trust > 2] Confess`",
        ),
        OutlineMistake::RepeatedMark => (
            "a choice has only one mark",
            "write one `*` or `+`, and indent it under the choice that it follows. To show the marks themselves, write them as in `{'* * *'}`",
        ),
        OutlineMistake::TooDeep => {
            let message = format!("these choices are nested more than {} deep", limits::NESTING);
            let help = "move the inner ones into a story of their own, and `call` it";
            return Diagnostic::new(Code::Limit, span, message, help);
        }
    };
    Diagnostic::new(Code::BadOutline, span, message, help)
}
