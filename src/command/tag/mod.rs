//! Gives each token the tag that the grammar reads, from the pack's vocabulary and what is in view.
//! Names come first: no word of one is tagged as anything but a word. May import `lex`, `syntax`
//! and `resolve`.

mod nouns;
mod sentence;
