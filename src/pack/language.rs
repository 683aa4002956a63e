use crate::value::OrderedMap;
use crate::words::same_answer;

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
    SingularEnding = "singular_endings": "Exceptions to `plural_endings`.",
    Vowel = "vowel_starts": "A name that starts like this takes the message `article_before_vowel`.",
    Consonant = "consonant_starts": "Exceptions to `vowel_starts`.",
    Any = "any": "Words that leave the choice to the game, as in \"any key\".",
    Other = "other": "Words that rule out the thing last named, as in \"the other key\".",
    Here = "here": "Words for the room and its floor, where no item has that name.",
    Oops = "oops": "Words that mend the last command, as in \"oops lamp\".",
    Unused = "unused_verbs": "Verbs that players try in any game. They are never taken for typos of others.",
}

/// The small words of the pack's language, folded.
#[derive(Debug, Default)]
pub(crate) struct Language {
    lists: Vec<Vec<String>>,
    /// For each word, a bit for each list that it is in.
    classes: OrderedMap<String, u32>,
}

impl Language {
    /// Takes the lists in the order of [`WordClass::ALL`]. A space in an entry joins a phrase.
    pub(crate) fn new(lists: Vec<Vec<String>>) -> Self {
        let mut classes = OrderedMap::default();
        for (class, list) in lists.iter().enumerate() {
            for word in list {
                *classes.entry(word.clone()).or_default() |= 1 << class;
            }
        }
        Self { lists, classes }
    }

    pub(crate) fn list(&self, class: WordClass) -> &[String] {
        &self.lists[class as usize]
    }

    pub(crate) fn is(&self, class: WordClass, word: &str) -> bool {
        self.classes_of(word) & class.bit() != 0
    }

    /// The [`WordClass::bit`] of each list that holds the word.
    #[inline]
    pub(crate) fn classes_of(&self, word: &str) -> u32 {
        self.classes.get(word).copied().unwrap_or(0)
    }

    /// The word that says what a name is a name of: its last, or the last before an "of".
    pub(crate) fn head<'a>(&self, words: &'a [String]) -> Option<&'a String> {
        let of = words.iter().skip(1).position(|word| self.is(WordClass::Of, word));
        of.map_or(words.last(), |before| words.get(before))
    }

    /// Whether two texts are equal for `==`, which ignores case, signs and a first article.
    pub(crate) fn is_same_answer(&self, a: &str, b: &str) -> bool {
        a == b || same_answer(a, b, |word| self.is(WordClass::Article, word))
    }

    pub(crate) fn is_proper(&self, words: &[String]) -> bool {
        words.len() > 1 && self.is(WordClass::Title, &words[0])
    }

    pub(crate) fn is_plural(&self, words: &[String]) -> bool {
        let ends = |head: &str, class| {
            self.list(class).iter().any(|ending| head.ends_with(ending.as_str()))
        };
        !self.is_proper(words)
            && self.head(words).is_some_and(|head| {
                ends(head, WordClass::PluralEnding) && !ends(head, WordClass::SingularEnding)
            })
    }

    pub(crate) fn starts_with_vowel(&self, word: &str) -> bool {
        let starts = |class| self.list(class).iter().any(|start| word.starts_with(start.as_str()));
        starts(WordClass::Vowel) && !starts(WordClass::Consonant)
    }
}

impl WordClass {
    pub(crate) const fn bit(self) -> u32 {
        1 << self as u32
    }
}
