//! Every section and key of the pack format, with what it holds and what it means.
//! The loader checks packs against these, and `tallow schema` prints them.

/// What a value may look like.
#[derive(Debug)]
pub(crate) enum Shape {
    /// A string, and how to describe it.
    String(&'static str),
    Number,
    Flag,
    /// One of these strings.
    Word(&'static [&'static str]),
    List(&'static Shape),
    /// Keys that the author chooses, which must be ids.
    Entries(&'static Shape),
    Group(&'static Group),
    /// The first that is the same sort of TOML value.
    Either(&'static [&'static Shape]),
}

/// A table with known keys.
#[derive(Debug)]
pub(crate) struct Group {
    /// What it is, as in "a room".
    pub(crate) noun: &'static str,
    pub(crate) keys: &'static [&'static [Key]],
    /// The shape of any other key, which must then be an id.
    pub(crate) others: Option<&'static Shape>,
}

#[derive(Debug)]
pub(crate) struct Key {
    pub(crate) name: &'static str,
    pub(crate) shape: &'static Shape,
    pub(crate) required: bool,
    /// Whether it was added after the first release, so that a pack may have a property of its name.
    pub(crate) newer: bool,
    pub(crate) about: &'static str,
}

impl Group {
    pub(crate) fn all_keys(&self) -> impl Iterator<Item = &'static Key> + Clone + use<> {
        self.keys.iter().flat_map(|keys| keys.iter())
    }

    pub(crate) fn key(&self, name: &str) -> Option<&'static Key> {
        self.all_keys().find(|key| key.name == name)
    }
}

const fn key(name: &'static str, shape: &'static Shape, about: &'static str) -> Key {
    Key { name, shape, required: false, newer: false, about }
}

const fn required(name: &'static str, shape: &'static Shape, about: &'static str) -> Key {
    Key { required: true, ..key(name, shape, about) }
}

/// A key of items or rooms that gives way to a pack's own property of the same name.
const fn newer(name: &'static str, shape: &'static Shape, about: &'static str) -> Key {
    Key { newer: true, ..key(name, shape, about) }
}

macro_rules! group {
    ($noun:literal, $($keys:expr),+ $(; $others:expr)?) => {
        Shape::Group(&Group { noun: $noun, keys: &[$($keys),+], others: group!(@others $($others)?) })
    };
    (@others) => { None };
    (@others $others:expr) => { Some($others) };
}

const FLAG: Shape = Shape::Flag;
const WORDS: Shape = Shape::String("text in quotes");
const WORD_LIST: Shape = Shape::Either(&[&Shape::List(&WORDS), &WORDS]);
const ORDERS: &[Key] = &[
    key("sequence", &Shape::List(&WORDS), "Texts that come in order, and stay on the last."),
    key("cycle", &Shape::List(&WORDS), "Texts that come in order, and then start again."),
];
const TEXT: Shape = Shape::Either(&[&WORDS, &Shape::List(&WORDS), &group!("a series", ORDERS)]);
const ID: Shape = Shape::String("an id in quotes");
const IDS: Shape = Shape::Either(&[&Shape::List(&ID), &ID]);
const SCRIPT: Shape = Shape::String("a script in quotes");
const CONDITION: Shape = Shape::Either(&[&Shape::String("a condition in quotes"), &FLAG]);
const EXPRESSION: Shape = Shape::String("an expression in quotes");
const AMOUNT: Shape = Shape::Either(&[&Shape::Number, &EXPRESSION]);
const TYPE: Shape = Shape::String("a type in quotes");
const SINGLE: Shape = Shape::Either(&[&Shape::Number, &FLAG, &WORDS]);
/// The value of a stat or a property.
pub(crate) const VALUE: Shape =
    Shape::Either(&[&Shape::Number, &FLAG, &WORDS, &Shape::List(&SINGLE)]);
const CALCULATED: Shape =
    Shape::Either(&[&Shape::Number, &FLAG, &EXPRESSION, &Shape::List(&SINGLE)]);

const ALLOW: &[Key] = &[key("allow", &IDS, "Codes of warnings to silence for this entry.")];
const WAS: &[Key] =
    &[key("was", &IDS, "Its earlier ids, so that old saves still load after a rename.")];
const PARAMS: &[Key] = &[key(
    "params",
    &Shape::Entries(&TYPE),
    "The values that it is given, in order, each as `name = \"type\"`.",
)];

