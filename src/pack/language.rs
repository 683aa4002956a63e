use crate::value::OrderedMap;
use crate::words::{fold, same_answer, split_finely, words_of};

macro_rules! classes {
    ($($class:ident = $key:literal: $about:literal,)*) => {
        /// A list under `[words]`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum WordClass {
            $($class,)*
        }

        impl WordClass {
            /// Each list with its key and what it is for.
            pub(crate) const ALL: &[(Self, &str, &str)] = &[$((Self::$class, $key, $about),)*];
        }
    };
}

classes! {
    Article = "articles": "Words that may stand before a noun, and mean nothing.",
    Filler = "fillers": "Words that may open or close a command, and mean nothing.",
    And = "and": "Words that join two things, or two commands.",
    Then = "then": "Words that join two commands.",
    All = "all": "Words for everything that the verb can act on.",
    Except = "except": "Words that leave things out of everything.",
    It = "it": "Words for the thing last named.",
    Them = "them": "Words for the things last named.",
    Me = "me": "Words for the player.",
    Of = "of": "Words that end the main part of a name, as in \"orb of dawn\".",
    One = "one": "Words that stand for the noun in an answer, as in \"the iron one\".",
    Yes = "yes": "Words that agree.",
    No = "no": "Words that decline.",
    Ordinal = "ordinals": "First, second, third and so on, in order.",
    Cardinal = "numbers": "Zero, one, two and so on, in order.",
    Title = "titles": "A name that starts with one of these takes no article.",
    PluralEnding = "plural_endings": "A name whose main word ends like this is plural, unless it has `plural = false`.",
    SingularEnding = "singular_endings": "Exceptions to `plural_endings`. The longer ending wins.",
    Vowel = "vowel_starts": "A name that starts like this takes the message `article_before_vowel`.",
    Consonant = "consonant_starts": "Exceptions to `vowel_starts`. The longer start wins.",
    Any = "any": "Words that leave the choice to the game, as in \"any key\".",
    Other = "other": "Words that rule out the thing last named, as in \"the other key\".",
    Here = "here": "Words for the room and its floor, where no item has that name.",
    Oops = "oops": "Words that mend the last command, as in \"oops lamp\".",
    Unused = "unused_verbs": "Verbs that players try in any game. They are never taken for typos of others.",
    Courtesy = "courtesies": "Fillers that are no part of a topic, as in \"ask cook about key please\".",
    Him = "him": "Words for the man last named.",
    Her = "her": "Words for the woman last named.",
    Possessive = "possessives": "Words that may stand before a noun as an article does.",
    Preposition = "prepositions": "Words that end a noun phrase, and the main part of a name.",
    Locative = "locatives": "Words that say where a thing is, as in \"the key in the box\".",
    Tell = "tell": "Words that open an order, as in \"tell guard to open gate\".",
    To = "to": "Words that stand between a person and an order.",
    Negation = "negations": "A choice is not picked by the words after one of these, unless it is typed too.",
    Abbreviation = "abbreviations": "A full stop after one of these does not end a command.",
    Plural = "plurals": "Pairs of a singular ending and its plural, as in \"ife ives\". The longest that fits is used, or else the first of `plural_endings` is added.",
    Owner = "owner_endings": "A name takes no article if it starts with a capital and one of these after an apostrophe, as in \"Tom's hat\".",
    VowelLetter = "vowel_letters": "Letters and numbers whose names start with a vowel, as in \"an X-ray\" and \"an 11-foot pole\".",
    VowelSound = "vowels": "The vowels. In a long word, one for another is a plain slip.",
    Keyboard = "keyboard": "The rows of the keyboard. A key for its neighbour is a plain slip.",
    Real = "real_words": "Words that are never carried out as typos, besides the pack's own text and the standard dictionary.",
    Inflection = "inflections": "Endings that make a real word from another. \"ies y\" makes \"flies\" from \"fly\".",
}

/// The small words of the pack's language, folded.
#[derive(Debug, Default)]
pub(crate) struct Language {
    lists: Vec<Vec<String>>,
    /// For each word, a bit for each list that it is in.
    classes: OrderedMap<String, u64>,
}

impl Language {
    /// The bit of a word that opens a phrase of several, such as "except for".
    pub(crate) const OPENS_PHRASE: u64 = 1 << 63;

    /// Takes the lists in the order of [`WordClass::ALL`]. A space in an entry joins a phrase.
    pub(crate) fn new(lists: Vec<Vec<String>>) -> Self {
        let mut classes = OrderedMap::default();
        for (class, list) in lists.iter().enumerate() {
            for word in list {
                *classes.entry(word.clone()).or_default() |= 1 << class;
                if let Some((first, _)) = word.split_once(' ') {
                    *classes.entry(first.to_owned()).or_default() |= Self::OPENS_PHRASE;
                }
            }
        }
        Self { lists, classes }
    }

    pub(crate) fn add(&mut self, class: WordClass, word: &str) {
        if !self.is(class, word) {
            *self.classes.entry(word.to_owned()).or_default() |= class.bit();
            self.lists[class as usize].push(word.to_owned());
        }
    }

    pub(crate) fn list(&self, class: WordClass) -> &[String] {
        &self.lists[class as usize]
    }

    pub(crate) fn is(&self, class: WordClass, word: &str) -> bool {
        self.classes_of(word) & class.bit() != 0
    }

    /// The [`WordClass::bit`] of each list that holds the word.
    #[inline]
    pub(crate) fn classes_of(&self, word: &str) -> u64 {
        self.classes.get(word).copied().unwrap_or(0)
    }

