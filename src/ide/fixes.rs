//! The edits that mend a problem, where its help leaves only one thing to write.

use super::analysis::Analysis;
use super::edit::{Change, Edit, insertion};
use super::insert::{as_key, as_string};
use super::problems::Problem;
use super::sort::noun;
use super::tree::{Form, Role, TOP};
use crate::diagnostic::{Code, Severity};
use crate::load::index::Class;
use crate::load::{RESERVED, is_id};
use crate::value::Span;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Fix {
    pub(crate) title: String,
    pub(crate) edits: Vec<Edit>,
}

/// For each unknown name, what it could be, its section, and the least that defines it.
const DEFINITIONS: [(Code, Class, &str, &str); 10] = [
    (Code::UnknownName, Class::Stat, "stats", "0"),
    (Code::UnknownScript, Class::Script, "scripts", "\"\""),
    (Code::UnknownText, Class::Text, "text", "\"\""),
    (Code::UnknownRoom, Class::Room, "rooms", "text = \"\""),
    (Code::UnknownPlace, Class::Room, "rooms", "text = \"\""),
    (Code::UnknownScene, Class::Room, "rooms", "text = \"\""),
    (Code::UnknownScene, Class::Scene, "scenes", "text = \"\"\nchoices.back = { do = \"leave\" }"),
    (Code::UnknownItem, Class::Item, "items", "text = \"\""),
    (Code::UnknownTable, Class::Table, "tables", "first = { weight = 1, say = \"\" }"),
    (Code::UnknownEnding, Class::Ending, "endings", "outcome = \"win\"\ntext = \"\""),
];

impl Analysis {
    /// The likeliest comes first.
    pub(crate) fn fixes(&self, problem: &Problem) -> Vec<Fix> {
        let Some((at, code)) = self.span(problem.place).zip(Code::named(problem.code)) else {
            return Vec::new();
        };
        let mut all = Vec::from_iter(self.rewriting(problem, code, at));
        all.extend(self.defining(problem, code, at));
        all.extend(self.allowing(code, at));
        all.into_iter().map(|(title, changes)| Fix { title, edits: self.edits(changes) }).collect()
    }

    fn rewriting(&self, problem: &Problem, code: Code, at: Span) -> Option<(String, Vec<Change>)> {
        let (written, Problem { message, help, .. }) = (self.written(at), problem);
        let quoted = help.rsplit('`').nth(1);
        let advice = help.split('`').next().unwrap_or_default();
        let change = |at, new: &str| Some((format!("Change to `{new}`"), vec![(at, new.into())]));
        match (code, advice) {
            (Code::CurlyQuotes, _) => Some(("Straighten the quotes".into(), self.straightened(at))),
            (Code::SingleEquals, _) => change(at, "=="),
            (_, "did you mean ") => change(self.unquoted(at), help.split('`').nth(1)?),
            (Code::UnknownVerb | Code::BadId, "write ") => {
                change(self.unquoted(at), help.split('`').nth(1)?)
            }
            (Code::BadWords, "write ")
            | (Code::ScriptSyntax, "write the id, such as ")
            | (Code::BadId, "join the words with ") => change(at, quoted?),
            (Code::ScriptSyntax, "write ") if message.ends_with("means nothing here") => {
                // A word needs the spaces that a sign could do without.
                let (new, source) = (quoted?, self.source(at.file));
                let is_word =
                    new.starts_with(char::is_alphabetic) && !written.starts_with(['/', 'e']);
                let gap = |is_needed: bool| if is_word && is_needed { " " } else { "" };
                let before = gap(source[..at.start as usize]
                    .ends_with(|it: char| it.is_alphanumeric() || it == ')'));
                let after = gap(!source[at.end as usize..].starts_with(char::is_whitespace));
                Some((format!("Change to `{new}`"), vec![(at, [before, new, after].concat())]))
            }
            (Code::TomlSyntax, _) if message == "this text needs quotes" => {
                Some(("Put it in quotes".into(), vec![(at, as_string(written))]))
            }
            _ if help.starts_with("leave out the quotes") => Some((
                "Remove the quotes".into(),
                vec![(at, written.trim_matches(['"', '\'', '\\']).into())],
            )),
            _ => None,
        }
    }

