//! Works out what an author did wrong from where the grammar stopped.

use pest::error::{Error, ErrorVariant, InputLocation};

use super::grammar::Rule;
use super::habits;
use super::other_systems::foreign_code;
use super::syntax::At;
use super::tokens::{STATEMENTS, first_token, is_letter, last_token};
use crate::words::closest;

#[derive(Debug)]
pub(crate) struct SyntaxError {
    pub(crate) mistake: Mistake,
    pub(crate) at: At,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Mistake {
    SingleEquals,
    CurlyQuote,
    /// A bracket or quote that is never closed, and the mark that would close it.
    Unclosed(char),
    UnclosedBlock,
    StrayElse,
    StrayEnd,
    /// Something from another language, and how it is written here.
    Foreign(&'static str),
    /// A line that starts with no statement's word, and the word that it resembles.
    UnknownStatement(Option<&'static str>),
    /// What was expected, in plain words.
    Expected(&'static str),
    /// The same, where the line or the string ends too soon.
    Missing(&'static str),
    /// Words after `say` or `fail` without quotes.
    Unquoted,
    /// An apostrophe that ends a text in single quotes.
    Apostrophe,
    /// A name between `{` and `}`, as it would be in a text.
    NeedlessBraces,
    /// A second word straight after a name.
    TwoWords,
    /// A turn of phrase from English or from another engine, and what to write in its place.
    Habit(&'static str),
    TooDeep,
    TooLong,
}

const FOREIGN_WORDS: [(&str, &str); 10] = [
    ("elif", "else if"),
    ("elseif", "else if"),
    ("elsif", "else if"),
    ("AND", "and"),
    ("OR", "or"),
    ("is", "=="),
    ("equals", "=="),
    ("mod", "%"),
    ("print", "say"),
    ("var", "let"),
];

const FOREIGN: [(&str, &str); 20] = [
    ("–", "-"),
    ("—", "-"),
    ("/if", "end"),
    ("===", "=="),
    ("=+", "+="),
    ("≥", ">="),
    ("≤", "<="),
    ("≠", "!="),
    ("×", "*"),
    ("÷", "/"),
    ("−", "-"),
    ("&&", "and"),
    ("||", "or"),
    ("=>", ">="),
    ("=<", "<="),
    ("<>", "!="),
    ("++", "+= 1"),
    ("--", "-= 1"),
    ("//", "#"),
    ("!", "not"),
];

/// What to say is missing, by the first of these rules that the grammar would have accepted.
const EXPECTED: [(&[Rule], &str); 13] = [
    (&[Rule::k_then], "`then` and a value"),
    (&[Rule::k_to], "`to` and a place"),
    (&[Rule::k_in], "`in` and a list"),
    (&[Rule::open_curly, Rule::block], "`{`, then what to do, then `}`"),
    (&[Rule::equals], "`=` and a value"),
    (&[Rule::expression, Rule::number], "a value, such as a number or a name"),
    (&[Rule::close_round], "a comma or `)`"),
    (&[Rule::close_square], "a comma or `]`"),
    (&[Rule::separator], "a new line or `;` before the next statement"),
    (&[Rule::k_else], "`else` and a value"),
    (&[Rule::close_curly], "`}`"),
    (&[Rule::name, Rule::label], "a name"),
    (&[Rule::EOI], "an operator such as `and` or `+`, or nothing more"),
];

pub(super) type Parsed<T> = Result<T, SyntaxError>;

impl SyntaxError {
    pub(super) fn explain(error: &Error<Rule>, source: &str, whole: Rule) -> Self {
        let (InputLocation::Pos(start) | InputLocation::Span((start, _))) = error.location;
        let expected = match &error.variant {
            ErrorVariant::ParsingError { positives, .. } => positives.as_slice(),
            ErrorVariant::CustomError { .. } => &[],
        };
        let (before, rest) = source.split_at(start);
        let here = start..start + first_token(rest).len();
        let found = |mistake, at| Self { mistake, at };
        if let Some((at, help)) = foreign_code(source, start, whole == Rule::whole_text) {
            return found(Mistake::Habit(help), at);
        }
        // The first mark of a two-mark operator may have been read as an operator of its own.
        for from in [start, start.saturating_sub(1), start.saturating_sub(2)] {
            let text = source.get(from..).unwrap_or_default();
            let foreign = FOREIGN
                .iter()
                .find(|(mark, _)| text.starts_with(mark) && from + mark.len() > start);
            if let Some((mark, ours)) = foreign.filter(|_| !text.starts_with("!=")) {
                return found(Mistake::Foreign(ours), from..from + mark.len());
            }
        }
        if rest.starts_with(['“', '”', '‘', '’']) {
            return found(Mistake::CurlyQuote, here);
        }
        if let Some((help, at)) = habits::at(source, &here, whole == Rule::whole_script) {
            return found(Mistake::Habit(help), at);
        }
        if rest.starts_with('=') && !rest.starts_with("==") && expected.contains(&Rule::equal) {
            return found(Mistake::SingleEquals, here);
        }
        let starts = expected.contains(&Rule::assignment) || expected.contains(&Rule::statement);
        let statement = starts.then(|| unknown_statement(source, start, expected)).flatten();
        if let Some(error) = statement.or_else(|| stray_word(source, here.clone(), whole)) {
            return error;
        }
        let unfinished = rest.trim().is_empty() || whole == Rule::whole_text && !rest.contains('}');
        if let Some((at, closer)) =
            unclosed(before, whole == Rule::whole_text).filter(|_| unfinished)
        {
            return found(Mistake::Unclosed(closer), at..at + 1);
        }
        let wanted =
            EXPECTED.iter().find(|(rules, _)| rules.iter().any(|rule| expected.contains(rule)));
        let wanted = match wanted {
            // After `{if x`, the missing token is most likely `}`.
            Some(([Rule::k_then], _)) if expected.contains(&Rule::close_curly) => {
                "an operator such as `==`, or `}`"
            }
            Some((_, words)) => words,
            None => "something else",
        };
        if here.is_empty() {
            found(Mistake::Missing(wanted), last_token(before))
        } else {
            found(Mistake::Expected(wanted), here)
        }
    }
}

/// Diagnoses the mistake from the token at which the grammar stopped, and the one before it.
fn stray_word(source: &str, here: At, whole: Rule) -> Option<SyntaxError> {
    let (before, word) = (&source[..here.start], &source[here.clone()]);
    let previous = last_token(before);
    let previous_word = &source[previous.clone()];
    let two_words = word.starts_with(is_letter) && previous_word.starts_with(is_letter);
    let line = before.rsplit(['\n', ';', '{']).next().unwrap_or(before).trim();
    let opener = line.strip_suffix(previous_word).unwrap_or(line).trim_end();
    let in_braces = source[here.end..].trim_start_matches(is_letter).starts_with('}');
    let (mistake, at) = match word {
        _ if !word.is_empty()
            && matches!(opener, "say" | "fail")
            && previous_word.starts_with(is_letter) =>
        {
            (Mistake::Unquoted, previous.start..here.end)
        }
        _ if foreign_word(word).is_some() => (foreign_word(word)?, here),
        _ if word.starts_with(is_letter)
            && before.strip_suffix('\'').is_some_and(|text| text.ends_with(is_letter)) =>
        {
            (Mistake::Apostrophe, here.start - 1..here.start)
        }
        "if" | "for" if previous_word == "end" && whole == Rule::whole_text => {
            (Mistake::Foreign("end"), previous.start..here.end)
        }
        "{" if in_braces && !source[here.end..].starts_with('}') => (Mistake::NeedlessBraces, here),
        _ if two_words && matches!(previous_word, "has" | "visited" | "count" | "chosen") => {
            (Mistake::Missing("brackets around what follows, as in `has(lamp)`"), previous)
        }
        _ if two_words
            && matches!(opener, "give" | "remove" | "equip" | "goto")
            && !STATEMENTS.contains(&word)
            && word != "to" =>
        {
            (Mistake::TwoWords, previous.start..here.end)
        }
        _ => return None,
    };
    Some(SyntaxError { mistake, at })
}

fn foreign_word(word: &str) -> Option<Mistake> {
    FOREIGN_WORDS.iter().find(|(theirs, _)| *theirs == word).map(|(_, ours)| Mistake::Foreign(ours))
}

fn unknown_statement(source: &str, stop: usize, expected: &[Rule]) -> Option<SyntaxError> {
    let start = if expected.contains(&Rule::assignment) {
        let line = source[..stop].rfind(['\n', ';', '{', '}']).map_or(0, |at| at + 1);
        source.len() - source[line..].trim_start().len()
    } else {
        stop
    };
    let word = first_token(&source[start..]);
    if word.is_empty() || STATEMENTS.contains(&word) {
        return None;
    }
    let mistake = if source[stop..].starts_with("==") {
        return Some(SyntaxError { mistake: Mistake::Foreign("="), at: stop..stop + 2 });
    } else if let Some(help) = habits::opening(word) {
        Mistake::Habit(help)
    } else if word == "go" {
        Mistake::UnknownStatement(Some("goto"))
    } else {
        foreign_word(word).unwrap_or_else(|| Mistake::UnknownStatement(closest(word, STATEMENTS)))
    };
    Some(SyntaxError { mistake, at: start..start + word.len() })
}

/// The innermost bracket or quote that is still open at the end of `source`.
fn unclosed(source: &str, is_text: bool) -> Option<(usize, char)> {
    let mut open: Vec<(usize, char)> = Vec::new();
    let mut marks = source.char_indices().peekable();
    while let Some((at, mark)) = marks.next() {
        let closer = open.last().map(|&(_, closer)| closer);
        let in_prose = closer.map_or(is_text, |closer| matches!(closer, '"' | '\''));
        match mark {
            '\\' if in_prose => drop(marks.next()),
            '{' if in_prose && marks.next_if(|&(_, next)| next == '{').is_some() => {}
            _ if Some(mark) == closer => drop(open.pop()),
            '{' => open.push((at, '}')),
            _ if in_prose => {}
            '#' => drop(marks.find(|&(_, next)| next == '\n')),
            '(' => open.push((at, ')')),
            '[' => open.push((at, ']')),
            '"' | '\'' => open.push((at, mark)),
            _ => {}
        }
    }
    open.pop()
}
