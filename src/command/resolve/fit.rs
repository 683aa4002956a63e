//! How well some words fit a thing's names.

use smallvec::SmallVec;

use crate::command::lex::token::{Break, Token, TokenKind};
use crate::command::parser::Parser;
use crate::pack::{Language, Naming, WordClass};
use crate::value::Thing;
use crate::words::split_finely;

/// How well some words fit a thing. The order is the ranking, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::command) enum Fit {
    /// They are among its words: "key" for a key ring.
    Part,
    /// They include the word for what it is: "key" for an iron key.
    Head,
    Exact,
}

impl Parser<'_, '_> {
    pub(in crate::command) fn fit(&self, thing: Thing, tokens: &[Token]) -> Option<Fit> {
        if let [id @ Token { kind: TokenKind::Id, .. }] = tokens {
            return (self.pack.id_of(thing) == id.word).then_some(Fit::Exact);
        }
        fit(&self.pack.language, self.naming(thing), tokens)
    }

    /// The words of a thing's name as it now reads, and of its aliases.
    pub(in crate::command) fn naming(&self, thing: Thing) -> &Naming {
        let renamed = self.renamed.iter().find(|(it, _)| *it == thing);
        renamed.map_or_else(|| self.pack.naming(thing), |(_, naming)| naming)
    }

    pub(in crate::command) fn name(&self, thing: Thing) -> &str {
        &self.naming(thing).written[0]
    }
}

pub(super) fn fit(language: &Language, naming: &Naming, tokens: &[Token]) -> Option<Fit> {
    // Most things in view share no word with a command, and are ruled out at once.
    if let [.., last @ Token { kind: TokenKind::Word, .. }] = tokens
        && !last.is_function_word()
        && !naming.words.contains(&last.word)
        && naming.names.last().is_none_or(|id| id.last() != Some(&last.word))
    {
        return None;
    }
    let is_joint = |token: &Token| token.is(WordClass::And) || token.after == Break::Comma;
    if tokens.iter().skip(1).any(is_joint) {
        return fit_joined(language, naming, tokens);
    }
    let words = || tokens.iter().flat_map(|token| token.word.split(' '));
    let skipped = tokens.iter().take_while(|token| token.is(WordClass::Article)).count();
    if naming.names.iter().any(|name| {
        name.iter().eq(words()) || skipped < tokens.len() && name.iter().eq(words().skip(skipped))
    }) {
        return Some(Fit::Exact);
    }
    if is_grammar(naming, &tokens[skipped..]) {
        return None;
    }
    let mut best = None;
    for token in tokens {
        for word in token.word.split(' ') {
            let linking = [WordClass::Article, WordClass::Of, WordClass::And]
                .iter()
                .any(|&class| token.is(class));
            if naming.heads.iter().any(|head| head == word) {
                best = Some(Fit::Head);
            } else if naming.words.iter().any(|known| known == word) {
                best = best.or((!linking).then_some(Fit::Part));
            } else if !token.is(WordClass::Article) && !token.is(WordClass::One) {
                return None;
            }
        }
    }
    best
}

/// Whether "all" or a pronoun means what it always does, though it is among a thing's words. "all"
/// is for an all-purpose flour only if "purpose" follows, and "it" is never for a Post-it note.
fn is_grammar(naming: &Naming, tokens: &[Token]) -> bool {
    match tokens {
        [only] => only.is(WordClass::All) || only.is(WordClass::Me) || only.is_pronoun(),
        [all, next, ..] if all.is(WordClass::All) => !naming.written.iter().any(|name| {
            split_finely(name).windows(2).any(|pair| pair[0] == all.word && pair[1] == next.word)
        }),
        _ => false,
    }
}

/// Words with "and" or a comma among them are a list, unless a name has the same words in the same
/// order, joined in the same way.
fn fit_joined(language: &Language, naming: &Naming, tokens: &[Token]) -> Option<Fit> {
    let is_firm = |word: &&String| {
        language.classes_of(word) & (WordClass::And.bit() | WordClass::Article.bit()) == 0
    };
    let typed: SmallVec<[_; 8]> = tokens.iter().map(|token| &token.word).filter(is_firm).collect();
    let has_comma = tokens.iter().skip(1).any(|token| token.after == Break::Comma);
    let fits = naming.written.iter().zip(&naming.names).filter_map(|(written, name)| {
        let has_and =
            || written.contains('&') || name.iter().any(|word| language.is(WordClass::And, word));
        let is_joined = if has_comma { written.contains([',', '、', '，']) } else { has_and() };
        let name: SmallVec<[_; 8]> = name.iter().filter(is_firm).collect();
        let is_within = is_joined
            && !typed.is_empty()
            && name.windows(typed.len()).any(|words| *words == *typed);
        is_within.then_some(if name == typed { Fit::Exact } else { Fit::Head })
    });
    fits.max()
}
