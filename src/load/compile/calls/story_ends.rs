//! What happens when play runs off the end of a story whose scene has no menu of its own.

use super::stack::is_set;
use crate::diagnostic::Code;
use crate::load::compile::code::compiler::{Compiler, StoryEnd};
use crate::pack::{Ending, Key, Outcome, Point, PointKind};
use crate::script::{Expr, Statement};
use crate::value::{EndingId, SceneId, Slot, Span};

/// A story that was called returns, and any other goes back to the room. In a pack with no rooms
/// and no endings, it ends the game.
pub(super) fn settle(compiler: &mut Compiler<'_>) {
    let has_endings = !compiler.pack.endings.is_empty();
    for end in std::mem::take(&mut compiler.uses.story_ends) {
        let (whole, pack) = (compiler.pack.whole_of(end.piece), &mut *compiler.pack);
        let mut arms = Vec::new();
        let mut arm = |condition, statement, span: Span| {
            arms.push((condition, [(statement, span)].into()));
        };
        let is_called = compiler.uses.called.contains_key(&whole);
        if is_called {
            pack.calls.returns.insert(end.key);
            arm(is_set(pack.calls.stack[0]), Statement::Return, end.key);
        }
        let last_line = pack.scenes[end.piece].key.span;
        if !pack.rooms.is_empty() {
            arm(is_set(Slot::HERE), Statement::Leave, last_line);
        } else if !has_endings && !is_called && end.is_reached {
            arm(Expr::TRUE, Statement::End(add_ending(compiler, whole, &end)), last_line);
        }
        if !arms.is_empty() {
            let body = [(Statement::If(arms.into()), last_line)];
            compiler.pack.scenes[end.piece].entry.body = body.into();
        } else if let Some(line) =
            end.last_line.filter(|_| compiler.pack.watched_endings.is_empty())
        {
            let id = &compiler.pack.scenes[whole].key.id;
            compiler.report.error(
                Code::NoWayOn,
                line,
                format!("the story of `{id}` stops here, and goes on nowhere"),
                "add a line such as `~ goto corridor` or `~ end cleared`, here or at the end of the story",
            );
        }
    }
}

/// A neutral ending with no text, named after the scene.
fn add_ending(compiler: &mut Compiler<'_>, scene: SceneId, end: &StoryEnd) -> EndingId {
    let pack = &mut *compiler.pack;
    let key = Key { span: end.key, ..pack.scenes[scene].key.clone() };
    let path = format!("the end of scenes.{}.story", key.id);
    let point = pack.points.push(Point { kind: PointKind::Ending, path, span: end.key });
    pack.endings.push(Ending { key, outcome: Outcome::Neutral, text: None, when: None, point })
}
