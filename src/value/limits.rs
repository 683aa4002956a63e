//! Every limit on a pack, a turn and a typed line. The manual states each of them.

pub(crate) const FILE_BYTES: usize = 8 << 20;
pub(crate) const PACK_BYTES: usize = 16 << 20;
pub(crate) const FILES: usize = 2_000;
/// Bytes in one script, expression or text.
pub(crate) const STRING_BYTES: usize = 100_000;
/// Characters in an id, a name or a verb's words.
pub(crate) const NAME_CHARS: usize = 200;
/// Brackets, blocks and `if`s inside each other, within one string.
pub(crate) const NESTING: usize = 40;
/// Levels of calculation, counted through every formula, script, table and text that is used.
pub(crate) const DEPTH: usize = 200;
/// Calls of scenes that wait for their `return` at once.
pub(crate) const CALLS: usize = 20;
/// Where `visits` stops counting.
pub(crate) const VISITS: i64 = 1_000_000_000;
/// Items inside items, at the start.
pub(crate) const CONTAINMENT: usize = 100;
/// The pack's `carry`, and an item's `capacity`.
pub(crate) const CAPACITY: u32 = 1_000_000;
/// An item's `copies`.
pub(crate) const COPIES: u32 = 100;
/// Values that the state holds: stats, properties, places and marks.
pub(crate) const SLOTS: usize = 2_000_000;
pub(crate) const KINDS: usize = 1_000;
/// An entry's `params`, `locals` or `was`, a kind's properties, and the variables in force at once.
pub(crate) const VARIABLES: usize = 200;
/// Bytes of code that may be compiled again for further scenes, or further members of a kind.
pub(crate) const REPEATED_BYTES: usize = 2 << 20;
/// Errors, and warnings, that one check collects.
pub(crate) const MISTAKES: usize = 50_000;
/// Statements, calls and list elements in one turn.
pub(crate) const STEPS: u32 = 1_000_000;
/// `try` statements inside each other, counted through the rules that each one runs.
pub(crate) const TRIES: usize = 8;
pub(crate) const LIST_LENGTH: usize = 10_000;
/// Bytes of text that one typed line may cause.
pub(crate) const OUTPUT_BYTES: usize = 1 << 20;
pub(crate) const LINE_CHARS: usize = 4_096;
/// Words in one command of a line.
pub(crate) const COMMAND_WORDS: usize = 100;
pub(crate) const SAVE_BYTES: usize = 64 << 20;
