//! The options that several subcommands share.

use std::time::Duration;

use super::progress::Meter;
use crate::solver::Limits;

/// The limits of a search, for every subcommand that runs one.
#[derive(clap::Args)]
pub(super) struct LimitOptions {
    /// The most states that one search may hold [default: 12,000,000, or 1,000,000 if they hold lists]
    #[arg(long, value_name = "N")]
    max_states: Option<usize>,
    /// Stops the whole command after this long, with what it has found [default: 120 for each search]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// For people
    Human,
    /// One object, for programs
    Json,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or_else(|| "write a number of seconds, such as 30 or 0.5".into())
}

impl LimitOptions {
    /// A part of what is left of `--timeout`, if that was given, so that later stages get their turn.
    fn time_for(&self, part: f64, meter: &Meter) -> Option<Duration> {
        let left = self.timeout?.saturating_sub(meter.elapsed());
        Some(Duration::try_from_secs_f64(left.as_secs_f64() * part).unwrap_or(left))
    }

    /// The time on the meter at which a stage that starts now must stop.
    pub(super) fn deadline(&self, part: f64, meter: &Meter) -> Option<Duration> {
        Some(meter.elapsed().saturating_add(self.time_for(part, meter)?))
    }

    /// The limits of a search that starts now, and is one of several stages.
    pub(super) fn for_stage(&self, part: f64, meter: &Meter) -> Limits {
        let limits = self.limits();
        Limits { time: self.time_for(part, meter).or(limits.time), ..limits }
    }

    pub(super) fn limits(&self) -> Limits {
        let default = Limits::default();
        // `--max-states` raises the memory limit to match, at about 250 bytes a state.
        let bytes = default.bytes.max(self.max_states.unwrap_or(0).saturating_mul(250));
        Limits {
            states: self.max_states,
            time: self.timeout.or(default.time),
            bytes,
            threads: Limits::cores(),
            ..default
        }
    }
}