const SAY_DO: &[Key] = &[
    key("say", &TEXT, "Text to show. A list is variants, taken in turn."),
    key("do", &SCRIPT, "A script to run, after `say`."),
];
const IF_ONCE: &[Key] = &[
    key("if", &CONDITION, "It applies only while this holds."),
    key("once", &FLAG, "It applies only once in a game."),
];
const NEEDS: &[Key] = &[
    key("needs", &CONDITION, "While this is false it is still shown, but refused."),
    key("else", &TEXT, "What to say when it is refused."),
];

const ONE_RULE: Shape = Shape::Either(&[&WORDS, &group!("a rule", IF_ONCE, SAY_DO, ALLOW, WAS)]);
const RULE: Shape = Shape::Either(&[&ONE_RULE, &Shape::List(&ONE_RULE)]);
const REACTIONS: &[Key] = &[
    newer(
        "before",
        &Shape::Entries(&RULE),
        "Rules that run ahead of a verb, as in `before.take`. The command goes on unless one says `fail`, `goto` or `end`.",
    ),
    key(
        "instead",
        &Shape::Entries(&RULE),
        "Rules that replace a verb, as in `instead.take`. `any` covers every verb that takes a turn, except `go`, `enter`, `climb` and `exit`.",
    ),
    key("after", &Shape::Entries(&RULE), "Rules that follow a verb's success, as in `after.take`."),
];

const DECLARED: &[Key] = &[
    key("start", &VALUE, "Its value when the game begins."),
    key("min", &AMOUNT, "The least that a number can be. It stops there."),
    key("max", &AMOUNT, "The most that a number can be. It stops there."),
    key("label", &WORDS, "The `stats` command shows it under this name."),
    key(
        "secret",
        &FLAG,
        "The player cannot see it. No hint depends on it, and the odds are only an upper bound.",
    ),
    key(
        "type",
        &TYPE,
        "What it holds: `number`, `condition`, `text`, `items`, `rooms`, `places`, a kind, or `list of` one of these.",
    ),
];
pub(crate) const DECLARATION: Group =
    Group { noun: "a stat", keys: &[DECLARED, WAS, ALLOW], others: None };
const STAT: Shape = Shape::Either(&[&VALUE, &Shape::Group(&DECLARATION)]);

const NAMED: &[Key] = &[
    key(
        "name",
        &WORDS,
        "What the player sees and types. Without it, the id with spaces. It can change, with `{if …}`.",
    ),
    key("aliases", &WORD_LIST, "Other names that the player may type."),
];
const ARTICLES: &[Key] = &[
    key(
        "article",
        &WORDS,
        "Replaces \"a\". Empty for a proper name, which then takes no \"the\" either.",
    ),
    key("definite", &WORDS, "Replaces \"the\"."),
    key("plural", &FLAG, "Whether the name is plural. Without it, the name's ending decides."),
];
/// The keys of an item that its kind can give a default for.
const ITEM_KEYS: &[Key] = &[
    key("text", &TEXT, "What `examine` shows."),
    key(
        "at",
        &Shape::Either(&[&ID, &Shape::List(&ID)]),
        "Where it starts: a room, an item, or \"player\". Without it, nowhere. A list of rooms makes it scenery in all of them.",
    ),
    key("fixed", &FLAG, "It cannot be taken."),
    key("scenery", &FLAG, "It is fixed, and the room does not list it."),
    key("light", &FLAG, "It lights a dark room."),
    key("wearable", &FLAG, "It can be worn."),
    key("worn", &FLAG, "The player starts out wearing it."),
    key("container", &FLAG, "Things can be put in it."),
    key("surface", &FLAG, "Things can be put on it."),
    key("open", &FLAG, "If given, it opens and closes, and this is how it starts."),
    key("key", &ID, "The item that locks and unlocks it. It then starts locked."),
    key("locked", &FLAG, "Whether it starts locked. Without a `key`, only a script can unlock it."),
];
/// Under `[kinds]`, each of these names declares a property of the pack's own.
const NEWER_ITEM_KEYS: &[Key] = &[
    newer(
        "initial",
        &TEXT,
        "A paragraph that the room shows in place of listing it, until it is first moved.",
    ),
    newer(
        "part_of",
        &ID,
        "The item that it is a part of. It is in view with that, goes where that goes, and cannot be taken.",
    ),
    newer("capacity", &Shape::Number, "The most things that can be put in or on it."),
    newer(
        "transparent",
        &FLAG,
        "What is shut inside can be seen, and shines, but cannot be reached.",
    ),
    newer(
        "enterable",
        &FLAG,
        "The player can get on it, or into it if it is a container. It is then `within`.",
    ),
    newer("vehicle", &FLAG, "It is enterable, and travels with the player."),
    newer(
        "on",
        &FLAG,
        "If given, it switches on and off, and this is how it starts. A light shines only while on.",
    ),
    newer("in_dark", &FLAG, "It can be found by touch in a dark room."),
    newer("copies", &Shape::Number, "How many there are, all alike."),
    newer(
        "plural_name",
        &WORDS,
        "What several of them are called, where the usual ending is wrong.",
    ),
];
const TOPIC_WORDS: &[Key] = &[key(
    "words",
    &WORD_LIST,
    "It answers when what the player asks about holds one of these phrases. Without it, the id with spaces.",
)];
const ONE_TOPIC: Shape =
    Shape::Either(&[&WORDS, &group!("a topic", TOPIC_WORDS, IF_ONCE, SAY_DO, ALLOW)]);
