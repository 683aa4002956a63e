//! Reads a script that the grammar rejects statement by statement, so that each mistake is reported
//! on its own line, and the rest of the script is still checked.

use super::parse::parse_script;
use super::syntax::At;
use super::tokens::{STATEMENTS, first_token, is_letter, joins, last_token};
use super::{Mistake, SyntaxError};

/// The name that stands in for a value which could not be read.
pub(crate) const UNREADABLE: &str = "_";

/// Past this many mistakes, a string is probably no script at all.
const MOST_MISTAKES: usize = 20;

/// The words that start the header of a block.
const HEADERS: [&str; 4] = ["if", "else", "for", "while"];

pub(crate) struct Recovered {
    /// The script without what could not be read. All the rest has the position that it had.
    pub(crate) text: String,
    /// At least one.
    pub(crate) errors: Vec<SyntaxError>,
}

/// `error` is what the grammar made of the whole script.
pub(crate) fn recover(source: &str, error: SyntaxError) -> Recovered {
    let mut reader = Reader {
        source,
        text: source.to_owned(),
        errors: Vec::new(),
        blocks: Vec::new(),
        previous: Previous::Statement,
    };
    let mut at = skip_gaps(source, 0);
    let is_beyond_limits = matches!(error.mistake, Mistake::TooDeep | Mistake::TooLong);
    while at < source.len() && reader.errors.len() < MOST_MISTAKES && !is_beyond_limits {
        at = skip_gaps(source, reader.read(at));
    }
    let Reader { mut text, mut errors, blocks, .. } = reader;
    // A broken statement may have taken a closing brace with it.
    if let Some(block) = blocks.last().filter(|_| errors.is_empty() && at == source.len()) {
        errors.push(SyntaxError { mistake: Mistake::Unclosed('}'), at: block.at..block.at + 1 });
    }
    text.truncate(at);
    text += &"\n}".repeat(blocks.iter().filter(|block| block.is_kept).count());
    if errors.is_empty() {
        return Recovered { text: String::new(), errors: vec![error] };
    }
    Recovered { text, errors }
}

struct Block {
    /// Where its `{` is.
    at: usize,
    /// Whether its braces are still in the repaired text.
    is_kept: bool,
    /// What it counts as, once it is closed.
    closed: Previous,
}

/// What came last, which decides whether an `else` may follow.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Previous {
    Statement,
    Branch,
    Mistake,
}

struct Reader<'s> {
    source: &'s str,
    text: String,
    errors: Vec<SyntaxError>,
    blocks: Vec<Block>,
    previous: Previous,
}

impl Reader<'_> {
    /// Reads one statement, header or closing brace, and returns where it ends.
    fn read(&mut self, start: usize) -> usize {
        let rest = &self.source[start..];
        if rest.starts_with('}')
            && let Some(block) = self.blocks.pop()
        {
            if !block.is_kept {
                self.replace(start..start + 1, ";");
            }
            self.previous = block.closed;
            return start + 1;
        }
        let mut piece = Piece::first_of(rest, false);
        if piece.mistake().is_some() {
            piece = Piece::first_of(rest, true);
        }
        let at = start..start + piece.text.len();
        let is_else = first_token(rest) == "else";
        let is_stray = is_else && self.previous != Previous::Branch;
        let error = match self.previous {
            Previous::Statement if is_else => parse_script(piece.text).err(),
            _ => piece.mistake(),
        };
        let is_sound = error.is_none() && !is_stray;
        self.errors.extend(error.map(|error| SyntaxError {
            at: start + error.at.start..start + error.at.end,
            ..error
        }));
        let is_kept = is_sound || self.stand_in(&piece, at.clone());
        self.previous = if is_sound { Previous::Statement } else { Previous::Mistake };
        if piece.opens_block {
            let words = piece.text.split(|letter| !is_letter(letter));
            let is_branch = words.take(2).any(|word| word == "if");
            let closed = if is_sound && is_branch { Previous::Branch } else { self.previous };
            self.blocks.push(Block { at: at.end - 1, is_kept, closed });
            self.previous = Previous::Statement;
        }
        at.end
    }

    /// Replaces a broken piece with one that defines the same variable and opens the same sort of
    /// block, and says whether there was room for that.
    fn stand_in(&mut self, piece: &Piece<'_>, at: At) -> bool {
        let word = first_token(piece.text);
        let name = first_token(piece.text[word.len()..].trim_start());
        let text = match (word, piece.opens_block) {
            ("let", false) => format!("let {name}={UNREADABLE}"),
            ("for", true) if parse_script(&format!("let {name}=0")).is_ok() => {
                format!("for {name} in {UNREADABLE}{{")
            }
            ("for" | "while", true) => format!("for {UNREADABLE} in {UNREADABLE}{{"),
            (_, true) => format!("if {UNREADABLE}{{"),
            (_, false) => String::new(),
        };
        let fits = text.len() <= at.len() && Piece { text: &text, ..*piece }.mistake().is_none();
        self.replace(at, if fits { &text } else { "" });
        fits
    }

    fn replace(&mut self, at: At, text: &str) {
        let padding = " ".repeat(at.len() - text.len());
        self.text.replace_range(at, &[text, &padding].concat());
    }
}

