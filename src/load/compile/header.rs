//! The `[pack]` section.

use super::code::compiler::Compiler;
use super::code::scope::Scope;
use crate::diagnostic::Code;
use crate::load::format::keys::FORMAT;
use crate::load::resolve::globals::Global;
use crate::load::resolve::lookup::Wanted;
use crate::load::toml::node::{Field, Node};
use crate::pack::{Header, Key};
use crate::script::{Expr, Statement};
use crate::value::{Number, limits};
use crate::words::slug;

pub(super) fn compile(entry: &Field<'_>, compiler: &mut Compiler<'_>) -> Header {
    let (node, scope) = (&entry.node, Scope::default());
    compiler.report.allow(node, None);
    if let Some(format) = node
        .get("format")
        .filter(|format| format.as_number().is_some_and(|number| number != Number::whole(FORMAT)))
    {
        compiler.report.error(
            Code::OutOfRange,
            format.span,
            "there is no such format",
            format!("write `format = {FORMAT}`"),
        );
    }
    if let Some((_, blank)) = node.strings("title").find(|(title, _)| title.trim().is_empty()) {
        let help = "give the game a name: its saves are filed under it";
        compiler.report.error(Code::WrongValue, blank.span, "the title is empty", help);
    }
    let title = compiler.report.words(node.get("title")).unwrap_or_default();
    let id = compiler.report.words(node.get("id")).unwrap_or_else(|| slug(&title));
    let version =
        node.get("version").and_then(Node::as_number).map(|number| number.exact().to_string());
    let mut opening = compiler.script(node.get("do"), &scope, "pack").into_vec();
    let intro = compiler.text(node.get("intro"), &scope, "pack.intro");
    // The intro can speak of what `do` has set up, but must come before wherever that goes.
    let set_up = opening
        .iter()
        .take_while(|(statement, _)| !statement.stops() && !matches!(statement, Statement::Say(_)))
        .count();
    opening.splice(
        set_up..set_up,
        intro.map(|intro| (Statement::Say(intro), compiler.pack.texts[intro].span)),
    );
    opening
        .extend(node.get("start").and_then(|start| {
            Some((go_to_start(compiler, start)?, compiler.report.inside(start)))
        }));
    Header {
        key: Key { id, was: compiler.report.word_list(node.get("was")), span: entry.span },
        title,
        author: compiler.report.words(node.get("author")),
        version: version.or_else(|| compiler.report.words(node.get("version"))),
        language: language(compiler, node),
        ifid: ifid(compiler, node),
        status: compiler.text(node.get("status"), &scope, "pack.status"),
        opening: opening.into(),
        carry: compiler.report.count(node.get("carry"), "carry", 0..=limits::CAPACITY),
        hints: node.get("hints").and_then(Node::as_bool).unwrap_or(true),
    }
}

fn language(compiler: &mut Compiler<'_>, header: &Node<'_>) -> Option<String> {
    let (tag, node) = header.strings("language").next()?;
    let is_subtag = |part: &str| {
        (1..=8).contains(&part.len()) && part.bytes().all(|it| it.is_ascii_alphanumeric())
    };
    let first = tag.split('-').next().unwrap_or_default();
    let is_code =
        (2..=3).contains(&first.len()) && first.bytes().all(|it| it.is_ascii_alphabetic());
    if !(is_code && tag.split('-').all(is_subtag)) {
        let help = "write the language's short code, such as \"en\", \"ru\" or \"pt-BR\"";
        compiler.report.error(Code::WrongValue, node.span, "this is not a language code", help);
    }
    Some(tag.into())
}

fn ifid(compiler: &mut Compiler<'_>, header: &Node<'_>) -> Option<String> {
    let (ifid, node) = header.strings("ifid").next()?;
    let is_allowed = |letter: u8| letter.is_ascii_alphanumeric() || letter == b'-';
    if !((8..=63).contains(&ifid.len()) && ifid.bytes().all(is_allowed)) {
        let help =
            "an IFID is 8 to 63 letters, digits and hyphens. `tallow new` writes a fresh one";
        compiler.report.error(Code::WrongValue, node.span, "this is not an IFID", help);
    }
    Some(ifid.to_ascii_uppercase())
}

fn go_to_start(compiler: &mut Compiler<'_>, start: &Node<'_>) -> Option<Statement> {
    let (name, span) = (start.as_str()?, compiler.report.inside(start));
    compiler.report.notes.name(span, Wanted::Destination.classes());
    match (compiler.names.scenes.get(name), compiler.names.globals.get(name)) {
        (Some(&scene), _) if compiler.pack.scenes[scene].parameters.is_empty() => {
            return Some(Statement::GotoScene(scene, Box::new([])));
        }
        (Some(_), _) => {
            let help =
                format!("start in a scene without any, and give it `do = \"goto {name}(…)\"`");
            compiler.report.error(
                Code::WrongArguments,
                span,
                format!("the game cannot start in `{name}`, which has `params`"),
                help,
            );
        }
        (None, Some(Global::Thing(room))) if compiler.pack.is_room(room) => {
            return Some(Statement::GotoRoom(Expr::Constant(room.value())));
        }
        _ => compiler.lookup().unknown(Wanted::Destination, name, span, &[]),
    }
    None
}