    /// The word that says what a name is a name of: its last, or the last before a preposition.
    pub(crate) fn head<'a>(&self, words: &'a [String]) -> Option<&'a String> {
        words.get(self.head_position(words)?)
    }

    fn head_position(&self, words: &[String]) -> Option<usize> {
        let last = words.len().checked_sub(1)?;
        let ends_head = |at: usize| {
            self.is(WordClass::Of, &words[at + 1])
                || self.is(WordClass::Preposition, &words[at + 1])
                    && at + 1 < last
                    && !self.is(WordClass::Article, &words[at])
        };
        Some((0..last).find(|&at| ends_head(at)).unwrap_or(last))
    }

    /// The entries of a list that are pairs. The second is empty where an entry is one word.
    pub(crate) fn pairs(&self, class: WordClass) -> impl Iterator<Item = (&str, &str)> {
        self.list(class).iter().map(|pair| pair.split_once(' ').unwrap_or((pair, "")))
    }

    /// A name in the plural, as written: "box of nails" is "boxes of nails".
    pub(crate) fn plural_of(&self, name: &str) -> String {
        let (written, folded): (Vec<_>, Vec<_>) = words_of(name).map(|it| (it, fold(it))).unzip();
        let head = self.head_position(&folded).filter(|_| !self.is_plural(&folded));
        let Some(head) = head.map(|at| written[at]) else { return name.to_owned() };
        let end = head.as_ptr().addr() - name.as_ptr().addr() + head.len();
        let lower = head.to_ascii_lowercase();
        let usual = ("", self.list(WordClass::PluralEnding).first().map_or("", String::as_str));
        let fitting = self.pairs(WordClass::Plural).filter(|(one, _)| lower.ends_with(one));
        let (one, many) = fitting.max_by_key(|(one, _)| one.len()).unwrap_or(usual);
        // What the two endings share is kept as it was written, with its capitals.
        let shared = one.chars().zip(many.chars()).take_while(|(a, b)| a == b);
        let kept: usize = shared.map(|(letter, _)| letter.len_utf8()).sum();
        [&name[..end - (one.len() - kept)], &many[kept..], &name[end..]].concat()
    }

    /// Every word of which a folded word may be the plural.
    pub(crate) fn singulars<'a>(&'a self, word: &'a str) -> impl Iterator<Item = String> + 'a {
        let added = self.list(WordClass::PluralEnding).iter().map(|many| ("", many.as_str()));
        let singular = move |(one, many)| Some([word.strip_suffix(many)?, one].concat());
        added.chain(self.pairs(WordClass::Plural)).filter_map(singular).filter(|it| !it.is_empty())
    }

    /// Whether two texts are equal for `==`, which ignores case, signs and a first article.
    pub(crate) fn is_same_answer(&self, a: &str, b: &str) -> bool {
        a == b || same_answer(a, b, |word| self.is(WordClass::Article, word))
    }

    pub(crate) fn is_proper(&self, words: &[String]) -> bool {
        words.len() > 1 && self.is(WordClass::Title, &words[0])
    }

    pub(crate) fn is_plural(&self, words: &[String]) -> bool {
        let longest = |head: &str, class| {
            let endings = self.list(class).iter().filter(|ending| head.ends_with(ending.as_str()));
            endings.map(String::len).max()
        };
        !self.is_proper(words)
            && self.head(words).is_some_and(|head| {
                longest(head, WordClass::PluralEnding) > longest(head, WordClass::SingularEnding)
            })
    }

    /// Whether a name starts with its owner's, as "Tom's hat" does. "Reese's Pieces" is a brand.
    pub(super) fn has_owner(&self, name: &str) -> bool {
        let mut words = words_of(name);
        let is_owner = |word: &str| {
            let ending = word.rsplit_once(['\'', '’']).map(|(_, ending)| fold(ending));
            word.starts_with(char::is_uppercase)
                && ending.is_some_and(|ending| self.is(WordClass::Owner, &ending))
        };
        words.next().is_some_and(is_owner)
            && words.next().is_some_and(|word| word.starts_with(char::is_lowercase))
    }

    /// Whether a name says how many there are, as "two women" does.
    pub(super) fn is_counted(&self, words: &[String]) -> bool {
        words.len() > 1 && self.is(WordClass::Cardinal, &words[0]) && self.is_plural(words)
    }

    /// Whether a name, as it is spoken, starts with a vowel.
    pub(super) fn starts_with_vowel(&self, name: &str, is_word: impl Fn(&str) -> bool) -> bool {
        let Some(written) = words_of(name).next() else { return false };
        let (word, parts) = (fold(written), split_finely(written));
        let digits = word.bytes().take_while(u8::is_ascii_digit).count();
        // 11,000 is spoken as 11 is, and 110 is not.
        if digits % 3 == 2 && self.is(WordClass::VowelLetter, &word[..2]) {
            return true;
        }
        let first = parts.first().map_or("", String::as_str);
        let letters = &first[..first.find(|c: char| !c.is_alphabetic()).unwrap_or(first.len())];
        let count = letters.chars().count();
        let is_capitals = written.chars().take(count).all(char::is_uppercase);
        let has_vowel =
            || self.list(WordClass::VowelSound).iter().any(|vowel| letters.contains(vowel));
        let is_spelt_out = count == 1 && !matches!(written.chars().nth(1), Some('\'' | '’'))
            || count > 1 && is_capitals && (count <= 3 || !has_vowel()) && !is_word(letters);
        if letters.is_ascii() && is_spelt_out {
            return self.is(WordClass::VowelLetter, &letters[..1]);
        }
        let longest = |class| {
            let starts = self.list(class).iter().filter(|start| word.starts_with(start.as_str()));
            starts.map(String::len).max()
        };
        longest(WordClass::Vowel) > longest(WordClass::Consonant)
    }
}

impl WordClass {
    pub(crate) const fn bit(self) -> u64 {
        1 << self as u32
    }
}
