//! Recognises the markup of ink and Twine, and says how the same is written here.

use super::syntax::At;

const DIVERT: &str = "ink's `-> cellar` is `goto cellar` in a `do`, and `~ goto cellar` in a story";
const LINK: &str =
    "a Twine link is a choice here: in a story, `+ Go down` with `~ goto cellar` indented under it";
const SET: &str = "to set a value, write `gold += 5` in a `do`, or `~ gold += 5` in a story";
const IF: &str = "write `{if lit}bright{else}dark{end}` in a text, and `if lit { … }` in a `do`";
const VARIANTS: &str = "ink's `{a|b}` is a text of its own here, such as `knock.sequence = [\"a\", \"b\"]` under `[text]`, shown by `{text.knock}`";
const VARIABLE: &str = "a stat has no `$`: write `gold` in a script, and `{gold}` in a text";

/// Each opening mark, what must follow it on its line, and the help.
const MARKUP: [(&str, &str, &str); 5] = [
    ("[[", "]]", LINK),
    ("<<set ", ">>", SET),
    ("(set:", ")", SET),
    ("<<if ", ">>", IF),
    ("(if:", ")", IF),
];

/// The first such markup in some prose, where it would be shown as it is written.
pub(crate) fn foreign_markup(prose: &str) -> Option<(At, &'static str)> {
    if !prose.bytes().any(|byte| b"[(>".contains(&byte)) {
        return None;
    }
    let is_id = |word: &str| {
        !word.is_empty() && word.chars().all(|it| it.is_ascii_alphabetic() || it == '_')
    };
    let mut start = 0;
    for line in prose.split_inclusive('\n') {
        let divert = line.trim().strip_prefix("-> ").filter(|target| is_id(target));
        let found = MARKUP.iter().find_map(|&(opening, closing, help)| {
            let at = line.find(opening)?;
            let length = line[at..].find(closing)? + closing.len();
            line[at + opening.len()..]
                .starts_with(|it: char| it.is_alphabetic() || " $".contains(it))
                .then_some((at..at + length, help))
        });
        let indent = line.len() - line.trim_start().len();
        if let Some((at, help)) = found.or(divert.map(|_| (indent..line.trim_end().len(), DIVERT)))
        {
            return Some((start + at.start..start + at.end, help));
        }
        start += line.len();
    }
    None
}

/// The same for code, given where the grammar stopped.
pub(super) fn foreign_code(source: &str, stop: usize, is_text: bool) -> Option<(At, &'static str)> {
    let (before, rest) = source.split_at(stop);
    let line = before.rfind('\n').map_or(0, |at| at + 1);
    let marks = |from: usize, mark: &str| {
        source.get(from..)?.starts_with(mark).then(|| from..from + mark.len())
    };
    if let Some(at) = marks(stop, "->").or_else(|| marks(stop.checked_sub(1)?, "->")) {
        return Some((at, DIVERT));
    }
    let written = source[line..].lines().next().unwrap_or_default();
    if let Some((at, help)) =
        foreign_markup(written).filter(|(at, _)| !is_text && line + at.start <= stop + 1)
    {
        return Some((line + at.start..line + at.end, help));
    }
    let hole = rest.split('}').next().unwrap_or_default();
    let help = match rest.chars().next()? {
        '$' => VARIABLE,
        ':' if is_text => IF,
        _ if is_text && hole.contains('|') && !hole.contains("||") => VARIANTS,
        _ => return None,
    };
    let at = if help == VARIANTS { stop + hole.find('|')? } else { stop };
    Some((at..at + 1, help))
}
