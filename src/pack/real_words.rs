//! Tells a real word, which is never carried out as another, from a slip of the fingers.

use super::dictionary::is_in_dictionary;
use super::{Pack, WordClass};
use crate::script::Part;
use crate::value::HashSet;
use crate::words::{Edit, split};

/// From this many letters on, few words are one letter away from another.
const LONG_WORD: usize = 7;

impl Pack {
    /// Whether a folded word, or the word that it is an inflection of, is in the standard
    /// dictionary, in `real_words`, or anywhere in the pack's text.
    pub(crate) fn is_real_word(&self, word: &str) -> bool {
        let is_listed = |word: &str| {
            is_in_dictionary(word)
                || self.language.is(WordClass::Real, word)
                || self.prose_words().contains(word)
        };
        let is_inflected = |(ending, replaced): (&str, &str)| {
            // "keyy" is a slip, and no adjective.
            let stem = word.strip_suffix(ending).filter(|stem| !stem.ends_with(ending));
            stem.is_some_and(|stem| {
                let mut letters = stem.chars();
                let is_doubled = letters.next_back() == letters.clone().next_back();
                stem.len() + replaced.len() > 2
                    && (is_listed(&[stem, replaced].concat())
                        || is_doubled && replaced.is_empty() && is_listed(letters.as_str()))
            })
        };
        is_listed(word) || self.language.pairs(WordClass::Inflection).any(is_inflected)
    }

    /// Whether the difference between two words is one that fingers make. Any other, such as a
    /// different first letter, more likely makes a word that the dictionary lacks.
    pub(crate) fn is_finger_slip(&self, typed: &str, word: &str) -> bool {
        let is_long = word.chars().count() >= LONG_WORD;
        let is_vowel = |letter: char| self.language.is(WordClass::VowelSound, &letter.to_string());
        match Edit::between(typed, word) {
            None => false,
            Some((Edit::Swap | Edit::Doubling, _)) => true,
            // The dictionary has no word of another alphabet.
            Some((_, at)) if !is_long && (at == 0 || !typed.is_ascii()) => false,
            Some((Edit::Omission, _)) => true,
            Some((Edit::Insertion(extra, beside), _)) => {
                is_long || beside.into_iter().flatten().any(|key| self.are_neighbours(extra, key))
            }
            Some((Edit::Substitution(wrong, right), _)) => {
                self.are_neighbours(wrong, right) || is_long && is_vowel(wrong) && is_vowel(right)
            }
        }
    }

    /// Whether two keys touch. Each row of a keyboard starts a little to the right of the one above.
    fn are_neighbours(&self, a: char, b: char) -> bool {
        let rows = self.language.list(WordClass::Keyboard);
        let place = |key| {
            let column = |row: &String| row.chars().position(|it| it == key);
            rows.iter().zip(0..).find_map(|(row, y)| Some((column(row)? as isize, y)))
        };
        place(a).zip(place(b)).is_some_and(|((ax, ay), (bx, by))| {
            matches!((bx - ax, by - ay), (-1 | 1, 0) | (-1 | 0, 1) | (0 | 1, -1))
        })
    }

    fn prose_words(&self) -> &HashSet<String> {
        self.lexicon.prose_words.get_or_init(|| {
            let mut parts: Vec<_> =
                self.texts.iter().flat_map(|it| &it.variants).flatten().collect();
            let mut words = HashSet::new();
            while let Some(part) = parts.pop() {
                match part {
                    Part::Prose(prose) => words.extend(split(prose)),
                    Part::Capitalised(inner) | Part::For(_, _, inner) => parts.extend(inner),
                    Part::If(arms) => parts.extend(arms.iter().flat_map(|(_, inner)| inner)),
                    Part::Value { .. } | Part::Argument(_) | Part::Text(_) => {}
                }
            }
            words
        })
    }
}
