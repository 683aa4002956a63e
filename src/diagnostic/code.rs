use super::Severity;

macro_rules! codes {
    ($($severity:ident { $($code:ident = $name:literal,)* })*) => {
        /// The stable name of a kind of mistake. `docs/diagnostics.md` explains each one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Code {
            $($($code,)*)*
        }

        impl Code {
            pub(crate) const ALL: &[Self] = &[$($(Self::$code,)*)*];

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $($(Self::$code => $name,)*)*
                }
            }

            pub(crate) fn severity(self) -> Severity {
                match self {
                    $($(Self::$code)|* => Severity::$severity,)*
                }
            }
        }
    };
}

codes! {
    Error {
        NoPack = "no-pack",
        Encoding = "encoding",
        Limit = "limit",
        TomlSyntax = "toml-syntax",
        CurlyQuotes = "curly-quotes",
        NewerFormat = "newer-format",
        UnknownSection = "unknown-section",
        UnknownKey = "unknown-key",
        MissingKey = "missing-key",
        WrongValue = "wrong-value",
        OutOfRange = "out-of-range",
        BadId = "bad-id",
        ReservedWord = "reserved-word",
        DefinedTwice = "defined-twice",
        UnknownName = "unknown-name",
        UnknownRoom = "unknown-room",
        UnknownItem = "unknown-item",
        UnknownPlace = "unknown-place",
        UnknownScene = "unknown-scene",
        UnknownChoice = "unknown-choice",
        UnknownTable = "unknown-table",
        UnknownScript = "unknown-script",
        UnknownText = "unknown-text",
        UnknownEnding = "unknown-ending",
        UnknownVerb = "unknown-verb",
        UnknownType = "unknown-type",
        UnknownProperty = "unknown-property",
        UnknownFunction = "unknown-function",
        ScriptSyntax = "script-syntax",
        SingleEquals = "single-equals",
        UnclosedBlock = "unclosed-block",
        BadOutline = "bad-outline",
        BadWords = "bad-words",
        WrongType = "wrong-type",
        WrongArguments = "wrong-arguments",
        CannotChange = "cannot-change",
        MisplacedChance = "misplaced-chance",
        Cycle = "cycle",
        InsideItself = "inside-itself",
        NoWayOn = "no-way-on",
        ConflictingKeys = "conflicting-keys",
        DivisionByZero = "division-by-zero",
        Overflow = "overflow",
        EmptyDraw = "empty-draw",
        NotANumber = "not-a-number",
        EndlessTurn = "endless-turn",
        ImpossibleStep = "impossible-step",
        RefusedOpening = "refused-opening",
    }
    Warning {
        ControlCharacter = "control-character",
        UnreachableRoom = "unreachable-room",
        UnreachableScene = "unreachable-scene",
        UnreachableEnding = "unreachable-ending",
        LostItem = "lost-item",
        CrookedExit = "crooked-exit",
        MisspeltExit = "misspelt-exit",
        Overfull = "overfull",
        Unused = "unused",
        FragileOrder = "fragile-order",
        NeverRuns = "never-runs",
        ReplacedRule = "replaced-rule",
        BypassedRule = "bypassed-rule",
        LiteralBraces = "literal-braces",
        ForeignMarkup = "foreign-markup",
        SameWords = "same-words",
        NeverWaits = "never-waits",
        FailAfterChance = "fail-after-chance",
        MessageArgument = "message-argument",
        Unwinnable = "unwinnable",
        DeadEnd = "dead-end",
        FaultInPlay = "fault-in-play",
    }
    Note {
        SearchIncomplete = "search-incomplete",
    }
}

impl Code {
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.name() == name)
    }
}