const TOPIC: Shape = Shape::Either(&[&ONE_TOPIC, &Shape::List(&ONE_TOPIC)]);
const PERSON: &[Key] = &[newer(
    "person",
    &Shape::Word(&["he", "she", "they", "it"]),
    "Makes it a person with this pronoun. A person is fixed, and what is `at` them is seen and is theirs.",
)];
const REPLIES: &[Key] = &[
    newer(
        "topics",
        &Shape::Entries(&TOPIC),
        "Answers to `ask` and `tell`, as in `topics.hat`. `any` answers the rest.",
    ),
    newer(
        "orders",
        &Shape::Entries(&RULE),
        "What a person does when told to, as in `orders.open`. `any` covers every other verb.",
    ),
];
pub(crate) const ITEM: Group = Group {
    noun: "an item",
    keys: &[NAMED, ARTICLES, ITEM_KEYS, NEWER_ITEM_KEYS, PERSON, REPLIES, REACTIONS, WAS, ALLOW],
    others: None,
};

const EXIT_KEYS: &[Key] = &[
    key(
        "to",
        &ID,
        "The room that it leads to. Without it, the exit is unlisted and only says and does.",
    ),
    key("one_way", &FLAG, "No way back is implied."),
    key("key", &ID, "It is locked until the player comes with this item."),
    key("door", &ID, "An item that stands in both rooms, and opens, closes and locks the way."),
    key("if", &CONDITION, "The exit is there only while this holds."),
];
const EXIT: Shape = Shape::Either(&[&ID, &group!("an exit", EXIT_KEYS, NEEDS, SAY_DO, ALLOW)]);
const ROOM_KEYS: &[Key] = &[
    key("text", &TEXT, "The room's description."),
    key("dark", &CONDITION, "While this holds, the player needs a light."),
    key("enter", &RULE, "A rule for when the player comes in, before the description."),
];
const ALSO_ENTER: &[Key] = &[newer(
    "also_enter",
    &RULE,
    "A rule for when the player comes in that follows the `enter` of `[kinds.rooms]`, and does not replace it.",
)];
const EXITS: &[Key] = &[key(
    "exits",
    &Shape::Entries(&EXIT),
    "Ways out, as in `north = \"library\"`. Compass points, up, down, in and out imply the way back.",
)];
const MAZE: &[Key] = &[newer(
    "maze",
    &FLAG,
    "Its exits are one-way, do not say where they lead, and are not used by `map`, `back` or `go to`.",
)];
pub(crate) const ROOM: Group = Group {
    noun: "a room",
    keys: &[NAMED, ARTICLES, ROOM_KEYS, ALSO_ENTER, MAZE, EXITS, REACTIONS, WAS, ALLOW],
    others: None,
};

pub(crate) const ITEM_KIND: Group = Group {
    noun: "a kind",
    keys: &[ARTICLES, ITEM_KEYS, REPLIES, REACTIONS, WAS, ALLOW],
    others: Some(&STAT),
};
pub(crate) const ROOM_KIND: Group =
    Group { noun: "a kind", keys: &[ARTICLES, ROOM_KEYS, REACTIONS, ALLOW], others: Some(&STAT) };
const KINDS: &[Key] = &[
    key("items", &Shape::Group(&ITEM_KIND), "Properties, defaults and rules for every item."),
    key("rooms", &Shape::Group(&ROOM_KIND), "Properties, defaults and rules for every room."),
];

