//! Tests that need the solver's inner parts.

mod oracle;
