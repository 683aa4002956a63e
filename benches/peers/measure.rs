//! Times whole processes, from spawn to exit.

use std::fmt::Display;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

pub const TALLOW: &str = env!("CARGO_BIN_EXE_tallow");

/// The folder that every run works in.
pub struct Bench(pub tempfile::TempDir);

pub struct Timing {
    /// The median, in seconds.
    pub seconds: f64,
    /// Peak resident memory, if GNU time is installed.
    pub megabytes: Option<f64>,
    pub output: String,
}

pub fn row(work: &str, figure: impl Display) {
    println!("{work:<62} {figure}");
}

/// A program on the path, or where Debian puts games.
pub fn find(program: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path)
        .chain(["/usr/games".into()])
        .map(|folder| folder.join(program))
        .find(|path| path.is_file())
}

/// The other `tallow` binary that `TALLOW_BASELINE` names, if it is set.
pub fn baseline_binary() -> Option<PathBuf> {
    let path = std::env::var_os("TALLOW_BASELINE").filter(|path| !path.is_empty())?;
    // Each run starts in the bench's folder, where a relative path would mean another file.
    Some(std::fs::canonicalize(path).expect("TALLOW_BASELINE must name a `tallow` binary"))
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

    pub fn time(&self, runs: usize, program: &Path, arguments: &[&str], input: &str) -> Timing {
        self.time_in_turn(runs, &[program], arguments, input).remove(0)
    }

    /// The programs take turns, so that a drift in the machine's speed affects them alike. With
    /// several runs, an untimed one comes first, which warms the caches and gives the memory.
    fn time_in_turn(
        &self,
        runs: usize,
        programs: &[&Path],
        arguments: &[&str],
        input: &str,
    ) -> Vec<Timing> {
        self.write("in", input);
        let mut timings: Vec<_> = programs.iter().map(|it| self.first_run(it, arguments)).collect();
        if runs > 1 {
            let mut times = vec![Vec::new(); programs.len()];
            for _ in 0..runs {
                for (program, times) in programs.iter().zip(&mut times) {
                    times.push(self.run(Command::new(program).args(arguments)).0);
                }
            }
            for (timing, mut times) in timings.iter_mut().zip(times) {
                times.sort_by(f64::total_cmp);
                timing.seconds = times[runs / 2];
            }
        }
        timings
    }

    fn first_run(&self, program: &Path, arguments: &[&str]) -> Timing {
        let (seconds, report) = match find("time") {
            Some(time) => {
                self.run(Command::new(time).args(["-f", "%M"]).arg(program).args(arguments))
            }
            None => self.run(Command::new(program).args(arguments)),
        };
        let kibibytes = report.lines().last().and_then(|line| line.parse::<f64>().ok());
        let output = std::fs::read(self.0.path().join("out")).unwrap();
        Timing {
            seconds,
            megabytes: kibibytes.map(|kibibytes| kibibytes * 1024.0 / 1e6),
            output: String::from_utf8_lossy(&output).into_owned(),
        }
    }

    pub fn tallow(&self, runs: usize, arguments: &[&str], input: &str) -> Timing {
        self.time(runs, Path::new(TALLOW), arguments, input)
    }

    /// This Tallow, and the one that `TALLOW_BASELINE` names, if it is set.
    pub fn tallow_and_baseline(
        &self,
        runs: usize,
        arguments: &[&str],
        input: &str,
    ) -> (Timing, Option<Timing>) {
        let Some(baseline) = baseline_binary() else {
            return (self.tallow(runs, arguments, input), None);
        };
        let mut both = self.time_in_turn(runs, &[Path::new(TALLOW), &baseline], arguments, input);
        (both.remove(0), both.pop())
    }
}

impl Display for Timing {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.seconds < 0.5 {
            write!(out, "{:.1} ms", self.seconds * 1e3)
        } else {
            write!(out, "{:.2} s", self.seconds)
        }?;
        self.megabytes.map_or(Ok(()), |megabytes| write!(out, ", {megabytes:.0} MB"))
    }
}
