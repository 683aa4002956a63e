//! A scene that does not wait for the player must go somewhere else.

use super::code::finder::Finder;
use crate::diagnostic::Code;
use crate::load::resolve::reporter::Reporter;
use crate::pack::Pack;

pub(super) fn check(pack: &Pack, report: &mut Reporter) {
    // A script with an error, or a line that could not be read, may hold the missing `goto`.
    if report.problems.has_errors() {
        return;
    }
    let mut stops = Finder::of_stops();
    let can_end_by_itself = !pack.watched_endings.is_empty();
    for scene in pack.scenes.iter().filter(|scene| scene.piece.is_none()) {
        let may_end = can_end_by_itself && !scene.entry.body.is_empty();
        if !scene.waits() && !may_end && !stops.finds(pack, &scene.entry.body) {
            let id = &scene.key.id;
            let message = format!("the scene `{id}` has no choices, and goes on nowhere");
            let help = format!(
                "add `[scenes.{id}.choices]`, or a `do` that ends in `goto`, `leave` or `end`"
            );
            report.error(Code::NoWayOn, scene.key.span, message, help);
        }
    }
}
