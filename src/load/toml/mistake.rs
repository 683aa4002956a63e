//! Says in an author's words what is wrong with one statement that is not valid TOML.

use std::ops::Range;

use toml_parser::lexer::{Token, TokenKind};

use crate::diagnostic::Code;
use crate::words::markup::is_unprintable;

pub(crate) const UNCLOSED_QUOTE: &str = "this quote is never closed";

type Mistake = (Code, Range<usize>, String, String);

fn syntax(at: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Mistake {
    (Code::TomlSyntax, at, message.into(), help.into())
}

fn bytes(token: &Token) -> Range<usize> {
    token.span().start()..token.span().end()
}

/// `stop` is where the TOML parser gave up, and `reason` what it said.
pub(crate) fn identify(statement: &str, stop: Range<usize>, reason: &str) -> Mistake {
    let blank = |token: &Token| {
        matches!(token.kind(), TokenKind::Whitespace | TokenKind::Comment | TokenKind::Eof)
    };
    let tokens: Vec<_> =
        toml_parser::Source::new(statement).lex().filter(|token| !blank(token)).collect();
    if reason.contains("recursion") {
        return (
            Code::Limit,
            stop,
            "this is nested too deeply".into(),
            "no part of a pack needs more than a few levels".into(),
        );
    }
    if reason.contains("duplicate") || reason.contains("cannot extend") {
        let message = format!("`{}` is defined twice", &statement[stop.clone()]);
        return (
            Code::DefinedTwice,
            stop,
            message,
            "remove one of them, or give it another name".into(),
        );
    }
    characters(statement, &tokens)
        .or_else(|| strings(statement, &tokens))
        .or_else(|| left_side(statement, &tokens))
        .or_else(|| brackets(statement, &tokens))
        .unwrap_or_else(|| right_side(statement, &tokens, stop))
}

fn characters(statement: &str, tokens: &[Token]) -> Option<Mistake> {
    let within = |at: usize, found: &str| at..at + found.len();
    for atom in tokens.iter().filter(|token| token.kind() == TokenKind::Atom).map(bytes) {
        let find = |marks: &[char]| {
            statement[atom.clone()]
                .match_indices(marks)
                .next()
                .map(|(at, found)| within(atom.start + at, found))
        };
        if let Some(at) = find(&['“', '”', '‘', '’', '„', '«', '»']) {
            let help = "use straight ones: \". Word processors curl them, so write packs in a plain text editor";
            return Some((Code::CurlyQuotes, at, "these are curly quotes".into(), help.into()));
        }
        if let Some(at) = find(&['\u{a0}', '\u{200b}', '\u{202f}', '\u{3000}', '\u{feff}']) {
            let message = "this is a no-break or invisible space, not an ordinary one";
            return Some(syntax(
                at,
                message,
                "delete it and type a space: it often comes with pasted text",
            ));
        }
    }
    let (at, found) =
        statement.match_indices(|c: char| c.is_ascii() && is_unprintable(c)).next()?;
    Some(syntax(
        within(at, found),
        "this is a control character, which a pack cannot hold",
        "delete it",
    ))
}

fn strings(statement: &str, tokens: &[Token]) -> Option<Mistake> {
    for token in tokens {
        let quote = match token.kind() {
            TokenKind::BasicString => "\"",
            TokenKind::LiteralString => "'",
            TokenKind::MlBasicString => "\"\"\"",
            TokenKind::MlLiteralString => "'''",
            _ => continue,
        };
        let at = bytes(token);
        let inside = &statement[at.start + quote.len()..at.end];
        if inside.ends_with(['”', '“']) {
            let help = "end the text with a straight one: \"";
            return Some((
                Code::CurlyQuotes,
                at.end - '”'.len_utf8()..at.end,
                "this is a curly quote".into(),
                help.into(),
            ));
        }
        if !inside.ends_with(quote) {
            let help = format!(
                "end it with {quote}. Text of several lines goes between \"\"\" and \"\"\""
            );
            return Some(syntax(at.start..at.start + quote.len(), UNCLOSED_QUOTE, help));
        }
        if let Some(wrong) = bad_escape(inside, quote) {
            let start = at.start + quote.len();
            return Some(syntax(
                start + wrong.start..start + wrong.end,
                "this backslash starts no known escape",
                "write \\\\ for a backslash itself, \\\" for a quote and \\n for a new line. Between ''' and ''', a backslash is only a backslash",
            ));
        }
        if statement[at.end..].starts_with(char::is_alphanumeric) {
            let help = if quote == "'"
                && statement[at.start..].lines().take(1).any(|it| it.contains('"'))
            {
                "put a text that has both kinds of quote between ''' and '''".into()
            } else if quote == "'" {
                "put a text that has an apostrophe between double quotes".into()
            } else {
                format!(
                    "write \\\" for a quote inside double quotes, or put the whole text between \"\"\" and \"\"\" instead of {quote}"
                )
            };
            return Some(syntax(
                at.end - 1..at.end,
                "this quote ends the text, but more follows",
                help,
            ));
        }
    }
    None
}

/// The first backslash after an opening quote that TOML refuses, with the character that follows it.
fn bad_escape(inside: &str, quote: &str) -> Option<Range<usize>> {
    let mut from = 0;
    while let Some(found) = inside[from..].find('\\').filter(|_| quote.starts_with('"')) {
        let (at, rest) = (from + found, &inside[from + found + 1..]);
        let is_character = |digits: usize| {
            let code = rest.get(1..=digits).filter(|code| !code.starts_with('+'));
            code.and_then(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?)).is_some()
        };
        let next = rest.chars().next()?;
        let is_sound = match next {
            'b' | 'e' | 'f' | 'n' | 'r' | 't' | '"' | '\\' => true,
            'x' => is_character(2),
            'u' => is_character(4),
            'U' => is_character(8),
            _ => quote.len() > 1 && rest.trim_start_matches([' ', '\t']).starts_with('\n'),
        };
        from = at + 1 + next.len_utf8();
        if !is_sound {
            return Some(at..from);
        }
    }
    None
}

