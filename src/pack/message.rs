//! The sentences that the engine says, and the arguments that each is given.

use std::fmt;

use super::standard_words::{MESSAGE_KEYS, require_message};

/// Something that the engine gives to a message, and that its text can show, as in `{item}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Argument {
    Item,
    Other,
    Room,
    Number,
    Words,
    List,
}

impl Argument {
    const ALL: [Self; 6] =
        [Self::Item, Self::Other, Self::Room, Self::Number, Self::Words, Self::List];

    const fn bit(self) -> u8 {
        1 << self as u8
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Item => "item",
            Self::Other => "other",
            Self::Room => "room",
            Self::Number => "number",
            Self::Words => "words",
            Self::List => "list",
        }
    }
}

/// A sentence that the engine says. `content/standard/messages.toml` has the words.
///
/// One that a single verb says is a `const` in that verb's file. The rest are listed below.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Message {
    /// Its place in `messages.toml`.
    index: u16,
    /// One bit for each [`Argument`] that it is given.
    arguments: u8,
}

impl Message {
    /// Declares a message. It does not compile unless `messages.toml` has the key.
    pub(super) const fn new(key: &str, mut arguments: &[Argument]) -> Self {
        let mut message = Self { index: require_message(key) as u16, arguments: 0 };
        while let [argument, rest @ ..] = arguments {
            message.arguments |= argument.bit();
            arguments = rest;
        }
        message
    }

    pub(crate) const fn index(self) -> usize {
        self.index as usize
    }

    /// Its key under `[messages]`.
    pub(crate) const fn key(self) -> &'static str {
        MESSAGE_KEYS[self.index()]
    }

    /// Whether it is given this. The loader warns of a text that uses any other argument.
    pub(crate) fn takes(self, argument: Argument) -> bool {
        self.arguments & argument.bit() != 0
    }

    pub(crate) fn arguments(self) -> impl Iterator<Item = Argument> {
        Argument::ALL.into_iter().filter(move |&argument| self.takes(argument))
    }

    pub(super) const fn has_same_arguments(self, other: Self) -> bool {
        self.arguments == other.arguments
    }

    /// Whether it is written as part of a name, a list or a value. Such a message may not work
    /// anything out, so that naming a thing cannot lead to naming a thing.
    pub(crate) fn is_part_of_values(self) -> bool {
        matches!(
            self,
            Self::Article
                | Self::ArticleBeforeVowel
                | Self::ArticlePlural
                | Self::Definite
                | Self::DefinitePlural
                | Self::WithArticle
                | Self::ListComma
                | Self::ListAnd
                | Self::ListOr
                | Self::Nothing
                | Self::Player
                | Self::Yes
                | Self::No
        )
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.key())
    }
}

macro_rules! shared_messages {
    ($($message:ident $(($($argument:ident),*))? = $key:literal,)*) => {
        #[expect(non_upper_case_globals, reason = "they are used and matched as variants are")]
        impl Message {
            $(pub(crate) const $message: Self = Self::new($key, &[$($(Argument::$argument),*)?]);)*

            /// Those that are not one verb's own.
            pub(super) const SHARED: &[Self] = &[$(Self::$message,)*];
        }
    };
}

