//! Recognises syntax that authors bring from English or from other engines, and suggests ours.

use super::syntax::At;
use super::tokens::{STATEMENTS, last_token};

const OPENINGS: [(&[&str], &str); 7] = [
    (&["set"], "set a value with `=` alone, as in `fed = true`"),
    (&["take", "get"], "write `give` and the item, to put it in the player's hands"),
    (&["drop", "put", "place"], "write `move`, as in `move lamp to here`"),
    (&["unlock", "lock"], "write, for instance, `door.locked = false`"),
    (&["open", "close"], "write, for instance, `door.open = true`"),
    (&["win", "lose", "die"], "write `end` and the id of an entry under `[endings]`"),
    (&["add", "append"], "write `gold += 1` for a number, and `names += 'Ann'` for a list"),
];

/// The help for a statement that starts with this word.
pub(super) fn opening(word: &str) -> Option<&'static str> {
    OPENINGS.iter().find(|(words, _)| words.contains(&word)).map(|&(_, help)| help)
}

/// The help for the token at which the grammar stopped, and the place to mark.
pub(super) fn at(source: &str, here: &At, is_script: bool) -> Option<(&'static str, At)> {
    let (before, word) = (&source[..here.start], &source[here.clone()]);
    let previous = last_token(before);
    let earlier = last_token(&before[..previous.start]);
    let line = before.rsplit(['\n', ';', '{']).next().unwrap_or(before);
    let opener = line.split_whitespace().next().filter(|_| is_script).unwrap_or("if");
    let may_be_condition =
        matches!(opener, "if" | "while" | "let" | "and" | "or") || line.contains("if ");
    let rest = &source[here.start..];
    let starts_another = ["=", "+=", "-="].iter().any(|sign| rest.starts_with(sign))
        || STATEMENTS.contains(&&source[previous.clone()]);
    Some(match (opener, &source[previous.clone()], word) {
        _ if starts_another && &source[earlier.clone()] == "and" && !may_be_condition => {
            ("`and` joins conditions. Put `;` or a new line between two statements", earlier)
        }
        (_, "player", "has" | "carries" | "holds") => {
            ("write, for instance, `has(lamp)`", previous.start..here.end)
        }
        ("remove", _, "from") => (
            "`remove lamp` takes it out of the game, wherever it is. For a list, write `names -= 'Ann'`",
            here.clone(),
        ),
        ("give", _, "to") => (
            "`give lamp` gives it to the player. For anyone else, write `move lamp to guard`",
            here.clone(),
        ),
        ("move" | "say" | "fail", _, "in") => return None,
        (_, _, "in")
            if !line.contains("for ")
                && line.split_whitespace().count() > usize::from(is_script) =>
        {
            (
                "ask where an item is with `lamp.at == hall`, and what a list holds with `contains(list, member)`",
                here.clone(),
            )
        }
        (_, "%", ")") => ("write odds as two whole numbers, as in `chance(50, 100)`", previous),
        _ => return None,
    })
}