/// A header, or what stands before the `=`.
fn left_side(statement: &str, tokens: &[Token]) -> Option<Mistake> {
    let first = tokens.first()?;
    let is_header = first.kind() == TokenKind::LeftSquareBracket;
    let end = tokens
        .iter()
        .position(|token| matches!(token.kind(), TokenKind::Equals | TokenKind::Newline));
    let left = &tokens[..end.unwrap_or(tokens.len())];
    let whole = bytes(first).start..bytes(left.last().unwrap_or(first)).end;
    if !is_header && tokens.get(left.len()).is_none_or(|token| token.kind() != TokenKind::Equals) {
        let help = if statement.trim_start().starts_with("//")
            || statement.trim_start().starts_with(';')
        {
            "a comment starts with #"
        } else if statement.trim_start().starts_with("```") {
            "remove it: it only marks where an example starts and ends, on the page that this was copied from"
        } else if statement.ends_with(']') {
            "a header starts with `[`, as in `[rooms.kitchen]`"
        } else {
            "write `key = value`. Text of several lines goes between \"\"\" and \"\"\", and a comment starts with #"
        };
        return Some(syntax(whole, "this line has no `=`", help));
    }
    let is_atom = |token: &Token| token.kind() == TokenKind::Atom;
    if let Some([one, next]) = left.windows(2).find(|pair| pair.iter().all(is_atom)) {
        let at = bytes(one).start..bytes(next).end;
        let words = &statement[at.clone()];
        let after_section =
            is_header && crate::load::format::keys::ROOT.key(&statement[bytes(one)]).is_some();
        let joint = if after_section { "." } else { "_" };
        let help = format!("join the words with `{joint}`: `{}`", words.replace(' ', joint));
        return Some((Code::BadId, at, "a key cannot have a space in it".into(), help));
    }
    let bare = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    let odd = left
        .iter()
        .filter(|token| is_atom(token))
        .map(bytes)
        .find(|at| !statement[at.clone()].chars().all(bare))?;
    let help = format!(
        "use only a to z, digits and `_`, or put a key with other letters in quotes: \"{}\"",
        &statement[odd.clone()]
    );
    Some(syntax(odd, "TOML allows only plain letters in a key without quotes", help))
}

