//! Turns marked narration into lines that fit the window.

use std::io;

use textwrap::{Options, WordSplitter, WrapAlgorithm};

use crate::cli::output::{is_dumb_terminal, wants_colour};
use crate::play::Session;
use crate::words::markup::{CLEAR, EMPHASIS, GAUGE, HEADING, PREFORMATTED};

/// The codes that start and end a style. Each is a colour of the player's own theme.
pub(super) type Style = [&'static str; 2];
pub(super) const BOLD: Style = ["\x1b[1m", "\x1b[22m"];
pub(super) const DIM: Style = ["\x1b[2m", "\x1b[22m"];
const ITALIC: Style = ["\x1b[3m", "\x1b[23m"];
const TITLE: Style = ["\x1b[1;36m", "\x1b[22;39m"];
const STATUS: Style = ["\x1b[36m", "\x1b[39m"];

const BAR_CELLS: usize = 10;
/// A no-break space while wrapping, which is shown as an ordinary one.
pub(super) const TIE: char = '\u{a0}';

#[derive(Clone, Copy)]
pub(super) struct Screen {
    has_colour: bool,
    /// Whether the cursor may be moved, and bars be drawn.
    pub(super) draws: bool,
}

/// The window's columns and rows, now.
pub(super) fn size() -> (usize, usize) {
    #[cfg(unix)]
    let size = rustix::termios::tcgetwinsize(io::stdout()).map(|size| (size.ws_col, size.ws_row));
    #[cfg(not(unix))]
    let size = crossterm::terminal::size();
    let size = size.ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
    size.map_or((80, 24), |(columns, rows)| (columns.into(), rows.into()))
}

pub(super) fn bar(percent: u8) -> String {
    // The bar is empty only at 0%, and full only at 100%.
    let cells = (usize::from(percent) * BAR_CELLS + 50) / 100;
    let full = cells.clamp(usize::from(percent > 0), BAR_CELLS - usize::from(percent < 100));
    "█".repeat(full) + &"░".repeat(BAR_CELLS - full)
}

/// A wrapped line that starts and ends its own style, as it may be redrawn without its neighbours.
fn self_contained(line: &str, carried: &mut Option<Style>) -> String {
    let line = [carried.map_or("", |[start, _]| start), line].concat();
    *carried = [ITALIC, TITLE].into_iter().find(|[start, end]| line.rfind(start) > line.rfind(end));
    line + carried.map_or("", |[_, end]| end)
}

/// Puts each bar after its label where the status has that, and otherwise both at the end.
fn with_bars<'a>(status: Option<String>, gauges: impl Iterator<Item = (&'a str, u8)>) -> String {
    let mut line = status.unwrap_or_default();
    for (label, percent) in gauges {
        let is_word = |&at: &usize| {
            !line[..at].ends_with(char::is_alphanumeric)
                && line[at + label.len()..].starts_with(' ')
        };
        let gauge = format!("{label} {}", bar(percent)).replace(' ', "\u{a0}");
        match line
            .match_indices(label)
            .map(|(at, _)| at)
            .find(is_word)
            .filter(|_| !label.is_empty())
        {
            Some(at) => line.replace_range(at..at + label.len(), &gauge),
            None => line.extend([if line.is_empty() { "" } else { "   " }, &gauge]),
        }
    }
    line
}

impl Screen {
    pub(super) fn new(is_plain: bool) -> Self {
        #[cfg(windows)]
        let is_plain = is_plain || !crossterm::ansi_support::supports_ansi();
        let draws = !is_plain && !is_dumb_terminal();
        Self { has_colour: draws && wants_colour(&io::stdout()), draws }
    }

    pub(super) fn paint(self, [start, end]: Style, text: &str) -> String {
        if self.has_colour { [start, text, end].concat() } else { text.to_owned() }
    }

    pub(super) fn lines(self, marked: &str) -> Vec<String> {
        self.wrapped(marked, size().0, ["", ""])
    }

    /// A line of a menu, with any further lines under its text and not under its number.
    pub(super) fn entry(self, marked: &str) -> Vec<String> {
        let hang = marked.find(' ').filter(|&at| at < 8).map_or(2, |at| at + 1);
        self.wrapped(marked, size().0, ["  ", &" ".repeat(2 + hang)])
    }

