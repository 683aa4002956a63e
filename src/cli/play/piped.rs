//! Play by lines, for pipes and `--json`.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Stdout, Write as _};
use std::sync::{Arc, Mutex};

use super::game::Game;
use super::mutex::lock;
use super::turn::Turn;
use crate::cli::failure::Done;
use crate::cli::output::remark;
use crate::value::limits;
use crate::words::markup;

/// Reads a line without its end, keeping no more of it than it takes to see that it is too long.
/// Says whether there was one.
pub(super) fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    let read = input.by_ref().take(4 * limits::LINE_CHARS as u64 + 8).read_until(b'\n', line)?;
    if line.pop_if(|end| *end == b'\n').is_none() && read > 4 * limits::LINE_CHARS {
        input.skip_until(b'\n')?;
    }
    line.pop_if(|end| *end == b'\r');
    Ok(read > 0)
}

/// A game and its output, which `--watch` also writes to while a line is awaited.
struct Pipe {
    game: Game,
    out: BufWriter<Stdout>,
    /// The text that is about to be written.
    screen: String,
}

pub(super) fn play(game: Game) -> Done {
    let out = BufWriter::with_capacity(1 << 16, io::stdout());
    let shared = Arc::new(Mutex::new(Pipe { game, out, screen: String::new() }));
    let played = converse(&shared);
    let mut pipe = lock(&shared);
    let flushed = pipe.out.flush();
    played?;
    flushed?;
    pipe.game.close()
}

fn converse(shared: &Arc<Mutex<Pipe>>) -> Done {
    let (mut input, mut line) = (BufReader::with_capacity(1 << 16, io::stdin().lock()), Vec::new());
    let (mut pipe, watched) = (lock(shared), Arc::clone(shared));
    let _watcher = pipe.game.watch(move || {
        let mut pipe = lock(&watched);
        // If the pipe is closed, the next reply fails to be written too, and ends the game.
        let _ = pipe.reload().and_then(|()| pipe.out.flush());
    })?;
    let mut turn = pipe.game.open()?;
    loop {
        pipe.show(&turn)?;
        if turn.reply.quit {
            break;
        }
        // Flush only before a read that may block: a program may be waiting for this reply.
        if !input.buffer().contains(&b'\n') {
            pipe.out.flush()?;
        }
        drop(pipe);
        let has_line = read_line(&mut input, &mut line)?;
        pipe = lock(shared);
        if !has_line {
            break;
        }
        // A line that is sent after an edit must meet that edit, however soon it comes.
        pipe.reload()?;
        let typed = String::from_utf8_lossy(&line);
        let typed = typed.trim_start_matches('\u{feff}');
        turn = pipe.game.send(typed)?;
        if !pipe.game.options.json {
            let echo = markup::printable(&typed[..typed.floor_char_boundary(200)]);
            pipe.screen.extend(["> ", &echo, "\n"]);
        }
    }
    if let Some(notice) = pipe.game.seed_notice().filter(|_| !pipe.game.options.json) {
        writeln!(pipe.out, "{}", markup::plain(&notice))?;
    }
    Ok(())
}

impl Pipe {
    fn show(&mut self, Turn { reply, remarks, .. }: &Turn) -> io::Result<()> {
        if !remarks.is_empty() {
            self.out.flush()?;
            remark(remarks);
        }
        let Game { session, options, .. } = &mut self.game;
        if options.json {
            let mut frame = session.frame(reply);
            frame.actions = options.actions.then(|| session.actions());
            serde_json::to_writer(&mut self.out, &frame)?;
        } else {
            session.write_plain(reply, &mut self.screen);
            self.out.write_all(self.screen.as_bytes())?;
            self.screen.clear();
        }
        self.out.write_all(b"\n")
    }

    fn reload(&mut self) -> io::Result<()> {
        match self.game.reload() {
            // JSON has exactly one line for each line that is read.
            Some(Turn { reply, remarks, .. }) if self.game.options.json => {
                remark(&format!("{remarks}{}\n", markup::plain(&reply.text)));
                Ok(())
            }
            Some(turn) => self.show(&turn),
            None => Ok(()),
        }
    }
}