fn brackets(statement: &str, tokens: &[Token]) -> Option<Mistake> {
    let mut open = Vec::new();
    for token in tokens {
        match token.kind() {
            TokenKind::LeftSquareBracket => open.push((token, "]")),
            TokenKind::LeftCurlyBracket => open.push((token, "}")),
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => match open.last() {
                Some((_, closer)) if *closer == &statement[bytes(token)] => drop(open.pop()),
                Some(_) => break,
                None => {
                    return Some(syntax(
                        bytes(token),
                        "this closes a bracket that was never opened",
                        "remove it, or add the opening one",
                    ));
                }
            },
            _ => {}
        }
    }
    let (token, closer) = open.pop()?;
    Some(syntax(
        bytes(token),
        "this bracket is never closed",
        format!("add `{closer}` at the end of what belongs inside"),
    ))
}

/// All that follows the `=`, if it starts with a word.
fn unquoted(statement: &str, tokens: &[Token]) -> Option<Range<usize>> {
    let equals = tokens.iter().position(|token| token.kind() == TokenKind::Equals)?;
    let start = bytes(tokens.get(equals + 1)?).start;
    let value = statement[start..].lines().next()?.trim_end();
    let is_flag = ["true", "false"].iter().any(|flag| value.starts_with(flag));
    (value.starts_with(char::is_alphabetic) && !is_flag).then_some(start..start + value.len())
}

fn right_side(statement: &str, tokens: &[Token], stop: Range<usize>) -> Mistake {
    let position =
        tokens.iter().position(|token| bytes(token).end > stop.start).unwrap_or(tokens.len());
    let before =
        tokens[..position].iter().rev().map(Token::kind).find(|kind| *kind != TokenKind::Newline);
    let rest = &statement[stop.start..];
    let value = rest.split([',', '}', ']', '\n', '#']).next().unwrap_or(rest).trim_end();
    let opens_value =
        matches!(before, Some(TokenKind::Equals | TokenKind::Comma | TokenKind::LeftSquareBracket));
    let nested = tokens[..position].iter().any(|token| {
        matches!(token.kind(), TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket)
    });
    if statement.trim_start().starts_with('[') {
        syntax(
            stop,
            "this header cannot be read",
            "a header stands alone on its line, and looks like `[rooms.kitchen]`",
        )
    } else if value == "=" || value.is_empty() && before == Some(TokenKind::Equals) {
        syntax(
            stop,
            "there is no value after this `=`",
            "put one on the same line: text in quotes, a number, `true` or `false`",
        )
    } else if ["true", "false", "yes", "no"].contains(&value.to_lowercase().as_str()) && opens_value
    {
        syntax(
            stop,
            format!("`{value}` is not a value"),
            "write `true` or `false`, in small letters",
        )
    } else if opens_value && value.starts_with(char::is_alphabetic) && !value.contains([':', '=']) {
        let shown = if value.len() <= 40 { format!(": \"{value}\"") } else { String::new() };
        syntax(
            stop.start..stop.start + value.len(),
            "this text needs quotes",
            format!("put it between straight quotes{shown}"),
        )
    } else if let Some(at) = unquoted(statement, tokens).filter(|_| !nested) {
        syntax(at, "this text needs quotes", "put it between straight quotes")
    } else if value.starts_with(|c: char| c.is_ascii_digit() || ".-+".contains(c))
        || before == Some(TokenKind::Atom) && !nested
    {
        syntax(
            stop,
            "this is not a plain number",
            "write a number like `0.5` or `1200`, and put a calculation or any other text in quotes",
        )
    } else if nested {
        syntax(
            tokens.get(position).map(bytes).filter(|at| at.start == stop.start).unwrap_or(stop),
            "something is missing or extra here",
            "put a comma between members, and write each as `key = value` inside `{ … }`",
        )
    } else {
        syntax(
            stop,
            "the line goes on after its value",
            "a line holds one `key = value`, with no comma or semicolon at its end",
        )
    }
}