const CHOICE_KEYS: &[Key] = &[
    key("text", &WORDS, "What the menu shows. Without it, the id with spaces."),
    key("words", &WORD_LIST, "Other things that the player may type for it."),
    key("each", &EXPRESSION, "Repeats it for each `item` of `carried`, a kind or a list."),
    key("free", &FLAG, "It takes no turn."),
    key("fallback", &FLAG, "It is never shown, and is taken when no other choice is left."),
    key("implied", &FLAG, "It is taken first if the player types a choice of the next menu."),
    key(
        "hotkey",
        &WORDS,
        "A key that picks it at once: one character, `up`, `down`, `left`, `right`, `space` or `enter`.",
    ),
];
const CHOICE: Shape =
    Shape::Either(&[&WORDS, &group!("a choice", CHOICE_KEYS, IF_ONCE, NEEDS, SAY_DO, WAS, ALLOW)]);
const ASK_KEYS: &[Key] = &[
    required(
        "type",
        &Shape::Word(&["number", "text"]),
        "Whether `answer` is a whole number or a line of text.",
    ),
    key("min", &AMOUNT, "The least number that is accepted. Without it, 0."),
    key("max", &AMOUNT, "The greatest number that is accepted."),
    key(
        "options",
        &Shape::Either(&[&EXPRESSION, &Shape::List(&SINGLE)]),
        "The list of the answers that are accepted. The solver and the simulator try each.",
    ),
];
const TIMER_KEYS: &[Key] = &[
    required("seconds", &AMOUNT, "How long the player has."),
    required("choice", &ID, "The choice that is taken when time is up."),
    key("if", &CONDITION, "The clock runs only while this holds."),
    key("steady", &FLAG, "Other choices do not restart the clock."),
];
const LOCAL_KEYS: &[Key] = &[
    required("start", &CALCULATED, "Its value on entry."),
    key("type", &TYPE, "What it holds, where its start does not show that."),
];
const LOCAL: Shape = Shape::Either(&[&CALCULATED, &group!("a local", LOCAL_KEYS, WAS)]);
const SCENE_KEYS: &[Key] = &[
    key(
        "locals",
        &Shape::Entries(&LOCAL),
        "Values that are set on entry and dropped on exit, each as `name = \"expression\"`.",
    ),
    key("text", &TEXT, "Shown before each menu."),
    key(
        "story",
        &Shape::String("an outline in quotes"),
        "An outline: lines of text, `* ` and `+ ` choices with what follows them indented, and `~ ` statements.",
    ),
    key("choices", &Shape::Entries(&CHOICE), "The menu."),
    key(
        "ask",
        &group!("a question", ASK_KEYS, NEEDS, SAY_DO),
        "Takes a number or a line of text, which its `say` and `do` see as `answer`.",
    ),
    key("timer", &group!("a timer", TIMER_KEYS), "Takes a choice for a player who waits too long."),
    key("verbs", &IDS, "The verbs allowed here besides the free ones."),
];

const WEIGHT: &[Key] =
    &[key("weight", &AMOUNT, "How many of the draw's numbers land on this row. Without it, 1.")];
const ROW: Shape = Shape::Either(&[&WORDS, &group!("a row", WEIGHT, IF_ONCE, SAY_DO, WAS, ALLOW)]);
const TABLE: Shape = Shape::Either(&[&group!("a table", ALLOW, WAS; &ROW), &Shape::List(&ROW)]);

const VERB_KEYS: &[Key] = &[
    key(
        "words",
        &WORD_LIST,
        "How to type it, with `{item}`, `{other}`, `{room}`, `{number}` or `{topic}` for what the player fills in. Replaces a standard verb's words.",
    ),
    key("more_words", &WORD_LIST, "Further ways to type a standard verb."),
    key(
        "standard",
        &FLAG,
        "These `words` are for the extra verb of this id, such as `jump`, and not for a new verb.",
    ),
    key("free", &FLAG, "It takes no turn."),
    key("secret", &FLAG, "It is never listed, completed, or reached by correcting a typo."),
    key("off", &FLAG, "This game does not have it."),
];

const FORMULA_KEYS: &[Key] = &[required("value", &CALCULATED, "What it comes to.")];
const FORMULA: Shape =
    Shape::Either(&[&CALCULATED, &group!("a formula", FORMULA_KEYS, PARAMS, ALLOW)]);
