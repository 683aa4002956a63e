use std::ops::Deref;

use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::value::{Span, limits};

/// The mistakes found so far.
#[derive(Default)]
pub(super) struct Problems {
    all: Vec<Diagnostic>,
    errors: usize,
    closed: bool,
}

impl Problems {
    pub(super) fn push(&mut self, problem: Diagnostic) {
        let is_error = problem.severity() == Severity::Error;
        if is_error && self.errors == limits::MISTAKES {
            let message = format!("this pack has more than {} errors", limits::MISTAKES);
            let help = "mend the first ones, and check it again";
            self.give_up(Diagnostic::new(Code::Limit, None, message, help));
        }
        if !self.closed && (is_error || self.all.len() - self.errors < limits::MISTAKES) {
            self.errors += usize::from(is_error);
            self.all.push(problem);
        }
    }

    /// Reports a limit past which the pack is not read, so that all later complaints are noise.
    pub(super) fn give_up(&mut self, problem: Diagnostic) {
        if !std::mem::replace(&mut self.closed, true) {
            self.errors += 1;
            self.all.push(problem);
        }
    }

    pub(super) fn has_given_up(&self) -> bool {
        self.closed
    }

    pub(super) fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Each once, in reading order. Code that is compiled for several users repeats its mistakes.
    pub(super) fn into_sorted(mut self) -> Vec<Diagnostic> {
        self.all.sort();
        // Two missing keys, or two unreadable files, have one place and are still two mistakes.
        let by_message = |one: &Diagnostic| one.span.is_none() || one.code == Code::MissingKey;
        self.all.dedup_by(|a, b| {
            (a.span, a.code) == (b.span, b.code) && (!by_message(a) || a.message == b.message)
        });
        self.all
    }
}

impl Extend<Diagnostic> for Problems {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, problems: I) {
        for problem in problems {
            self.push(problem);
        }
    }
}

impl Deref for Problems {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.all
    }
}

pub(crate) fn defined_twice(name: &str, again: Span, first: Span) -> Diagnostic {
    let (first, again) = (first.min(again), first.max(again));
    Diagnostic::new(
        Code::DefinedTwice,
        again,
        format!("`{name}` is defined twice"),
        "remove one of them, or give it another name",
    )
    .label("defined again here")
    .also(first, "first defined here")
}
