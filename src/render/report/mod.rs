//! The page that `tallow report` writes: one HTML file with no scripts, which fetches nothing.

mod charts;
mod figures;
mod findings;
mod page;
mod verdicts;

pub(crate) use findings::{Findings, Sample};
pub(crate) use page::page;
