//! Words as the engine compares, matches and shows them. Imports `value` only.

mod fold;
pub(crate) mod markup;
mod mentions;
mod near;
mod pattern;
mod slug;
mod tokenizer;

pub(crate) use fold::{
    as_typed, differs_in_accents, fold, phrase_words, same_answer, split, split_finely,
};
pub(crate) use mentions::mentions;
pub(crate) use near::{Edit, closest, is_near};
pub(crate) use pattern::{Blank, Blanks, Pattern, PatternError, Piece};
pub(crate) use slug::slug;
pub(crate) use tokenizer::{QUOTES, TokenKind, is_unspaced, tokenize, words_of};
