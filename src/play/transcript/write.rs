//! A transcript as text. Nothing in it can steer a terminal, or be lost to an editor that trims lines.

use std::fmt::{self, Display, Formatter, Write as _};

use serde::Serialize;

use super::model::{Exchange, FORMAT, Passage, SIGNS, Transcript};
use super::outside::Answer;
use crate::play::{Reply, Session};
use crate::value::limits;
use crate::words::markup::{is_unprintable, printable};

impl Passage {
    pub(super) fn of_reply(session: &mut Session, reply: &Reply) -> Self {
        let (mut plain, mut text) = (String::new(), String::new());
        session.write_plain(reply, &mut plain);
        for line in printable(&plain).lines() {
            text.extend([if line.starts_with(SIGNS) { "\\" } else { "" }, line.trim_end(), "\n"]);
        }
        // A fault has no file or line here, as any edit would move them.
        text.extend(reply.fault.map(|fault| format!("! {}", fault.diagnostic().message)));
        Self { line: 0, text: text.trim_matches('\n').to_owned() }
    }
}

/// One line of JSON, in which even the characters that JSON allows are escaped if they are unsafe.
fn json(value: &impl Serialize) -> String {
    let mut out = String::new();
    for c in serde_json::to_string(value).unwrap_or_default().chars() {
        if is_unprintable(c) || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}') {
            let _ = write!(out, "\\u{:04x}", u32::from(c));
        } else {
            out.push(c);
        }
    }
    out
}

/// Whether a text reads back the same from the end of a line.
fn is_bare(text: &str) -> bool {
    text.trim() == text && !text.contains(|c| is_unprintable(c) || c == '\n')
}

/// A save as its own JSON on one line, or as a string if it is anything but that. A damaged one
/// must come back exactly, since its refusal names a line and a column.
fn save(text: &str) -> String {
    let line: String = text.lines().map(str::trim).collect();
    let is_sound = crate::play::restore::parse(text).is_ok();
    if is_sound && is_bare(&line) && line.starts_with('{') { line } else { json(&text) }
}

impl Display for Answer {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stored(None) => write!(out, "@saved"),
            Self::Stored(Some(why)) => write!(out, "@not-saved {}", json(why)),
            Self::Fetched(Ok(Some(text))) => write!(out, "@found {}", save(text)),
            Self::Fetched(Ok(None)) => write!(out, "@not-found"),
            Self::Fetched(Err(why)) => write!(out, "@not-read {}", json(why)),
            Self::Names(names) => write!(out, "@saves {}", json(names)),
            Self::Hint(hint) => write!(out, "@hint {}", json(hint)),
            Self::Seed(seed) => write!(out, "@new-seed {}", json(seed)),
        }
    }
}

impl Exchange {
    pub(super) fn command(&self) -> String {
        // Spaces around a command mean nothing, unless they are what makes it too long.
        let is_short = self.typed.len() <= limits::LINE_CHARS;
        match if is_short { self.typed.trim_matches(' ') } else { &self.typed } {
            "" => ">".into(),
            typed if is_bare(typed) => format!("> {typed}"),
            typed => format!("@typed {}", json(&typed)),
        }
    }
}

fn lines(out: &mut Formatter<'_>, lines: impl IntoIterator<Item = impl Display>) -> fmt::Result {
    lines.into_iter().try_for_each(|line| writeln!(out, "{line}"))
}

impl Display for Exchange {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out)?;
        lines(out, &self.comments)?;
        writeln!(out, "{}", self.command())?;
        lines(out, &self.answers)?;
        lines(out, self.reply.text.lines())
    }
}

impl Display for Transcript {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        lines(out, &self.preface)?;
        writeln!(out, "@transcript {FORMAT}\n@seed {}", self.seed)?;
        if !self.rolls.is_empty() {
            let rolls: Vec<_> = self.rolls.iter().map(u64::to_string).collect();
            writeln!(out, "@rolls {}", rolls.join(","))?;
        }
        for set in self.overrides.iter().map(ToString::to_string) {
            let is_plain = is_bare(&set) && !set.starts_with('"');
            writeln!(out, "@set {}", if is_plain { set } else { json(&set) })?;
        }
        lines(out, self.save.iter().map(|text| format!("@from {}", save(text))))?;
        writeln!(out)?;
        lines(out, self.opening.text.lines())?;
        self.exchanges.iter().try_for_each(|exchange| exchange.fmt(out))?;
        if !self.postscript.is_empty() {
            writeln!(out)?;
        }
        lines(out, &self.postscript)
    }
}
