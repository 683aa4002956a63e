use super::tokens::{is_letter, joins};
use super::{Mistake, SyntaxError};
use crate::value::limits;

/// An open bracket or quote, and how many `if`s are unfinished directly in it.
struct Level(char, usize);

/// The mark of the outermost level of a text.
const TEXT: char = 'T';

/// Refuses a string whose brackets, quotes and `if`s lie so deep that parsing could run out of
/// stack. It follows quotes and comments as the grammar does, so prose never counts.
pub(super) fn check(source: &str, is_text: bool) -> Result<(), SyntaxError> {
    // Each level starts with one of these, and few strings have enough of them to matter.
    let openers = source.bytes().filter(|byte| b"{([\"'".contains(byte)).count();
    if openers + source.matches("if").count() < limits::NESTING {
        return Ok(());
    }
    let mut open = vec![Level(if is_text { TEXT } else { '{' }, 0)];
    let (mut at, mut ifs) = (0, 0);
    let (mut previous, mut on_new_line) = ("", false);
    while let (Some(first), Some(level)) = (source[at..].chars().next(), open.last_mut()) {
        let (rest, in_prose) = (&source[at..], matches!(level.0, TEXT | '"' | '\''));
        let token = token(rest, first, level.0);
        let is_blank = first.is_whitespace() || first == '#';
        if !in_prose && !is_blank {
            let starts_statement = on_new_line && !continues(previous, token);
            if starts_statement || matches!(token, "," | ";" | "{") {
                ifs -= std::mem::take(&mut level.1);
            }
            // The grammar reads `else if` in a loop, and a bracket has a level of its own.
            if token == "if" && !matches!(previous, "else" | "{") && !starts_statement {
                level.1 += 1;
                ifs += 1;
            }
        }
        let (opens, closes) = match token {
            "\"" | "'" => (!in_prose, first == level.0),
            "{" => (true, false),
            _ if in_prose => (false, false),
            _ => (matches!(token, "(" | "["), matches!(token, ")" | "]" | "}")),
        };
        if closes && open.len() > 1 {
            ifs -= open.pop().map_or(0, |level| level.1);
        } else if opens {
            open.push(Level(first, 0));
        }
        if open.len() + ifs > limits::NESTING + 1 {
            return Err(SyntaxError { mistake: Mistake::TooDeep, at: at..at + token.len() });
        }
        if is_blank {
            on_new_line |= first == '\n';
        } else {
            (previous, on_new_line) = (token, false);
        }
        at += token.len();
    }
    Ok(())
}

/// The word, comment, escape or single character that some source starts with.
fn token(rest: &str, first: char, within: char) -> &str {
    let (quoted, second) = (matches!(within, '"' | '\''), rest.as_bytes().get(1));
    let length = match first {
        '{' if (quoted || within == TEXT) && second == Some(&b'{') => 2,
        '\\' if quoted && matches!(second, Some(b'"' | b'\'' | b'\\')) => 2,
        '#' if !quoted && within != TEXT => rest.find('\n').unwrap_or(rest.len()),
        _ if is_letter(first) => rest.find(|c| !is_letter(c)).unwrap_or(rest.len()),
        _ => first.len_utf8(),
    };
    &rest[..length]
}

/// Whether an expression may go on across a line break between these two tokens.
fn continues(before: &str, after: &str) -> bool {
    joins(before) || joins(after) || matches!(before, "(" | "[" | ",")
}
