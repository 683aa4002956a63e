//! The lines at the bottom of the screen that are redrawn in place while keys are read one by one.

use std::fmt::Write as _;
use std::io::{self, Write as _};

use super::screen;

/// Starts synchronized output, hides the cursor, and clips long lines.
const BEGIN: &str = "\x1b[?2026h\x1b[?25l\x1b[?7l";
const END: &str = "\x1b[?7h\x1b[?2026l";
const HOME: &str = "\x1b[H";
const SHOW_CURSOR: &str = "\x1b[?25h";

/// The terminal is in raw mode from [`Panel::open`] to [`Panel::close`]. The cursor rests on the
/// last line.
pub(super) struct Panel {
    drawn: Vec<String>,
    size: (usize, usize),
    /// Whether the next lines take the whole screen, from its top.
    is_fresh: bool,
}

pub(super) fn put(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}

/// Writes lines from the top of the screen, over all that was there. Erasing the screen first would
/// flicker, and many terminals would keep what it hid for scrolling back to.
pub(super) fn put_afresh(lines: &[String]) -> io::Result<()> {
    let lines: String = lines.iter().flat_map(|line| ["\x1b[K", line, "\n"]).collect();
    put(&format!("\x1b[?2026h{HOME}{lines}\x1b[J\x1b[?2026l"))
}

impl Panel {
    pub(super) fn open() -> io::Result<Self> {
        crossterm::terminal::enable_raw_mode()?;
        Ok(Self { drawn: Vec::new(), size: screen::size(), is_fresh: false })
    }

    /// Has the next lines written from the top of the screen, over all that is there.
    pub(super) fn start_afresh(&mut self) {
        self.is_fresh = true;
    }

    /// Writes only the lines that differ, over the old ones, so that nothing is ever blank.
    pub(super) fn draw(&mut self, lines: Vec<String>, shows_cursor: bool) -> io::Result<()> {
        let (mut out, size) = (String::from(BEGIN), screen::size());
        let is_fresh = std::mem::take(&mut self.is_fresh);
        if std::mem::replace(&mut self.size, size) != size {
            // The terminal may have wrapped the old lines anew, so where they start is not known.
            out += "\x1b[H\x1b[J";
            self.drawn.clear();
        } else if is_fresh {
            out += HOME;
            self.drawn.clear();
        } else if lines == self.drawn {
            return Ok(());
        }
        // What has scrolled off the top cannot be reached again.
        let gone = self.drawn.len().saturating_sub(size.1);
        if self.drawn.len() - gone > 1 {
            let _ = write!(out, "\x1b[{}A", self.drawn.len() - gone - 1);
        }
        let first = if lines.len() > gone { gone } else { 0 };
        for (at, line) in lines.iter().enumerate().skip(first) {
            out += if at == first { "\r" } else { "\r\n" };
            if first != gone || self.drawn.get(at) != Some(line) || at + 1 == lines.len() {
                out.extend([line, "\x1b[K"]);
            }
        }
        out.extend(["\x1b[J", if shows_cursor { SHOW_CURSOR } else { "" }, END]);
        self.drawn = lines;
        put(&out)
    }

    /// Puts lines that are to stay in the panel's place. It is next drawn below them.
    pub(super) fn commit(&mut self, mut lines: Vec<String>) -> io::Result<()> {
        lines.push(String::new());
        let drawn = self.draw(lines, false);
        self.drawn.clear();
        drawn
    }

    pub(super) fn close(mut self, last: Vec<String>) -> io::Result<()> {
        let drawn = self.commit(last).and_then(|()| put(SHOW_CURSOR));
        crossterm::terminal::disable_raw_mode().and(drawn)
    }
}
