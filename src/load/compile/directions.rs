//! The directions: the compass points, and each other name that an exit has.

use super::code::compiler::Compiler;
use crate::diagnostic::Code;
use crate::load::toml::document::Documents;
use crate::pack::{COMPASS, Direction};
use crate::value::HashMap;
use crate::words::markup::printable;

pub(super) fn compile<'a>(documents: &'a Documents<'a>, compiler: &mut Compiler<'a>) {
    let renamed = [&documents.standard, &documents.pack].map(|root| root.entries("directions"));
    let renamed: HashMap<_, _> =
        renamed.into_iter().flatten().map(|entry| (&*entry.key, &entry.node)).collect();
    let add = |compiler: &mut Compiler<'a>, id: &'a str| {
        let mut words = compiler.report.word_list(renamed.get(id).copied());
        if words.is_empty() {
            words.push(printable(id).replace(['_', '\n'], " "));
        }
        let direction = Direction { id: printable(id).into_owned(), words };
        compiler.directions.insert(id, compiler.pack.directions.push(direction));
    };
    for id in COMPASS {
        add(compiler, id);
    }
    // `n = "hall"` means north, whatever language the players type in.
    for entry in documents.standard.entries("directions") {
        let short = entry.node.members().get(1).and_then(|word| word.as_str());
        let direction = compiler.direction(&entry.key);
        compiler.directions.extend(short.filter(|word| word.len() <= 2).zip(direction));
    }
    for (_, room) in &compiler.names.things[compiler.pack.layout.items..] {
        for exit in room.node.entries("exits") {
            if compiler.direction(&exit.key).is_none() {
                add(compiler, &exit.key);
            }
        }
    }
    for entry in documents.pack.entries("directions") {
        if !compiler.directions.contains_key(&*entry.key) {
            compiler.unknown_direction(Code::UnknownKey, &entry.key, entry.span);
        }
    }
}
