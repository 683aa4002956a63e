//! Walks over a pack's compiled code.

use crate::pack::{Pack, Reaction, Rule};
use crate::script::{Expr, Part, Statement, Target};
use crate::value::Span;

/// Every `instead` and `after` of every item, room and kind.
pub(crate) fn reactions(pack: &Pack) -> impl Iterator<Item = &Reaction> {
    let of_things = pack.things.iter().flat_map(|thing| &thing.reactions);
    of_things.chain(pack.kinds.iter().flat_map(|kind| &kind.reactions))
}

/// Every rule: reactions, `enter`, exits, verbs, `each_turn`, scenes, choices, questions and rows.
pub(crate) fn rules(pack: &Pack) -> impl Iterator<Item = &Rule> {
    let of_rooms = pack.rooms.iter().flat_map(|room| {
        room.enter.iter().chain(room.exits.iter().filter_map(|exit| exit.rule.as_deref()))
    });
    let of_scenes = pack.scenes.iter().flat_map(|scene| {
        let choices = scene.choices.iter().map(|choice| &choice.rule);
        std::iter::once(&scene.entry).chain(choices).chain(scene.ask.iter().map(|ask| &ask.rule))
    });
    reactions(pack)
        .flat_map(|reaction| &reaction.rules)
        .chain(of_rooms)
        .chain(pack.verbs.iter().flat_map(|verb| &verb.default))
        .chain(pack.each_turn.iter().flatten())
        .chain(of_scenes)
        .chain(pack.tables.iter().flat_map(|table| &table.rows).map(|row| &row.rule))
}

/// Visits each statement of a block, and of the blocks inside it. Calls are not followed.
pub(crate) fn statements_in<'a>(
    block: &'a [(Statement, Span)],
    visit: &mut impl FnMut(&'a Statement, Span),
) {
    for (statement, span) in block {
        visit(statement, *span);
        match statement {
            Statement::If(arms) => arms.iter().for_each(|(_, block)| statements_in(block, visit)),
            Statement::For(_, _, block) => statements_in(block, visit),
            _ => {}
        }
    }
}

/// Visits every statement of the pack once.
pub(crate) fn statements<'a>(pack: &'a Pack, mut visit: impl FnMut(&'a Statement, Span)) {
    let named = pack.scripts.iter().map(|script| &script.body);
    for block in rules(pack).map(|rule| &rule.body).chain(named).chain([&pack.header.opening]) {
        statements_in(block, &mut visit);
    }
}

/// The expressions that a statement itself works out, without those of its blocks.
pub(crate) fn operands(statement: &Statement) -> Vec<&Expr> {
    match statement {
        Statement::Assign(Target::Property(_, thing), _, value) => vec![value, thing],
        Statement::Assign(_, _, one)
        | Statement::For(_, one, _)
        | Statement::Equip(one)
        | Statement::GotoRoom(one) => vec![one],
        Statement::If(arms) => arms.iter().map(|(condition, _)| condition).collect(),
        Statement::Run(_, arguments) | Statement::GotoScene(_, arguments) => {
            arguments.iter().collect()
        }
        Statement::Move(item, place) => vec![item, place],
        Statement::Say(_)
        | Statement::Fail(_)
        | Statement::Roll(_)
        | Statement::Leave
        | Statement::End(_) => Vec::new(),
    }
}

/// Visits each part of a text, and the parts inside those. Other texts are not followed.
pub(crate) fn parts_in<'a>(parts: &'a [Part], visit: &mut impl FnMut(&'a Part)) {
    for part in parts {
        visit(part);
        match part {
            Part::If(arms) => arms.iter().for_each(|(_, parts)| parts_in(parts, visit)),
            Part::For(_, _, parts) | Part::Capitalised(parts) => parts_in(parts, visit),
            _ => {}
        }
    }
}

/// Visits the expressions in a text's holes. Other texts are not followed.
pub(crate) fn holes<'a>(parts: &'a [Part], visit: &mut impl FnMut(&'a Expr)) {
    parts_in(parts, &mut |part| match part {
        Part::Value { value, .. } | Part::For(_, value, _) => visit(value),
        Part::If(arms) => arms.iter().for_each(|(condition, _)| visit(condition)),
        _ => {}
    });
}

/// Visits an expression and all those inside it. Formulas and texts are not followed.
pub(crate) fn within<'a>(expr: &'a Expr, visit: &mut impl FnMut(&'a Expr)) {
    visit(expr);
    expr.children().for_each(|child| within(child, visit));
}

/// Visits every outermost expression of the pack that is not in a text or a timer.
pub(crate) fn expressions<'a>(pack: &'a Pack, mut visit: impl FnMut(&'a Expr)) {
    statements(pack, |statement, _| operands(statement).into_iter().for_each(&mut visit));
    let conditions = rules(pack).filter_map(|rule| rule.condition.as_ref());
    let weights = pack.tables.iter().flat_map(|table| &table.rows).map(|row| &row.weight);
    let needs =
        pack.rooms.iter().flat_map(|room| &room.exits).filter_map(|exit| exit.needs.as_deref());
    let endings = pack.endings.iter().filter_map(|ending| ending.when.as_ref());
    conditions.chain(weights).chain(needs).chain(endings).for_each(|(expr, _)| visit(expr));
    pack.formulas
        .iter()
        .map(|formula| &formula.value)
        .chain(pack.rooms.iter().filter_map(|room| room.dark.as_ref()))
        .for_each(&mut visit);
    for scene in pack.scenes.iter() {
        let choices = scene.choices.iter().flat_map(|choice| {
            choice.each.iter().chain(choice.needs.iter().map(|(needs, _)| needs))
        });
        let ask = scene.ask.iter().flat_map(|ask| {
            ask.bounds.iter().flatten().chain(ask.needs.iter().map(|(needs, _)| needs))
        });
        scene.locals.iter().chain(choices).chain(ask).for_each(&mut visit);
    }
}
