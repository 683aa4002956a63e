//! Runs the real binary in a pseudo-terminal, and reads its screen as a terminal would show it.

use std::io::{Read as _, Write as _};
use std::process::{Child, ExitStatus};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use pty_process::blocking::{Command, Pts, Pty};
use rustix::process::{Pid, Signal};

use crate::support::Folder;

/// Only a test that has already failed waits this long.
const PATIENCE: Duration = Duration::from_mins(1);
/// Written after the game has ended, to know when all that it wrote has been read.
const LAST: &str = "\x1b]0;gone\x07";

pub struct Terminal {
    pty: Arc<Pty>,
    pts: Pts,
    child: Child,
    output: mpsc::Receiver<Vec<u8>>,
    /// The terminal's mode before the game started.
    first_mode: String,
    pub parser: vt100::Parser,
    bytes: Vec<u8>,
}

fn mode(pts: &Pts) -> String {
    format!("{:?}", rustix::termios::tcgetattr(pts).unwrap())
}

impl Terminal {
    /// `tallow play game.toml`, with further arguments.
    pub fn play(folder: &Folder, arguments: &[&str]) -> Self {
        Self::start(folder, &[&["play", "game.toml"], arguments].concat(), (80, 50), &[])
    }

    pub fn start(
        folder: &Folder,
        arguments: &[&str],
        (columns, rows): (u16, u16),
        variables: &[(&str, &str)],
    ) -> Self {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(pty_process::Size::new(rows, columns)).unwrap();
        let first_mode = mode(&pts);
        let child = Command::new(env!("CARGO_BIN_EXE_tallow"))
            .args(arguments)
            .current_dir(folder.path())
            .env_remove("XDG_DATA_HOME")
            .env_remove("NO_COLOR")
            .env("HOME", folder.path())
            .env("TERM", "xterm-256color")
            .envs(variables.iter().copied())
            .spawn_borrowed(&pts)
            .unwrap();
        let (pty, (sender, output)) = (Arc::new(pty), mpsc::channel());
        let reader = Arc::clone(&pty);
        std::thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(read @ 1..) = (&*reader).read(&mut chunk) {
                let _ = sender.send(chunk[..read].to_vec());
            }
        });
        let parser = vt100::Parser::new(rows, columns, 0);
        Self { pty, pts, child, output, first_mode, parser, bytes: Vec::new() }
    }

    pub fn screen(&self) -> String {
        let screen = self.parser.screen();
        let rows: Vec<_> =
            screen.rows(0, screen.size().1).map(|row| row.trim_end().to_owned()).collect();
        rows.join("\n").trim_end().to_owned()
    }

    /// All that was written, escape codes and all.
    pub fn written(&self) -> String {
        String::from_utf8_lossy(&self.bytes).replace(LAST, "")
    }

    fn read_until(&mut self, wanted: &str, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        let end = std::time::Instant::now() + PATIENCE;
        while !is_done(self) {
            let left = end.checked_duration_since(std::time::Instant::now());
            let chunk = left.and_then(|left| self.output.recv_timeout(left).ok());
            let chunk = chunk.unwrap_or_else(|| panic!("no {wanted:?} in:\n{}", self.screen()));
            self.parser.process(&chunk);
            self.bytes.extend(chunk);
        }
        self
    }

    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.read_until(text, |terminal| terminal.screen().contains(text))
    }

    pub fn ends_with(&mut self, text: &str) -> &mut Self {
        self.read_until(text, |terminal| terminal.screen().ends_with(text))
    }

    /// Waits for a text, and for an empty prompt somewhere below it.
    pub fn prompts_after(&mut self, text: &str) -> &mut Self {
        self.shows(text).ends_with("\n>")
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Whether a read by the shell would wait for a key, as it expects.
    pub fn blocks(&self) -> bool {
        !rustix::fs::fcntl_getfl(&self.pts).unwrap().contains(rustix::fs::OFlags::NONBLOCK)
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        rustix::process::kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    /// Waits for the end, and checks that the terminal is as it was found.
    pub fn ends(&mut self) -> ExitStatus {
        let status = self.child.wait().unwrap();
        rustix::io::write(&self.pts, LAST.as_bytes()).unwrap();
        self.read_until("end", |terminal| terminal.bytes.ends_with(LAST.as_bytes()));
        assert_eq!(mode(&self.pts), self.first_mode);
        let screen = self.parser.screen();
        assert!(!screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!((screen.cursor_position().1, screen.fgcolor()), (0, vt100::Color::Default));
        status
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
