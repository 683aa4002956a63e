//! Ties each `call` to its `return`, and settles what follows the end of each story. It needs all
//! of the pack's code. May import `code`.

mod graph;
mod stack;
mod story_ends;

use super::code::compiler::Compiler;
use super::code::finder::Finder;
use crate::diagnostic::Code;
use crate::load::resolve::slots::add_slot;
use crate::pack::Meaning;
use crate::value::{SceneId, Type, Value};
use graph::CallGraph;

pub(super) fn link(compiler: &mut Compiler<'_>) {
    // A script with an error may hold the missing `call` or `return`.
    if compiler.report.problems.has_errors() {
        return;
    }
    let Some(&first_call) = compiler.uses.called.values().min() else {
        return story_ends::settle(compiler);
    };
    let top = add_slot(compiler.pack, Meaning::Calling, Type::NUMBER, Value::ZERO);
    compiler.pack.calls.stack.push(top);
    story_ends::settle(compiler);
    let graph = CallGraph::of(compiler.pack);
    graph.report_mistakes(compiler.pack, compiler.report);
    check_opening(compiler);
    note_callers(compiler);
    for id in compiler.pack.scenes.ids() {
        let scene = &mut compiler.pack.scenes[id];
        scene.ends_calls = scene.piece.is_none() && !graph.can_return(id);
    }
    stack::build(compiler, first_call);
}

fn check_opening(compiler: &mut Compiler<'_>) {
    let (pack, mut calls) = (&*compiler.pack, Finder::of_calls());
    if let Some(call) = pack.header.opening.chunks(1).find(|it| calls.finds(pack, it)) {
        compiler.report.error(
            Code::NoWayOn,
            call[0].1,
            "the game has not begun, so this `call` has nowhere to come back to",
            "move it into the story of the scene that the game starts in",
        );
    }
}

/// Gives each scene in which a `call` can be made the piece to come back to. The pieces of stories
/// have theirs already.
fn note_callers(compiler: &mut Compiler<'_>) {
    let (pack, calls) = (&*compiler.pack, &mut compiler.calls);
    // The rule of a verb can run while any menu waits.
    let from_anywhere = pack.rules_of_commands().any(|rule| calls.finds(pack, &rule.body));
    let mut direct_calls = Finder::of_calls();
    for id in compiler.pack.scenes.ids() {
        let (pack, calls) = (&*compiler.pack, &mut compiler.calls);
        let scene = &pack.scenes[id];
        let on_entry = scene.resume.is_none() && calls.finds(pack, &scene.entry.body);
        let at_menu = scene.waits()
            && (from_anywhere || scene.rules().skip(1).any(|rule| calls.finds(pack, &rule.body)));
        if on_entry && !scene.waits() {
            // A `try` may lead to no call at all, so it is no mistake.
            if direct_calls.finds(pack, &scene.entry.body) {
                report_no_menu(compiler, id);
            }
        } else if on_entry || at_menu {
            let menu = if scene.piece.is_some() { id } else { compiler.split_off_menu(id) };
            if menu != id {
                compiler.lead_on(id, menu);
                compiler.pack.scenes[id].resume = on_entry.then_some(menu);
            }
            compiler.pack.scenes[menu].resume = at_menu.then_some(menu);
        }
    }
}

fn report_no_menu(compiler: &mut Compiler<'_>, scene: SceneId) {
    let key = &compiler.pack.scenes[scene].key;
    compiler.report.error(
        Code::NoWayOn,
        key.span,
        format!("the scene `{}` makes a `call`, and has no menu to come back to", key.id),
        "write it as a `story`, which goes on at the line after the call, or use `goto`",
    );
}
