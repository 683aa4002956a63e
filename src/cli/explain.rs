//! `tallow explain`, which reads its entries from the manual so that the two cannot differ.

use std::fmt::Write as _;
use std::io::{self, Write as _};

use super::failure::{Done, Failure};
use crate::diagnostic::Code;
use crate::words::closest;

const MANUAL: &str = include_str!("../../docs/diagnostics.md");

/// What the manual leaves out of most examples. With it, each can be saved and tried.
const HEADER: &str = "[pack]\nformat = 1\ntitle = \"The Hall\"\nstart = \"hall\"\n\n";

#[derive(clap::Args)]
pub(super) struct Explain {
    /// A code that `tallow check` showed, such as unknown-room. Without one, lists them all
    code: Option<String>,
}

impl Explain {
    pub(super) fn run(self) -> Done {
        let text = match self.code {
            Some(written) => explanation(find(&written)?),
            None => list(),
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

/// Takes a code as it is copied from a diagnostic, too: `error[unknown-room]:`.
fn find(written: &str) -> Done<Code> {
    let inner = written.split(['[', ']']).nth(1).unwrap_or(written);
    let name = inner.trim().to_lowercase().replace('_', "-");
    Code::named(&name).ok_or_else(|| {
        let ids: Vec<_> = Code::ALL.iter().map(|code| code.name().replace('-', "_")).collect();
        let close = closest(&name, ids.iter().map(String::as_str))
            .map(|meant| format!(" Did you mean `{}`?", meant.replace('_', "-")));
        Failure::Call(format!(
            "there is no code called `{name}`.{} `tallow explain` lists them all.",
            close.unwrap_or_default()
        ))
    })
}

/// The lines under a code's heading.
fn entry(code: Code) -> String {
    let is_heading = |line: &str| line.strip_prefix("### ") == Some(code.name());
    let lines = MANUAL.lines().skip_while(|line| !is_heading(line)).skip(1);
    lines.take_while(|line| !line.starts_with("##")).collect::<Vec<_>>().join("\n").trim().into()
}

fn explanation(code: Code) -> String {
    let mut out = format!("{}[{}]\n\n", code.severity().name(), code.name());
    for piece in entry(code).split("```") {
        let Some(example) = piece.strip_prefix("toml\n") else {
            out += piece.strip_prefix('\n').unwrap_or(piece);
            continue;
        };
        let header = if example.contains("[pack]") { "" } else { HEADER };
        out += &textwrap::indent(&format!("{header}{example}"), "    ");
    }
    out
}

fn list() -> String {
    let mut out = String::new();
    for group in Code::ALL.chunk_by(|a, b| a.severity() == b.severity()) {
        let _ = writeln!(out, "{}s:", group[0].severity().name());
        let names: Vec<_> = group.iter().map(|code| code.name()).collect();
        for row in names.chunks(3) {
            let cells = row.iter().fold(String::new(), |line, name| format!("{line}  {name:<20}"));
            let _ = writeln!(out, "{}", cells.trim_end());
        }
        out.push('\n');
    }
    out + "`tallow explain CODE` shows a wrong and a right example.\n"
}
