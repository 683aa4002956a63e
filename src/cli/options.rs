//! The options that several subcommands share.

use std::time::Duration;

use crate::solver::Limits;

/// The limits of a search, for every subcommand that runs one.
#[derive(clap::Args)]
pub(super) struct LimitOptions {
    /// The most states that one search may hold [default: 12,000,000, or 1,000,000 if they hold lists]
    #[arg(long, value_name = "N")]
    max_states: Option<usize>,
    /// The most time that the searches may take in all
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
    timeout: Duration,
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
    pub(super) fn limits(&self) -> Limits {
        let default = Limits::default();
        // `--max-states` raises the memory limit to match, at about 250 bytes a state.
        let bytes = default.bytes.max(self.max_states.unwrap_or(0).saturating_mul(250));
        Limits {
            states: self.max_states,
            time: Some(self.timeout),
            bytes,
            threads: Limits::cores(),
            ..default
        }
    }
}