    /// The curly quote, and the one on its line that it pairs with.
    fn straightened(&self, at: Span) -> Vec<Change> {
        let (source, start) = (self.source(at.file), at.start as usize);
        let is_single = self.written(at).starts_with(['‘', '’']);
        let curly: &[char] =
            if is_single { &['‘', '’'] } else { &['“', '”', '„', '«', '»'] };
        let token = self.tree(at.file).at(start).map(|(token, _)| token);
        let string =
            token.filter(|it| matches!(it.role, Role::String(_)) && it.at.end > at.end as usize);
        let straight = match string.map(|token| &source[token.at.clone()]) {
            // Inside a script, the quote must not end the string that holds the script.
            Some(string) if string.starts_with('"') => "'",
            _ => "\"",
        };
        let line = source[start..].split('\n').next().unwrap_or_default();
        let mut marks = line.match_indices(curly);
        let pair = [marks.next(), if is_single { marks.next_back() } else { marks.next() }];
        let change = |(at_in_line, mark): (usize, &str)| {
            (
                Span::new(at.file, start + at_in_line..start + at_in_line + mark.len()),
                straight.into(),
            )
        };
        pair.into_iter().flatten().map(change).collect()
    }

    fn defining(&self, problem: &Problem, code: Code, at: Span) -> Vec<(String, Vec<Change>)> {
        let name = self.written(at);
        let is_unknown = problem.message.ends_with(&format!("called `{name}`"));
        if !is_unknown || !is_id(name) || RESERVED.contains(&name) {
            return Vec::new();
        }
        let define = |&(_, class, section, body): &(Code, Class, &str, &str)| {
            let key = as_key(name);
            let change = if body.contains('=') {
                self.at_end(at.file, &format!("[{section}.{key}]\n{body}"))
            } else {
                self.in_section(at.file, section, &format!("{key} = {body}"))
            };
            (format!("Add the {} `{name}`", noun(class)), vec![change])
        };
        DEFINITIONS.iter().filter(|(own, ..)| *own == code).map(define).collect()
    }

    fn at_end(&self, file: u32, lines: &str) -> Change {
        let source = self.source(file);
        let gap =
            "\n".repeat(2 - source.chars().rev().take(2).take_while(|&it| it == '\n').count());
        insertion(file, source.len(), format!("{gap}{lines}\n"))
    }

    /// Straight under the section's header, in whichever file has one.
    fn in_section(&self, own_file: u32, section: &str, line: &str) -> Change {
        let under_header = self.files().find_map(|file| {
            let tree = self.tree(file);
            let Form::Header(end) = tree.nodes[tree.child(TOP, section)?].form else { return None };
            let rest = &self.source(file)[end..];
            Some(insertion(file, end + rest.find('\n').unwrap_or(rest.len()), format!("\n{line}")))
        });
        under_header.unwrap_or_else(|| self.at_end(own_file, &format!("[{section}]\n{line}")))
    }

    /// Silences a warning in the entry that holds it.
    fn allowing(&self, code: Code, at: Span) -> Option<(String, Vec<Change>)> {
        let tree = self.tree(at.file);
        let (_, node) =
            tree.at(at.start as usize).filter(|_| code.severity() != Severity::Error)?;
        let path = tree.path(node);
        let path = path.get(..if path[0] == Some("pack") { 1 } else { 2 })?;
        let id = (*path.last()?)?;
        let changes = self.add_to_list(path, id, ("allow", code.name()))?;
        Some((format!("Allow `{}` in `{id}`", code.name()), changes))
    }
}
