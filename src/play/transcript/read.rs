//! Reads a transcript, whatever an editor or a version control system has done to its line ends.

use serde::de::DeserializeOwned;

use super::model::{Exchange, FORMAT, Passage, SIGNS, Transcript};
use super::outside::Answer;

/// Why a text is not a transcript.
#[derive(Debug)]
pub(crate) struct Unreadable {
    pub(crate) line: usize,
    pub(crate) message: String,
}

const NO_START: &str = "this is not a transcript, which starts with `@transcript 1` or with a command such as `> look`";

/// A line ends with LF, CR LF or CR. The last is empty if the text ends with one of those.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split("\r\n").flat_map(|part| part.split(['\n', '\r']))
}

impl Transcript {
    pub(crate) fn read(bytes: &[u8]) -> Result<Self, Unreadable> {
        let text = str::from_utf8(bytes).map_err(|error| {
            let valid = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
            let message = "this line is not UTF-8: save the file with that encoding".into();
            Unreadable { line: lines(&valid).count(), message }
        })?;
        let (mut transcript, mut has_begun) = (Self::default(), false);
        for (line, number) in lines(text.trim_start_matches('\u{feff}')).zip(1..) {
            let unreadable = |message| Unreadable { line: number, message };
            let line = line.trim_end();
            if !has_begun && !line.is_empty() && !line.starts_with('#') {
                if !line.starts_with('>') && !line.starts_with("@transcript") {
                    return Err(unreadable(NO_START.into()));
                }
                (has_begun, transcript.opening.line) = (true, number);
            }
            transcript.add(line, number).map_err(unreadable)?;
        }
        if !has_begun {
            return Err(Unreadable { line: 1, message: NO_START.into() });
        }
        let replies = transcript.exchanges.iter_mut().map(|exchange| &mut exchange.reply);
        for passage in replies.chain([&mut transcript.opening]) {
            passage.text = passage.text.trim_matches('\n').to_owned();
        }
        Ok(transcript)
    }

    /// Comments wait in the postscript until a later line shows where they belong.
    fn add(&mut self, line: &str, number: usize) -> Result<(), String> {
        if line.starts_with('#') {
            self.postscript.push(line.to_owned());
        } else if let Some(typed) = line.strip_prefix('>') {
            self.add_command(typed.trim_start().to_owned(), number);
        } else if let Some(note) = line.strip_prefix('@') {
            let (name, value) = note.split_once(char::is_whitespace).unwrap_or((note, ""));
            self.add_note(name, value.trim_start(), number)?;
        } else {
            if self.exchanges.is_empty() && !line.is_empty() {
                self.preface.append(&mut self.postscript);
            }
            let last = self.exchanges.last_mut().map(|exchange| &mut exchange.reply);
            let line =
                line.strip_prefix('\\').filter(|rest| !rest.starts_with(SIGNS)).unwrap_or(line);
            last.unwrap_or(&mut self.opening).text.extend([line, "\n"]);
        }
        Ok(())
    }

    fn add_command(&mut self, typed: String, line: usize) {
        self.exchanges.push(Exchange {
            comments: std::mem::take(&mut self.postscript),
            typed,
            answers: Vec::new(),
            reply: Passage { line, text: String::new() },
        });
    }

    fn add_note(&mut self, name: &str, value: &str, line: usize) -> Result<(), String> {
        let answer = match name {
            "transcript" | "seed" | "rolls" | "set" | "from" => {
                return self.add_heading(name, value);
            }
            "typed" => return json(name, value).map(|typed| self.add_command(typed, line)),
            "saved" => Answer::Stored(None),
            "not-saved" => Answer::Stored(Some(json(name, value)?)),
            "found" => Answer::Fetched(Ok(Some(bare_or_quoted(name, value)?))),
            "not-found" => Answer::Fetched(Ok(None)),
            "not-read" => Answer::Fetched(Err(json(name, value)?)),
            "saves" => Answer::Names(json(name, value)?),
            "hint" => Answer::Hint(json(name, value)?),
            "new-seed" => Answer::Seed(json(name, value)?),
            _ => {
                let name = &name[..name.floor_char_boundary(40)];
                return Err(format!(
                    "`@{name}` means nothing in a transcript: if the game writes this line, put `\\` before it"
                ));
            }
        };
        let exchange = self.exchanges.last_mut();
        exchange.ok_or_else(|| format!("`@{name}` belongs below a command"))?.answers.push(answer);
        Ok(())
    }

    fn add_heading(&mut self, name: &str, value: &str) -> Result<(), String> {
        if !self.exchanges.is_empty() {
            return Err(format!("`@{name}` belongs above the first command"));
        }
        self.preface.append(&mut self.postscript);
        let whole = |text: &str, example: &str| {
            let wrong = |_| format!("`@{name}` takes {example}");
            text.trim().parse::<u64>().map_err(wrong)
        };
        match name {
            "seed" => self.seed = whole(value, "a whole number, as in `@seed 7`")?,
            "rolls" => {
                for roll in value.split(',').filter(|roll| !roll.trim().is_empty()) {
                    self.rolls.push(whole(roll, "whole numbers, as in `@rolls 7,1,10`")?);
                }
            }
            "set" => self.overrides.push(bare_or_quoted(name, value)?.parse()?),
            "from" => self.save = Some(bare_or_quoted(name, value)?),
            _ => match whole(value, "the format's number, as in `@transcript 1`")? {
                1..=FORMAT => {}
                other => {
                    return Err(format!(
                        "this transcript is in format {other}, and this Tallow reads format {FORMAT}: update Tallow"
                    ));
                }
            },
        }
        Ok(())
    }
}

fn json<T: DeserializeOwned>(name: &str, value: &str) -> Result<T, String> {
    serde_json::from_str(value).map_err(|_| format!("what follows `@{name}` is damaged"))
}

fn bare_or_quoted(name: &str, value: &str) -> Result<String, String> {
    if value.starts_with('"') { json(name, value) } else { Ok(value.to_owned()) }
}
