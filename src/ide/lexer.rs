//! Splits the inside of a string into words and marks. It never fails, so it serves code that the
//! grammar rejects because it is still being typed.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use crate::script::tokens::{is_letter, statement_words};

/// What a TOML string holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    Script,
    Expression,
    Text,
    /// A scene's `story`.
    Outline,
}

/// The words that are keywords wherever they stand.
const KEYWORDS: [&str; 8] = ["if", "then", "else", "and", "or", "not", "true", "false"];

/// The words that can start a hole in a text, and are not values.
pub(super) const TAGS: [&str; 6] = ["if", "else", "end", "for", "pre", "clear"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    /// The first word of a statement.
    Statement,
    /// The first word of a hole, where it is one of the [`TAGS`].
    Tag,
    Keyword,
    Number,
    /// A quote, or the prose between two.
    Quoted,
    Operator,
    Comment,
    /// What a statement can follow: a new line, `;`, a block's brace, or an outline's `~`.
    Separator,
    OpenHole,
    CloseHole,
}

#[derive(Clone, Debug)]
pub(super) struct Lexeme {
    pub(super) kind: Kind,
    pub(super) at: Range<usize>,
}

pub(super) struct Lexed {
    /// The prose of a text has none.
    pub(super) lexemes: Vec<Lexeme>,
    /// Whether more code could follow, and not prose or a comment.
    pub(super) ends_in_code: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Script,
    Expression,
    Hole,
    Text,
    Quoted(char),
}

pub(super) fn is_in_word(letter: char) -> bool {
    is_letter(letter) || is_combining_mark(letter)
}

pub(super) fn lex(source: &str, language: Language) -> Lexed {
    let mut lexer = Lexer { source, at: 0, lexemes: Vec::new(), modes: Vec::new() };
    let ends_in_code = match language {
        Language::Script => lexer.read(source.len(), Mode::Script),
        Language::Expression => lexer.read(source.len(), Mode::Expression),
        Language::Text => lexer.read(source.len(), Mode::Text),
        Language::Outline => source.split('\n').fold(false, |_, line| lexer.outline_line(line)),
    };
    Lexed { lexemes: lexer.lexemes, ends_in_code }
}

struct Lexer<'s> {
    source: &'s str,
    at: usize,
    lexemes: Vec<Lexeme>,
    modes: Vec<Mode>,
}

