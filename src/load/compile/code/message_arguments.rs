//! The warning for a message that uses an argument that it is not given.

use super::compiler::Compiler;
use super::scope::Local;
use crate::diagnostic::Code;
use crate::load::speller::listing;
use crate::value::Span;

impl Compiler<'_> {
    /// Called for each use of a local name. A use inside a formula or a named text is reported
    /// where the message calls that, since other messages may have the argument.
    pub(super) fn check_argument_is_given(&mut self, local: &Local, at: Span) {
        let Some(message) = local.lacked_by.filter(|_| self.instances.in_progress.is_empty())
        else {
            return;
        };
        let given: Vec<_> =
            message.arguments().map(|argument| format!("{{{}}}", argument.name())).collect();
        let help = if given.is_empty() {
            "leave it out: the engine gives this message nothing to show".into()
        } else {
            format!(
                "leave it out: this message has only {}",
                listing(given.iter().map(String::as_str), "and")
            )
        };
        let problem = format!("the message `{}` has no `{{{}}}`", message.key(), local.name);
        self.report.error(Code::MessageArgument, at, problem, help);
    }
}
