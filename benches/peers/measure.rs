//! Times whole processes, from spawn to exit.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

/// The folder that every run works in.
pub struct Bench(pub tempfile::TempDir);

pub struct Timing {
    /// The median, in seconds.
    pub seconds: f64,
    /// Peak resident memory, if GNU time is installed.
    pub megabytes: Option<f64>,
    pub output: String,
}

/// A program on the path, or where Debian puts games.
pub fn find(program: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path)
        .chain(["/usr/games".into()])
        .map(|folder| folder.join(program))
        .find(|path| path.is_file())
}

impl Bench {
    pub fn write(&self, name: &str, contents: &str) {
        std::fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn run(&self, command: &mut Command) -> (f64, String) {
        let folder = self.0.path();
        command
            .current_dir(folder)
            .stdin(File::open(folder.join("in")).unwrap())
            .stdout(File::create(folder.join("out")).unwrap());
        let started = Instant::now();
        let output = command.stderr(Stdio::piped()).output().unwrap();
        (started.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stderr).into_owned())
    }

    /// With several runs, an untimed one comes first, which warms the caches and gives the memory.
    pub fn time(&self, runs: usize, program: &Path, arguments: &[&str], input: &str) -> Timing {
        self.write("in", input);
        let plain = || self.run(Command::new(program).args(arguments));
        let (first, report) = find("time").map_or_else(plain, |time| {
            self.run(Command::new(time).args(["-f", "%M"]).arg(program).args(arguments))
        });
        let mut times: Vec<_> =
            if runs == 1 { vec![first] } else { (0..runs).map(|_| plain().0).collect() };
        times.sort_by(f64::total_cmp);
        Timing {
            seconds: times[runs / 2],
            megabytes: report
                .lines()
                .last()
                .and_then(|kibibytes| kibibytes.parse::<f64>().ok())
                .map(|kibibytes| kibibytes * 1024.0 / 1e6),
            output: String::from_utf8_lossy(&std::fs::read(self.0.path().join("out")).unwrap())
                .into_owned(),
        }
    }

    pub fn tallow(&self, runs: usize, arguments: &[&str], input: &str) -> Timing {
        self.time(runs, Path::new(env!("CARGO_BIN_EXE_tallow")), arguments, input)
    }
}

impl std::fmt::Display for Timing {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.seconds < 0.5 {
            write!(out, "{:.1} ms", self.seconds * 1e3)
        } else {
            write!(out, "{:.2} s", self.seconds)
        }?;
        self.megabytes.map_or(Ok(()), |megabytes| write!(out, ", {megabytes:.0} MB"))
    }
}