    /// The pack's status line, and a bar for each stat that has a label and a `max`.
    pub(super) fn status(self, session: &mut Session) -> Vec<String> {
        if session.state.ending().is_some() {
            return Vec::new();
        }
        let status = session.status();
        if !self.draws {
            return status.map(|status| self.lines(&format!("[{status}]"))).unwrap_or_default();
        }
        self.lines(&with_bars(status, session.gauges()))
            .iter()
            .map(|line| self.paint(STATUS, line))
            .collect()
    }

    fn wrapped(self, marked: &str, columns: usize, [first, later]: [&str; 2]) -> Vec<String> {
        // Terminals disagree on where the cursor is once the last column is filled.
        let options = Options::new(columns.saturating_sub(1).max(later.len() + 2))
            .wrap_algorithm(WrapAlgorithm::FirstFit)
            .word_splitter(WordSplitter::NoHyphenation)
            .initial_indent(first);
        let (mut lines, mut open) = (Vec::new(), Vec::new());
        for line in marked.lines() {
            let is_fixed = open.contains(&PREFORMATTED) || line.contains(PREFORMATTED);
            let styled = self.styled(line, &mut open);
            if is_fixed {
                lines.push([first, &styled].concat());
                continue;
            }
            let styled = styled.replace('\t', "    ");
            if textwrap::core::display_width(&styled) + first.len() <= options.width {
                lines.push([first, &styled].concat().replace(TIE, " "));
            } else {
                let wrapped = textwrap::wrap(&styled, options.clone().subsequent_indent(later));
                let mut carried = None;
                lines.extend(
                    wrapped
                        .iter()
                        .map(|line| self_contained(&line.replace(TIE, " "), &mut carried)),
                );
            }
        }
        lines
    }

    /// Replaces a line's marks. `open` holds those that have started and not yet ended.
    fn styled(self, line: &str, open: &mut Vec<char>) -> String {
        let code = |mark, ends: bool| match mark {
            EMPHASIS if self.has_colour => ITALIC[usize::from(ends)],
            HEADING if self.has_colour => TITLE[usize::from(ends)],
            _ => "",
        };
        let mut styled: String = open.iter().map(|&mark| code(mark, false)).collect();
        let mut letters = line.chars();
        while let Some(letter) = letters.next() {
            match letter {
                GAUGE => {
                    let percent: String = letters.by_ref().take_while(|&c| c != GAUGE).collect();
                    if let Some(percent) = percent.parse().ok().filter(|_| self.draws) {
                        styled.extend([" ", &self.paint(STATUS, &bar(percent))]);
                    }
                }
                EMPHASIS | HEADING | PREFORMATTED => {
                    let ends = open.contains(&letter);
                    open.retain(|&mark| mark != letter);
                    open.extend((!ends).then_some(letter));
                    styled.push_str(code(letter, ends));
                }
                CLEAR => {}
                _ => styled.push(letter),
            }
        }
        styled.extend(open.iter().map(|&mark| code(mark, true)));
        styled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(marked: &str, columns: usize, has_colour: bool) -> Vec<String> {
        Screen { has_colour, draws: true }.wrapped(marked, columns, ["", ""])
    }

    #[test]
    fn wide_characters_count_double_and_styles_not_at_all() {
        assert_eq!(lines("古い灯台の扉が開く。", 9, false), ["古い灯台", "の扉が開", "く。"]);
        assert_eq!(lines("an \u{1}old\u{1} door", 7, true), ["an \x1b[3mold\x1b[23m", "door"]);
    }

    #[test]
    fn a_style_never_runs_on_from_one_line_to_the_next() {
        assert_eq!(
            lines("\u{1}old oak\u{1} door", 5, true),
            ["\x1b[3mold\x1b[23m", "\x1b[3moak\x1b[23m", "door"]
        );
    }

    #[test]
    fn a_bar_follows_its_label_where_the_status_has_it() {
        let line = with_bars(Some("Today | Day 2".into()), [("Day", 0), ("Oil", 100)].into_iter());
        assert_eq!(line.replace(TIE, " "), "Today | Day ░░░░░░░░░░ 2   Oil ██████████");
    }

    #[test]
    fn preformatted_lines_are_never_wrapped() {
        let marked = "\u{3}a b c d\n e f g h\u{3}\na b c d";
        assert_eq!(lines(marked, 5, false), ["a b c d", " e f g h", "a b", "c d"]);
    }

    #[test]
    fn a_bar_is_empty_or_full_only_when_the_stat_is() {
        let bars = ["░░░░░░░░░░", "█░░░░░░░░░", "█████░░░░░", "█████████░", "██████████"];
        assert_eq!([0, 1, 50, 99, 100].map(bar), bars);
    }
}
