//! How text for a terminal may look. The caller finds that out, since this folder cannot.

use crate::diagnostic::Severity;

/// What the reader's screen can show. The default suits a file or a pipe.
#[derive(Clone, Copy, Default)]
pub(crate) struct Look {
    /// Whether to write ANSI escape codes.
    pub(crate) colour: bool,
    /// The width of the screen, if there is one.
    pub(crate) columns: Option<u16>,
}

/// Each is numbered as in the terminal's palette.
#[derive(Clone, Copy)]
pub(crate) enum Colour {
    Red = 1,
    Yellow = 3,
    Cyan = 6,
}

impl Colour {
    pub(crate) fn of(severity: Severity) -> Self {
        match severity {
            Severity::Error => Self::Red,
            Severity::Warning => Self::Yellow,
            Severity::Note => Self::Cyan,
        }
    }
}

impl Look {
    pub(crate) fn bold(self, text: &str, colour: Option<Colour>) -> String {
        match colour {
            _ if !self.colour => text.to_owned(),
            Some(colour) => format!("\x1b[38;5;{}m\x1b[1m{text}\x1b[0m", colour as u8),
            None => format!("\x1b[1m{text}\x1b[0m"),
        }
    }
}
