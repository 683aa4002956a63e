//! What can come next in code, judged by the words before the cursor.

use super::completion::Completion;
use super::names::{functions, keywords};
use crate::ide::analysis::Analysis;
use crate::ide::lexer::{Kind, Language, Lexed, TAGS, lex};
use crate::ide::manual::{BUILT_IN, Usage};
use crate::ide::sort::Sort;
use crate::load::function_usages;
use crate::load::index::Class;
use crate::script::tokens::statement_words;
use crate::value::{Span, Type};
use crate::words::Blank;

/// A word or a mark before the cursor.
type Earlier<'s> = (Kind, &'s str);

impl Analysis {
    /// `before` is the string's code up to the word that is being typed.
    pub(super) fn in_code(
        &self,
        string: Span,
        before: &str,
        language: Language,
        path: &[Option<&str>],
    ) -> Vec<Completion> {
        let Lexed { lexemes, ends_in_code } = lex(before, language);
        if !ends_in_code {
            return Vec::new();
        } else if let [Some("verbs"), _, Some("words" | "more_words"), ..] = path {
            return Blank::ALL.iter().map(|&(_, name)| Completion::word(name)).collect();
        }
        let code = lexemes.iter().filter(|lexeme| lexeme.kind != Kind::Comment);
        let earlier: Vec<_> =
            code.map(|lexeme| (lexeme.kind, &before[lexeme.at.clone()])).collect();
        let locals = self.locals(string, &earlier);
        let values = |wanted| self.values(&locals, wanted).into_iter();
        let any_value = || {
            values(Type::ANY)
                .chain(functions())
                .chain(keywords(&["not", "if", "true", "false"], None))
        };
        match earlier[..] {
            [.., (Kind::Number, _), (_, ".")] => Vec::new(),
            [.., (_, "chosen"), (_, "("), (_, scene), (_, ".")] => self.choices_of(scene),
            [.., (Kind::Name, "text"), (_, ".")] => self.all_of(&[Class::Text]).collect(),
            [.., (_, "."), _, (Kind::Operator, ".")] => self.properties(Type::ANY),
            [.., (_, owner), (Kind::Operator, ".")] => {
                self.properties(self.type_of(owner, &locals))
            }
            [] | [.., (Kind::Separator, _)] if language != Language::Expression => {
                let otherwise: &[_] =
                    if matches!(earlier.last(), Some((_, "}"))) { &["else"] } else { &[] };
                let statements = keywords(statement_words(), Some(Usage::Statement));
                let fixed = [Class::Formula, Class::Kind].map(Sort::Defined);
                let targets = values(Type::ANY).filter(|value| !fixed.contains(&value.sort));
                keywords(otherwise, None).chain(statements).chain(targets).collect()
            }
            [.., (Kind::OpenHole, _)] => {
                let tags = keywords(&TAGS, Some(Usage::Tag)).chain([Completion::word("text")]);
                values(Type::ANY).chain(tags).chain(functions()).collect()
            }
            [.., (Kind::Statement | Kind::Tag | Kind::Keyword, word)] => match word {
                "roll" => self.all_of(&[Class::Table]).collect(),
                "run" => self.all_of(&[Class::Script]).collect(),
                "call" => self.all_of(&[Class::Scene]).collect(),
                "try" => self.all_of(&[Class::Verb]).collect(),
                "end" if earlier[earlier.len() - 1].0 == Kind::Statement => {
                    self.all_of(&[Class::Ending]).collect()
                }
                "goto" => self.all_of(&[Class::Scene]).chain(values(Type::ROOM)).collect(),
                "give" | "remove" | "equip" | "move" => values(Type::ITEM).collect(),
                "to" => values(Type::ROOM).chain(values(Type::PLACE)).collect(),
                "say" | "fail" => self.all_of(&[Class::Text]).chain(any_value()).collect(),
                "true" | "false" => keywords(&["and", "or", "then", "else"], None).collect(),
                "if" | "while" | "then" | "else" | "and" | "or" | "not" | "in" => {
                    any_value().collect()
                }
                _ => Vec::new(),
            },
            [.., (_, "for"), (Kind::Name, _)] => keywords(&["in"], None).collect(),
            [.., (_, "move"), (Kind::Name, _)] => keywords(&["to"], None).collect(),
            [.., (Kind::Name | Kind::Number | Kind::Quoted, _) | (_, ")" | "]")] => {
                keywords(&["and", "or", "then", "else"], None).collect()
            }
            [.., (_, "try"), (_, "go"), (_, "(")] => {
                self.partial.directions.iter().map(|way| Completion::word(&way.id)).collect()
            }
            _ => match parameter(&earlier) {
                Some("item") => values(Type::ITEM).chain(any_value()).collect(),
                Some("room") => values(Type::ROOM).chain(any_value()).collect(),
                Some("kind") => self.all_of(&[Class::Kind]).chain(any_value()).collect(),
                Some("scene.choice") => self.all_of(&[Class::Scene]).collect(),
                Some("scene") => self.all_of(&[Class::Scene, Class::Room]).collect(),
                _ => any_value().collect(),
            },
        }
    }