/// A statement, or the header of a block with its `{`.
struct Piece<'s> {
    text: &'s str,
    opens_block: bool,
}

impl<'s> Piece<'s> {
    /// With `is_broken`, a bracket or a quote that is left open does not take in the next statement.
    fn first_of(source: &'s str, is_broken: bool) -> Self {
        let is_header = HEADERS.contains(&first_token(source));
        let (mut closers, mut code_end) = (Vec::new(), 0);
        let mut marks = source.char_indices().peekable();
        while let Some((at, mark)) = marks.next() {
            let (before, after) = (&source[..code_end], &source[at + mark.len_utf8()..]);
            let in_quotes = matches!(closers.last(), Some('"' | '\''));
            let ends = match mark {
                // The next line that has something on it decides.
                '\n' if after.trim_start_matches([' ', '\t']).starts_with(['\n', '#']) => false,
                '\n' if is_broken && starts_statement(after) => true,
                '\n' => closers.is_empty() && !continues(before, after),
                ';' | '}' if !in_quotes && !closers.contains(&'}') => {
                    at > 0 && (closers.is_empty() || is_broken)
                }
                _ => false,
            };
            if ends {
                return Self { text: &source[..at], opens_block: false };
            }
            if in_quotes || !mark.is_whitespace() && mark != '#' {
                code_end = at + mark.len_utf8();
            }
            match mark {
                '\\' if in_quotes => drop(marks.next()),
                '{' if in_quotes && marks.next_if(|&(_, next)| next == '{').is_some() => {}
                _ if closers.last() == Some(&mark) => drop(closers.pop()),
                '{' if !in_quotes && opens_block(is_header, before, after) => {
                    return Self { text: &source[..=at], opens_block: true };
                }
                '{' => closers.push('}'),
                _ if in_quotes => {}
                '#' => while marks.next_if(|&(_, next)| next != '\n').is_some() {},
                '(' => closers.push(')'),
                '[' => closers.push(']'),
                '"' | '\'' => closers.push(mark),
                _ => {}
            }
        }
        Self { text: source, opens_block: false }
    }

    /// What the grammar makes of this piece alone.
    fn mistake(&self) -> Option<SyntaxError> {
        let lead = if first_token(self.text) == "else" { "if true {} " } else { "" };
        let whole = [lead, self.text, if self.opens_block { "}" } else { "" }].concat();
        let error = parse_script(&whole).err()?;
        let inside = |at: usize| at.saturating_sub(lead.len()).min(self.text.len());
        Some(SyntaxError { at: inside(error.at.start)..inside(error.at.end), ..error })
    }
}

/// Whether a `{` starts a block, and is not around a name as it would be in a text.
fn opens_block(is_header: bool, before: &str, after: &str) -> bool {
    let is_around_name = after.trim_start_matches(is_letter).starts_with('}');
    let previous = &before[last_token(before)];
    let is_value = is_around_name && (joins(previous) || matches!(previous, "if" | "not" | "in"));
    let ends_line = after.trim_start_matches([' ', '\t']).starts_with('\n');
    is_header && (!is_value || previous == "else") || ends_line
}

/// Whether a statement may go on across the line break between two texts.
fn continues(before: &str, after: &str) -> bool {
    let next = first_token(after.trim_start());
    joins(&before[last_token(before)]) || joins(next) || next == "{"
}

fn starts_statement(line: &str) -> bool {
    let line = line.trim_start();
    let word = first_token(line);
    let rest = line.trim_start_matches(|letter| is_letter(letter) || letter == '.').trim_start();
    let sign = rest.strip_prefix(['+', '-', '*', '/']).unwrap_or(rest);
    let is_assignment = word.starts_with(is_letter) && sign.starts_with('=');
    word == "}" || STATEMENTS.contains(&word) || is_assignment && !sign.starts_with("==")
}

/// The position of the next thing that is no space, comment or separator.
fn skip_gaps(source: &str, at: usize) -> usize {
    let mut rest = &source[at..];
    loop {
        rest = rest.trim_start_matches([' ', '\t', '\n', '\u{a0}', ';']);
        if !rest.starts_with('#') {
            return source.len() - rest.len();
        }
        rest = rest.trim_start_matches(|letter| letter != '\n');
    }
}
