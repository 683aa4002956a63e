//! The words for each mistake of syntax.

use super::unit::Unit;
use crate::diagnostic::Code;
use crate::script::{Block, Mistake, Recovered, SyntaxError, UNREADABLE, parse_script, recover};
use crate::value::limits;

impl Unit<'_, '_> {
    /// Compiles a script, or as many of its statements as can be read.
    pub(super) fn script(&mut self, source: &str) -> Block {
        let Recovered { text, errors } = match parse_script(source) {
            Ok(lines) => return self.block(&lines),
            Err(error) => recover(source, error),
        };
        for error in &errors {
            self.report_syntax(error, source, false);
        }
        self.compiler.report.damage.add(UNREADABLE);
        parse_script(&text).map(|lines| self.block(&lines)).unwrap_or_default()
    }

    pub(super) fn report_syntax(
        &mut self,
        SyntaxError { mistake, at }: &SyntaxError,
        source: &str,
        is_text: bool,
    ) {
        let found = source.get(at.clone()).unwrap_or_default();
        let syntax = |message: String, help: &str| (Code::ScriptSyntax, message, help.to_owned());
        let (code, message, help) = match mistake {
            Mistake::SingleEquals => (
                Code::SingleEquals,
                "a single `=` sets a value, and cannot test one".into(),
                "compare with `==`".into(),
            ),
            Mistake::CurlyQuote => (
                Code::CurlyQuotes,
                "this is a curly quote".into(),
                "use a straight one: ' or \"".into(),
            ),
            Mistake::Unclosed('}') if is_text => syntax(
                "this `{` is never closed".into(),
                "add `}`. In text, write `{{` for the bracket itself",
            ),
            Mistake::Unclosed(closer @ ('"' | '\'')) => syntax(
                "this quote is never closed".into(),
                &format!(
                    "add {closer} at the end. If the words hold a {closer} themselves, use the other kind of quote around them"
                ),
            ),
            Mistake::Unclosed(closer) => {
                syntax(format!("this `{found}` is never closed"), &format!("add `{closer}`"))
            }
            Mistake::UnclosedBlock => (
                Code::UnclosedBlock,
                "this is opened here, and never ended".into(),
                "add `{end}` after the text that it governs".into(),
            ),
            Mistake::StrayElse => (
                Code::UnclosedBlock,
                "this `{else}` belongs to no `{if …}`".into(),
                "write `{if …}`, at most one plain `{else}`, then `{end}`".into(),
            ),
            Mistake::StrayEnd => (
                Code::UnclosedBlock,
                "this `{end}` has nothing to end".into(),
                "remove it, or open a block with `{if …}` before it".into(),
            ),
            Mistake::Foreign(ours) => {
                syntax(format!("`{found}` means nothing here"), &format!("write `{ours}`"))
            }
            Mistake::UnknownStatement(meant) => {
                let help = meant.map_or_else(
                    || "a statement sets a value, as in `gold += 1`, or starts with a word such as `say`, `if`, `give`, `goto` or `end`".into(),
                    |meant| format!("did you mean `{meant}`?"),
                );
                syntax(format!("a statement cannot start with `{found}` like this"), &help)
            }
            Mistake::Missing(wanted) if source.trim().is_empty() => {
                syntax("this is empty".into(), &format!("write {wanted}"))
            }
            Mistake::Missing(wanted) => {
                syntax(format!("something is missing after `{found}`"), &format!("add {wanted}"))
            }
            Mistake::Expected(wanted) => syntax(
                format!("`{found}` cannot come here"),
                &format!("what should come next is {wanted}"),
            ),
            Mistake::Unquoted => syntax(
                "the words to say need quotes".into(),
                "write them like this: `say 'Hello there.'`",
            ),
            Mistake::Apostrophe => syntax(
                "this apostrophe ends the text, but more follows".into(),
                "write the curly apostrophe ’, or put the text in double quotes and the whole script between ''' and '''",
            ),
            Mistake::NeedlessBraces => {
                syntax("a name needs `{` and `}` only inside a text".into(), "leave them out here")
            }
            Mistake::TwoWords => syntax(
                format!("`{found}` is two words, and an id is one"),
                &format!(
                    "write the id, such as `{}`",
                    found.split_whitespace().collect::<Vec<_>>().join("_")
                ),
            ),
            Mistake::Habit(help) => syntax(format!("`{found}` cannot be used like this"), help),
            Mistake::TooDeep => (
                Code::Limit,
                format!("this is nested more than {} deep", limits::NESTING),
                "move the inner part into a formula, a script or a text of its own".into(),
            ),
            Mistake::TooLong => (
                Code::Limit,
                format!("this has more than {} operations in a row", limits::DEPTH),
                "work it out in several steps with `let`, or use `sum([…])`".into(),
            ),
        };
        self.error(code, at, message, help);
    }
}