impl Lexer<'_> {
    fn take(&mut self, kind: Kind, length: usize) {
        let at = self.at..self.at + length;
        self.at = at.end;
        match self.lexemes.last_mut() {
            Some(last) if kind == Kind::Quoted && last.kind == kind && last.at.end == at.start => {
                last.at.end = at.end;
            }
            _ => self.lexemes.push(Lexeme { kind, at }),
        }
    }

    /// Reads a line and its line break, and says whether the line ends in code.
    fn outline_line(&mut self, line: &str) -> bool {
        let (end, content) = (self.at + line.len(), line.trim_start());
        self.at = end - content.len();
        let ends_in_code = if content.starts_with("~ ") {
            self.take(Kind::Separator, 1);
            self.read(end, Mode::Script)
        } else if content.starts_with("* ") || content.starts_with("+ ") {
            self.take(Kind::Keyword, 1);
            self.choice(end)
        } else {
            self.read(end, Mode::Text)
        };
        self.at = end + 1;
        ends_in_code
    }

    /// What follows a choice's mark: any `[if …]`, then its text.
    fn choice(&mut self, end: usize) -> bool {
        let rest = self.source[self.at..end].trim_start();
        self.at = end - rest.len();
        if rest.starts_with("[if ") {
            let mut depth = 0;
            let close = rest.find(|mark| {
                depth += i32::from(mark == '[') - i32::from(mark == ']');
                depth == 0
            });
            let Some(close) = close else { return self.read(end, Mode::Expression) };
            self.read(self.at + close + 1, Mode::Expression);
        }
        self.read(end, Mode::Text)
    }

    /// Reads up to an offset, and says whether that is in code.
    fn read(&mut self, end: usize, outermost: Mode) -> bool {
        self.modes.clear();
        let mode = |lexer: &Self| lexer.modes.last().copied().unwrap_or(outermost);
        while let Some(first) = self.source[self.at..end].chars().next() {
            let rest = &self.source[self.at..end];
            match mode(self) {
                mode @ (Mode::Text | Mode::Quoted(_)) => self.prose(first, rest, mode),
                mode => self.code(first, rest, mode),
            }
        }
        let last = self.lexemes.last().filter(|last| last.at.end == end);
        let in_comment = last.is_some_and(|last| last.kind == Kind::Comment);
        !in_comment && !matches!(mode(self), Mode::Text | Mode::Quoted(_))
    }

    fn prose(&mut self, first: char, rest: &str, mode: Mode) {
        let is_escape =
            mode != Mode::Text && ["\\\"", "\\'", "\\\\"].iter().any(|it| rest.starts_with(it));
        let length = if is_escape || rest.starts_with("{{") { 2 } else { first.len_utf8() };
        if first == '{' && length == 1 {
            self.modes.push(Mode::Hole);
            self.take(Kind::OpenHole, 1);
        } else if mode == Mode::Text {
            self.at += length;
        } else {
            self.modes.pop_if(|mode| *mode == Mode::Quoted(first));
            self.take(Kind::Quoted, length);
        }
    }

    fn code(&mut self, first: char, rest: &str, mode: Mode) {
        let length_of =
            |goes_on: fn(char) -> bool| rest.find(|it| !goes_on(it)).unwrap_or(rest.len());
        match first {
            '}' if mode == Mode::Hole => {
                self.modes.pop();
                self.take(Kind::CloseHole, 1);
            }
            ';' | '{' | '}' if mode == Mode::Script => self.take(Kind::Separator, 1),
            '\n' if mode == Mode::Script && !self.goes_on(&rest[1..]) => {
                self.take(Kind::Separator, 1);
            }
            '"' | '\'' => {
                self.modes.push(Mode::Quoted(first));
                self.take(Kind::Quoted, 1);
            }
            '#' => self.take(Kind::Comment, length_of(|letter| letter != '\n')),
            _ if first.is_whitespace() => self.at += first.len_utf8(),
            _ if is_in_word(first) => {
                let (word, after) = rest.split_at(length_of(is_in_word));
                self.take(self.kind_of(word, after, mode), word.len());
            }
            _ => {
                self.take(
                    Kind::Operator,
                    if rest.starts_with("..") { 2 } else { first.len_utf8() },
                );
            }
        }
    }

    /// The lexeme that is this many before the next one.
    fn earlier(&self, count: usize) -> Option<(Kind, &str)> {
        let lexeme = &self.lexemes[self.lexemes.len().checked_sub(count)?];
        Some((lexeme.kind, &self.source[lexeme.at.clone()]))
    }

    /// Whether a statement goes on into the line that `rest` starts with.
    fn goes_on(&self, rest: &str) -> bool {
        let next = rest.trim_start_matches([' ', '\t']).split(|it| !is_in_word(it)).next();
        let is_unfinished = match self.earlier(1) {
            Some((Kind::Operator, ")" | "]") | (Kind::Keyword, "true" | "false")) => false,
            Some((Kind::Operator | Kind::Keyword, _)) => true,
            _ => false,
        };
        is_unfinished && !next.is_some_and(|word| word != "if" && statement_words().contains(&word))
    }

    fn kind_of(&self, word: &str, after: &str, mode: Mode) -> Kind {
        let previous = self.earlier(1);
        let starts = mode == Mode::Script && previous.is_none_or(|it| it.0 == Kind::Separator);
        let is_assigned = after.trim_start_matches([' ', '+', '-', '*', '/']).starts_with('=')
            || after.starts_with(['.', '[']);
        let follows_value = matches!(
            previous,
            Some((Kind::Name | Kind::Number | Kind::Quoted, _) | (Kind::Operator, ")" | "]"))
        );
        match previous {
            Some((Kind::Operator, ".")) if !word.starts_with(|it: char| it.is_ascii_digit()) => {
                Kind::Name
            }
            Some((Kind::OpenHole, _)) if TAGS.contains(&word) => Kind::Tag,
            _ if starts && !is_assigned && statement_words().contains(&word) => Kind::Statement,
            _ if KEYWORDS.contains(&word) || follows_value && matches!(word, "in" | "to") => {
                Kind::Keyword
            }
            _ if word.bytes().all(|byte| byte.is_ascii_digit()) => Kind::Number,
            _ => Kind::Name,
        }
    }
}