shared_messages! {
    Article = "article",
    ArticleBeforeVowel = "article_before_vowel",
    ArticlePlural = "article_plural",
    Definite = "definite",
    DefinitePlural = "definite_plural",
    WithArticle(Words, List) = "with_article",
    ListComma = "list_comma",
    ListAnd = "list_and",
    ListOr = "list_or",
    Nothing = "nothing",
    Player = "player",
    Yes = "yes",
    No = "no",
    Byline(Words) = "byline",
    Won = "won",
    Lost = "lost",
    Ended = "ended",
    AfterEnding = "after_ending",
    AfterEndingNoUndo = "after_ending_no_undo",
    GameOver = "game_over",
    Seed(Words) = "seed",
    Goodbye = "goodbye",
    Darkness = "darkness",
    TooDark(Item) = "too_dark",
    YouSee(List) = "you_see",
    Inside(Item, List) = "inside",
    OnTop(Item, List) = "on_top",
    IsEmpty(Item) = "is_empty",
    IsOn(Item) = "is_on",
    IsOff(Item) = "is_off",
    Several(Words, List) = "several",
    YouAreWithin(Item) = "you_are_within",
    YouAreSitting(Item) = "you_are_sitting",
    YouAreStanding(Item) = "you_are_standing",
    InTheWay(Item) = "in_the_way",
    Belongings(Item, List) = "belongings",
    Declines(Item) = "declines",
    Topics(Item, List) = "topics",
    NoTopics = "no_topics",
    IsOpen(Item) = "is_open",
    IsClosed(Item, Other) = "is_closed",
    NothingSpecial(Item) = "nothing_special",
    AboutPlayer = "about_player",
    Exits(List) = "exits",
    ExitTo(Room, Words) = "exit_to",
    NoExits = "no_exits",
    Carrying(List) = "carrying",
    CarryingNothing = "carrying_nothing",
    NoteWorn(Words) = "note_worn",
    NoteEquipped(Words) = "note_equipped",
    Stat(Words, List) = "stat",
    StatEquipped(Item) = "stat_equipped",
    NoStats = "no_stats",
    NoWay = "no_way",
    WayLocked = "way_locked",
    WayBlocked = "way_blocked",
    UnlockWay(Item) = "unlock_way",
    NoRoute = "no_route",
    AlreadyThere = "already_there",
    RightHere(Item) = "right_here",
    NoWayBack = "no_way_back",
    Passing(Room) = "passing",
    NothingHappens(Room, Number) = "nothing_happens",
    FirstTaking(Item) = "first_taking",
    EachItem(Item) = "each_item",
    EachGroup(List) = "each_group",
    Refused = "refused",
    FixedInPlace(Item, Other) = "fixed_in_place",
    NotCarrying(Item, Other) = "not_carrying",
    NotYours(Item, Other) = "not_yours",
    NotInside(Item) = "not_inside",
    CannotOpen(Item) = "cannot_open",
    IsLocked(Item) = "is_locked",
    NoLock(Item, Other) = "no_lock",
    NoKey(Item, Other) = "no_key",
    WrongKey(Item, Other) = "wrong_key",
    EmptyLine = "empty_line",
    UnknownVerb(Words) = "unknown_verb",
    UnusedVerb(Words) = "unused_verb",
    NotUnderstood(List) = "not_understood",
    NotHere(Words) = "not_here",
    OnlyDescribed(Words) = "only_described",
    NotHereNow(Item) = "not_here_now",
    NotNow(Item, Words) = "not_now",
    NotYourself = "not_yourself",
    UnclearPronoun(Words) = "unclear_pronoun",
    NothingToActOn(Words) = "nothing_to_act_on",
    TooFew = "too_few",
    OneAtATime = "one_at_a_time",
    NotANumber = "not_a_number",
    Which(Words, List) = "which",
    Option(Number, Words) = "option",
    What(Words) = "what",
    Where(Words) = "where",
    ReadAs(Words) = "read_as",
    DidYouMean(Words) = "did_you_mean",
    NoSuchChoice = "no_such_choice",
    ValidChoices(Number, List) = "valid_choices",
    ValidNumber(Words, List) = "valid_number",
    ValidText = "valid_text",
    ValidOptions(List) = "valid_options",
    MenuRunOut = "menu_run_out",
    MenuRunOutNoUndo = "menu_run_out_no_undo",
    LineTooLong = "line_too_long",
    LineUnreadable = "line_unreadable",
    NothingToRepeat = "nothing_to_repeat",
    NothingToCorrect = "nothing_to_correct",
    MenuLine(Number, Words) = "menu_line",
    BlankChoice = "blank_choice",
    Fault = "fault",
    HelpRooms = "help_rooms",
    HelpOrders = "help_orders",
    HelpVerbs(List) = "help_verbs",
    HelpAlways(List) = "help_always",
    Version(Words) = "version",
    AboutGame = "about_game",
    NowVerbose = "now_verbose",
    NowBrief = "now_brief",
    NoMap = "no_map",
    MapKey = "map_key",
    Undone(Words) = "undone",
    Redone(Words) = "redone",
    NothingToUndo = "nothing_to_undo",
    NothingToRedo = "nothing_to_redo",
    Restarted = "restarted",
    Saved(Words) = "saved",
    NotSaved(Words) = "not_saved",
    Restored(Words) = "restored",
    NotRestored(Words) = "not_restored",
    DroppedFromSave(List) = "dropped_from_save",
    MovedInSave = "moved_in_save",
    Saves(List) = "saves",
    NoSaves = "no_saves",
    NoSuchSave(Words) = "no_such_save",
    BadSaveName = "bad_save_name",
    SaveDamaged(Words) = "save_damaged",
    SaveTooLarge(Words) = "save_too_large",
    SaveNewer = "save_newer",
    SaveForeign(Words) = "save_foreign",
    SaveStranded(Words) = "save_stranded",
    ContinueOffer = "continue_offer",
    Continued = "continued",
    GameKept(Words) = "game_kept",
    LeftOff = "left_off",
    NotAutosaved(Words) = "not_autosaved",
    HotkeyHelp = "hotkey_help",
    Paused = "paused",
    HintsOff = "hints_off",
    HintNoGoal = "hint_no_goal",
    HintUnknown = "hint_unknown",
    HintThing(Item) = "hint_thing",
    HintRoom(Room) = "hint_room",
    HintMove = "hint_move",
    HintHere = "hint_here",
    HintCommand(Words) = "hint_command",
    HintOdds(Words, List) = "hint_odds",
    HintLuck(Words) = "hint_luck",
    HintHidden = "hint_hidden",
    HintSeemsLost = "hint_seems_lost",
    HintLost = "hint_lost",
    HintUndo(Number) = "hint_undo",
}
