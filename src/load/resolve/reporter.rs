use std::ops::RangeInclusive;

use crate::diagnostic::{Allowances, Code, Diagnostic, Severity, Sources};
use crate::load::format::id::RESERVED;
use crate::load::index::Notes;
use crate::load::problems::Problems;
use crate::load::speller::{Speller, listing};
use crate::load::toml::node::{Field, Node};
use crate::load::toml::repair::Damage;
use crate::pack::Key;
use crate::value::{HashSet, OrderedSet, Span, limits};
use crate::words::markup::one_line;

/// A limit was passed, and has been reported. The rest of the pack is not read.
pub(crate) struct GaveUp;

/// Where every pass reports mistakes. It also reads the plain values whose only check is local,
/// such as names and `allow`.
pub(crate) struct Reporter {
    pub(crate) sources: Sources,
    pub(crate) problems: Problems,
    pub(crate) speller: Speller,
    pub(crate) damage: Damage,
    pub(crate) notes: Notes,
    allowances: Allowances,
    /// The `allow` keys that have been read.
    allowed: HashSet<Span>,
}

impl Reporter {
    pub(crate) fn new(sources: Sources, problems: Problems, damage: Damage) -> Self {
        Self {
            sources,
            problems,
            speller: Speller::default(),
            damage,
            notes: Notes::default(),
            allowances: Allowances::default(),
            allowed: HashSet::new(),
        }
    }

    /// Called between passes, since one that gave up may have left its tables incomplete.
    pub(crate) fn proceed(&self) -> Result<(), GaveUp> {
        if self.problems.has_given_up() { Err(GaveUp) } else { Ok(()) }
    }

    /// The diagnostics in reading order, without the warnings that the pack allows.
    pub(crate) fn finish(mut self) -> (Vec<Diagnostic>, Allowances) {
        self.allowances.finish();
        let (refused, mut all) = (self.problems.has_errors(), self.problems.into_sorted());
        all.retain(|one| one.severity() == Severity::Error || !self.allowances.cover(one));
        if refused {
            // These warnings may be false: a line with an error may be the one that uses the name,
            // leads back to the room, or holds the rule's condition.
            let doubtful = [Code::Unused, Code::CrookedExit, Code::NeverRuns];
            all.retain(|one| !doubtful.contains(&one.code));
        }
        (all, self.allowances)
    }

    /// Reports an error or a warning: the code decides which.
    pub(crate) fn error(
        &mut self,
        code: Code,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        self.problems.push(Diagnostic::new(code, span, message, help));
    }

    /// The name of an entry. Also takes note of its `allow`.
    pub(crate) fn key(&mut self, entry: &Field<'_>) -> Key {
        self.allow(&entry.node, Some(entry.span));
        let was = entry.node.strings("was").map(|(id, _)| id.to_owned()).collect();
        Key { id: entry.key.to_string(), was, span: entry.span }
    }

    /// The value of a key that says how many, if it is whole and within a range.
    pub(crate) fn count(
        &mut self,
        node: Option<&Node<'_>>,
        key: &str,
        range: RangeInclusive<u32>,
    ) -> Option<u32> {
        let (span, number) = (node?.span, node?.as_number()?);
        let count =
            number.as_whole().and_then(|it| u32::try_from(it).ok()).filter(|it| range.contains(it));
        if count.is_none() {
            let help = format!("write a whole number from {} to {}", range.start(), range.end());
            let message = format!("`{key}` cannot be {}", number.exact());
            self.error(Code::OutOfRange, span, message, help);
        }
        count
    }

    /// Takes note of a node's `allow`, which holds within it, or everywhere if `at` is `None`.
    pub(crate) fn allow(&mut self, node: &Node<'_>, at: Option<Span>) {
        if !node.field("allow").is_some_and(|field| self.allowed.insert(field.span)) {
            return;
        }
        let warnings = || Code::ALL.iter().filter(|code| code.severity() != Severity::Error);
        let names = || warnings().map(|code| code.name());
        let mut codes = OrderedSet::default();
        for (name, written) in node.strings("allow") {
            if let Some(&code) = warnings().find(|code| code.name() == name) {
                codes.insert(code);
                continue;
            }
            let message = match Code::named(name) {
                Some(_) => format!("`{name}` is an error, and only a warning can be allowed"),
                None => format!("`{name}` is not the code of a warning"),
            };
            let help = self
                .speller
                .suggest(name, names())
                .unwrap_or_else(|| format!("the warnings are {}", listing(names(), "and")));
            self.error(Code::WrongValue, self.inside(written), message, help);
        }
        let Some(at) = at else {
            return codes.into_iter().for_each(|code| self.allowances.add_everywhere(code));
        };
        let mut within = vec![at];
        node.cover(&mut within);
        for code in codes {
            self.allowances.add_within(code, &within);
        }
    }

    /// A string's span without its quotes.
    pub(crate) fn inside(&self, node: &Node<'_>) -> Span {
        let raw = self.sources.text(node.span);
        let quotes = if raw.len() > 6 && (raw.starts_with("\"\"\"") || raw.starts_with("'''")) {
            3
        } else {
            u32::from(raw.len() > 2 && raw.starts_with(['"', '\'']))
        };
        Span { start: node.span.start + quotes, end: node.span.end - quotes, ..node.span }
    }

    /// A short string that is shown as it stands, such as a name or a label.
    pub(crate) fn words(&mut self, node: Option<&Node<'_>>) -> Option<String> {
        let (node, text) = node.and_then(|node| Some((node, node.as_str()?)))?;
        if text.len() > limits::NAME_CHARS && text.chars().count() > limits::NAME_CHARS {
            let message = format!("this is longer than {} characters", limits::NAME_CHARS);
            self.error(
                Code::Limit,
                node.span,
                message,
                "shorten it: longer prose belongs in a `text`",
            );
            return None;
        }
        if text.split_once('{').is_some_and(|(_, rest)| rest.contains('}')) {
            self.error(
                Code::LiteralBraces,
                self.inside(node),
                "this is shown as it is written, with its braces",
                "`{…}` is not filled in here. Put what changes in a `text`, or in an item's `name`",
            );
        }
        Some(one_line(text))
    }

    pub(crate) fn word_list(&mut self, node: Option<&Node<'_>>) -> Vec<String> {
        node.map_or(&[][..], Node::members)
            .iter()
            .filter_map(|member| self.words(Some(member)))
            .collect()
    }

    pub(crate) fn check_not_reserved(&mut self, name: &str, span: Span) {
        if RESERVED.contains(&name) {
            let help = format!(
                "choose another id, such as `my_{name}`. The reserved words are {}",
                listing(RESERVED, "and")
            );
            self.error(
                Code::ReservedWord,
                span,
                format!("`{name}` is a reserved word: scripts already use it"),
                help,
            );
        }
    }

    /// Reports the keys of `[words]` or `[messages]` that replace nothing.
    pub(crate) fn check_replaced_keys(&mut self, root: &Node<'_>, section: &str, known: &[&str]) {
        for entry in root.entries(section).iter().filter(|entry| !known.contains(&&*entry.key)) {
            let help = self.speller.suggest(&entry.key, known.iter().copied());
            let help = help.unwrap_or_else(|| "`tallow new words --from standard` copies out all that can be replaced. Your own text goes under `[text]`".into());
            self.error(
                Code::UnknownKey,
                entry.span,
                format!("`[{section}]` has no key called `{}`", entry.key),
                help,
            );
        }
    }
}
