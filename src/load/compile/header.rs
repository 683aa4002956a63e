//! The `[pack]` section.

use super::code::Scope;
use super::compiler::Loader;
use crate::diagnostic::{Code, Diagnostic};
use crate::load::FORMAT;
use crate::load::resolve::names::{Global, Wanted};
use crate::load::toml::node::Node;
use crate::pack::{Header, Key};
use crate::script::{Expr, Statement};
use crate::value::Number;
use crate::words::split;

/// Nothing else is worth saying about a pack in a format that this version does not know.
pub(crate) fn newer_format(root: &Node<'_>) -> Option<Diagnostic> {
    let written = root.get("pack")?.get("format")?;
    let format = written.as_number()?.as_whole().filter(|&format| format > FORMAT)?;
    let message = format!("this pack is written for a newer Tallow: its format is {format}");
    let help = format!(
        "this version reads format {FORMAT}. Update Tallow, or write `format = {FORMAT}` if the number is a slip"
    );
    Some(Diagnostic::new(Code::NewerFormat, written.span, message, help))
}

pub(crate) fn define(loader: &mut Loader<'_>) {
    let Some(entry) = loader.root.field("pack") else { return };
    let (node, scope) = (&entry.node, Scope::default());
    loader.allow(node, None);
    if let Some(format) = node
        .get("format")
        .filter(|format| format.as_number().is_some_and(|number| number != Number::whole(FORMAT)))
    {
        loader.error(
            Code::OutOfRange,
            format.span,
            "there is no such format",
            format!("write `format = {FORMAT}`"),
        );
    }
    if let Some((_, blank)) = node.strings("title").find(|(title, _)| title.trim().is_empty()) {
        let help = "give the game a name: its saves are filed under it";
        loader.error(Code::WrongValue, blank.span, "the title is empty", help);
    }
    let title = loader.words(node.get("title")).unwrap_or_default();
    let id = loader.words(node.get("id")).unwrap_or_else(|| split(&title).join("-"));
    let version =
        node.get("version").and_then(Node::as_number).map(|number| number.exact().to_string());
    let mut opening = loader.script(node.get("do"), &scope, "pack").into_vec();
    let intro = loader.text(node.get("intro"), &scope, "pack.intro");
    // The intro can speak of what `do` has set up, but must come before wherever that goes.
    let set_up = opening
        .iter()
        .take_while(|(statement, _)| !statement.stops() && !matches!(statement, Statement::Say(_)))
        .count();
    opening.splice(
        set_up..set_up,
        intro.map(|intro| (Statement::Say(intro), loader.pack.texts[intro].span)),
    );
    opening.extend(
        node.get("start")
            .and_then(|start| Some((go_to_start(loader, start)?, loader.inside(start)))),
    );
    loader.pack.header = Header {
        key: Key { id, was: loader.word_list(node.get("was")), span: entry.span },
        title,
        author: loader.words(node.get("author")),
        version: version.or_else(|| loader.words(node.get("version"))),
        status: loader.text(node.get("status"), &scope, "pack.status"),
        opening: opening.into(),
        hints: node.get("hints").and_then(Node::as_bool).unwrap_or(true),
    };
}

fn go_to_start(loader: &mut Loader<'_>, start: &Node<'_>) -> Option<Statement> {
    let (name, span) = (start.as_str()?, loader.inside(start));
    match (loader.names.scenes.get(name), loader.global(name)) {
        (Some(&scene), _) if loader.pack.scenes[scene].parameters.is_empty() => {
            return Some(Statement::GotoScene(scene, Box::new([])));
        }
        (Some(_), _) => {
            let help =
                format!("start in a scene without any, and give it `do = \"goto {name}(…)\"`");
            loader.error(
                Code::WrongArguments,
                span,
                format!("the game cannot start in `{name}`, which has `params`"),
                help,
            );
        }
        (None, Some(Global::Thing(room))) if loader.pack.is_room(room) => {
            return Some(Statement::GotoRoom(Expr::Constant(room.value())));
        }
        _ => loader.unknown(Wanted::Destination, name, span, &[]),
    }
    None
}