const SCRIPT_KEYS: &[Key] = &[required("do", &SCRIPT, "The script.")];
const NAMED_SCRIPT: Shape =
    Shape::Either(&[&SCRIPT, &group!("a script", SCRIPT_KEYS, PARAMS, ALLOW)]);
const TEXT_KEYS: &[Key] = &[key("text", &TEXT, "The text, or a list of its variants.")];
const NAMED_TEXT: Shape =
    Shape::Either(&[&WORDS, &Shape::List(&WORDS), &group!("a text", TEXT_KEYS, ORDERS, ALLOW)]);

const ENDING_KEYS: &[Key] = &[
    required("outcome", &Shape::Word(&["win", "lose", "neutral"]), "How the game turned out."),
    key("text", &TEXT, "The last words."),
    key(
        "when",
        &CONDITION,
        "The game ends as soon as this holds and it would wait for the player.",
    ),
];

const PACK_KEYS: &[Key] = &[
    required("format", &Shape::Number, "The version of the pack format: 1."),
    required("title", &WORDS, "The game's name."),
    required("start", &ID, "The room or scene in which the game begins."),
    key("id", &WORDS, "Names the game in saves. Without it, the title does."),
    key("author", &WORDS, "Who wrote the game."),
    key("version", &Shape::Either(&[&WORDS, &Shape::Number]), "The version of the game."),
    key("language", &WORDS, "The language of the game's web page, such as `en` or `pt-BR`."),
    key("ifid", &WORDS, "The game's identifier in catalogues. `tallow new` makes one."),
    key("intro", &TEXT, "Shown when the game begins."),
    key("status", &WORDS, "A line of text that is kept in view."),
    key("do", &SCRIPT, "A script that runs once, first."),
    key("carry", &Shape::Number, "The most things that the hands hold. What is worn is free."),
    key("hints", &FLAG, "`false` turns the `hint` command off."),
    key("allow", &IDS, "Codes of warnings to silence in the whole pack."),
];

const SECTIONS: &[Key] = &[
    required("pack", &group!("`[pack]`", PACK_KEYS, WAS), "The game's title, and where it starts."),
    key("stats", &Shape::Entries(&STAT), "Values that change in play, such as `gold = 0`."),
    key("formulas", &Shape::Entries(&FORMULA), "Named constants and expressions."),
    key(
        "kinds",
        &group!("`[kinds]`", KINDS; &Shape::Group(&ITEM_KIND)),
        "Sorts of item, each with its properties and a section of its own.",
    ),
    key("items", &Shape::Entries(&Shape::Group(&ITEM)), "Things to find, carry and use."),
    key("rooms", &Shape::Entries(&Shape::Group(&ROOM)), "Places to walk between."),
    key(
        "scenes",
        &Shape::Entries(&group!("a scene", PARAMS, SAY_DO, SCENE_KEYS, WAS, ALLOW)),
        "Menus, conversations, fights and questions.",
    ),
    key("tables", &Shape::Entries(&TABLE), "Weighted rows, of which `roll` runs one."),
    key(
        "verbs",
        &Shape::Entries(&group!("a verb", VERB_KEYS, SAY_DO, ALLOW)),
        "New verbs, and changes to the standard ones.",
    ),
    key(
        "each_turn",
        &Shape::Entries(&RULE),
        "Rules that are tried after every turn taken in a room.",
    ),
    key("scripts", &Shape::Entries(&NAMED_SCRIPT), "Named scripts, for `run`."),
    key("text", &Shape::Entries(&NAMED_TEXT), "Named text, for `say` and `{text.ID}`."),
    key(
        "endings",
        &Shape::Entries(&group!("an ending", ENDING_KEYS, WAS, ALLOW)),
        "The ways in which the game can end.",
    ),
    key("messages", &Shape::Entries(&TEXT), "Replacements for the engine's own sentences."),
    key("words", &Shape::Entries(&WORD_LIST), "Replacements for the parser's small words."),
    key(
        "directions",
        &Shape::Entries(&WORD_LIST),
        "What players type for each exit. The first is the one shown.",
    ),
];

/// A whole pack. Each kind adds a section, shaped like `items`.
pub(crate) const ROOT: Group = Group { noun: "a pack", keys: &[SECTIONS], others: None };

/// The pack format that this version reads and writes.
pub(crate) const FORMAT: i64 = 1;
