//! Runs the real `tallow` binary in a folder of its own.

use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const LIGHTHOUSE: &str = include_str!("../packs/lighthouse.toml");
pub const FERRY: &str = include_str!("../packs/last-ferry.toml");

/// The path of one of the full-sized games.
pub fn game(name: &str) -> String {
    format!("{}/tests/games/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A temporary folder that is the working folder and the home of every run in it.
pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder with one file, `game.toml`.
    pub fn with_pack(pack: &str) -> Self {
        let folder = Self::new();
        folder.write("game.toml", pack);
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tallow"));
        command.args(arguments).current_dir(self.path()).env("HOME", self.path());
        for variable in ["XDG_DATA_HOME", "NO_COLOR", "CLICOLOR_FORCE", "FORCE_COLOR", "COLUMNS"] {
            command.env_remove(variable);
        }
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
        let mut command = self.command(arguments);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        let output = std::thread::scope(|scope| {
            // The game may end, and close the pipe, before it has read everything.
            scope.spawn(move || drop(stdin.write_all(input)));
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().expect("no signal ends it"),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Run {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}

/// Replaces text that must be there, so that a test cannot pass on an edit that did nothing.
pub fn edit(pack: &str, from: &str, to: &str) -> String {
    assert!(pack.contains(from), "the pack has no {from:?}");
    pack.replacen(from, to, 1)
}