    /// The variables in force after some code: those that its string is given, and its own.
    fn locals(&self, string: Span, earlier: &[Earlier<'_>]) -> Vec<(String, Type)> {
        let mut locals = self.compiled(string).map(|it| it.locals.clone()).unwrap_or_default();
        let all = &self.index.definitions;
        let own = &all[all.partition_point(|it| it.at < string)..];
        let own = &own[..own.partition_point(|it| string.contains(it.at))];
        let variable = |name: &str| {
            let of = own.iter().find(|it| it.name == name).and_then(|it| it.of);
            (name.to_owned(), of.unwrap_or(Type::ANY))
        };
        // How many there were outside each open block. A loop's member ends with the loop's block.
        let (mut blocks, mut before_loop) = (Vec::new(), None);
        for (position, word) in earlier.iter().enumerate() {
            match (position.checked_sub(1).map(|at| earlier[at]), *word) {
                (Some((Kind::Statement | Kind::Tag, "let" | "for")), (Kind::Name, name)) => {
                    locals.push(variable(name));
                }
                (_, (Kind::Statement, "for")) => before_loop = Some(locals.len()),
                (_, (Kind::Separator, "{") | (Kind::Tag, "if" | "for" | "pre")) => {
                    blocks.push(before_loop.take().unwrap_or(locals.len()));
                }
                (_, (Kind::Separator, "}") | (Kind::Tag, "end")) => {
                    locals.truncate(blocks.pop().unwrap_or(locals.len()));
                }
                _ => {}
            }
        }
        if open_calls(earlier).any(|call| matches!(call, ("filter" | "draw" | "map", 1))) {
            locals.push(("it".into(), Type::ANY));
        }
        locals
    }

    fn type_of(&self, name: &str, locals: &[(String, Type)]) -> Type {
        let local = locals.iter().rev().find(|(own, _)| own == name).map(|&(_, of)| of);
        let global = || {
            let mut all = self.index.definitions.iter().filter(|it| it.name == name);
            all.find(|it| matches!(it.class, Class::Stat | Class::Item | Class::Room))?.of
        };
        let built_in = || BUILT_IN.iter().find(|(own, _)| *own == name).map(|&(_, of)| of);
        local.or_else(global).or_else(built_in).unwrap_or(Type::ANY)
    }
}

/// The calls whose brackets are open, innermost first, each with how many values it has had.
fn open_calls<'s>(earlier: &[Earlier<'s>]) -> impl Iterator<Item = (&'s str, usize)> + use<'s> {
    let (mut open, mut previous) = (Vec::new(), "");
    for &(kind, text) in earlier {
        match (kind, text, open.last_mut()) {
            (Kind::Operator, "(", _) => open.push((previous, 0)),
            (Kind::Operator, "[", _) => open.push(("", 0)),
            (Kind::Operator, ")" | "]", _) => drop(open.pop()),
            (Kind::Operator, ",", Some((_, values))) => *values += 1,
            (Kind::Separator, ..) => open.clear(),
            _ => {}
        }
        previous = text;
    }
    open.into_iter().rev()
}

/// What the loader calls the value that is due, as `room` in `visited(room)`.
fn parameter(earlier: &[Earlier<'_>]) -> Option<&'static str> {
    let (function, position) = open_calls(earlier).next()?;
    let (_, usage) = function_usages().find(|(name, _)| *name == function)?;
    usage.split(['(', ',', ')']).nth(1 + position).map(str::trim)
}
